//! How even a game is. Only matches that were decided count, so draws cannot make a game look fair.

use super::counts::Counts;
use crate::base::statistics::Gap;

pub(super) struct Closest {
    pub index: usize,
    /// The indices of the other points whose gaps differ from this point's by no more than noise.
    pub alike: Vec<usize>,
}

/// Finds the counts with the smallest [`Counts::gap`], or the first of them on a tie.
pub(super) fn closest_to_even<'a>(all: impl Iterator<Item = &'a Counts>) -> Option<Closest> {
    let gaps: Vec<(usize, Gap)> =
        all.enumerate().filter_map(|(index, counts)| Some((index, counts.gap()?))).collect();
    let &(index, smallest) = gaps.iter().min_by(|(_, one), (_, other)| one.size.total_cmp(&other.size))?;
    let alike = gaps.iter().filter(|(other, gap)| *other != index && gap.is_like(smallest));
    Some(Closest { index, alike: alike.map(|(other, _)| *other).collect() })
}

impl Counts {
    /// The wins of each side. If there is only one, its losses count as the wins of a second.
    pub fn sides(&self) -> Vec<u64> {
        match self.wins[..] {
            [wins] => vec![wins, self.losses],
            _ => self.wins.clone(),
        }
    }

    pub fn decided(&self) -> u64 {
        self.games - self.draws - self.unfinished
    }

    /// The gap between the best and the worst side, or `None` if under a tenth of the matches are decided.
    pub fn gap(&self) -> Option<Gap> {
        (self.decided() >= self.games.div_ceil(10)).then(|| Gap::of(&self.sides()))
    }

    /// The number on a map of two sweeps: the first side's share of the wins, or with more than two sides the gap.
    pub fn advantage(&self) -> Option<f64> {
        let gap = self.gap()?;
        Some(if self.wins.len() > 2 { gap.size } else { self.wins[0] as f64 / self.decided() as f64 })
    }
}
