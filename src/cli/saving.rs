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

/// `run --html a.match b.match` is an easy slip, and must not cost the user a file.
pub(super) fn check_page_path(path: &Path) -> Result<(), Diagnostic> {
    if path.extension().is_some_and(|ending| ending == "rules" || ending == "match") {
        let message = format!("`{}` is no name for a web page", path.display());
        return Err(Diagnostic::new(Code::UnwritableFile, message)
            .with_help("`--html` is followed by the file to write, such as `page.html`"));
    }
    writable_folder(path).map(drop)
}

pub(super) fn save_page(path: &Path, page: &str) -> Result<(), Diagnostic> {
    std::fs::write(path, page).map_err(|cause| unwritable(path, &cause))
}

/// The folder of a file that is yet to be written. It is checked first, so that no long job is done in vain.
pub(super) fn writable_folder(file: &Path) -> Result<&Path, Diagnostic> {
    let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let trial = match file.metadata() {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(_) => Ok(()),
        Err(_) => tempfile::tempfile_in(folder).map(drop),
    };
    trial.map(|()| folder).map_err(|cause| unwritable(file, &cause))
}
