//! Machine code in executable memory.
//!
//! The code is memory-safe whatever the IR says. Every index is masked or clamped, unless the translation has
//! proved its bounds from the instructions alone. The intervals that a program declares are never such a proof.
#![allow(unsafe_code)]

use std::sync::{Mutex, PoisonError};

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable, SetError};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError, default_libcall_names};

use super::placement::Placement;
use super::translate::translate;
use super::validate::ValidProgram;
use crate::vm::Raised;
use crate::vm::ir::{Program, SiteId};

/// Returns 0 on success. After a fault it returns the site's number plus 1, and has written its words to `fault`.
type Entry =
    unsafe extern "C" fn(memory: *mut i64, table: *const i64, last: usize, fault: *mut [i64; 2]) -> u32;

pub(in crate::vm) struct Code {
    entry: Entry,
    /// Owns the constants whose address is in the code, and says how much memory the code can reach.
    placement: Placement,
    /// Owns the pages that `entry` points into.
    _pages: Pages,
}

/// Why a program has no machine code.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::vm) enum CompileError {
    /// Cranelift does not know this processor, or the system refuses executable memory.
    Unavailable,
    /// The program is malformed, or Cranelift rejects its translation. The mistake is in this crate.
    Bug(String),
}

impl Code {
    /// `locals` is where the program's local arrays start in memory.
    pub fn compile(program: &Program, constants: &[i64], locals: u32) -> Result<Code, CompileError> {
        let mut pages = Pages::new(host(flags()?)?);
        let module = pages.module();
        let program = ValidProgram::new(program, constants).map_err(|rule| CompileError::Bug(rule.into()))?;
        let placement = Placement::new(program, constants, locals);
        let mut context = module.make_context();
        translate(program, &placement, &mut context.func, module.target_config());

        let function = module.declare_anonymous_function(&context.func.signature)?;
        module.define_function(function, &mut context)?;
        module.finalize_definitions().map_err(|_| CompileError::Unavailable)?;
        // SAFETY: `translate` gave the function this signature, in the platform's C convention, and `host`
        // has checked that a pointer has 64 bits.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(function)) };
        Ok(Code { entry, placement, _pages: pages })
    }

    /// # Panics
    /// If the program has an array that can reach past the end of `memory`.
    #[inline]
    pub fn run(&self, memory: &mut [i64], table: &[i64]) -> Result<(), Raised> {
        assert!(memory.len() >= self.placement.memory_words, "the memory is of another game");
        let table = if table.is_empty() { &[0] } else { table };
        let mut words = [0; 2];
        // SAFETY: the code writes only to `words` and the first `memory_words` of the memory. Besides those, it
        // reads the table up to the index that it is given, the constants in `self.placement`, and the static
        // `NTH_BIT_OF_BYTE`. Its pages live as long as `self`.
        match unsafe { (self.entry)(memory.as_mut_ptr(), table.as_ptr(), table.len() - 1, &raw mut words) } {
            0 => Ok(()),
            site => Err(Raised { site: SiteId(site - 1), words }),
        }
    }
}

pub(super) fn flags() -> Result<settings::Builder, SetError> {
    let mut flags = settings::builder();
    flags.set("opt_level", "speed")?;
    flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" })?;
    // Without probes, a frame of several pages could step over the guard page at the end of a stack.
    flags.set("enable_probestack", "true")?;
    flags.set("probestack_strategy", "inline")?;
    Ok(flags)
}

/// Cranelift's back end for this processor.
pub(super) fn host(flags: settings::Builder) -> Result<OwnedTargetIsa, CompileError> {
    let builder = cranelift_native::builder().map_err(|_| CompileError::Unavailable)?;
    let processor = builder.finish(settings::Flags::new(flags)).map_err(|_| CompileError::Unavailable)?;
    if processor.pointer_bits() == 64 { Ok(processor) } else { Err(CompileError::Unavailable) }
}

impl From<SetError> for CompileError {
    fn from(error: SetError) -> CompileError {
        CompileError::Bug(error.to_string())
    }
}

impl From<ModuleError> for CompileError {
    fn from(error: ModuleError) -> CompileError {
        if matches!(error, ModuleError::Allocation { .. }) {
            return CompileError::Unavailable;
        }
        CompileError::Bug(format!("{error:?}"))
    }
}

/// A `JITModule` that frees its pages when it is dropped. The lock is only there to make it `Sync`.
struct Pages(Mutex<Option<JITModule>>);

impl Pages {
    fn new(processor: OwnedTargetIsa) -> Pages {
        Pages(Mutex::new(Some(JITModule::new(JITBuilder::with_isa(processor, default_libcall_names())))))
    }

    fn module(&mut self) -> &mut JITModule {
        let module = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        module.as_mut().expect("only `drop` takes the module")
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        if let Some(module) = self.0.get_mut().ok().and_then(Option::take) {
            // SAFETY: the only pointer into the pages is the `entry` of the `Code` that is being dropped, if any.
            unsafe { module.free_memory() };
        }
    }
}
