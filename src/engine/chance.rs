//! Goes through every outcome of the random draws in a step, or at the start.

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::compiler::branching::{following, paths_passed};
use crate::engine::catalog::Options;
use crate::engine::script::Script;
use crate::engine::{Game, Match};

impl Game {
    /// Compiles rules so that a seed dictates the outcome of each draw. Such a game is fit only for counting and solving.
    pub(crate) fn branching_on_draws(rules: &Source, options: &Options) -> Result<Game, Error> {
        Game::from_source(rules, &options.branching_on_draws())
    }
}

impl Script {
    /// The match as a script leaves it, in a game that branches on draws. The script's own draws follow its seed.
    pub(crate) fn end_for_branching(source: &Source, options: &Options) -> Result<Match, Error> {
        let played = Script::from_source(source, options)?.run()?;
        let mut state =
            Match::blank(Script::from_source(source, &options.branching_on_draws())?.game(), false);
        state.restore_all(played.state());
        Ok(state)
    }
}

/// All the outcomes that lead to one state. What follows that state needs counting only once.
pub(crate) struct Branch {
    /// The seed that gives the first of them.
    pub seed: u64,
    pub outcomes: u128,
    pub probability: f64,
}

pub(crate) fn starts(game: &Game) -> Result<Vec<Branch>, Diagnostic> {
    let start = |seed| Match::start(game, seed, false);
    branches(&mut start(following(0))?, |state, seed| start(seed).map(|started| *state = started))
}

/// `draw` must make `state` anew from a seed, in a game that was compiled to branch on draws.
pub(crate) fn branches(
    state: &mut Match,
    mut draw: impl FnMut(&mut Match, u64) -> Result<(), Diagnostic>,
) -> Result<Vec<Branch>, Diagnostic> {
    let (mut branches, mut places) = (Vec::new(), FxHashMap::default());
    // Which draws are made can depend on earlier ones, so the number of paths is learnt on the way.
    // None is missed: with its last digit that is not 0 set to 0, a path is a smaller one that passes the same draws.
    let (mut path, mut paths) = (0, 1);
    while path < paths {
        let seed = following(path);
        draw(state, seed)?;
        let passed = paths_passed(state.generator());
        // A path with digits left over only repeats a smaller one.
        if path < passed {
            let place = *places.entry(state.fingerprint()).or_insert(branches.len());
            if place == branches.len() {
                branches.push(Branch { seed, outcomes: 0, probability: 0.0 });
            }
            branches[place].outcomes += 1;
            branches[place].probability += 1.0 / f64::from(passed);
        }
        (path, paths) = (path + 1, paths.max(passed));
    }
    Ok(branches)
}
