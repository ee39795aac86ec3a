/// A set of cells as a bitboard: bit `i` is the cell with index `i`.
///
/// Bits past the last cell are always clear. Words are `i64`, like all words of a state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellSet {
    words: Vec<i64>,
}

impl CellSet {
    pub fn from_words(words: Vec<i64>) -> CellSet {
        CellSet { words }
    }

    pub fn words(&self) -> &[i64] {
        &self.words
    }

    pub fn insert(&mut self, index: usize) {
        self.words[index / 64] |= 1 << (index % 64);
    }

    pub fn contains(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The indices of the cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let filled = self.words.iter().enumerate().filter(|(_, word)| **word != 0);
        filled.flat_map(|(at, &word)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| at * 64 + bit)
        })
    }
}
