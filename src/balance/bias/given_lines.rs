//! Replaces a long route to a conflict with a few `given` lines that set up the same situation.

use super::conflict_set::{Example, Route};
use super::shrink::{follow, still_holds};
use super::trial::Trials;
use crate::base::value::{Type, Value};
use crate::engine::{Game, Match};

/// A route of up to this many steps is kept, because a short match from the start is more convincing.
const MAX_PLAYED_STEPS: usize = 12;
const MAX_GIVEN_LINES: usize = 6;

#[derive(Clone)]
pub(super) struct GivenLine {
    pub place: String,
    /// The variable's number in the schema.
    pub variable: usize,
    pub index: usize,
    pub value: Value,
    /// The line as a script writes it.
    pub text: String,
}

/// Moves a conflict with a long route to the first step of a match, if a few `given` lines reproduce it.
pub(super) fn replace_route(game: &Game, example: &Example, trials: &mut Trials) -> Option<Example> {
    if example.route.steps.len() <= MAX_PLAYED_STEPS {
        return None;
    }
    let (seed, (reached, _)) = (example.route.seed, follow(game, &example.route, trials)?);
    let given_lines = changes(&game.start(seed).ok()?, &reached);
    let mut staged = Example { route: Route { seed, given_lines, steps: Vec::new() }, ..*example };
    if !still_holds(game, &staged, trials) {
        return None;
    }
    // A table or a layer may have many lines, so whole variables are tried first.
    for variable in game.schema().variables.iter().rev() {
        leave_out(game, &mut staged, trials, |given| given.variable == variable.number);
    }
    for GivenLine { place, .. } in staged.route.given_lines.clone().iter().rev() {
        leave_out(game, &mut staged, trials, |given| given.place == *place);
    }
    (staged.route.given_lines.len() <= MAX_GIVEN_LINES).then_some(staged)
}

/// Removes the lines that `is_meant` picks, if the conflict holds without them.
fn leave_out(game: &Game, staged: &mut Example, trials: &mut Trials, is_meant: impl Fn(&GivenLine) -> bool) {
    if trials.is_spent() || !staged.route.given_lines.iter().any(&is_meant) {
        return;
    }
    let mut shorter = staged.clone();
    shorter.route.given_lines.retain(|given| !is_meant(given));
    if still_holds(game, &shorter, trials) {
        *staged = shorter;
    }
}

/// The `given` lines that turn `start` into `reached`. Sets of cells or offsets are skipped, as they are too long
/// to write.
fn changes(start: &Match, reached: &Match) -> Vec<GivenLine> {
    let (schema, mut given_lines) = (start.game().schema(), Vec::new());
    for variable in &schema.variables {
        if matches!(variable.ty, Type::Cells | Type::Pattern) {
            continue;
        }
        for index in 0..variable.count {
            if start.value(variable, index) != reached.value(variable, index) {
                let (place, value) =
                    (schema.place_name(variable, index), reached.value(variable, index).get());
                let text = format!("given {place} = {}\n", schema.text_of(&value));
                given_lines.push(GivenLine { place, variable: variable.number, index, value, text });
            }
        }
    }
    given_lines
}
