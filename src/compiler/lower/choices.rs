//! The program that lists a seat's legal actions, as a bit for each action number.
//!
//! Unlike a routine, it is written for each row, with the row's arguments as constants.

use super::Lowerer;
use super::action::Purpose;
use super::control::Body;
use super::lowered::{Lowered, pair_of};
use crate::base::grid::Offset;
use crate::compiler::site::Fault;
use crate::compiler::{Choice, Universe};
use crate::lang::check::typed::{Expr, Local};
use crate::vm::ir::{Array, Op, Word};

/// A parameter whose value the player chooses.
#[derive(Clone)]
pub(super) struct Chosen<'a> {
    pub local: Local,
    pub domain: &'a Expr,
    pub choice: Choice,
}

impl<'a> Lowerer<'a> {
    pub(super) fn choices(&mut self, seat: usize, legal: Array) {
        self.for_range([Word::ZERO, (legal.len as usize - 1).into()], None, &mut |this, index| {
            this.ir.store(legal, index, 0)
        });
        for (row, first) in self.table.rows_by_seat[seat].clone() {
            let outer = self.begin_row(row);
            let mut open = self.open_parameters(row);
            if self.feature_use.is_none() || !self.list_setwise(row, &open, legal, first) {
                self.if_shared_clauses_hold(row, Purpose::Listing { row }, |this, shared| {
                    this.for_actions(&mut open, first.into(), &mut |this, number| {
                        this.list_if_legal(row, shared, legal, number)
                    });
                });
            }
            self.leave_line(outer);
        }
    }

    /// Binds a row's arguments. Gives the line of the profile that was being written.
    pub(super) fn begin_row(&mut self, row: usize) -> usize {
        self.here = &self.rules.rows[row].name;
        self.bind_arguments(row);
        self.enter_line(self.here)
    }

    /// A row's chosen parameters, as a stack with the first on top.
    pub(super) fn open_parameters(&self, row: usize) -> Vec<Chosen<'a>> {
        let parameters = self.rules.routines[self.rules.rows[row].routine].parameters.iter().enumerate();
        let domains =
            parameters.filter_map(|(index, parameter)| Some((Local(index), parameter.domain.as_ref()?)));
        let chosen = domains.zip(self.table.rows[row].choices.clone());
        let mut open: Vec<_> =
            chosen.map(|((local, domain), choice)| Chosen { local, domain, choice }).collect();
        open.reverse();
        open
    }

    fn list_if_legal(&mut self, row: usize, shared: usize, legal: Array, number: Word) {
        let routine = &self.rules.routines[self.rules.rows[row].routine];
        let is_legal = self.clauses_after(shared, routine, Purpose::Listing { row });
        let (word_index, bit) =
            (self.ir.op(Op::ShiftRight, number, 6), self.ir.op(Op::ShiftLeft, is_legal, number));
        let word_index = self.ir.op(Op::Min, word_index, legal.len as usize - 1);
        self.ir.update_at(legal, word_index, Op::Or, bit);
    }

    /// Binds the open parameters in every way, and runs `body` with each number from `number` on.
    pub(super) fn for_actions(&mut self, open: &mut Vec<Chosen<'a>>, number: Word, body: Body<'_, 'a, Word>) {
        let Some(next) = open.pop() else { return body(self, number) };
        let allowed = self.allowed(next.domain, &next.choice.universe);
        self.for_choices(&allowed, &next.choice.universe, &mut |this, (value, index)| {
            this.locals.insert(next.local, value);
            let skipped = this.ir.op(Op::Mul, index, next.choice.stride);
            let number = this.ir.op(Op::Add, number, skipped);
            this.for_actions(open, number, body);
        });
        open.push(next);
    }

    /// Works out a domain. An offset that has no number would silently go missing, so it is an error.
    pub(super) fn allowed(&mut self, domain: &'a Expr, universe: &Universe) -> Lowered {
        let allowed = self.expr(domain);
        if let Universe::Offsets(offsets) = universe
            && !allowed.is_constant()
        {
            let span_of = |part: fn(&Offset) -> i64| {
                let parts = || offsets.iter().map(part);
                Lowered::Pair([parts().min(), parts().max()].map(|end| end.unwrap_or(0).into()))
            };
            let limits = [span_of(|offset| offset.rows), span_of(|offset| offset.cols)];
            self.for_offsets(allowed.pattern(), None, &mut |this, way| {
                let fits = [0, 1].map(|axis| this.is_member(&way[axis].into(), &limits[axis]));
                let fits = this.ir.op(Op::And, fits[0], fits[1]);
                let is_too_far = this.ir.not(fits);
                this.fail_if(is_too_far, Fault::TooFar, &domain.span, way);
            });
        }
        allowed
    }

    /// Runs `body` for each allowed value, with its index in the universe.
    pub(super) fn for_choices(
        &mut self,
        allowed: &Lowered,
        universe: &Universe,
        body: Body<'_, 'a, (Lowered, Word)>,
    ) {
        match universe {
            _ if universe.len() == 0 || !self.is_within_limits() => {}
            Universe::Offsets(offsets) => {
                self.for_range([Word::ZERO, (offsets.len() - 1).into()], None, &mut |this, index| {
                    let way = this.nth_offset(offsets, index);
                    let is_allowed = this.is_member(&way, allowed);
                    this.when(is_allowed, |this| body(this, (way, index)));
                })
            }
            Universe::Run { low, .. } => self.for_each(allowed, None, &mut |this, value| {
                let index = this.ir.op(Op::Sub, value.word(), *low);
                body(this, (value, index));
            }),
        }
    }

    pub(super) fn nth_offset(&mut self, offsets: &[Offset], index: Word) -> Lowered {
        if let Some(index) = index.constant() {
            return pair_of(offsets[index as usize]).into();
        }
        let parts: [Vec<i64>; 2] =
            offsets.iter().map(|offset| (offset.rows, offset.cols)).collect::<(_, _)>().into();
        let way = parts.map(|part| {
            let table = self.ir.table(&part);
            self.ir.load(table, index)
        });
        if self.feature_use.is_some() {
            self.indexed_offsets.insert(way, (offsets.into(), index));
        }
        way.into()
    }
}
