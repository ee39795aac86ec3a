//! The warning for a game that is over before anyone has acted.

use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::engine::{Entry, Event, Game, Mark};

/// A random start may end a match now and then by design, so the warning needs this many to end at once.
const STARTS_TRIED: u64 = 16;

/// Starts a match, which may fail. Gives the warning if every start is also the end.
pub(super) fn try_start(game: &Game) -> Result<Option<Diagnostic>, Error> {
    let is_over = |seed| game.start(seed).is_ok_and(|started| started.is_over());
    if !game.start(0)?.is_over() || !(1..STARTS_TRIED).all(is_over) {
        return Ok(None);
    }
    let explained = game.start_explained(0)?;
    let cause = explained.entries().unwrap_or_default().iter().find_map(|Entry { event, .. }| match event {
        Event::Held { span, .. } => Some((span, "this holds at the start")),
        Event::Marked { mark: Mark::Lose | Mark::Win | Mark::Draw, span, .. } => {
            Some((span, "this runs at the start"))
        }
        _ => None,
    });
    let warning = Diagnostic::new(Code::OverAtStart, "every match is over before its first step");
    let Some((span, label)) = cause else { return Ok(Some(warning)) };
    let help = if span
        .text()
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .any(|word| matches!(word, "step" | "round"))
    {
        "results are also judged at the start, when `step` and `round` are 1; to end after one round, write `round > 1`"
    } else {
        "results are also judged at the start, so change this rule or the start values"
    };
    Ok(Some(warning.label(span, label).with_help(help)))
}
