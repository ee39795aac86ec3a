//! Bots for the protocols that show only a picture of the board. Each picture is a match of its own.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Bot, BotOptions, Input, action_text, choose};
use crate::base::diagnostic::{Error, Source};
use crate::engine::catalog::ConfiguredGame;
use crate::engine::{Game, Rng};
use crate::formats::{Position, hackerrank, waterloo};

pub(super) struct HackerRankBot {
    bot_options: BotOptions,
    has_answered: bool,
}

impl HackerRankBot {
    pub fn new(bot_options: BotOptions) -> HackerRankBot {
        HackerRankBot { bot_options, has_answered: false }
    }
}

impl Bot for HackerRankBot {
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error> {
        if std::mem::replace(&mut self.has_answered, true) {
            return Ok(None);
        }
        let position = input.until(|text| hackerrank::is_complete(&self.bot_options.book, text))?;
        Ok(Some(move_in(&position, &self.bot_options)?))
    }
}

pub(super) struct WaterlooBot {
    bot_options: BotOptions,
    /// The game on its default board.
    game: Game,
}

impl WaterlooBot {
    pub fn new(bot_options: BotOptions) -> Result<WaterlooBot, Error> {
        let game = ConfiguredGame::compile(&bot_options.book, &bot_options.options)?.game;
        waterloo::check_fit(&game)?;
        Ok(WaterlooBot { bot_options, game })
    }
}

impl Bot for WaterlooBot {
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error> {
        let Some(sizes) = input.filled_line()? else { return Ok(None) };
        let position = waterloo::read_as_position(&self.game, &sizes, || input.line())?;
        Ok(Some(waterloo::reply_for(&move_in(&position, &self.bot_options)?).to_owned()))
    }
}

fn move_in(position: &Source, bot_options: &BotOptions) -> Result<String, Error> {
    // The seed depends on the position, as `random` would otherwise make the same move every time.
    let words: Vec<&str> = position.text().split_whitespace().collect();
    let mut rng = Rng::new(Rng::sub_seed(bot_options.seed, FxBuildHasher.hash_one(words)));
    let position = Position::read_for(&bot_options.book, position, &bot_options.options, rng.next())?;
    let (state, seat) = (position.state(), position.mover());
    let mut agent = bot_options.start_agent(rng.next())?;
    let chosen =
        choose(agent.as_mut(), seat, state, &[], &mut state.clone(), bot_options.options.step_limit())?;
    Ok(action_text(state.game(), seat, chosen))
}
