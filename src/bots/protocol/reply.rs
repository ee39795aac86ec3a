//! Reads what a bot answers.

use serde_json::Value as Json;

use crate::agents::Reply;
use crate::base::diagnostic::Source;
use crate::base::diagnostic::wording::{printable, quoted};
use crate::engine::{ActionError, Forfeit, Game, parse_call};
use crate::formats::waterloo;

/// No action is this long, so a longer reply is refused without being parsed.
const MAX_ACTION_BYTES: usize = 4096;

/// Parses an action as a script would write it.
pub(super) fn action(game: &Game, seat: usize, text: &str) -> Reply {
    let call = (text.len() <= MAX_ACTION_BYTES).then(|| parse_call(&Source::new("reply", text)));
    let Some(Ok(call)) = call else { return unreadable(text, "that is not an action") };
    match game.read_action(seat, &call) {
        Ok(action) => Reply::Act(action),
        Err(ActionError::OutOfDomain(why)) => Reply::NeverLegal(printable(why.message())),
        Err(ActionError::Unknown(why)) => unreadable(text, why.message()),
    }
}

/// An action, bare or as a JSON string, or in the field `action` of an object.
pub(super) fn json(game: &Game, seat: usize, line: &str) -> Reply {
    if !line.starts_with(['{', '"']) {
        return action(game, seat, line);
    }
    let Ok(reply) = serde_json::from_str::<Json>(line) else { return unreadable(line, "that is not JSON") };
    match reply.as_str().or(reply["action"].as_str()) {
        Some(text) => action(game, seat, text.trim()),
        None => unreadable(line, "that has no string called `action`"),
    }
}

pub(super) fn digit(game: &Game, seat: usize, line: &str) -> Reply {
    match waterloo::move_of(line) {
        Some(name) => action(game, seat, name),
        None => unreadable(line, "a move is 1, 2, 3 or 4"),
    }
}

fn unreadable(reply: &str, why: &str) -> Reply {
    Reply::Forfeit(Forfeit::Unreadable, printable(&format!("it answered {}, but {why}", quoted(reply))))
}
