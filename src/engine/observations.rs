use super::machine::acting_bits;
use super::{Game, Observation, Seats, StoredValue};

/// One seat's [`Observation`] of each of several matches. Every method gives an item for each match, in order.
///
/// It is for a caller that fills arrays. Reading one value of all matches is far quicker than all values of one.
///
/// ```
/// use gridlaw::{Game, MatchBatch, Options};
///
/// let mut batch = MatchBatch::new(&Game::load("connect_four")?, &Options::new());
/// for column in 0..3 {
///     batch.push(0)?;
///     batch.step(column, |_| column)?;
/// }
/// // The first variable is `discs`, and its first value is the first seat's.
/// let discs = batch.observations(0..3, 0).read(0, 0).unwrap();
/// assert!(discs.flat_map(|discs| discs.members()).eq([35, 36, 37]));
/// # Ok::<(), gridlaw::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Observations<'a> {
    game: &'a Game,
    /// The state of each match.
    words: &'a [i64],
    seat: usize,
}

impl<'a> Observations<'a> {
    #[inline]
    pub(super) fn new(game: &'a Game, words: &'a [i64], seat: usize) -> Observations<'a> {
        Observations { game, words, seat }
    }

    /// The seat of the player who observes.
    #[inline]
    pub fn seat(self) -> usize {
        self.seat
    }

    /// How many steps have been played.
    #[inline]
    pub fn steps(self) -> impl ExactSizeIterator<Item = u64> + use<'a> {
        let address = self.game.layout().steps_played.at(0);
        self.states().map(move |state| state[address] as u64)
    }

    /// The players who have not lost.
    #[inline]
    pub fn alive(self) -> impl ExactSizeIterator<Item = Seats> + use<'a> {
        let address = self.game.layout().alive.at(0);
        self.states().map(move |state| Seats::of_bits(state[address]))
    }

    /// The players who act in the next step.
    #[inline]
    pub fn acting(self) -> impl ExactSizeIterator<Item = Seats> + use<'a> {
        self.states().map(acting_bits(self.game)).map(Seats::of_bits)
    }

    /// One value of the variable at a place in [`Schema::variables`](super::Schema::variables).
    /// `index` counts as in [`Observation::values`]. Gives `None` if either is out of range.
    #[inline]
    pub fn read(
        self,
        variable: usize,
        index: usize,
    ) -> Option<impl ExactSizeIterator<Item = StoredValue<'a>> + use<'a>> {
        let variable =
            self.game.schema().variables.get(variable).filter(|variable| index < variable.count)?;
        Some(self.states().map(StoredValue::reader(self.game, variable, index)))
    }

    #[inline]
    fn states(self) -> std::slice::ChunksExact<'a, i64> {
        self.words.chunks_exact(self.game.layout().state_words)
    }
}

impl<'a> From<Observation<'a>> for Observations<'a> {
    fn from(one: Observation<'a>) -> Observations<'a> {
        Observations::new(one.game(), one.state.state_words(), one.seat())
    }
}
