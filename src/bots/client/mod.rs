//! The other side of the protocols: an agent as somebody's bot.

mod field;
mod input;
mod json;
mod state;
mod tron;

pub(crate) use input::Input;
pub use json::JsonBot;

use super::protocol::Protocol;
use crate::agents::{Agent, Reply, Turn};

use crate::base::diagnostic::Error;
use crate::bots::AgentSpec;
use crate::engine::catalog::Options;
use crate::engine::{Action, Game, Match, Play};
use crate::lang::variants::Rulebook;

/// Reads what a referee writes, and answers it.
pub(crate) trait Bot {
    /// Reads up to the next prompt, and returns the line that answers it, or `None` if no prompt is left.
    fn answer(&mut self, input: &mut Input) -> Result<Option<String>, Error>;
}

/// What a bot is told on its command line.
pub(crate) struct BotOptions {
    pub book: Rulebook,
    pub options: Options,
    /// The built-in agent that chooses the actions.
    pub agent: AgentSpec,
    pub seed: u64,
}

impl BotOptions {
    pub fn into_bot(self, protocol: Protocol) -> Result<Box<dyn Bot>, Error> {
        Ok(match protocol {
            Protocol::HackerRank | Protocol::HackerRank15 => Box::new(tron::HackerRankBot::new(self)),
            Protocol::Waterloo => Box::new(tron::WaterlooBot::new(self)?),
            Protocol::Json | Protocol::JsonShort => Box::new(json::BuiltInJsonBot::new(self)?),
        })
    }

    fn start_agent(&self, seed: u64) -> Result<Box<dyn Agent>, Error> {
        let mut agent = self.agent.built_in()?;
        agent.start(seed);
        Ok(agent)
    }
}

/// What the agent chooses, if any action is legal.
fn choose(
    agent: &mut dyn Agent,
    seat: usize,
    known: &Match,
    planned: &[Play],
    forecast: &mut Match,
    max_steps: u64,
) -> Result<Option<Action>, Error> {
    if forecast.legal_actions(seat)?.is_empty() {
        return Ok(None);
    }
    let reply = agent.choose(&Turn::new(seat, known, planned, forecast, max_steps))?;
    Ok(if let Reply::Act(action) = reply { Some(action) } else { None })
}

/// The text of a reply. A referee takes silence for a fault, so a bot with no legal action still names one
/// of its own.
fn action_text(game: &Game, seat: usize, chosen: Option<Action>) -> String {
    let mut own = game.schema().rows.iter().enumerate().filter(|(_, row)| row.owners.contains(&seat));
    let action = chosen.or_else(|| own.find_map(|(row, _)| game.first_action_of(row)));
    action.map_or("-".to_owned(), |action| game.action_name(action))
}
