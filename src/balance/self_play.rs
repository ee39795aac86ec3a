//! One agent in every seat, match after match, on every thread of the pool.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::counts::Counts;
use crate::agents::{Agent, Mcts, Random, Search};
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::bots::{AgentKind, AgentSpec};
use crate::contest::referee::MatchRunner;
use crate::engine::Rng;
use crate::engine::catalog::{ConfiguredGame, Options};

/// Unless `--max-steps` is given, a search gives up on a setting when this many matches have all been left unfinished.
const TRIAL_GAMES: u64 = 8;

pub(crate) struct SelfPlay {
    pub(super) agent: AgentSpec,
    /// How many matches are played at each setting.
    pub(super) games: u64,
    pub(super) seed: u64,
    pub(super) max_steps: u64,
    pub(super) asked_max_steps: Option<u64>,
}

/// A match in which a rule failed.
pub(super) struct FailedMatch {
    number: u64,
    pub seed: u64,
    pub error: Error,
}

impl SelfPlay {
    /// A search takes thousands of times longer over a step than `random`, so its defaults are lower.
    pub fn new(
        agent: AgentSpec,
        games: Option<u64>,
        seed: u64,
        max_steps: Option<u64>,
    ) -> Result<SelfPlay, Diagnostic> {
        let refuse = |whom: &str, help: &str| {
            Err(Diagnostic::new(Code::BadAgent, format!("`balance` cannot be played by {whom}"))
                .label(&agent.written, "not `random`, `mcts` or `search`")
                .with_help(format!("write `--agent random`, `--agent mcts` or `--agent search`; {help}")))
        };
        let (usual_games, usual_steps) = match agent.kind {
            AgentKind::Random => (10_000, 10_000),
            AgentKind::Mcts(_) | AgentKind::Search(_) => (100, 1000),
            AgentKind::Human => return refuse("a person", "to play yourself, use `gridlaw play`"),
            AgentKind::Program(..) => return refuse("a program", "for programs, use `gridlaw arena`"),
        };
        Ok(SelfPlay {
            agent,
            games: games.unwrap_or(usual_games),
            seed,
            max_steps: max_steps.unwrap_or(usual_steps),
            asked_max_steps: max_steps,
        })
    }

    /// Plays the matches at one setting. `advance` is called with the number of newly finished matches. If
    /// several matches fail, the error is the lowest-numbered one's.
    pub(super) fn play(
        &self,
        configured: &ConfiguredGame,
        advance: &(impl Fn(u64) + Sync),
    ) -> Result<Counts, FailedMatch> {
        let may_give_up = self.agent.kind.budget().is_some() && self.asked_max_steps.is_none();
        let trial = if may_give_up { TRIAL_GAMES.min(self.games) } else { self.games };
        let mut counts = self.play_all(configured, 0..trial, advance)?;
        if trial < self.games && counts.unfinished < trial {
            counts.add(&self.play_all(configured, trial..self.games, advance)?);
        }
        Ok(counts)
    }

    fn play_all(
        &self,
        configured: &ConfiguredGame,
        numbers: Range<u64>,
        advance: &(impl Fn(u64) + Sync),
    ) -> Result<Counts, FailedMatch> {
        let never = Cancellation::default();
        let batch = (self.games / (100 * rayon::current_num_threads() as u64)).clamp(1, 256);
        let (next, end) = (AtomicU64::new(numbers.start), AtomicU64::new(numbers.end));
        let parts = rayon::broadcast(|_| {
            let mut counts = Counts::new(&configured.game);
            loop {
                let first = next.fetch_add(batch, Ordering::Relaxed);
                for number in first..first + batch {
                    if number >= end.load(Ordering::Relaxed) {
                        advance(number - first);
                        return Ok(counts);
                    }
                    if let Err(failed) = self.play_one(configured, number, &mut counts, &never) {
                        // Earlier matches are still played, as one of them may fail too.
                        end.fetch_min(number, Ordering::Relaxed);
                        return Err(failed);
                    }
                }
                advance(batch);
            }
        });
        let mut total = Counts::new(&configured.game);
        parts.iter().flatten().for_each(|part| total.add(part));
        let failures = parts.into_iter().filter_map(Result::err);
        failures.min_by_key(|failed| failed.number).map_or(Ok(total), Err)
    }

    /// Adds the match with this number to `counts`. A cancelled match adds no result.
    pub(super) fn play_one(
        &self,
        configured: &ConfiguredGame,
        number: u64,
        counts: &mut Counts,
        cancellation: &Cancellation,
    ) -> Result<(), FailedMatch> {
        let seed = Rng::sub_seed(self.seed, number);
        let played = match self.agent.kind {
            AgentKind::Mcts(budget) => {
                play_match(configured, seed, || Mcts::new(budget, cancellation), counts, cancellation)
            }
            AgentKind::Search(budget) => {
                play_match(configured, seed, || Search::new(budget, cancellation), counts, cancellation)
            }
            _ => play_match(configured, seed, Random::default, counts, cancellation),
        };
        played.map_err(|error| FailedMatch { number, seed, error })
    }
}

fn play_match<A: Agent>(
    configured: &ConfiguredGame,
    seed: u64,
    make_agent: impl Fn() -> A,
    counts: &mut Counts,
    cancellation: &Cancellation,
) -> Result<(), Error> {
    let agents = configured.game.players().iter().map(|_| Box::new(make_agent())).collect();
    let options = Options::new().seed(seed).max_steps(configured.max_steps);
    let mut runner = MatchRunner::with_agents(&configured.game, agents, &options)?;
    // The agents get no threads of their own, because every core is already playing a match.
    runner.thinks_in_turn = true;
    while runner.step_without_keeping(|played| counts.add_play(played.seat, played.play))? {
        if cancellation.is_cancelled() {
            return Ok(());
        }
    }
    Ok(counts.add_result(&mut runner.state)?)
}
