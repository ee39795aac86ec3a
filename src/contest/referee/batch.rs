//! Matches that wait for their caller's choices, where a `MatchRunner` asks agents.

use std::ops::Range;

use super::Played;
use super::batch_rounds::Rounds;
use crate::agents::Turn;
use crate::base::diagnostic::Error;
use crate::engine::catalog::Options;
use crate::engine::{Game, LegalNumbers, LegalRows, Match, Observations, Play, Plays, Seats, StateRows};

/// Referees any number of matches of one game, a turn at a time, as an environment for reinforcement learning must.
///
/// It offers the turns that a [`MatchRunner`](crate::MatchRunner) with the same seed would put to its agents, and
/// rules as that does. So a round of several steps is planned blind, and played when every plan is complete.
/// The one difference is that a seat with no legal action gets a turn too.
///
/// A match is known by its index. Like a slice, a batch panics at an index or a seat that it does not have.
///
/// ```
/// use gridlaw::{Game, MatchBatch, Options};
///
/// let mut batch = MatchBatch::new(&Game::load("battle")?, &Options::new());
/// batch.push(7)?;
/// for _ in 0..3 {
///     assert_eq!(batch.state(0).steps(), 0);
///     let actions = [0, 1].map(|seat| batch.legal_numbers(0, seat).unwrap().draw(1).unwrap());
///     batch.step(0, |seat| actions[seat])?;
/// }
/// assert_eq!(batch.state(0).steps(), 3);
/// # Ok::<(), gridlaw::Error>(())
/// ```
pub struct MatchBatch {
    game: Game,
    max_steps: u64,
    /// The steps before this may be played by [`Match::play_picked`]. That lists the actions of the next step,
    /// so it cannot play the last.
    picks_before: u64,
    states: StateRows,
    /// By match: the seats that have a turn.
    choosing: Vec<Seats>,
    legal: LegalRows,
    /// Only a game with several steps in a round has this. In any other, the seats choose on the match itself.
    rounds: Option<Rounds>,
    /// Each match is loaded into this to be played.
    current: Match,
}

impl MatchBatch {
    /// A batch with no match yet. Of the options, the step limit counts.
    pub fn new(game: &Game, options: &Options) -> MatchBatch {
        MatchBatch {
            game: game.clone(),
            max_steps: options.step_limit(),
            picks_before: if game.plays_picked() { options.step_limit() } else { 0 },
            states: StateRows::new(game),
            choosing: Vec::new(),
            legal: LegalRows::new(game),
            rounds: (game.schema().steps_per_round > 1).then(|| Rounds::new(game, options.step_limit())),
            current: Match::blank(game, false),
        }
    }

    /// Adds a match, whose index is the next one. If a rule fails at its start, it is added with no turn.
    pub fn push(&mut self, seed: u64) -> Result<(), Error> {
        self.states.push(&self.current);
        self.choosing.push(Seats::default());
        self.legal.push();
        if let Some(rounds) = &mut self.rounds {
            rounds.push(&self.current);
        }
        self.restart(self.choosing.len() - 1, seed)
    }

    /// Begins a new match in the place of another. This allocates nothing.
    pub fn restart(&mut self, index: usize, seed: u64) -> Result<(), Error> {
        self.choosing[index] = Seats::default();
        self.current.start_again(seed)?;
        match &mut self.rounds {
            Some(rounds) => {
                let choosing = rounds.restart(index, seed, &self.current)?;
                self.store_round(index, choosing);
                Ok(())
            }
            None => self.list_and_store(index),
        }
    }

    /// Takes a choice from each seat that has a turn, and plays steps until some seat has a turn again.
    /// `choice` gives the [number](Game::action_number) of a seat's action.
    ///
    /// An illegal action runs `on illegal`, and so does a number that is none of the seat's. In a game without
    /// that hook, the player forfeits. A seat with no legal action plays nothing, whatever it chooses.
    #[inline(always)]
    pub fn step(&mut self, index: usize, choice: impl Fn(usize) -> usize) -> Result<(), Error> {
        self.states.load(index, &mut self.current);
        if self.current.steps() + 1 >= self.picks_before || !self.pick_all(index, &choice) {
            return self.step_with_notes(index, choice, |_| {});
        }
        // No turn is left if a rule fails.
        self.choosing[index] = Seats::default();
        if !self.current.play_picked()? {
            return self.list_and_store(index);
        }
        self.store_listed(index);
        Ok(())
    }

    /// Gives false if nobody has a turn, or any choice is not a legal action.
    #[inline(always)]
    fn pick_all(&mut self, index: usize, choice: impl Fn(usize) -> usize) -> bool {
        let choosing = self.choosing[index];
        for seat in choosing.iter() {
            let Some(position) = self.legal.position_if_legal(index, seat, choice(seat)) else {
                return false;
            };
            self.current.pick(seat, position);
        }
        !choosing.is_empty()
    }

