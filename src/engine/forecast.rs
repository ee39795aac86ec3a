//! What a player can work out alone, before a round of several steps is played.

use super::Hook;
use super::Variable;
use super::step::Step;
use super::{Action, Match, Play, Plays};
use crate::base::value::Type;

use crate::vm::Raised;

impl Match {
    /// Replaces the source of the match's random draws. A copy that an agent gets must not foretell them.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.machine.set(self.game.layout().generator, seed as i64);
    }

    /// How many steps the round has yet to run, counting the next.
    pub(crate) fn steps_left_in_round(&self) -> u64 {
        self.game.schema().steps_per_round - self.machine.get(self.layout().step_in_round) as u64
    }

    /// Whether the next step is the first of its round.
    pub(crate) fn begins_round(&self) -> bool {
        self.machine.get(self.layout().step_in_round) == 0
    }

    /// What a legal action would cost now: each stat that it lowers, and by how much.
    pub(crate) fn costs(&self, seat: usize, action: Action) -> Vec<(&str, i128)> {
        if self.game.dispatch_table().rows[action.row()].costs.is_empty() {
            return Vec::new();
        }
        let mut paid = self.clone();
        let mut step = paid.next_step();
        // A cost that fails is reported if the action is played.
        _ = step.is_legal(seat, action).and_then(|_| step.pay(1 << seat));
        let stats = self.game.schema().variables.iter().filter(|stat| stat.is_stat() && stat.ty == Type::Int);
        let cost = |stat: &Variable| {
            i128::from(self.value(stat, seat).int()) - i128::from(paid.value(stat, seat).int())
        };
        stats.map(|stat| (stat.name.as_str(), cost(stat))).filter(|&(_, amount)| amount != 0).collect()
    }

    /// Moves on one step, in which nobody acts but `seat`, if it has the turn. It must not be a round's last.
    ///
    /// `after step` runs, but no result is judged: the player must plan on even if this would end the match.
    pub(crate) fn foresee(&mut self, seat: usize, play: Play) {
        let mut plays = Plays::default();
        plays[seat] = play;
        let acting = self.acting_bits() & 1 << seat;
        let mut step = self.next_step();
        // This state may never come about, so a rule that fails on it is no error in the match.
        _ = step.play_alone(acting, &plays);
        step.skip_results();
    }
}

impl Step<'_> {
    fn play_alone(&mut self, acting: i64, plays: &Plays) -> Result<(), Raised> {
        let legal = self.judge(acting, plays)?;
        self.pay(legal)?;
        self.deal_with_illegal(acting & !legal, plays)?;
        self.act(legal)?;
        self.run_hook(Hook::AfterStep, self.game.compiled().programs.hooks.get(&Hook::AfterStep).copied())
    }

    #[inline]
    pub(super) fn skip_results(&mut self) {
        let layout = self.layout();
        self.machine.set(layout.steps_played, self.machine.get(layout.step));
        self.machine.set(layout.step_in_round, self.machine.get(layout.step_in_round) + 1);
        self.move_on();
    }
}
