//! Parses what a person types into a legal action, or into a one-line error message.

use super::menu::Menu;
use super::values::{
    as_call, atoms, begins_with_a_cell, by_values, complete_call, continuation, is_cell, is_number,
    value_atoms, words,
};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::{names, quoted, suggest};
use crate::base::grid::Offset;
use crate::engine::{Action, ActionRow};

/// Parses a line as one action if possible, or else as several. Returns the first action and the rest of the line.
pub(super) fn line(menu: &mut Menu, line: &str) -> Result<(Action, String), String> {
    let whole = action(menu, line.trim());
    let words = words(line);
    // If `2 3` names a cell that is refused, its `2` must not be read again as an action's number.
    let could_be_values =
        menu.rows().any(|(_, row)| row.choices.len() > 1 || row.choices.iter().any(is_cell));
    if whole.is_ok() || words.len() < 2 || (could_be_values && is_number(&words[0])) {
        return Ok((whole?, String::new()));
    }
    if begins_with_a_cell(menu, line) && row_meant(menu, name_and_values(&words[0]).0).is_err() {
        return match length_of_unnamed(menu, &words) {
            Some(length) => Ok((action(menu, &words[..length].join(" "))?, words[length..].join(" "))),
            None => Ok((whole?, String::new())),
        };
    }
    // The words after the name of an action with choices are its values, up to the next action's name.
    let awaits_values = action(menu, &words[0]).is_err()
        && row_meant(menu, &words[0]).is_ok_and(|(_, row)| !row.choices.is_empty());
    let ends_an_action = |&length: &usize| {
        let (next_name, _) = name_and_values(&words[length]);
        !next_name.is_empty()
            && row_meant(menu, next_name).is_ok()
            && action_meant(menu, words[..length].join(" ").trim_end_matches('!')).is_ok()
    };
    match if awaits_values { (2..words.len()).find(ends_an_action) } else { Some(1) } {
        Some(length) => Ok((action(menu, &words[..length].join(" "))?, words[length..].join(" "))),
        None => Ok((whole?, String::new())),
    }
}

/// How many words make the first action of a line that begins with a cell. The longest reading is taken, so that
/// `e7 e8 queen` is one action, and `e2 e4 d2 d4` is two.
fn length_of_unnamed(menu: &Menu, words: &[String]) -> Option<usize> {
    let most = menu.rows().map(|(_, row)| 2 * row.choices.len()).max()?.min(words.len());
    let is_action =
        |length: usize| action_meant(menu, words[..length].join(" ").trim_end_matches('!')).is_ok();
    let begins_an_action =
        |word: &String| begins_with_a_cell(menu, word) || row_meant(menu, name_and_values(word).0).is_ok();
    (1..=most).rev().find(|&length| words.get(length).is_none_or(begins_an_action) && is_action(length))
}

/// Parses one action. In a forecast, a final `!` forces an action that the round may yet make legal.
fn action(menu: &mut Menu, text: &str) -> Result<Action, String> {
    if let Some(insisted) = text.strip_suffix('!').filter(|_| menu.is_forecast) {
        return action_meant(menu, insisted.trim_end());
    }
    let action = action_meant(menu, text)?;
    menu.approve(action)
}

/// The action that `text` names, whether or not it is legal.
fn action_meant(menu: &Menu, text: &str) -> Result<Action, String> {
    if let Some(action) = menu.with_number(text) {
        return Ok(action);
    }
    let (name, values) = name_and_values(text);
    let (place, row) = match row_meant(menu, name) {
        Ok(meant) => meant,
        Err(_) if name.is_empty() => return by_values(menu, None, text).ok_or_else(|| no_such_item(text)),
        Err(why) => return unnamed_action(menu, text).unwrap_or(Err(why)),
    };
    if let Some(action) = by_values(menu, Some(place), values) {
        return Ok(action);
    }
    let written = as_call(menu, row, values.trim())?;
    menu.parse(&written).map_err(|problem| match continuation(menu, Some(place), values) {
        Some(example) => {
            let example = quoted(&menu.game.action_name(example));
            let which = if atoms(menu, values).is_empty() { "too" } else { "all" };
            format!("{}; type them {which}, as in {example}", problem.message())
        }
        None => one_line(&problem),
    })
}

