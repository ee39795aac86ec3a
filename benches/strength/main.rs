//! `cargo bench --bench strength`: plays `search` against hand-written bots and against `mcts`, and prints its scores.
//!
//! Each random opening is played twice, with the sides changed. A draw or an unfinished game counts as half.

mod battle_bots;
mod maps;
mod voronoi;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::Parser;
use gridlaw::{Agent, Error, Game, MatchRunner, Observation, Options, Reply, Turn, built_in_agent};
use rayon::prelude::*;

use Opponent::{Equilibrium, Greedy, Mcts, Voronoi, VoronoiOnNewMaps};

/// The game, the opponent, the steps of the opening, and the milliseconds for each action.
const MATCHES: [(&str, Opponent, u64, u64); 21] = [
    ("tron", Voronoi, 4, 100),
    ("tron", VoronoiOnNewMaps, 4, 100),
    ("battle", Greedy, 3, 100),
    ("battle", Equilibrium, 3, 100),
    ("battle", Mcts, 3, 100),
    ("connect_four", Mcts, 4, 100),
    ("reversi", Mcts, 4, 100),
    ("breakthrough", Mcts, 4, 100),
    ("checkers", Mcts, 4, 100),
    ("chess", Mcts, 4, 100),
    ("tron", Mcts, 4, 10),
    ("tron_torus", Mcts, 4, 10),
    ("tron_fading", Mcts, 4, 10),
    ("tron_four", Mcts, 4, 10),
    ("battle_poison", Mcts, 3, 10),
    ("battle_fortress", Mcts, 3, 10),
    ("battle_statuses", Mcts, 3, 10),
    ("battle_heroes", Mcts, 3, 10),
    ("battle_teams", Mcts, 3, 10),
    ("kalah", Mcts, 2, 10),
    ("squads", Mcts, 4, 10),
];
const MAX_STEPS: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Opponent {
    Mcts,
    Voronoi,
    VoronoiOnNewMaps,
    Greedy,
    Equilibrium,
}

#[derive(Parser)]
struct Arguments {
    /// Play only these: each is a game, or a game and an opponent, as in `battle/Greedy`
    only: Vec<String>,
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The time for each action, in place of each match's own
    #[arg(long)]
    ms: Option<u64>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Read the rule files from this folder, to try other estimates
    #[arg(long)]
    rules: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Error> {
    let arguments = Arguments::parse();
    println!(
        "{:<16} {:<17} {:>4} {:>4} {:>5} {:>4} {:>6} {:>11}",
        "game", "against", "ms", "won", "drawn", "lost", "score", "longest ms"
    );
    for (name, opponent, opening, ms) in MATCHES {
        let is_named = |word: &String| word == name || *word == format!("{name}/{opponent:?}");
        if arguments.only.is_empty() || arguments.only.iter().any(is_named) {
            let path = arguments
                .rules
                .as_ref()
                .map(|folder| folder.join(format!("{name}.rules")).display().to_string());
            let rules = path.unwrap_or(name.to_owned());
            let ms = arguments.ms.unwrap_or(ms);
            let series =
                Series { game: Game::load(&rules)?, rules, opponent, opening, ms, longest: Arc::default() };
            series.report(name, &arguments)?;
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory, of all the games that ran at once: {}", peak.trim());
    }
    Ok(())
}

struct Series {
    rules: String,
    game: Game,
    opponent: Opponent,
    opening: u64,
    ms: u64,
    /// The most microseconds that `search` has taken over one action.
    longest: Arc<AtomicU64>,
}

impl Series {
    fn report(&self, name: &str, arguments: &Arguments) -> Result<(), Error> {
        let play =
            |number: u64| self.play(arguments.seed * arguments.games + number / 2, (number % 2) as usize);
        let results: Vec<Option<bool>> =
            (0..arguments.games).par_bridge().map(play).collect::<Result<_, _>>()?;
        let [won, drawn, lost] = [Some(true), None, Some(false)]
            .map(|kind| results.iter().filter(|&&result| result == kind).count());
        let score = 100.0 * (won as f64 + drawn as f64 / 2.0) / results.len() as f64;
        let (opponent, longest) =
            (format!("{:?}", self.opponent), self.longest.load(Ordering::Relaxed) as f64 / 1000.0);
        println!(
            "{name:<16} {opponent:<17} {:>4} {won:>4} {drawn:>5} {lost:>4} {score:>5.1}% {longest:>11.1}",
            self.ms
        );
        Ok(())
    }

    /// Whether `search` won, if anyone did. It plays every other side, beginning with `first_side`.
    fn play(&self, seed: u64, first_side: usize) -> Result<Option<bool>, Error> {
        let game = match self.opponent {
            VoronoiOnNewMaps => Game::load_with(&self.rules, &Options::new().map(maps::generated(seed)))?,
            _ => self.game.clone(),
        };
        let is_search = |seat: usize| game.schema().team_of(seat).unwrap_or(seat) % 2 == first_side;
        let mut agents: Vec<Box<dyn Agent>> = Vec::new();
        for seat in 0..game.players().len() {
            let (agent, longest) = match is_search(seat) {
                true => (built_in_agent(&format!("search:ms={}", self.ms))?, self.longest.clone()),
                false => (self.opponent()?, Arc::default()),
            };
            let rng = fastrand::Rng::with_seed(8 * seed + seat as u64);
            agents.push(Box::new(Player { agent, opening: self.opening, rng, longest }));
        }
        let options = Options::new().seed(2 * seed + first_side as u64).max_steps(MAX_STEPS);
        let mut runner = MatchRunner::new(&game, agents, &options)?;
        runner.play()?;
        Ok(runner.state().winners().next().map(is_search))
    }

    fn opponent(&self) -> Result<Box<dyn Agent>, Error> {
        Ok(match self.opponent {
            Mcts => built_in_agent(&format!("mcts:ms={}", self.ms))?,
            Voronoi | VoronoiOnNewMaps => Box::new(voronoi::Voronoi::start()),
            Greedy => Box::new(battle_bots::Greedy),
            Equilibrium => Box::new(battle_bots::Equilibrium::default()),
        })
    }
}

/// Plays the opening at random, and then times an agent. It does not call itself timed, so a game takes one core.
struct Player {
    agent: Box<dyn Agent>,
    opening: u64,
    rng: fastrand::Rng,
    longest: Arc<AtomicU64>,
}

impl Agent for Player {
    fn start(&mut self, seed: u64) {
        self.agent.start(seed);
    }

    fn prepare(&mut self, start: &Observation) {
        self.agent.prepare(start);
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        if turn.observation().steps() < self.opening {
            let legal: Vec<_> = turn.legal_actions().collect();
            return Ok(Reply::Act(legal[self.rng.usize(..legal.len())]));
        }
        let started = Instant::now();
        let reply = self.agent.choose(turn);
        self.longest.fetch_max(started.elapsed().as_micros() as u64, Ordering::Relaxed);
        reply
    }
}
