//! Playing on at random.

use super::Match;
use crate::base::diagnostic::{Diagnostic, Error, Span};
use crate::engine::{Action, Play, Plays, Rng, StepError};
use crate::vm::ir::work::MAX_WORK;

impl Match {
    /// Plays on at random until the match is over, or has lasted `max_steps` steps.
    /// Every acting player takes one of its legal actions, each as likely as the next.
    ///
    /// The choices depend only on `seed`, on every back end.
    pub fn play_randomly(&mut self, seed: u64, max_steps: u64) -> Result<(), Error> {
        Ok(self.play_out(&mut Rng::new(seed), max_steps)?)
    }

    /// [`Match::play_randomly`], with the caller's generator.
    pub(crate) fn play_out(&mut self, rng: &mut Rng, max_steps: u64) -> Result<(), Diagnostic> {
        let max_steps = max_steps.min(self.layout().step.values.high as u64 - 1);
        let Some(backup) = self.game.compiled().programs.fused.backup else {
            return self.play_steps(rng, max_steps, true);
        };
        let (state, rng_before) = (0..self.layout().state_words, rng.0);
        self.machine.memory.copy_within(state.clone(), backup.at(0));
        let forfeits = self.machine.forfeits;
        if self.play_steps(rng, max_steps, true).is_ok() {
            return Ok(());
        }
        self.machine.memory.copy_within(backup.at(0)..backup.at(state.end), 0);
        (self.machine.forfeits, rng.0) = (forfeits, rng_before);
        self.play_steps(rng, max_steps, false)
    }

    #[inline]
    fn play_steps(&mut self, rng: &mut Rng, max_steps: u64, may_fuse: bool) -> Result<(), Diagnostic> {
        while !self.is_over() && self.steps() < max_steps {
            if !may_fuse || !self.run_fused_playout(rng, max_steps)? {
                let plays = self.sampled_plays(rng)?;
                self.advance(&plays)?;
            }
        }
        Ok(())
    }

    /// Plays as many random steps as the fused program can. Gives false if the next one needs the driver.
    fn run_fused_playout(&mut self, rng: &mut Rng, max_steps: u64) -> Result<bool, Diagnostic> {
        let (layout, fused) = (self.game.layout(), &self.game.compiled().programs.fused);
        let is_in_stride =
            fused.stride == 1 || (self.machine.get(layout.turn) == 0 && self.steps() + 2 <= max_steps);
        let Some(playout) = fused.playout.filter(|_| is_in_stride && self.machine.journal.is_none()) else {
            return Ok(false);
        };
        self.machine.set(layout.rng, rng.0);
        self.machine.set(layout.last_step, max_steps as i64);
        // The driver may finish the last step. It counts on from the most that the fused part can have taken.
        self.machine.set(layout.work, (MAX_WORK / 2) as i64);
        let outcome = self.next_step().run_fused(playout);
        rng.0 = self.machine.get(self.layout().rng);
        outcome.map_err(|error| match error {
            StepError::Failed(raised) => self.failure(raised),
            StepError::Illegal(_) => unreachable!("a playout draws only legal actions"),
        })
    }

    /// A random legal action for each acting player that has one.
    pub(crate) fn random_plays(&mut self, rng: &mut Rng) -> Result<Plays, Diagnostic> {
        let mut plays = Plays::default();
        for seat in self.acting() {
            plays[seat] = self.list_actions(seat)?.draw(rng).map_or(Play::Nothing, Play::Act);
        }
        Ok(plays)
    }

    /// Like [`Match::random_plays`], but by the seats' samplers, if the game has them.
    fn sampled_plays(&mut self, rng: &mut Rng) -> Result<Plays, Diagnostic> {
        let mut plays = Plays::default();
        for seat in self.acting() {
            let action = match self.sample(seat, rng)? {
                None => self.list_actions(seat)?.draw(rng),
                sampled => sampled,
            };
            plays[seat] = action.map_or(Play::Nothing, Play::Act);
        }
        Ok(plays)
    }

    /// Gives `None` if the seat has no sampler, or that gives up.
    fn sample(&mut self, seat: usize, rng: &mut Rng) -> Result<Option<Action>, Diagnostic> {
        let Some(&sampler) = self.game.compiled().programs.samplers.get(seat) else { return Ok(None) };
        let (layout, table) = (self.game.layout(), self.game.dispatch_table());
        self.machine.set(layout.work, 0);
        self.machine.set(layout.rng, rng.0);
        self.machine.run(&self.game, table, sampler).map_err(|raised| self.failure(raised))?;
        rng.0 = self.machine.get(layout.rng);
        let position = usize::try_from(self.machine.get(layout.drawn)).ok();
        Ok(position.map(|position| Action::at(table, seat, position)))
    }

    /// For each line of a profiled game, how many operations it has taken since the last call.
    pub(crate) fn take_operation_counts(&mut self) -> impl Iterator<Item = (Option<&Span>, u64)> {
        let profile = self.game.compiled().profile.as_ref();
        let (lines, first) = profile.map_or((&[][..], 0), |profile| (&profile.lines, profile.counts.at(0)));
        lines
            .iter()
            .zip(&mut self.machine.memory[first..])
            .map(|(line, count)| (line.as_ref(), std::mem::take(count) as u64))
    }
}
