//! Replaces a long way to a conflict with `given` lines, where a few of them set the scene as well.

use super::conflict_set::{Example, Route};
use super::shrink::{follow, still_holds};
use super::trial::Trials;
use crate::base::value::{Type, Value};
use crate::compiler::Slot;
use crate::engine::{Game, Match};
use crate::lang::check::typed::Extent;

/// A match that is played from the start is more convincing, as long as it is quick to read.
const MAX_PLAYED_STEPS: usize = 12;
const MAX_GIVENS: usize = 6;

#[derive(Clone)]
pub(super) struct Given {
    pub place: String,
    pub slot: Slot,
    pub index: usize,
    pub value: Value,
}

/// The same conflict in the first step of a match, if its route is long.
pub(super) fn staged(game: &Game, example: &Example, trials: &mut Trials) -> Option<Example> {
    if example.route.steps.len() <= MAX_PLAYED_STEPS {
        return None;
    }
    let (seed, (reached, _)) = (example.route.seed, follow(game, &example.route, trials)?);
    let givens = changes(&game.start(seed).ok()?, &reached);
    let mut staged = Example { route: Route { seed, givens, steps: Vec::new() }, ..*example };
    if !still_holds(game, &staged, trials) {
        return None;
    }
    for number in (0..staged.route.givens.len()).rev() {
        let given = staged.route.givens.remove(number);
        if trials.is_spent() || !still_holds(game, &staged, trials) {
            staged.route.givens.insert(number, given);
        }
    }
    (staged.route.givens.len() <= MAX_GIVENS).then_some(staged)
}

/// Sets and layers are left as they start, since they are too long to write out.
fn changes(start: &Match, reached: &Match) -> Vec<Given> {
    let mut givens = Vec::new();
    for variable in &start.layout().variables {
        let slot = variable.slot;
        let is_plain = matches!(slot.ty, Type::Int | Type::Bool | Type::Cell | Type::Offset | Type::Player);
        if !is_plain || variable.extent == Extent::Layer {
            continue;
        }
        for index in 0..slot.count() {
            if start.words(slot, index) != reached.words(slot, index) {
                let place = start.layout().place_name(variable, index);
                givens.push(Given { place, slot, index, value: reached.value(slot, index) });
            }
        }
    }
    givens
}
