//! `remember` and `repeats`: a ring of fingerprints of earlier positions.
//!
//! A position is entered when a step leaves it. So the ring never holds the present position, between steps
//! or during one, and `repeats` is simply the number of entries that equal it.

use super::Lowerer;
use crate::base::diagnostic::wording::thousands;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::compiler::Slot;
use crate::compiler::layout::History;
use crate::vm::ir::{Interval, Op, Word};

/// Every copy of a match carries the ring, and `repeats` goes through it.
const MAX_REMEMBERED_STEPS: u64 = 100_000;
const MAX_VALUES_PER_WORD: usize = 8;

impl Lowerer<'_> {
    pub(super) fn place_history(&mut self) {
        let Some(memory) = &self.rules.memory else { return };
        let steps = self.positive(&memory.steps, "`remember`", "step");
        if steps > MAX_REMEMBERED_STEPS {
            let limit = thousands(MAX_REMEMBERED_STEPS);
            return self.give_up(
                Diagnostic::new(Code::LimitState, format!("`remember` passes the limit of {limit} steps"))
                    .label(&memory.steps.span, format!("this is {}", thousands(steps)))
                    .with_help("remember only as many steps as can lie between two equal positions"),
            );
        }
        let last_step = self.layout.place(1, Interval::new(0, self.layout.step.values.high));
        self.layout.history =
            Some(History { last_step, ring: self.layout.place(steps as usize, Interval::ANY) });
    }

    /// Enters the present position, as a step begins.
    pub(super) fn remember(&mut self) {
        let Some(History { ring, last_step }) = self.layout.history else { return };
        let outer = self.rules.memory.as_ref().map_or(0, |memory| self.enter_line(&memory.steps.span));
        let (turn, step) = (self.ir.get(self.layout.turn), self.ir.get(self.layout.step));
        let fingerprint = self.fingerprint(&self.layout.variables.clone(), turn);
        let played = self.ir.op(Op::Sub, step, 1);
        let place = self.ir.op(Op::Mod, played, ring.len as usize);
        self.ir.store(ring, place, fingerprint);
        self.ir.set(last_step, step);
        self.leave_line(outer);
    }

    pub(super) fn repeats(&mut self) -> Word {
        let History { ring, last_step } =
            self.layout.history.expect("`repeats` is checked to have a `remember`");
        let (length, entered) = (ring.len as usize, self.ir.get(last_step));
        let mut positions = self.positions_ahead(entered);
        let present = positions.pop().expect("the last position is the present one");
        let count = self.ir.variable(0, Interval::up_to(length));
        let filled = self.ir.op(Op::Min, entered, length);
        let last = self.ir.op(Op::Sub, filled, 1);
        self.loop_range([Word::ZERO, last], None, &mut |this, place| {
            let earlier = this.ir.load(ring, place);
            let is_same = this.ir.op(Op::Equal, earlier, present);
            this.ir.update(count, Op::Add, is_same);
        });
        // Each position that an `afterwards` has left behind would have taken the place of the oldest entry.
        let mut repeats = self.ir.get(count);
        for (position, &left) in positions.iter().rev().take(length).enumerate() {
            let next = self.ir.op(Op::Add, entered, position);
            let place = self.ir.op(Op::Mod, next, length);
            let oldest = self.ir.load(ring, place);
            let [gained, lost] =
                [left, oldest].map(|fingerprint| self.ir.op(Op::Equal, fingerprint, present));
            let change = self.ir.op(Op::Sub, gained, lost);
            repeats = self.ir.op(Op::Add, repeats, change);
        }
        self.ir.clamp(repeats, Interval::up_to(length))
    }

    /// The fingerprint of the real state, and then that of the state in each enclosing `afterwards`.
    fn positions_ahead(&mut self, entered: Word) -> Vec<Word> {
        let (turn, step) = (self.ir.get(self.layout.turn), self.ir.get(self.layout.step));
        let (again, is_within_step) = (self.ir.get(self.layout.again), self.ir.op(Op::Equal, entered, step));
        let again = if self.feature_use.is_none_or(|used| used.repeats_turns) { again } else { Word::ZERO };
        let after_this_step = self.next_turn(turn, again);
        let mut mover = self.ir.select(is_within_step, after_this_step, turn);
        let mut positions = Vec::new();
        for depth in 0..self.left_behind.len() {
            positions.push(self.fingerprint(&self.left_behind[depth].variables.clone(), mover));
            let again = self.ir.get(self.left_behind[depth].again);
            mover = self.next_turn(self.left_behind[depth].seat, again);
        }
        positions.push(self.fingerprint(&self.layout.variables.clone(), mover));
        positions
    }

    /// `variables` tells where each variable is. `mover` counts only where turns alternate.
    fn fingerprint(&mut self, variables: &[Slot], mover: Word) -> Word {
        let mover = if self.rules.alternate { mover } else { Word::ZERO };
        let hash = self.ir.variable(mover, Interval::ANY);
        let stir = |this: &mut Self| {
            let counter = this.ir.update(hash, Op::Add, Op::MIX_STEP);
            this.ir.unary(Op::Mix, counter)
        };
        for &variable in self.rules.memory.iter().flat_map(|memory| &memory.variables) {
            let array = variables[variable].array;
            // Small values, such as a layer's members, share a word, since each word takes a slow mixing.
            let bits = if array.values.low < 0 {
                64
            } else {
                (64 - array.values.high.leading_zeros()).max(1) as usize
            };
            let (length, per_word) =
                (array.len as usize, (64 / bits).min(MAX_VALUES_PER_WORD).min(array.len as usize));
            let mut add_word = |this: &mut Self, index: Word| {
                let (mut so_far, first) = (stir(this), this.ir.op(Op::Mul, index, per_word));
                for part in 0..per_word {
                    let place = this.ir.op(Op::Add, first, part);
                    let place = this.ir.op(Op::Min, place, length - 1);
                    let value = this.ir.load(array, place);
                    let shifted = this.ir.op(Op::ShiftLeft, value, part * bits);
                    so_far = this.ir.op(Op::Xor, so_far, shifted);
                }
                this.ir.set(hash, so_far);
            };
            let words = [Word::ZERO, (length.div_ceil(per_word) - 1).into()];
            if per_word == 1 {
                self.for_range(words, None, &mut add_word)
            } else {
                self.loop_range(words, None, &mut add_word)
            }
        }
        stir(self)
    }
}
