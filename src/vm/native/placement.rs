//! Decides which of a program's words live in machine registers, and which in memory.

use rustc_hash::{FxHashMap, FxHashSet};

use super::validate::ValidProgram;
use crate::vm::ir::{Array, Instruction, Interval, Program, Space, Word, walk};

/// Where a program's arrays are.
pub(super) struct Placement {
    /// Where the local arrays start in memory.
    pub locals: usize,
    /// The arrays that must stay in memory, because some index into them is not constant.
    pub indexed: FxHashSet<Array>,
    /// The shared words that are kept in registers during a long loop, and whether each is written.
    pub promoted: Vec<((Array, i64), bool)>,
    /// Copies of the constant arrays that the program uses, each padded to its [`reach`].
    pub constants: Box<[i64]>,
    /// The key is an array's start and length. `Array`'s own equality ignores the length.
    copies: FxHashMap<(u32, u32), ConstantCopy>,
    /// No shared or local array reaches past this many words.
    pub memory_words: usize,
}

/// One array in [`Placement::constants`].
#[derive(Clone, Copy)]
pub(super) struct ConstantCopy {
    pub start: usize,
    /// The bounds of the copied words themselves, whatever the array declares.
    pub values: Interval,
}

impl Placement {
    pub fn new(program: ValidProgram, all_constants: &[i64], locals: u32) -> Placement {
        let (program, locals) = (program.get(), locals as usize);
        let (mut indexed, mut copies) = (FxHashSet::default(), FxHashMap::default());
        let (mut constants, mut memory_words) = (Vec::new(), 0);
        walk(&program.body, &mut |instruction| {
            let (Instruction::Load { array, index, .. } | Instruction::Store { array, index, .. }) =
                *instruction
            else {
                return;
            };
            match array.space {
                Space::Constant => {
                    let copy = || copy_constants(array, all_constants, &mut constants);
                    copies.entry((array.start, array.len)).or_insert_with(copy);
                }
                Space::Table => {}
                Space::Shared => memory_words = memory_words.max(array.at(reach(array))),
                Space::Local => memory_words = memory_words.max(locals + array.at(reach(array))),
            }
            indexed.extend(index.constant().is_none().then_some(array));
        });
        let is_long_loop = matches!(program.body[..], [.., Instruction::Loop { iterations, .. }] if iterations.most == u64::MAX);
        let promoted = if is_long_loop { shared_words(program, &indexed) } else { Vec::new() };
        Placement { locals, indexed, promoted, constants: constants.into(), copies, memory_words }
    }

    /// The copy of a constant array that the program uses.
    pub fn copy_of(&self, array: Array) -> ConstantCopy {
        self.copies[&(array.start, array.len)]
    }
}

/// Appends an array to `copies`. Its own words are repeated as padding, which leaves its bounds as they are.
fn copy_constants(array: Array, all_constants: &[i64], copies: &mut Vec<i64>) -> ConstantCopy {
    let words = &all_constants[array.at(0)..array.at(array.len as usize)];
    let (words, start) = (if words.is_empty() { &[0] } else { words }, copies.len());
    copies.extend(words.iter().cycle().take(reach(array)));
    ConstantCopy { start, values: Interval::around(words) }
}

fn shared_words(program: &Program, indexed: &FxHashSet<Array>) -> Vec<((Array, i64), bool)> {
    let mut words: FxHashMap<(Array, i64), bool> = FxHashMap::default();
    walk(&program.body, &mut |instruction| {
        if let Instruction::Load { array, index: Word::Constant(index), .. }
        | Instruction::Store { array, index: Word::Constant(index), .. } = *instruction
            && array.space == Space::Shared
            && !indexed.contains(&array)
        {
            *words.entry((array, index)).or_default() |= matches!(instruction, Instruction::Store { .. });
        }
    });
    words.into_iter().collect()
}

/// How many words a masked index can reach: the array's length, rounded up to a power of two.
pub(super) fn reach(array: Array) -> usize {
    (array.len as usize).next_power_of_two()
}
