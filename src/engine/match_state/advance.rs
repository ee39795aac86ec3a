//! The ways to move a match on. Each runs the one schedule, under its own policy.

use super::Match;
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic, Error, Span};
use crate::base::value::Type;
use crate::compiler::{Scope, Table};
use crate::engine::step::{Policy, Reordering, Step, only_play};
use crate::engine::{Action, Actor, Event, Forfeit, Play, Plays, Refused, StepError, Variable, perft};

impl Match {
    /// Plays one step, with an entry for each player in [`Match::acting`], in that order.
    /// `None` is for a player with no legal action.
    ///
    /// An illegal action runs `on illegal`. If the game has no such hook it is an error, which names
    /// the clause that failed and leaves the match as it was. So is an action of another player or another game.
    /// After an error in a rule itself, such as a division by zero, the step is half done and the match should be dropped.
    pub fn step(&mut self, actions: &[Option<Action>]) -> Result<(), Error> {
        let acting = self.acting().count();
        if self.is_over() {
            return Err(misuse("the match is over, so no step can be played".to_owned()));
        } else if actions.len() != acting {
            return Err(misuse(format!(
                "this step needs {}, but was given {}",
                counted(acting, "action"),
                actions.len()
            )));
        }
        let mut plays = Plays::default();
        for (seat, &action) in self.acting().zip(actions) {
            match action {
                Some(action) if self.game.offers(seat, action) => plays[seat] = Play::Act(action),
                None if self.game.schema().has_on_illegal || self.list_actions(seat)?.is_empty() => {}
                _ => {
                    return Err(misuse(format!(
                        "`{}` was given none of its own actions",
                        self.game.players()[seat]
                    )));
                }
            }
        }
        Ok(self.advance(&plays)?)
    }

    /// Like [`Match::step`], with each action given by its [number](crate::Game::action_number).
    ///
    /// ```
    /// let game = gridlaw::Game::load("tic_tac_toe")?;
    /// let mut state = game.start(0)?;
    /// assert_eq!(state.legal_numbers(0)?.len(), 9);
    ///
    /// state.step_numbers(&[Some(4)])?;
    /// assert_eq!(state.legal_numbers(1)?, [0, 1, 2, 3, 5, 6, 7, 8]);
    /// # Ok::<(), gridlaw::Error>(())
    /// ```
    pub fn step_numbers(&mut self, numbers: &[Option<usize>]) -> Result<(), Error> {
        let count = self.game.schema().action_count();
        let action = |number: usize| {
            self.game.numbered_action(number).ok_or_else(|| {
                misuse(format!(
                    "there is no action number {number} in a game of {}",
                    counted(count, "action")
                ))
            })
        };
        let actions: Vec<Option<Action>> =
            numbers.iter().map(|number| number.map(action).transpose()).collect::<Result<_, _>>()?;
        self.step(&actions)
    }

    /// Counts the sequences of exactly `depth` steps in which every acting player takes a legal action.
    ///
    /// A finished match is not extended, and a player with no legal action has one choice.
    /// The work is shared between the threads of the current rayon pool. A depth above 10,000 is an error.
    pub fn perft(&self, depth: u32) -> Result<u128, Error> {
        self.perft_with_progress(depth, &|_, _| {})
    }

    /// Like [`Match::perft`]. `progress` hears how many of the first step's branches are counted, and of how many.
    pub(crate) fn perft_with_progress(&self, depth: u32, progress: perft::Progress) -> Result<u128, Error> {
        Ok(perft::count_sequences(self, depth, progress)?)
    }

    pub(crate) fn advance(&mut self, plays: &Plays) -> Result<(), Diagnostic> {
        self.advance_as_written(plays, |_| None)
    }

    /// Like [`Match::advance`]. `written` tells where each seat's action stands in a file, for an error.
    pub(in crate::engine) fn advance_as_written(
        &mut self,
        plays: &Plays,
        written: impl Fn(usize) -> Option<Span>,
    ) -> Result<(), Diagnostic> {
        self.try_step(plays).map_err(|error| {
            let game = self.game.clone();
            self.explain(error, game.dispatch_table(), plays, written)
        })
    }

    /// Plays a step with rows from another table. Gives the bits of the seats whose plays were refused.
    #[inline]
    pub(in crate::engine) fn advance_with(
        &mut self,
        table: &Table,
        plays: &Plays,
        written: impl Fn(usize) -> Option<Span>,
    ) -> Result<i64, Diagnostic> {
        let acting = self.acting_bits();
        let played = Step { game: &self.game, table, machine: &mut self.machine }.play(acting, plays);
        played.map_err(|error| self.explain(error, table, plays, written))
    }

