use super::{Options, compile, read_rulebook};
use crate::base::diagnostic::{Error, Source};
use crate::engine::Game;
use crate::lang::variants::Rulebook;

/// A game together with how it was made, so that a recording or a bot can make it again.
#[derive(Clone)]
pub(crate) struct ConfiguredGame {
    pub game: Game,
    /// Each as `NAME=VALUE`.
    pub settings: Vec<String>,
    /// The rows of the map, if one replaces the game's own board.
    pub map: Option<Vec<String>>,
    pub max_steps: u64,
}

impl ConfiguredGame {
    /// `game` is a shipped game's name, or the path of a rule file.
    pub fn load(game: &str, options: &Options) -> Result<ConfiguredGame, Error> {
        ConfiguredGame::compile(&read_rulebook(&Source::of_game(game)?)?, options)
    }

    pub fn compile(book: &Rulebook, options: &Options) -> Result<ConfiguredGame, Error> {
        let game = compile(book, &options.setup()?, options.backend)?;
        // Stored tournaments hold the settings as they were typed, with any comment.
        let settings = options.settings.iter().map(|setting| setting.trim().to_owned()).collect();
        Ok(ConfiguredGame { settings, ..ConfiguredGame::new(game, options.step_limit()) })
    }

    pub fn new(game: Game, max_steps: u64) -> ConfiguredGame {
        ConfiguredGame { settings: game.settings().to_vec(), map: game.map_rows(), max_steps, game }
    }
}
