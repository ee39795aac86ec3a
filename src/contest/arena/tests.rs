//! The sequential test on simulated repeatable bots. `--nocapture` shows the rates.

use fastrand::Rng;
use serde_json::json;

use super::manifest::Manifest;
use super::{Scoreboard, Shard};
use crate::base::statistics::Verdict;

const MAX_GAMES: u64 = 10_000;

/// Two equal bots that always play the same game from the same opening and seats. Who wins it is a toss of a coin.
fn verdict(openings: u64, draws: f64, rng: &mut Rng) -> Option<Verdict> {
    let manifest = json!({
        "format": 1, "title": "", "digest": "", "players": ["x", "y"], "settings": [], "maps": [],
        "agents": [{"name": "a", "agent": ""}, {"name": "b", "agent": ""}], "games_per_pairing": MAX_GAMES,
        "seed": 0, "max_steps": 9, "time_ms": 1, "first_time_ms": 1,
        "sprt": {"margin": 50.0, "alpha": 0.05, "beta": 0.05},
    });
    let manifest: Manifest = serde_json::from_value(manifest).unwrap();
    let mut scoreboard = Scoreboard::new(&manifest, Shard::WHOLE).unwrap();
    let (bots, mut opening) = (rng.u64(..), 0);
    for game in 1..=MAX_GAMES {
        if game % 2 == 1 {
            opening = rng.u64(..openings);
        }
        let mut fate = Rng::with_seed(bots ^ (2 * opening + game % 2));
        let (result, ranks) = match (fate.f64() < draws, fate.bool()) {
            (true, _) => ("draw", [1, 1]),
            (false, true) => ("win", [1, 2]),
            (false, false) => ("win", [2, 1]),
        };
        let record = json!({
            "game": game, "seed": 0, "result": result, "steps": 1, "recording": "",
            "seats": ranks.map(|rank| json!({"agent": "", "rank": rank})),
            "plays": opening.to_string(), "opening": opening.to_string(),
        });
        scoreboard.add(serde_json::from_value(record).unwrap());
        if scoreboard.has_stopped() {
            break;
        }
    }
    scoreboard.sequential_test.unwrap().verdict
}

#[test]
fn equal_repeatable_bots_are_called_unequal_no_more_often_than_alpha() {
    const TRIALS: usize = 400;
    let mut rng = Rng::with_seed(1);
    for openings in [1, 7, 49, 343, 1 << 40] {
        for draws in [0.0, 0.6] {
            let verdicts: Vec<_> = (0..TRIALS).map(|_| verdict(openings, draws, &mut rng)).collect();
            let wrong =
                verdicts.iter().filter(|verdict| matches!(verdict, Some(Verdict::Stronger(_)))).count();
            let undecided = verdicts.iter().filter(|verdict| verdict.is_none()).count();
            println!(
                "{openings} openings, {draws} draws: {wrong} wrong and {undecided} undecided of {TRIALS}"
            );
            assert!(wrong as f64 <= 0.05 * TRIALS as f64);
            assert!(openings > 1 || undecided == TRIALS);
        }
    }
}
