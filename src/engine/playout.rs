//! Random play: every acting player takes one of its legal actions, each as likely as the next.

use super::step::Step;
use super::{Action, Match, Play, Plays, Rng};
use crate::base::diagnostic::{Diagnostic, Error};

impl Match {
    /// Plays on at random until the match is over, or has lasted `max_steps` steps.
    ///
    /// The choices depend only on `seed`, on every back end.
    pub fn play_randomly(&mut self, seed: u64, max_steps: u64) -> Result<(), Error> {
        Ok(self.roll_out(&mut Rng::new(seed), max_steps)?)
    }

    pub(crate) fn roll_out(&mut self, rng: &mut Rng, max_steps: u64) -> Result<(), Diagnostic> {
        let max_steps = max_steps.min(self.layout().step.values.high as u64 - 1);
        while !self.is_over() && self.steps() < max_steps {
            if !self.run_fused_playout(rng, max_steps)? {
                self.random_step(rng)?;
            }
        }
        Ok(())
    }

    /// Plays as many steps as the fused program can. Gives false if the next one is the simulator's.
    fn run_fused_playout(&mut self, rng: &mut Rng, max_steps: u64) -> Result<bool, Diagnostic> {
        let (layout, fused) = (self.game.layout(), self.game.compiled().programs.fused);
        let is_in_stride =
            fused.stride == 1 || (self.machine.get(layout.turn) == 0 && self.steps() + 2 <= max_steps);
        if fused.playout.is_none() || self.machine.journal.is_some() || !is_in_stride {
            return Ok(false);
        }
        self.machine.set(layout.rng, rng.0);
        self.machine.set(layout.last_step, max_steps as i64);
        let mut step =
            Step { game: &self.game, table: self.game.dispatch_table(), machine: &mut self.machine };
        let outcome = step.run_fused(fused.playout);
        rng.0 = self.machine.get(layout.rng);
        outcome.map_err(|raised| self.failure(raised))
    }

    fn random_step(&mut self, rng: &mut Rng) -> Result<(), Diagnostic> {
        let mut plays = Plays::default();
        for seat in self.acting() {
            plays[seat] = self.random_action(seat, rng)?.map_or(Play::Nothing, Play::Act);
        }
        self.advance(&plays)
    }

    /// Uses up one draw, even if there is no legal action.
    pub(crate) fn random_action(&mut self, seat: usize, rng: &mut Rng) -> Result<Option<Action>, Diagnostic> {
        let count = self.count_actions(seat)?;
        Ok(self.marked_action(seat, rng.below(count as usize)))
    }
}
