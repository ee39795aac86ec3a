//! Which actions, branches and endings the tests of some files reach.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::Script;
use crate::base::diagnostic::{Error, Location, Source, Span};
use crate::compiler::{Target, TargetKind};
use crate::engine::catalog::{self, Options};
use crate::engine::{Actor, Event, Game, Match, Play};

/// Adds up over files, so that a game's scripts and the tests of its variants count towards it.
#[derive(Default)]
pub(crate) struct Coverage {
    /// The games' own files, which leaves out those that they only extend.
    tested_files: Vec<PathBuf>,
    /// Each target, and whether it has been reached.
    targets: FxHashMap<Key, (Target, bool)>,
}

/// Each game reads its parents anew, so spans in one file are compared by its path.
type Key = (PathBuf, usize, TargetKind);

/// An action, a branch or an ending, with what the tests did about it.
pub(crate) struct Finding {
    pub kind: TargetKind,
    pub location: Location,
    pub text: String,
    pub is_reached: bool,
    /// Whether its file is only a parent of the games that were tested.
    pub is_inherited: bool,
}

impl Coverage {
    /// Like [`Script::tests_in`], and takes note of all that these tests could reach.
    pub fn tests_in(&mut self, source: &Source, options: &Options) -> Result<Vec<(String, Script)>, Error> {
        let mut options = options.clone();
        options.reports_coverage = true;
        let tests = Script::tests_in(source, &options)?;
        if tests.is_empty() && !catalog::is_script(source) {
            self.add_game(&Game::from_source(source, &options)?);
        }
        tests.iter().for_each(|(_, script)| self.add_game(script.game()));
        Ok(tests)
    }

    fn add_game(&mut self, game: &Game) {
        let file = path_of(game.source());
        if !self.tested_files.contains(&file) {
            self.tested_files.push(file);
        }
        for target in &game.compiled().coverage_targets {
            self.targets
                .entry(key(target.kind, &target.reported_at))
                .or_insert_with(|| (target.clone(), false));
        }
    }

    /// Plays one of the scripts that [`Coverage::tests_in`] gave.
    pub fn play(&mut self, script: &Script) -> Result<(), Error> {
        let played = script.watch(|state| self.add_step(state))?;
        let compiled = script.game().compiled();
        for decisions in played.state.decisions().into_iter().chain([&compiled.constant_decisions]) {
            decisions.branches(&compiled.sites).for_each(|(kind, condition)| self.reach(kind, condition));
        }
        Ok(())
    }

    fn add_step(&mut self, state: &Match) {
        for entry in state.entries().unwrap_or_default() {
            match (entry.actor, &entry.event) {
                (Actor::Player(seat), Event::Ran) => {
                    if let Some((_, Play::Act(action))) =
                        state.last_plays().find(|&(player, _)| player == seat)
                    {
                        self.reach(
                            TargetKind::Action,
                            &state.game().dispatch_table().rows[action.row()].name,
                        );
                    }
                }
                (_, Event::Held { span, .. } | Event::Marked { span, .. }) => {
                    self.reach(TargetKind::Ending, span)
                }
                _ => {}
            }
        }
    }

    fn reach(&mut self, kind: TargetKind, span: &Span) {
        if let Some((_, is_reached)) = self.targets.get_mut(&key(kind, span)) {
            *is_reached = true;
        }
    }

    /// Every target, by file and then by place.
    pub fn findings(&self) -> Vec<Finding> {
        let finding = |((file, ..), (target, is_reached)): (&Key, &(Target, bool))| Finding {
            kind: target.kind,
            location: target.place.location(),
            text: target.text.clone(),
            is_reached: *is_reached,
            is_inherited: !self.tested_files.contains(file),
        };
        let mut findings: Vec<Finding> = self.targets.iter().map(finding).collect();
        findings.sort_by_cached_key(|Finding { kind, location, .. }| {
            (location.file.clone(), location.line, location.column, *kind == TargetKind::Ending)
        });
        findings
    }
}

fn key(kind: TargetKind, span: &Span) -> Key {
    (path_of(span.source()), span.range().start, kind)
}

/// A shipped game or standard input has only a name.
fn path_of(source: &Source) -> PathBuf {
    source.path().map_or_else(|| source.name().into(), PathBuf::from)
}
