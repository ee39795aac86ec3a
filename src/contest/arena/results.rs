//! Reads the results that folders hold, a line at a time.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::manifest::Manifest;
use super::record::Record;
use super::schedule::Schedule;
use super::{bad_tournament, quoted_path};
use crate::base::diagnostic::Diagnostic;
use crate::engine::catalog::unreadable;

const MAX_LINE_BYTES: u64 = 1 << 20;

pub(super) struct Results<'a> {
    pub manifest: &'a Manifest,
    pub schedule: &'a Schedule,
}

/// A set of game numbers, as a bit set.
#[derive(Default)]
pub(super) struct GameSet(Vec<u64>);

/// The file and line of a record, for error messages.
pub(super) struct Line<'a> {
    file: &'a Path,
    number: usize,
}

impl Results<'_> {
    /// Calls `visit` once on each game, and returns the games' numbers. Copies of a game must agree.
    pub fn read_distinct(
        &self,
        folders: &[&Path],
        mut visit: impl FnMut(Record),
    ) -> Result<GameSet, Diagnostic> {
        let (mut seen, mut repeated) = (GameSet::default(), GameSet::default());
        for folder in folders {
            self.read_folder(folder, |record, _| {
                if seen.insert(record.game) {
                    visit(record.with_plays_digest(folder));
                } else {
                    repeated.insert(record.game);
                }
                Ok(())
            })?;
        }
        if !repeated.0.is_empty() {
            self.compare_copies(folders, &repeated)?;
        }
        Ok(seen)
    }

    fn compare_copies(&self, folders: &[&Path], repeated: &GameSet) -> Result<(), Diagnostic> {
        let mut first_copies = BTreeMap::new();
        for folder in folders {
            self.read_folder(folder, |record, line| {
                if !repeated.has(record.game) {
                    return Ok(());
                }
                let hash = FxBuildHasher.hash_one(record.compared_fields());
                let (first_hash, first_line) =
                    first_copies.entry(record.game).or_insert_with(|| (hash, line.shown()));
                if hash == *first_hash {
                    return Ok(());
                }
                let places = format!("{first_line} and {}", line.shown());
                Err(bad_tournament(format!("game {} has two different results, on {places}", record.game))
                    .with_help("it was played twice; delete the line that should not count"))
            })?;
        }
        Ok(())
    }

    pub fn read_folder(
        &self,
        folder: &Path,
        mut visit: impl FnMut(Record, Line) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for file in files_in(&folder.join("results"), "jsonl")? {
            self.read_file(&file, &mut visit)?;
        }
        Ok(())
    }

    fn read_file(
        &self,
        file: &Path,
        visit: &mut impl FnMut(Record, Line) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let failed = |cause| unreadable(&file.display().to_string(), &cause);
        let mut reader = BufReader::new(File::open(file).map_err(failed)?);
        let mut bytes = Vec::new();
        for number in 1.. {
            bytes.clear();
            let length =
                reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(failed)?;
            // A last line without its end was torn by a kill, or is being written. Its game does not count.
            if !bytes.ends_with(b"\n") && (length as u64) < MAX_LINE_BYTES {
                break;
            }
            if bytes.trim_ascii().is_empty() {
                continue;
            }
            let line = Line { file, number };
            let record: Record =
                serde_json::from_slice(&bytes).map_err(|_| line.damaged("it is no game's result"))?;
            record.check(self.manifest, self.schedule).map_err(|why| line.damaged(why))?;
            visit(record, line)?;
        }
        Ok(())
    }
}

/// Cuts off a last line that lacks its end.
pub(super) fn drop_torn_line(file: &File) -> io::Result<()> {
    let mut reader = BufReader::new(file);
    let (mut bytes, mut whole_lines) = (Vec::new(), 0);
    while reader.read_until(b'\n', &mut bytes)? > 0 && bytes.ends_with(b"\n") {
        whole_lines += bytes.len() as u64;
        bytes.clear();
    }
    file.set_len(whole_lines)
}

/// The folder's files with this extension, sorted by name. A missing folder counts as empty.
pub(super) fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, Diagnostic> {
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = match listing {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        listing => listing.map_err(|cause| unreadable(&folder.display().to_string(), &cause))?,
    };
    files.retain(|file| file.extension().is_some_and(|own| own == extension) && !is_hidden(file));
    files.sort();
    Ok(files)
}

/// Whether the name begins with a dot, like the `.DS_Store` and `._NAME` files that macOS adds to folders.
pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl Line<'_> {
    fn shown(&self) -> String {
        format!("line {} of {}", self.number, quoted_path(self.file))
    }

    fn damaged(&self, why: &str) -> Diagnostic {
        bad_tournament(format!("{} is damaged: {why}", self.shown()))
            .with_help("restore the file from a copy, or delete that line and run the tournament again")
    }
}

impl GameSet {
    pub fn has(&self, number: u64) -> bool {
        self.0.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// Returns whether the number was not yet in the set.
    pub fn insert(&mut self, number: u64) -> bool {
        let (is_new, word) = (!self.has(number), (number / 64) as usize);
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (number % 64);
        is_new
    }
}
