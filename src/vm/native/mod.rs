//! The native back end: IR to machine code, by Cranelift.

mod code;
mod operation;
mod placement;
mod translate;

pub(super) use code::Code;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Backend;
use crate::base::stack::with_deep_stack;
use crate::vm::ir::{Builder, Module, Program, ProgramId, work};
use crate::vm::optimise::{Target, is_worth_optimising, optimise};

/// Interpreting a program this often takes about as long as compiling it.
const RUNS_BEFORE_COMPILING: u32 = 2000;
/// The same for a program that can loop for more than `LONG_RUN` operations.
const LONG_RUNS_BEFORE_COMPILING: u32 = 50;
const LONG_RUN: u64 = 100_000;

const TARGET: Target = Target { speculation: 48 };

/// A program's machine code, which is made when it is needed.
pub(super) struct LazyCode {
    /// `None` inside if this machine, or this program, cannot have any.
    code: OnceLock<Option<Code>>,
    runs_left: AtomicU32,
}

impl LazyCode {
    /// Gives `None` for a back end that only interprets.
    pub fn new(program: &Program, backend: Backend) -> Option<LazyCode> {
        let runs = match backend {
            Backend::Auto if work::at_most(&program.body) > LONG_RUN => LONG_RUNS_BEFORE_COMPILING,
            Backend::Auto => RUNS_BEFORE_COMPILING,
            Backend::Native => 0,
            Backend::Interpreter | Backend::Reference => return None,
        };
        Some(LazyCode { code: OnceLock::new(), runs_left: AtomicU32::new(runs) })
    }

    pub fn compile_eagerly(&self) {
        self.runs_left.store(0, Ordering::Relaxed);
    }

    pub fn is_compiled(&self) -> bool {
        self.code.get().is_some_and(Option::is_some)
    }

    /// Counts a run. `locals` is where the program's local arrays start in memory.
    #[inline]
    pub fn get(&self, module: &Module, program: ProgramId, locals: usize) -> Option<&Code> {
        match self.code.get() {
            Some(code) => code.as_ref(),
            None => self.compile_if_due(module, program, locals),
        }
    }

    #[cold]
    fn compile_if_due(&self, module: &Module, program: ProgramId, locals: usize) -> Option<&Code> {
        if self
            .runs_left
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |runs| runs.checked_sub(1))
            .is_ok()
        {
            return None;
        }
        let compile = || {
            let program = Some(&module.fast[program.0]).filter(|program| is_worth_optimising(program))?;
            let program = optimise(program, &mut Builder::with_constants(&module.constants), TARGET);
            Code::compile(&program, &module.constants, locals)
        };
        self.code.get_or_init(|| with_deep_stack(compile).ok()?).as_ref()
    }
}
