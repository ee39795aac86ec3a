//! The interpreter's place in a program, and its access to memory.
//!
//! Bounds checks would double the cost of an instruction. `is_sound` makes them once instead,
//! when a program is assembled.
#![allow(unsafe_code)]

use super::assemble::Bytecode;
use super::code::{Code, Kind, Twist};
use crate::vm::Raised;
use crate::vm::ir::{Op, ProgramId, SiteId};

/// Whether no instruction can lead outside the program, or outside a memory of `words`.
pub(super) fn is_sound(program: &[Code], words: usize) -> bool {
    let stays_inside = |code: &Code| {
        let jumps_inside = !code.is_jump() || (code.to as usize) < program.len();
        jumps_inside
            && code.written().end as usize <= words
            && code.read().iter().all(|&address| (address as usize) < words)
    };
    program.last().is_some_and(|last| last.kind == Kind::Return) && program.iter().all(stays_inside)
}

/// Each method may be called only for the kinds whose description in `Kind` has what it uses.
pub(super) struct Cursor<'a> {
    program: &'a [Code],
    /// Always an instruction of `program`: it ends with a `Return`, after which nothing advances.
    current: *const Code,
    memory: &'a mut [i64],
}

impl<'a> Cursor<'a> {
    pub fn new(bytecode: &'a Bytecode, program: ProgramId, memory: &'a mut [i64]) -> Cursor<'a> {
        assert!(memory.len() >= bytecode.memory.len(), "the memory is of another game");
        let program = &bytecode.programs[program.0][..];
        Cursor { program, current: program.as_ptr(), memory }
    }

    #[inline(always)]
    fn code(&self) -> &'a Code {
        // SAFETY: see `current`.
        unsafe { &*self.current }
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.code().kind
    }

    pub fn memory(&self) -> &[i64] {
        self.memory
    }

    #[inline(always)]
    pub fn input(&self, index: usize) -> i64 {
        debug_assert!(index < self.code().read().len());
        // SAFETY: `is_sound` has checked every input that the kind reads.
        unsafe { *self.memory.get_unchecked(self.code().inputs[index] as usize) }
    }

    /// Applies `op` to the first two inputs.
    #[inline(always)]
    pub fn compute(&self, op: Op) -> i64 {
        op.eval(self.input(0), self.input(1))
    }

    #[inline(always)]
    pub fn element(&self, words: &[i64]) -> i64 {
        let index = (self.code().inputs[3] as usize).wrapping_add(self.input(0) as usize);
        words.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn run_of_bits(&mut self) {
        loop {
            self.give(Twist::apply(self.code().inputs[3], self.input(0)) & self.input(1) | self.input(2));
            if self.kind() != Kind::Bits {
                break;
            }
        }
    }

    /// Writes the result, and moves on.
    #[inline(always)]
    pub fn give(&mut self, result: i64) {
        debug_assert!(!self.code().written().is_empty());
        let to = self.code().to as usize;
        // SAFETY: `is_sound` has checked what each kind writes.
        unsafe { *self.memory.get_unchecked_mut(to) = result };
        self.advance();
    }

    #[inline(always)]
    pub fn store(&mut self) {
        let (address, value) = (self.code().to as usize + self.input(0) as usize, self.input(1));
        self.memory[address] = value;
        self.advance();
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.current = self.current.wrapping_add(1);
    }

    #[inline(always)]
    pub fn jump_if(&mut self, is_taken: bool) {
        if is_taken {
            // This keeps it a branch, which the processor can guess, rather than a select.
            std::hint::cold_path();
            self.current = self.program.as_ptr().wrapping_add(self.code().to as usize);
        } else {
            self.advance();
        }
    }

    pub fn signal(&self) -> Raised {
        Raised { site: SiteId(self.code().to), words: [self.input(0), self.input(1)] }
    }

    #[inline(always)]
    pub fn fail_if(&mut self, fails: bool) -> Result<(), Raised> {
        if fails {
            return Err(self.signal());
        }
        self.advance();
        Ok(())
    }
}
