//! Which files a piece of work read, so that it can be done again when one of them changes.

#![allow(clippy::disallowed_methods, reason = "the core asks for times of change here")]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

thread_local! {
    static RECORDING: RefCell<Option<FileStamps>> = const { RefCell::new(None) };
}

/// Files, each with its time of change and its length, or `None` if it was missing.
#[derive(Default, PartialEq)]
pub(crate) struct FileStamps(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

impl FileStamps {
    /// Does `work`, and lists the files that it read or tried to read, as they were just before.
    pub fn record<T>(work: impl FnOnce() -> T) -> (T, FileStamps) {
        RECORDING.set(Some(FileStamps::default()));
        let result = work();
        (result, RECORDING.take().unwrap_or_default())
    }

    /// The same files, as they are now.
    pub fn refreshed(&self) -> FileStamps {
        FileStamps(self.0.keys().map(|path| (path.clone(), stamp(path))).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Adds a file to the list that [`FileStamps::record`] is making on this thread, if it is making one.
pub(super) fn note_read(path: &Path) {
    RECORDING.with_borrow_mut(|recording| {
        if let Some(FileStamps(files)) = recording {
            files.entry(path.to_owned()).or_insert_with(|| stamp(path));
        }
    });
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
