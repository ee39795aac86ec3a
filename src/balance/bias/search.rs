//! Walks through matches in search of conflicts.
//!
//! Random play is not enough, as it often ends before the players have met. So each walk tries many steps
//! from every state, avoids those that put anyone out, and has a goal. Some walks resume from a state where
//! an earlier one saw a new value, and so reach deep into a match.

use super::candidates::candidates;
use super::conflict_set::{ConflictSet, Example, Route};
use super::meeting::{Ground, Meeting};
use super::novelty::Novelty;
use super::trial::Trials;
use crate::base::diagnostic::Error;
use crate::engine::catalog::ConfiguredGame;
use crate::engine::{Match, Plays, Rng};

/// The usual number of steps in a walk. A walk to a target cell takes half as many, plus the distance to it.
const WALK_LENGTH: usize = 24;
/// A walk in search of new values is extended while it finds some, up to this many steps.
const MAX_FRUITFUL_WALK: usize = 200;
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
        ground: Ground::new(&configured.game),
        novelty: Novelty::default(),
        pool: Vec::new(),
        conflict_set: ConflictSet::default(),
    };
    let mut walks = 0;
    while !search.trials.is_spent() {
        let walker = search.set_out()?;
        search.walk(walker, walks);
        walks += 1;
    }
    Ok(search.conflict_set.into_examples())
}

struct Search<'a> {
    configured: &'a ConfiguredGame,
    trials: &'a mut Trials,
    rng: Rng,
    ground: Ground,
    novelty: Novelty,
    /// Saved states from which later walks may start.
    pool: Vec<Walker>,
    conflict_set: ConflictSet,
}

#[derive(Clone)]
struct Walker {
    route: Route,
    state: Match,
}

enum Aim {
    Survive,
    SeeNewValues,
    /// Brings two players together. A step may leave up to `slack` more cells to go than the best step does.
    Meet {
        meeting: Meeting,
        slack: f64,
    },
}

impl Search<'_> {
    fn set_out(&mut self) -> Result<Walker, Error> {
        let walker = match self.pool.get(self.rng.below(2 * self.pool.len())) {
            Some(pooled) => pooled.clone(),
            None => {
                let seed = self.rng.below(MATCH_SEEDS) as u64;
                let route = Route { seed, givens: Vec::new(), steps: Vec::new() };
                Walker { route, state: self.configured.game.start(seed)? }
            }
        };
        self.trials.spend(walker.state.recent_work());
        Ok(walker)
    }

    fn walk(&mut self, mut walker: Walker, number: usize) {
        let mut seats: Vec<usize> = walker.state.acting().collect();
        if seats.len() < 2 {
            return;
        }
        let pair = [(); 2].map(|()| seats.swap_remove(self.rng.below(seats.len())));
        let aim = self.choose_aim(&walker.state, pair, number);
        let mut length = match &aim {
            Aim::Meet { meeting, .. } => WALK_LENGTH / 2 + meeting.distance_left(&walker.state),
            Aim::Survive | Aim::SeeNewValues => WALK_LENGTH,
        };
        let mut has_seen_news = false;
        let mut steps = 0;
        while steps < length {
            let Some(plays) = self.try_steps(&mut walker, pair, &aim) else { break };
            self.trials.play_as_usual(&walker.state, &plays);
            walker.state.clone_from(&self.trials.usual.state);
            walker.route.steps.push(plays);
            self.ground.learn_from(&walker.state);
            steps += 1;
            if self.novelty.visit(&walker.state) {
                has_seen_news = true;
                if matches!(aim, Aim::SeeNewValues) {
                    length = (steps + WALK_LENGTH).min(MAX_FRUITFUL_WALK);
                }
            }
            // States along a walk are saved, not only its last one, since that may be a dead end.
            if has_seen_news && self.rng.below(WALK_LENGTH / 2) == 0 {
                self.keep(&walker);
            }
        }
    }

    /// The goals rotate, as a costly game gets only a few walks. The first walk finds out which terrain is
    /// open.
    fn choose_aim(&mut self, state: &Match, pair: [usize; 2], walk_number: usize) -> Aim {
        let slack = match walk_number % 6 {
            0 => return Aim::Survive,
            1 | 2 => 0.5,
            4 => 4.0,
            _ => return Aim::SeeNewValues,
        };
        match self.ground.arrange(state, pair, &mut self.rng, self.trials) {
            Some(meeting) => Aim::Meet { meeting, slack },
            None => Aim::SeeNewValues,
        }
    }

    /// Checks some steps from the walk's state for conflicts, and returns the best one to continue with.
    fn try_steps(&mut self, walker: &mut Walker, pair: [usize; 2], aim: &Aim) -> Option<Plays> {
        let has_both = pair.iter().all(|&seat| walker.state.is_acting(seat));
        if !has_both || walker.state.steps() >= self.configured.max_steps.min(MAX_ROUTE) {
            return None;
        }
        let mut best: Option<(f64, Plays)> = None;
        for plays in candidates(&mut walker.state, pair, &mut self.rng, self.trials) {
            if self.trials.is_spent() {
                return None;
            }
            self.trials.play_as_usual(&walker.state, &plays);
            if self.trials.usual.goes_on() {
                let appeal = self.appeal_of_last_step(aim);
                if best.is_none_or(|(most, _)| appeal > most) {
                    best = Some((appeal, plays));
                }
            }
            self.conflict_set.examine(&walker.route, &walker.state, &plays, self.trials);
        }
        best.map(|(_, plays)| plays)
    }

    fn appeal_of_last_step(&mut self, aim: &Aim) -> f64 {
        let (state, whim) = (&self.trials.usual.state, self.rng.fraction());
        let progress = match aim {
            Aim::Survive => whim,
            Aim::SeeNewValues => self.novelty.rarity(state) * (1.0 + whim / 4.0),
            Aim::Meet { meeting, slack } => slack * whim - meeting.distance_left(state) as f64,
        };
        progress + COST_OF_A_LOSS * state.alive().count() as f64
    }

    fn keep(&mut self, walker: &Walker) {
        if self.pool.len() == POOL_SIZE {
            self.pool.swap_remove(self.rng.below(POOL_SIZE));
        }
        self.pool.push(walker.clone());
    }
}
