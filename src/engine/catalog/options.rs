use std::path::Path;

use super::Confinement;
use crate::base::diagnostic::{Diagnostic, Error, Report, Source};
use crate::base::grid::MapFile;
use crate::lang::check::{Map, Setup};
use crate::lang::syntax::parse_setting;
use crate::lang::syntax::tree::GameRef;
use crate::vm::Backend;

pub(crate) const DEFAULT_MAX_STEPS: u64 = 100_000;

/// What the flags `--set`, `--map`, `--seed` and `--max-steps` say. They overrule a script's own lines.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) settings: Vec<String>,
    pub(super) map: Option<MapFile>,
    pub(crate) seed: Option<u64>,
    pub(crate) max_steps: Option<u64>,
    pub(crate) backend: Backend,
    pub(crate) explains: bool,
    /// Texts that stand in for the files at their paths, such as an editor's unsaved ones.
    pub(crate) open_files: Vec<Source>,
    pub(crate) reports_coverage: bool,
    pub(crate) counts_operations: bool,
    branches_on_draws: bool,
    /// Whether the game is loaded only to be checked or tested, and never for a playout.
    pub(crate) is_only_checked: bool,
    /// Whether tests that would take many compilations are checked without any, so that an editor keeps up with typing.
    pub(crate) defers_costly_tests: bool,
    /// The only files that `extends`, `play` and `map` may name, if there is such a limit.
    pub(crate) confinement: Option<Confinement>,
}

impl Options {
    /// Options that change nothing.
    pub fn new() -> Options {
        Options::default()
    }

    /// Changes a param, as in `speed=2`, or a row's argument, as in `Jab.damage=40`.
    pub fn set(mut self, setting: impl Into<String>) -> Options {
        self.settings.push(setting.into());
        self
    }

    /// Replaces the board.
    pub fn map(self, map: Source) -> Options {
        self.with_map(map.into())
    }

    /// Replaces the board with a map file, named as for `--map`: `FILE`, or `FILE:N` for its level N.
    pub fn read_map(self, name: impl AsRef<Path>) -> Result<Options, Error> {
        Ok(self.with_map(MapFile::read(name)?))
    }

    pub(crate) fn with_map(mut self, map: MapFile) -> Options {
        self.map = Some(map);
        self
    }

    /// The seed of a scripted match, or of one between agents.
    pub fn seed(mut self, seed: u64) -> Options {
        self.seed = Some(seed);
        self
    }

    /// The step at which a scripted match, or one between agents, is left unfinished.
    pub fn max_steps(mut self, steps: u64) -> Options {
        self.max_steps = Some(steps);
        self
    }

    /// How to run the rules. The default suits both short and long jobs.
    pub fn backend(mut self, backend: Backend) -> Options {
        self.backend = backend;
        self
    }

    /// Makes a match between agents keep what an [`Explanation`](crate::Explanation) of each step needs. That is far slower.
    pub fn explain(mut self, explains: bool) -> Options {
        self.explains = explains;
        self
    }

    /// Loads what `extends` or `play` refers to.
    pub(crate) fn follow(&self, reference: &GameRef) -> Result<Source, Diagnostic> {
        let saved = super::follow(reference, self)?;
        let open = self.open_files.iter().find(|open| open.path().is_some() && open.path() == saved.path());
        Ok(open.cloned().unwrap_or(saved))
    }

    /// Refuses a file that these options do not allow to be read.
    pub(crate) fn admit(&self, file: &Path) -> Result<(), Diagnostic> {
        self.confinement.as_ref().map_or(Ok(()), |confinement| confinement.admit(file).map(drop))
    }

    pub(in crate::engine) fn branching_on_draws(&self) -> Options {
        Options { branches_on_draws: true, ..self.clone() }
    }

    pub(crate) fn step_limit(&self) -> u64 {
        self.max_steps.unwrap_or(DEFAULT_MAX_STEPS)
    }

    pub(crate) fn setup(&self) -> Result<Setup, Error> {
        let mut report = Report::default();
        let mut setup = Setup {
            map: self.map.clone().map(Map::File),
            reports_coverage: self.reports_coverage,
            counts_operations: self.counts_operations,
            branches_on_draws: self.branches_on_draws,
            is_only_checked: self.is_only_checked,
            ..Setup::default()
        };
        for text in &self.settings {
            match parse_setting(&Source::new("--set", text)) {
                Ok(setting) => setup.settings.push(setting),
                Err(error) => report.add_all(error),
            }
        }
        report.or_errors(Some(setup))
    }
}
