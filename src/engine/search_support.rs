//! What a search asks of the many states that it passes through. None of it allocates.

use super::Match;
use crate::base::diagnostic::Diagnostic;
use crate::lang::check::MAX_SEATS;

/// A hash of some words, strong enough to stand for them in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub const EMPTY: Fingerprint = Fingerprint(0x243f_6a88_85a3_08d3);

    pub fn with(self, word: u64) -> Fingerprint {
        // Both halves of the product are kept. With only the low one, a board's last cells would collide.
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        Fingerprint(product as u64 ^ (product >> 64) as u64)
    }
}

impl Match {
    /// Stands for all of the state but its source of random draws.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let (state, generator) = (&self.machine.memory[..self.layout().state_words], self.layout().generator);
        let words = state[..generator.at(0)].iter().chain(&state[generator.at(1)..]);
        words.fold(Fingerprint::EMPTY, |fingerprint, &word| fingerprint.with(word as u64))
    }

    /// A word that changes with every random draw.
    pub(crate) fn generator(&self) -> i64 {
        self.machine.get(self.layout().generator)
    }

    /// Whether a player has won, and how long it lasted. The greater ranks higher, whatever the scores.
    pub(crate) fn fate(&self, seat: usize) -> (bool, i64) {
        let eliminated_at = self.machine.memory[self.layout().eliminated_at.at(seat)];
        let has_won = self.machine.get(self.layout().winners) >> seat & 1 == 1;
        (has_won, if eliminated_at == 0 { i64::MAX } else { eliminated_at })
    }

    /// A `score` may make sense only at the end, so one that fails sooner gives nothing, and no error.
    pub(crate) fn scores_so_far(&mut self) -> Result<Option<[i64; MAX_SEATS]>, Diagnostic> {
        match self.scores_by_seat() {
            Err(_) if !self.is_over() => Ok(None),
            scores => scores.map(Some),
        }
    }

    /// They are all 0 in a game without `score`.
    pub(crate) fn scores_by_seat(&mut self) -> Result<[i64; MAX_SEATS], Diagnostic> {
        let mut scores = [0; MAX_SEATS];
        if let Some(program) = self.game.compiled().programs.scores {
            self.run(Some(program))?;
            let (first, seats) = (self.layout().scores.at(0), self.layout().seats());
            scores[..seats].copy_from_slice(&self.machine.memory[first..first + seats]);
        }
        Ok(scores)
    }
}
