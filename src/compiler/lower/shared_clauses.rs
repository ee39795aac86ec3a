//! The clauses that depend on no chosen value. They are asked once for all of a row's actions.

use super::Lowerer;
use super::action::Purpose;
use super::universe::mentions;
use crate::lang::check::typed::{Clause, Local, Routine};
use crate::vm::ir::{Block, Word, can_fail};

impl Lowerer<'_> {
    /// Runs `then` if the row's shared clauses hold, and tells it how many they are. The row's arguments are bound.
    pub(super) fn if_shared_clauses_hold(
        &mut self,
        row: usize,
        purpose: Purpose,
        then: impl FnOnce(&mut Self, usize),
    ) {
        let routine = &self.rules.routines[self.rules.rows[row].routine];
        let Some(seat) = self.seat().constant() else { return then(self, 0) };
        let known = self.shared_clauses.get(&(row, seat)).copied();
        let count = known.unwrap_or_else(|| leading_clauses(routine));
        let (code, holds) = self.aside(Block::new(), |this| this.clauses_before(count, routine, purpose));
        // A clause that can fail must not be asked if the row has no action to ask it of. This is settled once, since
        // later code may know more, and every program must then make the same draws and meet the same errors.
        let is_shared = known.is_some() || !can_fail(&code);
        let (count, holds) = if is_shared { (count, holds) } else { (0, Word::ONE) };
        self.shared_clauses.insert((row, seat), count);
        self.ir.branch(i64::from(is_shared).into(), code, Block::new());
        self.when(holds, |this| then(this, count));
    }
}

/// How many clauses come before any mention of a chosen value, up to the last of them that can refuse.
fn leading_clauses(routine: &Routine) -> usize {
    let parameters = routine.parameters.iter().enumerate();
    let chosen: Vec<Local> =
        parameters.filter(|(_, one)| one.domain.is_some()).map(|(index, _)| Local(index)).collect();
    let is_independent = |clause: &&Clause| match clause {
        Clause::When(expr) | Clause::Cost { amount: expr, .. } | Clause::Let { value: expr, .. } => {
            !chosen.iter().any(|&local| mentions(expr, local))
        }
        Clause::Afterwards(_) => true,
    };
    let leading =
        if chosen.is_empty() { 0 } else { routine.clauses.iter().take_while(is_independent).count() };
    let can_refuse = |clause: &Clause| matches!(clause, Clause::When(_) | Clause::Cost { .. });
    routine.clauses[..leading].iter().rposition(can_refuse).map_or(0, |last| last + 1)
}
