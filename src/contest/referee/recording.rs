//! Writes a match between agents as a script.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use console::measure_text_width;

use super::rule_copies::shipped_name;
use super::{MatchRunner, Played};
use crate::base::diagnostic::wording::{clipped, printable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::engine::catalog::{ConfiguredGame, DEFAULT_MAX_STEPS, folder_of, unwritable};
use crate::engine::{Game, Outcome, Play};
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
        Ok(Recorder::naming(configured, &game_reference(&configured.game, folder)?))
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

    /// Writes `path`, which is in the recorder's folder, whole or not at all. `agents` has a name for each seat.
    pub fn save(&self, path: &Path, runner: &MatchRunner, agents: &[&str]) -> Result<(), Diagnostic> {
        write_whole(path, &self.script(runner, agents))
    }

    fn script(&self, runner: &MatchRunner, agents: &[&str]) -> String {
        let players = runner.state.game().players();
        let agent_line = |(player, agent): (&String, &&str)| format!("agent {player} {}\n", string(agent));
        let agent_lines: String = players.iter().zip(agents).map(agent_line).collect();
        let result = match runner.state.outcome() {
            Outcome::Win(seat) => format!("{} wins", players[seat]),
            Outcome::Loss => format!("{} loses", players[0]),
            Outcome::Draw => "draw".to_owned(),
            Outcome::Unfinished => "unfinished".to_owned(),
        };
        let Recorder { play_line, digest_line, setup_lines } = self;
        format!(
            "{play_line}{digest_line}{agent_lines}seed {}\n{setup_lines}\n{}expect {result}\n",
            runner.seed,
            queues(runner.state.game(), &runner.plays, |seat| runner.remark(seat))
        )
    }
}

/// Writes a file whole or not at all.
pub(crate) fn write_whole(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        // A device or a link is written through, not replaced.
        if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, text);
        }
        let folder = folder_of(path);
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
        draft.write_all(text.as_bytes())?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| unwritable(path, &cause))
}

fn game_reference(game: &Game, folder: &Path) -> Result<String, Diagnostic> {
    let source = game.source();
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
/// `remark_of` gives the explanation of a seat's forfeit, which may be empty.
pub(crate) fn queues<'a>(game: &Game, plays: &[Played], remark_of: impl Fn(usize) -> &'a str) -> String {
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
            let entries: Vec<String> = own.map(|played| entry(game, played.play, remark_of(seat))).collect();
            if !entries.is_empty() {
                text += &format!("{} {}\n", padded(&format!("{player}:"), width), entries.join(" "));
            }
        }
        text.push('\n');
    }
    text
}

fn entry(game: &Game, play: Play, remark: &str) -> String {
    let name = play_name(game, play);
    match play {
        Play::Forfeit(_) if !remark.is_empty() => format!("{name} {}", string(remark)),
        _ => name,
    }
}

/// Quotes untrusted text for a script. A script's strings have no escapes, so quotes and line ends are
/// replaced.
fn string(text: &str) -> String {
    let one_line = printable(&clipped(text, MAX_TEXT)).replace(['\n', '\r', '\t'], " ");
    format!("\"{}\"", one_line.replace('"', "'"))
}
