//! The ways to move a match on. The stages of a step are in `step.rs`.

use super::step::{Play, Plays, Step, StepError};
use super::{Action, Match, set_bits};
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic, Error, Span};
use crate::compiler::Table;
use crate::vm::Raised;

impl Match {
    /// Plays one step, with an entry for each player in [`Match::acting`], in that order.
    /// `None` is for a player with no legal action.
    ///
    /// An illegal action runs `on illegal`. If the game has no such hook it is an error, which names
    /// the clause that failed and leaves the match as it was. After an error in a rule itself,
    /// such as a division by zero, the step is half done and the match should be dropped.
    pub fn step(&mut self, actions: &[Option<Action>]) -> Result<(), Error> {
        let misuse = |message: String| Err(Diagnostic::new(Code::MissingAction, message).into());
        let acting = self.acting().count();
        if self.is_over() {
            return misuse("the match is over, so no step can be played".to_owned());
        } else if actions.len() != acting {
            return misuse(format!(
                "this step needs {}, but was given {}",
                counted(acting, "action"),
                actions.len()
            ));
        }
        let mut plays = Plays::default();
        for (seat, &action) in self.acting().zip(actions) {
            let has_hook = self.game.compiled().programs.on_illegal.is_some();
            match action {
                Some(action) if self.game.offers(seat, action) => plays[seat] = Play::Act(action),
                None if has_hook || self.count_actions(seat)? == 0 => {}
                _ => {
                    return misuse(format!(
                        "`{}` was given none of its own actions",
                        self.game.players()[seat]
                    ));
                }
            }
        }
        Ok(self.advance(&plays)?)
    }

    /// Plays a step with the game's own table.
    pub(crate) fn advance(&mut self, plays: &Plays) -> Result<(), Diagnostic> {
        self.try_step(plays).map_err(|error| {
            let game = self.game.clone();
            self.explain(error, game.dispatch_table(), plays)
        })
    }

    pub(super) fn try_step(&mut self, plays: &Plays) -> Result<(), StepError> {
        let acting = self.acting_bits();
        self.next_step().play(acting, plays).map(|_| ())
    }

    #[inline]
    pub(super) fn next_step(&mut self) -> Step<'_> {
        Step { game: &self.game, table: self.game.dispatch_table(), machine: &mut self.machine }
    }

    /// Like [`Match::advance`]. `written` tells where each seat's action stands in a file, for an error.
    pub(crate) fn advance_as_written(
        &mut self,
        plays: &Plays,
        written: impl Fn(usize) -> Option<Span>,
    ) -> Result<(), Diagnostic> {
        let game = self.game.clone();
        self.try_step(plays).map_err(|error| self.explain_at(error, game.dispatch_table(), plays, written))
    }

    /// Plays a step with rows from another table. Gives the bits of the seats whose plays were refused.
    pub(super) fn advance_with(&mut self, table: &Table, plays: &Plays) -> Result<i64, StepError> {
        let acting = self.acting_bits();
        Step { game: &self.game, table, machine: &mut self.machine }.play(acting, plays)
    }

    /// Runs only the actions of the seats in `acting`. No hook runs, and no result is judged.
    pub(crate) fn apply_only(&mut self, acting: i64, plays: &Plays) -> Result<(), Diagnostic> {
        let game = self.game.clone();
        let mut step = Step { game: &game, table: game.dispatch_table(), machine: &mut self.machine };
        let outcome = step.judge(acting, plays).map_err(StepError::from).and_then(|legal| {
            match set_bits(acting & !legal).next() {
                Some(seat) => Err(StepError::Illegal(seat)),
                None => Ok(step.pay(legal).and_then(|()| step.act(legal))?),
            }
        });
        outcome.map_err(|error| self.explain(error, game.dispatch_table(), plays))
    }

    /// Judges the results once before the first step.
    pub(crate) fn begin(&mut self) -> Result<(), Diagnostic> {
        let mut step = self.next_step();
        let judged = step.judge_results(1);
        step.pass_turn(0);
        judged.map_err(|raised| self.failure(raised))
    }

    /// Whether an action is legal now.
    pub(crate) fn allows(&mut self, table: &Table, seat: usize, action: Action) -> Result<bool, Raised> {
        self.machine.set(self.game.layout().work, 0);
        Step { game: &self.game, table, machine: &mut self.machine }.is_legal(seat, action)
    }
}
