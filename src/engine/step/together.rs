//! Runs several actions together: each on its own copy of the variables, after which their changes are merged.

use std::ops::Range;

use super::Step;
use crate::compiler::{Copies, Encoding, Order, Writer};
use crate::engine::journal::{Actor, Event};
use crate::engine::set_bits;
use crate::vm::Raised;

/// One value of a variable, while it is merged.
struct Place {
    variable: usize,
    index: usize,
    /// Its words, counted from the start of a copy.
    words: Range<usize>,
}

impl Step<'_> {
    /// The generator and the marks are no variables. So draws go in seat order, and every `lose` and `cancel` counts.
    pub(super) fn act_together(&mut self, seats: i64, order: &Order) -> Result<(), Raised> {
        let layout = self.layout();
        let copies = layout.copies.expect("a game with `together` has room for copies");
        let (variables, size) = (copies.first..layout.state_words, copies.before.len as usize);
        let cancelled = self.machine.get(layout.cancelled);
        self.machine.memory.copy_within(variables.clone(), copies.before.at(0));
        for seat in set_bits(seats) {
            if cancelled >> seat & 1 == 1 {
                self.machine.record(Actor::Player(seat), || Some(Event::Skipped));
                continue;
            }
            self.machine.memory[copies.writers.at(seat * size)..][..size].fill(0);
            self.run_action(seat)?;
            self.machine.memory.copy_within(variables.clone(), copies.after.at(seat * size));
            self.machine.memory.copy_within(copies.before.at(0)..copies.before.at(size), copies.first);
        }
        self.merge(seats & !cancelled, copies, order)
    }

    /// Brings the changes of `seats` into the variables, which are as they were before.
    fn merge(&mut self, seats: i64, copies: Copies, order: &Order) -> Result<(), Raised> {
        for (variable, slot) in self.layout().variables.iter().enumerate() {
            for index in 0..slot.array.len as usize / slot.width {
                let words = slot.words(index);
                let place =
                    Place { variable, index, words: words.start - copies.first..words.end - copies.first };
                let memory = &self.machine.memory;
                let has_changed =
                    |&seat: &usize| memory[words.clone()] != memory[copy_of(copies, seat, &place)];
                let changers = set_bits(seats).filter(has_changed).fold(0, |bits, seat| bits | 1 << seat);
                match slot.encoding {
                    _ if changers == 0 => {}
                    Encoding::Cells | Encoding::Bits(_) => self.merge_set(&place, changers, copies),
                    Encoding::Word | Encoding::Pair | Encoding::Pattern => {
                        self.merge_value(&place, changers, copies, order)?
                    }
                }
            }
        }
        Ok(())
    }

    /// A member that any action added or removed changes sides. No two actions can disagree about one.
    fn merge_set(&mut self, place: &Place, changers: i64, copies: Copies) {
        let memory = &mut self.machine.memory;
        for (at, word) in place.words.clone().enumerate() {
            let before = memory[copies.first + word];
            let flipped =
                set_bits(changers).map(|seat| before ^ memory[copy_of(copies, seat, place).start + at]);
            memory[copies.first + word] ^= flipped.fold(0, |all, bits| all | bits);
        }
    }

    fn merge_value(
        &mut self,
        place: &Place,
        changers: i64,
        copies: Copies,
        order: &Order,
    ) -> Result<(), Raised> {
        let memory = &self.machine.memory;
        let writer = |seat: usize| {
            Writer::of(memory[copies.writers.at(seat * copies.before.len as usize + place.words.start)])
        };
        if changers.count_ones() > 1 && set_bits(changers).all(|seat| !writer(seat).replaces) {
            return self.add_up(place, changers, copies, order);
        }
        let first = changers.trailing_zeros() as usize;
        let agreed = copy_of(copies, first, place);
        if let Some(other) =
            set_bits(changers).find(|&seat| memory[copy_of(copies, seat, place)] != memory[agreed.clone()])
        {
            return Err(Raised {
                site: writer(other).site,
                words: [writer(first).site.0.into(), place.index as i64],
            });
        }
        self.machine.memory.copy_within(agreed, copies.first + place.words.start);
        Ok(())
    }

    fn add_up(&mut self, place: &Place, changers: i64, copies: Copies, order: &Order) -> Result<(), Raised> {
        let (address, bounds) =
            (copies.first + place.words.start, self.layout().bounds(place.variable, place.index));
        let before = self.machine.memory[address];
        let change = |seat: usize| {
            i128::from(self.machine.memory[copy_of(copies, seat, place).start]) - i128::from(before)
        };
        let total: i128 = set_bits(changers).map(change).sum();
        let Ok(sum) = i64::try_from(i128::from(before) + total) else {
            return Err(Raised { site: order.overflow, words: [0; 2] });
        };
        let after = sum.clamp(bounds.low, bounds.high);
        self.machine.memory[address] = after;
        let rule = &self.game.compiled().sites[order.overflow.0 as usize].span;
        self.machine.record(Actor::Together, || {
            Some(Event::Summed {
                variable: place.variable,
                index: place.index,
                before,
                after,
                span: rule.clone(),
            })
        });
        Ok(())
    }
}

/// The addresses of a value as one seat's action left it.
fn copy_of(copies: Copies, seat: usize, place: &Place) -> Range<usize> {
    let start = copies.after.at(seat * copies.before.len as usize);
    start + place.words.start..start + place.words.end
}
