//! A tournament as a static web site: the standings, a page for each entrant, and a replay of each game.

mod entrant;
mod games;
mod index;
mod markup;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::folder::{MANIFEST, RULES, write_rules};
use super::manifest::Entrant;
use super::merge::most_complete_rules;
use super::record::{Record, game_stem};
use super::repeats::Placings;
use super::results::{Results, is_hidden};
use super::standings::Row;
use super::{Scoreboard, quoted_path};
use crate::base::diagnostic::wording::printable;
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::bots::protocol::Protocol;
use crate::contest::files::{check_writable, write_whole_unsynced};
use crate::contest::referee::log_path;
use crate::engine::catalog::unwritable;
use crate::view::html::{Replay, style_sheet};

/// This file marks a folder as a site, whose own subfolders may be written anew.
const STYLE_SHEET: &str = "assets/site.css";

pub(crate) struct Site {
    folder: PathBuf,
    /// Whether the pages show bots' commands, logs, and the referee's remarks, which may quote a bot's output.
    shows_details: bool,
}

/// All that the pages are made from.
struct Contents<'a> {
    scoreboard: &'a Scoreboard,
    rows: Vec<Row>,
    /// By agent: the name that the site shows.
    names: Vec<String>,
    games: Vec<StoredGame<'a>>,
    shows_details: bool,
}

struct StoredGame<'a> {
    record: Record,
    placings: Placings,
    /// The tournament folder that has its recording and its logs.
    folder: &'a Path,
    has_replay: bool,
}

impl Site {
    /// Checks, before any game is played, that a site can be written to `folder` and would destroy nothing.
    pub fn new(folder: &Path, shows_details: bool, out: Option<&Path>) -> Result<Site, Diagnostic> {
        fs::create_dir_all(folder).map_err(|cause| unwritable(folder, &cause))?;
        let real_path = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let holds_the_tournament =
            real_path(folder).zip(out.and_then(real_path)).is_some_and(|(site, out)| out.starts_with(site));
        let mut entries = fs::read_dir(folder).map_err(|cause| unwritable(folder, &cause))?.flatten();
        let problem = if holds_the_tournament || folder.join(MANIFEST).exists() {
            "holds the tournament itself, with its bots' commands and logs"
        } else if entries.any(|entry| !is_hidden(&entry.path())) && !folder.join(STYLE_SHEET).exists() {
            "has files in it, and is no site that gridlaw wrote"
        } else {
            check_writable(&folder.join("index.html"))?;
            return Ok(Site { folder: folder.to_owned(), shows_details });
        };
        Err(Diagnostic::new(Code::UnwritableFile, format!("{} {problem}", quoted_path(folder)))
            .with_help("give `--html` a new or empty folder, or that of an earlier site"))
    }

    /// Writes the site of the games that `scoreboard` counts, from the tournament's `folders`. `progress` hears how
    /// many replays are done, and of how many. Gives the numbers of the games whose recordings are missing or damaged.
    pub fn write(
        &self,
        scoreboard: &Scoreboard,
        folders: &[&Path],
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Vec<u64>, Error> {
        let mut contents = Contents::read(scoreboard, folders, self.shows_details)?;
        self.write_assets()?;
        write_rules(&self.folder, &most_complete_rules(folders)?)?;

        let (done, total) = (AtomicU64::new(0), contents.games.len() as u64);
        progress(0, total);
        let write_game = |game: &StoredGame| {
            let has_replay = games::write(self, &contents, game);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            has_replay
        };
        let replays: Vec<bool> = contents.games.par_iter().map(write_game).collect::<Result<_, _>>()?;
        contents.games.iter_mut().zip(replays).for_each(|(game, has_replay)| game.has_replay = has_replay);

        for row in &contents.rows {
            self.write_file(&markup::entrant_path(row.agent), &entrant::page(&contents, row))?;
        }
        self.write_file("index.html", &index::page(&contents))?;
        Ok(contents.games.iter().filter(|game| !game.has_replay).map(|game| game.record.game).collect())
    }

    /// Also empties the other subfolders, since an earlier site may have shown details that this one must not.
    fn write_assets(&self) -> Result<(), Diagnostic> {
        let assets = self.folder.join("assets");
        fs::create_dir_all(&assets).map_err(|cause| unwritable(&assets, &cause))?;
        self.write_file(STYLE_SHEET, &style_sheet(include_str!("site.css")))?;
        for (name, text) in Replay::assets() {
            self.write_file(&format!("assets/{name}"), &text)?;
        }
        for folder in ["entrants", "games", RULES].map(|name| self.folder.join(name)) {
            let removed = if folder.exists() { fs::remove_dir_all(&folder) } else { Ok(()) };
            removed.and_then(|()| fs::create_dir(&folder)).map_err(|cause| unwritable(&folder, &cause))?;
        }
        Ok(())
    }

    fn write_file(&self, path: &str, text: &str) -> Result<(), Diagnostic> {
        write_whole_unsynced(&self.folder.join(path), text)
    }
}

impl StoredGame<'_> {
    /// Where the tournament keeps a player's standard error, if there was any.
    fn log(&self, player: &str) -> PathBuf {
        log_path(&self.folder.join(game_stem(self.record.game)), player)
    }
}

impl<'a> Contents<'a> {
    fn read(
        scoreboard: &'a Scoreboard,
        folders: &[&'a Path],
        shows_details: bool,
    ) -> Result<Contents<'a>, Diagnostic> {
        let results = Results { manifest: &scoreboard.manifest, schedule: &scoreboard.schedule };
        let mut games = BTreeMap::new();
        for &folder in folders {
            results.read_folder(folder, |record, _| {
                if scoreboard.counts(record.game) {
                    let placings = scoreboard.placings(&record);
                    games.entry(record.game).or_insert(StoredGame {
                        record,
                        placings,
                        folder,
                        has_replay: false,
                    });
                }
                Ok(())
            })?;
        }
        let name = |(index, agent): (usize, &Entrant)| {
            // An agent that was given no name goes by its command.
            let is_a_command = protocol_of(agent).is_some() && agent.name.starts_with(&agent.agent);
            if is_a_command && !shows_details { format!("bot {}", index + 1) } else { printable(&agent.name) }
        };
        Ok(Contents {
            scoreboard,
            rows: scoreboard.standings.rows(),
            names: scoreboard.manifest.agents.iter().enumerate().map(name).collect(),
            games: games.into_values().collect(),
            shows_details,
        })
    }
}

/// A built-in agent has no protocol.
fn protocol_of(agent: &Entrant) -> Option<Protocol> {
    Protocol::named(agent.agent.split_once(':')?.0.trim())
}
