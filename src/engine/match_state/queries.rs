//! What can be asked of a match: its progress, its result and its variables.

use super::Match;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::grid::Cell;
use crate::base::value::Value;
use crate::engine::step::side_score;
use crate::engine::{
    Actor, Entry, Event, Fingerprint, Forfeit, Game, MAX_SEATS, Observation, Outcome, Play, StoredValue,
    Variable, set_bits,
};

impl Match {
    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What one player may know of the match. It is an error if the game has no such seat.
    pub fn observe(&self, player: usize) -> Result<Observation<'_>, Error> {
        self.game.check_seat(player)?;
        Ok(Observation::new(self, player))
    }

    /// Whether the match has a result.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.machine.get(self.layout().is_over) != 0
    }

    /// How many steps have been played.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.machine.get(self.layout().steps_played) as u64
    }

    /// How many rounds have been begun.
    pub fn rounds(&self) -> u64 {
        self.steps().div_ceil(self.game.schema().steps_per_round)
    }

    /// How many steps the round has yet to run, counting the next.
    pub(crate) fn steps_left_in_round(&self) -> u64 {
        self.game.schema().steps_per_round - self.machine.get(self.layout().step_in_round) as u64
    }

    /// Whether the next step is the first of its round.
    pub(crate) fn begins_round(&self) -> bool {
        self.machine.get(self.layout().step_in_round) == 0
    }

    /// The players who have not lost.
    #[inline]
    pub fn alive(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        set_bits(self.machine.get(self.layout().alive))
    }

    /// The players who act in the next step. There are none once the match is over.
    #[inline]
    pub fn acting(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        set_bits(self.acting_bits())
    }

    pub(crate) fn is_alive(&self, seat: usize) -> bool {
        self.machine.get(self.layout().alive) >> seat & 1 == 1
    }

    pub(crate) fn is_acting(&self, seat: usize) -> bool {
        self.acting_bits() >> seat & 1 == 1
    }

    #[inline]
    pub(crate) fn acting_bits(&self) -> i64 {
        self.machine.acting(&self.game)
    }

    /// The result so far.
    pub fn outcome(&self) -> Outcome {
        let (layout, schema) = (self.layout(), self.game.schema());
        let winners = self.machine.get(layout.winners);
        if !self.is_over() {
            Outcome::Unfinished
        } else if layout.count_sides(winners) == 1 {
            let seat = winners.trailing_zeros() as usize;
            schema.team_of(seat).map_or(Outcome::Win(seat), Outcome::TeamWin)
        } else if layout.fewest_sides() == 1 && self.alive().count() == 0 {
            Outcome::Loss
        } else {
            Outcome::Draw
        }
    }

    /// The players who have won: one, or all of a team with its fallen members. A draw has none.
    pub fn winners(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        set_bits(self.outcome().winner().map_or(0, |_| self.machine.get(self.layout().winners)))
    }

    /// Each player's `score`, if the game has one.
    pub fn scores(&mut self) -> Result<Option<Vec<i64>>, Error> {
        let (has_score, seats) = (self.game.compiled().programs.scores.is_some(), self.layout().seats());
        Ok(Some(self.scores_by_seat()?[..seats].to_vec()).filter(|_| has_score))
    }

    /// Each player's rank, from 1: by winning, then by later elimination, then by score. Ties share a rank.
    ///
    /// In a game with teams, the teams are ranked, and each player has its team's rank.
    pub fn ranks(&mut self) -> Result<Vec<usize>, Error> {
        let (scores, layout) = (self.scores_by_seat()?, self.layout());
        let standing = |seat: usize| (self.fate(seat), side_score(layout, &scores, seat));
        let seats = 0..layout.seats();
        let ahead_of = |seat: usize| {
            seats
                .clone()
                .filter(|&other| standing(other) > standing(seat))
                .fold(0, |bits, other| bits | 1 << other)
        };
        Ok(seats.clone().map(|seat| 1 + layout.count_sides(ahead_of(seat))).collect())
    }

    /// How a player has forfeited, if it has.
    pub fn forfeit(&self, player: usize) -> Option<Forfeit> {
        *self.machine.forfeits.get(player)?
    }

    /// Whether a player's side has won, and how long it lasted. The greater ranks higher, whatever the scores.
    pub(crate) fn fate(&self, seat: usize) -> (bool, i64) {
        let layout = self.layout();
        let lasted = |member: usize| match self.machine.memory[layout.eliminated_at.at(member)] {
            0 => i64::MAX,
            moment => moment,
        };
        let has_won = self.machine.get(layout.winners) >> seat & 1 == 1;
        (has_won, set_bits(layout.with_teammates(1 << seat)).map(lasted).max().unwrap_or_default())
    }

    /// A `score` may make sense only at the end, so a score that fails sooner gives `None`, not an error.
    pub(crate) fn scores_so_far(&mut self) -> Result<Option<[i64; MAX_SEATS]>, Diagnostic> {
        match self.scores_by_seat() {
            Err(_) if !self.is_over() => Ok(None),
            scores => scores.map(Some),
        }
    }

    /// Each seat's score. All are 0 in a game without `score`.
    fn scores_by_seat(&mut self) -> Result<[i64; MAX_SEATS], Diagnostic> {
        let mut scores = [0; MAX_SEATS];
        if let Some(program) = self.game.compiled().programs.scores {
            self.run(Some(program))?;
            let (first, seats) = (self.layout().scores.at(0), self.layout().seats());
            scores[..seats].copy_from_slice(&self.machine.memory[first..first + seats]);
        }
        Ok(scores)
    }

    /// Each seat's `estimate`. It is `None` if the game has none, or an inherited one that fails on this state.
    pub(crate) fn estimates(&mut self) -> Result<Option<&[i64]>, Diagnostic> {
        let Some(estimate) = &self.game.compiled().estimate else { return Ok(None) };
        let (values, is_inherited) = (estimate.values, estimate.is_inherited);
        match self.run(Some(estimate.program)) {
            Ok(()) => Ok(Some(&self.machine.memory[values.at(0)..values.at(values.len as usize)])),
            Err(_) if is_inherited => Ok(None),
            Err(error) => Err(error),
        }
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

    /// One entry of a table: a player's if it is a `stat`, and with `None` for the player if it is a `var`.
    ///
    /// ```
    /// use gridlaw::{Game, Value};
    ///
    /// let state = Game::load("squads")?.start(0)?;
    /// assert_eq!(state.entry(Some(0), "hp", "knight"), Some(Value::Int(12)));
    /// # Ok::<(), gridlaw::Error>(())
    /// ```
    pub fn entry(&self, player: Option<usize>, name: &str, key: &str) -> Option<Value> {
        let table =
            self.game.schema().variable(name).filter(|table| table.is_per_seat() == player.is_some())?;
        let keys = table.keys()?;
        let position = keys.iter().position(|known| self.game.schema().text_of(known) == key)?;
        let seat = Some(player.unwrap_or(0)).filter(|&seat| seat < self.layout().seats())?;
        Some(self.value(table, seat * keys.len() + position).get())
    }

    /// The number or the member that a `layer` has at a cell.
    pub fn layer(&self, name: &str, cell: Cell) -> Option<Value> {
        let index = self.layout().geometry.index(cell);
        let layer =
            self.game.schema().variable(name).filter(|layer| layer.is_layer() && index < layer.count)?;
        Some(self.value(layer, index).get())
    }

    /// One value of a variable of this game's schema.
    #[inline]
    pub(crate) fn value<'a>(&'a self, variable: &'a Variable, index: usize) -> StoredValue<'a> {
        StoredValue::reader(&self.game, variable, index)(&self.machine.memory)
    }

    /// A hash of the whole state except its random generator.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let (state, generator) = (&self.machine.memory[..self.layout().state_words], self.layout().generator);
        let words = state[..generator.at(0)].iter().chain(&state[generator.at(1)..]);
        words.fold(Fingerprint::EMPTY, |fingerprint, &word| fingerprint.with(word as u64))
    }

    /// 128 bits that stand for all that the rest of the match depends on, if it is not over.
    ///
    /// The step's number is left out unless a rule could tell, so a position that comes back has the same key.
    pub(crate) fn position_key(&self) -> [Fingerprint; 2] {
        let layout = self.layout();
        let counts_steps = self.game.compiled().play_needs.counters || layout.history.is_some();
        let step = if counts_steps { self.machine.get(layout.step) } else { 0 };
        let progress = [layout.step_in_round, layout.turn, layout.alive].map(|word| self.machine.get(word));
        let variables = &self.machine.memory[layout.generator.at(1)..layout.state_words];
        let mut key = [Fingerprint::EMPTY, Fingerprint::EMPTY.with(1)];
        for &word in [step].iter().chain(&progress).chain(variables) {
            key = key.map(|half| half.with(word as u64));
        }
        key
    }

    /// How much memory a copy of the match takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.machine.memory[..])
    }

    /// A word that changes with every random draw.
    pub(crate) fn generator(&self) -> i64 {
        self.machine.get(self.layout().generator)
    }

    /// What happened in the last step, or at the start. Gives `None` if the match keeps no journal.
    pub(crate) fn entries(&self) -> Option<&[Entry]> {
        self.machine.journal.as_ref().map(|journal| &journal.entries[..])
    }

    /// How the conditions of `if`s have come out so far, if the match keeps a journal.
    pub(in crate::engine) fn decisions(&self) -> Option<&crate::compiler::Decisions> {
        self.machine.journal.as_ref().map(|journal| &journal.decisions)
    }

    /// The cells that a seat's action tested in the last step. There are none if the match keeps no journal.
    pub(crate) fn tested_cells(&self, seat: usize) -> impl Iterator<Item = usize> {
        let journal = self.machine.journal.as_ref();
        journal.and_then(|journal| journal.areas.of(seat)).into_iter().flat_map(|cells| cells.iter())
    }

    /// Each seat that acted in the last step, with its play. There are none if the match keeps no journal.
    pub(crate) fn last_plays(&self) -> impl Iterator<Item = (usize, Play)> {
        self.entries().unwrap_or_default().iter().filter_map(|entry| match (entry.actor, &entry.event) {
            (Actor::Player(seat), Event::Chose(play)) => Some((seat, *play)),
            _ => None,
        })
    }

    /// An upper estimate of the operations that the last step or listing took, with a copy of the state.
    pub(crate) fn recent_work(&self) -> u64 {
        let counted = self.machine.get(self.layout().work) as u64;
        self.game.compiled().work_bound.unwrap_or(counted) + 8 * self.layout().state_words as u64
    }
}
