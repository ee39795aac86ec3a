//! What an organiser should know beside the standings.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::Scoreboard;
use super::record::recording_path;
use crate::base::diagnostic::wording::{counted, quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::digest::short_digest;
use crate::bots::{AgentKind, AgentSpec, replay_command};

/// How many agents' faults get a command.
const MAX_FAULT_NOTES: usize = 5;

pub(crate) fn repeats_note(scoreboard: &Scoreboard) -> Option<String> {
    let repeats = scoreboard.standings.repeats.uncounted();
    let has_answers = scoreboard.sequential_test.as_ref().is_none_or(|test| test.has_answers);
    let remedy = match scoreboard.manifest.opening_steps {
        Some(_) => "a higher `--openings` gives more ways to begin",
        None => "`--openings N` begins each game with N random steps",
    };
    (repeats > 0 && has_answers).then(|| {
        format!(
            "the ratings leave out {}, in which the agents only repeated an earlier game;\n      {remedy}",
            counted(repeats, "game")
        )
    })
}

/// For the first fault of each bot, the command that sends it the same input again.
pub(crate) fn fault_notes(scoreboard: &Scoreboard, agents: &[AgentSpec], folder: &Path) -> Vec<String> {
    let note = |agent: &AgentSpec| {
        let AgentKind::Program(protocol, command) = &agent.kind else { return None };
        let (game, seat, step) =
            scoreboard.standings.scores[scoreboard.manifest.agent_named(&agent.name)?].first_fault?;
        let (recording, player) = (folder.join(recording_path(game)), &scoreboard.manifest.players[seat]);
        let command =
            replay_command(&recording.to_string_lossy(), step, player, *protocol, &command.shell_line());
        Some(format!("to reproduce the first fault of {}, run\n  {command}", quoted(&agent.name)))
    };
    agents.iter().filter_map(note).take(MAX_FAULT_NOTES).collect()
}

/// A hash of the files that a bot's command names. A bot with none, or with one that cannot be read, has no hash.
pub(super) fn file_digest(agent: &AgentSpec) -> Option<String> {
    let AgentKind::Program(_, command) = &agent.kind else { return None };
    let (files, mut hasher) = (command.files(), Sha256::new());
    for file in &files {
        hasher.update(Sha256::digest(std::fs::read(file).ok()?));
    }
    (!files.is_empty()).then(|| short_digest(hasher))
}

/// Warns of each agent whose games were not all played by one version of its files. `current` has, by agent,
/// the version that is about to play.
pub(crate) fn changed_bots(scoreboard: &Scoreboard, current: &[Option<String>]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (agent, versions) in scoreboard.standings.versions.iter().enumerate() {
        let name = quoted(scoreboard.name(agent));
        let message = match current.get(agent).and_then(Option::as_ref) {
            Some(current) => {
                let games: u64 =
                    versions.iter().filter(|(version, _)| *version != current).map(|(_, games)| games).sum();
                (games > 0).then(|| {
                    format!("the files of {name} have changed since {} of its games", thousands(games))
                })
            }
            None => (versions.len() > 1).then(|| {
                format!(
                    "the games of {name} were played by {} of its files",
                    counted(versions.len(), "version")
                )
            }),
        };
        warnings.extend(message.map(|message| {
            Diagnostic::new(Code::ChangedBot, message).with_help(
                "the versions share one rating; to rate the new one apart, restore the old files and enter it under a new name",
            )
        }));
    }
    warnings
}
