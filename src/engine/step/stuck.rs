//! `on stuck`: what happens between steps when a player who is next to act has no legal action.

use super::Step;
use crate::engine::journal::{Actor, Event};
use crate::engine::set_bits;
use crate::vm::Raised;

impl Step<'_> {
    /// If a judging puts the player out and the match goes on, the turn passes, and the next player is asked too.
    pub fn on_stuck(&mut self) -> Result<(), Raised> {
        let (layout, programs) = (self.layout(), &self.game.compiled().programs.on_stuck);
        if programs.is_empty() {
            return Ok(());
        }
        let mut moment =
            self.moment(self.machine.get(layout.steps_played), self.game.compiled().schedule.len());
        let mut asked = 0;
        loop {
            let (acting, mut stuck) = (self.machine.acting(self.game) & !asked, 0);
            asked |= acting;
            for seat in set_bits(acting) {
                self.run(programs[seat].can_act)?;
                stuck |= i64::from(self.machine.get(layout.answer) == 0) << seat;
            }
            if stuck == 0 {
                return Ok(());
            }
            for seat in set_bits(stuck) {
                self.machine.record(Actor::OnStuck, || Some(Event::Stuck { seat }));
                self.run(programs[seat].hook)?;
            }
            if self.judge_results(moment)? {
                return Ok(());
            }
            moment += 1;
            self.pass_turn(self.machine.get(layout.turn));
        }
    }
}
