//! The command line: one file for each command.

mod allocator;
mod animation;
mod arena;
mod balance;
mod bench;
mod bot;
mod check;
mod completions;
mod fault_notes;
mod flags;
mod fmt;
mod games;
mod interrupt;
mod judge;
mod line_profile;
mod lsp;
mod output;
mod perft;
mod play;
mod playout_stats;
mod position;
mod progress;
mod run;
mod saving;
mod solve;
mod studio;
mod table;
mod test;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::diagnostic::wording::printable;
use crate::bots::program;
use output::{Failure, Outcome};

/// A rules language and engine for turn-based grid games.
///
/// GAME is a shipped game's name (see `gridlaw games`) or the path of a rule file.
/// A FILE of `-` is standard input.
#[derive(Parser)]
#[command(name = "gridlaw", version, max_term_width = 100)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Edit a game and play it at once, in a browser
    Studio(studio::Arguments),
    /// Play a scripted match
    Run(run::Arguments),
    /// Find the mistakes in rule files and scripts
    Check(check::Arguments),
    /// Run the `test` blocks of rule files, and the `expect` lines of scripts
    Test(test::Arguments),
    /// Lay out rule files and scripts in the standard style
    Fmt(fmt::Arguments),
    /// Print a game's action-dispatch table
    Table(table::Arguments),
    /// List the shipped games, or print one's rule file
    Games(games::Arguments),
    /// Referee one match between people, built-in agents or programs
    Play(play::Arguments),
    /// Run a tournament, and rate the agents
    Arena(arena::Arguments),
    /// See how even a game is, and what a change to its rules does
    Balance(balance::Arguments),
    /// Find the exact value of a small game, and the best way to play it
    Solve(solve::Arguments),
    /// Act as a bot, on standard input and output
    Bot(bot::Arguments),
    /// Answer cases in the battle's online-judge format
    Judge(judge::Arguments),
    /// List the legal actions in a HackerRank position, or play some
    Position(position::Arguments),
    /// Count the sequences of legal steps of a given length
    Perft(perft::Arguments),
    /// Serve an editor, as a language server on standard input and output
    Lsp(lsp::Arguments),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Arguments),
    /// Measure random playouts per second
    Bench(bench::Arguments),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    allocator::fit_to_address_limit();
    // Only the referee starts a supervisor, so `keeper` is left out of the help and the completions.
    let outcome = if std::env::args_os().skip(1).eq(["keeper"]) {
        program::supervise().map_err(Failure::from)
    } else {
        run_command(read_command_line().command)
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run_command(command: Command) -> Outcome {
    match command {
        Command::Studio(arguments) => studio::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Test(arguments) => test::run(arguments),
        Command::Fmt(arguments) => fmt::run(arguments),
        Command::Table(arguments) => table::run(arguments),
        Command::Games(arguments) => games::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Arena(arguments) => arena::run(arguments),
        Command::Balance(arguments) => balance::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Bot(arguments) => bot::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Position(arguments) => position::run(arguments),
        Command::Perft(arguments) => perft::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
        Command::Lsp(_) => lsp::run(),
        Command::Bench(arguments) => bench::run(arguments),
    }
}

/// Parses the arguments. A usage error quotes them, so its text is made from a copy without escape
/// characters.
fn read_command_line() -> CommandLine {
    CommandLine::try_parse().unwrap_or_else(|error| {
        let visible = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        CommandLine::try_parse_from(visible).err().unwrap_or(error).exit()
    })
}
