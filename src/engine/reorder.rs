//! Plays a step with the actions of each priority in any order, to see whether the order matters.

use super::Hook;
use super::step::Step;
use super::{Game, Match, Play, Plays, Rng, StepError, set_bits};

use crate::lang::check::MAX_SEATS;

/// Every seat once. Among actions of one priority, the earlier seat's runs first.
pub(crate) type Order = [usize; MAX_SEATS];

pub(crate) const SEAT_ORDER: Order = [0, 1, 2, 3, 4, 5, 6, 7];

/// Where the generator stands for each seat's action, and for all that follows the actions.
///
/// A step fills in what is missing with what it finds. So default streams give the ordinary draws,
/// and used ones give each action the same draws again, in any order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Streams {
    actions: [Option<i64>; MAX_SEATS],
    hooks: Option<i64>,
    pub has_action_drawn: bool,
}

impl Streams {
    /// Streams that do not run into each other, however many draws each action makes.
    pub fn independent(rng: &mut Rng) -> Streams {
        let mut fresh = || Some(rng.next() as i64);
        Streams { actions: std::array::from_fn(|_| fresh()), hooks: fresh(), has_action_drawn: false }
    }
}

impl Match {
    /// Like [`Match::advance`], but an illegal action is an error even if the game has `on illegal`.
    pub(crate) fn advance_in_order(
        &mut self,
        plays: &Plays,
        mut order: Order,
        streams: &mut Streams,
    ) -> Result<(), StepError> {
        let (acting, game) = (self.acting_bits(), &self.game);
        let mut step = Step { game, table: game.dispatch_table(), machine: &mut self.machine };
        let legal = step.judge(acting, plays)?;
        if let Some(seat) = set_bits(acting & !legal).find(|&seat| matches!(plays[seat], Play::Act(_))) {
            return Err(StepError::Illegal(seat));
        }
        step.pay(legal)?;
        step.deal_with_illegal(acting & !legal, plays)?;

        let (order, generator) = (&mut order[..game.players().len()], game.layout().generator);
        order.sort_by_key(|&seat| game.priority_of(plays[seat]));
        for &seat in order.iter().filter(|&&seat| legal >> seat & 1 == 1) {
            let stream = *streams.actions[seat].get_or_insert(step.machine.get(generator));
            step.machine.set(generator, stream);
            let outcome = step.act(1 << seat);
            streams.has_action_drawn |= step.machine.get(generator) != stream;
            outcome?;
        }
        let stream = *streams.hooks.get_or_insert(step.machine.get(generator));
        step.machine.set(generator, stream);
        step.run_hook(Hook::AfterStep, game.compiled().programs.hooks.get(&Hook::AfterStep).copied())?;
        Ok(step.conclude_step()?)
    }

    /// About how many operations the last step or listing took, at most, with a copy of the state.
    pub(crate) fn recent_work(&self) -> u64 {
        let counted = self.machine.get(self.layout().work) as u64;
        self.game.compiled().work_bound.unwrap_or(counted) + 8 * self.layout().state_words as u64
    }
}

impl Game {
    /// Only an action has one.
    pub(crate) fn priority_of(&self, play: Play) -> Option<usize> {
        match play {
            Play::Act(action) => Some(self.schema().rows[action.row()].priority),
            Play::Nothing | Play::Forfeit(_) => None,
        }
    }
}
