//! Who plays in each game. Stored tournaments rely on this order, so it must never change.
//!
//! A cycle is one game for each pairing on each map, and a longer tournament only has more cycles. When agents
//! join, the games so far keep their numbers. The new pairings then make up the cycles that they have missed.

use serde::{Deserialize, Serialize};

use super::bad_tournament;
use super::pairings::Pairings;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::counted;

const MAX_GAMES: u64 = 1_000_000_000;

/// How large a tournament was at some time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Size {
    pub agents: usize,
    pub games_per_pairing: u64,
}

pub(super) struct Schedule {
    seats: usize,
    maps: u64,
    stages: Vec<Stage>,
    pub games: u64,
}

/// The games from one growth of the field to the next.
struct Stage {
    /// How many games the earlier stages have, and how many cycles.
    earlier_games: u64,
    earlier_cycles: u64,
    pairings: Pairings,
    /// The pairings with an agent that has just joined. They play the earlier cycles first.
    late_pairings: Vec<u64>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Fixture {
    pub map: usize,
    /// The agent in each seat. To the schedule, a team is one seat.
    pub agents: Vec<usize>,
    /// Games with the same number here have the same opening: those on one map, through one rotation of the seats.
    pub opening: u64,
}

impl Schedule {
    /// `sizes` has the tournament's size before each growth of its field, and then its size now. Sizes never shrink.
    pub fn new(sizes: &[Size], seats: usize, maps: usize) -> Result<Schedule, Diagnostic> {
        let mut schedule = Schedule { seats, maps: maps as u64, stages: Vec::new(), games: 0 };
        let mut earlier = Size::default();
        for &size in sizes {
            let pairings = Pairings::new(size.agents, seats)?;
            let is_late =
                |&pairing: &u64| pairings.members(pairing).iter().any(|&agent| agent >= earlier.agents);
            let late_pairings: Vec<u64> = match earlier.games_per_pairing {
                0 => Vec::new(),
                _ => (0..pairings.count).filter(is_late).collect(),
            };
            let made_up = (late_pairings.len() as u64).saturating_mul(earlier.games_per_pairing);
            let added = pairings.count.saturating_mul(size.games_per_pairing - earlier.games_per_pairing);
            let (earlier_games, earlier_cycles) = (schedule.games, earlier.games_per_pairing);
            schedule.stages.push(Stage { earlier_games, earlier_cycles, pairings, late_pairings });
            schedule.games =
                made_up.saturating_add(added).saturating_mul(schedule.maps).saturating_add(earlier_games);
            if schedule.games > MAX_GAMES {
                return Err(bad_tournament(format!(
                    "this tournament passes the limit of {}",
                    counted(MAX_GAMES, "game")
                ))
                .with_help("lower `--games`, which counts for each pairing on each map"));
            }
            earlier = size;
        }
        Ok(schedule)
    }

    /// Games are numbered from 1.
    pub fn fixture(&self, number: u64) -> Fixture {
        let stage = &self.stages[self.stages.partition_point(|stage| stage.earlier_games < number) - 1];
        let (pass, pairing) = stage.pass_and_pairing(number - 1 - stage.earlier_games, self.maps);
        let (cycle, map) = ((pass / self.maps) as usize, (pass % self.maps) as usize);
        let members = stage.pairings.members(pairing);
        // The agents move on by one seat with each cycle and map. After a full rotation, their order changes.
        let rotation = cycle / members.len();
        let places = arrangement(self.seats, rotation);
        Fixture {
            map,
            agents: places.iter().map(|place| members[(place + cycle + map) % members.len()]).collect(),
            opening: rotation as u64 * self.maps + map as u64,
        }
    }
}

impl Stage {
    /// A pass is one game for each pairing on one map. `index` counts this stage's games from 0.
    fn pass_and_pairing(&self, index: u64, maps: u64) -> (u64, u64) {
        let (earlier_passes, late) = (self.earlier_cycles * maps, self.late_pairings.len() as u64);
        match index.checked_sub(earlier_passes * late) {
            None => (index / late, self.late_pairings[(index % late) as usize]),
            Some(rest) => (earlier_passes + rest / self.pairings.count, rest % self.pairings.count),
        }
    }
}

/// Permutation number `index` of the seats, among those that keep seat 0 in place. `index` wraps around.
fn arrangement(seats: usize, mut index: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..seats).collect();
    for seat in 1..seats {
        let choices = seats - seat;
        places.swap(seat, seat + index % choices);
        index /= choices;
    }
    places
}
