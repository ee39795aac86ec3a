//! Which actions are legal in a match, and why the others are not.

use super::Match;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Error, Span};
use crate::compiler::Table;
use crate::engine::step::Step;
use crate::engine::{Action, Event, LegalActions, Play, Plays, Refused, StepError};

impl Match {
    /// What a player may do in the next step, in the order of the actions' numbers. One who does not act in it may do nothing.
    ///
    /// It is an error if the game has no such seat.
    pub fn legal_actions(&mut self, player: usize) -> Result<Vec<Action>, Error> {
        self.game.check_seat(player)?;
        if !self.is_acting(player) {
            return Ok(Vec::new());
        }
        Ok(self.list_actions(player)?.iter().collect())
    }

    /// The [numbers](crate::Game::action_number) of [`Match::legal_actions`].
    pub fn legal_numbers(&mut self, player: usize) -> Result<Vec<usize>, Error> {
        let actions = self.legal_actions(player)?;
        Ok(actions.into_iter().filter_map(|action| self.game.action_number(action)).collect())
    }

    /// Gives the error that says why an action is not legal for a player now, whether or not it acts next.
    ///
    /// ```
    /// let game = gridlaw::Game::load("tron")?;
    /// let error = game.start(0)?.check_action(0, game.action(0, "UP")?).unwrap_err();
    /// assert!(error.to_string().contains("when pos + way in open"));
    /// # Ok::<(), gridlaw::Error>(())
    /// ```
    pub fn check_action(&mut self, player: usize, action: Action) -> Result<(), Error> {
        self.game.check_seat(player)?;
        if !self.game.offers(player, action) {
            let (name, player) =
                (quoted(&self.game.action_name(action)), quoted(&self.game.players()[player]));
            return Err(Diagnostic::new(
                Code::UnknownAction,
                format!("{name} is not one of {player}'s actions"),
            )
            .into());
        }
        match self.refusal(player, action)? {
            Some(refused) => Err(self.illegal(player, action, &refused, None).into()),
            None => Ok(()),
        }
    }

    /// Finds the actions that would be legal for a seat, whether or not it acts next. This allocates nothing.
    #[inline(always)]
    pub(crate) fn list_actions(&mut self, seat: usize) -> Result<LegalActions<'_>, Diagnostic> {
        self.machine.set(self.game.layout().work, 0);
        let program = self.game.compiled().programs.choices[seat];
        match self.machine.run(&self.game, self.game.dispatch_table(), program) {
            Ok(()) => Ok(self.listed_actions(seat)),
            Err(raised) => Err(self.failure(raised)),
        }
    }

    /// What [`Match::list_actions`] last found for a seat. A step, or a copy into this match, outdates that.
    #[inline(always)]
    pub(crate) fn listed_actions(&self, seat: usize) -> LegalActions<'_> {
        let legal = self.layout().legal[seat];
        LegalActions::new(
            self.game.dispatch_table(),
            seat,
            &self.machine.memory[legal.at(0)..legal.at(legal.len as usize)],
        )
    }

    /// Why an action is illegal now, if it is.
    pub(crate) fn refusal(&mut self, seat: usize, action: Action) -> Result<Option<Refused>, Diagnostic> {
        let game = self.game.clone();
        self.refusal_in(game.dispatch_table(), seat, action)
    }

    pub(in crate::engine) fn refusal_in(
        &mut self,
        table: &Table,
        seat: usize,
        action: Action,
    ) -> Result<Option<Refused>, Diagnostic> {
        let game = &self.game;
        self.machine.set(game.layout().work, 0);
        let (verdict, journal) =
            self.machine.with_fresh_journal(|machine| Step { game, table, machine }.is_legal(seat, action));
        verdict.map_err(|raised| self.failure(raised))?;
        let refusal_of =
            |event: Event| if let Event::Refused(refused) = event { Some(refused) } else { None };
        Ok(journal.entries.into_iter().find_map(|entry| refusal_of(entry.event)))
    }

    /// Puts a step's error into words. `written` tells where each seat's action stands, if that is in a file.
    #[cold]
    pub(super) fn explain(
        &mut self,
        error: StepError,
        table: &Table,
        plays: &Plays,
        written: impl Fn(usize) -> Option<Span>,
    ) -> Diagnostic {
        let seat = match error {
            StepError::Failed(raised) => return self.failure(raised),
            StepError::Illegal(seat) => seat,
        };
        let Play::Act(action) = plays[seat] else { unreachable!("only an action can be illegal") };
        match self.refusal_in(table, seat, action) {
            Ok(refused) => self.illegal(
                seat,
                action,
                &refused.expect("it was refused on this very state"),
                written(seat),
            ),
            Err(failure) => failure,
        }
    }

    fn illegal(&self, seat: usize, action: Action, refused: &Refused, written: Option<Span>) -> Diagnostic {
        let name =
            written.as_ref().map_or_else(|| self.game.action_name(action), |span| span.text().to_owned());
        let (step, player) = (self.steps() + 1, &self.game.players()[seat]);
        let message = format!("in step {step}, `{player}` cannot play {}: {}", quoted(&name), refused.reason);
        let mut diagnostic = Diagnostic::new(Code::IllegalAction, message);
        if let Some(written) = &written {
            diagnostic = diagnostic.label(written, "chosen here");
        }
        let help = if self.game.schema().has_on_illegal {
            "choose a legal action"
        } else {
            "choose a legal action, or say what happens in `on illegal { … }`"
        };
        diagnostic.label(&refused.clause, "refused by this").with_help(help)
    }
}
