//! Lets a fused program play what it can of a step, and finishes what it leaves.

use super::step::Step;
use super::{Play, Plays};
use crate::compiler::Stage;
use crate::vm::Raised;
use crate::vm::ir::ProgramId;

impl Step<'_> {
    /// Gives false, with nothing changed, if the step must be played stage by stage.
    #[inline]
    pub(super) fn try_fused(&mut self, acting: i64, plays: &Plays) -> Result<bool, Raised> {
        let program = self.game.compiled().programs.fused.step;
        if program.is_none() || self.machine.journal.is_some() {
            return Ok(false);
        }
        for (seat, &play) in plays.iter().enumerate().take(self.layout().seats()) {
            match play {
                _ if acting >> seat & 1 == 0 => self.announce(seat, None),
                Play::Act(action) => {
                    self.hand_over(seat, action);
                    self.announce(seat, Some(action));
                }
                Play::Nothing | Play::Forfeit(_) => return Ok(false),
            }
        }
        self.run_fused(program)
    }

    /// Gives false if the program stopped before a step that it could not begin.
    #[inline]
    pub(super) fn run_fused(&mut self, program: Option<ProgramId>) -> Result<bool, Raised> {
        let layout = self.layout();
        self.clear_marks();
        self.run(program)?;
        self.machine.set(layout.steps_played, self.machine.get(layout.step) - 1);
        match self.machine.get(layout.stage) {
            stage if stage == Stage::Done as i64 => {}
            stage if stage == Stage::StepPlayed as i64 => self.conclude_step()?,
            stage if stage == Stage::RoundPlayed as i64 => self.conclude_round()?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}
