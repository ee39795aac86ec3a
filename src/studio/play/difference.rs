//! Finds the first step in which a match goes differently under two sets of rules.

use anstream::adapter::strip_str;
use serde_json::{Value as Json, json};

use super::playback::{RecordedStep, play_step};
use super::start::Start;
use crate::base::cancellation::Cancellation;
use crate::engine::{Match, Variable};
use crate::view::result_phrase;

const MAX_LINES: usize = 4;

/// The step, which is 0 for the start, and what differs after it. A step that cannot be played ends the search.
pub(super) fn first_difference(
    old: &Start,
    new: &Start,
    steps: &[RecordedStep],
    cancellation: &Cancellation,
) -> Option<Json> {
    let (mut old, mut new) = (old.begin(false).ok()?, new.begin(false).ok()?);
    let mut steps = steps.iter().take_while(|_| !cancellation.is_cancelled());
    loop {
        let lines = differences(&mut old, &mut new);
        if !lines.is_empty() {
            return Some(json!({"step": new.steps(), "lines": lines}));
        }
        let step = steps.next()?;
        play_step(&mut old, step).and_then(|()| play_step(&mut new, step)).ok()?;
    }
}

fn differences(old: &mut Match, new: &mut Match) -> Vec<String> {
    let game = new.game().clone();
    let mut lines: Vec<String> = game
        .schema()
        .variables
        .iter()
        .flat_map(|variable| changed_values(old, new, variable))
        .take(MAX_LINES)
        .collect();
    if old.outcome() != new.outcome() {
        let phrase = |state: &Match| strip_str(&result_phrase(state)).to_string();
        lines.push(format!("now: {}; before: {}", phrase(new), phrase(old)));
    } else if lines.is_empty() && old.game().players() == game.players() {
        let scores = old.scores().ok().flatten().zip(new.scores().ok().flatten());
        for (seat, player) in game.players().iter().enumerate() {
            if old.is_alive(seat) != new.is_alive(seat) {
                lines.push(format!(
                    "`{player}` is {}",
                    if new.is_alive(seat) { "no longer out" } else { "now out" }
                ));
            } else if let Some((before, now)) =
                scores.as_ref().filter(|(before, now)| before[seat] != now[seat])
            {
                lines.push(format!("`{player}` scores {}, and scored {}", now[seat], before[seat]));
            }
        }
    }
    lines
}

/// A variable that only the new rules have makes no difference until it changes one of the others.
fn changed_values(old: &Match, new: &Match, variable: &Variable) -> Vec<String> {
    let (old_schema, schema) = (old.game().schema(), new.game().schema());
    let Some(earlier) = old_schema.variable(&variable.name) else { return Vec::new() };
    if earlier.count != variable.count {
        return vec![format!("`{}` has {} values, and had {}", variable.name, variable.count, earlier.count)];
    }
    let line = |index: usize| {
        let (before, now) = (old.value(earlier, index).get(), new.value(variable, index).get());
        let is_same = before == now || old_schema.text_of(&before) == schema.text_of(&now);
        (!is_same).then(|| {
            let (before, now) = (before.summary_on(old_schema.geometry), now.summary_on(schema.geometry));
            let place = schema.place_name(variable, index);
            if before == now {
                format!("`{place}` holds other cells")
            } else {
                format!("`{place}` is {now}, and was {before}")
            }
        })
    };
    (0..variable.count).filter_map(line).take(MAX_LINES).collect()
}
