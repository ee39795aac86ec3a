//! The rules of the IR that a translation to machine code relies on.
//!
//! Cranelift checks a function only in a debug build. In any other, a value that is used where its definition
//! may not have run is whatever a machine register held, and a bound that was proved for it is worthless.

use crate::vm::ir::{Block, Instruction, Program, Register, Space, Word};

/// A program that obeys the rules. The field is private, so that `new` is the only way to make one.
#[derive(Clone, Copy)]
pub(super) struct ValidProgram<'a>(&'a Program);

/// The rule that a program breaks.
type Violation = &'static str;

impl<'a> ValidProgram<'a> {
    pub fn new(program: &'a Program, constants: &[i64]) -> Result<ValidProgram<'a>, Violation> {
        let registers = vec![Visibility::NotYet; program.registers.len()];
        let mut validator = Validator { registers, visible: Vec::new(), constant_words: constants.len() };
        validator.block(&program.body, Word::ZERO, false)?;
        Ok(ValidProgram(program))
    }

    pub fn get(self) -> &'a Program {
        self.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visibility {
    NotYet,
    Visible,
    NoLonger,
}

struct Validator {
    registers: Vec<Visibility>,
    /// The visible registers, in the order in which they were written.
    visible: Vec<Register>,
    constant_words: usize,
}

impl Validator {
    /// `last` is read at the end of the block, while the block's registers are still visible.
    fn block(&mut self, block: &Block, last: Word, in_loop: bool) -> Result<(), Violation> {
        let outer = self.visible.len();
        for instruction in block {
            self.instruction(instruction, in_loop)?;
        }
        self.read(&[last])?;
        for register in self.visible.drain(outer..) {
            self.registers[register.0 as usize] = Visibility::NoLonger;
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &Instruction, in_loop: bool) -> Result<(), Violation> {
        match *instruction {
            Instruction::Compute { result, left, right, .. } => {
                self.read(&[left, right])?;
                self.write(result)
            }
            Instruction::Select { result, condition, then, otherwise } => {
                self.read(&[condition, then, otherwise])?;
                self.write(result)
            }
            Instruction::Load { result, array, index } => {
                let is_inside = array.at(array.len as usize) <= self.constant_words;
                require(array.space != Space::Constant || is_inside, "an array ends past the constants")?;
                self.read(&[index])?;
                self.write(result)
            }
            Instruction::Store { array, index, value } => {
                require(matches!(array.space, Space::Shared | Space::Local), "a read-only array is written")?;
                self.read(&[index, value])
            }
            Instruction::If { condition, ref then, ref otherwise } => {
                self.read(&[condition])?;
                self.block(then, Word::ZERO, in_loop)?;
                self.block(otherwise, Word::ZERO, in_loop)
            }
            Instruction::Loop { ref body, again, .. } => self.block(body, again, true),
            Instruction::BreakIf { condition } => {
                require(in_loop, "a break is outside any loop")?;
                self.read(&[condition])
            }
            Instruction::FailIf { condition, signal } => {
                require(signal.site.0 < u32::MAX, "a site's number is too large to return")?;
                self.read(&[condition, signal.words[0], signal.words[1]])
            }
            Instruction::Note(_) => Ok(()),
        }
    }

    fn read(&self, words: &[Word]) -> Result<(), Violation> {
        let is_visible = |word: &Word| match *word {
            Word::Register(register) => self.visibility(register) == Some(Visibility::Visible),
            Word::Constant(_) => true,
        };
        require(words.iter().all(is_visible), "a register is read where it is not visible")
    }

    fn write(&mut self, register: Register) -> Result<(), Violation> {
        let is_fresh = self.visibility(register) == Some(Visibility::NotYet);
        require(is_fresh, "a register is written twice, or does not exist")?;
        self.registers[register.0 as usize] = Visibility::Visible;
        self.visible.push(register);
        Ok(())
    }

    fn visibility(&self, register: Register) -> Option<Visibility> {
        self.registers.get(register.0 as usize).copied()
    }
}

fn require(holds: bool, violation: Violation) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(violation) }
}
