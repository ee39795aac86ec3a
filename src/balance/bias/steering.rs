//! Steers two players towards one cell, since actions interfere most when the players are close.

use std::collections::VecDeque;

use super::trial::Trials;
use crate::base::grid::Geometry;
use crate::base::value::Type;
use crate::engine::{Game, Match, Rng, Variable};

const UNREACHABLE: u32 = u32::MAX;
const OPERATIONS_PER_CELL: u64 = 150;

/// Which stats hold the players' positions, and which terrains the players have been seen to walk on.
pub(super) struct Pathfinder {
    /// The stats that hold a cell, a set of cells or a table of them, by their numbers in the schema.
    places: Vec<usize>,
    /// For each terrain, whether a player has been seen on it. The other terrains are treated as walls.
    is_walkable: Vec<bool>,
}

pub(super) struct TargetCell {
    place: usize,
    pair: [usize; 2],
    /// For each cell, its distance from the cell where the two players are to meet.
    distances: Vec<u32>,
}

impl Pathfinder {
    pub fn new(game: &Game) -> Pathfinder {
        let is_place = |variable: &&Variable| {
            variable.is_per_seat() && !variable.is_fixed && matches!(variable.ty, Type::Cell | Type::Cells)
        };
        Pathfinder {
            places: game.schema().variables.iter().filter(is_place).map(|variable| variable.number).collect(),
            is_walkable: vec![false; game.schema().terrains.len()],
        }
    }

    pub fn learn_from(&mut self, state: &Match) {
        for (terrain, is_walkable) in state.game().schema().terrains.iter().zip(&mut self.is_walkable) {
            let stands_on_it = |place: usize, seat: usize| {
                cells_of(state, place, seat).any(|cell| terrain.indices.contains(cell))
            };
            *is_walkable = *is_walkable
                || self.places.iter().any(|&place| state.alive().any(|seat| stands_on_it(place, seat)));
        }
    }

    /// Picks a cell that both players can reach soon, and if possible at the same time.
    pub fn choose_target(
        &self,
        state: &Match,
        pair: [usize; 2],
        rng: &mut Rng,
        trials: &mut Trials,
    ) -> Option<TargetCell> {
        let place = *self.places.get(rng.below(self.places.len()))?;
        let geometry = state.game().schema().geometry;
        trials.spend(OPERATIONS_PER_CELL * geometry.cells() as u64);
        let mut is_open = vec![true; geometry.cells()];
        // Now and then the walls are ignored, for players who jump or shoot over them.
        if rng.below(8) != 0 {
            let terrains = state.game().schema().terrains.iter().zip(&self.is_walkable);
            for (wall, _) in terrains.filter(|(_, is_walkable)| !**is_walkable) {
                wall.indices.iter().for_each(|cell| is_open[cell] = false);
            }
        }
        let [ones, others] =
            pair.map(|seat| distances_from(cells_of(state, place, seat), geometry, &is_open));
        let leeway = 1 + rng.below(8);
        let (_, cell) = (0..geometry.cells())
            .filter(|&cell| ones[cell].max(others[cell]) != UNREACHABLE)
            .map(|cell| {
                let delay = ones[cell].max(others[cell]) + 4 * ones[cell].abs_diff(others[cell]);
                (delay as usize + rng.below(leeway), cell)
            })
            .min()?;
        Some(TargetCell { place, pair, distances: distances_from([cell].into_iter(), geometry, &is_open) })
    }
}

impl TargetCell {
    /// The sum of the two players' distances from the target cell.
    pub fn distance_left(&self, state: &Match) -> usize {
        let distance = |seat: usize| {
            let nearest = cells_of(state, self.place, seat).map(|cell| self.distances[cell]).min();
            (nearest.unwrap_or(UNREACHABLE) as usize).min(self.distances.len())
        };
        distance(self.pair[0]) + distance(self.pair[1])
    }
}

fn cells_of(state: &Match, place: usize, seat: usize) -> impl Iterator<Item = usize> {
    let stat = &state.game().schema().variables[place];
    let entries = stat.keys().map_or(1, <[_]>::len);
    (seat * entries..(seat + 1) * entries).flat_map(move |index| state.value(stat, index).cells())
}

fn distances_from(starts: impl Iterator<Item = usize>, geometry: Geometry, is_open: &[bool]) -> Vec<u32> {
    let mut distances = vec![UNREACHABLE; geometry.cells()];
    let mut frontier: VecDeque<usize> = starts.collect();
    frontier.iter().for_each(|&start| distances[start] = 0);
    while let Some(cell) = frontier.pop_front() {
        for next in geometry.neighbours(cell) {
            if is_open[next] && distances[next] == UNREACHABLE {
                distances[next] = distances[cell] + 1;
                frontier.push_back(next);
            }
        }
    }
    distances
}
