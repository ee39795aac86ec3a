//! Writes out what an `override player` keeps of the inherited player.

use super::excerpt::{Edits, begins_its_line, opening_brace};
use crate::base::diagnostic::Span;
use crate::lang::syntax::tree::{Body, Definition};

/// The edits that add a player's inherited characters and start values. `None` for any other definition.
pub(super) fn inherited_parts(definition: &Definition) -> Option<Edits> {
    let Body::Player { characters, optional, starts } = &definition.body else { return None };
    let span = &definition.span;
    let is_inherited = |part: &Span| part.source() != span.source();
    let mut edits = Edits::default();

    let characters = characters.iter().filter(|character| is_inherited(character));
    let mut characters: String = characters.map(|character| format!(" '{}'", character.text())).collect();
    characters.extend(optional.as_ref().filter(|word| is_inherited(word)).map(|_| " optional"));
    edits.insert(span, definition.heading.span().range().end, characters);

    let (inherited, own): (Vec<Span>, Vec<Span>) =
        starts.iter().map(|(name, value)| name.to(&value.span)).partition(is_inherited);
    let inherited: Vec<&str> = inherited.iter().map(Span::text).collect();
    if !inherited.is_empty() {
        let (offset, text) = match (own.first(), opening_brace(span)) {
            (Some(first), _) => {
                let separator = if begins_its_line(first) { "\n  " } else { ", " };
                (first.range().start, inherited.join(separator) + separator)
            }
            (None, Some(brace)) => (brace.range().end, format!(" {}", inherited.join(", "))),
            (None, None) => (span.range().end, format!(" {{ {} }}", inherited.join(", "))),
        };
        edits.insert(span, offset, text);
    }
    Some(edits)
}
