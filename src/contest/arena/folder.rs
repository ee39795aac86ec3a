//! The folder of `--out`. `docs/contests.md` describes what is in it.
//!
//! Each shard appends to a results file of its own, and holds a lock of its own while it runs.
//! The files that shards share change only under `.lock`, which a process holds while it opens the folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::record::{Record, game_stem, recording_path};
use super::results::{GameSet, Results, drop_torn_line, files_in, is_hidden};
use super::{Shard, bad_tournament, quoted_path};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::contest::files::write_whole;
use crate::engine::catalog::unwritable;

pub(super) const MANIFEST: &str = "tournament.json";
pub(super) const RULES: &str = "rules";
/// The extension of the recording of a game that ended in an error.
pub(super) const FAILED: &str = "failed.match";

/// A tournament's folder while one process opens it. No other can open it meanwhile.
pub(super) struct LockedFolder {
    path: PathBuf,
    /// `None` if no game is finished or under way. The tournament may then change in any way, as to correct a command.
    pub stored: Option<Manifest>,
    running: Vec<Shard>,
    _lock: File,
}

/// A folder in which this process alone may add one shard's games.
pub(super) struct Folder {
    pub path: PathBuf,
    results_path: PathBuf,
    results: File,
    _lock: File,
}

impl LockedFolder {
    /// Makes the folder, if it is not there.
    pub fn new(path: &Path) -> Result<LockedFolder, Error> {
        fs::create_dir_all(path).map_err(|cause| unwritable(path, &cause))?;
        refuse_unrelated_folder(path)?;
        let lock_path = path.join(".lock");
        let lock = open_to_write(&lock_path)?;
        lock.lock().map_err(|cause| unlockable(&lock_path, &cause))?;

        let running = running_shards(path)?;
        let has_begun = !running.is_empty() || has_results(path)?;
        let manifest = path.join(MANIFEST);
        let stored = (has_begun || manifest.exists()).then(|| Manifest::read(&manifest)).transpose()?;
        Ok(LockedFolder { path: path.to_owned(), stored: stored.filter(|_| has_begun), running, _lock: lock })
    }

    pub fn is_in_use(&self) -> bool {
        !self.running.is_empty()
    }

    /// Sets the folder up for the tournament of `results`, which must have all the stored games. `rules` has the names
    /// and texts of the rule files. Calls `visit` on each stored game, and returns their numbers.
    pub fn open(
        self,
        results: &Results,
        shard: Shard,
        rules: &[(String, String)],
        visit: impl FnMut(Record),
    ) -> Result<(Folder, GameSet), Error> {
        let path = &self.path;
        if let Some(holder) = self.running.iter().find(|other| other.parts != shard.parts || **other == shard)
        {
            return Err(busy(path, *holder).into());
        }
        let played = results.read_distinct(&[path], visit)?;
        let manifest = results.manifest.to_text();
        if self.stored.as_ref().is_none_or(|stored| stored.to_text() != manifest) {
            write_whole(&path.join(MANIFEST), &manifest)?;
        }
        for folder in ["games", "results", "locks"].map(|name| path.join(name)) {
            fs::create_dir_all(&folder).map_err(|cause| unwritable(&folder, &cause))?;
        }
        if self.stored.is_none() || rules.iter().any(|(name, _)| !path.join(RULES).join(name).exists()) {
            write_rules(path, rules)?;
        }

        let lock_path = path.join("locks").join(shard.stem() + ".lock");
        let lock = try_lock(&lock_path)?.ok_or_else(|| busy(path, shard))?;
        let results_path = path.join("results").join(shard.stem() + ".jsonl");
        let results = open_to_write(&results_path)?;
        drop_torn_line(&results).map_err(|cause| unwritable(&results_path, &cause))?;
        Ok((Folder { path: path.to_owned(), results_path, results, _lock: lock }, played))
    }
}

