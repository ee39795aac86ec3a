//! Web pages. Each is one file, which loads nothing else.

pub(crate) mod chart;
mod replay;

pub(crate) use replay::Replay;

use crate::base::diagnostic::wording::printable;
use crate::engine::Game;

/// The browser itself then sees to it that the page reaches no other address.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The colours of `page.css`, in the order in which seats get them.
const SEAT_COLOURS: [&str; 8] = ["red", "blue", "green", "yellow", "purple", "cyan", "orange", "grey"];

/// Wraps a body, which is markup, with the shared style and its own.
pub(crate) fn page(title: &str, style: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{shared_style}
{style}</style>
</head>
<body>
{body}</body>
</html>
"#,
        title = escaped(title),
        shared_style = include_str!("page.css"),
    )
}

/// Anyone's text, as it may stand in an element or a quoted attribute.
pub(crate) fn escaped(text: &str) -> String {
    let marks = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    marks.into_iter().fold(printable(text), |text, (mark, entity)| text.replace(mark, entity))
}

/// A colour for each seat. A player who is called `green`, or `g`, gets that colour.
pub(crate) fn seat_colours(game: &Game) -> Vec<&'static str> {
    let colour_named = |player: &String| {
        let name = player.to_lowercase();
        let by_initial = SEAT_COLOURS[..4].iter().find(|colour| colour[..1] == name);
        by_initial.or(SEAT_COLOURS.iter().chain(&["black", "white"]).find(|colour| **colour == name)).copied()
    };
    let mut colours: Vec<Option<&str>> = Vec::new();
    for player in game.players() {
        colours.push(colour_named(player).filter(|colour| !colours.contains(&Some(colour))));
    }
    let mut unused = SEAT_COLOURS.into_iter().filter(|colour| !colours.contains(&Some(colour)));
    colours.iter().filter_map(|colour| colour.or_else(|| unused.next())).collect()
}
