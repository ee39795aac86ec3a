//! The small language that rules compile to.
//!
//! Every value is a 64-bit word; the compiler has lowered sets, offsets and patterns to words.
//! A register is written once, and is visible to the end of its block. Whatever changes,
//! or outlives a block, is kept in an array. Programs take no arguments and return nothing:
//! they talk to the simulator through shared arrays.

mod builder;
mod interval;
mod op;
mod simplify;
#[cfg(test)]
mod tests;
pub(crate) mod work;

pub(crate) use builder::Builder;
pub(crate) use interval::Interval;
#[cfg(feature = "native")]
pub(crate) use op::NTH_BIT_OF_BYTE;
pub(crate) use op::{Op, with_every_op};

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub body: Block,
    /// The values that each register can have. A wrong interval can give wrong results, but never a stray access.
    pub registers: Vec<Interval>,
    /// How many words the program's local arrays take.
    pub local_words: usize,
}

impl Program {
    /// How many instructions it has, at any depth.
    pub fn instructions(&self) -> usize {
        let mut instructions = 0;
        walk(&self.body, &mut |_| instructions += 1);
        instructions
    }
}

/// The address of the step counter. It is the only shared word that is sure to be up to date after a fault,
/// because the fault's message names the step.
pub(crate) const STEP_COUNTER: u32 = 0;

pub(crate) type Block = Vec<Instruction>;

/// Calls `visit` on every instruction of a block, at any depth.
pub(crate) fn walk<'a>(block: &'a Block, visit: &mut impl FnMut(&'a Instruction)) {
    for instruction in block {
        visit(instruction);
        match instruction {
            Instruction::If { then, otherwise, .. } => {
                walk(then, visit);
                walk(otherwise, visit);
            }
            Instruction::Loop { body, .. } => walk(body, visit),
            _ => {}
        }
    }
}

/// Whether a block has any run-time error in it.
pub(crate) fn can_fail(block: &Block) -> bool {
    let mut found = false;
    walk(block, &mut |instruction| found |= matches!(instruction, Instruction::FailIf { .. }));
    found
}

#[derive(Clone, Debug)]
pub(crate) enum Instruction {
    Compute {
        result: Register,
        op: Op,
        left: Word,
        right: Word,
    },
    Select {
        result: Register,
        condition: Word,
        then: Word,
        otherwise: Word,
    },
    /// Reads an element. An index outside the array gives an unspecified word, never a fault.
    Load {
        result: Register,
        array: Array,
        index: Word,
    },
    /// Writes an element. An index outside the array may write any word of the memory, or make the
    /// interpreter panic.
    Store {
        array: Array,
        index: Word,
        value: Word,
    },
    If {
        condition: Word,
        then: Block,
        otherwise: Block,
    },
    /// Runs `body`, and repeats while `again`, which the body computes, is not zero.
    Loop {
        body: Block,
        again: Word,
        iterations: IterationBounds,
    },
    /// Leaves the innermost loop, unless `condition` is zero.
    BreakIf {
        condition: Word,
    },
    /// Stops the program with a run-time error, unless `condition` is zero.
    FailIf {
        condition: Word,
        signal: Signal,
    },
    /// Tells an observer what is happening. It has no other effect.
    Note(Signal),
}

/// What a program reports: a place in the rules, and up to two words that matter there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signal<W = Word> {
    pub site: SiteId,
    pub words: [W; 2],
}

/// Names a place in the rules. The compiler keeps the table that says which place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SiteId(pub u32);

/// The bounds on a loop's number of iterations, and the place in the rules that the loop came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IterationBounds {
    pub least: u64,
    pub most: u64,
    pub site: SiteId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Register(pub u32);

/// An operand. True is 1 and false is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Word {
    Register(Register),
    Constant(i64),
}

impl Word {
    pub const ZERO: Word = Word::Constant(0);
    pub const ONE: Word = Word::Constant(1);

    /// Whether both words are constants and differ, so that as indices they name different elements.
    pub fn is_apart_from(self, other: Word) -> bool {
        self.constant().zip(other.constant()).is_some_and(|(one, other)| one != other)
    }

    pub fn constant(self) -> Option<i64> {
        match self {
            Word::Constant(value) => Some(value),
            Word::Register(_) => None,
        }
    }
}

impl From<i64> for Word {
    fn from(value: i64) -> Word {
        Word::Constant(value)
    }
}

impl From<usize> for Word {
    fn from(value: usize) -> Word {
        Word::Constant(value as i64)
    }
}

impl From<i32> for Word {
    fn from(value: i32) -> Word {
        Word::Constant(value.into())
    }
}

/// A run of words. Arrays never overlap, so two with the same start are the same.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Array {
    pub space: Space,
    pub start: u32,
    pub len: u32,
    /// Every word that is read from the array lies in this interval.
    pub values: Interval,
}

impl PartialEq for Array {
    fn eq(&self, other: &Array) -> bool {
        (self.space, self.start) == (other.space, other.start)
    }
}

impl std::hash::Hash for Array {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.space, self.start).hash(hasher);
    }
}

impl Array {
    /// The address of an element within the array's space.
    #[inline]
    pub fn at(self, index: usize) -> usize {
        self.start as usize + index
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// The state, and the words that programs and the simulator pass to each other.
    Shared,
    /// Private to one run of one program, which writes before it reads.
    Local,
    /// Look-up tables, fixed at compile time.
    Constant,
    /// Read-only data of the dispatch table, which may be replaced without compiling again.
    Table,
}

/// All the programs of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    /// The programs as the rules were written, with their notes.
    pub plain: Vec<Program>,
    /// An optimised version of each plain program, in the same order, followed by the fused programs, which
    /// have no plain version. It is empty if the game is not optimised.
    pub fast: Vec<Program>,
    pub constants: Vec<i64>,
    pub shared_words: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ProgramId(pub usize);
