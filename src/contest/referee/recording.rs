//! Writes a match between agents as a script.

use std::path::Path;

use console::measure_text_width;

use super::rule_copies::shipped_name;
use super::{MatchRunner, Played};
use crate::base::diagnostic::wording::{clipped, printable};
use crate::base::diagnostic::{Code, Diagnostic, MAX_RECORDING_BYTES, Source};
use crate::bots::{AgentKind, AgentSpec, BotLimits};
use crate::engine::catalog::{ConfiguredGame, DEFAULT_MAX_STEPS, unwritable};
use crate::engine::{Game, Match, Outcome, Play};
use crate::view::{padded, play_name};

/// About how many actions stand on one line.
const STEPS_PER_LINE: u64 = 8;
const MAX_TEXT: usize = 300;

/// Records matches of one configured game into one folder.
pub(crate) struct Recorder {
    play_line: String,
    digest_line: String,
    /// The script's lines for the settings, the step limit and the map.
    setup_lines: String,
}

impl Recorder {
    /// `folder` must exist. A recording names a rule file by its path from there.
    pub fn new(configured: &ConfiguredGame, folder: &Path) -> Result<Recorder, Diagnostic> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        Ok(Recorder::naming(configured, &game_reference(configured.game.source(), folder)?))
    }

    /// `reference` is what follows `play` in each recording.
    pub fn naming(configured: &ConfiguredGame, reference: &str) -> Recorder {
        let digest_line = format!("digest \"{}\"\n", configured.game.digest());
        let mut setup_lines: String =
            configured.settings.iter().map(|setting| format!("set {setting}\n")).collect();
        if configured.max_steps != DEFAULT_MAX_STEPS {
            setup_lines += &format!("limit {} steps\n", configured.max_steps);
        }
        if let Some(rows) = &configured.map {
            let rows: String = rows.iter().map(|row| format!("  \"{row}\"\n")).collect();
            setup_lines += &format!("map [\n{rows}]\n");
        }
        Recorder { play_line: format!("play {reference}\n"), digest_line, setup_lines }
    }

    /// The first lines of a script that is not a recording. They have no digest, so that the script still
    /// runs after the rules change.
    pub fn opening(&self, seed: Option<u64>) -> String {
        let seed_line = seed.map(|seed| format!("seed {seed}\n")).unwrap_or_default();
        format!("{}{seed_line}{}", self.play_line, self.setup_lines)
    }

    /// The text of a recording. `agents` has an entry for each seat, and `limits` are those of the programs among them.
    pub fn script(&self, runner: &MatchRunner, agents: &[&AgentSpec], limits: BotLimits) -> Recording {
        let (game, opening_steps) = (runner.state.game(), runner.opening.len() as u64);
        let mut text = format!("{}{}", self.play_line, self.digest_line);
        for (player, agent) in game.players().iter().zip(agents) {
            text += &format!("agent {player} {}\n", string(&agent.name));
            text.extend(bot_line(player, agent, limits));
        }
        text += &format!("seed {}\n{}", runner.seed, self.setup_lines);
        let (opening, chosen) = runner.opening_and_later_plays();
        if opening_steps > 0 {
            text += &format!("opening {opening_steps} steps\n\n// The opening, drawn at random.\n");
            text += &queues(game, opening, |_| String::new());
            text += "// The agents take over.";
        }
        text += "\n";
        text += &queues(game, chosen, |seat| forfeit_details(runner, seat));
        Recording::within_limit(text + &expected_result(&runner.state), MAX_RECORDING_BYTES)
    }

    /// The text of a recording that names no agents. `end` is the match after the plays.
    pub fn script_of_plays(&self, seed: u64, plays: &[Played], end: &Match) -> Recording {
        let heading = format!("{}{}seed {seed}\n{}\n", self.play_line, self.digest_line, self.setup_lines);
        let text = heading + &queues(end.game(), plays, |_| String::new()) + &expected_result(end);
        Recording::within_limit(text, MAX_RECORDING_BYTES)
    }
}

/// The line of a script that expects a match's result.
pub(crate) fn expected_result(state: &Match) -> String {
    let schema = state.game().schema();
    let result = match state.outcome() {
        Outcome::Win(side) | Outcome::TeamWin(side) => format!("{} wins", schema.side_name(side)),
        Outcome::Loss => format!("{} loses", schema.side_name(0)),
        Outcome::Draw => "draw".to_owned(),
        Outcome::Unfinished => "unfinished".to_owned(),
    };
    format!("expect {result}\n")
}

pub(crate) struct Recording {
    pub text: String,
    /// Whether the match's last steps were left out, because a longer script could not be opened.
    pub is_cut: bool,
}

