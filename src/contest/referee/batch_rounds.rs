//! The plans of a `MatchBatch`, in a game with several steps in a round.

use super::planned_step::{Played, play_planned_step};
use crate::agents::{Planner, Reply};
use crate::base::diagnostic::Error;
use crate::engine::{Game, Match, Play, Seats, StateRows};

pub(super) struct Rounds {
    game: Game,
    max_steps: u64,
    /// By match, and then by seat.
    planners: Vec<Vec<Planner>>,
    /// By seat: a row for each match.
    forecasts: Vec<StateRows>,
}

impl Rounds {
    pub fn new(game: &Game, max_steps: u64) -> Rounds {
        let forecasts = game.players().iter().map(|_| StateRows::new(game)).collect();
        Rounds { game: game.clone(), max_steps, planners: Vec::new(), forecasts }
    }

    /// Makes room for a match, which must then be restarted.
    pub fn push(&mut self, state: &Match) {
        self.planners
            .push(Planner::for_each_seat(state, 0, self.max_steps).map(|(_, planner)| planner).collect());
        self.forecasts.iter_mut().for_each(|rows| rows.push(state));
    }

    /// Gives the seats that have a turn.
    pub fn restart(&mut self, index: usize, seed: u64, state: &Match) -> Result<Seats, Error> {
        Planner::restart_all(&mut self.planners[index], seed);
        self.begin_plans(index, state)
    }

    /// Adds a play to the plan of each seat that has a turn, or `None` for an action that is not the seat's.
    /// If that completes the plans, they are played. Gives the seats that have a turn then.
    pub fn step(
        &mut self,
        index: usize,
        state: &mut Match,
        chosen: impl Iterator<Item = (usize, Option<Play>)>,
        mut note: impl FnMut(Played),
    ) -> Result<Seats, Error> {
        let mut bits = 0;
        for (seat, play) in chosen {
            let planner = &mut self.planners[index][seat];
            match play {
                Some(play) => planner.add_play(play),
                None => planner.accept(Reply::NeverLegal(String::new())),
            }
            bits |= i64::from(planner.find_turn(state)?) << seat;
        }
        let mut choosing = Seats::of_bits(bits);
        while choosing.is_empty() && self.is_running(state) {
            play_planned_step(&self.game, state, &mut self.planners[index], None, &mut note)?;
            choosing = self.begin_plans(index, state)?;
        }
        Ok(choosing)
    }

    /// Begins the plans that the next step needs, and gives the seats that have a turn in them.
    fn begin_plans(&mut self, index: usize, state: &Match) -> Result<Seats, Error> {
        if !self.is_running(state) {
            return Ok(Seats::default());
        }
        let mut bits = 0;
        for (seat, planner) in self.planners[index].iter_mut().enumerate() {
            if planner.must_plan(state) {
                planner.begin(state);
                bits |= i64::from(planner.find_turn(state)?) << seat;
            }
        }
        Ok(Seats::of_bits(bits))
    }

    fn is_running(&self, state: &Match) -> bool {
        !state.is_over() && state.steps() < self.max_steps
    }

    pub fn store_forecasts(&mut self, index: usize, state: &Match, choosing: Seats) {
        for (seat, (rows, planner)) in self.forecasts.iter_mut().zip(&self.planners[index]).enumerate() {
            rows.store(index, if choosing.contains(seat) { planner.forecast() } else { state });
        }
    }

    pub fn forecasts(&self, seat: usize) -> &StateRows {
        &self.forecasts[seat]
    }

    pub fn planner(&self, index: usize, seat: usize) -> &Planner {
        &self.planners[index][seat]
    }
}
