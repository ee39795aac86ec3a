//! Where a bot's author should look next, after a fault.

use std::path::Path;

use super::output::remark;
use crate::base::diagnostic::wording::printable;
use crate::bots::{AgentKind, AgentSpec, replay_command};
use crate::contest::referee::{MatchRunner, log_path};
use crate::engine::Forfeit;

/// How the common languages say that a file is missing.
const MISSING_FILE: [&str; 4] = ["No such file", "ENOENT", "NoSuchFile", "FileNotFound"];

pub(super) fn show_fault_notes(
    runner: &MatchRunner,
    agents: &[&AgentSpec],
    log_stem: Option<&Path>,
    recording: Option<&Path>,
) {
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
        let command = reproducing_command(runner, seat, agents[seat], recording);
        notes.extend(command.map(|command| format!("to reproduce {player}'s fault, run\n  {command}")));
    }
    for (index, note) in notes.iter().enumerate() {
        if !notes[..index].contains(note) {
            remark(&format!("note: {}\n", printable(note)));
        }
    }
}

fn reproducing_command(
    runner: &MatchRunner,
    seat: usize,
    agent: &AgentSpec,
    recording: Option<&Path>,
) -> Option<String> {
    const NEW_RECORDING: &str = "fault.match";
    let AgentKind::Program(protocol, bot) = &agent.kind else { return None };
    let (step, player) = (runner.planner(seat).mistake_step?, &runner.state.game().players()[seat]);
    let replay = |recording: &str| replay_command(recording, step, player, *protocol, &bot.shell_line());
    if let Some(recording) = recording {
        return Some(replay(&recording.to_string_lossy()));
    }
    // Without a recording, the match must be played again.
    let mut words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let mut flags = vec!["--record".to_owned(), NEW_RECORDING.to_owned()];
    if !words.iter().any(|word| word == "--seed" || word.starts_with("--seed=")) {
        flags.extend(["--seed".to_owned(), runner.seed.to_string()]);
    }
    words.splice(1..1, flags);
    Some(format!("gridlaw {} && {}", shell_words::join(words), replay(NEW_RECORDING)))
}
