//! The interpreter's instructions.
//!
//! Every operand is an address in one memory, laid out as
//! `shared words | literals | local arrays | registers`.

use crate::vm::ir::{Op, with_every_op};

pub(super) type Address = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Code {
    pub kind: Kind,
    /// Usually the address of the result. See [`Destination`].
    pub to: u32,
    /// The addresses of the operands. A kind with fewer than four may keep a plain number in the last place.
    pub inputs: [Address; 4],
}

// Each `Op` gets a kind of its own, so that the interpreter dispatches only once for an instruction.
macro_rules! kinds {
    ($($op:ident)*) => {
        /// In the comments, `a` to `d` are the values of the inputs, and `extra` is the last input itself.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Kind {
            $($op,)*
            /// `if a { b } else { c }`.
            Select,
            Copy,
            /// Element `a` of the array that starts at `extra`.
            Load,
            LoadConstant,
            LoadTable,
            /// Writes `b` to element `a` of the array that starts at `to`, and has `extra` words.
            Store,
            /// `a << b & c | d`, and the same to the right. Most bitboard code is made of these.
            ShiftLeftMerge,
            ShiftRightMerge,
            /// `transform(a) & b | c`, where `extra` is the `BitTransform`. Most logic on bits has this one form,
            /// and a run of it is done without dispatch.
            Bits,
            /// Continues at position `to`. The conditional jumps compare `a` with `b`.
            Jump,
            JumpIfEqual,
            JumpIfNotEqual,
            JumpIfLess,
            JumpIfAtMost,
            JumpIfBelow,
            JumpIfNotBelow,
            /// `to` is the site, and `a` and `b` are the signal's words. It fails if `c`.
            FailIf,
            /// Like `FailIf`, but fails if `a + b`, or `a - b`, overflows.
            FailIfAddOverflows,
            FailIfSubOverflows,
            Note,
            /// Does nothing. It marks an instruction that was merged into another, until the code is compacted.
            Removed,
            Return,
        }

        // The interpreter's memory safety rests on the two methods below, so neither has a catch-all arm.
        impl Kind {
            /// How many of the inputs are addresses that the instruction reads.
            fn inputs(self) -> usize {
                match self {
                    Kind::Jump | Kind::Removed | Kind::Return => 0,
                    Kind::Copy | Kind::Load | Kind::LoadConstant | Kind::LoadTable => 1,
                    $(Kind::$op)|* | Kind::Store | Kind::Note => 2,
                    Kind::FailIfAddOverflows | Kind::FailIfSubOverflows => 2,
                    Kind::JumpIfEqual | Kind::JumpIfNotEqual | Kind::JumpIfLess => 2,
                    Kind::JumpIfAtMost | Kind::JumpIfBelow | Kind::JumpIfNotBelow => 2,
                    Kind::Select | Kind::FailIf | Kind::Bits => 3,
                    Kind::ShiftLeftMerge | Kind::ShiftRightMerge => 4,
                }
            }

            fn destination(self) -> Destination {
                match self {
                    $(Kind::$op)|* | Kind::Select | Kind::Copy => Destination::Result,
                    Kind::Load | Kind::LoadConstant | Kind::LoadTable => Destination::Result,
                    Kind::ShiftLeftMerge | Kind::ShiftRightMerge | Kind::Bits => Destination::Result,
                    Kind::Store => Destination::Array,
                    Kind::Jump | Kind::JumpIfEqual | Kind::JumpIfNotEqual => Destination::Instruction,
                    Kind::JumpIfLess | Kind::JumpIfAtMost => Destination::Instruction,
                    Kind::JumpIfBelow | Kind::JumpIfNotBelow => Destination::Instruction,
                    Kind::FailIf | Kind::FailIfAddOverflows | Kind::FailIfSubOverflows => Destination::Site,
                    Kind::Note => Destination::Site,
                    Kind::Removed | Kind::Return => Destination::Unused,
                }
            }
        }

        impl From<Op> for Kind {
            fn from(op: Op) -> Kind {
                match op {
                    $(Op::$op => Kind::$op,)*
                }
            }
        }
    };
}
with_every_op!(kinds);

/// What the field `to` of an instruction means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    /// The address of the word that the instruction writes.
    Result,
    /// The address of an array, of which the instruction writes one element.
    Array,
    /// The position to jump to.
    Instruction,
    /// The site of a signal.
    Site,
    Unused,
}

impl Kind {
    pub fn has_result(self) -> bool {
        self.destination() == Destination::Result
    }
}

/// A shift to the left, then one to the right, then perhaps a flip of every bit.
#[derive(Clone, Copy, Default)]
pub(super) struct BitTransform {
    pub left: u8,
    pub right: u8,
    pub flips: bool,
}

impl BitTransform {
    pub fn pack(self) -> u32 {
        u32::from_le_bytes([self.left, self.right, if self.flips { 0xff } else { 0 }, 0])
    }

    #[inline(always)]
    pub fn apply(packed: u32, word: i64) -> i64 {
        let [left, right, flip, _] = packed.to_le_bytes();
        Op::ShiftRight.eval(Op::ShiftLeft.eval(word, left.into()), right.into()) ^ i64::from(flip as i8)
    }
}

impl Code {
    pub fn read(&self) -> &[Address] {
        &self.inputs[..self.kind.inputs()]
    }

    pub fn read_mut(&mut self) -> &mut [Address] {
        &mut self.inputs[..self.kind.inputs()]
    }

    pub fn is_jump(&self) -> bool {
        self.kind.destination() == Destination::Instruction
    }

    /// The addresses that the instruction may write, if its index stays inside its array.
    pub fn written(&self) -> std::ops::Range<Address> {
        let words = match self.kind.destination() {
            Destination::Result => 1,
            Destination::Array => self.inputs[3],
            Destination::Instruction | Destination::Site | Destination::Unused => 0,
        };
        self.to..self.to.saturating_add(words)
    }
}
