//! Renames something in every file of a folder. The result is checked before it is offered.

use std::path::PathBuf;

use gen_lsp_types::{RenameParams, TextDocumentPositionParams};
use rustc_hash::FxHashMap;
use serde_json::{Map, json};

use super::Reply;
use super::folder::{Place, Search, file_of};
use super::positions::Lines;
use super::workspace::Workspace;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::diagnostic::{Edit, edited, moved};
use crate::engine::script::{analyse, check};
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::{TokenKind, is_reserved, tokens};

type EditsByFile = FxHashMap<PathBuf, Vec<Edit>>;

pub(super) fn prepare(workspace: &Workspace, at: &TextDocumentPositionParams) -> Reply {
    let (document, offset) = workspace.cursor(at)?;
    let name = document.references_at(offset, &workspace.options());
    check_renameable(workspace, &name)?;
    Ok(json!(document.lines.range(name[0].range())))
}

pub(super) fn rename(workspace: &Workspace, params: &RenameParams) -> Reply {
    let (document, offset) = workspace.cursor(&params.text_document_position_params)?;
    let (name, new_name) = (document.references_at(offset, &workspace.options()), params.new_name.trim());
    check_renameable(workspace, &name)?;
    check_spelling(new_name)?;
    let search = Search::new(workspace, document, &[name[0].name(), Source::new("", new_name).text()])?;
    let found = search.references_like(&name);
    check_renameable(workspace, &found)?;
    let mut edits = EditsByFile::default();
    for reference in found {
        edits
            .entry(file_of(reference.name.source()))
            .or_default()
            .push((reference.range(), new_name.to_owned()));
    }
    edits.values_mut().for_each(Vec::dedup);
    check_outcome(workspace, &search, &edits)
        .map_err(|clash| format!("{} would clash: {clash}", quoted(new_name)))?;
    let mut changes = Map::new();
    for (source, _) in &search.files {
        if let Some(edits) = edits.get(&file_of(source))
            && let Some(uri) = workspace.uri_of(source)
        {
            changes.insert(uri.0, json!(Lines::new(source).text_edits(edits)));
        }
    }
    Ok(json!({"changes": changes}))
}

fn check_renameable(workspace: &Workspace, meanings: &[&Reference]) -> Result<(), String> {
    if meanings.is_empty() {
        return Err("there is no name here".to_owned());
    }
    for meaning in meanings {
        let name = quoted(meaning.name());
        match &meaning.declaration {
            _ if meaning.kind() == NameKind::Game => {
                return Err("to rename a game, rename its file".to_owned());
            }
            None if meaning.kind() == NameKind::Unknown => return Err(format!("{name} is not declared")),
            None => return Err(format!("{name} is built in")),
            Some(declared) if workspace.is_shipped(declared.source()) => {
                return Err(format!(
                    "{name} is declared in the shipped game {}",
                    quoted(declared.source().name())
                ));
            }
            Some(_) => {}
        }
    }
    Ok(())
}

fn check_spelling(name: &str) -> Result<(), String> {
    let source = Source::new("", name);
    let kinds: Vec<TokenKind> = tokens(&source).map(|token| token.kind()).collect();
    if kinds != [TokenKind::Word] {
        return Err(format!(
            "{} is no name: write letters, digits and `_`, and begin with no digit",
            quoted(name)
        ));
    }
    if is_reserved(name) {
        return Err(format!("{} is a word of the language, and cannot be a name", quoted(name)));
    }
    Ok(())
}

/// Once the edits are made, no file may have a new error, and every name must mean what it did.
fn check_outcome(workspace: &Workspace, search: &Search, edits: &EditsByFile) -> Result<(), String> {
    let edits_in = |file: &PathBuf| edits.get(file).map_or(&[][..], Vec::as_slice);
    let (old_options, mut new_options) = (workspace.options(), workspace.options());
    let renamed: Vec<Source> =
        search.files.iter().map(|(source, _)| edited(source, edits_in(&file_of(source)))).collect();
    new_options.open_files.splice(0..0, renamed.iter().cloned());
    for ((old_source, old), new_source) in search.files.iter().zip(&renamed) {
        let ancestors =
            old.rulebook().into_iter().flat_map(|book| &book.lineage.files).map(|file| &file.source);
        if !ancestors.chain([old_source]).any(|source| edits.contains_key(&file_of(source))) {
            continue;
        }
        let new = analyse(new_source, &new_options);
        let errors = |diagnostics: &[Diagnostic]| {
            diagnostics.iter().filter(|found| !found.is_warning()).cloned().collect::<Vec<_>>()
        };
        let (old_errors, new_errors) = (errors(&check(old_source, &old_options)), errors(new.diagnostics()));
        let is_new = |error: &&Diagnostic| old_errors.iter().all(|old| old.message() != error.message());
        if let Some(error) = new_errors.iter().find(is_new).filter(|_| new_errors.len() > old_errors.len()) {
            let place =
                error.span().map_or_else(|| new_source.name().to_owned(), |span| span.file_and_line());
            return Err(format!("{place}: {}", error.message()));
        }
        let moved_place =
            |place: Place| Place { offset: moved(place.offset, edits_in(&place.file)), ..place };
        let old_meanings =
            old.references().iter().map(|name| name.declaration.as_ref().map(Place::of).map(moved_place));
        let mut new_names = new.references().iter();
        for meaning in old_meanings {
            let Some(name) = new_names.next() else {
                return Err(format!("{} would read differently", new_source.name()));
            };
            if name.declaration.as_ref().map(Place::of) != meaning {
                return Err(format!(
                    "{}: {} would mean something else",
                    name.name.file_and_line(),
                    quoted(name.name())
                ));
            }
        }
    }
    Ok(())
}
