//! Diagnostics, as the editor shows them.

use std::ops::Range;

use lsp_server::Message;
use serde_json::{Value as Json, json};

use super::document::Document;
use super::workspace::Workspace;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::lang::reference::NameKind;

const ERROR: u8 = 1;
const WARNING: u8 = 2;
/// The tag by which an editor greys code out.
const UNNECESSARY: u8 = 1;

pub(super) fn publish(workspace: &mut Workspace) -> Vec<Message> {
    let options = workspace.options();
    for index in 0..workspace.documents.len() {
        if std::mem::replace(&mut workspace.documents[index].is_published, true) {
            continue;
        }
        let document = &workspace.documents[index];
        let found = document.analysis(&options).diagnostics().iter().chain(&document.test_findings);
        let diagnostics: Vec<Json> =
            found.map(|diagnostic| to_json(workspace, document, diagnostic)).collect();
        let params = json!({"uri": document.uri, "version": document.version, "diagnostics": diagnostics});
        workspace.notify("textDocument/publishDiagnostics", params);
    }
    std::mem::take(&mut workspace.outbox)
}

pub(super) fn to_json(workspace: &Workspace, document: &Document, diagnostic: &Diagnostic) -> Json {
    let own_place = place_in(document, diagnostic);
    let mut message = match diagnostic.span().filter(|_| own_place.is_none()) {
        Some(elsewhere) => format!("{}: {}", elsewhere.file_and_line(), diagnostic.message()),
        None => diagnostic.message().to_owned(),
    };
    message.extend(diagnostic.help().map(|help| format!("\nhelp: {help}")));
    let others = diagnostic
        .labels()
        .filter(|(span, _)| *span.source() != document.source || Some(span.original_range()) != own_place);
    let related: Vec<Json> = others
        .filter_map(|(span, text)| Some(json!({"location": workspace.location(span)?, "message": text})))
        .collect();
    let place = own_place.clone().unwrap_or_else(|| game_line(workspace, document));
    json!({
        "range": document.lines.range(place),
        "severity": if diagnostic.is_warning() { WARNING } else { ERROR },
        "code": diagnostic.code().name(),
        "source": "gridlaw",
        "message": message,
        "tags": Vec::from_iter((diagnostic.code() == Code::Unused).then_some(UNNECESSARY)),
        "relatedInformation": related,
    })
}

/// The first place that a diagnostic labels in a document.
pub(super) fn place_in(document: &Document, diagnostic: &Diagnostic) -> Option<Range<usize>> {
    diagnostic
        .labels()
        .find(|(span, _)| *span.source() == document.source)
        .map(|(span, _)| span.original_range())
}

/// A mistake that lies wholly in another file is shown at the name after `extends` or `play`.
fn game_line(workspace: &Workspace, document: &Document) -> Range<usize> {
    let references = document.analysis(&workspace.options()).references();
    references.iter().find(|name| name.kind() == NameKind::Game).map_or(0..0, |game| game.range())
}
