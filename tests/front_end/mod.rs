//! What the front end keeps of a file: its paths as typed, its tokens, and the uses of its names.

mod paths;
mod references;
mod tokens;

use gridlaw::Source;

use crate::support::root;

/// Every rule file and script in `rules/`.
fn shipped_files() -> Vec<Source> {
    let entries = ["rules", "rules/matches"].map(|folder| std::fs::read_dir(root().join(folder)).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let files: Vec<Source> =
        paths.filter(|path| path.is_file()).map(|path| Source::read(path).unwrap()).collect();
    assert!(files.len() > gridlaw::shipped_games().count());
    files
}
