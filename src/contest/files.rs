//! Writes files whole or not at all, so that a full disk or a kill leaves the old file as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::base::diagnostic::Diagnostic;
use crate::engine::catalog::{folder_of, unwritable};

/// Writes a file, and waits until it is on the disk.
pub(crate) fn write_whole(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), Diagnostic> {
    write(path, contents.as_ref(), true).map_err(|cause| unwritable(path, &cause))
}

/// Like [`write_whole`], but a power cut may lose the file. This is for the many small files of a tournament.
pub(crate) fn write_whole_unsynced(path: &Path, text: &str) -> Result<(), Diagnostic> {
    write(path, text.as_bytes(), false).map_err(|cause| unwritable(path, &cause))
}

/// Finds out before a long job whether [`write_whole`] will be able to write this path.
pub(crate) fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    let trial = || match replaceable_file(path)? {
        Some(file) => draft_beside(&file)?.as_file_mut().write_all(b"\n"),
        None => Ok(()),
    };
    trial().map_err(|cause| unwritable(path, &cause))
}

fn write(path: &Path, bytes: &[u8], syncs: bool) -> io::Result<()> {
    let Some(file) = replaceable_file(path)? else { return fs::write(path, bytes) };
    let mut draft = draft_beside(&file)?;
    // The inner file's errors do not name the draft, which would mean nothing to the user.
    draft.as_file_mut().write_all(bytes)?;
    if let Ok(old) = file.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    if syncs {
        draft.as_file().sync_all()?;
    }
    draft.persist(&file)?;
    if syncs {
        // The new name is on the disk only once its folder is. Not every system can sync a folder.
        _ = File::open(folder_of(&file)).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// The file that a path leads to, through any link. Gives `None` for a device or a pipe, which is written to as it is.
fn replaceable_file(path: &Path) -> io::Result<Option<PathBuf>> {
    match path.metadata() {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(None),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => path.canonicalize().map(Some),
        // A link to a file that is not there yet has nothing to lose.
        Err(_) if path.is_symlink() => Ok(None),
        Err(_) => Ok(Some(path.to_owned())),
    }
}

/// Unlike `NamedTempFile::new_in`, this gives the file the usual permissions.
fn draft_beside(file: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(file), |draft| File::create_new(draft))
}