    /// Like [`MatchBatch::step`], but slower. `note` hears of each play, as a [`Transcript`](crate::Transcript) needs.
    #[inline(never)]
    pub fn step_with_notes(
        &mut self,
        index: usize,
        choice: impl Fn(usize) -> usize,
        mut note: impl FnMut(Played),
    ) -> Result<(), Error> {
        let choosing = std::mem::take(&mut self.choosing[index]);
        if choosing.is_empty() {
            return Ok(());
        }
        self.states.load(index, &mut self.current);
        let chosen = choosing.iter().map(|seat| (seat, self.legal.play_for(index, seat, choice(seat))));
        if let Some(rounds) = &mut self.rounds {
            let choosing = rounds.step(index, &mut self.current, chosen, note)?;
            self.store_round(index, choosing);
            return Ok(());
        }

        let (step, mut plays) = (self.current.steps() + 1, Plays::default());
        for (seat, play) in chosen {
            plays[seat] = play.filter(|&play| play != Play::Nothing).unwrap_or(self.game.play_when_stuck());
        }
        let advanced = self.current.advance_leniently(&mut plays, |_, _, _| {});
        choosing.iter().for_each(|seat| note(Played { step, seat, play: plays[seat] }));
        advanced?;
        self.list_and_store(index)
    }

    fn list_and_store(&mut self, index: usize) -> Result<(), Error> {
        if self.current.steps() >= self.max_steps {
            self.states.store(index, &self.current);
            return Ok(());
        }
        for seat in self.current.acting() {
            self.current.list_actions(seat)?;
        }
        self.store_listed(index);
        Ok(())
    }

    #[inline(always)]
    fn store_listed(&mut self, index: usize) {
        let acting = Seats::of_bits(self.current.acting_bits());
        for seat in acting.iter() {
            self.legal.store(index, seat, self.current.listed_actions(seat));
        }
        self.choosing[index] = acting;
        self.states.store(index, &self.current);
    }

    fn store_round(&mut self, index: usize, choosing: Seats) {
        let rounds = self.rounds.as_mut().expect("the game has rounds of several steps");
        self.states.store(index, &self.current);
        rounds.store_forecasts(index, &self.current, choosing);
        for seat in choosing.iter() {
            self.legal.store(index, seat, rounds.planner(index, seat).forecast().listed_actions(seat));
        }
        self.choosing[index] = choosing;
    }

    /// The seats that have a turn. There are none once the match is over, has reached its step limit,
    /// or has met an error in a rule.
    #[inline]
    pub fn choosing(&self, index: usize) -> Seats {
        self.choosing[index]
    }

    /// The players who have not lost.
    #[inline]
    pub fn alive(&self, index: usize) -> Seats {
        self.states.alive(&self.game, index)
    }

    /// A seat's legal actions, if it has a turn.
    #[inline]
    pub fn legal_numbers(&self, index: usize, seat: usize) -> Option<LegalNumbers<'_>> {
        self.choosing[index].contains(seat).then(|| self.legal.get(index, seat))
    }

    /// Each seat that has a turn, with its legal actions.
    #[inline]
    pub fn choices(&self, index: usize) -> impl Iterator<Item = (usize, LegalNumbers<'_>)> {
        self.choosing[index].iter().map(move |seat| (seat, self.legal.get(index, seat)))
    }

    /// A seat's turn, if it has one, as an [`Agent`](crate::Agent) would be given it.
    pub fn turn(&mut self, index: usize, seat: usize) -> Result<Option<Turn<'_>>, Error> {
        if !self.choosing[index].contains(seat) {
            return Ok(None);
        }
        self.states.load(index, &mut self.current);
        if let Some(rounds) = &self.rounds {
            return Ok(Some(rounds.planner(index, seat).turn(&self.current)));
        }
        self.current.list_actions(seat)?;
        Ok(Some(Turn::new(seat, &self.current, &[], &self.current, self.max_steps)))
    }

    /// A match as it stands. It shows nothing of the plans for the round.
    pub fn state(&mut self, index: usize) -> &Match {
        self.states.load(index, &mut self.current);
        &self.current
    }

    /// See [`Match::scores`].
    pub fn scores(&mut self, index: usize) -> Result<Option<Vec<i64>>, Error> {
        self.states.load(index, &mut self.current);
        self.current.scores()
    }

    /// See [`Match::ranks`].
    pub fn ranks(&mut self, index: usize) -> Result<Vec<usize>, Error> {
        self.states.load(index, &mut self.current);
        self.current.ranks()
    }

    /// What a seat sees of some matches as they stand.
    #[inline]
    pub fn observations(&self, matches: Range<usize>, seat: usize) -> Observations<'_> {
        assert!(seat < self.game.players().len(), "the game has no seat {seat}");
        self.states.observations(&self.game, matches, seat)
    }

    /// Each [`Turn::forecast`] of a seat. Where it has no turn, that is the match as it stands.
    #[inline]
    pub fn forecasts(&self, matches: Range<usize>, seat: usize) -> Observations<'_> {
        match &self.rounds {
            Some(rounds) => rounds.forecasts(seat).observations(&self.game, matches, seat),
            None => self.observations(matches, seat),
        }
    }

    /// A seat's [`Turn::planned`]. It is empty if the seat has no turn.
    pub fn planned(&self, index: usize, seat: usize) -> &[Play] {
        let rounds = self.rounds.as_ref().filter(|_| self.choosing[index].contains(seat));
        rounds.map_or(&[], |rounds| rounds.planner(index, seat).planned())
    }
}
