//! The site's first page: the standings and the cross table.

use maud::{Markup, html};

use super::Contents;
use super::markup::{self, entrant_link, section, share_cell};
use crate::base::diagnostic::wording::{counted, printable, thousands};
use crate::contest::arena::standings::Row;
use crate::contest::arena::text::{signed, verdict_phrase};

/// A larger cross table would make the page slow to open. Each entrant's page has all of its opponents.
const MAX_CROSS_TABLE_AGENTS: usize = 60;

pub(super) fn page(contents: &Contents) -> String {
    let (scoreboard, title) = (contents.scoreboard, printable(&contents.scoreboard.manifest.title));
    let body = html! {
        header {
            h1 { (title) }
            p .faint { (counted(contents.rows.len(), "entrant")) ", " (counted(scoreboard.games(), "game")) }
        }
        main {
            (section("standings", "Standings", standings(contents)))
            (cross_table(contents))
            section #about .card {
                h2 { "About these figures" }
                ul { @for fact in facts(contents) { li { (fact) } } }
            }
        }
    };
    markup::page(&format!("Standings: {title}"), "", body)
}

fn standings(contents: &Contents) -> Markup {
    let lowest = contents.rows.iter().map(|row| row.interval()[0]).fold(0.0, f64::min);
    let highest = contents.rows.iter().map(|row| row.interval()[1]).fold(1.0, f64::max);
    let across = |elo: f64| format!("{:.1}%", 100.0 * (elo - lowest) / (highest - lowest));
    let has_unfinished = contents.scoreboard.standings.unfinished > 0;
    html! {
        thead { tr {
            th {} th .name { "Entrant" } th { "Elo" } th { "95% interval" } th .interval {}
            th { "Wins" } th { "Draws" } th { "Losses" } th { "Faults" } th { "Illegal" }
            @if has_unfinished { th { "Unfinished" } }
        } }
        tbody { @for row in &contents.rows {
            @let ([low, high], score) = (row.interval(), row.score);
            tr {
                td .faint { (row.rank) }
                th .name scope="row" { (entrant_link(contents, row.agent, "")) }
                td { b { (signed(row.rating.elo)) } }
                td { (signed(low)) " to " (signed(high)) }
                td .interval aria-hidden="true" {
                    div style=(format!("--zero:{};--low:{};--high:{};--elo:{}", across(0.0), across(low), across(high), across(row.rating.elo))) {}
                }
                @for count in [score.wins, score.draws, score.losses, score.faults(), score.illegal] {
                    td .faint[count == 0] { (thousands(count)) }
                }
                @if has_unfinished { td { (thousands(score.unfinished)) } }
            }
        } }
    }
}

fn cross_table(contents: &Contents) -> Markup {
    let shown: &[Row] = &contents.rows[..contents.rows.len().min(MAX_CROSS_TABLE_AGENTS)];
    let mut heading = "Percent of the points against each opponent".to_owned();
    if shown.len() < contents.rows.len() {
        heading += &format!(", among the first {}", shown.len());
    }
    let table = html! {
        thead { tr {
            th .name { "Entrant" }
            @for (number, opponent) in (1..).zip(shown) { th title=(contents.names[opponent.agent]) { (number) } }
        } }
        tbody { @for (number, row) in (1..).zip(shown) {
            tr {
                th .name scope="row" { span .faint { (number) " " } (entrant_link(contents, row.agent, "")) }
                @for opponent in shown { (share_cell(contents, row.agent, opponent.agent)) }
            }
        } }
    };
    section("cross", &heading, table)
}

fn facts(contents: &Contents) -> Vec<String> {
    let (scoreboard, manifest) = (contents.scoreboard, &contents.scoreboard.manifest);
    let repeats = &scoreboard.standings.repeats;
    let mut facts = vec![
        "Elo is measured from the mean of the field. The interval holds the true rating 95 times in 100, so entrants \
         whose intervals overlap much may be in either order.".to_owned(),
        "A fault is a time-out, a crash, an unreadable reply, or too much memory. “Illegal” counts the games in which \
         an entrant chose an illegal action.".to_owned(),
        format!("Distinct games: {} of {}.", thousands(repeats.distinct_games()), thousands(scoreboard.games())),
    ];
    if repeats.uncounted() > 0 {
        facts.push(format!(
            "The ratings leave out {} that only repeated an earlier one.",
            counted(repeats.uncounted(), "game")
        ));
    }
    if scoreboard.missing() > 0 {
        facts.push(format!("Not yet played: {}.", counted(scoreboard.missing(), "game")));
    }
    if let Some(steps) = manifest.opening_steps {
        facts.push(format!(
            "Each game began with {}. All pairings met the same openings.",
            counted(steps, "random step")
        ));
    }
    if !manifest.settings.is_empty() {
        facts.push(format!("The rules were set to {}.", printable(&manifest.settings.join(", "))));
    }
    let memory = manifest
        .memory_mb
        .map(|memory| format!(", and {} MiB of memory", thousands(memory.into())))
        .unwrap_or_default();
    facts.push(format!(
        "A bot had {} ms for each move, {} ms for its first{memory}.",
        manifest.time_ms, manifest.first_time_ms
    ));
    for (name, versions) in
        contents.names.iter().zip(&scoreboard.standings.versions).filter(|(_, versions)| versions.len() > 1)
    {
        facts.push(format!(
            "The games of {name} were played by {} of its files.",
            counted(versions.len(), "version")
        ));
    }
    if let Some(test) = &scoreboard.sequential_test {
        facts.push(format!(
            "Sequential test: {}.",
            verdict_phrase(test, |agent| contents.names[agent].clone())
        ));
    }
    facts
}
