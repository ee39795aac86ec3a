//! Reads one value of a match's state where it lies, for callers that look at very many.

use super::{Game, Variable, set_bits, set_bits_of};
use crate::base::value::{Type, Value};
use crate::compiler::Encoding;

/// One of a variable's values, read where it lies in a match. Only [`StoredValue::get`] allocates.
///
/// [`Observations::read`](super::Observations::read) gives these.
#[derive(Clone, Copy)]
pub struct StoredValue<'a> {
    game: &'a Game,
    variable: &'a Variable,
    words: &'a [i64],
    /// It is found once for all the values that a reader reads.
    is_set: bool,
}

/// One part in which two values differ: a number of each, or whether each has some member, as 1 or 0.
pub(crate) struct Difference {
    /// For a set of cells, the index of the cell.
    pub part: usize,
    pub own: i64,
    pub other: i64,
}

impl<'a> StoredValue<'a> {
    /// Gives a way to read one value of a variable from any state.
    #[inline]
    pub(super) fn reader(game: &'a Game, variable: &'a Variable, index: usize) -> impl Fn(&'a [i64]) -> Self {
        let addresses = game.layout().variables[variable.number].words(index);
        let is_set = matches!(variable.ty, Type::Cells | Type::Players | Type::Members(_));
        move |state| StoredValue { game, variable, words: &state[addresses.clone()], is_set }
    }

    /// The value itself.
    pub fn get(self) -> Value {
        self.game.layout().decode(&self.variable.ty, self.words, &self.game.dispatch_table().data)
    }

    /// The value of a variable that holds a number.
    pub(crate) fn int(self) -> i64 {
        debug_assert_eq!(self.variable.ty, Type::Int);
        self.words[0]
    }

    /// A number, or a condition as 1 or 0. Other types give `None`.
    #[inline]
    pub fn number(self) -> Option<i64> {
        matches!(self.variable.ty, Type::Int | Type::Bool).then(|| self.words[0])
    }

    /// The positions of a set's members, in ascending order: cells row by row, players by seat, and a kind's
    /// members as they are declared.
    ///
    /// A single cell, player or member gives its own position, unless it is `nowhere` or `nothing`. Other types give none.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = usize> + use<'a> {
        let first_word_below =
            |count: usize| Some(self.words[0] as usize).filter(|&position| position < count);
        let single = match &self.variable.ty {
            Type::Cell => first_word_below(self.game.layout().geometry.cells()),
            Type::Player => first_word_below(self.game.players().len()),
            Type::Member(kind) => first_word_below(kind.members().len()),
            Type::Cells | Type::Players | Type::Members(_) => None,
            Type::Int | Type::Bool | Type::Offset | Type::Pattern | Type::Range | Type::Invalid => None,
        };
        single.into_iter().chain(set_bits_of(self.set_words()))
    }

    /// Which of the positions from `64 * word` on are [members](StoredValue::members) of a set, as 64 bits with
    /// the first one lowest. A value that is no set gives 0.
    #[inline]
    pub fn bits(self, word: usize) -> u64 {
        self.set_words().get(word).map_or(0, |&bits| bits as u64)
    }

    #[inline]
    fn set_words(self) -> &'a [i64] {
        if self.is_set { self.words } else { &[] }
    }

    /// The indices of the cells of a set, or that of one cell unless it is `nowhere`. Other types have none.
    pub(crate) fn cells(self) -> impl Iterator<Item = usize> + use<'a> {
        self.variable.ty.needs_board().then(|| self.members()).into_iter().flatten()
    }

    /// A number that stands for the value roughly: the size of a set of cells, and a hash of anything else.
    pub(crate) fn rough_key(self) -> i64 {
        if self.encoding() == Encoding::Cells {
            return self.words.iter().map(|word| i64::from(word.count_ones())).sum();
        }
        self.words.iter().fold(0, |mixed: i64, word| mixed.rotate_left(32) ^ word)
    }

    /// The parts in which this differs from `other`, which is a value of the same variable.
    pub(crate) fn differences(self, other: StoredValue) -> Vec<Difference> {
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
