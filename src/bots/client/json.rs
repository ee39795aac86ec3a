//! A bot for the protocols `json` and `json-short`, which rebuilds the game and each state from the messages.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::field::{self, Field};
use super::{Bot, BotOptions, Input, action_text, choose, state};
use crate::agents::Agent;
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::diagnostic::{Diagnostic, Error, Source, Span};
use crate::base::value::json_list;
use crate::bots::protocol::messages::VERSION;
use crate::engine::catalog::{self, Options};
use crate::engine::{Action, Backend, Game, Match, Play, Plays, Rng};
use crate::lang::variants::Rulebook;

/// The bot's side of the protocols `json` and `json-short`: it lets any [`Agent`] play under a referee.
///
/// The caller passes it each line that the referee writes, and prints each answer as a line.
///
/// ```no_run
/// use gridlaw::{Game, JsonBot, Options, built_in_agent};
///
/// let mut agent = built_in_agent("search")?;
/// let mut bot = JsonBot::new(&Game::load("tron")?, &Options::new())?;
/// for line in std::io::stdin().lines().map_while(Result::ok) {
///     if let Some(answer) = bot.answer(&line, agent.as_mut())? {
///         println!("{answer}");
///     }
/// }
/// # Ok::<(), gridlaw::Error>(())
/// ```
pub struct JsonBot {
    book: Rulebook,
    options: Options,
    /// The current match, or `None` before the start message.
    seated: Option<SeatedBot>,
    lines_read: usize,
    has_ended: bool,
}

/// The bot's data for the match that it is playing.
struct SeatedBot {
    /// The match at its start.
    fresh: Match,
    /// Holds the positions that the bot has seen or led to, for a game with `remember`. No message has them.
    history: Match,
    seat: usize,
    max_steps: u64,
    /// Replaces the match's own random draws, which the protocol does not reveal.
    rng: Rng,
}

impl JsonBot {
    /// The referee must have the same rules as `game`. The settings and the map come from the referee.
    ///
    /// Of the options, the seed and the back end count. The seed decides the agent's draws.
    pub fn new(game: &Game, options: &Options) -> Result<JsonBot, Error> {
        Ok(JsonBot::for_rules(game.rulebook()?, options.clone()))
    }

    fn for_rules(book: Rulebook, options: Options) -> JsonBot {
        JsonBot { book, options, seated: None, lines_read: 0, has_ended: false }
    }

    /// Reads one line from the referee. If it is a turn, gives the line to answer with, without its line end.
    pub fn answer(&mut self, line: &str, agent: &mut dyn Agent) -> Result<Option<String>, Error> {
        let line = Source::fragment("<referee>", line.trim_end().to_owned(), self.lines_read, 0).whole();
        self.lines_read += 1;
        if line.text().is_empty() { Ok(None) } else { self.read_message(&line, agent) }
    }

    fn read_message(&mut self, line: &Span, agent: &mut dyn Agent) -> Result<Option<String>, Error> {
        let json = field::parse(line)?;
        let message = Field::message(&json, line);
        match (message.get("type")?.text()?, &mut self.seated) {
            ("start", _) => self.seated = Some(SeatedBot::new(&message, &self.book, &self.options, agent)?),
            ("turn", Some(seated)) => return seated.answer(&message, agent).map(Some),
            ("turn", None) => return Err(message.error("is a turn, but no start came before it").into()),
            ("end", _) => self.has_ended = true,
            _ => {}
        }
        Ok(None)
    }
}

/// A [`JsonBot`] with a built-in agent.
pub(super) struct BuiltInJsonBot {
    bot: JsonBot,
    agent: Box<dyn Agent>,
}

impl BuiltInJsonBot {
    pub fn new(BotOptions { book, options, agent, seed }: BotOptions) -> Result<BuiltInJsonBot, Error> {
        Ok(BuiltInJsonBot { bot: JsonBot::for_rules(book, options.seed(seed)), agent: agent.built_in()? })
    }
}

impl Bot for BuiltInJsonBot {
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error> {
        while !self.bot.has_ended
            && let Some(line) = input.filled_line()?
        {
            if let Some(answer) = self.bot.read_message(&line, self.agent.as_mut())? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }
}

impl SeatedBot {
    fn new(
        start: &Field,
        book: &Rulebook,
        options: &Options,
        agent: &mut dyn Agent,
    ) -> Result<SeatedBot, Error> {
        check_agreement(start, book)?;
        let game = &compile_game(start, book, options.backend)?;
        let one_of = format!("one of {}", names(game.players().iter().map(String::as_str)));
        let seat = start.get("you")?.read(&one_of, |name| game.schema().seat(name.as_str()?))?;
        let mut rng = Rng::new(Rng::sub_seed(options.seed.unwrap_or(0), seat as u64));
        agent.start(rng.next());
        let fresh = Match::set_up(game, rng.next(), false)?;
        Ok(SeatedBot {
            history: fresh.clone(),
            fresh,
            seat,
            max_steps: start.get("max_steps")?.read("a number of steps", Json::as_u64)?,
            rng,
        })
    }

    fn answer(&mut self, turn: &Field, agent: &mut dyn Agent) -> Result<String, Error> {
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
        let mut chosen = choose(agent, seat, &known, &planned, &mut forecast, self.max_steps)?;
        if forecast.has_history() {
            chosen = kept_legal(chosen, &legal, game, seat, &mut self.rng)?;
            self.history = after_own_action(forecast, seat, chosen)?;
        }
        Ok(action_text(game, seat, chosen))
    }
}

/// Refuses a referee with another version of the protocol, or other rules.
fn check_agreement(start: &Field, book: &Rulebook) -> Result<(), Diagnostic> {
    let version = start.get("version")?;
    if *version.json != VERSION {
        return Err(version
            .is_not(&VERSION.to_string())
            .with_help("use the same release of gridlaw as the referee"));
    }
    let theirs = start.get("digest")?;
    if theirs.text()? != book.lineage.digest() {
        let (title, own) = (quoted(start.get("title")?.text()?), quoted(book.source.name()));
        return Err(theirs
            .error(&format!("says that the referee's rules, {title}, are not those of {own}"))
            .with_help("give the bot the same game as the referee"));
    }
    Ok(())
}

/// The bot's own rules, with the referee's settings and map.
fn compile_game(start: &Field, book: &Rulebook, backend: Backend) -> Result<Game, Error> {
    let settings = start.get("settings")?.texts()?;
    let rows = |json| json_list(json, Json::as_str).filter(|rows| !rows.is_empty());
    let map = start.get("map")?.given().map(|map| map.read("null, or a list of rows", rows)).transpose()?;
    catalog::compile_as_written(book, &settings, map.as_deref(), backend)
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
