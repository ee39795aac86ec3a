//! The standings, for the terminal.

use super::cross_table::cross_table;
use super::sequential_test::SequentialTest;
use super::standings::Row;
use super::{Scoreboard, Shard};
use crate::base::diagnostic::wording::{clipped, counted, thousands};
use crate::base::statistics::{SprtPlan, Verdict};
use crate::engine::Forfeit;
use crate::view::aligned;
use crate::view::style::{BAD, BOLD, DIM, paint, plain};

const MAX_NAME: usize = 40;

pub(crate) fn standings_text(scoreboard: &Scoreboard) -> String {
    let rows = scoreboard.standings.rows();
    let mut sections = vec![heading(scoreboard), ratings_table(scoreboard, &rows)];
    sections.push(cross_table(scoreboard, &rows));
    sections.extend(forfeits_table(scoreboard, &rows));
    sections.push(totals(scoreboard));
    sections.extend(scoreboard.sequential_test.as_ref().map(|test| verdict(scoreboard, test)));
    sections.join("\n")
}

fn heading(scoreboard: &Scoreboard) -> String {
    let manifest = &scoreboard.manifest;
    let mut text = format!("{}: ", paint(BOLD, &manifest.title));
    text += &match scoreboard.missing() {
        0 => counted(scoreboard.games(), "game"),
        _ => format!("{} of {}", thousands(scoreboard.games()), counted(scoreboard.scheduled(), "game")),
    };
    if manifest.maps.len() > 1 {
        text += &format!(" on {}", counted(manifest.maps.len(), "map"));
    }
    if let Some(steps) = manifest.opening_steps {
        text += &format!(", openings of {}", counted(steps, "step"));
    }
    if let Some(name) = &manifest.gauntlet {
        text += &format!(", gauntlet of {}", plain(&clipped(name, MAX_NAME)));
    }
    if scoreboard.shard != Shard::WHOLE {
        text += &format!(", shard {}", scoreboard.shard);
    }
    format!("{text}, seed {}\n", manifest.seed)
}

fn ratings_table(scoreboard: &Scoreboard, rows: &[Row]) -> String {
    let has_unfinished = scoreboard.standings.unfinished > 0;
    let mut headings = vec!["", "agent", "Elo", "95% interval", "wins", "draws", "losses", "faults"];
    let has_illegal = rows.iter().any(|row| row.score.illegal > 0);
    headings.extend(has_illegal.then_some("illegal"));
    headings.extend(has_unfinished.then_some("unfinished"));
    let lows = rows.iter().map(|row| signed(row.interval()[0]).len()).max().unwrap_or(0);
    let highs = rows.iter().map(|row| signed(row.interval()[1]).len()).max().unwrap_or(0);
    let cells = |(index, row): (usize, &Row)| {
        let ([low, high], score) = (row.interval().map(signed), row.score);
        let mut cells = vec![(index + 1).to_string(), name(scoreboard, row), signed(row.rating.elo)];
        cells.push(format!("{low:>lows$} to {high:>highs$}"));
        cells.extend([score.wins, score.draws, score.losses, score.faults()].map(thousands));
        cells.extend(has_illegal.then(|| thousands(score.illegal)));
        cells.extend(has_unfinished.then(|| thousands(score.unfinished)));
        cells
    };
    table(headings.into_iter().map(str::to_owned).collect(), rows.iter().enumerate().map(cells).collect())
}

fn forfeits_table(scoreboard: &Scoreboard, rows: &[Row]) -> Option<String> {
    let has_happened = |kind: &Forfeit| rows.iter().any(|row| row.score.forfeits(*kind) > 0);
    let kinds: Vec<Forfeit> = Forfeit::ALL.into_iter().filter(has_happened).collect();
    let headings = ["", "agent"].into_iter().chain(kinds.iter().map(|kind| kind.name()));
    let mut body = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let counts = kinds.iter().map(|&kind| row.score.forfeits(kind));
        if counts.clone().any(|count| count > 0) {
            let label = [(index + 1).to_string(), name(scoreboard, row)];
            body.push(label.into_iter().chain(counts.map(thousands)).collect());
        }
    }
    let table = table(headings.map(str::to_owned).collect(), body);
    (!kinds.is_empty()).then(|| format!("{}\n{table}", paint(BOLD, "Games forfeited")))
}

fn totals(scoreboard: &Scoreboard) -> String {
    let (standings, manifest) = (&scoreboard.standings, &scoreboard.manifest);
    let of_side = |(side, &wins)| format!("{} {}", plain(manifest.side_name(side)), thousands(wins));
    let wins: Vec<String> = standings.wins_by_side.iter().enumerate().map(of_side).collect();
    let side = if manifest.teams.is_empty() { "seat" } else { "team" };
    let mut text = format!("Wins by {side}: {}; {}.\n", wins.join(", "), counted(standings.draws, "draw"));
    let distinct = standings.repeats.distinct_games();
    if distinct < standings.games {
        text += &format!("Distinct games: {} of {}.\n", thousands(distinct), thousands(standings.games));
    }
    if standings.unfinished > 0 {
        let unfinished = counted(standings.unfinished, "game");
        text += &paint(BAD, &format!("Not scored: {unfinished} left unfinished at `--max-steps`."));
        text.push('\n');
    }
    text
}

fn verdict(scoreboard: &Scoreboard, test: &SequentialTest) -> String {
    let SprtPlan { margin, alpha, beta } = test.sprt.plan;
    let verdict = verdict_phrase(test, |agent| plain(scoreboard.name(agent)));
    format!("SPRT: {} (margin {margin} Elo, alpha {alpha}, beta {beta}).\n", paint(BOLD, &verdict))
}

/// A table with the agents' names in its second column. The other columns are aligned at the right.
pub(super) fn table(headings: Vec<String>, body: Vec<Vec<String>>) -> String {
    let headings = headings.iter().map(|heading| paint(DIM, heading)).collect();
    aligned(std::iter::once(headings).chain(body).collect(), |column| column != 1)
}

pub(super) fn name(scoreboard: &Scoreboard, row: &Row) -> String {
    plain(&clipped(scoreboard.name(row.agent), MAX_NAME))
}

pub(super) fn signed(elo: f64) -> String {
    match elo.round() as i64 {
        0 => "0".to_owned(),
        whole => format!("{whole:+}"),
    }
}

pub(super) fn verdict_phrase(test: &SequentialTest, name: impl Fn(usize) -> String) -> String {
    match test.verdict {
        Some(Verdict::Stronger(agent)) => format!("{} is stronger", name(agent)),
        Some(Verdict::Even) => format!("neither is stronger by {} Elo", test.sprt.plan.margin),
        None if !test.has_answers => "undecided, as no bot ever answered".to_owned(),
        None if test.has_stopped() => "undecided, as the games only repeat each other".to_owned(),
        None => "undecided; more games are needed".to_owned(),
    }
}
