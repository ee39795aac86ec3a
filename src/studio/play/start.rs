//! How a match begins: from the rules and a seed, or as one of the file's tests does.

use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::quoted;
use crate::engine::Match;
use crate::engine::catalog::ConfiguredGame;
use crate::engine::script::Script;
use crate::studio::protocol::misuse;
use crate::studio::rules::{Rules, first};

#[derive(Clone)]
pub(super) enum Start {
    Seeded(ConfiguredGame, u64),
    Scripted(Arc<Script>),
}

impl Start {
    /// The start of the test with this title. A script is its own only test, whatever the title.
    pub fn of_test(title: &str, rules: &Rules) -> Result<Start, Diagnostic> {
        let project = &rules.project;
        let tests = Script::tests_in(&project.source, &project.options).map_err(|error| first(&error))?;
        let is_only = tests.len() == 1;
        let found = tests.into_iter().find(|(known, _)| known == title || is_only);
        let (_, script) =
            found.ok_or_else(|| misuse(format!("there is no test called {}", quoted(title))))?;
        Ok(Start::Scripted(Arc::new(script)))
    }

    pub fn configured(&self) -> &ConfiguredGame {
        match self {
            Start::Seeded(configured, _) => configured,
            Start::Scripted(script) => script.configured(),
        }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Start::Seeded(_, seed) => *seed,
            Start::Scripted(script) => script.seed(),
        }
    }

    pub fn begin(&self, keeps_journal: bool) -> Result<Match, Diagnostic> {
        match self {
            Start::Seeded(configured, seed) => Match::start(&configured.game, *seed, keeps_journal),
            Start::Scripted(script) => script.begin(keeps_journal),
        }
    }

    /// The lines that make a script begin in this way. The seed is left out if nothing was drawn until `end`.
    pub fn lines(&self, end: &Match) -> Vec<String> {
        match self {
            Start::Seeded(configured, seed) => {
                let seed_line = (end.generator() as u64 != *seed).then(|| format!("seed {seed}"));
                seed_line
                    .into_iter()
                    .chain(configured.settings.iter().map(|setting| format!("set {setting}")))
                    .collect()
            }
            Start::Scripted(script) => script.start_lines().map(str::to_owned).collect(),
        }
    }
}
