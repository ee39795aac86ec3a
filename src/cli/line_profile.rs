//! `bench --profile`: each line's share of the operations in random playouts.

use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use crate::base::diagnostic::wording::{clipped, printable, thousands};
use crate::base::diagnostic::{Error, Span};
use crate::engine::catalog::Options;
use crate::engine::{Game, Rng};
use crate::view::columns;

/// The text leaves out lines with a smaller share.
const LEAST_SHARE: f64 = 0.01;
const MAX_CHARACTERS: usize = 70;

pub(super) struct LineProfile {
    /// The busiest first. `None` stands for the engine's own work.
    lines: Vec<(Option<Span>, u64)>,
    steps: u64,
}

impl LineProfile {
    /// The game is compiled again, since counting slows it down.
    pub fn take(game: &str, mut options: Options, duration: Duration) -> Result<LineProfile, Error> {
        options.counts_operations = true;
        let game = Game::load_with(game, &options)?;
        let (mut rng, mut profile) =
            (Rng::new(options.seed.unwrap_or(0)), LineProfile { lines: Vec::new(), steps: 0 });
        let began = Instant::now();
        while profile.lines.is_empty() || began.elapsed() < duration {
            let mut state = game.start(rng.next())?;
            // The start is no step.
            state.take_operation_counts().for_each(drop);
            state.play_out(&mut rng, options.step_limit())?;
            profile.steps += state.steps();
            for (index, (line, count)) in state.take_operation_counts().enumerate() {
                match profile.lines.get_mut(index) {
                    Some((_, total)) => *total += count,
                    None => profile.lines.push((line.cloned(), count)),
                }
            }
        }
        profile.lines.retain(|&(_, count)| count > 0);
        profile.lines.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Ok(profile)
    }

    fn total(&self) -> u64 {
        self.lines.iter().map(|(_, count)| count).sum()
    }

    fn shares(&self) -> impl Iterator<Item = (Option<&Span>, f64)> {
        let total = self.total() as f64;
        self.lines.iter().map(move |(line, count)| (line.as_ref(), *count as f64 / total))
    }

    pub fn to_json(&self) -> Json {
        let entry = |(line, share): (Option<&Span>, f64)| json!({"file": line.map(|line| line.source().name()), "line": line.map(Span::line), "share": share});
        json!({"operations_per_step": self.total() / self.steps.max(1), "lines": self.shares().map(entry).collect::<Json>()})
    }

    pub fn to_text(&self) -> String {
        let row = |(line, share): (Option<&Span>, f64)| {
            let text = line.map_or("turns, results and other work of the engine", |line| {
                line.whole_lines().lines().next().unwrap_or_default()
            });
            let place = line.map(Span::file_and_line).unwrap_or_default();
            vec![
                format!("{:5.1}%", 100.0 * share),
                printable(&place),
                printable(&clipped(text.trim(), MAX_CHARACTERS)),
            ]
        };
        let rows: Vec<Vec<String>> =
            self.shares().take_while(|&(_, share)| share >= LEAST_SHARE).map(row).collect();
        let per_step = thousands(self.total() / self.steps.max(1));
        format!(
            "\nA step takes about {per_step} operations. A line's share leaves out the defs and effects that it uses.\n\n{}",
            columns(&rows, "  ")
        )
    }
}
