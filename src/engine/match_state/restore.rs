//! Puts a match into a state that comes from outside: a referee's message, a position, or a `given`.

use super::Match;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::compiler::{Encoding, History, Variable};

impl Match {
    pub(crate) fn give_turn(&mut self, seat: usize) {
        self.machine.set(self.game.layout().turn, seat as i64);
    }

    /// Takes over the state of a match whose game was compiled from the same rules, settings and map.
    pub(in crate::engine) fn restore_all(&mut self, source: &Match) {
        let state = ..self.layout().state_words;
        self.machine.memory[state].copy_from_slice(&source.machine.memory[state]);
    }

    /// The highest step that can be restored. It leaves ample room below the end of the step counter.
    pub(crate) const MAX_RESTORED_STEP: u64 = 1 << 40;

    /// Makes `step` the next to be played, by the seats in `alive`. If turns alternate, `turn` acts in it.
    ///
    /// The match must not be over. Those who have lost share a rank.
    pub(crate) fn restore_progress(&mut self, step: u64, alive: &[usize], turn: usize) {
        let (layout, steps_per_round) = (self.game.layout(), self.game.schema().steps_per_round);
        let played = step - 1;
        self.machine.set(layout.step, step as i64);
        self.machine.set(layout.steps_played, played as i64);
        self.machine.set(layout.round, (played / steps_per_round + 1) as i64);
        self.machine.set(layout.step_in_round, (played % steps_per_round) as i64);
        self.machine.set(layout.turn, turn as i64);
        self.machine.set(layout.alive, alive.iter().fold(0, |bits, seat| bits | 1 << seat));
        for seat in 0..layout.seats() {
            self.machine.memory[layout.eliminated_at.at(seat)] = i64::from(!alive.contains(&seat));
        }
    }

    /// Takes over the positions that `earlier` remembers of the steps before this one. Any others are unknown.
    pub(crate) fn restore_history(&mut self, earlier: &Match) {
        let Some(History { ring, last_step }) = self.layout().history else { return };
        let (played, length) = (self.steps(), u64::from(ring.len));
        let entered = earlier.machine.get(last_step) as u64;
        for step in played.saturating_sub(length)..played {
            let place = ring.at((step % length) as usize);
            let is_known = (entered.saturating_sub(length)..entered).contains(&step);
            self.machine.memory[place] = if is_known { earlier.machine.memory[place] } else { 0 };
        }
        self.machine.set(last_step, played as i64);
    }

    /// Remembers the present position, as the next step would. It does nothing in a game without `remember`.
    pub(crate) fn remember_position(&mut self) -> Result<(), Diagnostic> {
        self.run(self.game.compiled().programs.remember)
    }

    pub(crate) fn has_history(&self) -> bool {
        self.layout().history.is_some()
    }

    /// Writes a value of the variable's type, whose cells are on the board.
    ///
    /// Gives false instead if the rules could never put it there, since the compiled code relies on that.
    pub(crate) fn restore_value(&mut self, variable: &Variable, index: usize, value: &Value) -> bool {
        let slot = self.layout().variables[variable.number];
        let (mut words, mut pattern) = (Vec::new(), Vec::new());
        self.layout().encode(value, &mut words, &mut pattern);
        if slot.encoding == Encoding::Pattern {
            // A state holds only the place of a pattern among the table's.
            let mut known = self.game.dispatch_table().data.windows(pattern.len());
            let Some(place) = known.position(|stored| stored == pattern) else { return false };
            words[0] += place as i64;
        }
        let bounds = slot.array.values;
        let fits = words.iter().all(|word| (bounds.low..=bounds.high).contains(word));
        if fits {
            self.machine.memory[slot.words(index)].copy_from_slice(&words);
        }
        fits
    }
}
