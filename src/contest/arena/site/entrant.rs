//! An entrant's page: its faults, its results against each opponent, and all of its games.

use maud::{Markup, html};

use super::markup::{self, entrant_link, log_path, section, share_cell};
use super::{Contents, StoredGame, protocol_of};
use crate::base::diagnostic::wording::{counted, printable, thousands};
use crate::bots::replay_command;
use crate::contest::arena::folder::RULES;
use crate::contest::arena::record::{SeatRecord, SeatResult, game_stem, recording_path};
use crate::contest::arena::standings::Row;
use crate::contest::arena::text::signed;
use crate::contest::referee::RuleCopies;
use crate::view::html::prose;

const ROOT: &str = "../";

/// A game, and the side that the entrant had in it.
type Appearance<'a> = (&'a StoredGame<'a>, usize);

pub(super) fn page(contents: &Contents, row: &Row) -> String {
    let (name, score) = (&contents.names[row.agent], row.score);
    let mut games: Vec<Appearance> = Vec::new();
    for game in &contents.games {
        games.extend(
            (0..game.placings.len())
                .filter(|&side| game.placings[side].0 == row.agent)
                .map(|side| (game, side)),
        );
    }
    let [low, high] = row.interval().map(signed);
    let body = html! {
        nav { a href="../index.html" { "Standings" } }
        header {
            h1 { bdi { (name) } }
            p .faint {
                "rank " (row.rank) " of " (contents.rows.len()) "; Elo " (signed(row.rating.elo)) " (" (low) " to " (high) "); "
                (thousands(score.wins)) " won, " (thousands(score.draws)) " drawn, " (thousands(score.losses)) " lost"
            }
        }
        main {
            @if contents.shows_details {
                p { code { (printable(&contents.scoreboard.manifest.agents[row.agent].agent)) } }
            }
            (mistakes(contents, row.agent, &games))
            (section("opponents", "Against each opponent", opponents(contents, row.agent)))
            (section("games", &counted(games.len(), "game"), games_table(contents, &games)))
        }
    };
    markup::page(&format!("{name}: {}", contents.scoreboard.manifest.title), ROOT, body)
}

/// What went wrong for a seat, in a word or two.
fn mistake(seat: &SeatRecord) -> Option<&'static str> {
    match seat.forfeit() {
        Some(forfeit) if forfeit.is_fault() => Some(forfeit.name()),
        _ => (seat.illegal_actions > 0).then_some("illegal action"),
    }
}

fn mistakes(contents: &Contents, agent: usize, games: &[Appearance]) -> Markup {
    let manifest = &contents.scoreboard.manifest;
    let faulty_seats: Vec<(&StoredGame, usize)> = games
        .iter()
        .flat_map(|&(game, side)| manifest.seats_of(side).map(move |seat| (game, seat)))
        .filter(|&(game, seat)| mistake(&game.record.seats[seat]).is_some())
        .collect();
    let command = faulty_seats.iter().filter(|(game, _)| game.has_replay).find_map(|&(game, seat)| {
        let (step, protocol) = (game.record.seats[seat].mistake_step?, protocol_of(&manifest.agents[agent])?);
        Some(replay_command(
            &recording_path(game.record.game),
            step,
            &manifest.players[seat],
            protocol,
            "YOUR_BOT",
        ))
    });
    let table = html! {
        thead { tr { th { "Game" } th { "Step" } th .name { "Player" } th .name { "What happened" } } }
        tbody { @for &(game, seat) in &faulty_seats {
            @let own = &game.record.seats[seat];
            tr {
                td { (game_link(game)) }
                td { @if let Some(step) = own.mistake_step { (thousands(step)) } }
                td .name { (manifest.players[seat]) }
                td .name .remark {
                    (mistake(own).unwrap_or_default())
                    @if let Some(remark) = own.remark.as_ref().filter(|_| contents.shows_details) { ": " (prose(remark)) }
                }
            }
        } }
    };
    html! {
        @if let Some(command) = command {
            section #reproduce .card {
                h2 { "To see what went wrong" }
                p { "In a copy of this site, this command sends your bot what it was sent in the first game below:" }
                p { code { (command) } }
                p .faint { "A game’s recording can also be saved from its page. It needs the " a href={ (ROOT) (RULES) "/" (RuleCopies::MAIN_FILE) } { "rule file" } " in " code { (ROOT) (RULES) } "." }
            }
        }
        @if !faulty_seats.is_empty() { (section("faults", "Faults and illegal actions", table)) }
    }
}

fn opponents(contents: &Contents, agent: usize) -> Markup {
    let tally = &contents.scoreboard.standings.tally;
    html! {
        thead { tr { th .name { "Opponent" } th { "Elo" } th { "Games" } th { "% of points" } } }
        tbody { @for other in contents.rows.iter().filter(|other| tally.between(agent, other.agent).games > 0) {
            tr {
                td .name { (entrant_link(contents, other.agent, ROOT)) }
                td { (signed(other.rating.elo)) }
                td { (thousands(tally.between(agent, other.agent).games)) }
                (share_cell(contents, agent, other.agent))
            }
        } }
    }
}

fn games_table(contents: &Contents, games: &[Appearance]) -> Markup {
    let manifest = &contents.scoreboard.manifest;
    let has_maps = manifest.maps.len() > 1;
    html! {
        thead { tr {
            th { "Game" } th .name { "Result" } th .name { "Against" } th .name { "As" } th { "Steps" }
            @if has_maps { th { "Map" } }
            @if contents.shows_details { th {} }
        } }
        tbody { @for &(game, side) in games {
            @let (record, seats, result) = (&game.record, manifest.seats_of(side), result(game, side));
            tr {
                td { (game_link(game)) }
                td .name .(result) {
                    (result)
                    @if let Some(mistake) = seats.clone().find_map(|seat| mistake(&record.seats[seat])) { span .faint { " (" (mistake) ")" } }
                }
                td .name {
                    @for (index, other) in (0..game.placings.len()).filter(|&other| other != side).enumerate() {
                        @if index > 0 { ", " }
                        (entrant_link(contents, game.placings[other].0, ROOT))
                    }
                }
                td .name { (manifest.side_name(side)) }
                td { (thousands(record.steps)) }
                @if has_maps { td { (record.map.unwrap_or(1)) } }
                @if contents.shows_details {
                    td { @for player in seats.map(|seat| &manifest.players[seat]).filter(|player| game.log(player).exists()) {
                        @if !manifest.teams.is_empty() { " " }
                        a href={ (ROOT) (log_path(record.game, player)) } {
                            @if !manifest.teams.is_empty() { (player) "’s " }
                            "log"
                        }
                    } }
                }
            }
        } }
    }
}

fn result(game: &StoredGame, side: usize) -> &'static str {
    match game.record.result.for_place(game.placings[side].1) {
        SeatResult::Won => "won",
        SeatResult::Drawn => "drawn",
        SeatResult::Lost => "lost",
        SeatResult::Unfinished => "unfinished",
    }
}

fn game_link(game: &StoredGame) -> Markup {
    let number = game.record.game;
    html! {
        @if game.has_replay { a href={ (ROOT) (game_stem(number)) ".html" } { (number) } } @else { (number) }
    }
}
