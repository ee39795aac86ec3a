//! Each agent's share of the points against each other.

use super::Scoreboard;
use super::standings::Row;
use super::text::{name, table};
use crate::view::style::{BOLD, paint};

/// A wider table is cut into parts, one below the other.
const MAX_COLUMNS: usize = 15;
const MAX_AGENTS: usize = 4 * MAX_COLUMNS;

pub(super) fn cross_table(scoreboard: &Scoreboard, rows: &[Row]) -> String {
    let title = paint(BOLD, "Percent of the points against each opponent");
    if rows.len() > MAX_AGENTS {
        return format!("{title}: see `--json`, as there are more than {MAX_AGENTS} agents.\n");
    }
    let numbered: Vec<(usize, &Row)> = (1..).zip(rows).collect();
    let columns = rows.len().div_ceil(rows.len().div_ceil(MAX_COLUMNS));
    let parts: Vec<String> =
        numbered.chunks(columns).map(|opponents| part(scoreboard, &numbered, opponents)).collect();
    format!("{title}\n{}", parts.join("\n"))
}

fn part(scoreboard: &Scoreboard, agents: &[(usize, &Row)], opponents: &[(usize, &Row)]) -> String {
    let numbers = opponents.iter().map(|(number, _)| format!("{number:3}"));
    let cells = |&(number, row): &(usize, &Row)| {
        let shares = opponents.iter().map(|(_, opponent)| share(scoreboard, row.agent, opponent.agent));
        [number.to_string(), name(scoreboard, row)].into_iter().chain(shares).collect()
    };
    table(
        [String::new(), "agent".to_owned()].into_iter().chain(numbers).collect(),
        agents.iter().map(cells).collect(),
    )
}

fn share(scoreboard: &Scoreboard, agent: usize, opponent: usize) -> String {
    let meetings = scoreboard.standings.tally.between(agent, opponent);
    match meetings.games {
        0 => "-".to_owned(),
        games => format!("{:.0}", 100.0 * meetings.points() / games as f64),
    }
}
