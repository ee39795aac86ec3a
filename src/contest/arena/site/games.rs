//! A game's files in the site: its recording, its replay, and any logs.

use std::fs;

use maud::html;

use super::markup::{entrant_link, log_path};
use super::{Contents, Site, StoredGame};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::contest::arena::record::{game_stem, recording_path};
use crate::contest::referee::with_agents_renamed;
use crate::engine::Backend;
use crate::engine::catalog::{Options, unwritable};
use crate::engine::script::Script;
use crate::view::html::{Replay, ReplayContext};

/// Gives false if the game has no replay, because its recording is missing or damaged.
pub(super) fn write(site: &Site, contents: &Contents, game: &StoredGame) -> Result<bool, Diagnostic> {
    let number = game.record.game;
    for player in contents.scoreboard.manifest.players.iter().filter(|_| contents.shows_details) {
        let (log, copy) = (game.log(player), site.folder.join(log_path(number, player)));
        if log.exists() {
            fs::copy(&log, &copy).map_err(|cause| unwritable(&copy, &cause))?;
        }
    }
    let Ok(recording) = Source::read(game.folder.join(recording_path(number))) else { return Ok(false) };
    let names: Vec<&str> = names_by_seat(contents, game).collect();
    // The replay is made from the published recording, so that it can show nothing that this leaves out.
    site.write_file(
        &recording_path(number),
        &with_agents_renamed(recording.text(), &names, contents.shows_details),
    )?;
    let Some(page) = replay_page(site, contents, game) else { return Ok(false) };
    site.write_file(&format!("{}.html", game_stem(number)), &page)?;
    Ok(true)
}

fn names_by_seat<'a>(contents: &'a Contents, game: &'a StoredGame) -> impl Iterator<Item = &'a str> {
    contents.scoreboard.manifest.by_seat(&game.placings).map(|&(agent, _)| contents.names[agent].as_str())
}

fn replay_page(site: &Site, contents: &Contents, game: &StoredGame) -> Option<String> {
    let (number, recording) = (game.record.game, recording_path(game.record.game));
    // A watched match runs the plain programs anyway, and this back end is the quickest to load.
    let script =
        Script::load(site.folder.join(&recording), &Options::new().backend(Backend::Reference)).ok()?;
    // A script cannot hold every character of a name.
    let agents = names_by_seat(contents, game).map(|name| Some(name.to_owned())).collect();
    let mut replay = Replay::new(ReplayContext { agents, seed: None, ..ReplayContext::of(&script) });
    let mut end = script.watch(|state| replay.add_step(state)).ok()?.into_state();
    let navigation = html! {
        a href="../index.html" { "Standings" }
        span {
            "Game " (number) ": "
            @for (side, &(agent, _)) in game.placings.iter().enumerate() {
                @if side > 0 { " against " }
                (entrant_link(contents, agent, "../"))
            }
        }
        a href={ "../" (recording) } download { "Recording" }
    };
    let title = format!("Game {number}: {}", contents.scoreboard.manifest.title);
    Some(replay.site_page(&mut end, &title, navigation, "../assets"))
}
