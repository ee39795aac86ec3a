//! `ray`: the open cells in a straight line.

use super::Lowerer;
use super::lowered::{Pair, known_offset};
use super::set::{MAX_UNROLLED_WORDS, Set};
use super::set_table::Key;
use crate::base::grid::Offset;
use crate::vm::ir::{Array, Interval, Op, Word};

impl Lowerer<'_> {
    pub(super) fn ray(&mut self, from: &Set, way: Pair, through: &Set) -> Set {
        let is_flat_word = self.is_one_word() && !self.geometry().wraps;
        if let &Set::Single(start) = from
            && let Some(run) = self.run_to_first_gap(start, way, through)
        {
            return run;
        }
        let run = match known_offset(way).filter(|&offset| is_flat_word && offset != Offset::STAY) {
            Some(offset) => self.run_by_doubling(from, offset, through),
            None => self.gather(|this, run| {
                this.for_cells(from, None, &mut |this, start| this.walk(start, way, through, run))
            }),
        };
        self.combine(Op::AndNot, &run, from)
    }

    /// Adds the cells after `start` to `run`, until one is not in `through` or is already there.
    fn walk(&mut self, start: Word, way: Pair, through: &Set, run: Array) {
        let cells = self.geometry().cells();
        let position = self.ir.variable(start, Interval::up_to(cells));
        self.repeat(1..=cells as u64 + 1, |this| {
            let previous = this.ir.get(position);
            let next = this.moved(previous, way);
            this.ir.set(position, next);
            this.enter(next, through, run, |_| {})
        });
    }

    /// Adds a cell to `reached` if it is in `through` and is new, and gives whether it did.
    pub(super) fn enter(
        &mut self,
        cell: Word,
        through: &Set,
        reached: Array,
        then: impl FnOnce(&mut Self),
    ) -> Word {
        let so_far = self.stored_set(reached, Word::ZERO);
        let (is_open, is_old) = (self.contains(through, cell), self.contains(&so_far, cell));
        let enters = self.ir.op(Op::AndNot, is_open, is_old);
        self.when(enters, |this| {
            this.insert(reached, cell);
            then(this);
        });
        enters
    }

    /// Looks up the path from one cell to the edge, and cuts it at the nearest cell that is not open.
    /// Gives `None` if there is no table of such paths.
    fn run_to_first_gap(&mut self, start: Word, way: Pair, through: &Set) -> Option<Set> {
        let (words, (ways, index)) = (self.geometry().words(), self.one_of_few(way)?);
        if self.geometry().wraps || words > MAX_UNROLLED_WORDS || ways.contains(&Offset::STAY) {
            return None;
        }
        let path = self.look_up_set(Key::ToEdge(ways.clone()), index, start)?;
        let through = self.prepared(through);
        let path: Vec<Word> = (0..words).map(|word| self.word_of(&path, word.into())).collect();
        let gap_in = |word: usize| {
            let open = self.word_of(&through, word.into());
            self.ir.op(Op::AndNot, path[word], open)
        };
        let gaps: Vec<Word> = (0..words).map(gap_in).collect();

        let ascends: Vec<i64> = ways.iter().map(|&offset| i64::from(offset > Offset::STAY)).collect();
        let table = self.ir.table(&ascends);
        let ascends = self.ir.load(table, index);
        let upwards = if ascends == Word::ZERO { gaps.clone() } else { self.bits_from_lowest(&gaps) };
        let downwards = if ascends == Word::ONE { gaps } else { self.bits_to_highest(&gaps) };
        let run_in = |word: usize| {
            let cut_off = self.ir.select(ascends, upwards[word], downwards[word]);
            self.ir.op(Op::AndNot, path[word], cut_off)
        };
        let run: Vec<Word> = (0..words).map(run_in).collect();
        Some(self.set_from_words(&run))
    }

    /// Sets every bit from the lowest set one upwards, through all the words.
    fn bits_from_lowest(&mut self, words: &[Word]) -> Vec<Word> {
        let mut filled: Vec<Word> = Vec::new();
        for &word in words {
            let carry = self.ir.op(Op::ShiftRight, filled.last().copied().unwrap_or(Word::ZERO), 63);
            let word = self.ir.op(Op::Or, word, carry);
            let negated = self.ir.op(Op::Sub, 0, word);
            filled.push(self.ir.op(Op::Or, word, negated));
        }
        filled
    }

    /// Sets every bit from the highest set one downwards, through all the words.
    fn bits_to_highest(&mut self, words: &[Word]) -> Vec<Word> {
        let mut filled: Vec<Word> = Vec::new();
        for &word in words.iter().rev() {
            let carry = self.ir.op(Op::ShiftLeft, filled.last().copied().unwrap_or(Word::ZERO), 63);
            let word = self.ir.op(Op::Or, word, carry);
            filled.push(self.ir.unary(Op::FillDown, word));
        }
        filled.reverse();
        filled
    }

    /// Grows all runs at once, by one cell, then two, then four (a Kogge-Stone fill).
    fn run_by_doubling(&mut self, from: &Set, offset: Offset, through: &Set) -> Set {
        let geometry = self.geometry();
        if geometry.unwrapped(offset).next().is_none() {
            return self.no_cells();
        }
        let room = |size: usize, by: i64| (size as i64 - 1).checked_div(by.abs()).unwrap_or(i64::MAX);
        let longest = room(geometry.rows, offset.rows).min(room(geometry.cols, offset.cols));
        let distance = offset.rows * geometry.cols as i64 + offset.cols;
        let advance = |this: &mut Self, word: Word, steps: i64, into: Word| {
            let moved = this.moved_bits(&Set::Word(word), steps * distance, Word::ZERO);
            this.ir.op(Op::And, moved, into)
        };
        let (from, through) = (self.only_word(from), self.only_word(through));
        let reachable = self.shift_mask(offset).words()[0];
        // The cells that end an open stretch of `steps` cells.
        let mut open = self.ir.op(Op::And, through, reachable);
        let mut run = advance(self, from, 1, open);
        let mut steps = 1;
        while steps < longest {
            let further = advance(self, run, steps, open);
            run = self.ir.op(Op::Or, run, further);
            if 2 * steps < longest {
                open = advance(self, open, steps, open);
            }
            steps *= 2;
        }
        self.set_from_word(run)
    }
}
