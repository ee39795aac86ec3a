//! Looks for hidden seat bias: steps whose outcome depends on the seat order of equal-priority actions.
//!
//! `search` walks through matches and has `trial` play each step in both orders. `conflict_set` keeps the
//! best example for each pair of action families, once `chance` has ruled luck out. `shrink` and
//! `given_lines` shorten the route to an example, and `conflict` describes it.

mod candidates;
mod chance;
mod conflict;
mod conflict_set;
mod difference;
mod given_lines;
mod search;
mod shrink;
mod steering;
mod trial;
mod visit_counts;

use serde_json::json;

use crate::base::diagnostic::Error;
use crate::base::diagnostic::wording::series;
use crate::engine::catalog::ConfiguredGame;
pub(crate) use conflict::Conflict;
use trial::Trials;

/// The search's budget, in steps of a small game. A costlier step counts as several.
const SEARCH_EFFORT: u64 = 300_000;
const SHRINK_EFFORT: u64 = 100_000;
const MAX_CONFLICTS: usize = 3;

#[derive(Default)]
pub(crate) struct Findings {
    /// How many steps were played in a second order.
    pub steps_tried: u64,
    /// The conflicts, the most severe first.
    pub conflicts: Vec<Conflict>,
}

/// Searches a game for conflicts. The same seed gives the same findings. Fails only if a match cannot be
/// started.
pub(crate) fn check(configured: &ConfiguredGame, seed: u64) -> Result<Findings, Error> {
    let game = &configured.game;
    if game.schema().turns_alternate || game.players().len() < 2 {
        return Ok(Findings::default());
    }
    let mut trials = Trials::new(&game.start(seed)?, SEARCH_EFFORT);
    let examples = search::explore(configured, seed, &mut trials)?;
    let steps_tried = trials.steps_tried;
    let conflicts = examples.into_iter().take(MAX_CONFLICTS).filter_map(|example| {
        trials.effort_left = SHRINK_EFFORT;
        let example = shrink::shorten(game, example, &mut trials);
        let step = example.route.steps.len() as u64 + 1;
        trials.effort_left = SHRINK_EFFORT;
        let example = given_lines::replace_route(game, &example, &mut trials).unwrap_or(example);
        Conflict::new(game, &example, step, &mut trials)
    });
    Ok(Findings { steps_tried, conflicts: conflicts.collect() })
}

impl Findings {
    pub fn to_json(&self) -> serde_json::Value {
        let conflicts: Vec<_> = self.conflicts.iter().map(Conflict::to_json).collect();
        json!({ "steps_tried": self.steps_tried, "conflicts": conflicts })
    }

    /// How to mend the conflicts, in a few sentences.
    pub fn advice(&self) -> [String; 4] {
        let mut remedies: Vec<String> = self.conflicts.iter().map(Conflict::remedy).collect();
        remedies.sort();
        remedies.dedup();
        [
            "These actions run in seat order.".to_owned(),
            format!("To run them on the same state, {}.", series(remedies, "and")),
            "If they would then put two different values in one place, let each only mark what it wants, and settle the \
             marks in `after step`. Two different actions can have different priorities instead.".to_owned(),
            "Only actions are checked: a hook's loop over the players can favour a seat too.".to_owned(),
        ]
    }
}
