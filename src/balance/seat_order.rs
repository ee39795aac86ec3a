//! The check for hidden seat bias, as a part of a study: what it found, and the scripts that show it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::bias::{self, Conflict, Findings};
use super::sweep::Setting;
use crate::base::diagnostic::Diagnostic;
use crate::engine::catalog::{ConfiguredGame, unwritable};

pub(super) struct SeatOrder {
    pub setting: Setting,
    pub findings: Findings,
    /// A script for each conflict.
    pub repro_scripts: Vec<ReproScript>,
}

/// A script that reproduces a conflict. A failure to save it is kept here, so that the report is still shown.
pub(super) struct ReproScript {
    pub script: Option<String>,
    pub file: Result<PathBuf, Diagnostic>,
}

impl SeatOrder {
    /// Runs the check. Returns `None` if no match can be started, which self-play reports.
    pub fn check(
        configured: &ConfiguredGame,
        setting: &[i64],
        seed: u64,
        folder: &Path,
    ) -> Option<SeatOrder> {
        let findings = bias::check(configured, seed).ok()?;
        let repro_scripts = findings
            .conflicts
            .iter()
            .map(|conflict| ReproScript::new(conflict, configured, folder))
            .collect();
        Some(SeatOrder { setting: setting.to_vec(), findings, repro_scripts })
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
