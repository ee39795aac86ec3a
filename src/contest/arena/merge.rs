//! Puts the games of several folders together. It needs neither the rules nor the agents.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folder::{Folder, FolderSetup, MANIFEST, RULES, check_same, game_files};
use super::manifest::Manifest;
use super::results::{GameSet, Results, files_in};
use super::{Scoreboard, Shard, bad_tournament, quoted_path};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::engine::catalog::unwritable;

/// How many of the missing games are named.
const MAX_MISSING: usize = 8;

/// Gives the standings, and the first games that no folder has. With `out`, copies the games there.
pub(crate) fn merge(folders: &[PathBuf], out: Option<&Path>) -> Result<(Scoreboard, Vec<u64>), Error> {
    let mut sources: Vec<&Path> = folders.iter().map(PathBuf::as_path).collect();
    // The games that an earlier merge has put into `out` count too.
    sources
        .extend(out.filter(|out| out.join(MANIFEST).exists() && !folders.iter().any(|folder| folder == out)));
    let manifest = common_manifest(&sources)?;
    let schedule = manifest.schedule()?;
    let results = || Results { manifest: &manifest, schedule: &schedule };

    let mut scoreboard = Scoreboard::new(&manifest, Shard::WHOLE)?;
    let found = results().read_distinct(&sources, |record| scoreboard.add(record))?;
    if let Some(out) = out {
        let rules = rule_files(sources[0])?;
        let setup = FolderSetup { results: results(), shard: Shard::WHOLE, rules: &rules };
        let (target, mut copied) = Folder::open(out, setup, drop)?;
        for source in folders {
            copy_games(&results(), source, &target, &mut copied)?;
        }
    }
    let missing = (1..=schedule.games).filter(|&number| !found.has(number));
    let missing = missing.take(if scoreboard.is_decided() { 0 } else { MAX_MISSING }).collect();
    Ok((scoreboard, missing))
}

/// The manifest of the longest of the folders' tournaments. They must differ in nothing but their length.
fn common_manifest(folders: &[&Path]) -> Result<Manifest, Error> {
    let mut common = manifest_of(folders[0])?;
    for folder in &folders[1..] {
        let manifest = manifest_of(folder)?;
        let remedy = format!("so it cannot be merged with {}", quoted_path(folders[0]));
        check_same(folder, &manifest, &common, &remedy)?;
        common.games_per_pairing = common.games_per_pairing.max(manifest.games_per_pairing);
    }
    Ok(common)
}

fn manifest_of(folder: &Path) -> Result<Manifest, Error> {
    if !folder.join(MANIFEST).exists() {
        return Err(bad_tournament(format!("{} is no tournament's folder", quoted_path(folder)))
            .with_help(format!("give `--merge` folders that `--out` made; each has a `{MANIFEST}`"))
            .into());
    }
    Manifest::read(&folder.join(MANIFEST))
}

fn rule_files(folder: &Path) -> Result<Vec<(String, String)>, Error> {
    let read = |file: PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok((name, Source::read(&file)?.text().to_owned()))
    };
    files_in(&folder.join(RULES), "rules")?.into_iter().map(read).collect()
}

fn copy_games(
    results: &Results,
    source: &Path,
    target: &Folder,
    copied: &mut GameSet,
) -> Result<(), Diagnostic> {
    results.read_folder(source, |record, _| {
        if !copied.insert(record.game) {
            return Ok(());
        }
        target.clear_game(record.game, &results.manifest.players);
        for file in game_files(record.game, &results.manifest.players) {
            let copy = target.path.join(&file);
            match fs::copy(source.join(&file), &copy) {
                // Few games have logs, and recordings may have been deleted to save room.
                Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(unwritable(&copy, &cause)),
                _ => {}
            }
        }
        target.append(&record)
    })
}
