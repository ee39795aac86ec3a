//! Files that a command writes when its work is done.

use std::io;
use std::path::Path;

use super::output::remark;
use crate::catalog::unwritable;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::sim::{Entry, Match};
use crate::view::html::Replay;

/// What `--html` asks of `run` and `play`. Without a path it does nothing.
pub(super) struct ReplayFile<'a> {
    path: Option<&'a Path>,
    replay: Replay,
    latest: Option<Match>,
}

impl<'a> ReplayFile<'a> {
    pub fn at(path: Option<&'a Path>) -> Result<ReplayFile<'a>, Diagnostic> {
        path.map(check_page_path).transpose()?;
        Ok(ReplayFile { path, replay: Replay::default(), latest: None })
    }

    pub fn add_step(&mut self, state: &Match, entries: &[Entry]) {
        if self.path.is_some() {
            self.replay.add_step(state, entries);
            self.latest.get_or_insert_with(|| state.clone()).clone_from(state);
        }
    }

    /// `agents` says, by seat, who played.
    pub fn save(&mut self, agents: &[Option<String>]) -> Result<(), Error> {
        let (Some(path), Some(state)) = (self.path, &mut self.latest) else { return Ok(()) };
        if let Some(shortfall) = self.replay.shortfall(state) {
            remark(&format!("note: {shortfall}\n"));
        }
        Ok(save_page(path, &self.replay.page(state, agents)?)?)
    }
}

pub(super) fn check_page_path(path: &Path) -> Result<(), Diagnostic> {
    refuse_a_slip(path, &["rules", "match"], "--html page.html")?;
    writable_folder(path).map(drop)
}

/// Gives the folder that the recording goes into.
pub(super) fn check_recording_path(path: &Path) -> Result<&Path, Diagnostic> {
    refuse_a_slip(path, &["rules", "html"], "--record last.match")?;
    writable_folder(path)
}

pub(super) fn refuse_one_path_for_both(recording: &Path, page: &Path) -> Result<(), Diagnostic> {
    let place = |file: &Path| Some(writable_folder(file).ok()?.canonicalize().ok()?.join(file.file_name()?));
    if place(recording).is_some_and(|recording| Some(recording) == place(page)) {
        let message = format!("the recording and the page would both be `{}`", page.display());
        return Err(Diagnostic::new(Code::UnwritableFile, message)
            .with_help("give each its own file, as in `--record last.match --html last.html`"));
    }
    Ok(())
}

/// `run --html a.match b.match` is easily typed, and must not cost the user a file.
fn refuse_a_slip(path: &Path, other_endings: &[&str], example: &str) -> Result<(), Diagnostic> {
    let is_other_kind = other_endings.iter().any(|ending| path.extension() == Some(ending.as_ref()));
    if is_other_kind || path == Path::new("-") {
        return Err(Diagnostic::new(
            Code::UnwritableFile,
            format!("`{}` is no name for this file", path.display()),
        )
        .with_help(format!("the flag is followed by the file to write, as in `{example}`")));
    }
    Ok(())
}

pub(super) fn save_page(path: &Path, page: &str) -> Result<(), Diagnostic> {
    std::fs::write(path, page).map_err(|cause| unwritable(path, &cause))
}

/// The folder of a file that is yet to be written. It is checked first, so that no long job is done in vain.
fn writable_folder(file: &Path) -> Result<&Path, Diagnostic> {
    let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let trial = match file.metadata() {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(_) => Ok(()),
        Err(_) => tempfile::tempfile_in(folder).map(drop),
    };
    trial.map(|()| folder).map_err(|cause| unwritable(file, &cause))
}
