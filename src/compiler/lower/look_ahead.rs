//! `can`, `afterwards` and `on stuck`: judging actions that nobody has chosen.
//!
//! All of it is written out in place, so it counts towards the limits on code and on work like any other rule.

use std::collections::BTreeSet;

use super::Lowerer;
use super::action::Purpose;
use super::lowered::Lowered;
use crate::base::diagnostic::Span;
use crate::compiler::{OnStuck, Refusal, Slot, TraceEvent};
use crate::lang::check::typed::{Local, Routine, Rules, Statement, StatementKind};
use crate::vm::ir::{Array, Interval, Space, Word};

/// The state from which an `afterwards` looks ahead.
pub(super) struct LeftBehind {
    /// Where its variables are. Those that the action may change have been copied, and the copies stand in.
    pub variables: Vec<Slot>,
    /// The player whose action is tried, and whether it has said `again`.
    pub seat: Word,
    pub again: Array,
}

impl<'a> Lowerer<'a> {
    /// Whether a player has a legal action in any of some rows. The search stops at the first.
    pub(super) fn can(&mut self, seat: Word, rows: &[usize]) -> Word {
        let outer =
            (self.me.replace(seat), std::mem::take(&mut self.locals), self.this_action, self.current.take());
        let reports_areas = std::mem::replace(&mut self.reports_areas, false);
        let found = self.ir.variable(0, Interval::TRUTH);
        for &row in rows {
            let owners = self.rules.rows[row].owners.iter().fold(0_i64, |owners, seat| owners | 1 << seat);
            let is_owner = self.ir.bit(owners.into(), seat);
            let is_worth_trying = self.goes_on(is_owner, Some(found));
            self.when(is_worth_trying, |this| this.search_row(row, found));
        }
        (self.me, self.locals, self.this_action, self.current) = outer;
        self.reports_areas = reports_areas;
        self.ir.get(found)
    }

    fn search_row(&mut self, row: usize, found: Array) {
        if !self.is_within_limits() {
            return;
        }
        let declared = &self.rules.rows[row];
        let parameters = self.rules.routines[declared.routine].parameters.iter().enumerate();
        let typed = parameters.filter(|(_, parameter)| parameter.domain.is_none());
        let arguments =
            typed.zip(&declared.arguments).map(|((index, _), argument)| (Local(index), self.expr(argument)));
        self.locals = arguments.collect();
        self.this_action = self.members_for_rows([row]).map(|members| members[0].into());
        let clause = self.explained_clause.take();
        self.if_shared_clauses_hold(row, Purpose::Asking, |this, shared| {
            this.search_choices((row, shared), 0, found, clause)
        });
        self.explained_clause = clause;
    }

    /// Tries every value for the chosen parameters from `first` on. The row's first `shared` clauses hold.
    fn search_choices(
        &mut self,
        (row, shared): (usize, usize),
        first: usize,
        found: Array,
        clause: Option<&Span>,
    ) {
        let routine = &self.rules.routines[self.rules.rows[row].routine];
        let mut chosen = routine
            .parameters
            .iter()
            .enumerate()
            .filter_map(|(index, parameter)| Some((index, parameter, parameter.domain.as_ref()?)));
        if let Some((index, _, domain)) = chosen.clone().find(|(index, ..)| *index >= first) {
            let allowed = self.expr(domain);
            // With nothing left to ask, any cell will do. One loop fewer also lowers the bound on the search's work.
            let is_last = chosen.all(|(other, ..)| other <= index);
            if let Lowered::Set(cells) = &allowed
                && is_last
                && routine.clauses.is_empty()
                && clause.is_none()
            {
                let has_any = self.has_any_cell(cells);
                return self.ir.set(found, has_any);
            }
            return self.for_each(&allowed, Some(found), &mut |this, value| {
                this.locals.insert(Local(index), value);
                this.search_choices((row, shared), index + 1, found, clause);
            });
        }
        let is_legal = self.clauses_after(shared, routine, Purpose::Asking);
        self.ir.set(found, is_legal);
        let Some(clause) = clause else { return };
        self.when(is_legal, |this| {
            this.note(TraceEvent::Found { clause: clause.clone(), row }, clause, [Word::ZERO; 2]);
            for (index, parameter, _) in &mut chosen {
                let words = this.locals[&Local(index)].signal_words().unwrap_or([Word::ZERO; 2]);
                this.note(TraceEvent::Chosen(parameter.ty.clone()), clause, words);
            }
        });
    }

