//! Web pages. Each is one file, which loads nothing else, except that a site's pages share their assets.
//!
//! `maud` writes all markup, and escapes every text. Free text, such as a title or a file's name, also goes
//! through `printable`, so that it cannot reorder the text around it.

pub(crate) mod chart;
mod replay;

pub(crate) use replay::{Replay, ReplayContext, SCRIPTS as REPLAY_SCRIPTS};

use maud::{Markup, PreEscaped, html};

use super::scene::player_colours;
use crate::base::diagnostic::wording::printable;
use crate::engine::{Colour, Game};

/// In lower case, unlike maud's own: `--html` recognises a page that it may overwrite by these exact bytes.
const DOCTYPE: PreEscaped<&str> = PreEscaped("<!doctype html>");

/// Makes the browser refuse any request that the page might send.
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The policy of a site's page, which loads its assets. A browser gives a page from the disk no origin of its own.
const SITE_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'self' file: 'unsafe-inline'; script-src 'self' file:; img-src data:";

const SHARED_STYLE: &str = include_str!("page.css");

/// The text of a whole page. `style_sheet` is added to `page.css`, and is not escaped.
pub(crate) fn page(title: &str, style_sheet: &'static str, body: Markup) -> String {
    document(
        title,
        CONTENT_SECURITY_POLICY,
        html! { style { (PreEscaped(SHARED_STYLE)) (PreEscaped(style_sheet)) } },
        body,
    )
}

/// The text of a site's page, which links to a style sheet that [`style_sheet`] made.
pub(crate) fn site_page(title: &str, style_sheet_url: &str, body: Markup) -> String {
    document(title, SITE_SECURITY_POLICY, html! { link rel="stylesheet" href=(style_sheet_url); }, body)
}

/// `page.css`, followed by the rules of one kind of page.
pub(crate) fn style_sheet(own_rules: &str) -> String {
    format!("{SHARED_STYLE}{own_rules}")
}

fn document(title: &str, security_policy: &str, style: Markup, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(security_policy);
                link rel="icon" href="data:,";
                title { (printable(title)) }
                (style)
            }
            body { (body) }
        }
        "\n"
    };
    page.into_string()
}

/// A sentence, with the text between each pair of backticks set as code.
pub(crate) fn prose(text: &str) -> Markup {
    let text = printable(text);
    if !text.matches('`').count().is_multiple_of(2) {
        return html! { (text) };
    }
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// An element that hands JSON to the page's scripts.
///
/// A browser decodes no entities inside `<script>`, so HTML's escapes would corrupt the data. JSON's own escape
/// for `<` keeps any string from ending the element or opening a comment in it.
fn json_script(id: &str, json: &str) -> Markup {
    html! {
        script id=(id) type="application/json" { (PreEscaped(json.replace('<', "\\u003c"))) }
    }
}

/// For each seat, the name of its colour in `page.css`.
pub(crate) fn seat_colours(game: &Game) -> Vec<&'static str> {
    player_colours(game.schema()).into_iter().map(Colour::name).collect()
}
