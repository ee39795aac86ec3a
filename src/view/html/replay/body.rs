//! The replay's controls, and the empty elements that its scripts fill.

use maud::{Markup, html};

use super::ReplayContext;
use crate::base::diagnostic::wording::printable;

/// The choices of playback speed, in steps a second.
const SPEEDS: [u32; 6] = [1, 2, 5, 10, 25, 60];

pub(super) fn body(context: &ReplayContext) -> Markup {
    html! {
        header {
            h1 #title { "Replay" }
            p #result .faint {}
            p #conditions .faint {
                @for setting in &context.settings { code { (printable(setting)) } " " }
                @if let Some(seed) = context.seed { span #seed { "seed " (seed) } }
            }
        }
        noscript { p { "This replay needs JavaScript." } }
        main {
            section #stage .card {
                svg #board role="img" aria-label="The board" {}
                // The story says the same in full, so a screen reader skips this.
                div #gist aria-hidden="true" {}
                (controls())
                div #legend {}
            }
            div #side {
                section #players aria-label="Players" {}
                section #story .card aria-live="polite" {}
            }
        }
    }
}

fn controls() -> Markup {
    html! {
        div #controls {
            (button("first", "Go to the start", "Start (Home)", "M3 3h2v10H3zM13 3v10L5.5 8z"))
            (button("back", "Step back", "Back (←)", "M10 2.5 11.5 4l-4 4 4 4-1.5 1.5L4.5 8z"))
            button #play type="button" aria-label="Play" aria-pressed="false" title="Play or pause (Space)" {
                svg viewBox="0 0 16 16" aria-hidden="true" {
                    path .when-paused d="M4.5 2.5v11L13.5 8z" {}
                    path .when-playing d="M4 3h3v10H4zM9 3h3v10H9z" {}
                }
            }
            (button("forward", "Step forward", "Forward (→)", "M6 2.5 4.5 4l4 4-4 4L6 13.5 11.5 8z"))
            (button("last", "Go to the end", "End (End)", "M11 3h2v10h-2zM3 3v10l7.5-5z"))
            select #speed aria-label="Steps a second" {
                @for speed in SPEEDS {
                    option value=(speed) { (speed) " / s" }
                }
            }
            div #progress {
                input #slider type="range" min="0" value="0" aria-label="Step";
                span #counter .faint {}
            }
        }
    }
}

fn button(id: &str, label: &str, tooltip: &str, icon_path: &str) -> Markup {
    html! {
        button id=(id) type="button" aria-label=(label) title=(tooltip) {
            svg viewBox="0 0 16 16" aria-hidden="true" { path d=(icon_path) {} }
        }
    }
}
