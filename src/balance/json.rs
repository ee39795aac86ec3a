//! The report, as JSON.

use serde_json::{Map, Value, json};

use super::advantage_table::AdvantageTable;
use super::evenness::Closest;
use super::report::{Failure, Point, Report, Subject};
use super::seat_order::SeatOrder;
use super::sweep::{Sweep, SweptValue};
use crate::base::statistics::counts_differ;

pub(crate) fn report_json(report: &Report) -> Value {
    let (mut rule_files, mut failed, mut earlier_points) = (Vec::new(), Vec::new(), 0);
    for subject in &report.subjects {
        rule_files.push(json!({
            "game": subject.game,
            "title": subject.title,
            "players": subject.players,
            "teams": teams_json(subject),
            "matchups": matchups_json(report, subject),
            "closest_to_even": subject.closest().map(|closest| closest_json(report, &closest, earlier_points)),
            "never_used": subject.never_used(),
            "bias": subject.seat_order.as_ref().map(|seat_order| bias_json(report, seat_order)),
        }));
        failed.extend(subject.failures.iter().map(|failure| failure_json(report, subject, failure)));
        earlier_points += subject.points.len();
    }
    let self_play = &report.plan.self_play;
    json!({
        "agent": self_play.agent.written.text(),
        "seed": self_play.seed,
        "max_steps": self_play.max_steps,
        "points": report.points().map(|(subject, point)| point_json(report, subject, point)).collect::<Value>(),
        "failed": failed,
        "closest_to_even": report.closest().map(|closest| closest_json(report, &closest, 0)),
        "rule_files": rule_files,
    })
}

fn teams_json(subject: &Subject) -> Value {
    let teams = subject.sides.iter().filter(|_| subject.has_teams);
    teams.map(|team| json!({ "name": team.name, "players": team.players })).collect()
}

fn matchups_json(report: &Report, subject: &Subject) -> Option<Value> {
    let table = AdvantageTable::of(report, subject)?;
    let means = table.means()?;
    let axis =
        |sweep: &Sweep, means| json!({ "name": sweep.name, "members": sweep.labels(), "means": means });
    Some(json!({
        "rows": axis(table.down, means.rows),
        "columns": axis(table.across, means.columns),
        "measure": if subject.sides.len() > 2 { "gap" } else { "share" },
        "values": table.advantages(),
    }))
}

fn value_json(value: &SweptValue) -> Value {
    match value {
        SweptValue::Number(number) => json!(number),
        SweptValue::Member(name) => json!(name),
    }
}

fn point_json(report: &Report, subject: &Subject, point: &Point) -> Value {
    let counts = &point.counts;
    let action_share = |seat: Option<usize>| -> Map<String, Value> {
        let own =
            subject.actions.iter().filter(|action| seat.is_none_or(|seat| action.owners.contains(&seat)));
        own.map(|action| (action.name.clone(), json!(counts.action_share(action, seat)))).collect()
    };
    json!({
        "game": subject.game,
        "settings": settings_json(report, &point.setting),
        "games": counts.games,
        "win_share": counts.wins.iter().map(|&wins| counts.share(wins)).collect::<Value>(),
        "win_interval": counts.wins.iter().map(|&wins| counts.interval(wins)).collect::<Vec<_>>(),
        "draw_share": counts.share(counts.draws),
        "draw_interval": counts.interval(counts.draws),
        "loss_share": counts.share(counts.losses),
        "unfinished_share": counts.share(counts.unfinished),
        "forfeit_share": counts.share(counts.forfeited),
        "mean_score": counts.mean_scores(),
        "mean_steps": counts.mean_steps(),
        "step_range": [counts.shortest, counts.longest],
        "action_share": action_share(None),
        "action_share_by_seat": (0..subject.players.len()).map(|seat| action_share(Some(seat))).collect::<Value>(),
        "gap": counts.gap().map(|gap| gap.size),
        "beyond_noise": counts_differ(&counts.sides()),
    })
}

fn failure_json(report: &Report, subject: &Subject, failure: &Failure) -> Value {
    json!({
        "game": subject.game,
        "settings": settings_json(report, &failure.setting),
        "seed": failure.seed,
        "error": failure.diagnostic.to_json(),
    })
}

fn bias_json(report: &Report, seat_order: &SeatOrder) -> Value {
    let mut bias = seat_order.findings.to_json();
    bias["settings"] = settings_json(report, &seat_order.setting).into();
    bias["settings_checked"] = seat_order.settings_checked.into();
    for (index, repro_script) in seat_order.repro_scripts.iter().enumerate() {
        let conflict = &mut bias["conflicts"][index];
        conflict["script"] = json!(repro_script.script);
        conflict["file"] = json!(repro_script.file.as_ref().ok().map(|path| path.to_string_lossy()));
    }
    bias
}

/// The indices in `closest` are relative to `first`, which is an index into [`Report::points`].
fn closest_json(report: &Report, closest: &Closest, first: usize) -> Option<Value> {
    let (subject, point) = report.points().nth(first + closest.index)?;
    Some(json!({
        "game": subject.game,
        "settings": settings_json(report, &point.setting),
        "point": first + closest.index,
        "alike": closest.alike.iter().map(|place| first + place).collect::<Value>(),
    }))
}

fn settings_json(report: &Report, setting: &[SweptValue]) -> Map<String, Value> {
    report
        .plan
        .sweeps
        .0
        .iter()
        .zip(setting)
        .map(|(sweep, value)| (sweep.name.clone(), value_json(value)))
        .collect()
}
