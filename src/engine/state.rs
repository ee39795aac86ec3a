//! A match's state, and what can be asked of it.

use std::fmt;

use super::journal::{Actor, Entry, Event, Journal};
use super::{Action, Forfeit, Game, StoredValue, Variable, set_bits};
use crate::base::diagnostic::{Diagnostic, Error, Span};
use crate::base::grid::Cell;
use crate::base::value::Value;
use crate::compiler::{Layout, Status, Table};
use crate::lang::check::MAX_SEATS;

use crate::vm::Raised;
use crate::vm::ir::{Array, ProgramId};

/// A match in progress, or one that is over.
///
/// Cloning is a copy of flat words, and [`Clone::clone_from`] allocates nothing.
pub struct Match {
    pub(super) game: Game,
    pub(super) machine: Machine,
}

/// The parts of a match that change. They are apart from the game so that both can be borrowed.
pub(super) struct Machine {
    /// The state, followed by the programs' working space.
    pub memory: Vec<i64>,
    pub journal: Option<Box<Journal>>,
    /// By seat. No rule can read them, so they are not among the words.
    pub forfeits: [Option<Forfeit>; MAX_SEATS],
}

impl Machine {
    pub fn get(&self, word: Array) -> i64 {
        self.memory[word.at(0)]
    }

    pub fn set(&mut self, word: Array, value: i64) {
        self.memory[word.at(0)] = value;
    }

    #[inline(always)]
    pub fn record(&mut self, actor: Actor, event: impl FnOnce() -> Option<Event>) {
        if let Some(journal) = &mut self.journal {
            journal.record(actor, event());
        }
    }

    #[inline(always)]
    pub fn run(&mut self, game: &Game, table: &Table, program: Option<ProgramId>) -> Result<(), Raised> {
        match (program, &mut self.journal) {
            (None, _) => Ok(()),
            (Some(program), None) => game.executable().run(program, &mut self.memory, &table.data),
            (Some(program), Some(journal)) => journal.observe(game, table, program, &mut self.memory),
        }
    }
}

impl Match {
    /// Writes the start values and runs `on start`. The match is not ready until `begin`.
    pub(crate) fn set_up(game: &Game, seed: u64, keeps_journal: bool) -> Result<Match, Diagnostic> {
        let machine = Machine {
            memory: game.executable().memory(),
            journal: keeps_journal.then(Box::default),
            forfeits: Default::default(),
        };
        let mut fresh = Match { game: game.clone(), machine };
        fresh.write_start(seed)?;
        Ok(fresh)
    }

    /// The shared words must be all zero.
    fn write_start(&mut self, seed: u64) -> Result<(), Diagnostic> {
        let layout = self.game.layout();
        self.machine.set(layout.step, 1);
        self.machine.set(layout.round, 1);
        self.machine.set(layout.alive, layout.alive.values.high);
        self.machine.set(layout.generator, seed as i64);
        self.run(self.game.compiled().programs.start).map_err(|error| error.during("at the start"))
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
        self.machine.memory[..layout.shared_words].fill(0);
        self.machine.forfeits = Default::default();
        self.write_start(seed)?;
        self.begin()
    }

    /// Runs a program outside any step.
    pub(crate) fn run(&mut self, program: Option<ProgramId>) -> Result<(), Diagnostic> {
        self.machine.set(self.game.layout().work, 0);
        let outcome = self.machine.run(&self.game, self.game.dispatch_table(), program);
        outcome.map_err(|raised| self.game.rule_error(raised))
    }

    /// Runs an `expect`. If it fails, gives the values that it looked at.
    pub(crate) fn check_expectation(
        &mut self,
        expectation: Option<ProgramId>,
    ) -> Result<Option<Vec<(Span, Value)>>, Diagnostic> {
        let outer = self.machine.journal.replace(Box::default());
        let outcome = self.run(expectation);
        let heard = std::mem::replace(&mut self.machine.journal, outer).unwrap_or_default();
        outcome?;
        Ok((self.machine.get(self.layout().answer) == 0).then_some(heard.watched))
    }

    /// A run-time error, with the step and the player that it came up for.
    pub(crate) fn failure(&self, raised: Raised) -> Diagnostic {
        let site = &self.game.compiled().sites[raised.site.0 as usize];
        let player = site.seat.map_or(String::new(), |seat| format!(", for `{}`", self.game.players()[seat]));
        site.error(raised.words).during(&format!("in step {}{player}", self.machine.get(self.layout().step)))
    }

    /// What has happened since the last call, if a journal is kept.
    pub(crate) fn take_entries(&mut self) -> Vec<Entry> {
        self.machine.journal.as_mut().map(|journal| std::mem::take(&mut journal.entries)).unwrap_or_default()
    }

    pub(super) fn layout(&self) -> &Layout {
        self.game.layout()
    }

    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the match has a result.
    pub fn is_over(&self) -> bool {
        self.machine.get(self.layout().status) == Status::Over as i64
    }

