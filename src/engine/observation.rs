use super::{Game, Match};
use crate::base::value::Value;

/// What one player may know of a match: all of the state but the random draws that are to come.
///
/// ```
/// use gridlaw::{Game, Value};
///
/// let state = Game::load("battle")?.start(0)?;
/// let seen = state.observe(0)?;
/// assert_eq!(seen.values("hp"), Some(vec![Value::Int(100), Value::Int(100)]));
///
/// // A search plays on in a match that agrees with the observation.
/// let mut imagined = seen.to_match(7);
/// imagined.play_randomly(1, 30)?;
/// assert_eq!((imagined.steps(), state.steps()), (30, 0));
/// # Ok::<(), gridlaw::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    pub(super) state: &'a Match,
    seat: usize,
}

impl<'a> Observation<'a> {
    /// The game must have that seat.
    pub(crate) fn new(state: &'a Match, seat: usize) -> Observation<'a> {
        Observation { state, seat }
    }

    /// The game that is being played.
    pub fn game(&self) -> &'a Game {
        self.state.game()
    }

    /// The seat of the player who observes.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// How many steps have been played.
    pub fn steps(&self) -> u64 {
        self.state.steps()
    }

    /// The players who have not lost.
    pub fn alive(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.state.alive()
    }

    /// The players who act in the next step.
    pub fn acting(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.state.acting()
    }

    /// All values of a stat, var or layer, in the order of its [dimensions](super::Variable::dimensions).
    pub fn values(&self, name: &str) -> Option<Vec<Value>> {
        let variable = self.game().schema().variable(name)?;
        Some((0..variable.count).map(|index| self.state.value(variable, index).get()).collect())
    }

    /// Makes a match that agrees with all that the player knows. `seed` decides the rest, such as its random draws.
    pub fn to_match(&self, seed: u64) -> Match {
        let mut state = self.state.clone();
        state.reseed(seed);
        state
    }
}
