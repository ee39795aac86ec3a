//! `any`, `all`, `count`, `sum`, `min`, `max`, `union` and `cells` over a domain.

use super::Lowerer;
use super::control::iteration_count;
use super::lowered::{Lowered, pair_of};
use super::pattern::Pattern;
use super::set::Set;
use crate::compiler::Encoding;
use crate::compiler::site::Fault;
use crate::lang::check::typed::{Aggregate, Expr, Local};
use crate::vm::ir::{Interval, Op, Word};

impl<'a> Lowerer<'a> {
    pub(super) fn aggregate(
        &mut self,
        how: Aggregate,
        local: Local,
        domain_expr: &'a Expr,
        body: &'a Expr,
    ) -> Lowered {
        let domain = self.tested(domain_expr);
        let value_at = |this: &mut Self, element: Lowered| {
            this.locals.insert(local, element);
            this.expr(body)
        };
        match how {
            Aggregate::Any | Aggregate::All => {
                // `all` looks for an element that fails.
                let flip = i64::from(how == Aggregate::All);
                let found = self.ir.variable(0, Interval::TRUTH);
                self.for_each(&domain, Some(found), &mut |this, element| {
                    let holds = value_at(this, element).word();
                    let is_sought = this.ir.op(Op::Xor, holds, flip);
                    this.ir.set(found, is_sought);
                });
                let found = self.ir.get(found);
                self.ir.op(Op::Xor, found, flip).into()
            }
            Aggregate::Count => {
                let total = self.ir.variable(0, Interval::new(0, self.most_elements(&domain)));
                self.for_each(&domain, None, &mut |this, element| {
                    let holds = value_at(this, element).word();
                    this.ir.update(total, Op::Add, holds);
                });
                self.ir.get(total).into()
            }
            Aggregate::Sum => {
                let total = self.ir.variable(0, Interval::ANY);
                self.for_each(&domain, None, &mut |this, element| {
                    let (term, so_far) = (value_at(this, element).word(), this.ir.get(total));
                    let sum = this.checked(Op::Add, so_far, term);
                    this.ir.set(total, sum);
                });
                self.ir.get(total).into()
            }
            Aggregate::Min | Aggregate::Max => {
                let (op, worst) =
                    if how == Aggregate::Min { (Op::Min, i64::MAX) } else { (Op::Max, i64::MIN) };
                let (best, is_empty) =
                    (self.ir.variable(worst, Interval::ANY), self.ir.variable(1, Interval::TRUTH));
                self.for_each(&domain, None, &mut |this, element| {
                    let candidate = value_at(this, element).word();
                    this.ir.update(best, op, candidate);
                    this.ir.set(is_empty, 0);
                });
                let is_empty = self.ir.get(is_empty);
                self.fail_if(is_empty, Fault::NothingToCompare, &domain_expr.span, [Word::ZERO; 2]);
                self.ir.get(best).into()
            }
            Aggregate::Union => match self.layout.representation(&body.ty) {
                (Encoding::Bits(members), values) => {
                    let union = self.ir.variable(0, values);
                    self.for_each(&domain, None, &mut |this, element| {
                        let part = value_at(this, element).word();
                        this.ir.update(union, Op::Or, part);
                    });
                    Lowered::Bits(self.ir.get(union), members)
                }
                _ => self.union(&domain, value_at).into(),
            },
            Aggregate::Filter => Lowered::Set(self.gather(|this, kept| {
                this.for_each(&domain, None, &mut |this, cell| {
                    let holds = value_at(this, cell.clone()).word();
                    this.when(holds, |this| this.insert(kept, cell.word()));
                });
            })),
        }
    }

    fn union(&mut self, domain: &Lowered, value_at: impl Fn(&mut Self, Lowered) -> Lowered) -> Set {
        let Some(elements) = self.few_known_elements(domain) else {
            return self.gather(|this, union| {
                this.for_each(domain, None, &mut |this, element| {
                    let part = value_at(this, element);
                    this.insert_all(union, part.set());
                });
            });
        };
        // With no loop and no branch around its parts, the union can stay a recipe.
        let mut union = self.no_cells();
        self.unrolled(elements, None, &mut |this, element| {
            let part = value_at(this, element);
            union = this.combine(Op::Or, &union, part.set());
        });
        union
    }

    pub(super) fn few_known_elements(&self, domain: &Lowered) -> Option<Vec<Lowered>> {
        let elements: Vec<Lowered> = match domain {
            Lowered::Bits(Word::Constant(bits), members) => (0..*members)
                .filter(|member| bits >> member & 1 == 1)
                .map(|member| Word::from(member).into())
                .collect(),
            Lowered::Pair([Word::Constant(low), Word::Constant(high)]) => {
                (*low..=*high).take(64).map(|number| Word::from(number).into()).collect()
            }
            Lowered::Pattern(Pattern::Known(offsets)) => {
                offsets.iter().take(64).map(|&offset| pair_of(offset).into()).collect()
            }
            _ => return None,
        };
        self.can_unroll(elements.len()).then_some(elements)
    }

    fn most_elements(&self, domain: &Lowered) -> i64 {
        let most = match domain {
            Lowered::Pair([low, high]) => {
                iteration_count(self.ir.interval(*low).low, self.ir.interval(*high).high)
            }
            Lowered::Set(_) => self.geometry().cells() as u64,
            Lowered::Bits(_, members) => *members as u64,
            Lowered::Word(_) => unreachable!("checked to be a domain"),
            Lowered::Pattern(Pattern::Known(offsets)) => offsets.len() as u64,
            Lowered::Pattern(_) => super::MAX_STATE_WORDS as u64,
        };
        i64::try_from(most).unwrap_or(i64::MAX)
    }
}
