use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::fault_notes::show_fault_notes;
use super::flags::{BotLimitFlags, MatchFlags};
use super::interrupt::Interrupt;
use super::output::{Outcome, print, print_json, remark, show};
use super::progress::Counter;
use super::saving::{ReplayFile, check_recording_path, refuse_one_path_for_both};
use crate::base::diagnostic::wording::{counted, names};
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::bots::{AgentKind, AgentSpec};
use crate::contest::files::write_whole;
use crate::contest::referee::{MatchConfig, MatchRunner, Recorder};
use crate::engine::catalog::{ConfiguredGame, unwritable};
use crate::engine::{Game, Rng};
use crate::view::html::ReplayContext;
use crate::view::style::{self, DIM, paint, plain};
use crate::view::{MatchSummary, explanation, match_json};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    game: String,
    /// One for each seat, or for each team: human, random, mcts[:iterations=N], mcts[:ms=N],
    /// search[:nodes=N], search[:ms=N], or PROTOCOL:COMMAND.
    /// NAME= in front names it
    #[arg(value_name = "AGENT", required = true)]
    agents: Vec<String>,
    /// Save the match as a script that `run` replays
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save a web page that replays the match
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Keep each program's standard error in this folder [default: beside the recording]
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Tell each step as it is played
    #[arg(long)]
    explain: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time: BotLimitFlags,
    #[command(flatten)]
    flags: MatchFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let interrupt = Interrupt::default();
    play(&arguments, &interrupt)?;
    interrupt.raise_if_pending();
    Ok(())
}

fn play(arguments: &Arguments, interrupt: &Interrupt) -> Outcome {
    let options = arguments.flags.options()?;
    let configured = ConfiguredGame::load(&arguments.game, &options)?;
    show(configured.game.map_warnings());
    let agents = arguments.agents.iter().map(|text| AgentSpec::from_argument(text));
    let agents: Vec<AgentSpec> = agents.collect::<Result<_, _>>()?;
    let (seated, limits) = (seat_agents(&agents, &configured.game)?, arguments.time.limits());
    agents.iter().try_for_each(|agent| agent.check(&configured))?;
    let agent_names: Vec<&str> = seated.iter().map(|agent| agent.name.as_str()).collect();
    let has_human = agents.iter().any(|agent| matches!(agent.kind, AgentKind::Human));

    if let (Some(recording), Some(page)) = (&arguments.record, &arguments.html) {
        refuse_one_path_for_both(recording, page)?;
    }
    let recorder = match &arguments.record {
        Some(path) => Some((Recorder::new(&configured, check_recording_path(path)?)?, path)),
        None => None,
    };
    let record = |runner: &MatchRunner| match &recorder {
        Some((recorder, path)) => {
            let recording = recorder.script(runner, &seated, limits);
            if recording.is_cut {
                remark(
                    "note: the recording has only the match's first steps, as a longer script could not be opened\n",
                );
            }
            write_whole(path, &recording.text)
        }
        None => Ok(()),
    };
    let seed = options.seed.unwrap_or_else(fresh_seed);
    let context = || ReplayContext {
        agents: seated.iter().map(|agent| Some(agent.name.clone())).collect(),
        opening_steps: 0,
        settings: configured.settings.clone(),
        seed: Some(seed),
    };
    let mut page = ReplayFile::at(arguments.html.as_deref(), context())?;
    let log_stem = log_stem(arguments)?;
    let config = MatchConfig {
        seed,
        limits,
        log_stem: log_stem.as_deref(),
        keeps_journal: true,
        ..MatchConfig::default()
    };
    let mut runner = MatchRunner::start(&configured, &seated, config)?;
    if arguments.record.is_some() || arguments.html.is_some() {
        interrupt.defer();
    }
    let mut summary = MatchSummary::default();
    let counter = (!has_human && !arguments.explain).then(|| Counter::new("playing step"));
    let played = loop {
        counter.iter().for_each(|counter| counter.show(runner.state().steps() + 1));
        summary.add_step(runner.state());
        page.add_step(runner.state());
        // A human player's view of the match goes to standard error, with the prompts.
        if has_human || (arguments.explain && arguments.json) {
            remark(&explanation(runner.state()));
        } else if arguments.explain {
            print(&explanation(runner.state()))?;
        }
        // A person may close the terminal at any prompt, and must not lose the match so far.
        if has_human && !runner.plays().is_empty() {
            record(&runner)?;
        }
        if interrupt.is_pending() {
            break Ok(());
        }
        match runner.step() {
            Ok(true) => {}
            Ok(false) => {
                let Some(kept) = runner.steps_after_undo() else { break Ok(()) };
                remark(&format!("Undone: step {} is next.\n", kept.len() + 1));
                // The agents begin afresh, since a program cannot be told to forget.
                drop(runner);
                runner = MatchRunner::start(&configured, &seated, MatchConfig { opening: &kept, ..config })?;
                (summary, page) =
                    (MatchSummary::default(), ReplayFile::at(arguments.html.as_deref(), context())?);
                for _ in &kept {
                    summary.add_step(runner.state());
                    page.add_step(runner.state());
                    runner.step()?;
                }
                runner.opening.clear();
                record(&runner)?;
            }
            Err(error) if runner.plays().is_empty() => return Err(error.into()),
            Err(error) => break Err(error),
        }
    };
    drop(counter);
    let recorded = record(&runner);
    let saved = page.save(played.as_ref().err());
    played.inspect_err(|_| remark(&format!("the match, with seed {}, could not go on:\n\n", runner.seed)))?;
    if arguments.json {
        print_json(&result_json(&mut runner, &agent_names)?)?;
    } else {
        let gap = if arguments.explain || has_human { "\n" } else { "" };
        print(&format!("{gap}{}\n{}", summary.render(&mut runner.state)?, line_up(&runner, &agent_names)))?;
    }
    show_fault_notes(&runner, &seated, log_stem.as_deref(), arguments.record.as_deref());
    recorded?;
    Ok(saved?)
}

