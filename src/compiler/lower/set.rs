//! Sets of cells.
//!
//! A set is kept as a recipe, and its words are worked out only when asked for.
//! So a test for one cell reads one word, however large the board is.

use std::rc::Rc;

use super::Lowerer;
use super::control::Body;
use super::lowered::{Pair, known_offset, pair_of};
use super::pattern::Pattern;
use crate::base::grid::{CellSet, Offset};
use crate::vm::ir::{Array, Interval, Op, Word};

pub(super) const MAX_UNROLLED_WORDS: usize = 4;
/// Where speed counts for more than size, sets of up to this many words are written out too.
pub(super) const MAX_WORDS_IN_REGISTERS: usize = 8;
/// On a large board, a set that lies within a pattern of up to this many cells is counted at those cells.
const MAX_COUNTED_CELLS: usize = 32;
/// A larger recipe is worked out into memory, as each use of it would repeat all of its work.
const MAX_RECIPE_SIZE: usize = 16;

#[derive(Clone)]
pub(super) enum Set {
    Known(Rc<CellSet>),
    /// All of a set, on a board of at most 64 cells.
    Word(Word),
    Stored {
        array: Array,
        start: Word,
    },
    /// One cell, or none if it is `nowhere`.
    Single(Word),
    /// `op` is `And`, `Or` or `AndNot`.
    Combined {
        op: Op,
        left: Rc<Set>,
        right: Rc<Set>,
    },
    /// A shifted set, whose source is always `Stored`.
    Shifted(Rc<Set>, Offset),
    /// A pattern around one cell. It has no words until it is `prepared`.
    Spread(Word, Pattern),
}

