//! Looks an action's row up in the table, and hands its arguments to the row's routine.

use super::{Play, Plays, Step};
use crate::compiler::Routine;
use crate::engine::Action;
use crate::vm::Raised;

impl<'a> Step<'a> {
    /// Whether an action is legal now. This also keeps its costs and `let`s, for the later stages.
    #[inline]
    pub fn is_legal(&mut self, seat: usize, action: Action) -> Result<bool, Raised> {
        self.hand_over(seat, action);
        let judge = self.routine_of(seat).by_seat[seat].judge;
        self.run(judge)?;
        Ok(judge.is_none() || self.machine.get(self.layout().answer) != 0)
    }

    /// Prepares every seat's action for a fused program. Gives false if an acting player has none.
    #[inline(always)]
    pub(super) fn hand_over_all(&mut self, acting: i64, plays: &Plays) -> bool {
        for (seat, &play) in plays.iter().enumerate().take(self.layout().seats()) {
            if acting >> seat & 1 == 0 {
                self.clear_choice(seat);
            } else if let Play::Act(action) = play {
                self.hand_over(seat, action);
            } else {
                return false;
            }
        }
        true
    }

    /// Puts an action's arguments where its routine looks for them, and sets what `action is` will find.
    #[inline(always)]
    pub(super) fn hand_over(&mut self, seat: usize, action: Action) {
        let row = &self.table.rows[action.row()];
        let memory = &mut self.machine.memory[..];
        for &(address, word) in &row.handovers[seat] {
            memory[address] = word;
        }
        if row.choices.is_empty() {
            return;
        }
        for (slot, choice) in self.game.compiled().routines[row.routine].chosen.iter().zip(&row.choices) {
            let words = choice.universe.words(choice.index_in(action.choice as usize));
            let address = slot.array.at(seat * slot.width);
            memory[address] = words[0];
            if slot.width > 1 {
                memory[address + 1] = words[1];
            }
        }
    }

    /// Makes `action is` find that a seat chose nothing.
    #[inline(always)]
    pub(super) fn clear_choice(&mut self, seat: usize) {
        let (layout, memory) = (self.layout(), &mut self.machine.memory[..]);
        memory[layout.chosen_row.at(seat)] = 0;
        memory[layout.chosen_family.at(seat)] = 0;
    }

    /// The routine that a seat's action was last handed to.
    #[inline(always)]
    pub(super) fn routine_of(&self, seat: usize) -> &'a Routine {
        &self.game.compiled().routines[self.machine.memory[self.layout().chosen_routine.at(seat)] as usize]
    }
}
