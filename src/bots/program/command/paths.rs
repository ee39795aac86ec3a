//! Decides which words of a command are paths.
//!
//! A word is made absolute if it is `.` or `..`, starts with a folder and a `/`, or names a file and
//! has a dot. The same test applies to the value in `NAME=VALUE`, and to each part of a list like `.:lib/a.jar`.
//!
//! A plain word such as `tron` may or may not mean the file or folder of that name. It is left as it is,
//! and the scratch folder gets a link of that name, so it works either way.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::CommandError;
use crate::engine::catalog::spelling_on_disk;

/// The folder that a command's relative paths count from.
pub(super) struct BaseFolder {
    folder: PathBuf,
    links: BTreeSet<OsString>,
}

impl BaseFolder {
    pub fn new(folder: &Path) -> Result<BaseFolder, CommandError> {
        let folder = Path::new(".").join(folder).canonicalize().map_err(|cause| {
            CommandError::new(
                format!("cannot find the bot's folder: {cause}"),
                "run this from a folder that exists",
            )
        })?;
        Ok(BaseFolder { folder, links: BTreeSet::new() })
    }

    /// Where a word leads, if it is a path.
    pub fn locate(&self, word: &str) -> PathBuf {
        self.join(&self.spelling(word))
    }

    fn spelling(&self, word: &str) -> String {
        spelling_on_disk(word, |spelling| self.join(spelling))
    }

    fn join(&self, word: &str) -> PathBuf {
        match (word.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(users_folder)) => users_folder.join(rest),
            _ if word == "." => self.folder.clone(),
            _ => self.folder.join(word.strip_prefix("./").map_or(word, |rest| rest.trim_start_matches('/'))),
        }
    }

    /// The word with each path in it made absolute.
    pub fn with_absolute_paths(&mut self, word: &str) -> OsString {
        let (name, value) = match assignment(word) {
            Some(parts) if !self.locate(word).exists() => parts,
            _ => ("", word),
        };
        let mut absolute = OsString::from(name);
        if self.locate(value).exists() {
            absolute.push(self.absolute_part(value));
        } else {
            let parts: Vec<OsString> = value.split(':').map(|part| self.absolute_part(part)).collect();
            absolute.push(parts.join(OsStr::new(":")));
        }
        absolute
    }

    pub fn into_links(self) -> Vec<OsString> {
        self.links.into_iter().collect()
    }

    fn absolute_part(&mut self, part: &str) -> OsString {
        let part = self.spelling(part);
        let place = self.join(&part);
        let is_path = match part.split_once('/') {
            Some(("", _)) => false,
            Some((first, _)) => first == "~" || self.locate(first).is_dir(),
            None => matches!(part.as_str(), "." | "..") || (part.contains('.') && place.is_file()),
        };
        if is_path {
            return place.into_os_string();
        }
        if !part.is_empty() && !part.contains('/') && place.exists() {
            self.links.insert(place.into_os_string());
        }
        part.into()
    }
}

/// Splits `NAME=VALUE` or `--name=VALUE` after the `=`.
pub(super) fn assignment(word: &str) -> Option<(&str, &str)> {
    let (name, _) = word.split_once('=')?;
    let is_name = name.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character));
    (is_name && !name.is_empty()).then(|| word.split_at(name.len() + 1))
}
