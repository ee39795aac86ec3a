//! How even a game is. Only matches that were decided count, so draws cannot make a game look fair.

use super::counts::Counts;
use crate::base::statistics::Gap;

pub(super) struct Closest {
    pub index: usize,
    /// The places of the others that cannot be told from it.
    pub alike: Vec<usize>,
}

/// Of the decisive ones, that with the smallest gap between the sides. The first wins a tie.
pub(super) fn closest_to_even<'a>(all: impl Iterator<Item = &'a Counts>) -> Option<Closest> {
    let gaps: Vec<(usize, Gap)> =
        all.enumerate().filter_map(|(index, counts)| Some((index, counts.gap()?))).collect();
    let &(index, smallest) = gaps.iter().min_by(|(_, one), (_, other)| one.size.total_cmp(&other.size))?;
    let alike = gaps.iter().filter(|(other, gap)| *other != index && gap.is_like(smallest));
    Some(Closest { index, alike: alike.map(|(other, _)| *other).collect() })
}

impl Counts {
    /// The matches that each side took. A lone player's other side is the game.
    pub fn sides(&self) -> Vec<u64> {
        match self.wins[..] {
            [wins] => vec![wins, self.losses],
            _ => self.wins.clone(),
        }
    }

    pub fn decided(&self) -> u64 {
        self.games - self.draws - self.unfinished
    }

    /// There is none unless at least one match in ten is decided.
    pub fn gap(&self) -> Option<Gap> {
        (self.decided() >= self.games.div_ceil(10)).then(|| Gap::of(&self.sides()))
    }

    /// The one number that a map of two sweeps shows: the first of two sides' share, or the gap among more.
    pub fn advantage(&self) -> Option<f64> {
        let gap = self.gap()?;
        Some(if self.wins.len() > 2 { gap.size } else { self.wins[0] as f64 / self.decided() as f64 })
    }
}
