//! Formatting, as `gridlaw fmt` does it.

use gen_lsp_types::DocumentFormattingParams;
use serde_json::json;

use super::Reply;
use super::workspace::Workspace;
use crate::lang::format::format;

/// A file with a syntax error is left as it is. Its diagnostics say why, and editors format on every save.
pub(super) fn format_document(workspace: &Workspace, params: &DocumentFormattingParams) -> Reply {
    let document = workspace.document(&params.text_document.uri)?;
    let original = document.source.original_text();
    let formatted = format(&document.source).ok().filter(|formatted| formatted != original);
    Ok(json!(document.lines.text_edits(&Vec::from_iter(formatted.map(|text| (0..original.len(), text))))))
}
