//! Spreading over the board in waves, one move at a time.

use super::Lowerer;
use super::pattern::Pattern;
use super::set::Set;
use crate::vm::ir::{Array, Interval, Op, Word};

impl Lowerer<'_> {
    /// `flood(from, through, ways)`, with at most `most_moves` if that is given.
    pub(super) fn flood_by(
        &mut self,
        from: &Set,
        through: &Set,
        ways: &Pattern,
        most_moves: Option<Word>,
    ) -> Set {
        let cells = self.geometry().cells() as i64;
        let most_moves = most_moves.unwrap_or(cells.into());
        let (front, unreached) = (self.set_variable(from), self.outside(through, from));
        let moves_left = self.ir.variable(most_moves, Interval::ANY);
        let longest = self.ir.interval(most_moves).high.clamp(1, cells);
        let may_move = self.ir.op(Op::Less, 0, most_moves);
        self.when(may_move, |this| {
            this.repeat(1..=longest as u64, |this| {
                let has_front = this.advance(front, ways, unreached);
                this.remove_all(unreached, front);
                let left = this.ir.update(moves_left, Op::Sub, 1);
                let may_go_on = this.ir.op(Op::Less, 0, left);
                this.ir.op(Op::And, has_front, may_go_on)
            });
        });
        let unreached = self.stored_set(unreached, Word::ZERO);
        let reached = self.combine(Op::AndNot, through, &unreached);
        self.combine(Op::Or, &reached, from)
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

    fn has_any_cell(&mut self, set: &Set) -> Word {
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
