//! The reference back end: a plain loop over register bytecode.

mod assemble;
mod code;
mod cursor;
mod tighten;

use std::hint::select_unpredictable;

use assemble::{Bytecode, assemble};
use code::Kind;
use cursor::Cursor;

use super::Raised;
use crate::vm::ir::{Op, Program, ProgramId, with_every_op};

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
    pub fn new(programs: &[Program], shared_words: usize, plain: usize) -> Interpreter {
        Interpreter { bytecode: assemble(programs, shared_words, plain) }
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
        let mut cursor = Cursor::new(&self.bytecode, program, memory);
        loop {
            macro_rules! execute {
                ($($op:ident)*) => {
                    match cursor.kind() {
                        $(Kind::$op => cursor.give(cursor.compute(Op::$op)),)*
                        Kind::Select => cursor.give(select_unpredictable(cursor.input(0) != 0, cursor.input(1), cursor.input(2))),
                        Kind::Copy => cursor.give(cursor.input(0)),
                        Kind::Load => cursor.give(cursor.element(cursor.memory())),
                        Kind::LoadConstant => cursor.give(cursor.element(lookups.constants)),
                        Kind::LoadTable => cursor.give(cursor.element(lookups.table)),
                        Kind::Store => cursor.store(),
                        Kind::ShiftLeftMerge => cursor.give(cursor.compute(Op::ShiftLeft) & cursor.input(2) | cursor.input(3)),
                        Kind::ShiftRightMerge => cursor.give(cursor.compute(Op::ShiftRight) & cursor.input(2) | cursor.input(3)),
                        Kind::Bits => cursor.run_of_bits(),
                        Kind::Jump => cursor.jump_if(true),
                        Kind::JumpIfEqual => cursor.jump_if(cursor.compute(Op::Equal) != 0),
                        Kind::JumpIfNotEqual => cursor.jump_if(cursor.compute(Op::NotEqual) != 0),
                        Kind::JumpIfLess => cursor.jump_if(cursor.compute(Op::Less) != 0),
                        Kind::JumpIfAtMost => cursor.jump_if(cursor.compute(Op::AtMost) != 0),
                        Kind::JumpIfBelow => cursor.jump_if(cursor.compute(Op::Below) != 0),
                        Kind::JumpIfNotBelow => cursor.jump_if(cursor.compute(Op::Below) == 0),
                        Kind::FailIf => cursor.fail_if(cursor.input(2) != 0)?,
                        Kind::FailIfAddOverflows => cursor.fail_if(cursor.compute(Op::AddOverflows) != 0)?,
                        Kind::FailIfSubOverflows => cursor.fail_if(cursor.compute(Op::SubOverflows) != 0)?,
                        Kind::Note => {
                            observe(cursor.signal(), cursor.memory());
                            cursor.advance();
                        }
                        Kind::Gone => cursor.advance(),
                        Kind::Return => return Ok(()),
                    }
                };
            }
            with_every_op!(execute);
        }
    }
}
