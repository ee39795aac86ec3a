//! Random first steps, which make the games of repeatable agents differ.

use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::engine::{Game, Match, Plays, Rng};

const MAX_ATTEMPTS: u64 = 10_000;
/// The search gives up sooner if its attempts have played this many steps together.
const MAX_SEARCH_STEPS: u64 = 2_000_000;

pub(crate) struct Opening {
    /// The seed of the match in which these steps leave it unfinished.
    pub seed: u64,
    pub steps: Vec<Plays>,
}

impl Opening {
    /// Finds `length` random steps that leave the match unfinished. Of such openings, one that puts no player out
    /// is preferred. `seed` decides the result.
    pub fn find(game: &Game, length: u64, seed: u64) -> Result<Opening, Diagnostic> {
        let (mut with_a_player_out, mut steps_played, mut attempts) = (None, 0, 0);
        for match_seed in Opening::match_seeds(seed) {
            let (opening, state) = Opening::attempt(game, length, match_seed)?;
            if !state.is_over() && state.alive().count() == game.players().len() {
                return Ok(opening);
            } else if !state.is_over() {
                with_a_player_out.get_or_insert(opening);
            }
            (steps_played, attempts) = (steps_played + state.steps(), attempts + 1_u64);
            if steps_played > MAX_SEARCH_STEPS {
                break;
            }
        }
        with_a_player_out.ok_or_else(|| {
            let (steps, attempts) = (counted(length, "random step"), counted(attempts, "attempt"));
            Diagnostic::new(
                Code::BadTournament,
                format!("no opening of {steps} leaves the match unfinished, in {attempts}"),
            )
            .with_help("lower `--openings`")
        })
    }

    /// The seeds that the match of an opening can have, in the order in which they are tried.
    pub fn match_seeds(seed: u64) -> impl Iterator<Item = u64> {
        (0..MAX_ATTEMPTS).map(move |attempt| Rng::sub_seed(seed, attempt))
    }

    fn attempt(game: &Game, length: u64, seed: u64) -> Result<(Opening, Match), Diagnostic> {
        let mut state = Match::start(game, seed, false)?;
        let (mut rng, mut steps) = (Rng::new(Rng::sub_seed(seed, 0)), Vec::new());
        while state.steps() < length && !state.is_over() {
            let plays = state.random_plays(&mut rng)?;
            state.advance(&plays).map_err(|error| error.during("of a random opening"))?;
            steps.push(plays);
        }
        Ok((Opening { seed, steps }, state))
    }
}
