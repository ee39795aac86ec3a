//! Parses what a person types into a legal action, or into a one-line error message.

use super::menu::Menu;
use crate::base::diagnostic::wording::{names, quoted, suggest};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::grid::Offset;
use crate::base::value::{Kind, Type, Value};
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
        Err(why) => return by_values(menu, None, text).ok_or(why),
    };
    if let Some(action) = by_values(menu, Some(place), values) {
        return Ok(action);
    }
    let written = as_call(row, values.trim())?;
    let parsed = menu.game.parse_action(menu.seat, &Source::new("input", &written));
    parsed.map_err(|error| {
        let (problem, given) = (&error.diagnostics()[0], atoms(values));
        let goes_on = |action: &Action| {
            let own = value_atoms(menu, *action);
            let agrees = own.iter().zip(&given).all(|(atom, start)| atom.starts_with(start));
            action.row() == place && own.len() > given.len() && agrees
        };
        match menu.items.iter().map(|item| item.action).find(goes_on) {
            Some(example) => {
                let (example, which) =
                    (quoted(&menu.game.action_name(example)), if given.is_empty() { "too" } else { "all" });
                format!("{}; type them {which}, as in {example}", problem.message())
            }
            None => one_line(problem),
        }
    })
}

/// Splits off the name that a text begins with. The name is empty if there is none.
fn name_and_values(text: &str) -> (&str, &str) {
    let name_length = text.find(|mark: char| !(mark.is_alphanumeric() || mark == '_')).unwrap_or(text.len());
    if text.starts_with(char::is_alphabetic) { text.split_at(name_length) } else { ("", text) }
}

/// The legal action that goes one cell in the arrow's direction.
pub(super) fn arrow(menu: &mut Menu, way: Offset) -> Result<Action, String> {
    let (game, way) = (menu.game.clone(), Value::Offset(way));
    let table = game.table();
    let is_given = |&(place, row): &(usize, &ActionRow)| {
        row.choices.is_empty() && table[place].arguments.iter().any(|(_, value)| *value == way)
    };
    let given = menu.rows().filter(is_given).filter_map(|(row, _)| game.first_action_of(row));
    let chosen = menu.items.iter().map(|item| item.action);
    let meant: Vec<Action> =
        given.chain(chosen.filter(|&action| game.action_arguments(action) == [way.clone()])).collect();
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

/// The one legal action whose values are spelt with the same words and numbers, whatever the punctuation.
fn by_values(menu: &Menu, row: Option<usize>, values: &str) -> Option<Action> {
    let wanted = atoms(values);
    let fits =
        |action: &Action| row.is_none_or(|row| row == action.row()) && value_atoms(menu, *action) == wanted;
    let mut meant = menu.items.iter().map(|item| item.action).filter(fits);
    meant.next().filter(|_| meant.next().is_none() && !wanted.is_empty())
}

fn value_atoms(menu: &Menu, action: Action) -> Vec<String> {
    let values = menu.game.action_arguments(action);
    values.iter().flat_map(|value| atoms(&menu.game.schema().text_of(value))).collect()
}

/// Writes loosely typed values as a script would, so that the rules can say why they are refused.
fn as_call(row: &ActionRow, values: &str) -> Result<String, String> {
    let name = row.name.as_str();
    let mut atoms = atoms(values).into_iter().peekable();
    let mut arguments = Vec::new();
    for choice in &row.choices {
        // A cell is a row and a column, or one word such as `e2`.
        let is_pair = is_cell(choice) && atoms.peek().is_some_and(|atom| is_number(atom));
        let parts: Vec<String> = atoms.by_ref().take(if is_pair { 2 } else { 1 }).collect();
        arguments.push(match (&choice.1, &parts[..]) {
            (Type::Member(kind), [start]) => member_meant(kind, start)?.to_owned(),
            (_, [row, column]) => format!("({row}, {column})"),
            _ => parts.concat(),
        });
    }
    let is_complete = atoms.next().is_none() && arguments.iter().all(|argument| !argument.is_empty());
    Ok(match values {
        "" => name.to_owned(),
        _ if is_complete && !values.contains(['+', '*']) => format!("{name}({})", arguments.join(", ")),
        _ if values.starts_with('(') => format!("{name}{values}"),
        _ => format!("{name}({})", words(values).join(", ")),
    })
}

/// The member whose name is `start` or begins with it. If there is none, `start` is left for the rules to explain.
fn member_meant<'a>(kind: &'a Kind, start: &'a str) -> Result<&'a str, String> {
    let members = kind.members().iter().map(String::as_str);
    let meant: Vec<&str> = members.filter(|member| member.to_lowercase().starts_with(start)).collect();
    match meant[..] {
        [] => Ok(start),
        [only] => Ok(only),
        _ if meant.iter().any(|member| member.to_lowercase() == start) => Ok(start),
        _ => Err(format!("{} fits {}", quoted(start), names(meant.into_iter()))),
    }
}

fn is_cell((_, ty): &(String, Type)) -> bool {
    *ty == Type::Cell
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

fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// The words and numbers of a text.
fn atoms(text: &str) -> Vec<String> {
    let parts = text.split(|mark: char| !(mark.is_alphanumeric() || "-_".contains(mark)));
    parts.filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
}

/// Splits at the blanks and commas that stand outside brackets.
fn words(line: &str) -> Vec<String> {
    let mut depth = 0;
    let is_gap = |mark: char| {
        depth += i32::from(mark == '(') - i32::from(mark == ')');
        depth == 0 && (mark.is_whitespace() || mark == ',')
    };
    line.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
