//! The memory that a match's programs run in.

use super::journal::{Actor, Event, Journal};
use super::{Forfeit, Game, MAX_SEATS};
use crate::compiler::Table;
use crate::vm::Raised;
use crate::vm::ir::{Array, ProgramId};

/// The parts of a match that change. They are apart from the game so that both can be borrowed.
pub(super) struct Machine {
    /// The state, followed by the programs' working space.
    pub memory: Vec<i64>,
    pub journal: Option<Box<Journal>>,
    /// By seat. No rule can read a forfeit, so they are kept outside `memory`.
    pub forfeits: [Option<Forfeit>; MAX_SEATS],
}

impl Machine {
    #[inline]
    pub fn get(&self, word: Array) -> i64 {
        self.memory[word.at(0)]
    }

    #[inline]
    pub fn set(&mut self, word: Array, value: i64) {
        self.memory[word.at(0)] = value;
    }

    /// The bits of the seats that act in the next step.
    #[inline]
    pub fn acting(&self, game: &Game) -> i64 {
        acting_bits(game)(&self.memory)
    }

    /// Empties the journal, which holds the entries of one step.
    #[inline(always)]
    pub fn begin_entries(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.clear();
        }
    }

    #[inline(always)]
    pub fn record(&mut self, actor: Actor, event: impl FnOnce() -> Option<Event>) {
        if let Some(journal) = &mut self.journal {
            journal.record(actor, event());
        }
    }

    #[inline(always)]
    pub fn run(&mut self, game: &Game, table: &Table, program: Option<ProgramId>) -> Result<(), Raised> {
        match (program, &mut self.journal) {
            (None, _) => Ok(()),
            (Some(program), None) => game.executable().run(program, &mut self.memory, &table.data),
            (Some(program), Some(journal)) => journal.observe(game, table, program, &mut self.memory),
        }
    }

    /// Does `work` with a journal of its own, and gives that journal too.
    pub fn with_fresh_journal<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> (T, Box<Journal>) {
        let outer = self.journal.replace(Box::default());
        let result = work(self);
        let fresh = std::mem::replace(&mut self.journal, outer).unwrap_or_default();
        if let Some(outer) = &mut self.journal {
            outer.decisions.add_all(&fresh.decisions);
        }
        (result, fresh)
    }
}

/// Gives a way to read from a state the bits of the seats that act in its next step.
#[inline]
pub(super) fn acting_bits(game: &Game) -> impl Fn(&[i64]) -> i64 + use<> {
    let (layout, turns_alternate) = (game.layout(), game.schema().turns_alternate);
    let [is_over, turn, alive] = [layout.is_over.at(0), layout.turn.at(0), layout.alive.at(0)];
    move |state| match (state[is_over] != 0, turns_alternate) {
        (true, _) => 0,
        (false, true) => 1 << state[turn],
        (false, false) => state[alive],
    }
}
