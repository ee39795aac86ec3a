//! The check for hidden seat bias, as a part of a study: what it found, and the scripts that show it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::bias::{Conflict, Findings};
use super::sweep::{Setting, SweptValue};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::counted;
use crate::engine::catalog::{ConfiguredGame, unwritable};

pub(super) struct SeatOrder {
    /// The setting at which the conflicts were found, if there are any.
    pub setting: Setting,
    pub findings: Findings,
    pub settings_checked: usize,
    /// A script for each conflict.
    pub repro_scripts: Vec<ReproScript>,
}

/// A script that reproduces a conflict. A failure to save it is kept here, so that the report is still shown.
pub(super) struct ReproScript {
    pub script: Option<String>,
    pub file: Result<PathBuf, Diagnostic>,
}

impl SeatOrder {
    /// Saves a script in `folder` for each conflict that was found in `configured`.
    pub fn new(
        configured: &ConfiguredGame,
        setting: &[SweptValue],
        findings: Findings,
        settings_checked: usize,
        folder: &Path,
    ) -> SeatOrder {
        let repro_scripts = findings
            .conflicts
            .iter()
            .map(|conflict| ReproScript::new(conflict, configured, folder))
            .collect();
        SeatOrder { setting: setting.to_vec(), findings, settings_checked, repro_scripts }
    }

    /// A sentence to say that the check tried some steps and found nothing, if that is so.
    pub fn all_clear(&self) -> Option<String> {
        let Findings { steps_tried, conflicts } = &self.findings;
        let settings = match self.settings_checked {
            1 => String::new(),
            several => format!(" at {}", counted(several, "setting")),
        };
        let steps = counted(*steps_tried, "sampled step");
        (*steps_tried > 0 && conflicts.is_empty())
            .then(|| format!("The order of the seats made no difference in {steps}{settings}."))
    }

    pub fn conflicts(&self) -> impl Iterator<Item = (&Conflict, &ReproScript)> {
        self.findings.conflicts.iter().zip(&self.repro_scripts)
    }
}

impl ReproScript {
    fn new(conflict: &Conflict, configured: &ConfiguredGame, folder: &Path) -> ReproScript {
        let made = fs::create_dir_all(folder).map_err(|cause| unwritable(folder, &cause));
        let stem = Path::new(configured.game.source().name()).file_stem().unwrap_or_default();
        match made.and_then(|()| conflict.script(configured, folder)) {
            Ok(script) => {
                ReproScript { file: save(&script, folder, &stem.to_string_lossy()), script: Some(script) }
            }
            Err(why) => {
                ReproScript { script: conflict.script(configured, Path::new("")).ok(), file: Err(why) }
            }
        }
    }
}

/// Saves a script under the first name that is free, or whose file already holds the same script.
fn save(script: &str, folder: &Path, stem: &str) -> Result<PathBuf, Diagnostic> {
    let mut number = 1;
    loop {
        let path = folder.join(format!("{stem}-bias-{number}.match"));
        match File::create_new(&path).and_then(|mut file| file.write_all(script.as_bytes())) {
            Ok(()) => return Ok(path),
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
                return Err(unwritable(&path, &cause));
            }
            Err(_) if path.is_file() && fs::read(&path).is_ok_and(|old| old == script.as_bytes()) => {
                return Ok(path);
            }
            Err(_) => number += 1,
        }
    }
}
