//! A step told line by line, each with the rule that did it.

use rustc_hash::FxHashMap;

use super::columns::columns;
use super::style::{self, BOLD, DIM, paint, plain};
use super::verdict::verdict;
use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::quoted;
use crate::base::value::Value;
use crate::engine::{Actor, Entry, Event, Forfeit, Game, Match, Play};
use crate::engine::{Mark, ResultRule};

/// One thing that happened.
#[derive(Clone)]
pub(crate) struct Line {
    pub actor: Actor,
    pub text: String,
    pub rule: Option<Span>,
    /// The layer that it changes, if it changes one.
    layer: Option<usize>,
}

impl Line {
    fn remark(actor: Actor, text: String) -> Line {
        Line { actor, text, rule: None, layer: None }
    }
}

/// Tells the step that has just been played, or the start if none has.
pub(crate) fn explanation(state: &Match, entries: &[Entry]) -> String {
    let game = state.game();
    let mut rows = Vec::new();
    let mut previous = None;
    for line in told(state, entries) {
        let is_new = previous.replace(line.actor) != Some(line.actor);
        let mut row =
            if is_new { who_and_what(game, line.actor, entries).to_vec() } else { vec![String::new(); 2] };
        row.push(plain(&line.text));
        row.extend(line.rule.map(|rule| paint(DIM, &rule.file_and_line())));
        rows.push(row);
    }
    if state.steps() == 0 && rows.is_empty() {
        return String::new();
    }
    format!("{}\n{}", paint(BOLD, &heading(state)), columns(&rows, "  "))
}

pub(super) fn heading(state: &Match) -> String {
    match (state.steps(), state.game().schema().steps_per_round) {
        (0, _) => "start".to_owned(),
        (step, 1) => format!("step {step}"),
        (step, _) => format!("round {}, step {step}", state.rounds()),
    }
}

/// All that is told of the step that has just been played.
pub(super) fn told(state: &Match, entries: &[Entry]) -> Vec<Line> {
    let game = state.game();
    let mut told = fold_layer_changes(game, lines(game, &without_dull_draws(entries)));
    told.extend(verdict(state, entries).map(|text| Line::remark(Actor::Results, text)));
    told
}

/// Leaves out a random draw that the next change shows anyway, and those that a loop makes in bulk.
fn without_dull_draws(entries: &[Entry]) -> Vec<&Entry> {
    const MOST_BY_ONE_RULE: usize = 8;
    let mut draws_at: FxHashMap<usize, usize> = FxHashMap::default();
    for entry in entries {
        if let Event::Drew { span, .. } = &entry.event {
            *draws_at.entry(span.range().start).or_default() += 1;
        }
    }
    let is_dull = |index: usize| {
        let Event::Drew { value, span } = &entries[index].event else { return false };
        let is_shown_next = match entries.get(index + 1).map(|next| &next.event) {
            Some(Event::Changed { after, span: statement, .. }) => {
                after == value && statement.text().contains(span.text())
            }
            _ => false,
        };
        is_shown_next || draws_at[&span.range().start] > MOST_BY_ONE_RULE
    };
    (0..entries.len()).filter(|&index| !is_dull(index)).map(|index| &entries[index]).collect()
}

/// Cuts short each long run of changes to one layer by one rule.
fn fold_layer_changes(game: &Game, lines: Vec<Line>) -> Vec<Line> {
    const SHOWN: usize = 3;
    let is_same_run = |one: &Line, next: &Line| {
        one.layer.is_some() && (one.layer, one.actor, &one.rule) == (next.layer, next.actor, &next.rule)
    };
    let mut folded = Vec::new();
    for run in lines.chunk_by(is_same_run) {
        match run[0].layer {
            Some(layer) if run.len() > SHOWN + 1 => {
                let name = game.schema().variables[layer].name.as_str();
                let text = format!("… and {} more changes to {name}", run.len() - SHOWN);
                folded.extend_from_slice(&run[..SHOWN]);
                folded.push(Line { text, ..run[0].clone() });
            }
            _ => folded.extend_from_slice(run),
        }
    }
    folded
}

fn who_and_what(game: &Game, actor: Actor, entries: &[Entry]) -> [String; 2] {
    let label = label(game, actor, entries);
    match actor {
        Actor::Player(seat) => [paint(style::of_seat(seat), &game.players()[seat]), label],
        _ => [paint(DIM, &label), String::new()],
    }
}

/// A player's action, or the name of a stage.
pub(super) fn label(game: &Game, actor: Actor, entries: &[Entry]) -> String {
    match actor {
        Actor::Player(_) => play_name(game, play_of(actor, entries)),
        Actor::Start => "set-up".to_owned(),
        Actor::Hook(hook) => hook.name().to_owned(),
        Actor::Results => "result".to_owned(),
    }
}

pub(super) fn play_of(actor: Actor, entries: &[Entry]) -> Play {
    let chosen = |entry: &Entry| if let Event::Chose(play) = entry.event { Some(play) } else { None };
    entries.iter().filter(|entry| entry.actor == actor).find_map(chosen).unwrap_or_default()
}