type WithinPattern<'s> = (Word, &'s [Offset], Vec<(Op, &'s Set)>);

impl Set {
    fn size(&self) -> usize {
        match self {
            Set::Combined { left, right, .. } => 1 + left.size() + right.size(),
            _ => 1,
        }
    }

    /// If the set is a constant pattern around a cell, cut down by `&` and `-`: that cell, the pattern, and the cuts.
    fn within_pattern(&self) -> Option<WithinPattern<'_>> {
        let Set::Combined { op: op @ (Op::And | Op::AndNot), left, right } = self else {
            let Set::Spread(centre, Pattern::Known(offsets)) = self else { return None };
            return Some((*centre, offsets, Vec::new()));
        };
        let from_right = || right.within_pattern().filter(|_| *op == Op::And).map(|found| (found, left));
        let ((centre, offsets, mut cuts), cut) =
            left.within_pattern().map(|found| (found, right)).or_else(from_right)?;
        cuts.push((*op, cut));
        Some((centre, offsets, cuts))
    }

    fn any_leaf(&self, test: &impl Fn(&Set) -> bool) -> bool {
        match self {
            Set::Combined { left, right, .. } => left.any_leaf(test) || right.any_leaf(test),
            leaf => test(leaf),
        }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn is_one_word(&self) -> bool {
        self.geometry().words() == 1
    }

    pub(super) fn known_set(&mut self, words: Vec<i64>) -> Set {
        self.ir.spend(words.len() / 32);
        Set::Known(Rc::new(CellSet::from_words(words)))
    }

    pub(super) fn set_of(&mut self, cells: impl IntoIterator<Item = usize>) -> Set {
        self.known_set(self.geometry().set_of(cells).words().to_vec())
    }

    pub(super) fn no_cells(&mut self) -> Set {
        self.set_of([])
    }

    pub(super) fn whole_board(&mut self) -> Set {
        Set::Known(self.shift_mask(Offset::STAY))
    }

    pub(super) fn set_from_word(&mut self, word: Word) -> Set {
        word.constant().map_or(Set::Word(word), |word| self.known_set(vec![word]))
    }

    pub(super) fn set_from_words(&mut self, words: &[Word]) -> Set {
        if let &[only] = words {
            return self.set_from_word(only);
        }
        let array = self.ir.local(words.len(), Interval::ANY);
        words.iter().enumerate().for_each(|(index, &word)| self.ir.store(array, index, word));
        Set::Stored { array, start: Word::ZERO }
    }

    pub(super) fn stored_set(&mut self, array: Array, start: Word) -> Set {
        if !self.is_one_word() {
            return Set::Stored { array, start };
        }
        let word = self.ir.load(array, start);
        self.set_from_word(word)
    }

    pub(super) fn single(&mut self, cell: Word) -> Set {
        cell.constant().map_or(Set::Single(cell), |cell| self.set_of([cell as usize]))
    }

    /// The one word of a set on a small board.
    pub(super) fn only_word(&mut self, set: &Set) -> Word {
        let set = self.prepared(set);
        self.word_of(&set, Word::ZERO)
    }

    pub(super) fn combine(&mut self, op: Op, left: &Set, right: &Set) -> Set {
        match (left, right) {
            (Set::Known(left), Set::Known(right)) => self.known_set(
                left.words().iter().zip(right.words()).map(|(&left, &right)| op.eval(left, right)).collect(),
            ),
            (kept, Set::Known(none)) if op != Op::And && none.is_empty() => kept.clone(),
            (Set::Known(none), kept) if op == Op::Or && none.is_empty() => kept.clone(),
            _ if self.is_one_word() => {
                let (left, right) = (self.only_word(left), self.only_word(right));
                let word = self.ir.op(op, left, right);
                self.set_from_word(word)
            }
            _ => {
                let recipe = Set::Combined { op, left: Rc::new(left.clone()), right: Rc::new(right.clone()) };
                if recipe.size() > MAX_RECIPE_SIZE { self.copied(&recipe) } else { recipe }
            }
        }
    }

    pub(super) fn shift(&mut self, set: &Set, way: Pair) -> Set {
        let geometry = self.geometry();
        match (set, known_offset(way)) {
            (_, Some(Offset::STAY)) => set.clone(),
            (Set::Single(cell), _) => {
                let moved = self.moved(*cell, way);
                self.single(moved)
            }
            (Set::Known(known), Some(offset)) => {
                self.ir.spend(geometry.words());
                self.set_of(known.iter().map(|cell| geometry.moved(cell, offset)))
            }
            (_, Some(offset)) if self.is_one_word() => {
                let source = Set::Word(self.only_word(set));
                let word = self.shifted_word(&source, offset, Word::ZERO);
                self.set_from_word(word)
            }
            (Set::Stored { .. }, Some(offset)) => Set::Shifted(Rc::new(set.clone()), offset),
            (_, Some(offset)) => Set::Shifted(Rc::new(self.copied(set)), offset),
            (_, None) if let Some(word) = self.shift_by_table(set, way) => self.set_from_word(word),
            (_, None) => self.gather(|this, result| {
                this.for_cells(set, None, &mut |this, cell| {
                    let moved = this.moved(cell, way);
                    this.insert(result, moved);
                });
            }),
        }
    }

    /// Shifts a set of one word by an offset that is one of a few. Gives `None` on any other board.
    fn shift_by_table(&mut self, set: &Set, way: Pair) -> Option<Word> {
        let geometry = self.geometry();
        let (ways, index) = self.one_of_few(way).filter(|_| self.is_one_word() && !geometry.wraps)?;
        let mut columns: [Vec<i64>; 3] = Default::default();
        for &way in ways.iter() {
            let fits = geometry.unwrapped(way).next().is_some();
            let (distance, mask) = if fits {
                (way.rows * geometry.cols as i64 + way.cols, self.shift_mask(way).words()[0])
            } else {
                (0, 0)
            };
            for (column, entry) in columns.iter_mut().zip([distance.max(0), (-distance).max(0), mask]) {
                column.push(entry);
            }
        }
        let mut word = self.only_word(set);
        for (op, column) in [Op::ShiftLeft, Op::ShiftRight, Op::And].into_iter().zip(columns) {
            let table = self.ir.table(&column);
            let operand = self.ir.load(table, index);
            word = self.ir.op(op, word, operand);
        }
        Some(word)
    }

    /// Builds a set in a fresh array, which starts empty.
    pub(super) fn gather(&mut self, fill: impl FnOnce(&mut Self, Array)) -> Set {
        let array = self.ir.local(self.layout.geometry.words(), Interval::ANY);
        self.for_words(&mut |this, index| this.ir.store(array, index, 0));
        fill(self, array);
        self.stored_set(array, Word::ZERO)
    }

    pub(super) fn insert(&mut self, array: Array, cell: Word) {
        self.change_bit(array, Word::ZERO, Op::Or, cell);
    }

    /// `array |= set`.
    pub(super) fn insert_all(&mut self, array: Array, set: &Set) {
        let gathered = self.stored_set(array, Word::ZERO);
        let union = self.combine(Op::Or, &gathered, set);
        self.store_set(array, Word::ZERO, &union);
    }

    fn change_bit(&mut self, array: Array, start: Word, op: Op, cell: Word) {
        let bit = self.bit_for(cell);
        let word_index = self.word_index(cell);
        // The word of `nowhere` may lie past the end of the set.
        let word_index = self.ir.op(Op::Min, word_index, self.layout.geometry.words() - 1);
        let index = self.ir.op(Op::Add, start, word_index);
        self.ir.update_at(array, index, op, bit);
    }

    /// A cell's bit within its word. `nowhere` has none.
    fn bit_for(&mut self, cell: Word) -> Word {
        let exists = self.is_somewhere(cell);
        self.ir.op(Op::ShiftLeft, exists, cell)
    }

    pub(super) fn word_index(&mut self, cell: Word) -> Word {
        if self.is_one_word() { Word::ZERO } else { self.ir.op(Op::ShiftRight, cell, 6) }
    }

    /// A fresh array, which starts as `set`.
    pub(super) fn set_variable(&mut self, set: &Set) -> Array {
        let array = self.ir.local(self.layout.geometry.words(), Interval::ANY);
        self.store_set(array, Word::ZERO, set);
        array
    }

    fn copied(&mut self, set: &Set) -> Set {
        let array = self.set_variable(set);
        self.stored_set(array, Word::ZERO)
    }

    /// The set as it is now, whatever is assigned later.
    pub(super) fn snapshot(&mut self, set: &Set) -> Set {
        let can_change = |leaf: &Set| match leaf {
            Set::Stored { array, .. } => self.is_assignable(*array),
            other => matches!(other, Set::Shifted(..)),
        };
        if set.any_leaf(&can_change) { self.copied(set) } else { set.clone() }
    }

    /// The same set, as a recipe that `word_of` can follow.
    pub(super) fn prepared(&mut self, set: &Set) -> Set {
        match set {
            Set::Spread(centre, pattern) => self.pattern_around(*centre, pattern),
            Set::Combined { op, left, right } => Set::Combined {
                op: *op,
                left: Rc::new(self.prepared(left)),
                right: Rc::new(self.prepared(right)),
            },
            other => other.clone(),
        }
    }

    pub(super) fn store_set(&mut self, array: Array, start: Word, set: &Set) {
        if let Set::Combined { op: op @ (Op::Or | Op::AndNot), left, right } = set
            && let (&Set::Stored { array: source, start: source_start }, &Set::Single(cell)) =
                (&**left, &**right)
            && (source, source_start) == (array, start)
        {
            return self.change_bit(array, start, *op, cell);
        }
        let mut set = self.prepared(set);
        // A shift reads neighbouring words, which a store in place would already have changed.
        let reads_target = |source: &Set| matches!(source, Set::Stored { array: read, .. } if *read == array);
        if set.any_leaf(&|leaf| matches!(leaf, Set::Shifted(source, _) if reads_target(source))) {
            set = self.copied(&set);
        }
        self.for_words(&mut |this, index| {
            let word = this.word_of(&set, index);
            let address = this.ir.op(Op::Add, start, index);
            this.ir.store(array, address, word);
        });
    }

    pub(super) fn for_words(&mut self, body: Body<'_, 'a, Word>) {
        let words = self.geometry().words();
        if words <= self.unrolled_words {
            return (0..words).for_each(|index| body(self, index.into()));
        }
        self.loop_range([Word::ZERO, (words - 1).into()], None, body);
    }

    /// One word of a `prepared` set. An index outside the set gives an unspecified word.
    pub(super) fn word_of(&mut self, set: &Set, index: Word) -> Word {
        match set {
            Set::Word(word) => *word,
            Set::Known(known) => match index.constant() {
                Some(index) => known.words().get(index as usize).copied().unwrap_or(0).into(),
                None => {
                    let table = self.ir.table(known.words());
                    self.ir.load(table, index)
                }
            },
            Set::Stored { array, start } => {
                let address = self.ir.op(Op::Add, *start, index);
                self.ir.load(*array, address)
            }
            Set::Single(cell) => {
                let (bit, home) = (self.bit_for(*cell), self.word_index(*cell));
                let is_here = self.ir.op(Op::Equal, home, index);
                self.ir.select(is_here, bit, 0)
            }
            Set::Combined { op, left, right } => {
                let (left, right) = (self.word_of(left, index), self.word_of(right, index));
                self.ir.op(*op, left, right)
            }
            Set::Shifted(source, offset) => self.shifted_word(source, *offset, index),
            Set::Spread(..) => unreachable!("the set was prepared"),
        }
    }

    /// The cells that a shift by `offset` can fill without crossing an edge.
    pub(super) fn shift_mask(&mut self, offset: Offset) -> Rc<CellSet> {
        let geometry = self.geometry();
        let mask = self.shift_masks.entry(offset).or_insert_with(|| {
            self.ir.spend(geometry.words());
            Rc::new(geometry.reached_by(offset))
        });
        mask.clone()
    }

    /// The mask clears whatever came from beyond an edge, or from a word outside the set.
    fn shifted_word(&mut self, source: &Set, offset: Offset, index: Word) -> Word {
        let geometry = self.geometry();
        let mut word = Word::ZERO;
        for way in geometry.unwrapped(offset) {
            let distance = way.rows * geometry.cols as i64 + way.cols;
            let moved = self.moved_bits(source, distance, index);
            let mask = Set::Known(self.shift_mask(way));
            let mask = self.word_of(&mask, index);
            let kept = self.ir.op(Op::And, moved, mask);
            word = self.ir.op(Op::Or, word, kept);
        }
        word
    }

    /// A word of the set with every bit moved up by `distance`.
    pub(super) fn moved_bits(&mut self, source: &Set, distance: i64, index: Word) -> Word {
        if let Set::Word(word) = source {
            return self.ir.op(
                if distance < 0 { Op::ShiftRight } else { Op::ShiftLeft },
                *word,
                distance.abs(),
            );
        }
        let (words, bits) = (distance.div_euclid(64), distance.rem_euclid(64));
        let near = self.ir.op(Op::Sub, index, words);
        let near_word = self.word_of(source, near);
        if bits == 0 {
            return near_word;
        }
        let far = self.ir.op(Op::Sub, near, 1);
        let far_word = self.word_of(source, far);
        let high = self.ir.op(Op::ShiftLeft, near_word, bits);
        let low = self.ir.op(Op::ShiftRight, far_word, 64 - bits);
        self.ir.op(Op::Or, high, low)
    }

    pub(super) fn contains(&mut self, set: &Set, cell: Word) -> Word {
        let is_plain =
            !set.any_leaf(&|leaf| matches!(leaf, Set::Single(_) | Set::Shifted(..) | Set::Spread(..)));
        match set {
            Set::Known(known) if known.is_empty() => Word::ZERO,
            Set::Single(member) => {
                let (is_same, exists) = (self.ir.op(Op::Equal, *member, cell), self.is_somewhere(cell));
                self.ir.op(Op::And, is_same, exists)
            }
            Set::Shifted(source, offset) => {
                let Some(way) = self.geometry().unwrapped(*offset).next() else { return Word::ZERO };
                let origin = self.moved(cell, pair_of(Offset::new(-way.rows, -way.cols)));
                self.contains(source, origin)
            }
            Set::Spread(centre, pattern) => self.pattern_reaches(*centre, pattern, cell),
            Set::Combined { op, left, right } if !is_plain => {
                let (left, right) = (self.contains(left, cell), self.contains(right, cell));
                self.ir.op(*op, left, right)
            }
            _ => {
                let index = self.word_index(cell);
                let word = self.word_of(set, index);
                let shifted = self.ir.op(Op::ShiftRight, word, cell);
                // The bit of `nowhere` is a clear bit of the last word, unless that word is full.
                let is_full = self.geometry().cells().is_multiple_of(64);
                let mask = if is_full { self.is_somewhere(cell) } else { Word::ONE };
                self.ir.op(Op::And, shifted, mask)
            }
        }
    }

    pub(super) fn count_cells(&mut self, set: &Set) -> Word {
        if let Set::Known(known) = set {
            return known.words().iter().map(|word| i64::from(word.count_ones())).sum::<i64>().into();
        }
        if let Some(count) = self.count_near_one_cell(set) {
            return count;
        }
        let set = self.prepared(set);
        let total = self.ir.variable(0, Interval::up_to(self.layout.geometry.cells()));
        self.for_words(&mut |this, index| {
            let word = this.word_of(&set, index);
            let count = this.ir.unary(Op::CountOnes, word);
            this.ir.update(total, Op::Add, count);
        });
        self.ir.get(total)
    }

    /// Counts a set such as `live & (c + around)` without going through the whole of a large board.
    fn count_near_one_cell(&mut self, set: &Set) -> Option<Word> {
        let geometry = self.geometry();
        let (centre, offsets, rest) =
            set.within_pattern().filter(|_| geometry.words() > MAX_UNROLLED_WORDS)?;
        if offsets.len() > MAX_COUNTED_CELLS {
            return None;
        }
        // On a torus, two offsets can lead to one cell.
        let mut ways = offsets.to_vec();
        if geometry.wraps {
            ways.sort_by_key(|&way| geometry.moved(0, way));
            ways.dedup_by_key(|way| geometry.moved(0, *way));
        }
        let rest = rest.into_iter().fold(self.whole_board(), |all, (op, part)| self.combine(op, &all, part));
        Some(ways.into_iter().fold(Word::ZERO, |count, way| {
            let cell = self.moved(centre, pair_of(way));
            let is_member = self.contains(&rest, cell);
            self.ir.op(Op::Add, count, is_member)
        }))
    }

    pub(super) fn sets_equal(&mut self, left: &Set, right: &Set) -> Word {
        if let (Set::Known(left), Set::Known(right)) = (left, right) {
            return i64::from(left == right).into();
        }
        if self.is_one_word() {
            let (left, right) = (self.only_word(left), self.only_word(right));
            return self.ir.op(Op::Equal, left, right);
        }
        if matches!(right, Set::Known(none) if none.is_empty())
            && let Some(count) = self.count_near_one_cell(left)
        {
            return self.ir.op(Op::Equal, count, 0);
        }
        let (left, right) = (self.prepared(left), self.prepared(right));
        let (words, differences) = (self.geometry().words(), self.ir.variable(0, Interval::ANY));
        let compare = |this: &mut Self, index: Word| {
            let (left, right) = (this.word_of(&left, index), this.word_of(&right, index));
            let difference = this.ir.op(Op::Xor, left, right);
            this.ir.update(differences, Op::Or, difference)
        };
        if words <= MAX_WORDS_IN_REGISTERS {
            self.for_words(&mut |this, index| _ = compare(this, index));
        } else {
            let differs = self.ir.variable(0, Interval::TRUTH);
            self.loop_range([Word::ZERO, (words - 1).into()], Some(differs), &mut |this, index| {
                let so_far = compare(this, index);
                let has_any = this.ir.op(Op::NotEqual, so_far, 0);
                this.ir.set(differs, has_any);
            });
        }
        let differences = self.ir.get(differences);
        self.ir.op(Op::Equal, differences, 0)
    }

    /// Runs `body` for each cell, row by row. The set must not change meanwhile.
    pub(super) fn for_cells(&mut self, set: &Set, stop: Option<Array>, body: Body<'_, 'a, Word>) {
        let geometry = self.geometry();
        match self.prepared(set) {
            Set::Known(known) if self.can_unroll(known.iter().take(64).count()) => {
                self.unrolled(known.iter().map(Word::from).collect(), stop, body);
            }
            Set::Single(cell) => {
                let exists = self.is_somewhere(cell);
                self.when(exists, |this| body(this, cell));
            }
            set => self.loop_range([Word::ZERO, (geometry.words() - 1).into()], stop, &mut |this, index| {
                let word = this.word_of(&set, index);
                let first = this.ir.op(Op::ShiftLeft, index, 6);
                this.for_bits(word, geometry.cells().min(64), stop, &mut |this, bit| {
                    let cell = this.ir.op(Op::Add, first, bit);
                    this.ir.assume(cell, Interval::up_to(geometry.cells() - 1));
                    body(this, cell);
                });
            }),
        }
    }

    /// The cell that has `rank` others before it. There must be one.
    pub(super) fn nth_cell(&mut self, set: &Set, rank: Word) -> Word {
        let set = self.prepared(set);
        let position =
            self.nth_set_bit(self.geometry().words(), rank, |this, index| this.word_of(&set, index));
        self.ir.op(Op::Min, position, self.layout.geometry.cells() - 1)
    }
}
