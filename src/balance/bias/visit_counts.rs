//! Counts how often each stat and var has had each value, to steer towards the rare ones.

use rustc_hash::FxHashMap;

use crate::engine::Match;
use crate::engine::Variable;

/// Only this many of a state's values are counted. Any further ones do not steer the search.
const MAX_FEATURES: usize = 64;

#[derive(Default)]
pub(super) struct VisitCounts {
    visits: FxHashMap<(usize, i64), u32>,
}

impl VisitCounts {
    /// Counts the state's values, and returns whether any of them is new.
    pub fn visit(&mut self, state: &Match) -> bool {
        let mut is_new = false;
        for feature in features(state) {
            let visits = self.visits.entry(feature).or_default();
            is_new |= *visits == 0;
            *visits += 1;
        }
        is_new
    }

    /// A score for how unusual a state is. Each value adds at most 1, and less the more often it has been
    /// seen.
    pub fn rarity(&self, state: &Match) -> f64 {
        let visits = features(state).map(|feature| self.visits.get(&feature).copied().unwrap_or(0));
        visits.map(|visits| 1.0 / f64::from(visits + 1).sqrt()).sum()
    }
}

/// The state's values, numbered. A set of cells counts by its size, or else nearly every set would be new.
fn features(state: &Match) -> impl Iterator<Item = (usize, i64)> {
    let is_feature = |variable: &&Variable| !variable.is_fixed && !variable.is_layer();
    let variables = state.game().schema().variables.iter().filter(is_feature);
    // Tables come last, since a large one would crowd out everything else.
    let tables = variables.clone().filter(|variable| variable.keys().is_some());
    let values =
        variables.filter(|variable| variable.keys().is_none()).chain(tables).flat_map(move |variable| {
            (0..variable.count).map(move |index| state.value(variable, index).rough_key())
        });
    values.take(MAX_FEATURES).enumerate()
}
