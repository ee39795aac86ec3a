//! Looks an action's row up in the table, and hands its arguments to the row's routine.

use super::{Play, Plays, Step};
use crate::compiler::Routine;
use crate::engine::Action;
use crate::vm::Raised;

impl<'a> Step<'a> {
    /// Whether an action is legal now. This also keeps its costs and `let`s, for the later stages.
    #[inline]
    pub fn is_legal(&mut self, seat: usize, action: Action) -> Result<bool, Raised> {
        let judge = self.hand_over(seat, action).by_seat[seat].judge;
        self.run(judge)?;
        Ok(judge.is_none() || self.machine.get(self.layout().answer) != 0)
    }

    /// Prepares every seat's action for the fused step. Gives false if an acting player has none.
    #[inline]
    pub(super) fn hand_over_all(&mut self, acting: i64, plays: &Plays) -> bool {
        for (seat, &play) in plays.iter().enumerate().take(self.layout().seats()) {
            if acting >> seat & 1 == 0 {
                self.announce(seat, None);
            } else if let Play::Act(action) = play {
                self.hand_over(seat, action);
                self.announce(seat, Some(action));
            } else {
                return false;
            }
        }
        true
    }

    /// Puts an action's arguments where its routine looks for them, and gives the routine.
    #[inline(always)]
    fn hand_over(&mut self, seat: usize, action: Action) -> &'a Routine {
        let row = &self.table.rows[action.row()];
        let (routine, layout) = (&self.game.compiled().routines[row.routine], self.layout());
        let memory = &mut self.machine.memory[..];
        memory[layout.chosen_routine.at(seat)] = row.routine as i64;
        for (&address, &word) in routine.by_seat[seat].argument_addresses.iter().zip(&row.arguments) {
            memory[address] = word;
        }
        for (slot, choice) in routine.chosen.iter().zip(&row.choices) {
            let words = choice.universe.words(choice.index_in(action.choice as usize));
            for (address, word) in slot.words(seat).zip(words) {
                memory[address] = word;
            }
        }
        routine
    }

    /// Sets what `action is` will find that a seat chose.
    #[inline(always)]
    pub(super) fn announce(&mut self, seat: usize, action: Option<Action>) {
        let (row, layout) = (action.map(|action| &self.table.rows[action.row()]), self.layout());
        let family = row.map_or(0, |row| self.game.compiled().routines[row.routine].family + 1);
        self.machine.memory[layout.chosen_row.at(seat)] = row.map_or(0, |row| row.mark);
        self.machine.memory[layout.chosen_family.at(seat)] = family as i64;
    }

    /// The routine that a seat's action was last handed to.
    #[inline(always)]
    pub(super) fn routine_of(&self, seat: usize) -> &'a Routine {
        &self.game.compiled().routines[self.machine.memory[self.layout().chosen_routine.at(seat)] as usize]
    }
}