    /// Whether a routine's `afterwards` clauses hold, once it has paid `costs` and run its effects on a copy.
    pub(super) fn afterwards(
        &mut self,
        routine: &'a Routine,
        costs: &[(usize, Word)],
        purpose: Purpose,
    ) -> Word {
        if routine.afterwards().next().is_none() || matches!(purpose, Purpose::Keeping(_)) {
            return Word::ONE;
        }
        let seat = self.seat();
        let again = self.ir.variable(0, Interval::TRUTH);
        self.left_behind.push(LeftBehind { variables: self.layout.variables.clone(), seat, again });
        let mut changed = assigned_variables(&routine.effects, self.rules);
        changed.extend(costs.iter().map(|(stat, _)| stat));
        changed.into_iter().for_each(|variable| self.replace_with_copy(variable));
        let reports_areas = std::mem::replace(&mut self.reports_areas, false);
        for &(stat, total) in costs {
            self.pay_total(stat, total, &routine.name);
        }
        self.block(&routine.effects);
        let holds = routine.afterwards().fold(Word::ONE, |holds, condition| {
            self.and_then(holds, |this| match purpose {
                Purpose::Judging(_) => this.explained(condition, Refusal::Afterwards),
                _ => this.word(condition),
            })
        });
        self.reports_areas = reports_areas;
        self.layout.variables = self.left_behind.pop().expect("it was pushed above").variables;
        holds
    }

    /// From here on, rules read and write a private copy of the variable.
    fn replace_with_copy(&mut self, variable: usize) {
        let original = self.layout.variables[variable].array;
        let copy = self.ir.local(original.len as usize, original.values);
        self.for_range([Word::ZERO, (original.len as usize - 1).into()], None, &mut |this, index| {
            let word = this.ir.load(original, index);
            this.ir.store(copy, index, word);
        });
        self.layout.variables[variable].array = copy;
    }

    /// Whether an array holds a variable, which an assignment can change.
    pub(super) fn is_assignable(&self, array: Array) -> bool {
        array.space == Space::Shared
            || (!self.left_behind.is_empty() && self.layout.variables.iter().any(|slot| slot.array == array))
    }

    pub(super) fn can_act(&mut self, seat: usize) -> Word {
        let rows: Vec<usize> = (0..self.rules.rows.len()).collect();
        self.can(seat.into(), &rows)
    }

    pub(super) fn stuck_programs(&mut self) -> Vec<OnStuck> {
        let Some(hook) = &self.rules.on_stuck else { return Vec::new() };
        let seats = self.layout.seats();
        let programs = |seat: usize| OnStuck {
            can_act: self.program(Some(seat), |this| {
                let can_act = this.can_act(seat);
                this.ir.set(this.layout.answer, can_act);
            }),
            hook: self.program(Some(seat), |this| this.block(hook)),
        };
        (0..seats).map(programs).collect()
    }
}

/// The variables that a block may assign, also in the effects that it calls.
fn assigned_variables(block: &[Statement], rules: &Rules) -> BTreeSet<usize> {
    let (mut variables, mut effects, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![block]);
    while let Some(block) = pending.pop() {
        for statement in block {
            pending.extend(statement.kind.parts().1);
            if let StatementKind::Assign { variable, .. } = statement.kind {
                variables.insert(variable);
            } else if let StatementKind::Call { effect, .. } = statement.kind
                && effects.insert(effect)
            {
                pending.push(&rules.effects[effect]);
            }
        }
    }
    variables
}
