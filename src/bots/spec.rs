//! How an agent is written: `random`, `mcts:ms=100`, `alice=json:python3 bot.py`.

use std::path::Path;
use std::time::Duration;

use super::program::{self, BotCommand};
use super::protocol::Protocol;
use crate::agents::{Agent, Budget, Human, Mcts, Random, Search};
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::wording::{closest, quoted, series, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Error, Source, Span};
use crate::bots::SeatConfig;

use crate::engine::catalog::ConfiguredGame;
use crate::lang::syntax::{curly_quotes, is_curly_quote};

const BUILT_IN: [&str; 4] = ["human", "random", "mcts", "search"];
const DEFAULT_ITERATIONS: u64 = 1000;
const DEFAULT_TIME: Duration = Duration::from_millis(100);
const MAX_BUDGET: u64 = 1_000_000_000;
/// The help for curly quotes in an agent.
pub(super) const STRAIGHT_QUOTES: &str =
    "use straight quotes, and only within a command, as in `json:python3 \"my bot.py\"`";

/// Makes a built-in agent, written as on the command line: `random`, `mcts:iterations=200`, `search:ms=50` and so on.
///
/// ```
/// use gridlaw::{Game, Options, Play, ask, built_in_agent};
///
/// let game = Game::load("connect_four")?;
/// let mut state = game.start(0)?;
/// for column in [3, 0, 3, 0, 3] {
///     state.step_numbers(&[Some(column)])?;
/// }
/// let plan = ask(built_in_agent("mcts")?.as_mut(), &state, 1, &Options::new())?;
/// assert_eq!(plan, [Play::Act(game.action(1, "Drop(3)")?)]);
/// # Ok::<(), gridlaw::Error>(())
/// ```
pub fn built_in_agent(text: &str) -> Result<Box<dyn Agent>, Error> {
    Ok(AgentSpec::from_argument(text)?.built_in()?)
}

#[derive(Clone)]
pub(crate) struct AgentSpec {
    /// The name before `=`. An agent without one is named by its whole text.
    pub name: String,
    /// The agent as it was written, without a name.
    pub written: Span,
    pub kind: AgentKind,
}

#[derive(Clone)]
pub(crate) enum AgentKind {
    Human,
    Random,
    Mcts(Budget),
    Search(Budget),
    Program(Protocol, BotCommand),
}

impl AgentKind {
    /// How long it thinks, if it is one of the built-in searches.
    pub fn budget(&self) -> Option<Budget> {
        if let AgentKind::Mcts(budget) | AgentKind::Search(budget) = self { Some(*budget) } else { None }
    }
}

impl AgentSpec {
    /// Reads an argument of the command line.
    pub fn from_argument(text: &str) -> Result<AgentSpec, Diagnostic> {
        AgentSpec::read(&Source::new("AGENT", text).whole(), Path::new("."))
    }

    /// The relative paths in a command count from `folder`.
    pub fn read(text: &Span, folder: &Path) -> Result<AgentSpec, Diagnostic> {
        let (name, written) = match split(text, '=') {
            (name, Some(written)) if !name.text().contains(':') => (name, written),
            _ => (trimmed(text), trimmed(text)),
        };
        if name.text().is_empty() && !written.text().is_empty() {
            return Err(bad_agent("this agent's name is empty", text, "nothing before `=`")
                .with_help("write a name, as in `alice=random`, or leave out the `=`"));
        }
        Ok(AgentSpec { name: name.text().to_owned(), kind: kind(&written, folder)?, written })
    }

    /// Finds out, before any match, whether this agent can play the game at all.
    pub fn check(&self, configured: &ConfiguredGame) -> Result<(), Diagnostic> {
        match &self.kind {
            AgentKind::Program(protocol, _) => protocol.check_fit(configured),
            _ => Ok(()),
        }
    }

    /// Makes a built-in agent. It is an error if the agent needs a terminal or a process.
    pub fn built_in(&self) -> Result<Box<dyn Agent>, Diagnostic> {
        self.built_in_until(&Cancellation::default())
    }

    /// Like [`AgentSpec::built_in`], for an agent whose thinking can be cut short.
    pub fn built_in_until(&self, cancellation: &Cancellation) -> Result<Box<dyn Agent>, Diagnostic> {
        match &self.kind {
            AgentKind::Random => Ok(Box::new(Random::default())),
            AgentKind::Mcts(budget) => Ok(Box::new(Mcts::new(*budget, cancellation))),
            AgentKind::Search(budget) => Ok(Box::new(Search::new(*budget, cancellation))),
            AgentKind::Human | AgentKind::Program(..) => Err(bad_agent(
                "only `random`, `mcts` and `search` can play here",
                &self.written,
                "needs a terminal or a process",
            )
            .with_help("give this agent to `gridlaw play` instead")),
        }
    }

