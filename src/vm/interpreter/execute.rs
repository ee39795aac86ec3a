//! The interpreter's loop.
//!
//! Bounds checks would double the cost of an instruction, so [`VerifiedProgram`] makes them once, in advance.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;

use super::Lookups;
use super::code::{BitTransform, Code, Kind};
use super::verify::VerifiedProgram;
use crate::vm::Raised;
use crate::vm::ir::{Op, SiteId, with_every_op};

/// Runs a program. `observe` is called with each note, and the memory at that moment.
///
/// # Panics
/// If `memory` is shorter than the program was verified for, or the program stores an element outside it.
#[inline(always)]
pub(super) fn execute(
    program: &VerifiedProgram,
    memory: &mut [i64],
    lookups: Lookups,
    mut observe: impl FnMut(Raised, &[i64]),
) -> Result<(), Raised> {
    let mut cursor = Cursor::new(program, memory);
    macro_rules! dispatch {
        ($($op:ident)*) => {
            match cursor.kind() {
                $(Kind::$op => cursor.write_result(cursor.compute(Op::$op)),)*
                Kind::Select => cursor.write_result(select_unpredictable(cursor.input(0) != 0, cursor.input(1), cursor.input(2))),
                Kind::Copy => cursor.write_result(cursor.input(0)),
                Kind::Load => cursor.write_result(cursor.element(cursor.memory)),
                Kind::LoadConstant => cursor.write_result(cursor.element(lookups.constants)),
                Kind::LoadTable => cursor.write_result(cursor.element(lookups.table)),
                Kind::Store => cursor.store(),
                Kind::ShiftLeftMerge => cursor.write_result(cursor.compute(Op::ShiftLeft) & cursor.input(2) | cursor.input(3)),
                Kind::ShiftRightMerge => cursor.write_result(cursor.compute(Op::ShiftRight) & cursor.input(2) | cursor.input(3)),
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
                    observe(cursor.signal(), cursor.memory);
                    cursor.advance();
                }
                Kind::Removed => cursor.advance(),
                Kind::Return => return Ok(()),
            }
        };
    }
    loop {
        // SAFETY: each arm reads only the inputs that `Kind::inputs` counts for its kind, calls `write_result` only
        // if the kind `has_result` and `jump_if` only if it is a jump, and moves the cursor once, as its last
        // act. The arm of `Return` does not move it.
        unsafe { with_every_op!(dispatch) }
    }
}

/// The interpreter's place in a verified program, and a memory that is large enough for that program.
struct Cursor<'a> {
    program: &'a [Code],
    /// Always points to an instruction of `program`.
    current: *const Code,
    memory: &'a mut [i64],
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn new(program: &'a VerifiedProgram, memory: &'a mut [i64]) -> Cursor<'a> {
        assert!(memory.len() >= program.memory_words(), "the memory is of another game");
        let program = program.code();
        Cursor { program, current: program.as_ptr(), memory }
    }

    #[inline(always)]
    fn code(&self) -> &'a Code {
        // SAFETY: a verified program has a first instruction, and only the unsafe methods `advance` and
        // `jump_if` move `current`, to another instruction.
        unsafe { &*self.current }
    }

    #[inline(always)]
    fn kind(&self) -> Kind {
        self.code().kind
    }

    /// # Safety
    /// The current instruction must have more than `index` inputs.
    #[inline(always)]
    unsafe fn input(&self, index: usize) -> i64 {
        debug_assert!(index < self.code().read().len());
        // SAFETY: every input of a verified instruction is in memory.
        unsafe { *self.memory.get_unchecked(self.code().inputs[index] as usize) }
    }

    /// Applies `op` to the first two inputs.
    ///
    /// # Safety
    /// The current instruction must have at least two inputs.
    #[inline(always)]
    unsafe fn compute(&self, op: Op) -> i64 {
        // SAFETY: the caller promises both inputs.
        unsafe { op.eval(self.input(0), self.input(1)) }
    }

    /// The element that a load reads from `words`, or 0 if it is outside them.
    ///
    /// # Safety
    /// The current instruction must have an input.
    #[inline(always)]
    unsafe fn element(&self, words: &[i64]) -> i64 {
        // SAFETY: the caller promises the input.
        let index = unsafe { self.input(0) };
        words.get((self.code().inputs[3] as usize).wrapping_add(index as usize)).copied().unwrap_or(0)
    }

    /// Runs instructions for as long as they are of the kind `Bits`.
    ///
    /// # Safety
    /// The current instruction must be of that kind.
    #[inline(always)]
    unsafe fn run_of_bits(&mut self) {
        loop {
            // SAFETY: the instruction is a `Bits`, which has three inputs and a result.
            unsafe {
                let moved = BitTransform::apply(self.code().inputs[3], self.input(0));
                self.write_result(moved & self.input(1) | self.input(2));
            }
            if self.kind() != Kind::Bits {
                break;
            }
        }
    }

    /// Writes the result, and moves on.
    ///
    /// # Safety
    /// The current instruction must have a result.
    #[inline(always)]
    unsafe fn write_result(&mut self, result: i64) {
        debug_assert!(self.kind().has_result());
        let to = self.code().to as usize;
        // SAFETY: the result of a verified instruction is in memory, and a `Return` has no result.
        unsafe {
            *self.memory.get_unchecked_mut(to) = result;
            self.advance();
        }
    }

    /// # Safety
    /// The current instruction must be a `Store`.
    #[inline(always)]
    unsafe fn store(&mut self) {
        // SAFETY: a `Store` has two inputs, and is not a `Return`.
        unsafe {
            let (index, value) = (self.input(0), self.input(1));
            let address = (self.code().to as usize).wrapping_add(index as usize);
            self.memory[address] = value;
            self.advance();
        }
    }

    /// # Safety
    /// The current instruction must not be a `Return`. A verified program then has another after it.
    #[inline(always)]
    unsafe fn advance(&mut self) {
        debug_assert!(self.kind() != Kind::Return);
        self.current = self.current.wrapping_add(1);
    }

    /// # Safety
    /// The current instruction must be a jump. Its target has then been verified.
    #[inline(always)]
    unsafe fn jump_if(&mut self, is_taken: bool) {
        debug_assert!(self.code().is_jump());
        if is_taken {
            // The hint keeps this a branch, which the processor can predict, rather than a select.
            std::hint::cold_path();
            self.current = self.program.as_ptr().wrapping_add(self.code().to as usize);
        } else {
            // SAFETY: a jump is not a `Return`.
            unsafe { self.advance() };
        }
    }

    /// # Safety
    /// The current instruction must have at least two inputs.
    #[inline]
    unsafe fn signal(&self) -> Raised {
        // SAFETY: the caller promises both inputs.
        let words = unsafe { [self.input(0), self.input(1)] };
        Raised { site: SiteId(self.code().to), words }
    }

    /// # Safety
    /// The current instruction must have at least two inputs.
    #[inline(always)]
    unsafe fn fail_if(&mut self, fails: bool) -> Result<(), Raised> {
        // SAFETY: the caller promises the inputs of the signal, and a `Return` has none.
        unsafe {
            if fails {
                return Err(self.signal());
            }
            self.advance();
        }
        Ok(())
    }
}
