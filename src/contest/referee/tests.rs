//! Self-play's short cuts must play the very matches that the referee plays step by step.

use super::{MatchConfig, MatchRunner};
use crate::base::diagnostic::{Error, Source};
use crate::bots::AgentSpec;
use crate::engine::catalog::{ConfiguredGame, Options, read_rulebook, shipped_games};
use crate::engine::{DispatchCache, Match, Play};

/// Plans go stale, run dry and fail here, and what is legal depends on chance, on the step and on `action is`.
const SCRAMBLE: &str = r#"
game "Scramble"
player ann
player bob
player cy
stat coins = 3
var pot = 4
turns simultaneous, 3 steps
action Bet(stake in 1 to 3) {
  cost coins: stake
  pot += random(0 to 2 * stake)
}
action Take(amount: int) {
  when pot >= amount
  when 100 / (pot - 13) != 0
  pot -= amount
  coins += amount
}
action Nibble = Take(1)
action Gobble for bob = Take(4)
action Rest {
  when step % 3 != 0
  if coins > 4 { again }
}
after step {
  for p in players { if p.action is Rest { p.coins -= 1 } }
}
lose when coins < 0
win when coins > 12
"#;

/// The plays and the last state, or the error.
type Course = Result<(Vec<(usize, Play)>, String), String>;

fn course(plays: Vec<(usize, Play)>, ending: Result<Match, Error>) -> Course {
    let state = ending.map_err(|error| error.to_string())?;
    Ok((plays, format!("{state:?} {:?} {}", state.fingerprint(), state.generator())))
}

fn compare(configured: &ConfiguredGame, first_agent: &str, seeds: u64) {
    let [first, other] = [first_agent, "random"].map(|agent| AgentSpec::from_argument(agent).unwrap());
    let mut agents = vec![&other; configured.game.players().len()];
    agents[0] = &first;
    let cache = DispatchCache::new(&configured.game);
    for seed in 0..seeds {
        let mut plays = Vec::new();
        let ending = MatchRunner::play_through(configured, &agents, seed, &cache, |seat, play| {
            plays.push((seat, play))
        });

        let mut runner =
            MatchRunner::start(configured, &agents, MatchConfig { seed, ..MatchConfig::default() }).unwrap();
        let stopped =
            std::iter::repeat_with(|| runner.step()).find(|step| !matches!(step, Ok(true))).unwrap();
        let usual_plays = runner.plays.iter().map(|played| (played.seat, played.play)).collect();
        let usual = course(usual_plays, stopped.map(|_| runner.state));
        assert_eq!(course(plays, ending), usual, "{:?}, seed {seed}", configured.game);
    }
}

#[test]
fn every_shipped_game_is_played_the_same() {
    for name in shipped_games() {
        let configured = ConfiguredGame::load(name, &Options::new().max_steps(200)).unwrap();
        compare(&configured, "random", 15);
        compare(&configured, "mcts:iterations=2", 1);
    }
}

#[test]
fn so_are_games_whose_plans_go_wrong() {
    let simultaneous = SCRAMBLE.replace("if coins > 4 { again }", "");
    for rules in [simultaneous, SCRAMBLE.replace("simultaneous", "alternate")] {
        for hook in ["", "on illegal { coins += 1 }"] {
            let book = read_rulebook(&Source::new("scramble.rules", &format!("{rules}{hook}"))).unwrap();
            compare(&ConfiguredGame::compile(&book, &Options::new().max_steps(50)).unwrap(), "random", 300);
        }
    }
}
