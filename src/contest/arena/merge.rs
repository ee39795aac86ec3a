//! Puts the games of several folders together. It needs neither the rules nor the agents.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folder::{Folder, LockedFolder, MANIFEST, game_files, read_rules};
use super::growth::merged;
use super::manifest::Manifest;
use super::results::{GameSet, Results};
use super::{Scoreboard, Shard, bad_tournament, quoted_path};
use crate::base::diagnostic::{Diagnostic, Error};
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
    let mut scoreboard = Scoreboard::new(&manifest, Shard::WHOLE)?;
    let schedule = scoreboard.schedule.clone();
    let results = Results { manifest: &manifest, schedule: &schedule };

    let found = results.read_distinct(&sources, |record| scoreboard.add(record))?;
    if let Some(out) = out {
        let rules = most_complete_rules(&sources)?;
        let (target, mut copied) = LockedFolder::new(out)?.open(&results, Shard::WHOLE, &rules, drop)?;
        for source in folders {
            copy_games(&results, source, &target, &mut copied)?;
        }
    }
    let missing = (1..=schedule.games).filter(|&number| !found.has(number) && scoreboard.is_wanted(number));
    let missing = missing.take(if scoreboard.has_stopped() { 0 } else { MAX_MISSING }).collect();
    Ok((scoreboard, missing))
}

/// A folder from the first release has no copy of a shipped game, which another's recordings may need.
pub(super) fn most_complete_rules(folders: &[&Path]) -> Result<Vec<(String, String)>, Error> {
    let copies: Vec<_> = folders.iter().map(|folder| read_rules(folder)).collect::<Result<_, _>>()?;
    Ok(copies.into_iter().max_by_key(Vec::len).unwrap_or_default())
}

/// The manifest of the largest of the folders' tournaments. The others must be that one at an earlier time.
fn common_manifest(folders: &[&Path]) -> Result<Manifest, Error> {
    let mut common = manifest_of(folders[0])?;
    for folder in &folders[1..] {
        let remedy = format!("so it cannot be merged with {}", quoted_path(folders[0]));
        common = merged(folder, &manifest_of(folder)?, &common, &remedy)?;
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
