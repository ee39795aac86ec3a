//! The actions that a player has yet to play. A repeated action is stored once.

use std::collections::VecDeque;

use super::plan::Queued;

#[derive(Clone, Default)]
pub(super) struct Queue<'s> {
    pub entries: VecDeque<&'s Queued>,
    /// How many times the first entry has been played.
    played: usize,
}

impl<'s> Queue<'s> {
    pub fn front(&self) -> Option<&'s Queued> {
        self.entries.front().copied()
    }

    pub fn take_one(&mut self) -> Option<&'s Queued> {
        let first = self.front()?;
        self.played += 1;
        if self.played == first.times {
            self.entries.pop_front();
            self.played = 0;
        }
        Some(first)
    }

    pub fn len(&self) -> usize {
        self.entries.iter().map(|entry| entry.times).sum::<usize>() - self.played
    }
}
