//! Files that a command writes when its work is done.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::output::remark;
use crate::base::diagnostic::{Code, Diagnostic, Error, Source};
use crate::contest::files::{check_writable, write_whole};
use crate::engine::Match;
use crate::engine::catalog::folder_of;
use crate::view::html::{Replay, ReplayContext};

/// The replay page that `--html` asks of `run` and `play`. Without a path, its methods do nothing.
pub(super) struct ReplayFile<'a> {
    path: Option<&'a Path>,
    replay: Replay,
    latest: Option<Match>,
}

impl<'a> ReplayFile<'a> {
    pub fn at(path: Option<&'a Path>, context: ReplayContext) -> Result<ReplayFile<'a>, Diagnostic> {
        path.map(check_page_path).transpose()?;
        Ok(ReplayFile { path, replay: Replay::new(context), latest: None })
    }

    pub fn add_step(&mut self, state: &Match) {
        if self.path.is_some() {
            self.replay.add_step(state);
            self.latest.get_or_insert_with(|| state.clone()).clone_from(state);
        }
    }

    /// `error` is what stopped the match, if anything did.
    pub fn save(&mut self, error: Option<&Error>) -> Result<(), Error> {
        let (Some(path), Some(state)) = (self.path, &mut self.latest) else { return Ok(()) };
        if let Some(shortfall) = self.replay.shortfall(state) {
            remark(&format!("note: {shortfall}\n"));
        }
        let error = error.cloned().or_else(|| state.ranks().err());
        // A warning or a failed `expect` may be reported with the error, but stops no match.
        let is_fatal = |problem: &&Diagnostic| !problem.is_warning() && problem.code() != Code::ExpectFailed;
        if let Some(fatal) = error.iter().flat_map(Error::diagnostics).find(is_fatal) {
            self.replay.add_error(state, fatal);
        }
        Ok(write_whole(path, &self.replay.page(state))?)
    }
}

/// A kind of file that gridlaw writes.
struct Kind {
    name: &'static str,
    ending: &'static str,
    first_words: &'static str,
    example: &'static str,
}

const PAGE: Kind =
    Kind { name: "a web page", ending: "html", first_words: "<!doctype html>", example: "--html page.html" };
const RECORDING: Kind =
    Kind { name: "a recording", ending: "match", first_words: "play ", example: "--record last.match" };

pub(super) fn check_page_path(path: &Path) -> Result<(), Diagnostic> {
    refuse_wrong_kind(path, &PAGE)?;
    check_writable(path)
}

/// Checks that a recording may be written to `path`, and returns its folder.
pub(super) fn check_recording_path(path: &Path) -> Result<&Path, Diagnostic> {
    refuse_wrong_kind(path, &RECORDING)?;
    refuse_a_written_script(path)?;
    check_writable(path)?;
    Ok(folder_of(path))
}

pub(super) fn refuse_one_path_for_both(recording: &Path, page: &Path) -> Result<(), Diagnostic> {
    let place = |file: &Path| Some(folder_of(file).canonicalize().ok()?.join(file.file_name()?));
    if place(recording).is_some_and(|recording| Some(recording) == place(page)) {
        let message = format!("the recording and the page would both be `{}`", page.display());
        return Err(Diagnostic::new(Code::UnwritableFile, message)
            .with_help("give each its own file, as in `--record last.match --html last.html`"));
    }
    Ok(())
}

/// Refuses a path that looks like another kind of file, so that `run --html a.match b.match` destroys
/// nothing.
fn refuse_wrong_kind(path: &Path, kind: &Kind) -> Result<(), Diagnostic> {
    let ends_in = |ending: &str| path.extension() == Some(ending.as_ref());
    let problem = if ends_in(kind.ending) {
        return Ok(());
    } else if ["rules", PAGE.ending, RECORDING.ending].into_iter().any(ends_in) || path == Path::new("-") {
        format!("`{}` is no name for {}", path.display(), kind.name)
    } else if holds_something_else(path, kind) {
        format!("`{}` is there already, and is not {}", path.display(), kind.name)
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(Code::UnwritableFile, problem)
        .with_help(format!("the flag is followed by the file to write, as in `{}`", kind.example)))
}

fn holds_something_else(path: &Path, kind: &Kind) -> bool {
    // Only a regular file is inspected: a device or a pipe has no contents to lose, and reading it could
    // block.
    if !path.is_file() {
        return false;
    }
    let mut start = Vec::new();
    let length = kind.first_words.len() as u64;
    let read = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
    read.is_ok_and(|bytes| bytes > 0) && start != kind.first_words.as_bytes()
}

/// A recording may replace an earlier one, but not a script that somebody wrote. Only a recording has a digest.
fn refuse_a_written_script(path: &Path) -> Result<(), Diagnostic> {
    let is_recording = |old: Source| {
        old.text().trim().is_empty() || old.text().lines().any(|line| line.starts_with("digest "))
    };
    if !path.is_file() || Source::read(path).is_ok_and(is_recording) {
        return Ok(());
    }
    Err(Diagnostic::new(
        Code::UnwritableFile,
        format!("`{}` is there already, and is not a recording", path.display()),
    )
    .with_help("give `--record` another name, or remove the file"))
}
