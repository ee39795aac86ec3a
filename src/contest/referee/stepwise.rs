//! A referee that waits for its caller's choices, where a `MatchRunner` asks agents.

use super::planned_step::{Played, play_planned_step};
use crate::agents::{Planner, Reply, Turn};
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::engine::catalog::Options;
use crate::engine::{Action, Game, Match, Play, set_bits};

/// Referees a match one choice at a time, as an environment for reinforcement learning must.
///
/// It offers the turns that a [`MatchRunner`](crate::MatchRunner) with the same seed would put to its agents, and
/// rules as that does. So a round of several steps is planned blind, and played when the last seat has chosen.
/// The one difference is that a seat with no legal action gets a turn too.
///
/// ```
/// use gridlaw::{Game, Options, Referee};
///
/// let game = Game::load("battle")?;
/// let mut referee = Referee::new(&game, &Options::new())?;
/// for _ in 0..3 {
///     assert_eq!(referee.state().steps(), 0);
///     for seat in referee.choosing() {
///         referee.choose(seat, Some(game.action(seat, "Guard")?), |_| {})?;
///     }
/// }
/// assert_eq!(referee.state().steps(), 3);
/// # Ok::<(), gridlaw::Error>(())
/// ```
#[derive(Clone)]
pub struct Referee {
    game: Game,
    state: Match,
    planners: Vec<Planner>,
    /// A bit for each seat that has a turn.
    choosing: i64,
    max_steps: u64,
}

impl Referee {
    /// Begins a match. Of the options, the seed and the step limit count.
    pub fn new(game: &Game, options: &Options) -> Result<Referee, Error> {
        let (seed, max_steps) = (options.seed.unwrap_or(0), options.step_limit());
        let state = game.start(seed)?;
        let planners = Planner::for_each_seat(&state, seed, max_steps).map(|(_, planner)| planner).collect();
        let mut referee = Referee { game: game.clone(), state, planners, choosing: 0, max_steps };
        referee.offer_turns()?;
        Ok(referee)
    }

    /// Begins another match with the same step limit. This allocates nothing.
    pub fn restart(&mut self, seed: u64) -> Result<(), Error> {
        self.choosing = 0;
        Planner::restart_all(&mut self.planners, seed);
        self.state.start_again(seed)?;
        self.offer_turns()
    }

    /// The match as it stands. It shows nothing of the plans for the round.
    #[inline]
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// See [`Match::scores`].
    pub fn scores(&mut self) -> Result<Option<Vec<i64>>, Error> {
        self.state.scores()
    }

    /// See [`Match::ranks`].
    pub fn ranks(&mut self) -> Result<Vec<usize>, Error> {
        self.state.ranks()
    }

    /// The seats that have a turn. They may choose in any order, and none learns anything from another's choice.
    ///
    /// There are none once the match is over, has reached its step limit, or has met an error in a rule.
    #[inline]
    pub fn choosing(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        set_bits(self.choosing)
    }

    /// A seat's turn, if it has one.
    #[inline]
    pub fn turn(&self, seat: usize) -> Option<Turn<'_>> {
        let planner = self.planners.get(seat)?;
        (self.choosing >> seat & 1 == 1).then(|| planner.turn(&self.state))
    }

    /// Takes a seat's choice for its turn. If that completes the last plan, steps are played until there is
    /// a turn again, and `note` hears of each play.
    ///
    /// An illegal action runs `on illegal`, and so does `None`. In a game without that hook, the player forfeits.
    /// A seat with no legal action plays nothing, whatever it chooses. It is an error if the seat has no turn.
    pub fn choose(
        &mut self,
        seat: usize,
        action: Option<Action>,
        mut note: impl FnMut(Played),
    ) -> Result<(), Error> {
        let Some(turn) = self.turn(seat) else {
            return Err(Diagnostic::new(Code::MissingAction, format!("seat {seat} has no turn now")).into());
        };
        let is_stuck = turn.legal.is_empty();
        let planner = &mut self.planners[seat];
        match action {
            Some(action) if !is_stuck => planner.accept(Reply::Act(action)),
            _ => planner.add_play(Play::Nothing),
        }
        // No turn is left if a rule fails.
        let choosing = std::mem::take(&mut self.choosing);
        self.choosing = if planner.find_turn(&self.state)? { choosing } else { choosing & !(1 << seat) };
        while self.choosing == 0 && self.is_running() {
            play_planned_step(&self.game, &mut self.state, &mut self.planners, None, &mut note)?;
            self.offer_turns()?;
        }
        Ok(())
    }

    /// Begins the plans that the next step needs.
    fn offer_turns(&mut self) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        let mut choosing = 0;
        for (seat, planner) in self.planners.iter_mut().enumerate() {
            if planner.must_plan(&self.state) {
                planner.begin(&self.state);
                choosing |= i64::from(planner.find_turn(&self.state)?) << seat;
            }
        }
        self.choosing = choosing;
        Ok(())
    }

    fn is_running(&self) -> bool {
        !self.state.is_over() && self.state.steps() < self.max_steps
    }
}
