//! Walks through matches in search of conflicts.
//!
//! Random play is not enough, as it often ends before the players have met. So each walk tries many steps
//! from every state, avoids those that put anyone out, and has a goal. Some walks resume from a state where
//! an earlier one saw a new value, and so reach deep into a match.

use super::candidates::candidates;
use super::conflict_set::{ConflictSet, Example, Route};
use super::steering::{Pathfinder, TargetCell};
use super::trial::Trials;
use super::visit_counts::VisitCounts;
use crate::base::diagnostic::Error;
use crate::engine::catalog::ConfiguredGame;
use crate::engine::{Match, Plays, Rng};

/// The usual number of steps in a walk. A walk to a target cell takes half as many, plus the distance to it.
const WALK_LENGTH: usize = 24;
/// A walk in search of new values is extended while it finds some, up to this many steps.
const MAX_EXTENDED_WALK: usize = 200;
/// No route gets longer than this, as its script would be too long to read.
const MAX_ROUTE: u64 = 2_000;
const POOL_SIZE: usize = 32;
/// Match seeds are below this bound, because short seeds read better in a script.
const MATCH_SEEDS: usize = 10_000;
/// The penalty for a step that puts a player out. It outweighs progress towards any goal.
const COST_OF_A_LOSS: f64 = 1e6;

/// Searches until the budget of `trials` is spent, and returns the examples that were found.
pub(super) fn explore(
    configured: &ConfiguredGame,
    seed: u64,
    trials: &mut Trials,
) -> Result<Vec<Example>, Error> {
    let mut search = Search {
        configured,
        trials,
        rng: Rng::new(seed),
        pathfinder: Pathfinder::new(&configured.game),
        visit_counts: VisitCounts::default(),
        pool: Vec::new(),
        conflict_set: ConflictSet::default(),
    };
    let mut walks = 0;
    while !search.trials.is_spent() {
        let walk = search.start_walk()?;
        search.walk(walk, walks);
        walks += 1;
    }
    Ok(search.conflict_set.into_examples())
}

struct Search<'a> {
    configured: &'a ConfiguredGame,
    trials: &'a mut Trials,
    rng: Rng,
    pathfinder: Pathfinder,
    visit_counts: VisitCounts,
    /// Saved states from which later walks may start.
    pool: Vec<WalkState>,
    conflict_set: ConflictSet,
}

#[derive(Clone)]
struct WalkState {
    route: Route,
    state: Match,
}

enum Goal {
    Survive,
    SeeNewValues,
    /// Brings two players together. A step may leave up to `slack` more cells to go than the best step does.
    Meet {
        target: TargetCell,
        slack: f64,
    },
}

impl Search<'_> {
    fn start_walk(&mut self) -> Result<WalkState, Error> {
        let walk = match self.pool.get(self.rng.below(2 * self.pool.len())) {
            Some(pooled) => pooled.clone(),
            None => {
                let seed = self.rng.below(MATCH_SEEDS) as u64;
                let route = Route { seed, given_lines: Vec::new(), steps: Vec::new() };
                WalkState { route, state: self.configured.game.start(seed)? }
            }
        };
        self.trials.spend(walk.state.recent_work());
        Ok(walk)
    }

    fn walk(&mut self, mut walk: WalkState, number: usize) {
        let mut seats: Vec<usize> = walk.state.acting().collect();
        if seats.len() < 2 {
            return;
        }
        let pair = [(); 2].map(|()| seats.swap_remove(self.rng.below(seats.len())));
        let goal = self.choose_goal(&walk.state, pair, number);
        let mut length = match &goal {
            Goal::Meet { target, .. } => WALK_LENGTH / 2 + target.distance_left(&walk.state),
            Goal::Survive | Goal::SeeNewValues => WALK_LENGTH,
        };
        let mut has_seen_new_value = false;
        let mut steps = 0;
        while steps < length {
            let Some(plays) = self.try_steps(&mut walk, pair, &goal) else { break };
            self.trials.play_as_usual(&walk.state, &plays);
            walk.state.clone_from(&self.trials.usual.state);
            walk.route.steps.push(plays);
            self.pathfinder.learn_from(&walk.state);
            steps += 1;
            if self.visit_counts.visit(&walk.state) {
                has_seen_new_value = true;
                if matches!(goal, Goal::SeeNewValues) {
                    length = (steps + WALK_LENGTH).min(MAX_EXTENDED_WALK);
                }
            }
            // States along a walk are saved, not only its last one, since that may be a dead end.
            if has_seen_new_value && self.rng.below(WALK_LENGTH / 2) == 0 {
                self.add_to_pool(&walk);
            }
        }
    }

    /// The goals rotate, as a costly game gets only a few walks. The first walk finds out which terrain is
    /// open.
    fn choose_goal(&mut self, state: &Match, pair: [usize; 2], walk_number: usize) -> Goal {
        let slack = match walk_number % 6 {
            0 => return Goal::Survive,
            1 | 2 => 0.5,
            4 => 4.0,
            _ => return Goal::SeeNewValues,
        };
        match self.pathfinder.choose_target(state, pair, &mut self.rng, self.trials) {
            Some(target) => Goal::Meet { target, slack },
            None => Goal::SeeNewValues,
        }
    }

    /// Checks some steps from the walk's state for conflicts, and returns the best one to continue with.
    fn try_steps(&mut self, walk: &mut WalkState, pair: [usize; 2], goal: &Goal) -> Option<Plays> {
        let has_both = pair.iter().all(|&seat| walk.state.is_acting(seat));
        if !has_both || walk.state.steps() >= self.configured.max_steps.min(MAX_ROUTE) {
            return None;
        }
        let mut best: Option<(f64, Plays)> = None;
        for plays in candidates(&mut walk.state, pair, &mut self.rng, self.trials) {
            if self.trials.is_spent() {
                return None;
            }
            self.trials.play_as_usual(&walk.state, &plays);
            if self.trials.usual.goes_on() {
                let score = self.score_of_last_step(goal);
                if best.is_none_or(|(most, _)| score > most) {
                    best = Some((score, plays));
                }
            }
            self.conflict_set.examine(&walk.route, &walk.state, &plays, self.trials);
        }
        best.map(|(_, plays)| plays)
    }

    fn score_of_last_step(&mut self, goal: &Goal) -> f64 {
        let (state, noise) = (&self.trials.usual.state, self.rng.fraction());
        let progress = match goal {
            Goal::Survive => noise,
            Goal::SeeNewValues => self.visit_counts.rarity(state) * (1.0 + noise / 4.0),
            Goal::Meet { target, slack } => slack * noise - target.distance_left(state) as f64,
        };
        progress + COST_OF_A_LOSS * state.alive().count() as f64
    }

    fn add_to_pool(&mut self, walk: &WalkState) {
        if self.pool.len() == POOL_SIZE {
            self.pool.swap_remove(self.rng.below(POOL_SIZE));
        }
        self.pool.push(walk.clone());
    }
}
