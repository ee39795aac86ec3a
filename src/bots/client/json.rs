//! A bot for the protocol `json`, which makes the game and each state again from the messages.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::field::{self, Field, list};
use super::{Bot, Input, Orders, action_text, choose, state};
use crate::agents::Agent;
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::bots::protocol::messages::VERSION;
use crate::engine::catalog::{self, Edition, Options};
use crate::engine::{Dice, Game, Match, Play};
use crate::lang::check::Map;
use crate::lang::syntax::digest;

pub(super) struct JsonBot {
    orders: Orders,
    /// There is none before the start message.
    table: Option<Table>,
}

/// The match that the bot has sat down to.
struct Table {
    /// As it was set up.
    fresh: Match,
    seat: usize,
    max_steps: u64,
    agent: Box<dyn Agent>,
    /// Stands in for the match's own draws, which no bot is told.
    dice: Dice,
}

impl JsonBot {
    pub fn new(orders: Orders) -> JsonBot {
        JsonBot { orders, table: None }
    }
}

impl Bot for JsonBot {
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error> {
        while let Some(line) = input.filled_line()? {
            let json = field::parse(&line)?;
            let message = Field::message(&json, &line);
            match (message.get("type")?.text()?, &mut self.table) {
                ("start", _) => self.table = Some(Table::new(&message, &self.orders)?),
                ("turn", Some(table)) => return table.answer(&message).map(Some),
                ("turn", None) => return Err(message.error("is a turn, but no start came before it").into()),
                ("end", _) => break,
                _ => {}
            }
        }
        Ok(None)
    }
}

impl Table {
    fn new(start: &Field, orders: &Orders) -> Result<Table, Error> {
        check_agreement(start, orders)?;
        let edition = edition(start, orders)?;
        let game = &edition.game;
        let one_of = format!("one of {}", names(game.players().iter().map(String::as_str)));
        let seat = start.get("you")?.read(&one_of, |name| game.layout().seat(name.as_str()?))?;
        let mut dice = Dice::new(Dice::sub_seed(orders.seed, seat as u64));
        let agent = orders.seat_agent(&edition, seat, dice.next())?;
        Ok(Table {
            fresh: Match::set_up(game, dice.next(), false)?,
            seat,
            max_steps: edition.max_steps,
            agent,
            dice,
        })
    }

    fn answer(&mut self, turn: &Field) -> Result<String, Error> {
        self.fresh.reseed(self.dice.next());
        let (game, seat) = (self.fresh.game(), self.seat);
        let mut foreseen = state::read(&turn.get("state")?, &self.fresh)?;
        let known = match turn.get("known")?.given() {
            Some(known) => state::read(&known, &self.fresh)?,
            None => foreseen.clone(),
        };
        let planned = plays(&turn.get("planned")?, game, seat)?;
        let steps_ahead = foreseen.steps().checked_sub(known.steps());
        if !steps_ahead
            .is_some_and(|ahead| (planned.len() as u64..known.steps_left_in_round()).contains(&ahead))
        {
            return Err(turn.error("has a `state` that `known` and `planned` cannot lead to").into());
        }
        if foreseen.steps() >= self.max_steps {
            return Err(turn.get("state")?.get("step")?.error("is past `max_steps`").into());
        }
        check_legal(&turn.get("legal")?, &mut foreseen, seat)?;
        let chosen = choose(self.agent.as_mut(), seat, &known, &planned, &mut foreseen)?;
        Ok(action_text(game, seat, chosen))
    }
}

/// Refuses a referee with another version of the protocol, or other rules.
fn check_agreement(start: &Field, orders: &Orders) -> Result<(), Diagnostic> {
    let version = start.get("version")?;
    if *version.json != VERSION {
        return Err(version
            .is_not(&VERSION.to_string())
            .with_help("use the same release of gridlaw as the referee"));
    }
    let (theirs, book) = (start.get("digest")?, &orders.book);
    if theirs.text()? != digest(book.lineage.iter().rev()) {
        let (title, own) = (quoted(start.get("title")?.text()?), quoted(book.source.name()));
        return Err(theirs
            .error(&format!("says that the referee's rules, {title}, are not those of {own}"))
            .with_help("give `bot` the same game as `play`"));
    }
    Ok(())
}

fn edition(start: &Field, orders: &Orders) -> Result<Edition, Error> {
    let settings = start.get("settings")?.texts()?;
    let mut setup = settings.iter().copied().fold(Options::new(), Options::set).setup()?;
    let rows = |json| list(json, Json::as_str).filter(|rows| !rows.is_empty());
    let map = start.get("map")?.given().map(|map| map.read("null, or a list of rows", rows)).transpose()?;
    let drawn = |(number, row): (usize, &&str)| Source::fragment("map", row.to_string(), number, 0).whole();
    setup.map = map.as_ref().map(|rows| Map::Rows(rows.iter().enumerate().map(drawn).collect()));
    let owned = |texts: Vec<&str>| texts.into_iter().map(str::to_owned).collect();
    Ok(Edition {
        game: catalog::compile(&orders.book, &setup)?,
        settings: owned(settings),
        map: map.map(owned),
        max_steps: start.get("max_steps")?.read("a number of steps", Json::as_u64)?,
    })
}

fn plays(planned: &Field, game: &Game, seat: usize) -> Result<Vec<Play>, Diagnostic> {
    let play = |json: &Json| match json {
        Json::Null => Some(Play::Nothing),
        _ => game.action(seat, json.as_str()?).ok().map(Play::Act),
    };
    planned.read("a list of this player's actions", |json| list(json, play))
}

/// If the referee finds other actions legal, then the state was not understood.
fn check_legal(legal: &Field, state: &mut Match, seat: usize) -> Result<(), Error> {
    let text = |entry: &Json| entry["action"].as_str().map(str::to_owned);
    let theirs =
        BTreeSet::from_iter(legal.read("a list of objects with an `action`", |json| list(json, text))?);
    let own: BTreeSet<String> =
        state.legal_actions(seat)?.into_iter().map(|action| state.game().action_name(action)).collect();
    let problem = match (theirs.difference(&own).next(), own.difference(&theirs).next()) {
        (Some(action), _) => format!("has {}, which is not legal in this state", quoted(action)),
        (_, Some(action)) => format!("lacks {}, which is legal in this state", quoted(action)),
        (None, None) => return Ok(()),
    };
    Err(legal.error(&problem).into())
}
