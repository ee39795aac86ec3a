//! An agent at the table: what it is shown, and the plan that it commits to.

use crate::agents::{Agent, Reply, Turn};
use crate::base::diagnostic::Error;
use crate::engine::{DispatchCache, Forfeit, Match, Play, Rng};

pub(super) struct Seat {
    pub number: usize,
    pub agent: Box<dyn Agent>,
    /// The referee's words for this seat's forfeit.
    pub remark: String,
    pub has_quit: bool,
    /// The rng that the agent was given, if it is `random`.
    pub random_rng: Option<Rng>,
    /// Reseeds the copies that the agent sees.
    rng: Rng,
    known: Match,
    foreseen: Match,
    plan: Vec<Play>,
    /// How much of the plan has been played.
    played: usize,
}

impl Seat {
    pub fn new(number: usize, agent: Box<dyn Agent>, rng: Rng, state: &Match) -> Seat {
        let (known, foreseen) = (state.clone(), state.clone());
        Seat {
            number,
            agent,
            remark: String::new(),
            has_quit: false,
            random_rng: None,
            rng,
            known,
            foreseen,
            plan: Vec::new(),
            played: 0,
        }
    }

    /// Everyone plans as a round begins. `again`, or another's loss, can bring a turn that was not foreseen.
    #[inline]
    pub fn must_plan(&self, state: &Match) -> bool {
        if state.begins_round() {
            let has_a_turn = state.is_acting(self.number) || state.steps_left_in_round() > 1;
            has_a_turn && state.is_alive(self.number)
        } else {
            self.played == self.plan.len() && state.is_acting(self.number)
        }
    }

    /// Asks the agent for its action in each of the next `steps` steps in which it acts.
    pub fn plan(&mut self, state: &Match, steps: u64) -> Result<(), Error> {
        let is_forfeiting = matches!(self.plan.get(self.played), Some(Play::Forfeit(_)));
        if is_forfeiting {
            return Ok(());
        }
        self.plan.clear();
        self.played = 0;
        self.known.clone_from(state);
        self.known.reseed(self.rng.next());
        self.foreseen.clone_from(&self.known);
        for later_steps in (0..steps).rev() {
            let mut play = Play::Nothing;
            if self.foreseen.is_acting(self.number) {
                play = self.ask()?;
                if self.has_quit || matches!(play, Play::Forfeit(_)) {
                    // It takes effect at once, before what was planned.
                    self.plan = vec![play];
                    break;
                }
                self.plan.push(play);
            }
            if later_steps > 0 {
                self.foreseen.foresee(self.number, play);
            }
        }
        Ok(())
    }

    /// Makes the same plan as [`Seat::plan`]. That of `random` is drawn without asking it.
    #[inline]
    pub fn plan_on_cue(&mut self, state: &Match, steps: u64, cache: &DispatchCache) -> Result<(), Error> {
        let Some(rng) = &mut self.random_rng else { return self.plan(state, steps) };
        self.plan.clear();
        self.played = 0;
        self.foreseen.clone_from(state);
        self.foreseen.reseed(self.rng.next());
        Ok(self.foreseen.draw_plan(cache, self.number, steps, rng, &mut self.plan)?)
    }

    pub fn next_play(&self) -> Play {
        self.plan[self.played]
    }

    pub fn take_play(&mut self) -> Play {
        self.played += 1;
        self.plan[self.played - 1]
    }

    fn ask(&mut self) -> Result<Play, Error> {
        let choices = self.count_choices()?;
        if choices == 0 {
            return Ok(Play::Nothing);
        }
        let turn = Turn {
            seat: self.number,
            known: &self.known,
            planned: &self.plan,
            foreseen: &self.foreseen,
            choices,
        };
        let has_hook = self.known.game().schema().has_on_illegal;
        Ok(match self.agent.choose(&turn)? {
            Reply::Act(action) => Play::Act(action),
            Reply::NeverLegal(_) if has_hook => Play::Nothing,
            Reply::NeverLegal(why) => self.forfeit(Forfeit::Illegal, why),
            Reply::Forfeit(forfeit, remark) => self.forfeit(forfeit, remark),
            Reply::Quit => {
                self.has_quit = true;
                Play::Nothing
            }
        })
    }

    fn count_choices(&mut self) -> Result<usize, Error> {
        let is_foreseen = self.foreseen.steps() > self.known.steps();
        match self.foreseen.count_actions(self.number) {
            Ok(count) => Ok(count as usize),
            // This state may never come about, so a rule that fails on it is no error in the match.
            Err(_) if is_foreseen => Ok(0),
            Err(failure) => Err(failure.into()),
        }
    }

    fn forfeit(&mut self, forfeit: Forfeit, remark: String) -> Play {
        self.remark = remark;
        Play::Forfeit(forfeit)
    }
}
