//! The reference back end: a plain loop over register bytecode.

use super::Raised;
use super::bytecode::{Address, Bytecode, Code, assemble};
use crate::ir::{Program, ProgramId};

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
    pub fn new(programs: &[Program], shared_words: usize) -> Interpreter {
        Interpreter { bytecode: assemble(programs, shared_words) }
    }

    /// A memory to run in. It begins with the shared words, all zero.
    pub fn memory(&self) -> Vec<i64> {
        self.bytecode.memory.clone()
    }

    /// Where the local arrays start in the memory.
    #[cfg(feature = "native")]
    pub fn locals(&self) -> usize {
        self.bytecode.locals
    }

    /// Runs a program. `observe` hears each note, and sees the memory at that moment.
    pub fn run(
        &self,
        program: ProgramId,
        memory: &mut [i64],
        lookups: Lookups,
        mut observe: impl FnMut(Raised, &[i64]),
    ) -> Result<(), Raised> {
        let program = &self.bytecode.programs[program.0][..];
        let mut next = 0;
        while let Some(&code) = program.get(next) {
            next += 1;
            let read = |address: Address| memory[address as usize];
            match code {
                Code::Compute { op, to, left, right } => {
                    memory[to as usize] = op.eval(read(left), read(right))
                }
                Code::Select { to, condition, then, otherwise } => {
                    memory[to as usize] = read(if read(condition) != 0 { then } else { otherwise });
                }
                Code::Copy { to, from } => memory[to as usize] = read(from),
                Code::Load { to, start, index } => memory[to as usize] = element(memory, start, read(index)),
                Code::LoadConstant { to, start, index } => {
                    memory[to as usize] = element(lookups.constants, start, read(index));
                }
                Code::LoadTable { to, index } => memory[to as usize] = element(lookups.table, 0, read(index)),
                Code::Store { start, index, from } => {
                    memory[start as usize + read(index) as usize] = read(from)
                }
                Code::Jump { target } => next = target as usize,
                Code::JumpIf { condition, target } if read(condition) != 0 => next = target as usize,
                Code::JumpUnless { condition, target } if read(condition) == 0 => next = target as usize,
                Code::FailIf { condition, site, words } if read(condition) != 0 => {
                    return Err(Raised { site, words: words.map(read) });
                }
                Code::JumpIf { .. } | Code::JumpUnless { .. } | Code::FailIf { .. } => {}
                Code::Note { site, words } => observe(Raised { site, words: words.map(read) }, memory),
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn element(words: &[i64], start: u32, index: i64) -> i64 {
    words.get((start as usize).wrapping_add(index as usize)).copied().unwrap_or(0)
}