impl Folder {
    /// Stores a game's result, which makes it count, so save its recording first. Not for two threads at once.
    pub fn append(&self, record: &Record) -> Result<(), Diagnostic> {
        let write = || {
            let length = (&self.results).seek(SeekFrom::End(0))?;
            let line = serde_json::to_string(record)? + "\n";
            // A partial write, as on a full disk, is undone, so that the next line is not joined to it.
            (&self.results).write_all(line.as_bytes()).inspect_err(|_| _ = self.results.set_len(length))
        };
        write().map_err(|cause| unwritable(&self.results_path, &cause))
    }

    /// Removes what an attempt at this game left, if it was interrupted or failed.
    pub fn clear_game(&self, number: u64, players: &[String]) {
        for file in game_files(number, players).into_iter().chain([format!("{}.{FAILED}", game_stem(number))])
        {
            _ = fs::remove_file(self.path.join(file));
        }
    }
}

/// A game's recording, then the logs that it may have.
pub(super) fn game_files(number: u64, players: &[String]) -> Vec<String> {
    let stem = game_stem(number);
    let logs = players.iter().map(|player| format!("{stem}.{player}.log"));
    std::iter::once(recording_path(number)).chain(logs).collect()
}

fn refuse_unrelated_folder(path: &Path) -> Result<(), Diagnostic> {
    let mut entries = fs::read_dir(path).map_err(|cause| unwritable(path, &cause))?;
    // List the files before looking for the manifest. Another shard may be making the folder right now, and
    // it writes the manifest before any other file.
    let has_files = entries.any(|entry| entry.is_ok_and(|entry| !is_hidden(&entry.path())));
    if has_files && !path.join(MANIFEST).exists() {
        return Err(bad_tournament(format!("{} has files in it, but no `{MANIFEST}`", quoted_path(path)))
            .with_help("give `--out` a new or empty folder, or that of a tournament to resume"));
    }
    Ok(())
}

fn has_results(path: &Path) -> Result<bool, Diagnostic> {
    let files = files_in(&path.join("results"), "jsonl")?;
    Ok(files.iter().any(|file| !file.metadata().is_ok_and(|metadata| metadata.len() == 0)))
}

/// Parents are written first, so that no copy names a file that is missing.
pub(super) fn write_rules(path: &Path, rules: &[(String, String)]) -> Result<(), Diagnostic> {
    let folder = path.join(RULES);
    for (name, text) in rules.iter().rev() {
        fs::create_dir_all(&folder).map_err(|cause| unwritable(&folder, &cause))?;
        write_whole(&folder.join(name), text)?;
    }
    Ok(())
}

/// The names and texts of the rule files in a folder.
pub(super) fn read_rules(path: &Path) -> Result<Vec<(String, String)>, Error> {
    let read = |file: PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok((name, Source::read(&file)?.text().to_owned()))
    };
    files_in(&path.join(RULES), "rules")?.into_iter().map(read).collect()
}

fn running_shards(path: &Path) -> Result<Vec<Shard>, Diagnostic> {
    let mut running = Vec::new();
    for file in files_in(&path.join("locks"), "lock")? {
        if try_lock(&file)?.is_none() {
            running.extend(file.file_stem().and_then(|stem| Shard::from_stem(stem.to_str()?)));
        }
    }
    Ok(running)
}

/// The lock lasts until the file is closed, or the process ends in any way.
fn try_lock(path: &Path) -> Result<Option<File>, Diagnostic> {
    let file = open_to_write(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(unlockable(path, &cause)),
    }
}

/// The file is not opened for appending, because Windows cannot shorten such a file.
fn open_to_write(path: &Path) -> Result<File, Diagnostic> {
    let opened = File::options().create(true).truncate(false).read(true).write(true).open(path);
    opened.map_err(|cause| unwritable(path, &cause))
}

fn unlockable(path: &Path, cause: &io::Error) -> Diagnostic {
    bad_tournament(format!("cannot lock {}: {cause}", quoted_path(path)))
        .with_help("give `--out` a folder on a file system that has locks, and copy it when it is done")
}

fn busy(path: &Path, holder: Shard) -> Diagnostic {
    let what = if holder == Shard::WHOLE { "the tournament".to_owned() } else { format!("shard {holder}") };
    bad_tournament(format!("another process is running {what} in {}", quoted_path(path)))
        .with_help("wait for it to end; only different shards of the same N can share a folder")
}
