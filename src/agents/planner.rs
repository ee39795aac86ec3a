//! Asks an agent for its plan: an action for each of its steps in the rest of a round.

use super::{Agent, Reply, Turn};
use crate::base::diagnostic::Error;
use crate::engine::catalog::Options;
use crate::engine::{Forfeit, Match, Play, Rng};

/// Asks an agent what it would play for a seat, as a referee does. The match is left as it is.
///
/// Gives one play for each step in the rest of the round in which the player expects to act, so at most one if a round is one step.
/// A forfeit stands alone, and an agent that quits gives none. The seed in `options` decides the forecast's
/// random draws. The agent's own are left to [`Agent::start`].
pub fn ask(
    agent: &mut dyn Agent,
    state: &Match,
    player: usize,
    options: &Options,
) -> Result<Vec<Play>, Error> {
    state.observe(player)?;
    let mut planner = Planner::new(player, Rng::new(options.seed.unwrap_or(0)), state, options.step_limit());
    planner.plan(agent, state)?;
    Ok(planner.plan)
}

/// One seat's plan, and what is needed to make the next.
pub(crate) struct Planner {
    seat: usize,
    max_steps: u64,
    /// Seeds each forecast, so that its random draws differ from the match's.
    rng: Rng,
    forecast: Match,
    plan: Vec<Play>,
    /// How much of the plan has been played.
    played: usize,
    /// The referee's explanation of this seat's forfeit.
    pub remark: String,
    pub has_quit: bool,
    /// Whether it has quit in order to take back its last choice.
    pub wants_undo: bool,
    /// How often the agent has chosen an action that was not among those that it was offered.
    pub illegal_actions: u64,
    /// The step that the agent was choosing for when it forfeited, or else when it first chose an illegal action.
    pub mistake_step: Option<u64>,
    /// What the agent had planned for the round when it forfeited.
    pub abandoned: Vec<Play>,
}

impl Planner {
    pub fn new(seat: usize, rng: Rng, state: &Match, max_steps: u64) -> Planner {
        Planner {
            seat,
            max_steps,
            rng,
            forecast: state.clone(),
            plan: Vec::new(),
            played: 0,
            remark: String::new(),
            has_quit: false,
            wants_undo: false,
            illegal_actions: 0,
            mistake_step: None,
            abandoned: Vec::new(),
        }
    }

    /// The planner of each seat of a match with `seed`, each with the seed for its agent.
    pub fn for_each_seat(state: &Match, seed: u64, max_steps: u64) -> impl Iterator<Item = (u64, Planner)> {
        // Stored tournaments depend on the order of these draws.
        let mut rng = Rng::new(seed);
        (0..state.game().players().len())
            .map(move |seat| (rng.next(), Planner::new(seat, Rng::new(rng.next()), state, max_steps)))
    }

    /// Everyone plans as a round begins. Later, a player plans only for a turn that its plan does not cover,
    /// which `again` or another player's loss can bring about.
    #[inline(always)]
    pub fn must_plan(&self, state: &Match) -> bool {
        if state.begins_round() {
            let has_a_turn = state.is_acting(self.seat) || state.steps_left_in_round() > 1;
            has_a_turn && state.is_alive(self.seat)
        } else {
            self.played == self.plan.len() && state.is_acting(self.seat)
        }
    }

    /// Asks the agent for its action in each step of the rest of the round in which it acts.
    pub fn plan<A: Agent + ?Sized>(&mut self, agent: &mut A, state: &Match) -> Result<(), Error> {
        let is_forfeiting = matches!(self.plan.get(self.played), Some(Play::Forfeit(_)));
        if is_forfeiting {
            return Ok(());
        }
        self.plan.clear();
        self.played = 0;
        let seed = self.rng.next();
        self.forecast.clone_from(state);
        self.forecast.reseed(seed);

        let steps = state.steps_left_in_round().min(self.max_steps.saturating_sub(state.steps()));
        for later_steps in (0..steps).rev() {
            let mut play = Play::Nothing;
            if self.forecast.is_acting(self.seat) {
                play = self.ask(agent, state, seed)?;
                if self.has_quit || matches!(play, Play::Forfeit(_)) {
                    // Quitting and forfeiting take effect at once, so they replace the actions planned so
                    // far.
                    self.abandoned =
                        std::mem::replace(&mut self.plan, Vec::from_iter((!self.has_quit).then_some(play)));
                    break;
                }
                self.plan.push(play);
            }
            if later_steps > 0 {
                self.forecast.forecast(self.seat, play);
            }
        }
        Ok(())
    }

    pub fn has_a_play(&self) -> bool {
        self.played < self.plan.len()
    }

    #[inline]
    pub fn take_play(&mut self) -> Play {
        self.played += 1;
        self.plan[self.played - 1]
    }

    /// Asks the agent for one step's action. `seed` is the seed that the forecast began with.
    #[inline(always)]
    fn ask<A: Agent + ?Sized>(&mut self, agent: &mut A, state: &Match, seed: u64) -> Result<Play, Error> {
        if let Err(failure) = self.forecast.list_actions(self.seat) {
            // A forecast state may never come about, so a rule that fails on it is no error in the match.
            let looks_ahead = self.forecast.steps() > state.steps();
            return if looks_ahead { Ok(Play::Nothing) } else { Err(failure.into()) };
        }
        let mut turn = Turn::new(self.seat, state, &self.plan, &self.forecast, self.max_steps);
        turn.has_made_up_draws = self.forecast.generator() as u64 != seed;
        if turn.legal.is_empty() {
            return Ok(Play::Nothing);
        }
        Ok(match agent.choose(&turn)? {
            Reply::Act(action) if state.game().offers(self.seat, action) => {
                // Only outside programs and timed searches are checked, since the look-up would slow self-play.
                if agent.is_timed() && !turn.legal_actions().any(|legal| legal == action) {
                    self.count_illegal_action();
                }
                Play::Act(action)
            }
            other => self.play_for_no_action(other),
        })
    }

    /// The play for a reply that is none of the seat's actions.
    #[cold]
    fn play_for_no_action(&mut self, reply: Reply) -> Play {
        match reply {
            Reply::Act(_) => self.never_legal("it chose an action that is not one of its own".to_owned()),
            Reply::NeverLegal(why) => self.never_legal(why),
            Reply::Forfeit(forfeit, remark) => {
                self.remark = remark;
                self.mistake_step = Some(self.forecast.steps() + 1);
                Play::Forfeit(forfeit)
            }
            Reply::Quit | Reply::Undo => {
                (self.has_quit, self.wants_undo) = (true, reply == Reply::Undo);
                Play::Nothing
            }
        }
    }

    fn count_illegal_action(&mut self) {
        self.illegal_actions += 1;
        self.mistake_step.get_or_insert(self.forecast.steps() + 1);
    }

    fn never_legal(&mut self, why: String) -> Play {
        self.count_illegal_action();
        if self.forecast.game().schema().has_on_illegal {
            return Play::Nothing;
        }
        self.remark = why;
        Play::Forfeit(Forfeit::Illegal)
    }
}