impl Recording {
    fn within_limit(mut text: String, limit: usize) -> Recording {
        const ENDING: &str =
            "\n\n// The later steps would pass the limit on a script's size.\nexpect unfinished\n";
        let is_cut = text.len() > limit;
        if is_cut {
            text.truncate(text.floor_char_boundary(limit - ENDING.len()));
            // Only whole paragraphs are whole steps.
            text.truncate(text.rfind("\n\n").unwrap_or(0));
            text += ENDING;
        }
        Recording { text, is_cut }
    }
}

/// All that `run --input-at` needs to know of a program.
fn bot_line(player: &str, agent: &AgentSpec, limits: BotLimits) -> Option<String> {
    let AgentKind::Program(protocol, _) = &agent.kind else { return None };
    let (time, first_time) = (limits.each_move.as_millis(), limits.first_move.as_millis());
    let memory = limits.memory_mb.map(|memory| format!(" memory_mb={memory}")).unwrap_or_default();
    Some(format!("bot {player} \"{}\" time_ms={time} first_time_ms={first_time}{memory}\n", protocol.name()))
}

/// What follows a forfeit: the referee's remark, and what the player had planned for the round.
fn forfeit_details(runner: &MatchRunner, seat: usize) -> String {
    let (planner, mut details) = (runner.planner(seat), String::new());
    if !planner.remark.is_empty() {
        details += &format!(" {}", string(&planner.remark));
    }
    if !planner.abandoned.is_empty() {
        let names: Vec<String> =
            planner.abandoned.iter().map(|&play| play_name(runner.state.game(), play)).collect();
        details += &format!(" [{}]", names.join(" "));
    }
    details
}

/// What follows `play` or `extends` in a file in `folder`, to name a rule file.
pub(crate) fn game_reference(source: &Source, folder: &Path) -> Result<String, Diagnostic> {
    let unnameable = |why: &str| {
        Diagnostic::new(Code::UnwritableFile, format!("a recording cannot name `{}`, {why}", source.name()))
    };
    let Some(rules) = source.path().filter(|path| path.is_file()) else {
        return shipped_name(source).map(str::to_owned).ok_or_else(|| {
            unnameable("which is no file").with_help("save the rules in a file, and give its path")
        });
    };
    let folder = folder.canonicalize().map_err(|cause| unwritable(folder, &cause))?;
    let relative = pathdiff::diff_paths(rules, folder).unwrap_or_else(|| rules.to_owned());
    match relative.to_str().map(|path| path.replace(std::path::MAIN_SEPARATOR, "/")) {
        Some(path) if !path.contains(['"', '\n', '\\']) => Ok(format!("\"{path}\"")),
        _ => {
            Err(unnameable("whose path cannot stand in double quotes")
                .with_help("rename the file or its folder"))
        }
    }
}

/// The plays as a script's text: a paragraph for each round, or for each few steps, with a line for each
/// player.
///
/// `details_of` gives what follows a seat's forfeit, which may be empty.
pub(crate) fn queues(game: &Game, plays: &[Played], details_of: impl Fn(usize) -> String) -> String {
    let steps_per_paragraph = match game.schema().steps_per_round {
        1 => STEPS_PER_LINE,
        steps => steps.min(STEPS_PER_LINE),
    };
    let paragraph_of = |played: &Played| (played.step - 1) / steps_per_paragraph;
    let width = game.players().iter().map(|player| measure_text_width(player) + 1).max().unwrap_or(0);
    let mut text = String::new();
    for paragraph in plays.chunk_by(|one, next| paragraph_of(one) == paragraph_of(next)) {
        for (seat, player) in game.players().iter().enumerate() {
            let own = paragraph.iter().filter(|played| played.seat == seat);
            let entry = |played: &Played| match played.play {
                Play::Forfeit(_) => play_name(game, played.play) + &details_of(seat),
                play => play_name(game, play),
            };
            let entries: Vec<String> = own.map(entry).collect();
            if !entries.is_empty() {
                text += &format!("{} {}\n", padded(&format!("{player}:"), width), entries.join(" "));
            }
        }
        text.push('\n');
    }
    text
}

/// Quotes untrusted text for a script. A script's strings have no escapes, so quotes and line ends are
/// replaced.
pub(crate) fn string(text: &str) -> String {
    let one_line = printable(&clipped(text, MAX_TEXT)).replace(['\n', '\r', '\t'], " ");
    format!("\"{}\"", one_line.replace('"', "'"))
}

#[cfg(test)]
mod tests {
    use super::Recording;

    #[test]
    fn a_recording_beyond_the_limit_keeps_its_first_whole_steps() {
        let text = format!("play tron\n\n{}expect draw\n", "r: UP\ng: UP\n\n".repeat(20));
        assert!(!Recording::within_limit(text.clone(), text.len()).is_cut);
        let cut = Recording::within_limit(text, 120);
        assert!(cut.is_cut && cut.text.len() <= 120);
        assert!(
            cut.text.starts_with("play tron\n\nr: UP\ng: UP\n\nr: UP\ng: UP\n\n// The later"),
            "{}",
            cut.text
        );
        assert!(cut.text.ends_with("expect unfinished\n"));
    }
}
