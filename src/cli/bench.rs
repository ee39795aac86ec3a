use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde_json::json;

use super::flags::{MatchFlags, at_least_one, with_threads};
use super::line_profile::LineProfile;
use super::output::{Outcome, print, print_json};
use super::playout_stats::PlayoutStats;
use crate::base::diagnostic::Error;
use crate::base::diagnostic::wording::{counted, thousands};
use crate::engine::Backend;
use crate::engine::Game;
use crate::engine::catalog::Options;
use crate::view::columns;
use crate::view::style::{BOLD, paint};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    game: String,
    /// How long to play
    #[arg(long, value_name = "S", default_value = "2", value_parser = duration)]
    seconds: Duration,
    /// How many threads to play on
    #[arg(long, value_name = "N", default_value = "1", value_parser = at_least_one::<NonZeroU16>)]
    jobs: NonZeroU16,
    /// How to run the rules
    #[arg(long, value_enum, default_value = "native")]
    backend: BackendName,
    /// Also show which lines of the rules take the time
    #[arg(long)]
    profile: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: MatchFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BackendName {
    /// Machine code, where that is possible
    Native,
    /// The interpreter, on optimised code
    Interpreter,
    /// The interpreter, on the rules as they were written
    Reference,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 0.5")
}

struct Measurement {
    game: Game,
    stats: PlayoutStats,
    /// The time from loading the rule file to the end of the first playout.
    first_playout: Duration,
    /// The time from loading the rule file to the end of the second playout, when any machine code has been
    /// made.
    full_speed: Duration,
    playouts_per_second: f64,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let measured = measure(&arguments)?;
    let profile = arguments
        .profile
        .then(|| LineProfile::take(&arguments.game, options(&arguments)?, arguments.seconds / 4))
        .transpose()?;
    if arguments.json {
        let mut json = measured.to_json(&arguments);
        if let Some(profile) = profile {
            json["profile"] = profile.to_json();
        }
        print_json(&json)
    } else {
        print(&(measured.to_text(&arguments) + &profile.map(|profile| profile.to_text()).unwrap_or_default()))
    }
}

fn options(arguments: &Arguments) -> Result<Options, Error> {
    Ok(arguments.flags.options()?.backend(match arguments.backend {
        BackendName::Native => Backend::Auto,
        BackendName::Interpreter => Backend::Interpreter,
        BackendName::Reference => Backend::Reference,
    }))
}

fn measure(arguments: &Arguments) -> Result<Measurement, Error> {
    let (loading, options) = (Instant::now(), options(arguments)?);
    let game = Game::load_with(&arguments.game, &options)?;
    let (seed, max_steps) = (options.seed.unwrap_or(0), options.step_limit());
    PlayoutStats::take(&game, seed, max_steps, Duration::ZERO)?;
    let first_playout = loading.elapsed();
    game.expect_heavy_use();
    PlayoutStats::take(&game, seed, max_steps, Duration::ZERO)?;
    let full_speed = loading.elapsed();

    let playing = Instant::now();
    let play =
        |job: u16| PlayoutStats::take(&game, seed.wrapping_add(job.into()), max_steps, arguments.seconds);
    let jobs = (0..arguments.jobs.get()).into_par_iter().with_max_len(1);
    let parts: Vec<PlayoutStats> =
        with_threads(Some(arguments.jobs), || jobs.map(play).collect::<Result<_, _>>())??;
    let stats = parts.into_iter().reduce(PlayoutStats::merge).unwrap_or_default();
    let playouts_per_second = stats.matches as f64 / playing.elapsed().as_secs_f64();
    Ok(Measurement { game, stats, first_playout, full_speed, playouts_per_second })
}

impl Measurement {
    fn backend_name(&self, arguments: &Arguments) -> &'static str {
        match arguments.backend {
            BackendName::Native if self.game.has_machine_code() => "native",
            BackendName::Native | BackendName::Interpreter => "interpreter",
            BackendName::Reference => "reference",
        }
    }

    fn to_json(&self, arguments: &Arguments) -> serde_json::Value {
        let (stats, schema) = (&self.stats, self.game.schema());
        let seats = (0..schema.players.len()).map(|seat| stats.share(stats.wins[schema.side_of(seat)]));
        let teams = schema.teams.iter().zip(&stats.wins).map(|(team, &wins)| (&team.name, stats.share(wins)));
        json!({
            "game": arguments.game,
            "playouts_per_second": self.playouts_per_second,
            "mean_steps": stats.share(stats.steps),
            "win_share": seats.collect::<Vec<_>>(),
            "team_win_share": teams.collect::<serde_json::Value>(),
            "draw_share": stats.share(stats.draws),
            "unfinished_share": stats.share(stats.unfinished),
            "playouts": stats.matches,
            "backend": self.backend_name(arguments),
            "jobs": arguments.jobs,
            "first_playout_ms": self.first_playout.as_secs_f64() * 1000.0,
            "full_speed_ms": self.full_speed.as_secs_f64() * 1000.0,
        })
    }

    fn to_text(&self, arguments: &Arguments) -> String {
        let stats = &self.stats;
        let percent = |what: String, count: u64| vec![what, format!("{:.1}%", 100.0 * stats.share(count))];
        let mut rows = vec![
            vec!["playouts a second".to_owned(), thousands(self.playouts_per_second.round() as u64)],
            vec!["mean steps".to_owned(), format!("{:.1}", stats.share(stats.steps))],
        ];
        let sides = self.game.schema().sides().into_iter().zip(&stats.wins);
        rows.extend(sides.map(|(side, &wins)| percent(format!("{} wins", side.name), wins)));
        rows.push(percent("draws".to_owned(), stats.draws));
        rows.extend((stats.unfinished > 0).then(|| percent("unfinished".to_owned(), stats.unfinished)));
        rows.push(vec!["first playout after".to_owned(), format!("{:.1?}", self.first_playout)]);
        rows.push(vec!["full speed after".to_owned(), format!("{:.1?}", self.full_speed)]);
        let (playouts, threads) =
            (counted(stats.matches, "random playout"), counted(arguments.jobs.get(), "thread"));
        format!(
            "{}: {playouts}, {}, {threads}\n\n{}",
            paint(BOLD, self.game.title()),
            self.backend_name(arguments),
            columns(&rows, "  ")
        )
    }
}
