//! Files that a command writes when its work is done.

use std::io;
use std::path::Path;

use crate::catalog::unwritable;
use crate::diagnostic::Diagnostic;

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
