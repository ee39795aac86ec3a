//! Self-play whose figures are reported as they come in. It plays the same matches as `gridlaw balance`.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use serde_json::{Value as Json, json};

use super::SelfPlay;
use super::counts::{Counts, NamedAction};
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::Diagnostic;
use crate::base::statistics::counts_differ;
use crate::engine::Game;
use crate::engine::catalog::ConfiguredGame;
use crate::view::html::seat_colours;

const FIRST_REPORT_AFTER: Duration = Duration::from_millis(50);
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(250);

impl SelfPlay {
    /// Calls `report` with the figures so far, from time to time and at the end. One core is left free.
    pub fn play_live(
        &self,
        configured: &ConfiguredGame,
        cancellation: &Cancellation,
        report: impl Fn(Json) + Sync,
    ) -> Result<(), Diagnostic> {
        let game = &configured.game;
        let configured = &ConfiguredGame { max_steps: self.max_steps, ..configured.clone() };
        let progress = Mutex::new((Counts::new(game), Instant::now() + FIRST_REPORT_AFTER));
        // `Err(None)` stops the matches once they are cancelled.
        let play = |number: u64| {
            let mut counts = Counts::new(game);
            if let Err(failed) = self.play_one(configured, number, &mut counts, cancellation) {
                let occasion = format!("in the match with seed {}", failed.seed);
                return Err(Some(failed.error.diagnostics()[0].clone().during(&occasion)));
            }
            if cancellation.is_cancelled() {
                return Err(None);
            }
            let (total, next_report) = &mut *progress.lock().expect("no match panics");
            total.add(&counts);
            if total.games == self.games || Instant::now() >= *next_report {
                report(figures(game, total, self.games));
                *next_report = Instant::now() + TIME_BETWEEN_REPORTS;
            }
            Ok(())
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let played = match ThreadPoolBuilder::new().num_threads(cores.max(2) - 1).build() {
            Ok(pool) => pool.install(|| (0..self.games).par_bridge().try_for_each(play)),
            Err(_) => (0..self.games).try_for_each(play),
        };
        played.err().flatten().map_or(Ok(()), Err)
    }
}

fn figures(game: &Game, counts: &Counts, planned_games: u64) -> Json {
    let share = |label: String, colour: &str, count: u64| json!({"label": label, "colour": colour, "share": counts.share(count), "interval": counts.interval(count)});
    let (sides, colours) = (game.schema().sides(), seat_colours(game));
    let wins = sides.iter().zip(&counts.wins);
    let mut results: Vec<Json> = wins
        .map(|(side, &wins)| share(format!("{} wins", side.name), colours[side.seats[0]], wins))
        .collect();
    for (label, count) in
        [("lost", counts.losses), ("drawn", counts.draws), ("unfinished", counts.unfinished)]
    {
        results.extend((count > 0).then(|| share(label.to_owned(), "grey", count)));
    }
    let scores = sides.iter().zip(counts.mean_scores().unwrap_or_default());
    let actions = NamedAction::all_in(game);
    json!({
        "games": counts.games,
        "plannedGames": planned_games,
        "results": results,
        "isUneven": counts_differ(&counts.sides()),
        "meanSteps": counts.mean_steps(),
        "scores": scores.map(|(side, mean)| json!([side.name, mean])).collect::<Json>(),
        "actions": actions.iter().map(|action| json!([action.name, counts.action_share(action, None)])).collect::<Json>(),
    })
}
