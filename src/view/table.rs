//! The action-dispatch table, for reading.

use serde_json::{Map, json};

use super::columns::columns;
use super::style::{BOLD, DIM, paint, plain};

use crate::engine::{Game, TableRow};

pub(crate) fn table_text(game: &Game) -> String {
    let or_dash = |parts: Vec<String>| if parts.is_empty() { "-".to_owned() } else { parts.join(", ") };
    let mut rows = vec![
        ["action", "owner", "priority", "cost", "arguments", "from"].map(|title| paint(DIM, title)).to_vec(),
    ];
    for row in game.table() {
        let costs = row.costs.iter().map(|(stat, amount)| match amount {
            Ok(number) => format!("{number} {stat}"),
            Err(rule) => format!("{stat}: {rule}"),
        });
        let given = row.arguments.iter().map(|(name, value)| format!("{name} = {}", value.summary()));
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
    text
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
        "priorities": schema.priorities,
        "params": schema.params.iter().map(|(name, value)| (name.clone(), value.to_json())).collect::<Map<_, _>>(),
        "rows": game.table().into_iter().map(row_json).collect::<Vec<_>>(),
    })
}
