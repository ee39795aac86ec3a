//! Which files a piece of work read, so that it can be done again when one of them changes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

thread_local! {
    static RECORDING: RefCell<Option<ReadingList>> = const { RefCell::new(None) };
}

/// Files, each with its time of change and its length, or `None` if it was missing.
#[derive(Default, PartialEq)]
pub(crate) struct ReadingList(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

impl ReadingList {
    /// Does `work`, and lists the files that it read or tried to read, as they were just before.
    pub fn record<T>(work: impl FnOnce() -> T) -> (T, ReadingList) {
        RECORDING.set(Some(ReadingList::default()));
        let result = work();
        (result, RECORDING.take().unwrap_or_default())
    }

    /// The same files, as they are now.
    pub fn refreshed(&self) -> ReadingList {
        ReadingList(self.0.keys().map(|path| (path.clone(), stamp(path))).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

pub(super) fn note(path: &Path) {
    RECORDING.with_borrow_mut(|recording| {
        if let Some(ReadingList(files)) = recording {
            files.entry(path.to_owned()).or_insert_with(|| stamp(path));
        }
    });
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
