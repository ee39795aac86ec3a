//! What alpha-beta has found out about the positions that it has searched.

use crate::agents::clock::Budget;
use crate::engine::{Action, Fingerprint};

/// These keep the table under 50 MB, and its making within a small share of the time for one action.
const MIN_ENTRIES: u64 = 1 << 8;
const MAX_ENTRIES: u64 = 1 << 20;
const ENTRIES_PER_MILLISECOND: u64 = 1024;

/// The depth of a value that rests on no estimate, and so holds at any depth.
pub(super) const TO_THE_END: u32 = u32::MAX;

/// A newer entry takes the place of any older one in its slot.
pub(super) struct Transpositions(Vec<Option<Entry>>);

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: Fingerprint,
    pub depth: u32,
    /// For the side that chooses.
    pub value: i64,
    pub bound: Bound,
    pub best: Option<Action>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

impl Transpositions {
    pub fn new(budget: Budget) -> Transpositions {
        let wanted = match budget {
            Budget::Count(nodes) => nodes,
            Budget::Time(time) => time.as_millis() as u64 * ENTRIES_PER_MILLISECOND,
        };
        Transpositions(vec![None; wanted.clamp(MIN_ENTRIES, MAX_ENTRIES).next_power_of_two() as usize])
    }

    pub fn get(&self, key: Fingerprint) -> Option<Entry> {
        self.0[key.slot(self.0.len())].filter(|entry| entry.key == key)
    }

    pub fn insert(&mut self, entry: Entry) {
        let slot = entry.key.slot(self.0.len());
        self.0[slot] = Some(entry);
    }
}

impl Entry {
    /// Whether the entry settles a search to `depth` for a value between `alpha` and `beta`.
    pub fn settles(&self, depth: u32, alpha: i64, beta: i64) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.value >= beta,
                Bound::AtMost => self.value <= alpha,
            }
    }
}