/// The action whose values are typed with no name before them, as in `e2 e4`, whether or not it is legal.
/// Gives `None` if the text does not begin with a value in full.
fn unnamed_action(menu: &Menu, text: &str) -> Option<Result<Action, String>> {
    if let Some(action) = by_values(menu, None, text) {
        return Some(Ok(action));
    }
    let calls = menu.rows().filter_map(|(_, row)| complete_call(menu, row, text).ok().flatten());
    let parsed: Vec<Result<Action, Diagnostic>> = calls.map(|call| menu.parse(&call)).collect();
    let begins_so = |action: &Action| value_atoms(menu, *action).first() == atoms(menu, text).first();
    let meant: Vec<Action> = parsed.iter().flatten().copied().filter(begins_so).collect();
    let legal: Vec<Action> = meant.iter().copied().filter(|&action| menu.is_legal(action)).collect();
    if let [only] = legal[..] {
        return Some(Ok(only));
    }
    if !legal.is_empty() {
        let legal: Vec<String> = legal.iter().map(|&action| menu.game.action_name(action)).collect();
        return Some(Err(format!("{} fits {}", quoted(text), names(legal.iter().map(String::as_str)))));
    }
    if let Some(example) = continuation(menu, None, text) {
        let example = quoted(&menu.game.action_name(example));
        return Some(Err(format!("{} needs more values, as in {example}", quoted(text))));
    }
    // Of several illegal actions, one whose values are all in their domains has the most telling refusal.
    if let Some(&action) = meant.iter().find(|&&action| menu.is_in_domains(action)).or(meant.first()) {
        return Some(Ok(action));
    }
    let problem = parsed.iter().find_map(|action| action.as_ref().err());
    begins_with_a_cell(menu, text).then(|| Err(problem.map_or_else(|| no_such_item(text), one_line)))
}

/// Splits off the name that a text begins with. The name is empty if there is none.
fn name_and_values(text: &str) -> (&str, &str) {
    let name_length = text.find(|mark: char| !(mark.is_alphanumeric() || mark == '_')).unwrap_or(text.len());
    if text.starts_with(char::is_alphabetic) { text.split_at(name_length) } else { ("", text) }
}

/// The legal action that goes one cell in the arrow's direction.
pub(super) fn arrow(menu: &mut Menu, way: Offset) -> Result<Action, String> {
    let game = menu.game.clone();
    let plain_rows = menu.rows().filter(|(_, row)| row.choices.is_empty());
    let given = plain_rows.filter_map(|(row, _)| game.first_action_of(row));
    let chosen =
        menu.items.iter().map(|item| item.action).filter(|&action| !game.action_arguments(action).is_empty());
    let meant: Vec<Action> =
        given.chain(chosen).filter(|&action| game.ways_of(action).contains(&way)).collect();
    match meant[..] {
        [only] => menu.approve(only),
        _ => Err("no single action goes that way; type its number or its name".to_owned()),
    }
}

/// Finds a row by its name, a prefix of its name, or its initials, in any letter case.
fn row_meant<'m>(menu: &'m Menu, name: &str) -> Result<(usize, &'m ActionRow), String> {
    let lower = name.to_lowercase();
    let initials = |full: &str| full.chars().filter(|letter| letter.is_uppercase()).collect::<String>();
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|full| full == name, &|full| full.to_lowercase() == lower, &|full| {
            full.to_lowercase().starts_with(&lower) || initials(full).to_lowercase() == lower
        }];
    for fits in tests {
        let mut meant: Vec<(usize, &ActionRow)> =
            menu.rows().filter(|(_, row)| fits(row.name.as_str())).collect();
        // Only the legal actions are on the screen, so an abbreviation most likely means one of them.
        let is_listed = |&(place, _): &(usize, &ActionRow)| menu.legal_action_of(place).is_some();
        if meant.iter().any(is_listed) {
            meant.retain(is_listed);
        }
        match meant[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                return Err(format!(
                    "{} fits {}",
                    quoted(name),
                    names(meant.iter().map(|(_, row)| row.name.as_str()))
                ));
            }
        }
    }
    let help = match lower.as_str() {
        "q" => "`quit` leaves the match".to_owned(),
        _ => suggest(name, "action", menu.rows().map(|(_, row)| row.name.as_str())).to_string(),
    };
    Err(format!("you have no action called {}; {help}", quoted(name)))
}

fn no_such_item(text: &str) -> String {
    format!("{} is none of the legal actions; `?` gives help", quoted(text))
}

fn one_line(problem: &Diagnostic) -> String {
    match problem.help() {
        Some(help) => format!("{}; {help}", problem.message()),
        None => problem.message().to_owned(),
    }
}
