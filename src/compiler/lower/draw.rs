//! Drawing a legal action at random inside the fused playout, and finding its row and parameters.

use super::Lowerer;
use super::action::Purpose;
use super::fused::Candidate;
use super::lowered::{Lowered, known_offset};
use crate::base::value::Type;
use crate::compiler::Universe;
use crate::lang::check::typed::Local;
use crate::vm::ir::{Array, Interval, Op, Word};

/// Neighbouring rows of one routine that have nothing to choose, or else one row.
pub(super) struct Rows {
    indices: Vec<usize>,
    /// The number of their first action, and how many numbers they take.
    first: usize,
    numbers: usize,
    /// The number that was drawn.
    drawn: Word,
}

#[derive(Clone, Copy)]
pub(super) struct LegalList {
    legal: Array,
    count: Array,
}

impl Lowerer<'_> {
    /// Gives what may have been drawn, and for each seat whether it was left with no legal action.
    pub(super) fn draw_actions(&mut self, acting: &[(usize, Word)]) -> (Vec<Candidate>, Vec<(usize, Word)>) {
        let list = |&(seat, acts): &(usize, Word)| {
            let list = self.listed_ahead.take().unwrap_or_else(|| {
                let list = self.legal_list(seat);
                self.list_legal(seat, acts, list);
                list
            });
            (list.legal, self.ir.get(list.count))
        };
        let listed: Vec<(Array, Word)> = acting.iter().map(list).collect();
        let (mut candidates, mut stuck, mut drawers) = (Vec::new(), Vec::new(), Vec::new());
        for (&(seat, acts), &(_, count)) in acting.iter().zip(&listed) {
            let has_none = self.ir.op(Op::Equal, count, 0);
            let is_stuck = self.ir.op(Op::And, has_none, acts);
            if self.rules.on_illegal.is_some() {
                stuck.push((seat, is_stuck));
                drawers.push(self.ir.not(has_none));
            } else {
                self.ir.break_if(is_stuck);
                drawers.push(acts);
            }
        }
        for ((&(seat, acts), (legal, count)), has_action) in acting.iter().zip(listed).zip(drawers) {
            // As in `LegalActions::draw`, an acting player uses up one draw even with no legal action.
            let rank = self.draw_below(self.layout.rng, count, acts);
            let drawn = self.nth_set_bit(legal.len as usize, rank, |this, index| this.ir.load(legal, index));
            candidates.extend(self.candidates(seat, drawn, has_action));
        }
        self.take_all_drawn(&candidates);
        (candidates, stuck)
    }

    /// If a sampler gives up, the driver plays the step. It makes the same draws first, so they are taken back.
    pub(super) fn sample_actions(&mut self, acting: &[(usize, Word)]) -> Vec<Candidate> {
        let (rng_before, mut candidates) = (self.ir.get(self.layout.rng), Vec::new());
        for &(seat, acts) in acting {
            self.me = Some(seat.into());
            let drawn = self.and_then(acts, |this| this.sample(seat));
            let has_given_up = self.ir.op(Op::Less, drawn, 0);
            self.when(has_given_up, |this| this.ir.set(this.layout.rng, rng_before));
            self.ir.break_if(has_given_up);
            let drawn = self.ir.op(Op::Max, drawn, 0);
            candidates.extend(self.candidates(seat, drawn, acts));
        }
        self.take_all_drawn(&candidates);
        candidates
    }

    /// The engine has drawn these itself, or been given them.
    pub(super) fn picked_actions(&mut self, acting: &[(usize, Word)]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for &(seat, acts) in acting {
            let picked = self.ir.load(self.layout.picked, seat);
            candidates.extend(self.candidates(seat, picked, acts));
        }
        self.take_all_drawn(&candidates);
        candidates
    }

    fn take_all_drawn(&mut self, candidates: &[Candidate]) {
        if self.feature_use().asks_choices {
            for seat in 0..self.layout.seats() {
                self.ir.store(self.layout.chosen_row, seat, 0);
                self.ir.store(self.layout.chosen_family, seat, 0);
            }
        }
        for candidate in candidates {
            self.if_chosen(candidate, |this| this.take_drawn(candidate));
        }
    }

    /// Room for a seat's legal actions, and for their count.
    pub(super) fn legal_list(&mut self, seat: usize) -> LegalList {
        let words = self.layout.legal[seat].len as usize;
        let numbers = self.table.rows_by_seat[seat]
            .last()
            .map_or(0, |&(row, first)| first + self.table.rows[row].numbers);
        let values = if numbers < 63 { Interval::new(0, (1 << numbers) - 1) } else { Interval::ANY };
        LegalList { legal: self.ir.local(words, values), count: self.ir.local(1, Interval::up_to(numbers)) }
    }

    /// The count is 0 unless the seat `acts`.
    pub(super) fn list_legal(&mut self, seat: usize, acts: Word, LegalList { legal, count }: LegalList) {
        let words = legal.len as usize;
        self.ir.set(count, 0);
        self.me = Some(seat.into());
        self.when(acts, |this| {
            this.choices(seat, legal);
            this.for_range([Word::ZERO, (words - 1).into()], None, &mut |this, index| {
                let word = this.ir.load(legal, index);
                let bits = this.ir.unary(Op::CountOnes, word);
                this.ir.update(count, Op::Add, bits);
            });
        });
    }

    /// The position of the set bit that has `rank` others below it, in some words.
    /// It finds the word by selecting rather than branching, since no branch here could be predicted.
    pub(super) fn nth_set_bit(
        &mut self,
        words: usize,
        rank: Word,
        word_at: impl Fn(&mut Self, Word) -> Word,
    ) -> Word {
        let (first_word, last) = (word_at(self, Word::ZERO), words - 1);
        let [word, skipped, rank] =
            [first_word, Word::ZERO, rank].map(|start| self.ir.variable(start, Interval::ANY));
        let remaining = self.ir.get(rank);
        let remaining = self.ir.variable(remaining, Interval::ANY);
        self.for_range([Word::ONE, last.into()], None, &mut |this, index| {
            let previous = this.ir.op(Op::Sub, index, 1);
            let previous = word_at(this, previous);
            let count = this.ir.unary(Op::CountOnes, previous);
            let left = this.ir.update(remaining, Op::Sub, count);
            let is_further = this.ir.op(Op::AtMost, 0, left);
            let (this_word, start) = (word_at(this, index), this.ir.op(Op::ShiftLeft, index, 6));
            for (variable, further) in [(word, this_word), (skipped, start), (rank, left)] {
                let so_far = this.ir.get(variable);
                let chosen = this.ir.select(is_further, further, so_far);
                this.ir.set(variable, chosen);
            }
        });
        let [word, skipped, rank] = [word, skipped, rank].map(|variable| self.ir.get(variable));
        let bit = self.ir.op(Op::NthBit, word, rank);
        let number = self.ir.op(Op::Add, skipped, bit);
        self.ir.assume(number, Interval::up_to(64 * (last + 1) - 1))
    }

    fn candidates(&mut self, seat: usize, drawn: Word, has_action: Word) -> Vec<Candidate> {
        let (menu, rows) = (self.table.rows_by_seat[seat].clone(), self.table.rows.clone());
        let go_together = |(one, _): &(usize, usize), (other, _): &(usize, usize)| {
            rows[*one].routine == rows[*other].routine && rows[*one].choices.is_empty()
        };
        let groups: Vec<&[(usize, usize)]> = menu.chunk_by(go_together).collect();
        let candidate = |group: &&[(usize, usize)]| {
            let (routine, first) = (rows[group[0].0].routine, group[0].1);
            let numbers = group.iter().map(|&(row, _)| rows[row].numbers).sum();
            let within = self.ir.op(Op::Sub, drawn, first);
            let is_among = match (groups.len(), numbers) {
                (1, _) => Word::ONE,
                (_, 1) => self.ir.op(Op::Equal, drawn, first),
                _ => self.ir.op(Op::Below, within, numbers),
            };
            Candidate {
                seat,
                routine,
                is_chosen: self.ir.op(Op::And, is_among, has_action),
                frame: self.local_frame(routine),
                rows: Some(Rows {
                    indices: group.iter().map(|&(row, _)| row).collect(),
                    first,
                    numbers,
                    drawn,
                }),
            }
        };
        groups.iter().filter(|group| rows[group[0].0].numbers > 0).map(candidate).collect()
    }

    /// Does what judging would: keeps the action's `let`s and costs, and says what was chosen.
    fn take_drawn(&mut self, candidate: &Candidate) {
        let routine = &self.rules.routines[candidate.routine];
        self.clauses(routine, Purpose::Keeping(&candidate.frame));
        if let Some(rows) = candidate.rows.as_ref().filter(|_| self.feature_use().asks_choices) {
            let marks: Vec<i64> = rows.indices.iter().map(|&row| self.table.rows[row].mark).collect();
            let (table, within) = (self.ir.table(&marks), self.number_within(rows));
            let mark = self.ir.load(table, within);
            self.ir.store(self.layout.chosen_row, candidate.seat, mark);
            self.ir.store(self.layout.chosen_family, candidate.seat, routine.family + 1);
        }
    }

    fn number_within(&mut self, rows: &Rows) -> Word {
        let within = self.ir.op(Op::Sub, rows.drawn, rows.first);
        self.ir.assume(within, Interval::up_to(rows.numbers - 1))
    }

    pub(super) fn bind_drawn(&mut self, rows: &Rows) {
        let (row, within) = (rows.indices[0], self.number_within(rows));
        let parameters = &self.rules.routines[self.rules.rows[row].routine].parameters;
        self.bind_arguments(row);
        if let Some(members) = self.members_for_rows(rows.indices.iter().copied()) {
            let table = self.ir.table(&members);
            self.this_action = Some(self.ir.load(table, within));
        }
        let (mut typed, mut chosen) = (0.., self.table.rows[row].choices.clone().into_iter());
        for (index, parameter) in parameters.iter().enumerate() {
            let value = match parameter.domain.as_ref().and_then(|_| chosen.next()) {
                Some(choice) => {
                    let position = self.part_of(within, choice.stride, choice.radix, rows.numbers);
                    self.nth_of(&choice.universe, position)
                }
                None if rows.indices.len() == 1 => continue,
                None => {
                    let position = typed.next().unwrap_or_default();
                    let values: Vec<Lowered> =
                        rows.indices.iter().map(|&row| self.row_arguments[row][position].clone()).collect();
                    self.nth_constant(&values, &parameter.ty, within)
                }
            };
            self.locals.insert(Local(index), value);
        }
    }

    /// `number / stride % radix`, for a number below `numbers`.
    pub(super) fn part_of(&mut self, number: Word, stride: usize, radix: usize, numbers: usize) -> Word {
        let quotient = match stride.is_power_of_two() {
            true => self.ir.op(Op::ShiftRight, number, stride.ilog2() as usize),
            false => self.ir.op(Op::Div, number, stride),
        };
        match radix.is_power_of_two() {
            _ if stride * radix == numbers => quotient,
            true => self.ir.op(Op::And, quotient, radix - 1),
            false => self.ir.op(Op::Mod, quotient, radix),
        }
    }

    pub(super) fn nth_of(&mut self, universe: &Universe, position: Word) -> Lowered {
        match universe {
            Universe::Offsets(offsets) => self.nth_offset(offsets, position),
            // The value is worked out even if its row was not drawn, so the clamp keeps it inside its type.
            Universe::Run { low, .. } => {
                let position = self.ir.clamp(position, Interval::up_to(universe.len().saturating_sub(1)));
                self.ir.op(Op::Add, position, *low).into()
            }
        }
    }

    pub(super) fn nth_constant(&mut self, values: &[Lowered], ty: &Type, index: Word) -> Lowered {
        if *ty == Type::Offset {
            let offsets: Vec<_> = values.iter().filter_map(|way| known_offset(way.pair())).collect();
            return self.nth_offset(&offsets, index);
        }
        let words: Vec<i64> = values.iter().flat_map(|value| self.encode_constant(value)).collect();
        let table = self.layout.slot(self.layout.encoding(ty), self.ir.table(&words));
        self.load(table, index)
    }
}
