//! The action-dispatch table, for reading.

use serde_json::{Map, json};

use super::columns::columns;
use super::style::{BOLD, DIM, paint, plain};

use crate::base::value::Value;
use crate::engine::{Game, KindLegend, Schema, TableRow, Team};

pub(crate) fn table_text(game: &Game) -> String {
    let or_dash = |parts: Vec<String>| if parts.is_empty() { "-".to_owned() } else { parts.join(", ") };
    let mut rows = vec![
        ["action", "owner", "priority", "cost", "arguments", "from"].map(|title| paint(DIM, title)).to_vec(),
    ];
    let geometry = game.schema().geometry;
    for row in game.table() {
        let costs = row.costs.iter().map(|(stat, amount)| match amount {
            Ok(number) => format!("{number} {stat}"),
            Err(rule) => format!("{stat}: {rule}"),
        });
        let given =
            row.arguments.iter().map(|(name, value)| format!("{name} = {}", value.summary_on(geometry)));
        let chosen = row.choices.iter().map(|(name, domain)| format!("{name} in {domain}"));
        let is_shared = row.owners.len() == game.players().len();
        rows.push(vec![
            paint(BOLD, &row.name),
            if is_shared { "all".to_owned() } else { or_dash(row.owners.clone()) },
            or_dash(row.priority.iter().cloned().collect()),
            plain(&or_dash(costs.collect())),
            plain(&or_dash(given.chain(chosen).collect())),
            paint(DIM, &format!("{}:{}", row.location.file, row.location.line)),
        ]);
    }
    let mut text = format!("{}\n\n{}", paint(BOLD, game.title()), columns(&rows, ""));
    let priorities = &game.schema().priorities;
    if !priorities.is_empty() {
        text.push_str(&format!("\n{} {}\n", paint(DIM, "order within a step:"), priorities.join(" > ")));
    }
    text + &teams_text(game.schema()) + &kinds_text(game.schema())
}

fn teams_text(schema: &Schema) -> String {
    if schema.teams.is_empty() {
        return String::new();
    }
    let mut rows = vec![["team", "players"].map(|title| paint(DIM, title)).to_vec()];
    for team in &schema.teams {
        rows.push(vec![paint(BOLD, &team.name), players_of(team, schema).join(", ")]);
    }
    format!("\n{}", columns(&rows, ""))
}

/// A table for each kind, with a row for each member and a column for each field.
fn kinds_text(schema: &Schema) -> String {
    let mut text = String::new();
    for KindLegend { kind, .. } in &schema.kinds {
        let names = kind.members().iter().take(1).flat_map(|member| fields_of(member, schema));
        let names: Vec<&str> = names.map(|(name, _)| name).collect();
        let mut rows = vec![[kind.name()].iter().chain(&names).map(|title| paint(DIM, title)).collect()];
        for member in kind.members() {
            // Members may give their fields in different orders.
            let field = |name: &&str| fields_of(member, schema).find(|(own, _)| own == name);
            let values =
                names.iter().filter_map(field).map(|(_, value)| plain(&value.summary_on(schema.geometry)));
            rows.push([paint(BOLD, member)].into_iter().chain(values).collect());
        }
        text += &format!("\n{}", columns(&rows, ""));
    }
    text
}

fn fields_of<'a>(member: &str, schema: &'a Schema) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let params = schema.params.iter();
    params.filter_map(move |(name, value)| Some((name.strip_prefix(member)?.strip_prefix('.')?, value)))
}

fn players_of<'a>(team: &Team, schema: &'a Schema) -> Vec<&'a str> {
    team.seats.iter().map(|&seat| schema.players[seat].as_str()).collect()
}

pub(crate) fn table_json(game: &Game) -> serde_json::Value {
    let row_json = |row: TableRow| {
        let cost = |(stat, amount): &(String, Result<i64, String>)| json!({"stat": stat, "amount": amount.as_ref().ok(), "rule": amount.as_ref().err()});
        json!({
            "name": row.name,
            "family": row.family,
            "owners": row.owners,
            "priority": row.priority,
            "costs": row.costs.iter().map(cost).collect::<Vec<_>>(),
            "arguments": row.arguments.iter().map(|(name, value)| (name.clone(), value.to_json())).collect::<Map<_, _>>(),
            "choices": row.choices.iter().map(|(name, domain)| json!({"name": name, "domain": domain})).collect::<Vec<_>>(),
            "file": row.location.file,
            "line": row.location.line,
        })
    };
    let schema = game.schema();
    json!({
        "title": game.title(),
        "players": game.players(),
        "teams": schema.teams.iter().map(|team| (team.name.clone(), json!(players_of(team, schema)))).collect::<Map<_, _>>(),
        "kinds": schema.kinds.iter().map(|KindLegend { kind, .. }| (kind.name().to_owned(), json!(kind.members()))).collect::<Map<_, _>>(),
        "priorities": schema.priorities,
        "params": schema.params.iter().map(|(name, value)| (name.clone(), value.to_json())).collect::<Map<_, _>>(),
        "rows": game.table().into_iter().map(row_json).collect::<Vec<_>>(),
    })
}
