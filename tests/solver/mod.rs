//! `gridlaw solve`, against known results and against models that share nothing with the engine.

mod battle;
mod chance;
mod classics;
mod matrices;

use serde_json::Value;

use crate::support::Workspace;

const SIX_DIGITS: f64 = 1e-6;

fn solve(rules: &str) -> Value {
    let workspace = Workspace::new();
    workspace.write("game.rules", rules);
    workspace.run(&["solve", "game.rules", "--json"]).json()
}

#[track_caller]
fn assert_value(solution: &Value, expected: f64) {
    assert!(
        (solution["value"].as_f64().unwrap() - expected).abs() < SIX_DIGITS,
        "not {expected}: {solution}"
    );
}

/// A player's plans with their probabilities, which must add up to 1.
fn strategy(solution: &Value, player: &str) -> Vec<(String, f64)> {
    let plans = solution["strategy"][player].as_object().unwrap().iter();
    let plans: Vec<(String, f64)> =
        plans.map(|(plan, share)| (plan.clone(), share.as_f64().unwrap())).collect();
    assert!((plans.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < SIX_DIGITS, "{solution}");
    plans
}