pub(crate) fn play_name(game: &Game, play: Play) -> String {
    match play {
        Play::Act(action) => game.action_name(action),
        Play::Nothing => "-".to_owned(),
        Play::Forfeit(forfeit) => format!("!{}", forfeit.name()),
    }
}

/// The lines of a step. A player's stand together, at the moment when their action runs.
fn lines(game: &Game, entries: &[&Entry]) -> Vec<Line> {
    let mut actors: Vec<Actor> = Vec::new();
    for entry in entries.iter().filter(|entry| matches!(entry.actor, Actor::Player(_))) {
        if matches!(
            entry.event,
            Event::Ran | Event::Skipped | Event::Refused(_) | Event::Chose(Play::Nothing | Play::Forfeit(_))
        ) {
            actors.push(entry.actor);
        }
    }
    let mut lines = Vec::new();
    for actor in actors {
        let before = lines.len();
        lines.extend(
            entries.iter().filter(|entry| entry.actor == actor).filter_map(|entry| line(game, entry)),
        );
        if lines.len() == before {
            lines.push(Line::remark(actor, "changes nothing".to_owned()));
        }
    }
    lines.extend(
        entries
            .iter()
            .filter(|entry| !matches!(entry.actor, Actor::Player(_)))
            .filter_map(|entry| line(game, entry)),
    );
    lines
}

pub(super) fn line(game: &Game, entry: &Entry) -> Option<Line> {
    let player = |seat: &usize| &game.players()[*seat];
    let (text, rule) = match &entry.event {
        Event::Chose(Play::Act(_) | Play::Forfeit(_)) | Event::Ran => return None,
        Event::Forfeited { forfeit, remark } => (forfeit_phrase(*forfeit, remark), None),
        Event::Chose(Play::Nothing) => ("plays no legal action".to_owned(), None),
        Event::Abridged => ("… the later changes of this step are too many to show".to_owned(), None),
        Event::Skipped => ("is cancelled, and does not run".to_owned(), None),
        Event::Refused(refused) => (format!("is refused: {}", refused.reason), Some(&refused.clause)),
        Event::Drew { value, span } => (format!("{} gives {value}", quoted(span.text())), Some(span)),
        Event::Changed { variable, index, before, after, is_cost, span } => {
            (change(game, (*variable, *index), before, after, *is_cost), Some(span))
        }
        Event::Marked { mark, seat, span } => {
            let text = match mark {
                Mark::Lose => format!("{} loses", player(seat)),
                Mark::Win => format!("{} wins", player(seat)),
                Mark::Cancel => format!("cancels {}'s action, if it is still to run", player(seat)),
                Mark::Again => format!("{} has another turn", player(seat)),
            };
            (text, Some(span))
        }
        Event::Held { rule, seat, span } => {
            let result = match rule {
                ResultRule::Lose => format!("{} loses", player(seat)),
                ResultRule::Win => format!("{} wins", player(seat)),
                ResultRule::End => "the match ends".to_owned(),
                ResultRule::Draw => "the match is drawn".to_owned(),
            };
            (format!("{result}, as {}", quoted(span.text())), Some(span))
        }
    };
    let layer = match entry.event {
        Event::Changed { variable, .. } if game.schema().variables[variable].is_layer() => Some(variable),
        _ => None,
    };
    Some(Line { actor: entry.actor, text, rule: rule.cloned(), layer })
}

fn forfeit_phrase(forfeit: Forfeit, remark: &str) -> String {
    let phrase = match forfeit {
        Forfeit::Timeout => "loses on time",
        Forfeit::Crash => "loses by crashing",
        Forfeit::Unreadable => "loses by an unreadable reply",
        Forfeit::Illegal if remark.is_empty() => {
            "plays no legal action and loses, as the game has no `on illegal`"
        }
        Forfeit::Illegal => "loses, as the game has no `on illegal`",
        Forfeit::Resign => "resigns",
    };
    if remark.is_empty() { phrase.to_owned() } else { format!("{phrase}: {remark}") }
}

fn change(
    game: &Game,
    (variable, index): (usize, usize),
    before: &Value,
    after: &Value,
    is_cost: bool,
) -> String {
    let variable = &game.schema().variables[variable];
    let name = variable.name.as_str();
    let place = game.schema().place_name(variable, index);
    let cells = |value: &Value| value.summary().replace(['[', ']'], "");
    match (before, after) {
        (Value::Int(had), Value::Int(has)) if is_cost => {
            format!("pays {} {name} ({had} → {has})", i128::from(*had) - i128::from(*has))
        }
        (Value::Cells(left), _) if left.is_empty() => format!("{place} gains {}", cells(after)),
        (_, Value::Cells(joined)) if joined.is_empty() => format!("{place} drops {}", cells(before)),
        (Value::Cells(_), _) => format!("{place} drops {} and gains {}", cells(before), cells(after)),
        _ => format!("{place} {before} → {after}"),
    }
}
