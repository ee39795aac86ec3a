//! Who plays in each game. Stored tournaments rely on this order, so it must never change.
//!
//! A cycle is one game for each pairing on each map, and a longer tournament only has more cycles.
//! Think of the agents as standing in a circle. The pairings of one shape, such as an agent with the
//! third after it, follow each other around the circle, so everyone plays about equally often at any time.

use super::bad_tournament;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::{counted, thousands};

const MAX_AGENTS: usize = 500;
const MAX_PAIRINGS: u64 = 1_000_000;
const MAX_GAMES: u64 = 1_000_000_000;

pub(super) struct Schedule {
    agents: usize,
    seats: usize,
    maps: u64,
    shapes: Vec<Shape>,
    /// How many ways there are to choose who plays a game.
    pub pairings: u64,
    pub games: u64,
}

struct Shape {
    /// The index, within a cycle, of the first pairing of this shape.
    start: u64,
    /// How far around the circle each member is from the next.
    gaps: Vec<usize>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Fixture {
    pub map: usize,
    /// The agent in each seat.
    pub agents: Vec<usize>,
}

impl Schedule {
    pub fn new(agents: usize, seats: usize, maps: usize, cycles: u64) -> Result<Schedule, Diagnostic> {
        if !(2..=MAX_AGENTS).contains(&agents) {
            return Err(bad_tournament(format!(
                "a tournament needs from 2 to {MAX_AGENTS} agents, but was given {agents}"
            ))
            .with_help("name them after the game, or in a file given with `--roster`"));
        }
        let members = agents.min(seats);
        let pairings =
            (0..members).fold(1, |ways: u128, taken| ways * (agents - taken) as u128 / (taken + 1) as u128);
        let pairings = u64::try_from(pairings).unwrap_or(u64::MAX);
        if pairings > MAX_PAIRINGS {
            let (pairings, limit) = (counted(pairings, "pairing"), thousands(MAX_PAIRINGS));
            return Err(bad_tournament(format!(
                "{agents} agents in {seats} seats make {pairings}, over the limit of {limit}"
            ))
            .with_help("divide the agents into groups, with a tournament for each"));
        }
        let games = pairings.saturating_mul(maps as u64).saturating_mul(cycles);
        if games > MAX_GAMES {
            return Err(bad_tournament(format!(
                "this tournament passes the limit of {}",
                counted(MAX_GAMES, "game")
            ))
            .with_help("lower `--games`, which counts for each pairing on each map"));
        }
        Ok(Schedule { agents, seats, maps: maps as u64, shapes: shapes(agents, members), pairings, games })
    }

    /// Games are numbered from 1.
    pub fn fixture(&self, number: u64) -> Fixture {
        let (pass, pairing) = ((number - 1) / self.pairings, (number - 1) % self.pairings);
        let (cycle, map) = ((pass / self.maps) as usize, (pass % self.maps) as usize);
        let members = self.members(pairing);
        // The agents move on by one seat with each cycle and map. After a full rotation, their order changes.
        let places = arrangement(self.seats, cycle / members.len());
        Fixture {
            map,
            agents: places.iter().map(|place| members[(place + cycle + map) % members.len()]).collect(),
        }
    }

    fn members(&self, pairing: u64) -> Vec<usize> {
        let shape = &self.shapes[self.shapes.partition_point(|shape| shape.start <= pairing) - 1];
        let mut agent = (pairing - shape.start) as usize;
        let mut members = Vec::new();
        for gap in &shape.gaps {
            members.push(agent % self.agents);
            agent += gap;
        }
        members
    }
}

fn shapes(agents: usize, members: usize) -> Vec<Shape> {
    let (mut shapes, mut start) = (Vec::new(), 0);
    each_way_to_divide(agents, members, &mut Vec::new(), &mut |gaps| {
        let turned = |by: usize| gaps[by..].iter().chain(&gaps[..by]);
        // Rotations of `gaps` describe the same shape, so only the least of them is kept.
        if (1..members).all(|by| turned(by).ge(gaps)) {
            shapes.push(Shape { start, gaps: gaps.to_vec() });
            // A symmetric shape repeats before it has gone round the whole circle, and so has fewer pairings.
            let period = (1..members).find(|&by| turned(by).eq(gaps)).unwrap_or(members);
            start += (agents * period / members) as u64;
        }
    });
    shapes
}

fn each_way_to_divide(total: usize, parts: usize, chosen: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    if parts == 0 {
        return visit(chosen);
    }
    let least = if parts == 1 { total } else { 1 };
    for part in least..=total - (parts - 1) {
        chosen.push(part);
        each_way_to_divide(total - part, parts - 1, chosen, visit);
        chosen.pop();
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
