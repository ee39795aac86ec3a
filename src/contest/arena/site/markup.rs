//! What the site's pages share. `root` leads from a page to the site's folder.

use maud::{Markup, html};

use super::{Contents, STYLE_SHEET};
use crate::contest::arena::record::game_stem;
use crate::view::html::site_page;

pub(super) fn page(title: &str, root: &str, body: Markup) -> String {
    site_page(title, &format!("{root}{STYLE_SHEET}"), body)
}

/// Pages go by numbers, which stay the same when agents join. A name may hold any character.
pub(super) fn entrant_path(agent: usize) -> String {
    format!("entrants/{}.html", agent + 1)
}

/// The ending makes a web server send the log as plain text.
pub(super) fn log_path(game: u64, player: &str) -> String {
    format!("{}.{player}.txt", game_stem(game))
}

pub(super) fn entrant_link(contents: &Contents, agent: usize, root: &str) -> Markup {
    html! { a href={ (root) (entrant_path(agent)) } { bdi { (contents.names[agent]) } } }
}

/// A table that scrolls sideways by itself on a narrow screen.
pub(super) fn section(id: &str, heading: &str, table: Markup) -> Markup {
    html! {
        section id=(id) .card {
            h2 { (heading) }
            div .scrolls tabindex="0" { table { (table) } }
        }
    }
}

/// An agent's share of the points against one opponent, shaded by who is ahead.
pub(super) fn share_cell(contents: &Contents, agent: usize, opponent: usize) -> Markup {
    let meetings = contents.scoreboard.standings.tally.between(agent, opponent);
    if meetings.games == 0 {
        return html! { td .faint { "–" } };
    }
    let percent = 100.0 * meetings.points() / meetings.games as f64;
    html! {
        td .share .behind[percent < 50.0] style=(format!("--lead:{:.0}%", (percent - 50.0).abs()))
            title=(format!("{} of {}", meetings.points(), meetings.games)) { (format!("{percent:.0}")) }
    }
}
