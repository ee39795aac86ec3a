//! The native back end: IR to machine code, by Cranelift.

mod code;
mod operation;
mod placement;
#[cfg(test)]
mod tests;
mod translate;
mod validate;

pub(super) use code::{Code, CompileError};

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Backend;
use crate::base::stack::{MIB, with_stack};
use crate::vm::ir::{Block, Builder, Instruction, Module, Program, ProgramId, work};
use crate::vm::optimise::{Target, is_worth_optimising, optimise};

/// Interpreting a typical program this many times takes about as long as compiling it.
const RUNS_BEFORE_COMPILING: u32 = 2000;
/// A program that can take more than `LONG_RUN` operations repays compiling after this many runs.
/// A large one takes longer to compile, so it waits one more run for every `INSTRUCTIONS_PER_RUN` of its own.
const LONG_RUNS_BEFORE_COMPILING: u32 = 50;
const INSTRUCTIONS_PER_RUN: usize = 4;
const LONG_RUN: u64 = 100_000;

/// The stack that compiling may use: a fixed amount for Cranelift, and more for each level of nested blocks.
const BASE_STACK: usize = 4 * MIB;
const STACK_PER_LEVEL: usize = 8 << 10;

const TARGET: Target = Target { speculation: 48, rounds: 3 };

/// A program's machine code, which is made when it is needed.
pub(super) struct LazyCode {
    /// Holds `None` if compiling was tried and gave no code. The program is then always interpreted.
    code: OnceLock<Option<Code>>,
    /// How many more times the program is interpreted before it is compiled.
    runs_left: AtomicU32,
    /// The bytes of stack that compiling needs.
    stack: usize,
}

impl LazyCode {
    /// Gives `None` for a back end that only interprets.
    pub fn new(program: &Program, backend: Backend) -> Option<LazyCode> {
        let runs = match backend {
            Backend::Auto if work::at_most(&program.body) > LONG_RUN => {
                LONG_RUNS_BEFORE_COMPILING + (program.instructions() / INSTRUCTIONS_PER_RUN) as u32
            }
            Backend::Auto => RUNS_BEFORE_COMPILING,
            Backend::Native => 0,
            Backend::Interpreter | Backend::Reference => return None,
        };
        let stack = BASE_STACK + STACK_PER_LEVEL * depth(&program.body);
        Some(LazyCode { code: OnceLock::new(), runs_left: AtomicU32::new(runs), stack })
    }

    pub fn compile_eagerly(&self) {
        self.runs_left.store(0, Ordering::Relaxed);
    }

    pub fn is_compiled(&self) -> bool {
        self.code.get().is_some_and(Option::is_some)
    }

    /// Counts a run, and returns the machine code if there is any yet. `locals` is where the program's local arrays start in memory.
    #[inline]
    pub fn get(&self, module: &Module, program: ProgramId, locals: u32) -> Option<&Code> {
        match self.code.get() {
            Some(code) => code.as_ref(),
            None => self.compile_if_due(module, program, locals),
        }
    }

    #[cold]
    fn compile_if_due(&self, module: &Module, program: ProgramId, locals: u32) -> Option<&Code> {
        if self
            .runs_left
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |runs| runs.checked_sub(1))
            .is_ok()
        {
            return None;
        }
        let compile = || compile(&module.fast[program.0], &module.constants, locals);
        self.code.get_or_init(|| with_stack(self.stack, compile).ok()?).as_ref()
    }
}

/// Returns `None` for a program that is too large to compile quickly, or if this machine cannot run the code.
///
/// # Panics
/// In a debug build, if compiling fails for any other reason. A release build interprets the program instead.
fn compile(program: &Program, constants: &[i64], locals: u32) -> Option<Code> {
    if !is_worth_optimising(program) {
        return None;
    }
    let program = optimise(program, &mut Builder::with_constants(constants), TARGET);
    match Code::compile(&program, constants, locals) {
        Ok(code) => Some(code),
        // The interpreter plays the same matches, so without this panic no test would notice the failure.
        Err(CompileError::Bug(reason)) if cfg!(debug_assertions) => {
            panic!("cannot make machine code: {reason}")
        }
        Err(CompileError::Bug(_) | CompileError::Unavailable) => None,
    }
}

/// How deeply blocks are nested.
fn depth(block: &Block) -> usize {
    let inside = |instruction: &Instruction| match instruction {
        Instruction::If { then, otherwise, .. } => depth(then).max(depth(otherwise)),
        Instruction::Loop { body, .. } => depth(body),
        _ => 0,
    };
    1 + block.iter().map(inside).max().unwrap_or(0)
}
