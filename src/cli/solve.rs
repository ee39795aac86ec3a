use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Json, json};

use super::flags::{GameFlags, at_least_one};
use super::output::{Outcome, print_json, print_plain, show};
use super::progress::Counter;
use crate::agents::solver::{Limits, Solution, solve};
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic, Error, Source};
use crate::engine::catalog::{Options, read_rulebook};
use crate::engine::script::Script;
use crate::engine::{Game, Match, Play};
use crate::view::play_name;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    game: String,
    /// Solve the position at the end of this script, and not the start
    #[arg(long, value_name = "SCRIPT")]
    from: Option<PathBuf>,
    /// Give up rather than use more memory, in MiB
    #[arg(long, value_name = "N", default_value = "1024", value_parser = at_least_one::<NonZeroU32>)]
    memory_mb: NonZeroU32,
    /// Give up after this long
    #[arg(long, value_name = "N", default_value = "60", value_parser = at_least_one::<NonZeroU32>)]
    seconds: NonZeroU32,
    /// Print the value and the strategy as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: GameFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let (rules, options) = (Source::of_game(&arguments.game)?, arguments.flags.options()?);
    let position =
        arguments.from.as_deref().map(|script| position_after(script, &rules, &options)).transpose()?;
    let game = match &position {
        Some(position) => position.game().clone(),
        None => Game::branching_on_draws(&rules, &options)?,
    };
    show(game.map_warnings());
    let limits =
        Limits { memory_mb: arguments.memory_mb.get().into(), seconds: arguments.seconds.get().into() };
    let counter = Counter::new("solving position");
    let solution = solve(&game, position, limits, &|positions| counter.show(positions as u64))?;
    drop(counter);
    if arguments.json {
        print_json(&to_json(&solution, &game))
    } else {
        print_plain(&to_text(&solution, &game))
    }
}

fn position_after(script: &Path, rules: &Source, options: &Options) -> Result<Match, Error> {
    let position = Script::end_for_branching(&Source::read(script)?, options)?;
    if position.game().digest() != read_rulebook(rules)?.lineage.digest() {
        let (played, asked) = (position.game().source().name(), rules.name());
        let message =
            format!("`{}` plays `{played}`, whose rules are not those of `{asked}`", script.display());
        let help = "name the same game here and in the script's `play` line";
        return Err(Diagnostic::new(Code::WrongFile, message).with_help(help).into());
    }
    Ok(position)
}

fn plan_name(game: &Game, plan: &[Play]) -> String {
    plan.iter().map(|&play| play_name(game, play)).collect::<Vec<_>>().join(" ")
}

fn to_json(solution: &Solution, game: &Game) -> Json {
    let mut strategies = Map::new();
    for strategy in &solution.strategies {
        let plans =
            strategy.plans.iter().map(|(plan, probability)| (plan_name(game, plan), json!(probability)));
        strategies.insert(game.players()[strategy.seat].clone(), Json::Object(plans.collect()));
    }
    json!({"value": solution.value, "strategy": strategies, "positions": solution.positions, "starts": solution.starts})
}

fn to_text(solution: &Solution, game: &Game) -> String {
    let schema = game.schema();
    let first = schema.team_of(0).map_or(&schema.players[0], |team| &schema.teams[team].name);
    let meaning = match solution.value {
        1.0 => format!("{first} wins"),
        -1.0 => format!("{first} loses"),
        0.0 if schema.turns_alternate && !game.has_chance() && solution.starts == 1 => {
            "it is a draw".to_owned()
        }
        0.0 => format!("{first} wins as often as it loses"),
        value if value > 0.0 => format!("{first} wins more often than it loses"),
        _ => format!("{first} loses more often than it wins"),
    };
    let mut text = format!("The value is {}: with best play, {meaning}.\n", solution.value);
    for strategy in &solution.strategies {
        text += &format!("\n{} plays\n", schema.players[strategy.seat]);
        for (plan, probability) in &strategy.plans {
            text += &format!("  {:>7.3}%  {}\n", 100.0 * probability, plan_name(game, plan));
        }
    }
    if solution.starts > 1 {
        text += &format!(
            "\nThat is the mean over {}. `--from` solves one of them.\n",
            counted(solution.starts, "random start")
        );
    }
    text + &format!(
        "\nSolved in {}. A win counts 1, a draw 0 and a loss -1.\n",
        counted(solution.positions, "position")
    )
}
