//! Quick fixes: the edits that diagnostics suggest. Each is tried out before it is offered.

use gen_lsp_types::CodeActionParams;
use serde_json::{Value as Json, json};

use super::Reply;
use super::diagnostics::to_json;
use super::document::Document;
use super::positions::{Edit, Lines, edited, moved};
use super::workspace::Workspace;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::engine::catalog::Options;
use crate::engine::script::check;
use crate::lang::reference::NameKind;

/// Each fix costs a check of the file.
const MAX_TRIED: usize = 8;

pub(super) fn code_actions(workspace: &Workspace, params: &CodeActionParams) -> Reply {
    let (document, options) = (workspace.document(&params.text_document.uri)?, workspace.options());
    let lines = params.range.start.line..=params.range.end.line;
    let is_there = |diagnostic: &&Diagnostic| {
        let mut own = diagnostic.labels().filter(|(span, _)| *span.source() == document.source);
        own.any(|(span, _)| lines.contains(&document.lines.position(span.original_range().start).line))
    };
    let found = document.analysis(&options).diagnostics();
    let action = |diagnostic: &Diagnostic| {
        let edits = edits_for(document, diagnostic, &options)?;
        mends(document, diagnostic, &edits, &options).then(|| {
            json!({
                "title": title(diagnostic),
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [to_json(workspace, document, diagnostic)],
                "edit": {"changes": {&document.uri.0: document.lines.text_edits(&edits)}},
            })
        })
    };
    Ok(found
        .iter()
        .filter(|diagnostic| !diagnostic.fix().is_empty())
        .filter(is_there)
        .take(MAX_TRIED)
        .filter_map(action)
        .collect::<Json>())
}

/// One error stands for every use of an unknown name, so its fix changes them all.
fn edits_for(document: &Document, diagnostic: &Diagnostic, options: &Options) -> Option<Vec<Edit>> {
    let references = document.analysis(options).references();
    let mut edits: Vec<Edit> = Vec::new();
    for (span, text) in diagnostic.fix() {
        if *span.source() != document.source {
            return None;
        }
        edits.push((span.original_range(), text.clone()));
        let unknown =
            references.iter().filter(|name| name.kind() == NameKind::Unknown && name.name() == span.text());
        edits.extend(unknown.map(|name| (name.range(), text.clone())));
    }
    edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    edits.dedup();
    edits.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start).then_some(edits)
}

/// Whether the edits remove the diagnostic, and leave no new error on their lines.
/// An error elsewhere may be new only because the mistake hid it.
fn mends(document: &Document, diagnostic: &Diagnostic, edits: &[Edit], options: &Options) -> bool {
    let fixed: Source = edited(&document.source, edits);
    let lines = Lines::new(&fixed);
    let line_of = |offset: usize| lines.position(offset).line;
    let edited_lines: Vec<_> = edits
        .iter()
        .enumerate()
        .map(|(index, (bytes, text))| {
            let start = moved(bytes.start, &edits[..index]);
            line_of(start)..=line_of(start + text.len())
        })
        .collect();
    let is_on_edited_line = |other: &Diagnostic| {
        other.labels().any(|(span, _)| {
            *span.source() == fixed
                && edited_lines.iter().any(|edited| edited.contains(&line_of(span.original_range().start)))
        })
    };
    let count_like = |list: &[Diagnostic], one: &Diagnostic| {
        list.iter().filter(|other| other.message() == one.message()).count()
    };
    let (before, after) = (document.analysis(options).diagnostics(), check(&fixed, options));
    let is_added = |other: &Diagnostic| {
        !other.is_warning()
            && is_on_edited_line(other)
            && count_like(&after, other) > count_like(before, other)
    };
    count_like(&after, diagnostic) < count_like(before, diagnostic) && !after.iter().any(is_added)
}

fn title(diagnostic: &Diagnostic) -> String {
    match diagnostic.fix() {
        [(span, text)] if text.trim().is_empty() => format!("Remove {}", quoted(span.text())),
        [(span, text)] if span.text().is_empty() => format!("Insert {}", quoted(text)),
        [(_, text)] => format!("Change to {}", quoted(text)),
        _ => format!("Fix: {}", diagnostic.message()),
    }
}
