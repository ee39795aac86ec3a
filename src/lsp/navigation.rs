//! Go to definition, and find references.

use gen_lsp_types::{Location, ReferenceParams, TextDocumentPositionParams};
use serde_json::json;

use super::Reply;
use super::folder::Search;
use super::positions::Lines;
use super::workspace::Workspace;

pub(super) fn definition(workspace: &Workspace, at: &TextDocumentPositionParams) -> Reply {
    let (document, offset) = workspace.cursor(at)?;
    let mut meanings = document.references_at(offset, &workspace.options());
    // The name after `override` leads on to what it replaces.
    if meanings.iter().any(|meaning| !meaning.is_declaration()) {
        meanings.retain(|meaning| !meaning.is_declaration());
    }
    let declarations = meanings.iter().flat_map(|meaning| &meaning.declaration);
    Ok(json!(declarations.filter_map(|declared| workspace.location(declared)).collect::<Vec<_>>()))
}

pub(super) fn references(workspace: &Workspace, params: &ReferenceParams) -> Reply {
    let (document, offset) = workspace.cursor(&params.text_document_position_params)?;
    let name = document.references_at(offset, &workspace.options());
    let Some(first) = name.first() else { return Ok(json!([])) };
    let search = Search::new(workspace, document, &[first.name()])?;
    let mut found = search.references_like(&name);
    found.retain(|reference| params.context.include_declaration || !reference.is_declaration());
    found.dedup_by(|one, other| one.name == other.name);
    let mut locations = Vec::new();
    for in_one_file in found.chunk_by(|one, next| one.name.source() == next.name.source()) {
        let source = in_one_file[0].name.source();
        let Some(uri) = workspace.uri_of(source) else { continue };
        let lines = Lines::new(source);
        locations.extend(
            in_one_file
                .iter()
                .map(|reference| Location { uri: uri.clone(), range: lines.range(reference.range()) }),
        );
    }
    Ok(json!(locations))
}
