//! Decides which of a program's words live in registers, and which in memory.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::vm::ir::{Array, Instruction, Program, Space, Word, walk};

/// Where a program's arrays are.
pub(super) struct Placement {
    pub locals: usize,
    /// The arrays that must stay in memory, as some index into them is not constant.
    pub indexed: FxHashSet<Array>,
    /// The shared words that are kept in registers during a long loop, and whether each is written.
    pub borrowed: Vec<((Array, i64), bool)>,
    /// The tables that the program uses, each padded to a power of two, and where each starts.
    pub constants: Box<[i64]>,
    pub constant_starts: FxHashMap<Array, usize>,
    pub memory_words: usize,
}

impl Placement {
    pub fn new(program: &Program, all_constants: &[i64], locals: usize) -> Placement {
        let (mut indexed, mut constant_starts) = (FxHashSet::default(), FxHashMap::default());
        let (mut constants, mut memory_words) = (Vec::new(), 0);
        walk(&program.body, &mut |instruction| {
            let (Instruction::Load { array, index, .. } | Instruction::Store { array, index, .. }) =
                *instruction
            else {
                return;
            };
            match array.space {
                Space::Constant => {
                    constant_starts.entry(array).or_insert_with(|| {
                        let (start, words) =
                            (constants.len(), &all_constants[array.at(0)..array.at(array.len as usize)]);
                        constants.extend(words.iter().cycle().take(reach(array)));
                        start
                    });
                }
                Space::Table => {}
                Space::Shared => memory_words = memory_words.max(array.at(reach(array))),
                Space::Local => memory_words = memory_words.max(locals + array.at(reach(array))),
            }
            indexed.extend(index.constant().is_none().then_some(array));
        });
        let is_long_loop =
            matches!(program.body[..], [.., Instruction::Loop { trips, .. }] if trips.most == u64::MAX);
        let borrowed = if is_long_loop { shared_words(program, &indexed) } else { Vec::new() };
        Placement { locals, indexed, borrowed, constants: constants.into(), constant_starts, memory_words }
    }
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

/// How many words a masked index can reach.
pub(super) fn reach(array: Array) -> usize {
    (array.len as usize).next_power_of_two()
}
