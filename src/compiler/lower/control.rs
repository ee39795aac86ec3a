//! Branches and loops.

use super::Lowerer;
use super::lowered::{Lowered, Pair};
use super::pattern::Pattern;

use crate::compiler::site::Fault;
use crate::compiler::{Encoding, SiteKind};
use crate::vm::ir::{Array, Block, Instruction, Interval, IterationBounds, Op, Signal, Word};

/// A loop's body. It is written once, or once for each iteration if the loop is unrolled.
pub(super) type Body<'b, 'a, T> = &'b mut dyn FnMut(&mut Lowerer<'a>, T);

const MAX_UNROLLED_ITERATIONS: usize = 8;
const MAX_COPIES: usize = 64;

impl<'a> Lowerer<'a> {
    /// Writes code into a block of its own, after what is already in `block`.
    pub(super) fn aside<T>(&mut self, block: Block, write: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let enclosing = self.ir.open(block);
        let result = write(self);
        (self.ir.close(enclosing), result)
    }

    pub(super) fn when(&mut self, condition: Word, then: impl FnOnce(&mut Self)) {
        self.either(condition, then, |_| {});
    }

    pub(super) fn either(
        &mut self,
        condition: Word,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        match condition.constant() {
            Some(0) => otherwise(self),
            Some(_) => then(self),
            None => {
                let (then, ()) = self.aside(Block::new(), then);
                let (otherwise, ()) = self.aside(Block::new(), otherwise);
                self.ir.branch(condition, then, otherwise);
            }
        }
    }

    /// The value of one branch or the other. Only the branch that is taken is run.
    pub(super) fn choose(
        &mut self,
        encoding: Encoding,
        condition: Word,
        then: impl FnOnce(&mut Self) -> Lowered,
        otherwise: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        match condition.constant() {
            Some(0) => return otherwise(self),
            Some(_) => return then(self),
            None => {}
        }
        let (then_block, then) = self.aside(Block::new(), then);
        let (otherwise_block, otherwise) = self.aside(Block::new(), otherwise);
        if let (Lowered::Pattern(one), Lowered::Pattern(other)) = (&then, &otherwise)
            && [one, other].iter().any(|pattern| matches!(pattern, Pattern::Listed(_)))
            && let Some((one, other)) = one.entries().zip(other.entries())
        {
            // A list has no handle, so its entries are copied.
            let array = self.ir.local(3 * one.len().max(other.len()), Interval::ANY);
            let (then_block, ()) = self.aside(then_block, |this| this.store_entries(array, &one));
            let (otherwise_block, ()) = self.aside(otherwise_block, |this| this.store_entries(array, &other));
            self.ir.branch(condition, then_block, otherwise_block);
            return self.load_entries(array).into();
        }
        let values = match then.signal_words().zip(otherwise.signal_words()) {
            Some((one, other)) => {
                let words =
                    one.into_iter().zip(other).take(self.layout.width(encoding)).flat_map(<[Word; 2]>::from);
                words.map(|word| self.ir.interval(word)).reduce(Interval::hull).unwrap_or(Interval::ANY)
            }
            None => Interval::ANY,
        };
        let width = self.layout.width(encoding);
        let result = self.layout.slot(encoding, self.ir.local(width, values));
        let (then_block, ()) = self.aside(then_block, |this| this.store(result, Word::ZERO, &then));
        let (otherwise_block, ()) =
            self.aside(otherwise_block, |this| this.store(result, Word::ZERO, &otherwise));
        self.ir.branch(condition, then_block, otherwise_block);
        self.load(result, Word::ZERO)
    }

    /// `left and right`, where `right` is run only if `left` holds.
    pub(super) fn and_then(&mut self, left: Word, right: impl FnOnce(&mut Self) -> Word) -> Word {
        self.choose(Encoding::Word, left, |this| right(this).into(), |_| Word::ZERO.into()).word()
    }

    pub(super) fn or_else(&mut self, left: Word, right: impl FnOnce(&mut Self) -> Word) -> Word {
        self.choose(Encoding::Word, left, |_| Word::ONE.into(), |this| right(this).into()).word()
    }

