//! Quick fixes: the edits that diagnostics suggest.

use gen_lsp_types::CodeActionParams;
use serde_json::{Value as Json, json};

use super::Reply;
use super::diagnostics::to_json;
use super::workspace::Workspace;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::quoted;

/// Each fix costs a check of the file.
const MAX_TRIED: usize = 8;

pub(super) fn code_actions(workspace: &Workspace, params: &CodeActionParams) -> Reply {
    let (document, options) = (workspace.document(&params.text_document.uri)?, workspace.options());
    let lines = params.range.start.line..=params.range.end.line;
    let is_there = |diagnostic: &&Diagnostic| {
        let mut own = diagnostic.labels().filter(|(span, _)| *span.source() == document.source);
        own.any(|(span, _)| lines.contains(&document.lines.position(span.original_range().start).line))
    };
    let analysis = document.analysis(&options);
    let action = |diagnostic: &Diagnostic| {
        analysis.fix(&document.source, diagnostic, &options).map(|edits| {
            json!({
                "title": title(diagnostic),
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [to_json(workspace, document, diagnostic)],
                "edit": {"changes": {&document.uri.0: document.lines.text_edits(&edits)}},
            })
        })
    };
    Ok(analysis
        .diagnostics()
        .iter()
        .filter(|diagnostic| !diagnostic.fix().is_empty())
        .filter(is_there)
        .take(MAX_TRIED)
        .filter_map(action)
        .collect::<Json>())
}

fn title(diagnostic: &Diagnostic) -> String {
    match diagnostic.fix() {
        [(span, text)] if span.text().contains('\n') || text.contains('\n') => {
            format!("Fix: {}", diagnostic.message())
        }
        [(span, text)] if text.trim().is_empty() => format!("Remove {}", quoted(span.text())),
        [(span, text)] if span.text().is_empty() => format!("Insert {}", quoted(text)),
        [(_, text)] => format!("Change to {}", quoted(text)),
        _ => format!("Fix: {}", diagnostic.message()),
    }
}
