//! Reads one value of a match's state where it lies, for callers that look at very many.

use super::{Game, Variable, set_bits};
use crate::base::value::{Type, Value};
use crate::compiler::Encoding;

/// One of a variable's values in a match. Making one allocates nothing.
#[derive(Clone, Copy)]
pub(crate) struct StoredValue<'a> {
    game: &'a Game,
    variable: &'a Variable,
    words: &'a [i64],
}

/// One part in which two values differ: a number of each, or whether each has some member, as 1 or 0.
pub(crate) struct Difference {
    /// For a set of cells, the index of the cell.
    pub part: usize,
    pub own: i64,
    pub other: i64,
}

impl<'a> StoredValue<'a> {
    pub(super) fn new(game: &'a Game, memory: &'a [i64], variable: &'a Variable, index: usize) -> Self {
        StoredValue { game, variable, words: &memory[game.layout().variables[variable.number].words(index)] }
    }

    pub fn get(self) -> Value {
        self.game.layout().decode(&self.variable.ty, self.words, &self.game.dispatch_table().data)
    }

    /// The value of a variable that holds a number.
    pub fn int(self) -> i64 {
        debug_assert_eq!(self.variable.ty, Type::Int);
        self.words[0]
    }

    /// The indices of the cells of a set, or that of one cell unless it is `nowhere`. Other types have none.
    pub fn cells(self) -> impl Iterator<Item = usize> + use<'a> {
        let single = (self.variable.ty == Type::Cell).then(|| self.words[0] as usize);
        let set = if self.variable.ty == Type::Cells { self.words } else { &[] };
        let members =
            set.iter().enumerate().flat_map(|(at, &word)| set_bits(word).map(move |bit| 64 * at + bit));
        single.filter(|&cell| cell != self.game.layout().geometry.nowhere()).into_iter().chain(members)
    }

    /// A number that stands for the value roughly: the size of a set of cells, and a hash of anything else.
    pub fn rough_key(self) -> i64 {
        if self.encoding() == Encoding::Cells {
            return self.words.iter().map(|word| i64::from(word.count_ones())).sum();
        }
        self.words.iter().fold(0, |mixed: i64, word| mixed.rotate_left(32) ^ word)
    }

    /// The parts in which this differs from `other`, which is a value of the same variable.
    pub fn differences(self, other: StoredValue) -> Vec<Difference> {
        let is_bit_set = match self.encoding() {
            Encoding::Cells | Encoding::Bits(_) => true,
            Encoding::Word | Encoding::Pair | Encoding::Pattern => false,
        };
        let mut differences = Vec::new();
        for (at, (&own, &other)) in self.words.iter().zip(other.words).enumerate() {
            if is_bit_set {
                let member = |bit: usize| Difference {
                    part: 64 * at + bit,
                    own: own >> bit & 1,
                    other: other >> bit & 1,
                };
                differences.extend(set_bits(own ^ other).map(member));
            } else if own != other {
                differences.push(Difference { part: at, own, other });
            }
        }
        differences
    }

    fn encoding(self) -> Encoding {
        self.game.layout().variables[self.variable.number].encoding
    }
}

impl PartialEq for StoredValue<'_> {
    fn eq(&self, other: &StoredValue) -> bool {
        // Equal patterns may be stored in two places of the table's data.
        self.words == other.words || (self.encoding() == Encoding::Pattern && self.get() == other.get())
    }
}
