//! Writes a variant and all that it inherits as one rule file.
//!
//! A definition is copied from its source with its comments, so a new kind of item needs nothing here.
//! Only what several files contribute to is put together: an extended action or kind, and an overridden player.

mod action;
mod excerpt;
mod kind;
mod player;
mod renaming;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::series;
use crate::lang::check::inherited_advice;
use crate::lang::syntax::tree::{Definition, ItemKind};
use crate::lang::variants::{Lineage, Rulebook};
use excerpt::{Edits, comments_above, follows_blank_line, with_comments};
use renaming::Renamer;

/// A rule file with no parent that plays the same matches as `book`, which must have no errors.
pub(crate) fn merged_text(book: &Rulebook) -> Result<String, Diagnostic> {
    if book.lineage.files.len() == 1 {
        return Ok(book.source.text().to_owned());
    }
    let mut renamer = Renamer::new(book)?;
    let mut text = format!("{}game \"{}\"\n", opening_comment(&book.lineage), book.title);
    let mut previous: Option<(&Definition, bool)> = None;
    let advice = inherited_advice(book)?;
    for definition in reading_order(book).into_iter().filter(|item| !advice.dropped.contains(&item.span)) {
        let written = definition_text(definition, &renamer.edits_for(definition));
        let is_one_line = !written.contains('\n');
        let joins_previous = previous.is_some_and(|(previous, was_one_line)| {
            let is_same_file = previous.span.source() == definition.span.source();
            let is_same_group = group(previous) == group(definition);
            let stands_apart =
                if is_same_file { follows_blank_line(&definition.span) } else { !is_same_group };
            is_one_line && was_one_line && !stands_apart
        });
        text += &format!("{}{written}\n", if joins_previous { "" } else { "\n" });
        previous = Some((definition, is_one_line));
    }
    if !advice.drawn_unnamed.is_empty() {
        text += &format!("\nshow {}\n", advice.drawn_unnamed.join(", "));
    }
    for test in &book.tests {
        text += &format!("\n{}\n", with_comments(&test.span, test.span.text()));
    }
    Ok(text)
}

/// The variant's own opening comment, then the names of its ancestors and their opening comments.
fn opening_comment(lineage: &Lineage) -> String {
    let ancestors = &lineage.files[..lineage.files.len() - 1];
    let own_file = lineage.own_file();
    let mut lines: Vec<String> = own_file.title.iter().flat_map(comments_above).map(str::to_owned).collect();
    let names = ancestors.iter().map(|file| file.source.name().escape_debug().to_string());
    lines.push(format!("// Merged with {}.", series(names, "and")));
    for title in ancestors.iter().flat_map(|file| &file.title) {
        let comments = comments_above(title);
        if !comments.is_empty() {
            lines.extend(["//".to_owned(), format!("// {}:", title.text())]);
            lines.extend(comments.into_iter().map(str::to_owned));
        }
    }
    lines.join("\n") + "\n"
}

/// Moves what each variant adds up to the definitions of its group, such as a param to the other params.
/// The order within a group stays, since it decides the order of seats, start values, actions and hooks.
fn reading_order(book: &Rulebook) -> Vec<&Definition> {
    let oldest = &book.lineage.files[0].source;
    let mut places: FxHashMap<ItemKind, usize> = FxHashMap::default();
    let mut placed: Vec<(usize, &Definition)> = Vec::new();
    for (index, definition) in book.definitions.iter().enumerate() {
        // The first of a new group stays behind the definition that its author wrote before it.
        let previous =
            placed.last().filter(|(_, previous)| previous.span.source() == definition.span.source());
        let place = places.entry(group(definition)).or_insert(previous.map_or(index, |&(place, _)| place));
        if definition.span.source() == oldest {
            *place = index;
        }
        placed.push((*place, definition));
    }
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, definition)| definition).collect()
}

/// Stats, vars and layers must be one group, because their start values are drawn in one order.
fn group(definition: &Definition) -> ItemKind {
    let kind = definition.heading.kind;
    if matches!(kind, ItemKind::Var | ItemKind::Layer) {
        ItemKind::Stat
    } else if matches!(kind, ItemKind::Result(_)) {
        ItemKind::Score
    } else if matches!(kind, ItemKind::Edges | ItemKind::Grid | ItemKind::Coordinates) {
        ItemKind::Board
    } else {
        kind
    }
}

fn definition_text(definition: &Definition, renames: &Edits) -> String {
    let code = if let Some(kind) = kind::extended_text(definition) {
        kind
    } else if definition.extensions.is_empty() {
        player::inherited_parts(definition).as_ref().unwrap_or(renames).apply(&definition.span)
    } else {
        action::extended_text(definition, renames)
    };
    with_comments(&definition.span, &code)
}
