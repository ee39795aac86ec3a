//! Plays matches between agents, through `gridlaw play`.

use serde_json::Value;

use crate::support::{RunOutput, Workspace};

pub struct PlayCommand {
    pub workspace: Workspace,
    game: String,
}

impl PlayCommand {
    pub fn shipped(game: &str) -> PlayCommand {
        PlayCommand { workspace: Workspace::new(), game: game.to_owned() }
    }

    pub fn with_rules(rules: &str) -> PlayCommand {
        let command = PlayCommand::shipped("game.rules");
        command.workspace.write(&command.game, format!("game \"Test\"\n{rules}"));
        command
    }

    pub fn variant_of(parent: &str, rules: &str) -> PlayCommand {
        let command = PlayCommand::shipped("game.rules");
        command.workspace.write(&command.game, format!("game \"Test\" extends {parent}\n{rules}"));
        command
    }

    /// `arguments` are the agents and any flags, with blanks between them.
    pub fn run(&self, arguments: &str, seed: u64) -> RunOutput {
        let seed = seed.to_string();
        let mut words = vec!["play", &self.game, "--json", "--seed", &seed];
        words.extend(arguments.split(' '));
        self.workspace.run(&words)
    }

    /// The JSON results of `matches` matches, with the seeds 0, 1, 2 and so on.
    pub fn play(&self, arguments: &str, matches: u64) -> Vec<Value> {
        (0..matches).map(|seed| self.run(arguments, seed).json()).collect()
    }
}

pub fn wins(results: &[Value], player: &str) -> usize {
    results.iter().filter(|result| result["winner"] == player).count()
}

/// A player's stat at the end of each match.
pub fn stats(results: &[Value], player: &str, stat: &str) -> Vec<i64> {
    results.iter().map(|result| result["players"][player]["stats"][stat].as_i64().unwrap()).collect()
}

pub fn share(values: &[i64], wanted: i64) -> f64 {
    values.iter().filter(|&&value| value == wanted).count() as f64 / values.len() as f64
}
