//! The standings as JSON.

use serde_json::{Map, Value, json};

use super::Scoreboard;
use super::sequential_test::SequentialTest;
use super::standings::Row;
use crate::base::statistics::Verdict;
use crate::engine::Forfeit;

pub(crate) fn standings_json(scoreboard: &Scoreboard) -> Value {
    let standings = &scoreboard.standings;
    let (rows, manifest) = (standings.rows(), &scoreboard.manifest);
    let teams = manifest.teams.iter().map(|team| &team.name);
    json!({
        "games": standings.games,
        "distinct_games": standings.repeats.distinct_games(),
        "uncounted_repeats": standings.repeats.uncounted(),
        "missing": scoreboard.missing(),
        "draws": standings.draws,
        "unfinished": standings.unfinished,
        "wins_by_seat": manifest.by_seat(&standings.wins_by_side).collect::<Vec<_>>(),
        "wins_by_team": teams.zip(standings.wins_by_side.iter().copied()).collect::<Value>(),
        "seed": manifest.seed,
        "opening_steps": manifest.opening_steps.unwrap_or(0),
        "gauntlet": manifest.gauntlet,
        "agents": rows.iter().map(|row| agent_json(scoreboard, row, &rows)).collect::<Value>(),
        "sprt": scoreboard.sequential_test.as_ref().map(|test| sprt_json(scoreboard, test)),
    })
}

fn agent_json(scoreboard: &Scoreboard, row: &Row, rows: &[Row]) -> Value {
    let forfeits = Forfeit::ALL.map(|kind| (kind.name().to_owned(), json!(row.score.forfeits(kind))));
    let against = rows.iter().filter(|other| other.agent != row.agent).map(|other| {
        let meetings = scoreboard.standings.tally.between(row.agent, other.agent);
        (
            scoreboard.name(other.agent).to_owned(),
            json!({"games": meetings.games, "points": meetings.points()}),
        )
    });
    json!({
        "name": scoreboard.name(row.agent),
        "rank": row.rank,
        "wins": row.score.wins,
        "draws": row.score.draws,
        "losses": row.score.losses,
        "unfinished": row.score.unfinished,
        "faults": row.score.faults(),
        "illegal": row.score.illegal,
        "elo": row.rating.elo,
        "elo_interval": row.interval(),
        "forfeits": Map::from_iter(forfeits),
        "against": Map::from_iter(against),
    })
}

fn sprt_json(scoreboard: &Scoreboard, test: &SequentialTest) -> Value {
    let (verdict, stronger) = match test.verdict {
        Some(Verdict::Stronger(agent)) => ("stronger", Some(scoreboard.name(agent))),
        Some(Verdict::Even) => ("even", None),
        None => ("undecided", None),
    };
    let plan = test.sprt.plan;
    json!({"verdict": verdict, "stronger": stronger, "margin": plan.margin, "alpha": plan.alpha, "beta": plan.beta})
}