    /// Runs `body` once, and again for as long as it gives a word that is not zero.
    pub(super) fn repeat(
        &mut self,
        iterations: std::ops::RangeInclusive<u64>,
        body: impl FnOnce(&mut Self) -> Word,
    ) {
        let site = self.site(self.here, SiteKind::Fault(Fault::TooMuchWork));
        let cap = self.iteration_cap.filter(|&cap| *iterations.end() > cap);
        let counter = cap.map(|cap| (self.ir.variable(0, Interval::ANY), cap as i64));
        let (body, again) = self.aside(Block::new(), |this| {
            if let Some((counter, cap)) = counter {
                let count = this.ir.update(counter, Op::Add, 1);
                let is_past = this.ir.op(Op::Less, cap, count);
                this.ir.fail_if(is_past, Signal { site, words: [Word::ZERO; 2] });
            }
            body(this)
        });
        self.ir.push(Instruction::Loop {
            body,
            again,
            iterations: IterationBounds { least: *iterations.start(), most: *iterations.end(), site },
        });
    }

    pub(super) fn can_unroll(&self, iterations: usize) -> bool {
        iterations <= 1 || (iterations <= MAX_UNROLLED_ITERATIONS && iterations * self.copies <= MAX_COPIES)
    }

    /// Writes `body` out for each item. Those after `stop` is set are skipped.
    pub(super) fn unrolled<T>(&mut self, items: Vec<T>, stop: Option<Array>, body: Body<'_, 'a, T>) {
        let outer_copies = self.copies;
        self.copies = outer_copies.saturating_mul(items.len().max(1));
        for (position, item) in items.into_iter().enumerate() {
            let goes_on = if position == 0 { Word::ONE } else { self.goes_on(Word::ONE, stop) };
            self.when(goes_on, |this| body(this, item));
        }
        self.copies = outer_copies;
    }

    pub(super) fn goes_on(&mut self, has_more: Word, stop: Option<Array>) -> Word {
        let Some(stop) = stop else { return has_more };
        let is_stopped = self.ir.get(stop);
        self.ir.op(Op::AndNot, has_more, is_stopped)
    }

    /// Runs `body` for each number from `low` to `high`, or until the variable `stop` is set.
    pub(super) fn for_range(&mut self, [low, high]: Pair, stop: Option<Array>, body: Body<'_, 'a, Word>) {
        if let (Some(low), Some(high)) = (low.constant(), high.constant())
            && self.can_unroll(iteration_count(low, high) as usize)
        {
            return self.unrolled((low..=high).map(Word::from).collect(), stop, body);
        }
        self.loop_range([low, high], stop, body);
    }

    /// Like `for_range`, but writes the body only once.
    pub(super) fn loop_range(&mut self, [low, high]: Pair, stop: Option<Array>, body: Body<'_, 'a, Word>) {
        let (lows, highs) = (self.ir.interval(low), self.ir.interval(high));
        let least = if stop.is_some() { 1 } else { iteration_count(lows.high, highs.low) };
        let has_any = self.ir.op(Op::AtMost, low, high);
        self.when(has_any, |this| {
            if low == high {
                return body(this, low);
            }
            let counter = this.ir.variable(low, Interval::new(lows.low, highs.high));
            this.repeat(least..=iteration_count(lows.low, highs.high), |this| {
                let value = this.ir.get(counter);
                body(this, value);
                let next = this.ir.op(Op::Add, value, 1);
                this.ir.set(counter, next);
                let has_more = this.ir.op(Op::Less, value, high);
                this.goes_on(has_more, stop)
            });
        });
    }

    /// Runs `body` for the position of each set bit, lowest first. Only the low `width` can be set.
    pub(super) fn for_bits(
        &mut self,
        bits: Word,
        width: usize,
        stop: Option<Array>,
        body: Body<'_, 'a, Word>,
    ) {
        let has_any = self.ir.op(Op::NotEqual, bits, 0);
        self.when(has_any, |this| {
            let remaining = this.ir.variable(bits, Interval::ANY);
            let least = bits.constant().filter(|_| stop.is_none()).map_or(1, i64::count_ones);
            this.repeat(least.into()..=width as u64, |this| {
                let bits = this.ir.get(remaining);
                let position = this.ir.unary(Op::LowestBit, bits);
                this.ir.assume(position, Interval::up_to(width - 1));
                body(this, position);
                let below = this.ir.op(Op::Sub, bits, 1);
                let rest = this.ir.op(Op::And, bits, below);
                this.ir.set(remaining, rest);
                let has_more = this.ir.op(Op::NotEqual, rest, 0);
                this.goes_on(has_more, stop)
            });
        });
    }
}

/// How many numbers there are from `low` to `high`.
pub(super) fn iteration_count(low: i64, high: i64) -> u64 {
    if low > high { 0 } else { high.abs_diff(low).saturating_add(1) }
}
