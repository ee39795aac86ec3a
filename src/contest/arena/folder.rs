//! The folder of `--out`. `docs/contests.md` describes what is in it.
//!
//! Each shard appends to a results file of its own, and holds a lock of its own while it runs.
//! The files that shards share change only under `.lock`, which a process holds while it opens the folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::record::{Record, game_stem};
use super::results::{GameSet, Results, drop_torn_line, files_in, is_hidden};
use super::{Shard, bad_tournament, quoted_path};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::contest::referee::write_whole;
use crate::engine::catalog::unwritable;

pub(super) const MANIFEST: &str = "tournament.json";
pub(super) const RULES: &str = "rules";
/// The extension of the recording of a game that ended in an error.
pub(super) const FAILED: &str = "failed.match";

/// A folder in which this process alone may add one shard's games.
pub(super) struct Folder {
    pub path: PathBuf,
    results_path: PathBuf,
    results: File,
    _lock: File,
}

/// The tournament and shard that [`Folder::open`] is to find in a folder, or to set up there.
pub(super) struct FolderSetup<'a> {
    pub results: Results<'a>,
    pub shard: Shard,
    /// The names and texts of the rule files that the recordings need.
    pub rules: &'a [(String, String)],
}

impl Folder {
    /// Makes or resumes a tournament's folder. Calls `visit` on each stored game, and returns their numbers.
    pub fn open(
        path: &Path,
        setup: FolderSetup,
        visit: impl FnMut(Record),
    ) -> Result<(Folder, GameSet), Error> {
        let FolderSetup { results, shard, rules } = setup;
        fs::create_dir_all(path).map_err(|cause| unwritable(path, &cause))?;
        refuse_unrelated_folder(path)?;
        let folder_lock_path = path.join(".lock");
        let folder_lock = open_to_append(&folder_lock_path)?;
        folder_lock.lock().map_err(|cause| unlockable(&folder_lock_path, &cause))?;

        let running = running_shards(path)?;
        // A tournament with no games yet may change its settings, for instance to correct a bot's command.
        let has_begun = !running.is_empty() || has_results(path)?;
        if has_begun {
            check_manifest(path, results.manifest)?;
        } else if path.join(MANIFEST).exists() {
            Manifest::read(&path.join(MANIFEST))?;
        }
        if let Some(holder) = running.iter().find(|other| other.parts != shard.parts || **other == shard) {
            return Err(busy(path, *holder).into());
        }
        let played = results.read_distinct(&[path], visit)?;
        write_manifest_and_rules(path, results.manifest, rules, has_begun)?;

        let lock_path = path.join("locks").join(shard.stem() + ".lock");
        let lock = try_lock(&lock_path)?.ok_or_else(|| busy(path, shard))?;
        let results_path = path.join("results").join(shard.stem() + ".jsonl");
        let results = open_to_append(&results_path)?;
        drop_torn_line(&results).map_err(|cause| unwritable(&results_path, &cause))?;
        Ok((Folder { path: path.to_owned(), results_path, results, _lock: lock }, played))
    }

    /// Stores a game's result, which makes it count, so save its recording first. Not for two threads at once.
    pub fn append(&self, record: &Record) -> Result<(), Diagnostic> {
        let write = || {
            let length = self.results.metadata()?.len();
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
    std::iter::once(format!("{stem}.match")).chain(logs).collect()
}

/// Refuses a folder whose tournament differs from `wanted` in more than its length.
pub(super) fn check_same(
    path: &Path,
    stored: &Manifest,
    wanted: &Manifest,
    remedy: &str,
) -> Result<(), Diagnostic> {
    let differences = stored.differences(wanted);
    if differences.is_empty() {
        return Ok(());
    }
    Err(bad_tournament(format!("{} holds a tournament with other settings", quoted_path(path)))
        .with_help(format!("it was played with\n  {}\n{remedy}", differences.join("\n  "))))
}

fn check_manifest(path: &Path, wanted: &Manifest) -> Result<(), Error> {
    let stored = Manifest::read(&path.join(MANIFEST))?;
    check_same(
        path,
        &stored,
        wanted,
        "to resume it, use those settings; to begin again, give another `--out`",
    )?;
    let (games, wanted_games) = (stored.games_per_pairing, wanted.games_per_pairing);
    if wanted_games < games {
        let message =
            format!("{} holds a tournament with `--games {games}`, not {wanted_games}", quoted_path(path));
        return Err(bad_tournament(message)
            .with_help("a tournament can be made longer, but not shorter")
            .into());
    }
    Ok(())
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

fn write_manifest_and_rules(
    path: &Path,
    manifest: &Manifest,
    rules: &[(String, String)],
    has_begun: bool,
) -> Result<(), Diagnostic> {
    let text = serde_json::to_string_pretty(manifest).map_err(|cause| unwritable(path, &cause.into()))?;
    write_whole(&path.join(MANIFEST), &(text + "\n"))?;
    let rules_folder = (!rules.is_empty()).then_some(RULES);
    for folder in ["games", "results", "locks"].into_iter().chain(rules_folder).map(|name| path.join(name)) {
        fs::create_dir_all(&folder).map_err(|cause| unwritable(&folder, &cause))?;
    }
    for (name, text) in rules {
        let copy = path.join(RULES).join(name);
        if !has_begun || !copy.exists() {
            write_whole(&copy, text)?;
        }
    }
    Ok(())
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
    let file = open_to_append(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(unlockable(path, &cause)),
    }
}

fn open_to_append(path: &Path) -> Result<File, Diagnostic> {
    File::options().create(true).read(true).append(true).open(path).map_err(|cause| unwritable(path, &cause))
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
