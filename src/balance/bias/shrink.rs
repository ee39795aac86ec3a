//! Shortens the way to a conflict, by leaving out steps that it does not need.

use super::candidates::stuck;
use super::chance::biased_subjects;
use super::sightings::{Example, Route};
use super::trial::Trials;
use crate::referee::Played;
use crate::sim::{Game, Match, Play, Plays};

/// Up to this length, every two steps of a route are tried for leaving out together.
const MAX_ROUTE_FOR_PAIRS: usize = 40;

pub(super) fn shorten(game: &Game, mut example: Example, trials: &mut Trials) -> Example {
    while let Some(shorter) = one_shorter(game, &example, trials) {
        example = shorter;
    }
    example
}

fn one_shorter(game: &Game, example: &Example, trials: &mut Trials) -> Option<Example> {
    let length = example.route.steps.len();
    let run_lengths = std::iter::successors(Some(length), |run| Some(run / 2)).take_while(|&run| run > 0);
    let runs = run_lengths.flat_map(|run| (0..length / run).map(move |at| [at * run..(at + 1) * run, 0..0]));
    // A move and the move that undoes it can only go together.
    let pairs = (0..length.min(MAX_ROUTE_FOR_PAIRS))
        .flat_map(|later| (0..later).map(move |earlier| [later..later + 1, earlier..earlier + 1]));
    for cuts in runs.chain(pairs) {
        if trials.is_spent() {
            break;
        }
        let mut shorter = example.clone();
        for cut in cuts {
            shorter.route.steps.drain(cut);
        }
        if still_holds(game, &shorter, trials) {
            return Some(shorter);
        }
    }
    None
}

fn still_holds(game: &Game, example: &Example, trials: &mut Trials) -> bool {
    let Example { route, plays, exchange, subject } = example;
    let Some((mut state, _)) = follow(game, route, trials) else { return false };
    if played_in(&mut state, plays).is_none() {
        return false;
    }
    trials.play_as_usual(&state, plays);
    let is_same_conflict = |(found, subjects): &(_, Vec<_>)| found == exchange && subjects.contains(subject);
    trials.telling_exchanges(&state, plays).iter().any(is_same_conflict)
        && (!trials.has_action_drawn() || biased_subjects(&state, plays, *exchange, trials).contains(subject))
}

/// The state at the end of a route, and all that was played. There is none if the route is no match.
pub(super) fn follow(game: &Game, route: &Route, trials: &mut Trials) -> Option<(Match, Vec<Played>)> {
    let mut state = game.start(route.seed).ok()?;
    trials.spend(state.recent_work());
    let mut played = Vec::new();
    for plays in &route.steps {
        played.extend(played_in(&mut state, plays)?);
        trials.play_as_usual(&state, plays);
        if !trials.usual.goes_on() {
            return None;
        }
        state.clone_from(&trials.usual.state);
    }
    Some((state, played))
}

/// The next step as a recording has it. There is none if one who is out acts, or one who could does not.
pub(super) fn played_in(state: &mut Match, plays: &Plays) -> Option<Vec<Played>> {
    for (seat, play) in plays.iter().enumerate() {
        let is_possible = match (play, state.is_acting(seat)) {
            (Play::Act(_), is_acting) => is_acting,
            (_, false) => true,
            (_, true) => *play == stuck(state.game()) && state.count_actions(seat).ok()? == 0,
        };
        if !is_possible {
            return None;
        }
    }
    Some(state.acting().map(|seat| Played { step: state.steps() + 1, seat, play: plays[seat] }).collect())
}
