//! A match. This file makes and copies one; the others ask of it, step it, list its legal actions, and play it out.

mod advance;
mod legality;
mod playout;
mod queries;
mod restore;
mod rows;

pub(crate) use rows::StateRows;

use std::fmt;

use super::Game;
use super::machine::Machine;
use super::step::Step;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::value::Value;
use crate::compiler::Layout;
use crate::vm::Raised;
use crate::vm::ir::ProgramId;

/// A match in progress, or one that is over.
///
/// Cloning is a copy of flat words, and [`Clone::clone_from`] allocates nothing.
pub struct Match {
    game: Game,
    machine: Machine,
}

impl Match {
    pub(crate) fn start(game: &Game, seed: u64, keeps_journal: bool) -> Result<Match, Diagnostic> {
        let mut started = Match::set_up(game, seed, keeps_journal)?;
        started.begin()?;
        Ok(started)
    }

    /// Writes the start values and runs `on start`. The match is not ready until `begin`.
    pub(crate) fn set_up(game: &Game, seed: u64, keeps_journal: bool) -> Result<Match, Diagnostic> {
        let mut fresh = Match::blank(game, keeps_journal);
        fresh.write_start(seed)?;
        Ok(fresh)
    }

    /// A match whose state has yet to be written.
    pub(crate) fn blank(game: &Game, keeps_journal: bool) -> Match {
        let machine = Machine {
            memory: game.executable().memory(),
            journal: keeps_journal.then(Box::default),
            forfeits: Default::default(),
        };
        Match { game: game.clone(), machine }
    }

    /// Writes the start values into a memory whose shared words are all zero.
    fn write_start(&mut self, seed: u64) -> Result<(), Diagnostic> {
        let layout = self.game.layout();
        self.machine.set(layout.step, 1);
        self.machine.set(layout.round, 1);
        self.machine.set(layout.alive, layout.alive.values.high);
        self.machine.set(layout.generator, seed as i64);
        self.run(self.game.compiled().programs.start).map_err(|error| error.during("at the start"))
    }

    /// Judges the results once before the first step, and runs `on stuck`.
    pub(crate) fn begin(&mut self) -> Result<(), Diagnostic> {
        let mut step = self.next_step();
        let judged = step.judge_results(1);
        step.pass_turn(0);
        judged.and_then(|_| step.on_stuck()).map_err(|raised| self.failure(raised))
    }

    /// Becomes a new match with `seed`, without allocating. `unseeded` is the game's start with seed 0.
    #[inline]
    pub(crate) fn restart(&mut self, unseeded: &Match, seed: u64) -> Result<(), Diagnostic> {
        let layout = unseeded.layout();
        // A start that drew nothing is the same for every seed.
        if unseeded.machine.get(layout.generator) == 0 {
            self.clone_from(unseeded);
            self.machine.set(layout.generator, seed as i64);
            return Ok(());
        }
        self.start_again(seed)
    }

    /// Becomes a new match with `seed`, without allocating.
    pub(crate) fn start_again(&mut self, seed: u64) -> Result<(), Diagnostic> {
        self.machine.memory[..self.game.layout().shared_words].fill(0);
        self.machine.forfeits = Default::default();
        self.write_start(seed)?;
        self.begin()
    }

    /// A copy whose next steps can be explained.
    pub(crate) fn clone_with_journal(&self) -> Match {
        let mut copy = self.clone();
        copy.machine.journal = Some(Box::default());
        copy
    }

    /// Replaces the source of the match's random draws. A copy that an agent gets must not foretell them.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.machine.set(self.game.layout().generator, seed as i64);
    }

    /// Runs a program outside any step.
    pub(super) fn run(&mut self, program: Option<ProgramId>) -> Result<(), Diagnostic> {
        self.machine.set(self.game.layout().work, 0);
        let outcome = self.machine.run(&self.game, self.game.dispatch_table(), program);
        outcome.map_err(|raised| self.game.rule_error(raised))
    }

    /// Runs an `expect`. If it fails, gives the values that it looked at.
    pub(super) fn check_expectation(
        &mut self,
        expectation: Option<ProgramId>,
    ) -> Result<Option<Vec<(Span, Value)>>, Diagnostic> {
        let Match { game, machine } = self;
        machine.set(game.layout().work, 0);
        let (outcome, journal) =
            machine.with_fresh_journal(|machine| machine.run(game, game.dispatch_table(), expectation));
        outcome.map_err(|raised| game.rule_error(raised))?;
        Ok((machine.get(game.layout().answer) == 0).then_some(journal.watched))
    }

    /// A run-time error, with the step and the player that it came up for.
    #[cold]
    pub(super) fn failure(&self, raised: Raised) -> Diagnostic {
        let site = &self.game.compiled().sites[raised.site.0 as usize];
        let player = site.seat.map_or(String::new(), |seat| format!(", for `{}`", self.game.players()[seat]));
        self.game
            .rule_error(raised)
            .during(&format!("in step {}{player}", self.machine.get(self.layout().step)))
    }

    #[inline]
    fn next_step(&mut self) -> Step<'_> {
        Step { game: &self.game, table: self.game.dispatch_table(), machine: &mut self.machine }
    }

    #[inline]
    fn layout(&self) -> &Layout {
        self.game.layout()
    }
}

impl Clone for Match {
    fn clone(&self) -> Match {
        Match {
            game: self.game.clone(),
            machine: Machine {
                memory: self.machine.memory.clone(),
                journal: None,
                forfeits: self.machine.forfeits,
            },
        }
    }

    fn clone_from(&mut self, source: &Match) {
        if !self.game.is(&source.game) {
            *self = source.clone();
            return;
        }
        let state = ..source.layout().state_words;
        self.machine.memory[state].copy_from_slice(&source.machine.memory[state]);
        self.machine.forfeits = source.machine.forfeits;
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Match({:?}, {} steps, {:?})", self.game.title(), self.steps(), self.outcome())
    }
}
