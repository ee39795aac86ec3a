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
///
/// [`Planner::plan`] asks an agent for a whole plan. A caller that has no agent to ask takes the same steps
/// itself: `begin`, and then `accept` a reply for as long as `find_turn` finds a turn.
pub(crate) struct Planner {
    seat: usize,
    max_steps: u64,
    /// Seeds each forecast, so that its random draws differ from the match's.
    rng: Rng,
    forecast: Match,
    /// The seed that the forecast began with.
    forecast_seed: u64,
    /// How many steps are left to plan, counting the one that the forecast stands before.
    steps_to_plan: u64,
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
            forecast_seed: 0,
            steps_to_plan: 0,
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
        let seats = 0..state.game().players().len();
        seats
            .zip(seat_seeds(seed))
            .map(move |(seat, (agent_seed, rng))| (agent_seed, Planner::new(seat, rng, state, max_steps)))
    }

    /// Makes each seat's planner plan for a new match with `seed`, without allocating.
    pub fn restart_all(planners: &mut [Planner], seed: u64) {
        for (planner, (_, rng)) in planners.iter_mut().zip(seat_seeds(seed)) {
            planner.rng = rng;
            planner.plan.clear();
            planner.played = 0;
        }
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
        self.begin(state);
        while self.find_turn(state)? {
            let turn = self.turn(state);
            if turn.legal.is_empty() {
                self.add_play(Play::Nothing);
                continue;
            }
            let reply = agent.choose(&turn)?;
            // Only outside programs and timed searches are checked, since the look-up would slow self-play.
            if agent.is_timed()
                && let Reply::Act(action) = reply
                && state.game().offers(self.seat, action)
                && !turn.legal.contains(action)
            {
                self.count_illegal_action();
            }
            self.accept(reply);
        }
        Ok(())
    }

    /// Begins a plan for the rest of the round. A forfeit that has yet to be played stays the whole plan.
    #[inline(always)]
    pub fn begin(&mut self, state: &Match) {
        let is_forfeiting = matches!(self.plan.get(self.played), Some(Play::Forfeit(_)));
        if is_forfeiting {
            self.steps_to_plan = 0;
            return;
        }
        self.plan.clear();
        self.played = 0;
        self.forecast_seed = self.rng.next();
        self.forecast.clone_from(state);
        self.forecast.reseed(self.forecast_seed);
        self.steps_to_plan = state.steps_left_in_round().min(self.max_steps.saturating_sub(state.steps()));
    }

    /// Moves the forecast on to the seat's next step, and lists its actions there, of which there may be none.
    /// Gives false instead if the plan is complete.
    #[inline(always)]
    pub fn find_turn(&mut self, state: &Match) -> Result<bool, Error> {
        while self.steps_to_plan > 0 {
            if !self.forecast.is_acting(self.seat) {
                self.pass_step(Play::Nothing);
                continue;
            }
            let Err(failure) = self.forecast.list_actions(self.seat) else { return Ok(true) };
            // A forecast state may never come about, so a rule that fails on it is no error in the match.
            let looks_ahead = self.forecast.steps() > state.steps();
            if !looks_ahead {
                return Err(failure.into());
            }
            self.add_play(Play::Nothing);
        }
        Ok(false)
    }

    /// The turn that [`Planner::find_turn`] has found.
    #[inline(always)]
    pub fn turn<'a>(&'a self, state: &'a Match) -> Turn<'a> {
        let mut turn = Turn::new(self.seat, state, &self.plan, &self.forecast, self.max_steps);
        turn.has_made_up_draws = self.forecast.generator() as u64 != self.forecast_seed;
        turn
    }

    /// Takes the reply to the turn that [`Planner::find_turn`] has found.
    #[inline(always)]
    pub fn accept(&mut self, reply: Reply) {
        match reply {
            Reply::Act(action) if self.forecast.game().offers(self.seat, action) => {
                self.add_play(Play::Act(action))
            }
            other => self.accept_no_action(other),
        }
    }

    #[inline(always)]
    pub fn add_play(&mut self, play: Play) {
        self.plan.push(play);
        self.pass_step(play);
    }

    #[inline(always)]
    fn pass_step(&mut self, play: Play) {
        self.steps_to_plan -= 1;
        if self.steps_to_plan > 0 {
            self.forecast.forecast(self.seat, play);
        }
    }

    /// The forecast as it stands before the turn that [`Planner::find_turn`] has found.
    pub fn forecast(&self) -> &Match {
        &self.forecast
    }

    /// What has been planned before that turn.
    pub fn planned(&self) -> &[Play] {
        &self.plan
    }

    pub fn has_a_play(&self) -> bool {
        self.played < self.plan.len()
    }

    #[inline]
    pub fn take_play(&mut self) -> Play {
        self.played += 1;
        self.plan[self.played - 1]
    }

    #[cold]
    fn accept_no_action(&mut self, reply: Reply) {
        let play = self.play_for_no_action(reply);
        if self.has_quit || matches!(play, Play::Forfeit(_)) {
            // Quitting and forfeiting take effect at once, so they replace the actions planned so far.
            let replacement = Vec::from_iter((!self.has_quit).then_some(play));
            self.abandoned = std::mem::replace(&mut self.plan, replacement);
            self.steps_to_plan = 0;
        } else {
            self.add_play(play);
        }
    }

    /// The play for a reply that is none of the seat's actions.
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

/// For each seat in order, the seed of its agent and the source of its forecasts' seeds.
fn seat_seeds(seed: u64) -> impl Iterator<Item = (u64, Rng)> {
    // Stored tournaments depend on the order of these draws.
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || (rng.next(), Rng::new(rng.next())))
}
