//! Reads the values of an action as a person types them: with any punctuation, in any letter case, or shortened.

use super::menu::Menu;
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::grid::{CellName, Geometry, Notation};
use crate::base::value::{Kind, Type};
use crate::engine::{Action, ActionRow, Schema};

/// The one legal action whose values are spelt with the same words and numbers, whatever the punctuation.
pub(super) fn by_values(menu: &Menu, row: Option<usize>, values: &str) -> Option<Action> {
    let wanted = atoms(menu, values);
    let fits =
        |action: &Action| row.is_none_or(|row| row == action.row()) && value_atoms(menu, *action) == wanted;
    let mut meant = menu.items.iter().map(|item| item.action).filter(fits);
    meant.next().filter(|_| meant.next().is_none() && !wanted.is_empty())
}

/// A legal action that has these values and then some more. After a row's name, the values may be shortened.
pub(super) fn continuation(menu: &Menu, row: Option<usize>, values: &str) -> Option<Action> {
    let given = atoms(menu, values);
    menu.items.iter().map(|item| item.action).find(|&action| {
        let own = value_atoms(menu, action);
        let agrees = match row {
            Some(row) => {
                row == action.row() && own.iter().zip(&given).all(|(atom, start)| atom.starts_with(start))
            }
            None => own.starts_with(&given),
        };
        agrees && own.len() > given.len()
    })
}

pub(super) fn value_atoms(menu: &Menu, action: Action) -> Vec<String> {
    let values = menu.game.action_arguments(action);
    values.iter().flat_map(|value| atoms(menu, &menu.game.schema().text_of(value))).collect()
}

/// Writes loosely typed values as a script would, so that the rules can say why they are refused.
pub(super) fn as_call(menu: &Menu, row: &ActionRow, values: &str) -> Result<String, String> {
    let name = row.name.as_str();
    Ok(match complete_call(menu, row, values)? {
        Some(call) => call,
        None if values.is_empty() => name.to_owned(),
        None if values.starts_with('(') => format!("{name}{values}"),
        None => format!("{name}({})", words(values).join(", ")),
    })
}

/// The call of `row`, if the text has one plain value for each of its choices.
pub(super) fn complete_call(menu: &Menu, row: &ActionRow, values: &str) -> Result<Option<String>, String> {
    let mut atoms = atoms(menu, values).into_iter().peekable();
    let mut arguments = Vec::new();
    for choice in &row.choices {
        // A cell is a row and a column, or one word such as `e2`.
        let is_pair = is_cell(choice) && atoms.peek().is_some_and(|atom| is_number(atom));
        let parts: Vec<String> = atoms.by_ref().take(if is_pair { 2 } else { 1 }).collect();
        arguments.push(match (&choice.1, &parts[..]) {
            (Type::Member(kind), [start]) => member_meant(menu.game.schema(), kind, start)?.to_owned(),
            (_, [row, column]) => format!("({row}, {column})"),
            _ => parts.concat(),
        });
    }
    let is_complete = atoms.next().is_none() && arguments.iter().all(|argument| !argument.is_empty());
    let is_plain = !values.is_empty() && !values.contains(['+', '*']);
    Ok((is_complete && is_plain).then(|| format!("{}({})", row.name, arguments.join(", "))))
}

/// The member whose name is `start` or begins with it, or else the one that is drawn with that character.
/// If there is none, `start` is left for the rules to explain.
fn member_meant<'a>(schema: &'a Schema, kind: &'a Kind, start: &'a str) -> Result<&'a str, String> {
    let members = kind.members().iter().map(String::as_str);
    let meant: Vec<&str> = members.filter(|member| member.to_lowercase().starts_with(start)).collect();
    match meant[..] {
        [] => {
            let legends = schema.kinds.iter().filter(|legend| legend.kind == *kind);
            let is_start = |character: &char| character.to_lowercase().eq(start.chars());
            let drawn: Vec<_> = legends
                .flat_map(|legend| &legend.homes)
                .filter(|home| home.characters.iter().any(is_start))
                .collect();
            Ok(if let [only] = drawn[..] { &only.name } else { start })
        }
        [only] => Ok(only),
        _ if meant.iter().any(|member| member.to_lowercase() == start) => Ok(start),
        _ => Err(format!("{} fits {}", quoted(start), names(meant.into_iter()))),
    }
}

pub(super) fn is_cell((_, ty): &(String, Type)) -> bool {
    *ty == Type::Cell
}

pub(super) fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// Whether the game has coordinates, and the text begins with a word like `e2`, even one that is off the board.
pub(super) fn begins_with_a_cell(menu: &Menu, text: &str) -> bool {
    menu.game.schema().geometry.notation != Notation::Numbers
        && atoms(menu, text).first().is_some_and(|atom| CellName::parse(atom).is_some())
}

/// The words and numbers of a text.
pub(super) fn atoms(menu: &Menu, text: &str) -> Vec<String> {
    let geometry = menu.game.schema().geometry;
    let parts = text.split(|mark: char| !(mark.is_alphanumeric() || "-_".contains(mark)));
    let parts = parts.filter(|part| !part.is_empty()).map(str::to_lowercase);
    parts.flat_map(|part| run_of_cells(geometry, &part).unwrap_or_else(|| vec![part])).collect()
}

/// Splits a word that begins with several cells of the board, such as `e2e4`, `e2-e4` or `e7e8q`.
fn run_of_cells(geometry: Geometry, word: &str) -> Option<Vec<String>> {
    let (mut atoms, mut rest) = (Vec::new(), word);
    loop {
        let after_letters = rest.trim_start_matches(|mark: char| mark.is_ascii_lowercase());
        let after_digits = after_letters.trim_start_matches(|mark: char| mark.is_ascii_digit());
        let name = &rest[..rest.len() - after_digits.len()];
        if CellName::parse(name).and_then(|name| geometry.named_cell(name)).is_none() {
            break;
        }
        atoms.push(name.to_owned());
        rest = after_digits.trim_start_matches('-');
    }
    let is_run = atoms.len() > 1;
    atoms.extend((!rest.is_empty()).then(|| rest.to_owned()));
    is_run.then_some(atoms)
}

/// Splits at the blanks and commas that stand outside brackets.
pub(super) fn words(line: &str) -> Vec<String> {
    let mut depth = 0;
    let is_gap = |mark: char| {
        depth += i32::from(mark == '(') - i32::from(mark == ')');
        depth == 0 && (mark.is_whitespace() || mark == ',')
    };
    line.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
