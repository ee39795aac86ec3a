//! What all domains can do: ranges, sets of cells, patterns and groups of players.

use super::Lowerer;
use super::control::Body;
use super::lowered::Lowered;
use crate::base::diagnostic::Span;
use crate::base::value::Type;
use crate::compiler::Encoding;
use crate::compiler::site::Fault;
use crate::vm::ir::{Array, Interval, Op, Word};

impl<'a> Lowerer<'a> {
    /// Runs `body` for each element, or until the variable `stop` is set.
    pub(super) fn for_each(&mut self, domain: &Lowered, stop: Option<Array>, body: Body<'_, 'a, Lowered>) {
        match domain {
            Lowered::Pair(range) => {
                self.for_range(*range, stop, &mut |this, number| body(this, number.into()))
            }
            Lowered::Set(set) => self.for_cells(set, stop, &mut |this, cell| body(this, cell.into())),
            Lowered::Pattern(pattern) => {
                self.for_offsets(pattern, stop, &mut |this, way| body(this, way.into()))
            }
            Lowered::Bits(bits, members) => {
                self.for_members(*bits, *members, stop, &mut |this, member| body(this, member.into()))
            }
            Lowered::Word(_) => unreachable!("checked to be a domain"),
        }
    }

    /// Runs `body` for each of the first `members` bits that is set.
    pub(super) fn for_members(
        &mut self,
        bits: Word,
        members: usize,
        stop: Option<Array>,
        body: Body<'_, 'a, Word>,
    ) {
        if !self.can_unroll(members) {
            return self.for_bits(bits, members, stop, body);
        }
        self.unrolled((0..members).collect(), stop, &mut |this, member| {
            let is_member = this.ir.bit(bits, member);
            this.when(is_member, |this| body(this, member.into()));
        });
    }

    pub(super) fn is_member(&mut self, element: &Lowered, domain: &Lowered) -> Word {
        match domain {
            Lowered::Pair([low, high]) => {
                let reaches_low = self.ir.op(Op::AtMost, *low, element.word());
                let within_high = self.ir.op(Op::AtMost, element.word(), *high);
                self.ir.op(Op::And, reaches_low, within_high)
            }
            Lowered::Set(set) => self.contains(set, element.word()),
            Lowered::Pattern(pattern) => self.pattern_holds(pattern, element.pair()),
            Lowered::Bits(bits, _) => self.ir.bit(*bits, element.word()),
            Lowered::Word(_) => unreachable!("checked to be a domain"),
        }
    }

    pub(super) fn count(&mut self, domain: &Lowered) -> Word {
        match domain {
            Lowered::Pair([low, high]) => {
                let has_any = self.ir.op(Op::AtMost, *low, *high);
                let length = |this: &mut Self| {
                    let gap = this.checked(Op::Sub, *high, *low);
                    this.checked(Op::Add, gap, Word::ONE).into()
                };
                self.choose(Encoding::Word, has_any, length, |_| Word::ZERO.into()).word()
            }
            Lowered::Set(set) => self.count_cells(set),
            Lowered::Pattern(pattern) => self.count_offsets(pattern),
            Lowered::Bits(bits, _) => self.ir.unary(Op::CountOnes, *bits),
            Lowered::Word(_) => unreachable!("checked to be a domain"),
        }
    }

    /// The element that has `rank` others before it. There must be one.
    pub(super) fn nth(&mut self, domain: &Lowered, rank: Word) -> Lowered {
        match domain {
            Lowered::Pair([low, _]) => self.ir.op(Op::Add, *low, rank).into(),
            Lowered::Set(set) => self.nth_cell(set, rank).into(),
            Lowered::Bits(bits, members) => {
                let member = self.ir.op(Op::NthBit, *bits, rank);
                self.ir.op(Op::Min, member, members - 1).into()
            }
            Lowered::Word(_) => unreachable!("checked to be a domain"),
            Lowered::Pattern(pattern) => {
                let found = self.layout.slot(Encoding::Pair, self.ir.local(2, Interval::ANY));
                let remaining = self.ir.variable(rank, Interval::ANY);
                self.store(found, Word::ZERO, &[Word::ZERO; 2].into());
                self.for_offsets(pattern, None, &mut |this, way| {
                    let left = this.ir.update(remaining, Op::Sub, 1);
                    let is_it = this.ir.op(Op::Equal, left, -1);
                    this.when(is_it, |this| this.store(found, Word::ZERO, &way.into()));
                });
                self.load(found, Word::ZERO)
            }
        }
    }

    pub(super) fn only(&mut self, domain: &Lowered, element: Type, span: &Span) -> Lowered {
        let count = self.count(domain);
        let is_not_one = self.ir.op(Op::NotEqual, count, 1);
        self.fail_if(is_not_one, Fault::NotOne(element), span, [count, Word::ZERO]);
        self.nth(domain, Word::ZERO)
    }

    pub(super) fn random(&mut self, domain: &Lowered, span: &Span) -> Lowered {
        let count = self.count(domain);
        let is_empty = self.ir.op(Op::Equal, count, 0);
        self.fail_if(is_empty, Fault::NothingToDraw, span, [Word::ZERO; 2]);
        self.play_needs.draws = true;
        let rank = match self.rules.branches_on_draws {
            true => self.follow_path(count, span),
            false => self.draw_below(self.layout.generator, count, Word::ONE),
        };
        self.nth(domain, rank)
    }
}
