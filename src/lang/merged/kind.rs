//! Writes a kind and the members that variants add to it as one item.

use super::excerpt::{begins_its_line, comment_after, comments_above};
use crate::lang::syntax::tree::{Body, Definition};

/// Gives `None` unless the definition is a kind with added members.
pub(super) fn extended_text(definition: &Definition) -> Option<String> {
    let Body::Kind(members) = &definition.body else { return None };
    if members.iter().all(|member| member.span.source() == definition.span.source()) {
        return None;
    }
    let mut text = format!("kind {} {{\n", definition.heading.span().text());
    for member in members {
        if begins_its_line(&member.span) {
            let comments = comments_above(&member.span).into_iter().filter(|line| !line.is_empty());
            text.extend(comments.map(|line| format!("  {line}\n")));
        }
        text += &format!("  {}{}\n", member.span.text(), comment_after(&member.span));
    }
    Some(text + "}")
}
