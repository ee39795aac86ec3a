//! A match as its seed and its plays, from which its state, its recording and its replay page can be made.

use std::path::Path;

use super::{Played, Recorder};
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::engine::catalog::{ConfiguredGame, DEFAULT_MAX_STEPS};
use crate::engine::{Game, Match, Play, Plays};
use crate::view::html::{Replay, ReplayContext};

/// All that decides a match: its game, its seed, and what was played.
///
/// ```
/// use gridlaw::{Game, Play, Transcript};
///
/// let game = Game::load("connect_four")?;
/// let mut transcript = Transcript::new(&game, 7);
/// transcript.push(1, 0, Play::Act(game.action(0, "Drop(3)")?));
///
/// assert_eq!(transcript.to_match()?.steps(), 1);
/// assert!(transcript.to_recording(".")?.contains("x: Drop(3)"));
/// assert!(transcript.to_html()?.starts_with("<!doctype html>"));
/// # Ok::<(), gridlaw::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Transcript {
    game: Game,
    seed: u64,
    plays: Vec<Played>,
}

impl Transcript {
    /// A match in which nothing has been played yet.
    pub fn new(game: &Game, seed: u64) -> Transcript {
        Transcript { game: game.clone(), seed, plays: Vec::new() }
    }

    /// The seed of the match.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Every play, in order.
    pub fn plays(&self) -> &[Played] {
        &self.plays
    }

    /// Adds a play. Each step, counted from 1, needs one for each acting seat, in seat order.
    ///
    /// Plays that do not fit the match are an error when it is played again.
    pub fn push(&mut self, step: u64, seat: usize, play: Play) {
        self.plays.push(Played { step, seat, play });
    }

    /// Plays the match again, and gives it as it stands at the end.
    pub fn to_match(&self) -> Result<Match, Error> {
        self.play_again(self.game.start(self.seed)?, |_| {})
    }

    /// A web page that plays the match back, as `run --html` writes it. It needs no other file.
    pub fn to_html(&self) -> Result<String, Error> {
        let mut replay = Replay::new(ReplayContext {
            agents: vec![None; self.game.players().len()],
            opening_steps: 0,
            settings: self.configured().settings,
            seed: Some(self.seed),
        });
        let mut end =
            self.play_again(self.game.start_explained(self.seed)?, |state| replay.add_step(state))?;
        Ok(replay.page(&mut end))
    }

    /// A script of the match, as `play --record` writes it, for a file in `folder`.
    ///
    /// It names the rule file by its path from there. So the game must be a shipped one, or come from a file.
    pub fn to_recording(&self, folder: impl AsRef<Path>) -> Result<String, Error> {
        let (end, recorder) = (self.to_match()?, Recorder::new(&self.configured(), folder.as_ref())?);
        // A script may say that a player does nothing only in a game with `on illegal`.
        let as_refereed = |played: &Played| match played.play {
            Play::Nothing => Played { play: self.game.play_when_stuck(), ..*played },
            _ => *played,
        };
        let plays: Vec<Played> = self.plays.iter().map(as_refereed).collect();
        Ok(recorder.script_of_plays(self.seed, &plays, &end).text)
    }

    fn configured(&self) -> ConfiguredGame {
        let steps = self.plays.last().map_or(0, |played| played.step);
        ConfiguredGame::new(self.game.clone(), steps.max(DEFAULT_MAX_STEPS))
    }

    /// `watch` sees the match at its start, and after each step.
    fn play_again(&self, mut state: Match, mut watch: impl FnMut(&Match)) -> Result<Match, Error> {
        watch(&state);
        for step in self.plays.chunk_by(|one, next| one.step == next.step) {
            let number = state.steps() + 1;
            let is_own = |played: &Played| match played.play {
                Play::Act(action) => self.game.offers(played.seat, action),
                Play::Nothing | Play::Forfeit(_) => true,
            };
            let seats = step.iter().map(|played| played.seat);
            if step[0].step != number || !state.acting().eq(seats) || !step.iter().all(is_own) {
                let message =
                    format!("the plays for step {number} are not those of the players who act in it");
                return Err(Diagnostic::new(Code::MissingAction, message).into());
            }
            let mut plays = Plays::default();
            step.iter().for_each(|played| plays[played.seat] = played.play);
            state.advance(&plays)?;
            watch(&state);
        }
        Ok(state)
    }
}