    /// Makes the agent for one match. A program that cannot be started is an error, here or at its first turn.
    pub fn seat(&self, config: SeatConfig) -> Result<Box<dyn Agent>, Error> {
        match &self.kind {
            AgentKind::Program(protocol, command) => program::seat(*protocol, command, config),
            AgentKind::Human => Ok(Box::new(Human::default())),
            AgentKind::Random | AgentKind::Mcts(_) | AgentKind::Search(_) => Ok(self.built_in()?),
        }
    }
}

fn kind(written: &Span, folder: &Path) -> Result<AgentKind, Diagnostic> {
    let (word, rest) = split(written, ':');
    let protocol = Protocol::named(word.text());
    match (word.text(), protocol, rest) {
        ("human", _, None) => Ok(AgentKind::Human),
        ("random", _, None) => Ok(AgentKind::Random),
        ("mcts", _, None) => Ok(AgentKind::Mcts(Budget::Count(DEFAULT_ITERATIONS))),
        ("mcts", _, Some(option)) => Ok(AgentKind::Mcts(budget(&option, "mcts", "iterations")?)),
        ("search", _, None) => Ok(AgentKind::Search(Budget::Time(DEFAULT_TIME))),
        ("search", _, Some(option)) => Ok(AgentKind::Search(budget(&option, "search", "nodes")?)),
        (name @ ("human" | "random"), _, Some(option)) => {
            Err(bad_agent(format!("`{name}` takes no option"), &option, "not understood")
                .with_help(format!("write just `{name}`")))
        }
        (_, Some(protocol), Some(command)) if !command.text().is_empty() => {
            Ok(AgentKind::Program(protocol, BotCommand::read(&command, folder)?))
        }
        (name, Some(_), _) => Err(bad_agent(
            format!("`{name}` is a protocol, and needs a command"),
            &word,
            "no command follows",
        )
        .with_help(format!("write it like `{name}:'python3 bot.py'`"))),
        (name, ..) if name.starts_with(is_curly_quote) => {
            Err(curly_quotes(written).with_help(STRAIGHT_QUOTES))
        }
        _ => Err(unknown(&word)),
    }
}

fn unknown(word: &Span) -> Diagnostic {
    let protocols = Protocol::ALL.map(Protocol::name);
    let help = match closest(word.text(), BUILT_IN.into_iter().chain(protocols)) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!(
            "write `human`, `random`, `mcts` or `search`; for a program, put its protocol first, as in `json:'python3 bot.py'`\n\
             the protocols are {}",
            series(protocols.map(quoted), "and")
        ),
    };
    bad_agent(format!("there is no agent or protocol called {}", quoted(word.text())), word, "not known")
        .with_help(help)
}

/// `unit` is the name of what `agent` counts.
fn budget(option: &Span, agent: &str, unit: &str) -> Result<Budget, Diagnostic> {
    let unknown_option = || {
        bad_agent(
            format!("{} is not an option of `{agent}`", quoted(option.text())),
            option,
            "not understood",
        )
        .with_help(format!("write `{agent}:{unit}=1000` or `{agent}:ms=100`"))
    };
    let (key, Some(digits)) = split(option, '=') else { return Err(unknown_option()) };
    let amount = || {
        let amount = digits.text().replace('_', "").parse().ok();
        amount.filter(|amount| (1..=MAX_BUDGET).contains(amount)).ok_or_else(|| {
            bad_agent(
                format!("`{}` cannot be {}", key.text(), quoted(digits.text())),
                &digits,
                "not a whole number in range",
            )
            .with_help(format!("write one number from 1 to {}", thousands(MAX_BUDGET)))
        })
    };
    match key.text() {
        key if key == unit => Ok(Budget::Count(amount()?)),
        "ms" => Ok(Budget::Time(Duration::from_millis(amount()?))),
        _ => Err(unknown_option()),
    }
}

fn bad_agent(message: impl Into<String>, span: &Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::BadAgent, message).label(span, label)
}

/// What stands before the first `mark`, and what stands after it, if there is one.
fn split(span: &Span, mark: char) -> (Span, Option<Span>) {
    match span.text().find(mark) {
        Some(at) => (trimmed(&span.part(0..at)), Some(trimmed(&span.part(at + 1..span.text().len())))),
        None => (trimmed(span), None),
    }
}

fn trimmed(span: &Span) -> Span {
    let text = span.text().trim_end();
    span.part(text.len() - text.trim_start().len()..text.len())
}
