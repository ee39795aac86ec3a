//! Writes a tuned value into a rule file: in place if the file states it, and otherwise as an `override`.

use std::ops::Range;

use super::protocol::misuse;
use super::rules::{Project, first};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::lang::syntax::parse_setting;
use crate::lang::syntax::tree::{Body, Definition, Parameter};
use crate::lang::variants::Rulebook;

/// The text of the game's own file, with the value that `--set` calls `name` replaced.
pub(super) fn with_value(project: &Project, name: &str, value: &str) -> Result<String, Diagnostic> {
    let book = project.rulebook().map_err(|error| first(&error))?;
    let setting =
        parse_setting(&Source::new("value", &format!("{name} = {value}"))).map_err(|error| first(&error))?;
    let value = setting.value.span.text();
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for definition in book.definitions.iter() {
        let Some(place) = place_of(name, definition, &book) else { continue };
        if *place.source() == book.source {
            edits.push((place.original_range(), value.to_owned()));
        } else {
            let end = end_of_rules(&book);
            edits.push((end..end, format!("\noverride {}", restated(definition, place, value))));
        }
    }
    if edits.is_empty() {
        return Err(misuse(format!("the rules have no value called {}", quoted(name))));
    }
    let mut text = book.source.original_text().to_owned();
    edits.sort_by_key(|(bytes, _)| bytes.start);
    for (bytes, new) in edits.into_iter().rev() {
        text.replace_range(bytes, &new);
    }
    Ok(text)
}

/// Where a definition gives the value called `name`, if it does.
fn place_of<'a>(name: &str, definition: &'a Definition, book: &Rulebook) -> Option<&'a Span> {
    let own_name = definition.heading.span().text();
    match (&definition.body, name.split_once('.')) {
        (Body::Param(param), None) if own_name == name => Some(&param.value.as_ref()?.span),
        (Body::Kind(members), Some((member, field))) => {
            let member = members.iter().find(|known| known.name.text() == member)?;
            member.fields.iter().find(|(known, _)| known.text() == field).map(|(_, value)| &value.span)
        }
        (Body::Row { family, .. }, Some((row, argument))) if own_name == row => {
            let parameters = book.definitions.iter().find_map(|other| match &other.body {
                Body::Action { parameters, .. } if other.heading.span().text() == family.name.text() => {
                    Some(parameters)
                }
                _ => None,
            })?;
            let mut typed = parameters.iter().filter(|parameter| parameter.is_typed()).map(Parameter::name);
            let position = typed.position(|known| known.text() == argument)?;
            Some(&family.arguments().get(position)?.value.span)
        }
        _ => None,
    }
}

/// An inherited definition with `value` at `place`. An `override` would drop what has been added to the
/// definition with `extend`, so that is written again too.
fn restated(definition: &Definition, place: &Span, value: &str) -> String {
    let with_value = |span: &Span| {
        let mut text = span.text().to_owned();
        if span.source() == place.source() && span.range().contains(&place.range().start) {
            let start = place.range().start - span.range().start;
            text.replace_range(start..start + place.text().len(), value);
        }
        text
    };
    let name = definition.heading.span().text();
    if let Body::Kind(members) = &definition.body {
        let lines: String =
            members.iter().map(|member| format!("  {}\n", with_value(&member.span))).collect();
        return format!("kind {name} {{\n{lines}}}");
    }
    let mut text = with_value(&definition.span);
    let owners: Vec<&str> = definition.heading.owners.iter().map(Span::text).collect();
    let owners = if owners.is_empty() { String::new() } else { format!(" for {}", owners.join(", ")) };
    for block in &definition.extensions {
        let lines: String = block.iter().map(|statement| format!("  {}\n", statement.span.text())).collect();
        text += &format!("\nextend action {name}{owners} {{\n{lines}}}");
    }
    text
}

/// The end of the last line that stands before the file's tests, and is no comment on them.
fn end_of_rules(book: &Rulebook) -> usize {
    let text = book.source.original_text();
    let Some(test) = book.tests.first() else { return text.trim_end().len() };
    let mut before = text[..test.span.original_range().start].trim_end();
    while let Some((earlier, _)) = before.rsplit_once('\n').filter(|(_, line)| line.starts_with("//")) {
        before = earlier;
    }
    before.trim_end().len()
}
