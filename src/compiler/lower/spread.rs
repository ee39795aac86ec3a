//! Spreading over the board, one move at a time.

use super::Lowerer;
use super::lowered::pair_of;
use super::pattern::Pattern;
use super::set::{MAX_WORDS_IN_REGISTERS, Set};
use crate::vm::ir::{Array, Interval, Op, Word};

impl Lowerer<'_> {
    /// `flood(from, through)`. A wave costs as much as the board is large, so a large board is filled cell by cell.
    pub(super) fn flood(&mut self, from: &Set, through: &Set) -> Set {
        if self.geometry().words() > MAX_WORDS_IN_REGISTERS {
            return self.flood_cell_by_cell(from, through);
        }
        let outer = std::mem::replace(&mut self.unrolled_words, MAX_WORDS_IN_REGISTERS);
        let reached = self.flood_by(from, through, &self.sides(), None);
        self.unrolled_words = outer;
        reached
    }

    fn flood_cell_by_cell(&mut self, from: &Set, through: &Set) -> Set {
        let cells = self.geometry().cells();
        let pending = self.ir.local(cells, Interval::up_to(cells));
        let waiting = self.ir.variable(0, Interval::up_to(cells));
        let push = |this: &mut Self, cell: Word| {
            let top = this.ir.get(waiting);
            this.ir.store(pending, top, cell);
            this.ir.update(waiting, Op::Add, 1);
        };
        self.gather(|this, reached| {
            this.insert_all(reached, from);
            this.for_cells(from, None, &mut |this, cell| push(this, cell));
            let first_count = this.ir.get(waiting);
            let has_any = this.ir.op(Op::NotEqual, first_count, 0);
            this.when(has_any, |this| {
                this.repeat(1..=cells as u64, |this| {
                    let top = this.ir.update(waiting, Op::Sub, 1);
                    let cell = this.ir.load(pending, top);
                    for &side in this.geometry().tiling.sides() {
                        let next = this.moved(cell, pair_of(side));
                        this.enter(next, through, reached, |this| push(this, next));
                    }
                    let count = this.ir.get(waiting);
                    this.ir.op(Op::NotEqual, count, 0)
                });
            });
        })
    }

    /// `flood(from, through, ways)`, with at most `most_moves` if that is given.
    pub(super) fn flood_by(
        &mut self,
        from: &Set,
        through: &Set,
        ways: &Pattern,
        most_moves: Option<Word>,
    ) -> Set {
        let (cells, is_limited) = (self.geometry().cells() as i64, most_moves.is_some());
        let most_moves = most_moves.unwrap_or(cells.into());
        let (front, unreached) = (self.set_variable(from), self.outside(through, from));
        let moves_left = self.ir.variable(most_moves, Interval::ANY);
        let longest = self.ir.interval(most_moves).high.clamp(1, cells);
        let may_move = self.ir.op(Op::Less, 0, most_moves);
        self.when(may_move, |this| {
            this.repeat(1..=longest as u64, |this| {
                let has_front = this.advance(front, ways, unreached);
                this.remove_all(unreached, front);
                if !is_limited {
                    return has_front;
                }
                let left = this.ir.update(moves_left, Op::Sub, 1);
                let may_go_on = this.ir.op(Op::Less, 0, left);
                this.ir.op(Op::And, has_front, may_go_on)
            });
        });
        let unreached = self.stored_set(unreached, Word::ZERO);
        let reached = self.combine(Op::AndNot, through, &unreached);
        self.combine(Op::Or, &reached, from)
    }

    /// The fewest moves by sides from one set to another, or -1. Only the cells on the way must be in `through`.
    pub(super) fn route(&mut self, from: &Set, target: &Set, through: &Set) -> Word {
        let (cells, sides) = (self.geometry().cells(), self.sides());
        let passable = self.combine(Op::Or, through, target);
        let (front, unreached) = (self.set_variable(from), self.outside(&passable, from));
        let (moves, answer) = (
            self.ir.variable(0, Interval::up_to(cells)),
            self.ir.variable(-1, Interval::new(-1, cells as i64)),
        );
        self.repeat(1..=cells as u64, |this| {
            let reached = this.stored_set(front, Word::ZERO);
            let hits = this.combine(Op::And, &reached, target);
            let (has_arrived, so_far) = (this.has_any_cell(&hits), this.ir.get(moves));
            let result = this.ir.select(has_arrived, so_far, -1);
            this.ir.set(answer, result);
            this.ir.update(moves, Op::Add, 1);
            let has_front = this.advance(front, &sides, unreached);
            this.remove_all(unreached, front);
            this.ir.op(Op::AndNot, has_front, has_arrived)
        });
        self.ir.get(answer)
    }

    /// Both sides spread at once. A cell that both reach in one wave is neither's, and both go on from it.
    pub(super) fn nearer(&mut self, mine: &Set, theirs: &Set, through: &Set) -> Set {
        let (cells, sides) = (self.geometry().cells(), self.sides());
        let both = self.combine(Op::Or, mine, theirs);
        let (fronts, unreached) =
            ([mine, theirs].map(|set| self.set_variable(set)), self.outside(through, &both));
        let won = self.gather(|this, won| {
            this.repeat(1..=cells as u64, |this| {
                let [own, other] = fronts.map(|front| this.stored_set(front, Word::ZERO));
                let only_own = this.combine(Op::AndNot, &own, &other);
                this.insert_all(won, &only_own);
                let [goes_on, _] = fronts.map(|front| this.advance(front, &sides, unreached));
                fronts.into_iter().for_each(|front| this.remove_all(unreached, front));
                goes_on
            });
        });
        self.combine(Op::And, &won, through)
    }

    fn sides(&self) -> Pattern {
        Pattern::Known(self.geometry().tiling.sides().into())
    }

    /// A set that can change, and starts as `through - from`.
    fn outside(&mut self, through: &Set, from: &Set) -> Array {
        let rest = self.combine(Op::AndNot, through, from);
        self.set_variable(&rest)
    }

    /// Replaces `front` with the cells of `open` that lie one move from it. Gives whether there are any.
    fn advance(&mut self, front: Array, ways: &Pattern, open: Array) -> Word {
        let (last, open) = (self.stored_set(front, Word::ZERO), self.stored_set(open, Word::ZERO));
        let around = self.spread(&last, ways);
        let next = self.combine(Op::And, &around, &open);
        self.store_set(front, Word::ZERO, &next);
        let next = self.stored_set(front, Word::ZERO);
        self.has_any_cell(&next)
    }

    pub(super) fn has_any_cell(&mut self, set: &Set) -> Word {
        let none = self.no_cells();
        let is_empty = self.sets_equal(set, &none);
        self.ir.not(is_empty)
    }

    /// `set -= removed`.
    fn remove_all(&mut self, set: Array, removed: Array) {
        let [whole, part] = [set, removed].map(|array| self.stored_set(array, Word::ZERO));
        let rest = self.combine(Op::AndNot, &whole, &part);
        self.store_set(set, Word::ZERO, &rest);
    }
}
