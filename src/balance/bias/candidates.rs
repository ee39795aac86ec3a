//! Which of the many possible steps to try from a state.

use super::trial::Trials;
use crate::engine::{Action, Game, Match, Play, Plays, Rng};

const MAX_CANDIDATES: usize = 25;
/// The most random draws that are spent on finding an action of a given priority.
const MAX_DRAWS: usize = 8;
const OPERATIONS_PER_LISTED_ACTION: u64 = 40;

/// Samples steps that vary the actions of the two seats in `pair`, while the other seats play at random.
///
/// The result is empty if a rule fails while the actions are listed.
pub(super) fn candidates(
    state: &mut Match,
    pair: [usize; 2],
    rng: &mut Rng,
    trials: &mut Trials,
) -> Vec<Plays> {
    let mut legal = vec![Vec::new(); state.game().players().len()];
    for seat in state.acting() {
        let listed = state.list_actions(seat).map(|listed| legal[seat].extend(listed.iter()));
        trials.spend(state.recent_work() + OPERATIONS_PER_LISTED_ACTION * legal[seat].len() as u64);
        if listed.is_err() {
            return Vec::new();
        }
    }
    let (game, [ones, others]) = (state.game(), pair.map(|seat| &legal[seat]));
    let pairings = ones.len().max(1).saturating_mul(others.len().max(1));
    let candidate = |number: usize| {
        let mut plays = Plays::default();
        for seat in state.acting() {
            plays[seat] = any_of(&legal[seat], rng).map_or_else(|| game.play_when_stuck(), Play::Act);
        }
        if let (Play::Act(drawn), false) = (plays[pair[0]], others.is_empty()) {
            let actions = match pairings <= MAX_CANDIDATES {
                true => [ones[number % ones.len()], others[number / ones.len()]],
                false => [drawn, answer_to(drawn, others, game, rng)],
            };
            [plays[pair[0]], plays[pair[1]]] = actions.map(Play::Act);
        }
        plays
    };
    (0..pairings.min(MAX_CANDIDATES)).map(candidate).collect()
}

fn any_of(actions: &[Action], rng: &mut Rng) -> Option<Action> {
    actions.get(rng.below(actions.len())).copied()
}

/// Picks from `answers` an action that is likely to interfere with `action`. `answers` is sorted and not
/// empty.
fn answer_to(action: Action, answers: &[Action], game: &Game, rng: &mut Rng) -> Action {
    let mut answer = answers[rng.below(answers.len())];
    if rng.below(4) == 0 {
        return answer;
    }
    for _ in 0..MAX_DRAWS {
        if game.priority_of(Play::Act(answer)) != game.priority_of(Play::Act(action)) {
            answer = answers[rng.below(answers.len())];
        }
    }
    // The action's values are copied, since among thousands of cells two players would never pick the same by
    // chance.
    let with_same_arguments = answer.with_values_of(action);
    if rng.below(2) == 0 && answers.binary_search(&with_same_arguments).is_ok() {
        return with_same_arguments;
    }
    answer
}
