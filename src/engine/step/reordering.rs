//! Runs the actions of a priority in another order than the seats', to see whether the order matters.

use super::Step;
use crate::engine::{MAX_SEATS, Rng, set_bits};
use crate::vm::Raised;

/// Every seat once. Among actions of one priority, the one whose seat stands earlier here runs first.
pub(crate) type Order = [usize; MAX_SEATS];

pub(crate) const SEAT_ORDER: Order = [0, 1, 2, 3, 4, 5, 6, 7];

pub(crate) struct Reordering<'a> {
    pub order: Order,
    pub streams: &'a mut Streams,
}

/// The state of the match's generator as each seat's action begins, and as each priority ends.
///
/// A step fills in what is missing with what it finds. So default streams give the ordinary draws,
/// and used ones give each action the same draws again, in any order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Streams {
    actions: [Option<i64>; MAX_SEATS],
    /// By the first seat that acts in the priority.
    after_priority: [Option<i64>; MAX_SEATS],
    pub has_action_drawn: bool,
}

impl Streams {
    /// Streams that do not run into each other, however many draws each action makes.
    pub fn independent(rng: &mut Rng) -> Streams {
        let mut fresh = || std::array::from_fn(|_| Some(rng.next() as i64));
        Streams { actions: fresh(), after_priority: fresh(), has_action_drawn: false }
    }
}

impl Reordering<'_> {
    /// Runs the actions of `seats`, which have one priority.
    pub(super) fn act(&mut self, step: &mut Step, seats: i64) -> Result<(), Raised> {
        let (Some(first), generator) = (set_bits(seats).next(), step.layout().generator) else {
            return Ok(());
        };
        for seat in self.order.into_iter().filter(|&seat| seats >> seat & 1 == 1) {
            let stream = *self.streams.actions[seat].get_or_insert(step.machine.get(generator));
            step.machine.set(generator, stream);
            let outcome = step.act(seat);
            self.streams.has_action_drawn |= step.machine.get(generator) != stream;
            outcome?;
        }
        let stream = *self.streams.after_priority[first].get_or_insert(step.machine.get(generator));
        step.machine.set(generator, stream);
        Ok(())
    }
}
