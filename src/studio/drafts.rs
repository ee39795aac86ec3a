//! Unsaved texts. They are kept on disk, since a browser's storage is lost when the studio's port changes.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::folder::Folder;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::digest::short_digest;
use crate::contest::files::write_whole_unsynced;
use crate::engine::catalog::{folder_of, unwritable};

/// It is there only while some file has unsaved text.
const DRAFTS_FOLDER: &str = ".gridlaw-drafts";

#[derive(Deserialize, Serialize)]
pub(super) struct Draft {
    /// The file's path from the studio's folder.
    pub name: String,
    pub text: String,
    /// The saved text that the edits began from, if there was one.
    pub base: Option<String>,
}

impl Folder {
    pub fn draft(&self, name: &str) -> Option<Draft> {
        read(&self.draft_path(name).ok()?)
    }

    pub fn drafts(&self) -> Vec<Draft> {
        let entries =
            fs::read_dir(self.confinement.folder().join(DRAFTS_FOLDER)).into_iter().flatten().flatten();
        entries.filter_map(|entry| read(&entry.path())).collect()
    }

    pub fn keep_draft(&self, draft: &Draft) -> Result<(), Diagnostic> {
        let path = self.draft_path(&draft.name)?;
        fs::create_dir_all(folder_of(&path)).map_err(|cause| unwritable(folder_of(&path), &cause))?;
        write_whole_unsynced(&path, &serde_json::json!(draft).to_string())
    }

    pub fn drop_draft(&self, name: &str) {
        if let Ok(path) = self.draft_path(name) {
            _ = fs::remove_file(&path);
            // This fails while other drafts are left.
            _ = fs::remove_dir(folder_of(&path));
        }
    }

    fn draft_path(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let file = format!("{}.json", short_digest(Sha256::new_with_prefix(name)));
        let path = self.confinement.folder().join(DRAFTS_FOLDER).join(file);
        if is_linked(&path) {
            let message = format!("unsaved text is not kept, as `{DRAFTS_FOLDER}` is or holds a link");
            return Err(Diagnostic::new(Code::UnwritableFile, message).with_help("remove the link"));
        }
        Ok(path)
    }
}

/// A folder from a stranger might hold a link that leads out of it.
fn is_linked(draft: &Path) -> bool {
    draft.is_symlink() || folder_of(draft).is_symlink()
}

fn read(path: &Path) -> Option<Draft> {
    let bytes = (path.is_file() && !is_linked(path)).then(|| fs::read(path))?.ok()?;
    serde_json::from_slice(&bytes).ok()
}
