use super::flags::GameFlags;
use super::flags::protocols;
use super::output::{Outcome, is_closed, print};
use crate::base::diagnostic::{Code, Diagnostic, Source};
use crate::bots::client::{BotOptions, Input};
use crate::bots::protocol::Protocol;
use crate::bots::{AgentKind, AgentSpec, STARTER};
use crate::engine::catalog::read_rulebook;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    #[arg(required_unless_present = "starter")]
    game: Option<String>,
    /// What the referee speaks
    #[arg(long, value_name = "P", default_value = "json", value_parser = protocols())]
    protocol: Protocol,
    /// Who chooses the actions: random, mcts[:iterations=N], mcts[:ms=N], search[:nodes=N] or search[:ms=N]
    #[arg(long, value_name = "A", default_value = "mcts")]
    agent: String,
    /// Change a param, or a row's argument. Over json, the referee sends its own
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// The seed of the agent's random draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print a bot in Python to start your own from
    #[arg(long, exclusive = true)]
    starter: bool,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let Some(game) = &arguments.game else { return print(STARTER) };
    if arguments.protocol.is_json() && !arguments.settings.is_empty() {
        return Err(Diagnostic::new(Code::BadValue, "over `json`, a bot gets its settings from the referee")
            .with_help("give `--set` only to `play` or `arena`")
            .into());
    }
    let bot_options = BotOptions {
        agent: built_in_agent(&arguments.agent)?,
        book: read_rulebook(&Source::of_game(game)?)?,
        options: GameFlags { settings: arguments.settings, map: None }.options()?,
        seed: arguments.seed,
    };
    let mut bot = bot_options.into_bot(arguments.protocol)?;
    let mut input = Input::standard()?;
    while !is_closed()
        && let Some(answer) = bot.answer(&mut input)?
    {
        print(&format!("{answer}\n"))?;
    }
    Ok(())
}

fn built_in_agent(text: &str) -> Result<AgentSpec, Diagnostic> {
    let agent = AgentSpec::from_argument(text)?;
    let why = match agent.kind {
        AgentKind::Random | AgentKind::Mcts(_) | AgentKind::Search(_) => return Ok(agent),
        AgentKind::Human => "a person would need the input that the referee has",
        AgentKind::Program(..) => "a program is a bot already",
    };
    Err(Diagnostic::new(Code::BadAgent, "`bot` plays only as `random`, `mcts` or `search`")
        .label(&agent.written, why)
        .with_help("give this agent to `gridlaw play` instead"))
}