    /// How many steps have been played.
    pub fn steps(&self) -> u64 {
        self.machine.get(self.layout().steps_played) as u64
    }

    /// How many rounds have been begun.
    pub fn rounds(&self) -> u64 {
        self.steps().div_ceil(self.game.schema().steps_per_round)
    }

    /// The players who have not lost.
    pub fn alive(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        set_bits(self.machine.get(self.layout().alive))
    }

    /// The players who act in the next step. There are none once the match is over.
    pub fn acting(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        set_bits(self.acting_bits())
    }

    pub(crate) fn is_alive(&self, seat: usize) -> bool {
        self.machine.get(self.layout().alive) >> seat & 1 == 1
    }

    pub(crate) fn is_acting(&self, seat: usize) -> bool {
        self.acting_bits() >> seat & 1 == 1
    }

    pub(super) fn acting_bits(&self) -> i64 {
        match (self.is_over(), self.game.schema().turns_alternate) {
            (true, _) => 0,
            (false, true) => 1 << self.machine.get(self.layout().turn),
            (false, false) => self.machine.get(self.layout().alive),
        }
    }

    pub(crate) fn give_turn(&mut self, seat: usize) {
        self.machine.set(self.game.layout().turn, seat as i64);
    }

    /// What a player may do in the next step. One who does not act in it may do nothing.
    ///
    /// It is an error if the game has no such seat.
    pub fn legal_actions(&mut self, player: usize) -> Result<Vec<Action>, Error> {
        self.game.check_seat(player)?;
        let mut actions = Vec::new();
        if self.acting().any(|seat| seat == player) {
            self.list_actions(player, &mut actions)?;
        }
        Ok(actions)
    }

    /// Replaces the contents of `actions` with the seat's legal ones.
    pub(crate) fn list_actions(&mut self, seat: usize, actions: &mut Vec<Action>) -> Result<(), Diagnostic> {
        actions.clear();
        self.mark_legal(seat)?;
        actions.extend(self.marked_actions(seat));
        Ok(())
    }

    /// The actions that were found legal when the seat's were last listed or counted.
    pub(crate) fn marked_actions(&self, seat: usize) -> impl Iterator<Item = Action> {
        self.marked_numbers(seat).map(move |number| self.numbered_action(seat, number))
    }

    /// One of [`Match::marked_actions`], found without working out those before it.
    pub(crate) fn marked_action(&self, seat: usize, index: usize) -> Option<Action> {
        self.marked_numbers(seat).nth(index).map(|number| self.numbered_action(seat, number))
    }

    fn marked_numbers(&self, seat: usize) -> impl Iterator<Item = usize> {
        let words = self.legal_words(seat).iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit))
    }

    fn numbered_action(&self, seat: usize, number: usize) -> Action {
        let menu = &self.game.dispatch_table().rows_by_seat[seat];
        let (row, first) = menu[menu.partition_point(|&(_, first)| first <= number) - 1];
        Action::new(self.game.dispatch_table(), row, number - first)
    }

    pub(crate) fn count_actions(&mut self, seat: usize) -> Result<u64, Diagnostic> {
        self.mark_legal(seat)?;
        Ok(self.legal_words(seat).iter().map(|word| u64::from(word.count_ones())).sum())
    }

    fn mark_legal(&mut self, seat: usize) -> Result<(), Diagnostic> {
        self.machine.set(self.game.layout().work, 0);
        let program = self.game.compiled().programs.choices[seat];
        self.machine
            .run(&self.game, self.game.dispatch_table(), program)
            .map_err(|raised| self.failure(raised))
    }

    fn legal_words(&self, seat: usize) -> &[i64] {
        let legal = self.layout().legal[seat];
        &self.machine.memory[legal.at(0)..legal.at(legal.len as usize)]
    }

    /// The value of one of a player's stats. Gives `None` if there is no such seat or stat.
    pub fn stat(&self, player: usize, name: &str) -> Option<Value> {
        let stat = self.game.schema().variable(name).filter(|stat| stat.is_stat() && player < stat.count)?;
        Some(self.value(stat, player).get())
    }

    /// The value of a `var`.
    pub fn var(&self, name: &str) -> Option<Value> {
        let var = self.game.schema().variable(name).filter(|var| var.is_var())?;
        Some(self.value(var, 0).get())
    }

    /// The number that a `layer` has at a cell.
    pub fn layer(&self, name: &str, cell: Cell) -> Option<Value> {
        let index = self.layout().geometry.index(cell);
        let layer =
            self.game.schema().variable(name).filter(|layer| layer.is_layer() && index < layer.count)?;
        Some(self.value(layer, index).get())
    }

    /// One value of a variable of this game's schema.
    pub(crate) fn value<'a>(&'a self, variable: &'a Variable, index: usize) -> StoredValue<'a> {
        StoredValue::new(&self.game, &self.machine.memory, variable, index)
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
