//! A bot's working folder.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

const OWNER_ONLY: u32 = 0o700;

/// A temporary folder that is removed when this is dropped.
pub(super) struct Scratch(PathBuf);

impl Scratch {
    /// Makes a folder that holds only a symbolic link to each of `links`.
    pub fn new(links: &[OsString]) -> io::Result<Scratch> {
        let folder = tempfile::Builder::new()
            .prefix("gridlaw-bot-")
            .permissions(Permissions::from_mode(OWNER_ONLY))
            .tempdir_in(std::env::temp_dir().canonicalize()?)?;
        let scratch = Scratch(folder.keep());
        for target in links.iter().map(Path::new) {
            symlink(target, scratch.0.join(target.file_name().unwrap_or_default()))?;
        }
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.0).is_err() {
            unlock(&self.0);
            _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// Makes a tree of folders writable, without following links. Some tools leave read-only folders, which
/// cannot be emptied.
fn unlock(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|found| found.is_dir()) {
        _ = fs::set_permissions(path, Permissions::from_mode(OWNER_ONLY));
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            unlock(&entry.path());
        }
    }
}
