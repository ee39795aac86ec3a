//! A bot for the protocols `json` and `json-short`, which rebuilds the game and each state from the messages.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::field::{self, Field};
use super::{Bot, BotOptions, Input, action_text, choose, state};
use crate::agents::Agent;
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::base::value::json_list;
use crate::bots::protocol::messages::VERSION;
use crate::engine::catalog::{self, Options};
use crate::engine::{Action, Game, Match, Play, Plays, Rng};
use crate::lang::check::Map;

pub(super) struct JsonBot {
    bot_options: BotOptions,
    /// The current match, or `None` before the start message.
    seated: Option<SeatedBot>,
}

/// The bot's data for the match that it is playing.
struct SeatedBot {
    /// The match at its start.
    fresh: Match,
    /// Holds the positions that the bot has seen or led to, for a game with `remember`. No message has them.
    history: Match,
    seat: usize,
    max_steps: u64,
    agent: Box<dyn Agent>,
    /// Replaces the match's own random draws, which the protocol does not reveal.
    rng: Rng,
}

impl JsonBot {
    pub fn new(bot_options: BotOptions) -> JsonBot {
        JsonBot { bot_options, seated: None }
    }
}

impl Bot for JsonBot {
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error> {
        while let Some(line) = input.filled_line()? {
            let json = field::parse(&line)?;
            let message = Field::message(&json, &line);
            match (message.get("type")?.text()?, &mut self.seated) {
                ("start", _) => self.seated = Some(SeatedBot::new(&message, &self.bot_options)?),
                ("turn", Some(seated)) => return seated.answer(&message).map(Some),
                ("turn", None) => return Err(message.error("is a turn, but no start came before it").into()),
                ("end", _) => break,
                _ => {}
            }
        }
        Ok(None)
    }
}

impl SeatedBot {
    fn new(start: &Field, bot_options: &BotOptions) -> Result<SeatedBot, Error> {
        check_agreement(start, bot_options)?;
        let game = &compile_game(start, bot_options)?;
        let one_of = format!("one of {}", names(game.players().iter().map(String::as_str)));
        let seat = start.get("you")?.read(&one_of, |name| game.schema().seat(name.as_str()?))?;
        let mut rng = Rng::new(Rng::sub_seed(bot_options.seed, seat as u64));
        let agent = bot_options.start_agent(rng.next())?;
        let fresh = Match::set_up(game, rng.next(), false)?;
        Ok(SeatedBot {
            history: fresh.clone(),
            fresh,
            seat,
            max_steps: start.get("max_steps")?.read("a number of steps", Json::as_u64)?,
            agent,
            rng,
        })
    }

    fn answer(&mut self, turn: &Field) -> Result<String, Error> {
        self.fresh.reseed(self.rng.next());
        let (game, seat) = (self.fresh.game(), self.seat);
        let read = |field: &Field| state::read(field, &self.fresh, &self.history);
        let mut forecast = read(&turn.get("state")?)?;
        let known = match turn.get("known")?.given() {
            Some(known) => read(&known)?,
            None => forecast.clone(),
        };
        let planned = plays(&turn.get("planned")?, game, seat)?;
        let steps_ahead = forecast.steps().checked_sub(known.steps());
        if !steps_ahead
            .is_some_and(|ahead| (planned.len() as u64..known.steps_left_in_round()).contains(&ahead))
        {
            return Err(turn.error("has a `state` that `known` and `planned` cannot lead to").into());
        }
        if forecast.steps() >= self.max_steps {
            return Err(turn.get("state")?.get("step")?.error("is past `max_steps`").into());
        }
        let legal = turn.get("legal")?;
        if !forecast.has_history() {
            check_legal(&legal, &mut forecast, seat)?;
        }
        let mut chosen = choose(self.agent.as_mut(), seat, &known, &planned, &mut forecast, self.max_steps)?;
        if forecast.has_history() {
            chosen = kept_legal(chosen, &legal, game, seat, &mut self.rng)?;
            self.history = after_own_action(forecast, seat, chosen)?;
        }
        Ok(action_text(game, seat, chosen))
    }
}

