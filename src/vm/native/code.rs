//! Machine code in executable memory.
//!
//! The code is safe whatever the IR says: every index is masked or clamped, so no access can
//! leave the memory, the table or the code's own constants.
#![allow(unsafe_code)]

use std::sync::Mutex;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::placement::Placement;
use super::translate::translate;
use crate::vm::Raised;
use crate::vm::ir::{Program, SiteId};

/// Gives 0, or else one more than the site of a fault, whose words it has written to `fault`.
type Entry =
    unsafe extern "C" fn(memory: *mut i64, table: *const i64, last: usize, fault: *mut [i64; 2]) -> u32;

pub(in crate::vm) struct Code {
    entry: Entry,
    /// The code holds the address of its constants, and knows how far into memory it can reach.
    placement: Placement,
    /// Owns the pages that `entry` points into. The lock is only to make it `Sync`.
    module: Mutex<Option<JITModule>>,
}

impl Code {
    /// Gives `None` where Cranelift does not know the processor, or memory cannot be made executable.
    pub(super) fn compile(program: &Program, constants: &[i64], locals: usize) -> Option<Code> {
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
        let processor = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        if processor.pointer_bits() != 64 {
            return None;
        }
        let mut module = JITModule::new(JITBuilder::with_isa(processor, default_libcall_names()));
        let mut context = module.make_context();
        let placement = Placement::new(program, constants, locals);
        translate(program, &placement, &mut context.func, module.target_config());

        let function = module.declare_anonymous_function(&context.func.signature).ok()?;
        module.define_function(function, &mut context).ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: `translate` gave the function this signature, in the platform's C convention.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(function)) };
        Some(Code { entry, placement, module: Mutex::new(Some(module)) })
    }

    #[inline]
    pub fn run(&self, memory: &mut [i64], table: &[i64]) -> Result<(), Raised> {
        assert!(memory.len() >= self.placement.memory_words, "the memory is of another game");
        let table = if table.is_empty() { &[0] } else { table };
        let mut words = [0; 2];
        // SAFETY: the code reaches only the first `memory_words` of the memory, the table up to the
        // index that it is given, `words`, and the constants in `self.placement`. Its pages live as long as `self`.
        match unsafe { (self.entry)(memory.as_mut_ptr(), table.as_ptr(), table.len() - 1, &raw mut words) } {
            0 => Ok(()),
            site => Err(Raised { site: SiteId(site - 1), words }),
        }
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().ok().and_then(Option::take) {
            // SAFETY: `entry` is the only pointer into these pages, and nobody can call it any more.
            unsafe { module.free_memory() };
        }
    }
}