    /// Plays a step as a referee does: where an illegal action would be an error, its player forfeits.
    ///
    /// `plays` is left as it was played. `on_refusal` hears of each such seat, its action, and why that was refused.
    #[inline]
    pub(crate) fn advance_leniently(
        &mut self,
        plays: &mut Plays,
        mut on_refusal: impl FnMut(usize, Action, Refused),
    ) -> Result<(), Diagnostic> {
        loop {
            let seat = match self.try_step(plays) {
                Ok(()) => return Ok(()),
                Err(StepError::Failed(raised)) => return Err(self.failure(raised)),
                Err(StepError::Illegal(seat)) => seat,
            };
            if let Play::Act(action) = plays[seat]
                && let Some(refused) = self.refusal(seat, action)?
            {
                on_refusal(seat, action, refused);
            }
            plays[seat] = Play::Forfeit(Forfeit::Illegal);
        }
    }

    /// Picks a seat's action for [`Match::play_picked`], by its position among the seat's. It must be legal.
    #[inline(always)]
    pub(crate) fn pick(&mut self, seat: usize, position: usize) {
        self.machine.memory[self.game.layout().picked.at(seat)] = position as i64;
    }

    /// Plays a step in which every acting seat has a picked action. The game must [have the program](crate::Game::plays_picked).
    /// Gives whether the actions of the next step have been listed too.
    #[inline(always)]
    pub(crate) fn play_picked(&mut self) -> Result<bool, Diagnostic> {
        let program = self.game.compiled().programs.fused.picked_step.expect("the game has the program");
        match self.next_step().run_fused(program) {
            Ok(_) => {
                Ok(self.machine.get(self.layout().next_stage) as usize == self.game.compiled().schedule.len())
            }
            Err(StepError::Failed(raised)) => Err(self.failure(raised)),
            Err(StepError::Illegal(_)) => unreachable!("only legal actions are picked"),
        }
    }

    #[inline(always)]
    fn try_step(&mut self, plays: &Plays) -> Result<(), StepError> {
        let acting = self.acting_bits();
        self.next_step().play(acting, plays).map(|_| ())
    }

    /// Adds a forfeit in the step just played to the journal, with the referee's words for it.
    pub(crate) fn note_forfeit(&mut self, seat: usize, forfeit: Forfeit, remark: &str) {
        self.machine
            .record(Actor::Player(seat), || Some(Event::Forfeited { forfeit, remark: remark.to_owned() }));
    }

    /// Plays a step with the actions of each priority in another order. An illegal action is always an error.
    pub(crate) fn advance_reordered(
        &mut self,
        plays: &Plays,
        reordering: Reordering,
    ) -> Result<(), StepError> {
        let (acting, policy) =
            (self.acting_bits(), Policy { reordering: Some(reordering), ..Policy::strict(Scope::Whole) });
        self.next_step().run_schedule(acting, plays, policy).map(|_| ())
    }

    /// Runs only the actions of the seats in `acting`, which must be legal. No hook runs, and no result is judged.
    pub(crate) fn apply_only(&mut self, acting: i64, plays: &Plays) -> Result<(), Diagnostic> {
        let game = self.game.clone();
        let applied = self.next_step().run_schedule(acting, plays, Policy::strict(Scope::Actions));
        applied.map(|_| ()).map_err(|error| self.explain(error, game.dispatch_table(), plays, |_| None))
    }

    /// A copy of the match in which a legal action has run by itself. Its journal tells what the action did.
    pub(crate) fn trial(&self, seat: usize, action: Action) -> Result<Match, Diagnostic> {
        let mut trial = self.clone_with_journal();
        trial.apply_only(1 << seat, &only_play(seat, Play::Act(action)))?;
        Ok(trial)
    }

    /// Moves on one step in which nobody acts but `seat`, if it has the turn. No result is judged.
    /// The step must not be the last of its round.
    #[inline(always)]
    pub(crate) fn forecast(&mut self, seat: usize, play: Play) {
        let acting = self.acting_bits();
        // A forecast state may never come about, so a rule that fails on it is no error in the match.
        if self.next_step().forecast(seat, acting, play).is_err() {
            self.skip_step();
        }
    }

    #[cold]
    fn skip_step(&mut self) {
        _ = self.next_step().run_schedule(0, &Plays::default(), Policy::lenient(Scope::Counters));
    }

    /// What a legal action would cost now: each stat that it lowers, and by how much.
    pub(crate) fn costs(&self, seat: usize, action: Action) -> Vec<(&str, i128)> {
        if self.game.dispatch_table().rows[action.row()].costs.is_empty() {
            return Vec::new();
        }
        let mut paid = self.clone();
        // A cost that fails is reported if the action is played.
        _ = paid.next_step().run_schedule(
            1 << seat,
            &only_play(seat, Play::Act(action)),
            Policy::lenient(Scope::Costs),
        );
        let stats = self.game.schema().variables.iter().filter(|stat| stat.is_stat() && stat.ty == Type::Int);
        let cost = |stat: &Variable| {
            i128::from(self.value(stat, seat).int()) - i128::from(paid.value(stat, seat).int())
        };
        stats.map(|stat| (stat.name.as_str(), cost(stat))).filter(|&(_, amount)| amount != 0).collect()
    }
}

fn misuse(message: String) -> Error {
    Diagnostic::new(Code::MissingAction, message).into()
}