/// Refuses a referee with another version of the protocol, or other rules.
fn check_agreement(start: &Field, bot_options: &BotOptions) -> Result<(), Diagnostic> {
    let version = start.get("version")?;
    if *version.json != VERSION {
        return Err(version
            .is_not(&VERSION.to_string())
            .with_help("use the same release of gridlaw as the referee"));
    }
    let (theirs, book) = (start.get("digest")?, &bot_options.book);
    if theirs.text()? != book.lineage.digest() {
        let (title, own) = (quoted(start.get("title")?.text()?), quoted(book.source.name()));
        return Err(theirs
            .error(&format!("says that the referee's rules, {title}, are not those of {own}"))
            .with_help("give `bot` the same game as `play`"));
    }
    Ok(())
}

/// The bot's own rules, with the referee's settings and map.
fn compile_game(start: &Field, bot_options: &BotOptions) -> Result<Game, Error> {
    let settings = start.get("settings")?.texts()?;
    let mut setup = settings.iter().copied().fold(Options::new(), Options::set).setup()?;
    let rows = |json| json_list(json, Json::as_str).filter(|rows| !rows.is_empty());
    let map = start.get("map")?.given().map(|map| map.read("null, or a list of rows", rows)).transpose()?;
    let drawn = |(number, row): (usize, &&str)| Source::fragment("map", row.to_string(), number, 0).whole();
    setup.map = map.as_ref().map(|rows| Map::Rows(rows.iter().enumerate().map(drawn).collect()));
    catalog::compile(&bot_options.book, &setup, bot_options.options.backend)
}

fn plays(planned: &Field, game: &Game, seat: usize) -> Result<Vec<Play>, Diagnostic> {
    let play = |json: &Json| match json {
        Json::Null => Some(Play::Nothing),
        _ => game.action(seat, json.as_str()?).ok().map(Play::Act),
    };
    planned.read("a list of this player's actions", |json| json_list(json, play))
}

/// The match once the bot has acted, with the positions before and after that action remembered.
fn after_own_action(mut state: Match, seat: usize, chosen: Option<Action>) -> Result<Match, Diagnostic> {
    state.remember_position()?;
    // Where others act in the same step, the bot cannot know what follows.
    if let Some(action) = chosen
        && state.acting().count() == 1
    {
        let mut plays = Plays::default();
        plays[seat] = Play::Act(action);
        // The step's random draws are made up, so a rule that fails in it is no error in the match.
        if state.advance_leniently(&mut plays, |_, _, _| {}).is_ok() {
            state.remember_position()?;
        }
    }
    Ok(state)
}

/// The chosen action if the referee allows it, and otherwise one of the referee's at random.
/// The two can disagree over a position that the bot never saw, such as one of a random opening.
fn kept_legal(
    chosen: Option<Action>,
    legal: &Field,
    game: &Game,
    seat: usize,
    rng: &mut Rng,
) -> Result<Option<Action>, Diagnostic> {
    let theirs = legal_texts(legal)?;
    if theirs.is_empty() || chosen.is_some_and(|action| theirs.contains(&game.action_name(action))) {
        return Ok(chosen);
    }
    let text = &theirs[rng.below(theirs.len())];
    let unknown = |_| legal.error(&format!("has {}, which is none of this player's actions", quoted(text)));
    game.action(seat, text).map(Some).map_err(unknown)
}

fn legal_texts(legal: &Field) -> Result<Vec<String>, Diagnostic> {
    let text = |entry: &Json| entry.as_str().or(entry["action"].as_str()).map(str::to_owned);
    legal.read("a list of texts, or of objects with an `action`", |json| json_list(json, text))
}

/// Checks that the referee and the bot find the same actions legal. If not, the bot has misread the state.
fn check_legal(legal: &Field, state: &mut Match, seat: usize) -> Result<(), Error> {
    let theirs = BTreeSet::from_iter(legal_texts(legal)?);
    let own: BTreeSet<String> =
        state.legal_actions(seat)?.into_iter().map(|action| state.game().action_name(action)).collect();
    let problem = match (theirs.difference(&own).next(), own.difference(&theirs).next()) {
        (Some(action), _) => format!("has {}, which is not legal in this state", quoted(action)),
        (_, Some(action)) => format!("lacks {}, which is legal in this state", quoted(action)),
        (None, None) => return Ok(()),
    };
    Err(legal.error(&problem).into())
}
