//! Random play: every acting player takes one of its legal actions, each as likely as the next.

use super::step::Step;
use super::{Action, Match, Play, Plays};
use crate::diagnostic::{Diagnostic, Error};
use crate::ir::Op;

/// A stream of random numbers for agents, apart from any match's own. It is SplitMix64.
#[derive(Clone, Debug)]
pub(crate) struct Dice(i64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        // Neighbouring seeds, and a match's generator with the same seed, must not give the same stream.
        Dice(Op::Mix.eval(!seed as i64, 0))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Op::MIX_STEP);
        Op::Mix.eval(self.0, 0) as u64
    }

    /// A number from 0 to below `count`, or 0.
    pub fn below(&mut self, count: usize) -> usize {
        Op::Scale.eval(self.next() as i64, count as i64) as usize
    }
}

impl Match {
    /// Plays on at random until the match is over, or has lasted `max_steps` steps.
    ///
    /// The choices depend only on `seed`, on every back end.
    pub fn play_randomly(&mut self, seed: u64, max_steps: u64) -> Result<(), Error> {
        Ok(self.roll_out(&mut Dice::new(seed), max_steps)?)
    }

    pub(crate) fn roll_out(&mut self, dice: &mut Dice, max_steps: u64) -> Result<(), Diagnostic> {
        let max_steps = max_steps.min(self.layout().step.values.high as u64 - 1);
        while !self.is_over() && self.steps() < max_steps {
            if !self.run_fused_playout(dice, max_steps)? {
                self.random_step(dice)?;
            }
        }
        Ok(())
    }

    /// Plays as many steps as the fused program can. Gives false if the next one is the simulator's.
    fn run_fused_playout(&mut self, dice: &mut Dice, max_steps: u64) -> Result<bool, Diagnostic> {
        let (layout, fused) = (self.game.layout(), self.game.compiled().programs.fused);
        let is_in_stride =
            fused.stride == 1 || (self.machine.get(layout.turn) == 0 && self.steps() + 2 <= max_steps);
        if fused.playout.is_none() || self.machine.journal.is_some() || !is_in_stride {
            return Ok(false);
        }
        self.machine.set(layout.dice, dice.0);
        self.machine.set(layout.last_step, max_steps as i64);
        let mut step =
            Step { game: &self.game, table: self.game.dispatch_table(), machine: &mut self.machine };
        let outcome = step.run_fused(fused.playout);
        dice.0 = self.machine.get(layout.dice);
        outcome.map_err(|raised| self.failure(raised))
    }

    fn random_step(&mut self, dice: &mut Dice) -> Result<(), Diagnostic> {
        let mut plays = Plays::default();
        for seat in self.acting() {
            plays[seat] = self.random_action(seat, dice)?.map_or(Play::Nothing, Play::Act);
        }
        self.advance(&plays)
    }

    /// Uses up one draw, even if there is no legal action.
    pub(crate) fn random_action(
        &mut self,
        seat: usize,
        dice: &mut Dice,
    ) -> Result<Option<Action>, Diagnostic> {
        let count = self.count_actions(seat)?;
        Ok(self.marked_actions(seat).nth(dice.below(count as usize)))
    }
}
