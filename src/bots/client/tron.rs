//! Bots for the protocols that show only a picture of the board. Each picture is a match of its own.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Bot, Input, Orders, action_text, choose};
use crate::base::diagnostic::{Error, Source};
use crate::engine::catalog::Edition;
use crate::engine::{Dice, Game};
use crate::formats::{Position, hackerrank, waterloo};

pub(super) struct HackerRankBot {
    orders: Orders,
    has_answered: bool,
}

impl HackerRankBot {
    pub fn new(orders: Orders) -> HackerRankBot {
        HackerRankBot { orders, has_answered: false }
    }
}

impl Bot for HackerRankBot {
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error> {
        if std::mem::replace(&mut self.has_answered, true) {
            return Ok(None);
        }
        let position = input.until(|text| hackerrank::is_complete(&self.orders.book, text))?;
        Ok(Some(move_in(&position, &self.orders)?))
    }
}

pub(super) struct WaterlooBot {
    orders: Orders,
    /// On its own board.
    game: Game,
}

impl WaterlooBot {
    pub fn new(orders: Orders) -> Result<WaterlooBot, Error> {
        let game = Edition::compile(&orders.book, &orders.options)?.game;
        waterloo::check_fit(&game)?;
        Ok(WaterlooBot { orders, game })
    }
}

impl Bot for WaterlooBot {
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error> {
        let Some(sizes) = input.filled_line()? else { return Ok(None) };
        let position = waterloo::read_as_position(&self.game, &sizes, || input.line())?;
        Ok(Some(waterloo::reply_for(&move_in(&position, &self.orders)?).to_owned()))
    }
}

fn move_in(position: &Source, orders: &Orders) -> Result<String, Error> {
    // With one seed for every position, `random` would take the same way each time.
    let words: Vec<&str> = position.text().split_whitespace().collect();
    let mut dice = Dice::new(Dice::sub_seed(orders.seed, FxBuildHasher.hash_one(words)));
    let position = Position::read_for(&orders.book, position, orders.options.setup()?, dice.next())?;
    let (state, seat) = (position.state(), position.mover());
    let game = state.game().clone();
    let edition = Edition { game, settings: Vec::new(), map: None, max_steps: orders.options.step_limit() };
    let mut agent = orders.seat_agent(&edition, seat, dice.next())?;
    let chosen = choose(agent.as_mut(), seat, state, &[], &mut state.clone())?;
    Ok(action_text(&edition.game, seat, chosen))
}
