//! The states of many matches, side by side.

use std::ops::Range;

use super::Match;
use crate::engine::{Forfeit, Game, MAX_SEATS, Observations, Seats};

/// Holds only what lasts from step to step. A [`Match`] also has working space, which is often far larger,
/// so that a thousand of those would not fit in a processor's cache.
pub(crate) struct StateRows {
    width: usize,
    words: Vec<i64>,
    forfeits: Vec<[Option<Forfeit>; MAX_SEATS]>,
}

impl StateRows {
    /// Every match that is passed to its methods must be of this game.
    pub fn new(game: &Game) -> StateRows {
        StateRows { width: game.layout().state_words, words: Vec::new(), forfeits: Vec::new() }
    }

    pub fn push(&mut self, state: &Match) {
        self.words.extend_from_slice(state.state_words());
        self.forfeits.push(state.machine.forfeits);
    }

    #[inline]
    pub fn store(&mut self, row: usize, state: &Match) {
        self.words[row * self.width..][..self.width].copy_from_slice(&state.machine.memory[..self.width]);
        self.forfeits[row] = state.machine.forfeits;
    }

    #[inline]
    pub fn load(&self, row: usize, state: &mut Match) {
        state.machine.memory[..self.width].copy_from_slice(&self.words[row * self.width..][..self.width]);
        state.machine.forfeits = self.forfeits[row];
    }

    #[inline]
    pub fn alive(&self, game: &Game, row: usize) -> Seats {
        Seats::of_bits(self.words[row * self.width + game.layout().alive.at(0)])
    }

    #[inline]
    pub fn observations<'a>(&'a self, game: &'a Game, rows: Range<usize>, seat: usize) -> Observations<'a> {
        Observations::new(game, &self.words[rows.start * self.width..rows.end * self.width], seat)
    }
}

impl Match {
    pub(in crate::engine) fn state_words(&self) -> &[i64] {
        &self.machine.memory[..self.layout().state_words]
    }
}
