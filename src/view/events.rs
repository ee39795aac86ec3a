//! Puts the events of a match's journal into words.

use super::{Change, ExplanationLine};
use crate::base::diagnostic::Error;
use crate::base::diagnostic::wording::{quoted, series};
use crate::base::value::Value;
use crate::engine::{Actor, Entry, Event, Forfeit, Game, Mark, Match, Play, ResultRule};

pub(super) fn play_of(actor: Actor, entries: &[Entry]) -> Play {
    let chosen = |entry: &Entry| if let Event::Chose(play) = entry.event { Some(play) } else { None };
    entries.iter().filter(|entry| entry.actor == actor).find_map(chosen).unwrap_or_default()
}

/// The play that [`play_name`] gives this name.
pub(crate) fn play_named(game: &Game, seat: usize, name: &str) -> Result<Play, Error> {
    match name.strip_prefix('!').and_then(Forfeit::named) {
        Some(forfeit) => Ok(Play::Forfeit(forfeit)),
        None if name == "-" => Ok(Play::Nothing),
        None => game.action(seat, name).map(Play::Act),
    }
}

pub(crate) fn play_name(game: &Game, play: Play) -> String {
    match play {
        Play::Act(action) => game.action_name(action),
        Play::Nothing => "-".to_owned(),
        Play::Forfeit(forfeit) => format!("!{}", forfeit.name()),
    }
}

/// The line that describes an event, or `None` for an event that only groups others.
pub(super) fn describe(game: &Game, event: &Event) -> Option<ExplanationLine> {
    let player = |seat: &usize| &game.players()[*seat];
    let (text, rule) = match event {
        Event::Chose(Play::Act(_) | Play::Forfeit(_)) | Event::Ran => return None,
        Event::Forfeited { forfeit, remark } => (forfeit_phrase(*forfeit, remark), None),
        Event::Chose(Play::Nothing) => ("plays no legal action".to_owned(), None),
        Event::Stuck { seat } => (format!("{} has no legal action", player(seat)), None),
        Event::Abridged => ("… the later changes of this step are too many to show".to_owned(), None),
        Event::Skipped => ("is cancelled, and does not run".to_owned(), None),
        Event::Refused(refused) => (format!("is refused: {}", refused.reason), Some(&refused.clause)),
        Event::Drew { value, span } => {
            (format!("{} gives {}", quoted(span.text()), game.schema().text_of(value)), Some(span))
        }
        Event::Changed { variable, index, before, after, is_cost, span } => {
            (change(game, (*variable, *index), before, after, *is_cost), Some(span))
        }
        Event::Ordered { key, span } => {
            (format!("takes its place in the order by {}, which is {key}", quoted(span.text())), Some(span))
        }
        Event::Summed { variable, index, before, after, span } => {
            let place = game.schema().place_name(&game.schema().variables[*variable], *index);
            (format!("{place} {before} → {after}, as the changes add up"), Some(span))
        }
        Event::Marked { mark, seat, span } => {
            let text = match mark {
                Mark::Lose => format!("{} loses", player(seat)),
                Mark::Win => format!("{} wins", player(seat)),
                Mark::Draw => "the match is drawn".to_owned(),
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
    let change = if let Event::Changed { variable, index, before, after, is_cost, .. } = event {
        Some(Change {
            variable: *variable,
            index: *index,
            before: before.clone(),
            after: after.clone(),
            is_cost: *is_cost,
        })
    } else {
        None
    };
    let is_result = matches!(
        event,
        Event::Forfeited { .. }
            | Event::Held { .. }
            | Event::Marked { mark: Mark::Lose | Mark::Win | Mark::Draw, .. }
    );
    let refused_at = if let Event::Refused(refused) = event { refused.cells.clone() } else { Vec::new() };
    Some(ExplanationLine { text, change, span: rule.cloned(), is_result, refused_at })
}

/// Why a seat has no legal action in `state`: the refusals of its first few actions. It is empty if one is legal.
pub(super) fn why_stuck(state: &mut Match, seat: usize) -> Vec<ExplanationLine> {
    const SHOWN: usize = 8;
    if !state.list_actions(seat).is_ok_and(|legal| legal.is_empty()) {
        return Vec::new();
    }
    let game = state.game().clone();
    let rows = game.schema().rows.iter().filter(|row| row.owners.contains(&seat));
    let mut actions =
        rows.flat_map(|row| row.numbers.clone()).filter_map(|number| game.numbered_action(number));
    let refusal = |action| {
        let line = describe(&game, &Event::Refused(state.refusal(seat, action).ok()??))?;
        Some(ExplanationLine { text: format!("{} {}", game.action_name(action), line.text), ..line })
    };
    let mut lines: Vec<ExplanationLine> = actions.by_ref().take(SHOWN).filter_map(refusal).collect();
    lines
        .extend(actions.next().map(|_| ExplanationLine::remark("… and so is every other action".to_owned())));
    lines
}

fn forfeit_phrase(forfeit: Forfeit, remark: &str) -> String {
    let phrase = match forfeit {
        Forfeit::Timeout => "loses on time",
        Forfeit::Crash => "loses, as its program ended",
        Forfeit::Unreadable => "loses by an unreadable reply",
        Forfeit::Illegal if remark.is_empty() => {
            "plays no legal action and loses, as the game has no `on illegal`"
        }
        Forfeit::Illegal => "loses, as the game has no `on illegal`",
        Forfeit::Resign => "resigns",
        Forfeit::Memory => "loses by using too much memory",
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
    let cells = |value: &Value| value.summary_on(game.schema().geometry).replace(['[', ']'], "");
    match (before, after) {
        (Value::Int(had), Value::Int(has)) if is_cost => {
            format!("pays {} {name} ({had} → {has})", i128::from(*had) - i128::from(*has))
        }
        (Value::Cells(left), _) if left.is_empty() => format!("{place} gains {}", cells(after)),
        (_, Value::Cells(joined)) if joined.is_empty() => format!("{place} drops {}", cells(before)),
        (Value::Cells(_), _) => format!("{place} drops {} and gains {}", cells(before), cells(after)),
        (Value::Members(_, had), Value::Members(_, has)) => {
            let only_in = |one: &[String], other: &[String]| {
                series(one.iter().filter(|&name| !other.contains(name)).cloned(), "and")
            };
            let parts = [("drops", only_in(had, has)), ("gains", only_in(has, had))];
            let parts = parts
                .into_iter()
                .filter(|(_, names)| !names.is_empty())
                .map(|(verb, names)| format!("{verb} {names}"));
            format!("{place} {}", parts.collect::<Vec<_>>().join(", and "))
        }
        _ => format!("{place} {} → {}", game.schema().text_of(before), game.schema().text_of(after)),
    }
}
