//! Tells which games are evidence of the agents' strength, and which only repeat an earlier game.
//!
//! Two agents that always play the same game from the same start give one piece of evidence, however often
//! they meet. But agents that draw at random also repeat a game now and then, above all in a small game, and
//! leaving those repeats out would bias their ratings. So a pairing's repeats count only once the pairing has
//! played two different games from one start. The outcome does not depend on the order of the games.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::record::{Ending, Record};
use crate::engine::Forfeit;

/// The agent and the place of each side.
pub(super) type Placings = Vec<(usize, usize)>;

#[derive(Default)]
pub(super) struct Repeats {
    /// A hash of each distinct game.
    seen: FxHashSet<u64>,
    /// By the agents of a pairing, in rising order.
    pairings: FxHashMap<Vec<usize>, Pairing>,
}

#[derive(Default)]
struct Pairing {
    varies: bool,
    /// By a hash of the map, the seating and the opening: the first game from that start. It is empty once the pairing varies.
    first_games: FxHashMap<u64, u64>,
    /// How many repeats with each result do not count so far.
    uncounted: FxHashMap<Placings, u64>,
}

pub(super) struct RepeatCheck {
    /// Whether the game is the first of its kind.
    pub is_new: bool,
    /// Whether its pairing has played two different games from one start.
    pub pairing_varies: bool,
    /// The finished games that count from now on, each with a number of times. This game may be among them.
    pub evidence: Vec<(Placings, u64)>,
}

impl Repeats {
    pub fn add(&mut self, record: &Record, placings: &Placings) -> RepeatCheck {
        let mut agents: Vec<usize> = placings.iter().map(|&(agent, _)| agent).collect();
        let start = FxBuildHasher.hash_one((record.map, &agents, &record.opening));
        // A game whose plays are not known is taken to differ from all others.
        let plays = record.plays.as_ref().ok_or(record.game);
        let game = FxBuildHasher.hash_one((start, plays, record.result, record.steps, placings));
        let is_new = self.seen.insert(game);

        agents.sort_unstable();
        agents.dedup();
        let pairing = self.pairings.entry(agents).or_default();
        if !pairing.varies
            && !depends_on_the_machine(record)
            && *pairing.first_games.entry(start).or_insert(game) != game
        {
            (pairing.varies, pairing.first_games) = (true, FxHashMap::default());
        }
        let mut evidence = Vec::new();
        if record.result != Ending::Unfinished && is_new {
            evidence.push((placings.clone(), 1));
        } else if record.result != Ending::Unfinished {
            *pairing.uncounted.entry(placings.clone()).or_default() += 1;
        }
        if pairing.varies {
            evidence.extend(pairing.uncounted.drain());
        }
        RepeatCheck { is_new, pairing_varies: pairing.varies, evidence }
    }

    pub fn distinct_games(&self) -> u64 {
        self.seen.len() as u64
    }

    /// How many finished games add nothing to the ratings.
    pub fn uncounted(&self) -> u64 {
        self.pairings.values().flat_map(|pairing| pairing.uncounted.values()).sum()
    }
}

/// A repeatable bot may still run out of time or memory in one game and not in the next.
fn depends_on_the_machine(record: &Record) -> bool {
    record.seats.iter().any(|seat| matches!(seat.forfeit(), Some(Forfeit::Timeout | Forfeit::Memory)))
}
