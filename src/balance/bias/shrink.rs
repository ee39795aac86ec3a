//! Shortens the route to a conflict, by removing steps that it does not need.

use std::ops::Range;

use super::chance::biased_subjects;
use super::conflict_set::{Example, Route};
use super::trial::Trials;
use crate::contest::referee::Played;
use crate::engine::{Game, Match, Play, Plays};

/// Pairs of steps are tried for removal only among this many first steps of a route.
const MAX_STEPS_FOR_PAIRS: usize = 40;

/// A part of a route to leave out.
enum Cut {
    Run(Range<usize>),
    /// Two steps, the later one first. A move and the move that undoes it can only be removed together.
    TwoSteps(usize, usize),
    /// Removes step `own` of `seat`, and step `theirs` of the other seats, as players seldom waste the same
    /// step.
    Staggered {
        seat: usize,
        own: usize,
        theirs: usize,
    },
}

pub(super) fn shorten(game: &Game, mut example: Example, trials: &mut Trials) -> Example {
    while let Some(shorter) = one_shorter(game, &example, trials) {
        example = shorter;
    }
    example
}

fn one_shorter(game: &Game, example: &Example, trials: &mut Trials) -> Option<Example> {
    for cut in cuts(example.route.steps.len(), example.exchange.earlier) {
        if trials.is_spent() {
            break;
        }
        let mut shorter = example.clone();
        cut.apply(&mut shorter.route.steps);
        if still_holds(game, &shorter, trials) {
            return Some(shorter);
        }
    }
    None
}

/// The cuts to try on a route of `length` steps: runs of steps, the longest first, and then pairs.
fn cuts(length: usize, seat: usize) -> impl Iterator<Item = Cut> {
    let run_lengths = std::iter::successors(Some(length), |run| Some(run / 2)).take_while(|&run| run > 0);
    let runs =
        run_lengths.flat_map(move |run| (0..length / run).map(move |at| Cut::Run(at * run..(at + 1) * run)));
    let pairs = (0..length.min(MAX_STEPS_FOR_PAIRS))
        .flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
    let paired = pairs.flat_map(move |(later, earlier)| {
        [
            Cut::TwoSteps(later, earlier),
            Cut::Staggered { seat, own: later, theirs: earlier },
            Cut::Staggered { seat, own: earlier, theirs: later },
        ]
    });
    runs.chain(paired)
}

impl Cut {
    fn apply(self, steps: &mut Vec<Plays>) {
        match self {
            Cut::Run(run) => _ = steps.drain(run),
            Cut::TwoSteps(later, earlier) => {
                steps.remove(later);
                steps.remove(earlier);
            }
            Cut::Staggered { seat, own, theirs } => {
                let mut queue: Vec<Play> = steps.iter().map(|plays| plays[seat]).collect();
                queue.remove(own);
                steps.remove(theirs);
                for (plays, play) in steps.iter_mut().zip(queue) {
                    plays[seat] = play;
                }
            }
        }
    }
}

pub(super) fn still_holds(game: &Game, example: &Example, trials: &mut Trials) -> bool {
    let Example { route, plays, exchange, subject } = example;
    let Some((mut state, _)) = follow(game, route, trials) else { return false };
    if played_in(&mut state, plays).is_none() {
        return false;
    }
    trials.play_as_usual(&state, plays);
    let is_same_conflict = |(found, subjects): &(_, Vec<_>)| found == exchange && subjects.contains(subject);
    trials.conflicting_exchanges(&state, plays).iter().any(is_same_conflict)
        && (!trials.has_action_drawn() || biased_subjects(&state, plays, *exchange, trials).contains(subject))
}

/// Replays a route, and returns its last state and all its plays, or `None` if it is not a valid match.
pub(super) fn follow(game: &Game, route: &Route, trials: &mut Trials) -> Option<(Match, Vec<Played>)> {
    let mut state = Match::set_up(game, route.seed, false).ok()?;
    for given in &route.given_lines {
        state
            .restore_value(&game.schema().variables[given.variable], given.index, &given.value)
            .then_some(())?;
    }
    state.begin().ok()?;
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

/// The next step's plays as a recording holds them. Returns `None` if a player who is out acts, or a player
/// with a legal action does not.
pub(super) fn played_in(state: &mut Match, plays: &Plays) -> Option<Vec<Played>> {
    for (seat, play) in plays.iter().enumerate() {
        let is_possible = match (play, state.is_acting(seat)) {
            (Play::Act(_), is_acting) => is_acting,
            (_, false) => true,
            (_, true) => *play == state.game().play_when_stuck() && state.list_actions(seat).ok()?.is_empty(),
        };
        if !is_possible {
            return None;
        }
    }
    Some(state.acting().map(|seat| Played { step: state.steps() + 1, seat, play: plays[seat] }).collect())
}
