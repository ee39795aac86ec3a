//! Work that can only be counted during play gets the same verdict on every back end.

use gridlaw::{Backend, Code, Error, Game, Options, Source, Value};

use super::SMALL_GAME;
use crate::support::Workspace;

const BACKENDS: [Backend; 4] = [Backend::Reference, Backend::Interpreter, Backend::Native, Backend::Auto];

/// Runs a loop whose bound is a var, so that the compiler cannot know it. Each iteration counts towards the
/// work limit as if it took its costliest branch, so a long branch that never runs reaches the limit quickly.
fn total_after_one_step(iterations: u64, backend: Backend) -> Result<Option<Value>, Error> {
    let costly = "total = total * 3 % 7\n".repeat(100);
    let rules = format!(
        "{SMALL_GAME}var iterations = 0\nvar total = 0\non start {{ iterations = {iterations} }}
        after step {{ for i in 1 to iterations {{\n total += 1\n if total < 0 {{\n{costly}}} }} }}"
    );
    let game =
        Game::from_source(&Source::new("game.rules", &rules), &Options::new().backend(backend)).unwrap();
    let mut state = game.start(0).unwrap();
    state.step(&[game.action(0, "Wait").ok(), game.action(1, "Wait").ok()])?;
    Ok(state.var("total"))
}

#[test]
fn every_back_end_stops_at_the_same_iteration() {
    let (mut allowed, mut refused) = (1_000, 1_000_000);
    while refused - allowed > 1 {
        let middle = u64::midpoint(allowed, refused);
        match total_after_one_step(middle, Backend::Reference) {
            Ok(_) => allowed = middle,
            Err(_) => refused = middle,
        }
    }
    let expected = total_after_one_step(refused, Backend::Reference).unwrap_err();
    assert_eq!(expected.diagnostics()[0].code(), Code::LimitWork);
    for backend in BACKENDS {
        assert_eq!(total_after_one_step(allowed, backend).unwrap(), Some(Value::Int(allowed as i64)));
        assert_eq!(total_after_one_step(refused, backend).unwrap_err().to_string(), expected.to_string());
    }
}

#[test]
fn an_explanation_leaves_out_the_end_of_a_flood_of_changes_but_not_the_result() {
    let workspace = Workspace::new();
    let flood = "layer heat = 0
        after step {
          for i in 1 to 4000 { for c in board { heat[c] = i } }
          if step == 2 { lose bob }
        }";
    workspace.write("game.rules", format!("{SMALL_GAME}{flood}"));
    workspace.write(
        "game.match",
        "play \"game.rules\"\nann: Wait Wait\nbob: Wait Wait\nexpect heat[(7, 7)] == 4000",
    );
    let told = workspace.run(&["run", "game.match", "--explain"]).success();
    assert_eq!(told.matches("too many to show").count(), 2);
    assert!(told.contains("ann.n 1 → 2") && told.contains("bob loses"), "{told}");
}
