//! Draws a playout's action without listing all that are legal.
//!
//! The candidates are a superset of the legal actions that is cheap to count. One is drawn, each as likely as the
//! next, and only that one is judged. The first that is legal is therefore uniform among the legal ones. After
//! some failures the sampler gives up, and the engine draws from a list, which is uniform too.

use super::Lowerer;
use super::action::Purpose;
use super::choices::Chosen;
use super::lowered::Lowered;
use super::universe::mentions;
use crate::compiler::Universe;
use crate::lang::check::typed::{Builtin, Expr, ExprKind};
use crate::vm::ir::{Array, Interval, Op, ProgramId, Word};

const MAX_TRIES: usize = 64;
/// Listing is as quick for a row with no more actions than this, or with no more if it is judged set-wise.
const MAX_LISTED_ONE_BY_ONE: usize = 16;
const MAX_LISTED_SETWISE: usize = 1024;
/// A parameter with no more offsets than this is drawn from all of them, and then checked.
const MAX_CHECKED_OFFSETS: usize = 8;
/// Larger games go without, so that samplers bring no game near a limit.
const MAX_NODES: usize = 300_000;
const MAX_PREFIXES: usize = 1 << 16;

/// How one row's candidates are found.
struct Plan<'a> {
    row: usize,
    /// The position of the row's first action.
    first: usize,
    /// The first parameters, on which later domains depend. Every way to choose them is counted by itself.
    /// They are a stack, with the first on top.
    prefix: Vec<Chosen<'a>>,
    /// The rest, in order. Given the prefix, each is drawn by itself.
    free: Vec<Free<'a>>,
}

struct Free<'a> {
    parameter: Chosen<'a>,
    /// What it is drawn from: its domain, or a slightly larger one. `None` is all of its universe.
    superset: Option<&'a Expr>,
}

/// A row's candidates, once they have been counted.
struct Counted {
    /// The ranks of its candidates among all.
    ranks: [Word; 2],
    shared_clauses: usize,
    /// For each way to choose the prefix: its part of an action's position, and the rank of its first candidate.
    numbers: Array,
    starts: Array,
    prefixes: Array,
}

impl<'a> Plan<'a> {
    fn new(row: usize, first: usize, mut prefix: Vec<Chosen<'a>>) -> Plan<'a> {
        let free_with = |count: usize| -> Option<Vec<Free<'a>>> {
            let last = &prefix[..count];
            let free = |parameter: &Chosen<'a>| {
                let superset = match &parameter.choice.universe {
                    Universe::Offsets(offsets) if offsets.len() > MAX_CHECKED_OFFSETS => return None,
                    Universe::Offsets(_) => None,
                    Universe::Run { .. } => Some(independent_superset(parameter.domain, last)?),
                };
                Some(Free { parameter: parameter.clone(), superset })
            };
            last.iter().rev().map(free).collect()
        };
        let free = (0..=prefix.len()).rev().find_map(free_with).unwrap_or_default();
        prefix.drain(..free.len());
        Plan { row, first, prefix, free }
    }

    fn most_prefixes(&self) -> usize {
        self.prefix.iter().map(|parameter| parameter.choice.universe.len()).product()
    }
}

/// A domain that mentions none of some parameters. `free - x` has one in `free`, which is larger by a single cell.
fn independent_superset<'a>(domain: &'a Expr, parameters: &[Chosen]) -> Option<&'a Expr> {
    match (&domain.kind, &domain.operands[..]) {
        _ if !parameters.iter().any(|parameter| mentions(domain, parameter.local)) => Some(domain),
        (ExprKind::Builtin(Builtin::Difference), [whole, few])
            if matches!(few.kind, ExprKind::Builtin(Builtin::List)) =>
        {
            independent_superset(whole, parameters)
        }
        _ => None,
    }
}

impl<'a> Lowerer<'a> {
    /// A program for each seat, which writes `Layout::drawn`. There are none if listing is as quick.
    pub(super) fn samplers(&mut self) -> Vec<Option<ProgramId>> {
        let seats = 0..self.layout.seats();
        let fits = self.ir.size() <= MAX_NODES
            && seats
                .clone()
                .flat_map(|seat| self.plans(seat))
                .all(|plan| plan.most_prefixes() <= MAX_PREFIXES);
        if !fits || !seats.clone().any(|seat| self.is_dear_to_list(seat)) {
            return Vec::new();
        }
        let sampler = |seat: usize| {
            self.program(Some(seat), |this| {
                let drawn = this.sample(seat);
                this.ir.set(this.layout.drawn, drawn);
            })
        };
        seats.map(sampler).collect()
    }

