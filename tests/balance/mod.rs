//! `gridlaw balance`, through the binary.

mod bias;
mod failures;
mod members;
mod mistakes;
mod ordering;
mod reports;
mod scripts;
mod shares;
mod sweeps;
mod teams;

use crate::support::{RunOutput, Workspace};
use serde_json::Value;

/// A game whose shares are known: `drawn` percent are draws, and one roll of a die decides the rest.
const LOTTERY: &str = r#"
game "Lottery"
param odds = 50
param drawn = 0
param sides = 100
player ann
player bob
var roll = 0
var is_drawn = false
turns alternate
action Roll {
  is_drawn = random(1 to 100) <= drawn
  roll = random(1 to sides)
  if not is_drawn and roll <= odds { win }
  if not is_drawn and roll > odds { lose }
}
draw when is_drawn
"#;

fn lottery() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("lottery.rules", LOTTERY);
    workspace
}

/// Runs `gridlaw balance` without the check for seat bias, which is slow and has tests of its own.
fn balance(workspace: &Workspace, arguments: &str) -> RunOutput {
    let words: Vec<&str> = ["balance", "--no-bias-check"].into_iter().chain(arguments.split(' ')).collect();
    workspace.run(&words)
}

fn points(report: &Value) -> &[Value] {
    report["points"].as_array().unwrap()
}

/// Lines are wrapped wherever they grow too long, so white space is not compared.
#[track_caller]
fn assert_says(text: &str, phrase: &str) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(phrase), "`{phrase}` is not in\n{text}");
}
