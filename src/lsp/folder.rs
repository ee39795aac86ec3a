//! Finds a name in all the rule files and scripts of a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::document::Document;
use super::workspace::Workspace;
use crate::base::diagnostic::wording::thousands;
use crate::base::diagnostic::{Source, Span};
use crate::engine::script::{Analysis, analyse_names};
use crate::lang::reference::Reference;

const MAX_ENTRIES: usize = 200_000;

/// Tells a place from any other, also in another reading of the same file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    /// The path, or else the name of a shipped or unsaved file.
    pub file: PathBuf,
    pub offset: usize,
}

impl Place {
    pub fn of(span: &Span) -> Place {
        Place { file: file_of(span.source()), offset: span.original_range().start }
    }
}

pub(super) fn file_of(source: &Source) -> PathBuf {
    source.path().unwrap_or(Path::new(source.name())).to_owned()
}

/// The files that have any of some words in them, each with its names.
pub(super) struct Search {
    pub files: Vec<(Source, Analysis)>,
}

impl Search {
    /// Looks in the open files, in the ancestors of `from`, and below the editor's folder that holds it.
    pub fn new(workspace: &Workspace, from: &Document, words: &[&str]) -> Result<Search, String> {
        let options = workspace.options();
        let ancestors = from
            .analysis(&options)
            .rulebook()
            .into_iter()
            .flat_map(|book| &book.lineage.files)
            .map(|file| file.source.clone());
        let saved = saved_files(workspace, &from.source)?
            .into_iter()
            .filter(|path| options.admit(path).is_ok())
            .filter_map(|path| Source::read(path).ok());
        let mut seen = FxHashSet::default();
        let sources = options
            .open_files
            .iter()
            .cloned()
            .chain(ancestors)
            .chain(saved)
            .filter(|source| seen.insert(file_of(source)));
        // A script may write an action in any letter case.
        let words: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
        let has_a_word = |source: &Source| {
            let text = source.text().to_lowercase();
            words.iter().any(|word| text.contains(word))
        };
        let files = sources.filter(has_a_word).map(|source| {
            let analysis = analyse_names(&source, &options);
            (source, analysis)
        });
        Ok(Search { files: files.collect() })
    }

    /// Every reference to what `name` means. A name with several meanings, as after `override`, joins them into one.
    pub fn references_like<'a>(&'a self, name: &[&Reference]) -> Vec<&'a Reference> {
        let text = name.first().map(|first| first.name().to_lowercase());
        let all = self.files.iter().flat_map(|(_, analysis)| analysis.references());
        let alike: Vec<&Reference> = all.filter(|other| Some(other.name().to_lowercase()) == text).collect();
        let mut meanings: FxHashSet<Place> =
            name.iter().flat_map(|meaning| &meaning.declaration).map(Place::of).collect();
        let is_among = |meanings: &FxHashSet<Place>, other: &Reference| {
            other.declaration.as_ref().is_some_and(|declared| meanings.contains(&Place::of(declared)))
        };
        loop {
            let known = meanings.len();
            for group in alike.chunk_by(|one, next| one.name == next.name) {
                if group.iter().any(|other| is_among(&meanings, other)) {
                    meanings.extend(group.iter().flat_map(|other| &other.declaration).map(Place::of));
                }
            }
            if meanings.len() == known {
                return alike.into_iter().filter(|other| is_among(&meanings, other)).collect();
            }
        }
    }
}

/// With no such folder open in the editor, only the file's own folder is searched, and not those below it.
fn saved_files(workspace: &Workspace, from: &Source) -> Result<Vec<PathBuf>, String> {
    let Some(folder) = from.path().and_then(Path::parent) else { return Ok(Vec::new()) };
    match workspace.roots.iter().find(|root| folder.starts_with(root)) {
        Some(root) => games_files_in(root, usize::MAX),
        None => games_files_in(folder, 1),
    }
}

/// The rule files and scripts in a folder, down to a depth. Hidden ones are left out.
pub(crate) fn games_files_in(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, String> {
    let walk = WalkDir::new(folder).max_depth(depth);
    let is_hidden =
        |entry: &DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut entries = walk.sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry)).flatten();
    let is_ours =
        |ending: &OsStr| ending.eq_ignore_ascii_case("rules") || ending.eq_ignore_ascii_case("match");
    let paths = entries.by_ref().take(MAX_ENTRIES).map(DirEntry::into_path);
    let files = paths.filter(|path| path.extension().is_some_and(is_ours) && path.is_file()).collect();
    match entries.next() {
        Some(_) => Err(format!(
            "the open folder has over {} files; open a smaller one",
            thousands(MAX_ENTRIES as u64)
        )),
        None => Ok(files),
    }
}