/// The agent in each seat. `agents` has one for each seat, or else one for each team.
fn seat_agents<'a>(agents: &'a [AgentSpec], game: &Game) -> Result<Vec<&'a AgentSpec>, Diagnostic> {
    let (schema, given) = (game.schema(), agents.len());
    let (players, teams) = (&schema.players, &schema.teams);
    if given == players.len() || teams.is_empty() || teams.len() == players.len() {
        return MatchRunner::check_count(game, given).map(|()| agents.iter().collect());
    }
    if given == teams.len() {
        return Ok((0..players.len()).map(|seat| &agents[schema.side_of(seat)]).collect());
    }
    let message = format!(
        "this game needs {} or {}, but was given {given}",
        teams.len(),
        counted(players.len(), "agent")
    );
    Err(Diagnostic::new(Code::BadAgent, message).with_help(format!(
        "give one for each team, in this order: {}\nor one for each player, in this order: {}",
        names(teams.iter().map(|team| team.name.as_str())),
        names(players.iter().map(String::as_str)),
    )))
}

fn log_stem(arguments: &Arguments) -> Result<Option<PathBuf>, Diagnostic> {
    let Some(folder) = &arguments.logs else {
        return Ok(arguments.record.as_ref().map(|recording| recording.with_extension("")));
    };
    std::fs::create_dir_all(folder).map_err(|cause| unwritable(folder, &cause))?;
    let name = arguments.record.as_deref().and_then(Path::file_stem);
    Ok(Some(folder.join(name.unwrap_or("match".as_ref()))))
}

/// A random seed. The standard library seeds each `RandomState` from the system.
fn fresh_seed() -> u64 {
    Rng::sub_seed(RandomState::new().hash_one(()), 0)
}

fn result_json(runner: &mut MatchRunner, agents: &[&str]) -> Result<serde_json::Value, Error> {
    let mut result = match_json(&mut runner.state)?;
    result["seed"] = json!(runner.seed);
    for (seat, (player, agent)) in runner.state.game().players().iter().zip(agents).enumerate() {
        let fields = &mut result["players"][player];
        fields["agent"] = json!(agent);
        fields["remark"] = json!(Some(runner.remark(seat)).filter(|_| runner.state.forfeit(seat).is_some()));
    }
    Ok(result)
}

/// Who played each seat, and the seed, as in "r is mcts, g is random; seed 7".
fn line_up(runner: &MatchRunner, agents: &[&str]) -> String {
    let seats = agents.iter().enumerate();
    let seats: Vec<String> = seats
        .map(|(seat, agent)| {
            format!("{} is {}", style::player(runner.state.game().schema(), seat), plain(agent))
        })
        .collect();
    format!("  {}; {} {}\n", seats.join(", "), paint(DIM, "seed"), runner.seed)
}
