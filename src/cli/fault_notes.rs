//! Where a bot's author should look next, after a fault.

use std::path::Path;

use super::output::remark;
use crate::base::diagnostic::wording::printable;
use crate::contest::referee::{MatchRunner, log_path};
use crate::engine::Forfeit;

/// How the common languages say that a file is missing.
const MISSING_FILE: [&str; 4] = ["No such file", "ENOENT", "NoSuchFile", "FileNotFound"];

pub(super) fn show_fault_notes(runner: &MatchRunner, log_stem: Option<&Path>) {
    let mut notes = Vec::new();
    for (seat, player) in runner.state.game().players().iter().enumerate() {
        let Some(fault) = runner.state.forfeit(seat).filter(|forfeit| forfeit.is_fault()) else { continue };
        if MISSING_FILE.iter().any(|words| runner.remark(seat).contains(words)) {
            notes.push("a bot runs in an empty folder, and must find its files from its own path".to_owned());
        } else if fault == Forfeit::Unreadable {
            notes.push("a bot prints only its answers; all else goes to standard error".to_owned());
        }
        match log_stem.map(|stem| log_path(stem, player)) {
            Some(log) if log.exists() => {
                notes.push(format!("{player}'s standard error is in {}", log.display()))
            }
            None if fault == Forfeit::Crash => {
                notes.push("`--logs DIR` keeps all of a bot's standard error".to_owned());
            }
            _ => {}
        }
    }
    for (index, note) in notes.iter().enumerate() {
        if !notes[..index].contains(note) {
            remark(&format!("note: {}\n", printable(note)));
        }
    }
}
