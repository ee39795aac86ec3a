//! The games and scripts that the page offers.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::folder::{Folder, uri_of};
use crate::base::diagnostic::wording::clipped;
use crate::base::diagnostic::{Report, Source};
use crate::engine::catalog::{is_script, shipped_games, shipped_source};
use crate::lang::syntax::parse_rules;
use crate::lang::syntax::tree::Item;
use crate::lsp::{games_files_in, uri_for};

/// A studio may be started in a home folder, or in one with thousands of recordings.
const MAX_DEPTH: usize = 3;
const MAX_LISTED: usize = 200;

pub(super) fn list(folder: &Folder) -> Json {
    let root = folder.confinement.folder();
    let drafted: Vec<PathBuf> = folder.drafts().iter().map(|draft| root.join(&draft.name)).collect();
    let saved = games_files_in(root, MAX_DEPTH).or_else(|_| games_files_in(root, 1)).unwrap_or_default();
    let admitted = saved.iter().chain(&drafted).filter_map(|path| folder.confinement.admit(path).ok());
    let mut paths = Vec::from_iter(admitted.collect::<BTreeSet<PathBuf>>());
    paths.sort_by_key(|path| {
        (
            !drafted.contains(path),
            path.extension().is_some_and(|ending| ending == "match"),
            path.components().count(),
        )
    });
    let own = paths.iter().take(MAX_LISTED).filter_map(|path| {
        let stored = folder.read(&uri_for(path).0).ok()?;
        Some(entry(&stored.source, drafted.contains(path)))
    });
    let shipped =
        shipped_games().filter_map(|name| shipped_source(name).ok()).map(|source| entry(&source, false));
    json!({
        "own": own.collect::<Json>(),
        "omitted": paths.len().saturating_sub(MAX_LISTED),
        "shipped": shipped.collect::<Json>(),
    })
}

fn entry(source: &Source, has_draft: bool) -> Json {
    let opening_comment: Vec<&str> =
        source.text().lines().map_while(|line| line.strip_prefix("//")).collect();
    json!({
        "uri": uri_of(source),
        "name": source.name(),
        "title": if is_script(source) { None } else { title(source) },
        "summary": clipped(opening_comment.concat().trim(), 200),
        "isScript": is_script(source),
        "hasDraft": has_draft,
    })
}

fn title(source: &Source) -> Option<String> {
    let items = parse_rules(source, &mut Report::default()).items;
    items.iter().find_map(|item| {
        if let Item::Game { title, .. } = item { Some(title.text().to_owned()) } else { None }
    })
}
