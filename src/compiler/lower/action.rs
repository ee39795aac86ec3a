//! A routine's three programs for each seat: judging legality, paying, and the effects.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::kept_pattern::KeptPattern;
use super::lowered::Lowered;
use super::pattern::Pattern;
use super::{Lowerer, Watch};
use crate::base::diagnostic::Span;
use crate::base::value::Type;
use crate::compiler::lints::ClauseFinding;
use crate::compiler::table::{SeatRoutine, TypedParameter};
use crate::compiler::{Refusal, Routine, Slot, TraceEvent};
use crate::lang::check::typed::{self, Clause, Expr, Local};
use crate::vm::ir::{Op, Word};

/// Where each seat's action keeps its values between being judged and being run.
#[derive(Clone)]
pub(super) struct Frame {
    pub parameters: Vec<Slot>,
    /// By clause: a `let`'s value, or, at the last `cost` of a stat, the total of its costs.
    kept: Vec<Option<Slot>>,
    /// By seat and clause: a `let` that is a pattern with no handle. Its size is not known until it is lowered.
    patterns: RefCell<FxHashMap<(Option<i64>, usize), KeptPattern>>,
}

/// Why the clauses are being run.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'f> {
    /// To list a row's legal actions.
    Listing { row: usize },
    /// To answer a `can`.
    Asking,
    /// To judge an action that was chosen: say why not, or keep what the effects need.
    Judging(&'f Frame),
    /// Only to keep what the effects need, for an action that is known to be legal.
    Keeping(&'f Frame),
}

/// A run through a routine's clauses.
struct ClauseRun<'a, 'f> {
    routine: &'a typed::Routine,
    purpose: Purpose<'f>,
    /// The costs so far, as (stat, total).
    totals: Vec<(usize, Word)>,
    /// Each `when` before this place is known to hold.
    first: usize,
    /// The place at which the run stops, if it leaves out the later clauses and `afterwards`.
    end: Option<usize>,
}

fn is_last_cost(clauses: &[Clause], position: usize) -> bool {
    let stat_of = |clause: &Clause| if let Clause::Cost { stat, .. } = clause { Some(*stat) } else { None };
    let stat = stat_of(&clauses[position]);
    stat.is_some() && !clauses[position + 1..].iter().any(|later| stat_of(later) == stat)
}

impl<'a> Lowerer<'a> {
    pub(super) fn routine(&mut self, routine: &'a typed::Routine) -> Routine {
        self.here = &routine.name;
        let frame = self.place_frame(routine);
        let slots = || routine.parameters.iter().zip(frame.parameters.iter().copied());
        let typed = || slots().filter(|(typed, _)| typed.domain.is_none());
        let by_seat = (0..self.layout.seats())
            .map(|seat| SeatRoutine {
                judge: self.program(Some(seat), |this| this.judge(routine, &frame)),
                pay: self.program(Some(seat), |this| this.pay(routine, &frame)),
                effect: self.program(Some(seat), |this| {
                    this.load_parameters(&frame);
                    this.effect(routine, &frame);
                }),
            })
            .collect();

        let compiled = Routine {
            name: routine.name.clone(),
            family: routine.family,
            priority: routine.priority.unwrap_or(0),
            typed: typed()
                .map(|(typed, slot)| TypedParameter { name: typed.name.clone(), ty: typed.ty.clone(), slot })
                .collect(),
            chosen: slots().filter(|(chosen, _)| chosen.domain.is_some()).map(|(_, slot)| slot).collect(),
            by_seat,
        };
        self.frames.push(frame);
        compiled
    }

    fn place_frame(&mut self, routine: &typed::Routine) -> Frame {
        let layout = &mut self.layout;
        let mut place = |ty: &Type| {
            let (encoding, values) = layout.representation(ty);
            layout.place_slot(encoding, layout.seats(), values)
        };
        let parameters = routine.parameters.iter().map(|parameter| place(&parameter.ty)).collect();
        let kept = routine.clauses.iter().enumerate().map(|(position, clause)| match clause {
            Clause::Let { value, .. } => Some(place(&value.ty)),
            _ => is_last_cost(&routine.clauses, position).then(|| place(&Type::Int)),
        });
        Frame { parameters, kept: kept.collect(), patterns: RefCell::default() }
    }

    /// A frame that is private to the program being written.
    pub(super) fn local_frame(&mut self, routine: usize) -> Frame {
        let mut frame = self.frames[routine].clone();
        for slot in frame.kept.iter_mut().flatten() {
            slot.array = self.ir.local(slot.array.len as usize, slot.array.values);
        }
        frame
    }

    pub(super) fn seat(&self) -> Word {
        self.me.expect("an action is some player's")
    }

    pub(super) fn load_parameters(&mut self, frame: &Frame) {
        for (index, &slot) in frame.parameters.iter().enumerate() {
            let value = self.load(slot, self.seat());
            self.locals.insert(Local(index), value);
        }
        self.this_action = self.chosen_action(self.seat());
    }

    fn judge(&mut self, routine: &'a typed::Routine, frame: &Frame) {
        if routine.clauses.is_empty() && routine.typed_parameters().count() == routine.parameters.len() {
            return;
        }
        self.load_parameters(frame);
        let is_legal = self.within_domains(routine, 0, frame);
        self.ir.set(self.layout.answer, is_legal);
    }

    /// Whether the chosen values from `first` on are in their domains, and then the clauses hold.
    pub(super) fn within_domains(
        &mut self,
        routine: &'a typed::Routine,
        first: usize,
        frame: &Frame,
    ) -> Word {
        let mut chosen = routine.parameters.iter().enumerate().skip(first);
        let Some((index, domain)) =
            chosen.find_map(|(index, parameter)| Some((index, parameter.domain.as_ref()?)))
        else {
            return self.clauses(routine, Purpose::Judging(frame));
        };
        let (value, allowed) = (self.locals[&Local(index)].clone(), self.expr(domain));
        let is_member = self.is_member(&value, &allowed);
        let words = value.signal_words().unwrap_or([Word::ZERO; 2]);
        self.refuse_unless(
            is_member,
            Refusal::Domain(routine.parameters[index].ty.clone()),
            &domain.span,
            words,
        );
        self.and_then(is_member, |this| this.within_domains(routine, index + 1, frame))
    }

    fn refuse_unless(&mut self, holds: Word, refusal: Refusal, span: &Span, words: [Word; 2]) {
        self.either(holds, |_| {}, |this| this.note(TraceEvent::Refused(refusal), span, words));
    }

    /// Whether every clause holds. The parameters are bound already.
    pub(super) fn clauses(&mut self, routine: &'a typed::Routine, purpose: Purpose) -> Word {
        self.clauses_after(0, routine, purpose)
    }

    /// Like `clauses`, where the first few are known to hold.
    pub(super) fn clauses_after(
        &mut self,
        first: usize,
        routine: &'a typed::Routine,
        purpose: Purpose,
    ) -> Word {
        self.clauses_from(0, &mut ClauseRun { routine, purpose, totals: Vec::new(), first, end: None })
    }

    /// Whether the first few clauses hold.
    pub(super) fn clauses_before(
        &mut self,
        end: usize,
        routine: &'a typed::Routine,
        purpose: Purpose,
    ) -> Word {
        self.clauses_from(
            0,
            &mut ClauseRun { routine, purpose, totals: Vec::new(), first: 0, end: Some(end) },
        )
    }

    /// Whether the costs among the clauses can be paid. The `let`s are bound already.
    pub(super) fn costs_alone(&mut self, routine: &'a typed::Routine, purpose: Purpose) -> Word {
        let (mut run, mut can_pay) =
            (ClauseRun { routine, purpose, totals: Vec::new(), first: 0, end: None }, Word::ONE);
        for (position, clause) in routine.clauses.iter().enumerate() {
            if let Clause::Cost { stat, amount, span } = clause {
                let holds = self.cost_clause(*stat, amount, span, position, &mut run);
                can_pay = self.ir.op(Op::And, can_pay, holds);
            }
        }
        can_pay
    }

    fn clauses_from(&mut self, position: usize, run: &mut ClauseRun<'a, '_>) -> Word {
        let holds = match run.routine.clauses.get(position) {
            _ if run.end == Some(position) => return Word::ONE,
            None => {
                // The last total of each stat is the whole of its cost.
                let costs: BTreeMap<usize, Word> = run.totals.iter().copied().collect();
                return self.afterwards(run.routine, &Vec::from_iter(costs), run.purpose);
            }
            Some(Clause::Afterwards(_)) => Word::ONE,
            Some(Clause::Let { local, value }) => {
                let value = self.expr(value);
                self.keep(position, &value, run.purpose);
                self.locals.insert(*local, value);
                Word::ONE
            }
            Some(Clause::When(_)) if position < run.first || matches!(run.purpose, Purpose::Keeping(_)) => {
                Word::ONE
            }
            Some(Clause::When(condition)) => self.when_clause(condition, position, run.purpose),
            Some(Clause::Cost { stat, amount, span }) => self.cost_clause(*stat, amount, span, position, run),
        };
        self.and_then(holds, |this| this.clauses_from(position + 1, run))
    }

    fn keep(&mut self, position: usize, value: &Lowered, purpose: Purpose) {
        let (Purpose::Judging(frame) | Purpose::Keeping(frame)) = purpose else { return };
        if let Lowered::Pattern(pattern @ (Pattern::Listed(_) | Pattern::Combined(..))) = value {
            let kept = self.keep_pattern(pattern);
            frame.patterns.borrow_mut().insert((self.seat().constant(), position), kept);
        } else if let Some(slot) = frame.kept[position] {
            frame.patterns.borrow_mut().remove(&(self.seat().constant(), position));
            self.store(slot, self.seat(), value);
        }
    }

    /// The condition of a clause, which says why if it refuses the action.
    pub(super) fn explained(&mut self, condition: &'a Expr, refusal: Refusal) -> Word {
        self.explained_clause = Some(&condition.span);
        let holds = self.watched(condition, Watch::Cheap);
        self.explained_clause = None;
        self.refuse_unless(holds, refusal, &condition.span, [Word::ZERO; 2]);
        holds
    }

    fn when_clause(&mut self, condition: &'a Expr, position: usize, purpose: Purpose) -> Word {
        let row = match purpose {
            Purpose::Listing { row } => row,
            Purpose::Asking => return self.word(condition),
            Purpose::Judging(_) | Purpose::Keeping(_) => return self.explained(condition, Refusal::When),
        };
        let holds = self.word(condition);
        self.clause_findings.record(
            row,
            position,
            if holds == Word::ZERO { ClauseFinding::NeverHolds } else { ClauseFinding::CanHold },
        );
        holds
    }

    fn cost_clause(
        &mut self,
        stat: usize,
        amount: &'a Expr,
        span: &'a Span,
        position: usize,
        run: &mut ClauseRun,
    ) -> Word {
        let amount = self.word(amount);
        self.here = span;
        let earlier =
            run.totals.iter().rfind(|(paid, _)| *paid == stat).map_or(Word::ZERO, |(_, total)| *total);
        let total = self.checked(Op::Add, earlier, amount);
        run.totals.push((stat, total));
        if !is_last_cost(&run.routine.clauses, position) {
            return Word::ONE;
        }
        self.keep(position, &total.into(), run.purpose);
        if let Purpose::Keeping(_) = run.purpose {
            return Word::ONE;
        }
        let bounds = self.layout.variables[stat].array.values;
        let floor = if self.rules.variables[stat].min.is_some() { bounds.low } else { 0 };
        let (needed, held) =
            (self.checked(Op::Add, total, floor.into()), self.read(stat, self.seat()).word());
        let can_pay = self.ir.op(Op::AtMost, needed, held);
        match run.purpose {
            Purpose::Asking => {}
            Purpose::Judging(_) | Purpose::Keeping(_) => {
                self.refuse_unless(can_pay, Refusal::Cost { stat }, span, [total, held])
            }
            Purpose::Listing { row } => {
                let seat = self.seat().constant().unwrap_or_default() as usize;
                let ceiling = self.ceilings.get(&stat).map_or(bounds.high, |starts| starts[seat]);
                let (cost, means) = (self.ir.interval(total).low, ceiling.saturating_sub(floor));
                self.clause_findings.record(
                    row,
                    position,
                    if cost > means {
                        ClauseFinding::Unaffordable { cost, means }
                    } else {
                        ClauseFinding::CanHold
                    },
                );
            }
        }
        can_pay
    }

    pub(super) fn pay(&mut self, routine: &'a typed::Routine, frame: &Frame) {
        for (clause, kept) in routine.clauses.iter().zip(&frame.kept) {
            if let (Clause::Cost { stat, span, .. }, Some(slot)) = (clause, kept) {
                self.here = span;
                let total = self.load(*slot, self.seat()).word();
                self.pay_total(*stat, total, span);
            }
        }
    }

    pub(super) fn pay_total(&mut self, stat: usize, total: Word, span: &Span) {
        let held = self.read(stat, self.seat()).word();
        let left = self.checked(Op::Sub, held, total);
        self.write(stat, self.seat(), left.into(), span, true);
    }

    /// The caller must have bound the parameters.
    pub(super) fn effect(&mut self, routine: &'a typed::Routine, frame: &Frame) {
        for (position, clause) in routine.clauses.iter().enumerate() {
            if let (Clause::Let { local, .. }, Some(slot)) = (clause, frame.kept[position]) {
                let value = match frame.patterns.borrow().get(&(self.seat().constant(), position)) {
                    Some(kept) => self.kept_pattern(kept).into(),
                    None => self.load(slot, self.seat()),
                };
                self.locals.insert(*local, value);
            }
        }
        let order = self.rules.orders.get(&routine.priority.unwrap_or(0));
        self.runs_together = order.is_some_and(|order| order.is_together);
        self.block(&routine.effects);
        self.runs_together = false;
    }
}
