//! The ways to choose who plays a game, in an order that stored tournaments rely on.
//!
//! Think of the agents as standing in a circle. The pairings of one shape, such as an agent with the
//! third after it, follow each other around the circle, so everyone plays about equally often at any time.

use super::bad_tournament;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::{counted, thousands};

const MAX_AGENTS: usize = 500;
const MAX_PAIRINGS: u64 = 1_000_000;

pub(super) struct Pairings {
    agents: usize,
    shapes: Vec<Shape>,
    pub count: u64,
}

struct Shape {
    /// The index, within a cycle, of the first pairing of this shape.
    start: u64,
    /// How far around the circle each member is from the next.
    gaps: Vec<usize>,
}

impl Pairings {
    pub fn new(agents: usize, seats: usize) -> Result<Pairings, Diagnostic> {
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
        Ok(Pairings { agents, shapes: shapes(agents, members), count: pairings })
    }

    /// The agents of a pairing. Pairings are numbered from 0.
    pub fn members(&self, pairing: u64) -> Vec<usize> {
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
