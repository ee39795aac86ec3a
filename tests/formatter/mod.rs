//! `gridlaw fmt`, and the library's `format`.

mod command;
mod safety;
mod style;

use std::fs;
use std::path::PathBuf;

use gridlaw::{Source, format};

use crate::support::root;

#[track_caller]
fn formatted(name: &str, text: &str) -> String {
    format(&Source::new(name, text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The shipped rule files and scripts.
fn shipped_files() -> Vec<PathBuf> {
    let entries =
        ["rules", "rules/matches"].into_iter().flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == "rules" || ending == "match"));
    files.sort();
    files
}