    fn is_dear_to_list(&mut self, seat: usize) -> bool {
        self.me = Some(seat.into());
        self.table.rows_by_seat[seat].clone().into_iter().any(|(row, first)| {
            let (open, legal) = (self.open_parameters(row), self.layout.legal[seat]);
            let actions: usize = open.iter().map(|parameter| parameter.choice.universe.len()).product();
            let is_setwise = |this: &mut Self| {
                this.bind_arguments(row);
                this.list_setwise(row, &open, legal, first)
            };
            actions > MAX_LISTED_ONE_BY_ONE
                && (actions > MAX_LISTED_SETWISE || !self.separately(is_setwise).1)
        })
    }

    fn plans(&self, seat: usize) -> Vec<Plan<'a>> {
        let rows = self.table.rows_by_seat[seat].iter().filter(|&&(row, _)| self.table.rows[row].numbers > 0);
        rows.map(|&(row, first)| Plan::new(row, first, self.open_parameters(row))).collect()
    }

    /// The position of a legal action among the seat's, or -1. It draws from `Layout::rng`.
    pub(super) fn sample(&mut self, seat: usize) -> Word {
        let positions = 64 * self.layout.legal[seat].len as usize;
        let (plans, total) = (self.plans(seat), self.ir.variable(0, Interval::up_to(positions)));
        let rows: Vec<Counted> = plans.iter().map(|plan| self.count_candidates(plan, total)).collect();

        let total = self.ir.get(total);
        let drawn = self.ir.variable(-1, Interval::new(-1, positions as i64 - 1));
        let tries = self.ir.variable(0, Interval::up_to(MAX_TRIES));
        self.when(total, |this| {
            this.repeat(1..=MAX_TRIES as u64, |this| {
                let rank = this.draw_below(this.layout.rng, total, Word::ONE);
                for (plan, counted) in plans.iter().zip(&rows) {
                    let [start, end] = counted.ranks;
                    let (is_past, is_before) =
                        (this.ir.op(Op::AtMost, start, rank), this.ir.op(Op::Less, rank, end));
                    let is_here =
                        if plans.len() == 1 { Word::ONE } else { this.ir.op(Op::And, is_past, is_before) };
                    this.when(is_here, |this| {
                        let outer = this.begin_row(plan.row);
                        let position = this.try_candidate(plan, counted, rank);
                        this.ir.set(drawn, position);
                        this.leave_line(outer);
                    });
                }
                let (tried, position) = (this.ir.update(tries, Op::Add, 1), this.ir.get(drawn));
                let (may_try, has_failed) =
                    (this.ir.op(Op::Less, tried, MAX_TRIES), this.ir.op(Op::Less, position, 0));
                this.ir.op(Op::And, may_try, has_failed)
            });
        });
        self.ir.get(drawn)
    }

    /// Adds the number of a row's candidates to `total`.
    fn count_candidates(&mut self, plan: &Plan<'a>, total: Array) -> Counted {
        let outer = self.begin_row(plan.row);
        let (start, most) = (self.ir.get(total), plan.most_prefixes());
        let numbers = self.ir.local(most, Interval::up_to(self.table.rows[plan.row].numbers - 1));
        let (starts, prefixes) =
            (self.ir.local(most, total.values), self.ir.variable(0, Interval::up_to(most)));
        let mut shared_clauses = 0;
        self.if_shared_clauses_hold(plan.row, Purpose::Asking, |this, shared| {
            shared_clauses = shared;
            this.for_actions(&mut plan.prefix.clone(), Word::ZERO, &mut |this, number| {
                if !plan.prefix.is_empty() {
                    let (entry, so_far) = (this.ir.get(prefixes), this.ir.get(total));
                    let entry = this.ir.op(Op::Min, entry, most - 1);
                    this.ir.store(numbers, entry, number);
                    this.ir.store(starts, entry, so_far);
                    this.ir.update(prefixes, Op::Add, 1);
                }
                let count = this.count_combinations(&plan.free);
                this.ir.update(total, Op::Add, count);
            });
        });
        self.leave_line(outer);
        Counted { ranks: [start, self.ir.get(total)], shared_clauses, numbers, starts, prefixes }
    }

    /// A domain is not worked out if an earlier one is empty, as it might then fail.
    fn count_combinations(&mut self, free: &[Free<'a>]) -> Word {
        let Some((first, rest)) = free.split_first() else { return Word::ONE };
        let (_, count) = self.superset(first);
        if rest.is_empty() {
            return count;
        }
        let others = self.and_then(count, |this| this.count_combinations(rest));
        self.ir.op(Op::Mul, count, others)
    }

    /// What a parameter is drawn from, if not from all of its universe, and how many values that has.
    fn superset(&mut self, free: &Free<'a>) -> (Option<Lowered>, Word) {
        let Some(superset) = free.superset else {
            return (None, free.parameter.choice.universe.len().into());
        };
        let values = self.expr(superset);
        let count = self.count(&values);
        (Some(values), count)
    }

    /// Draws one of a row's candidates. Gives its position if it is legal, and otherwise -1.
    fn try_candidate(&mut self, plan: &Plan<'a>, counted: &Counted, rank: Word) -> Word {
        let mut number = self.bind_prefix(plan, counted, rank);
        for free in &plan.free {
            let (Chosen { local, choice, .. }, (values, count)) = (&free.parameter, self.superset(free));
            let rank = self.draw_below(self.layout.rng, count, Word::ONE);
            let index = match (values, &choice.universe) {
                (Some(values), &Universe::Run { low, .. }) => {
                    let value = self.nth(&values, rank).word();
                    self.ir.op(Op::Sub, value, low)
                }
                _ => rank,
            };
            let index = self.ir.clamp(index, Interval::up_to(choice.universe.len() - 1));
            let value = self.nth_of(&choice.universe, index);
            self.locals.insert(*local, value);
            let skipped = self.ir.op(Op::Mul, index, choice.stride);
            number = self.ir.op(Op::Add, number, skipped);
        }
        let unchecked = plan
            .free
            .iter()
            .filter(|free| !free.superset.is_some_and(|set| std::ptr::eq(set, free.parameter.domain)));
        let is_in_domains = unchecked.fold(Word::ONE, |holds, Free { parameter, .. }| {
            self.and_then(holds, |this| {
                let allowed = this.allowed(parameter.domain, &parameter.choice.universe);
                this.is_member(&this.locals[&parameter.local].clone(), &allowed)
            })
        });
        let routine = &self.rules.routines[self.rules.rows[plan.row].routine];
        let is_legal = self.and_then(is_in_domains, |this| {
            this.clauses_after(counted.shared_clauses, routine, Purpose::Asking)
        });
        let position = self.ir.op(Op::Add, number, plan.first);
        self.ir.select(is_legal, position, -1)
    }

    /// Binds the prefix whose candidates hold a rank, and gives its part of an action's position.
    fn bind_prefix(&mut self, plan: &Plan<'a>, counted: &Counted, rank: Word) -> Word {
        if plan.prefix.is_empty() {
            return Word::ZERO;
        }
        // It is the last one to start at or before the rank. Counting has no branch that could be mispredicted.
        let (found, prefixes) = (self.ir.variable(0, counted.prefixes.values), self.ir.get(counted.prefixes));
        let last = self.ir.op(Op::Sub, prefixes, 1);
        self.loop_range([Word::ONE, last], None, &mut |this, entry| {
            let start = this.ir.load(counted.starts, entry);
            let is_reached = this.ir.op(Op::AtMost, start, rank);
            this.ir.update(found, Op::Add, is_reached);
        });
        let entry = self.ir.get(found);
        let number = self.ir.load(counted.numbers, entry);
        for Chosen { local, choice, .. } in &plan.prefix {
            let index = self.part_of(number, choice.stride, choice.radix, self.table.rows[plan.row].numbers);
            let value = self.nth_of(&choice.universe, index);
            self.locals.insert(*local, value);
        }
        number
    }
}
