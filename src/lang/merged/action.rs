//! Writes an action and its extensions as one block.

use super::excerpt::{Edits, begins_its_line, comment_after, comments_above, opening_brace, preceding_code};
use crate::lang::check::clause_count;
use crate::lang::syntax::tree::{Body, Definition, Statement, StatementKind};

/// The statements of an action and its extensions, in the order in which they take effect:
/// the last `priority`, the clauses of each block, and then the effects of each block.
pub(super) fn joined_statements(action: &Definition) -> Vec<&Statement> {
    let (mut priority, mut clauses, mut effects) = (None, Vec::new(), Vec::new());
    for block in std::iter::once(own_block(action)).chain(action.extensions.iter().map(Vec::as_slice)) {
        let judged = clause_count(block);
        for (position, statement) in block.iter().enumerate() {
            if matches!(statement.kind, StatementKind::Priority(_)) {
                priority = Some(statement);
            } else if position < judged {
                clauses.push(statement);
            } else {
                effects.push(statement);
            }
        }
    }
    priority.into_iter().chain(clauses).chain(effects).collect()
}

pub(super) fn extended_text(action: &Definition, renames: &Edits) -> String {
    let mut text = match opening_brace(&action.span) {
        Some(brace) => format!("{}{}\n", action.span.to(&brace).text(), comment_after(&brace)),
        None => format!("{} {{\n", action.span.text()),
    };
    for statement in joined_statements(action) {
        let span = &statement.span;
        // The comments around `extend` go with the first statement of its block.
        let opens_extension =
            action.extensions.iter().flat_map(|block| block.first()).any(|first| first.span == *span);
        let opening = opens_extension.then(|| preceding_code(span));
        let brace = opening.as_ref().and_then(opening_brace);
        let mut comments: Vec<&str> = opening.iter().flat_map(comments_above).collect();
        comments.extend(brace.iter().map(|brace| comment_after(brace).trim()));
        if begins_its_line(span) {
            comments.extend(comments_above(span));
        }
        text.extend(comments.iter().filter(|line| !line.is_empty()).map(|line| format!("  {line}\n")));
        text += &format!("  {}{}\n", renames.apply(span), final_comment(statement, action));
    }
    text + "}"
}

/// The comment after a statement, or after the `}` with which an extension ends on the statement's line.
fn final_comment(statement: &Statement, action: &Definition) -> String {
    let span = &statement.span;
    let (end, source) = (span.range().end, span.source());
    let rest = &source.text()[end..];
    match rest.trim_start_matches([' ', '\t']).strip_prefix('}') {
        Some(after) if source != action.span.source() => {
            comment_after(&source.span(end..end + rest.len() - after.len())).to_owned()
        }
        _ => comment_after(span).to_owned(),
    }
}

fn own_block(definition: &Definition) -> &[Statement] {
    match &definition.body {
        Body::Action { block, .. } | Body::Effect { block, .. } => block,
        Body::Row { block, .. } => block.as_deref().unwrap_or_default(),
        Body::Param(_)
        | Body::Variable(..)
        | Body::Terrain { .. }
        | Body::Player { .. }
        | Body::Def { .. }
        | Body::BoardSize { .. }
        | Body::BoardPicture(_)
        | Body::Edges
        | Body::Grid(_)
        | Body::Coordinates(_)
        | Body::Remember { .. }
        | Body::Turns { .. }
        | Body::Priorities(_)
        | Body::Hook(..)
        | Body::Result(..)
        | Body::Score(_)
        | Body::Estimate(_)
        | Body::Team(_)
        | Body::Kind(_)
        | Body::EveryAction(_)
        | Body::Order { .. }
        | Body::Show(_) => unreachable!("this kind of definition cannot be extended"),
    }
}
