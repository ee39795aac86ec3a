//! The interpreter: a plain loop over register bytecode.

mod assemble;
mod code;
mod execute;
mod tighten;
mod verify;

use assemble::{Bytecode, assemble};
use execute::execute;

use super::Raised;
use crate::vm::ir::{Program, ProgramId};

pub(crate) struct Interpreter {
    bytecode: Bytecode,
}

/// The read-only words that programs look things up in.
#[derive(Clone, Copy)]
pub(crate) struct Lookups<'a> {
    pub constants: &'a [i64],
    pub table: &'a [i64],
}

impl Interpreter {
    /// The first `plain` programs are run exactly as they were written.
    ///
    /// # Panics
    /// If a program names a register, or a fixed element of an array, that is outside the memory.
    pub fn new(programs: &[Program], shared_words: usize, plain: usize) -> Interpreter {
        Interpreter { bytecode: assemble(programs, shared_words, plain) }
    }

    /// A memory to run in. It begins with the shared words, all zero.
    pub fn memory(&self) -> Vec<i64> {
        self.bytecode.memory.clone()
    }

    /// Where the local arrays start in the memory.
    #[inline]
    pub fn locals(&self) -> u32 {
        self.bytecode.locals
    }

    /// Runs a program. `observe` is called with each note, and the memory at that moment.
    ///
    /// # Panics
    /// If `memory` is shorter than [`Interpreter::memory`], or the program stores an element outside it.
    pub fn run(
        &self,
        program: ProgramId,
        memory: &mut [i64],
        lookups: Lookups,
        observe: impl FnMut(Raised, &[i64]),
    ) -> Result<(), Raised> {
        execute(&self.bytecode.programs[program.0], memory, lookups, observe)
    }
}
