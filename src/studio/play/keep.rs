//! Turns the page's match into a test, a script or a replay page.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::playback::Playback;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::value::Type;
use crate::contest::referee::{expected_result, game_reference, queues, script_string};
use crate::engine::Match;
use crate::lang::format::format;
use crate::studio::folder::Folder;
use crate::studio::rules::first;

/// The most numbers that a kept match expects, besides its result.
const MAX_EXPECTED_VALUES: usize = 8;

#[derive(Deserialize)]
#[serde(tag = "as", rename_all = "camelCase")]
pub(in crate::studio) enum Keepsake {
    /// Gives the text of a `test` block.
    Test { title: String },
    /// Writes a new file beside the rules, and gives its URI.
    Script { title: String },
    /// Gives the text of a page.
    Replay,
}

impl Keepsake {
    pub(super) fn make(&self, playback: &mut Playback, folder: &Folder) -> Result<Json, Diagnostic> {
        Ok(json!(match self {
            Keepsake::Test { title } => {
                let lines = script_lines(playback);
                let lines: String =
                    lines.lines().filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect();
                let block = format!("test {} {{\n{lines}}}\n", script_string(title));
                format(&Source::new("test.rules", &block)).map_err(|error| first(&error))?
            }
            Keepsake::Script { title } => {
                let rules = playback.state.game().source();
                let place = folder.beside(rules);
                let text = format!("play {}\n{}", game_reference(rules, place)?, script_lines(playback));
                folder.create(place, title, "match", &text)?
            }
            Keepsake::Replay => playback.replay.page(&mut playback.state),
        }))
    }
}

fn script_lines(playback: &Playback) -> String {
    let state = &playback.state;
    let start: String = playback.start.lines(state).iter().map(|line| format!("{line}\n")).collect();
    let plays = queues(state.game(), &playback.plays, |_| String::new());
    format!("{start}\n{plays}{}{}", expected_result(state), expected_numbers(state))
}

/// A result alone would let most changes to the rules pass, above all in an unfinished match.
fn expected_numbers(state: &Match) -> String {
    let schema = state.game().schema();
    let (mut lines, mut room) = (String::new(), MAX_EXPECTED_VALUES);
    for variable in &schema.variables {
        if variable.ty != Type::Int || variable.is_fixed || variable.is_layer() || variable.count > room {
            continue;
        }
        room -= variable.count;
        let claim = |index| {
            format!("{} == {}", schema.place_name(variable, index), state.value(variable, index).int())
        };
        for pair in (0..variable.count).map(claim).collect::<Vec<_>>().chunks(2) {
            lines += &format!("expect {}\n", pair.join(" and "));
        }
    }
    lines
}
