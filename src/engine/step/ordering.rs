//! Runs the actions of a priority that has an `order`.

use super::{Policy, Step};
use crate::engine::journal::Actor;
use crate::engine::set_bits;
use crate::vm::Raised;

impl Step<'_> {
    /// Runs the actions of `seats` from the highest key down. Those with equal keys run together or in turn.
    #[inline(never)]
    pub(super) fn act_in_order(
        &mut self,
        priority: usize,
        seats: i64,
        policy: &mut Policy,
    ) -> Result<(), Raised> {
        let order = &self.game.compiled().programs.orders[&priority];
        if seats.count_ones() < 2 {
            return self.act_in_turn(seats, policy);
        }
        // Without `by`, the keys may be those of another priority.
        let keys = self.layout().order_keys;
        for seat in set_bits(seats) {
            self.machine.memory[keys.at(seat)] = 0;
            self.machine.record(Actor::Player(seat), || None);
            self.run(order.keys.get(seat).copied().flatten())?;
        }
        let mut waiting = seats;
        while let Some(highest) = set_bits(waiting).map(|seat| self.machine.memory[keys.at(seat)]).max() {
            let tied = set_bits(waiting).filter(|&seat| self.machine.memory[keys.at(seat)] == highest);
            let tied = tied.fold(0_i64, |bits, seat| bits | 1 << seat);
            if order.is_together && tied.count_ones() > 1 {
                self.act_together(tied, order)?;
            } else {
                self.act_in_turn(tied, policy)?;
            }
            waiting &= !tied;
        }
        Ok(())
    }
}
