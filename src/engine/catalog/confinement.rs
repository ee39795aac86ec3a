//! Keeps reading and writing to the games' own files below one folder.

#![allow(clippy::disallowed_methods, reason = "the core follows links here")]

use std::path::{Component, Path, PathBuf};

use crate::base::diagnostic::wording::names;
use crate::base::diagnostic::{Code, Diagnostic};

/// Those of rule files, scripts and maps.
const EXTENSIONS: [&str; 8] = ["rules", "match", "map", "txt", "xsb", "sok", "csv", "tsv"];

#[derive(Clone, Debug)]
pub(crate) struct Confinement {
    /// A canonical path.
    folder: PathBuf,
}

impl Confinement {
    pub fn to(folder: &Path) -> Result<Confinement, Diagnostic> {
        let unreadable = |cause| super::unreadable(&folder.display().to_string(), &cause);
        Ok(Confinement { folder: folder.canonicalize().map_err(unreadable)? })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a path leads, through every link, if that file may be used. It need not exist yet.
    ///
    /// The refusal is the same whatever the reason, so that it tells nothing of the files outside.
    pub fn admit(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        destination(path).filter(|file| self.holds(file)).ok_or_else(|| {
            let help = format!(
                "it uses only files below the folder in which it was started, which are not hidden and end in one of {}",
                names(EXTENSIONS)
            );
            Diagnostic::new(Code::UnreadableFile, "the studio may not use this file").with_help(help)
        })
    }

    /// The path of an admitted file from the folder, with `/` between its parts.
    pub fn name_of(&self, file: &Path) -> String {
        let relative = file.strip_prefix(&self.folder).unwrap_or(file);
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    fn holds(&self, file: &Path) -> bool {
        let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
        let is_ours = |ours: &&str| file.extension().is_some_and(|found| found.eq_ignore_ascii_case(ours));
        file.strip_prefix(&self.folder).is_ok_and(|relative| !relative.components().any(is_hidden))
            && EXTENSIONS.iter().any(is_ours)
    }
}

/// The canonical path of a plain file, or of a new one in a folder that exists.
fn destination(path: &Path) -> Option<PathBuf> {
    match path.symlink_metadata() {
        Ok(_) => path.canonicalize().ok().filter(|file| file.is_file()),
        Err(_) => Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)),
    }
}
