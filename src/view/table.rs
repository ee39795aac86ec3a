//! The action-dispatch table, for reading.

use serde_json::{Map, json};

use super::columns::columns;
use super::style::{BOLD, DIM, paint, plain};
use crate::base::diagnostic::Location;
use crate::base::diagnostic::wording::brief;
use crate::base::value::Value;
use crate::compiler::Row;
use crate::engine::Game;

/// One row of a game's action-dispatch table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRow {
    /// What a script calls it.
    pub name: String,
    /// The action whose code it runs: its family, or itself.
    pub family: String,
    /// The players who have it.
    pub owners: Vec<String>,
    /// Its priority, if the game declares any.
    pub priority: Option<String>,
    /// Each cost's stat and amount. An amount that depends on the state is the rule's own text.
    pub costs: Vec<(String, Result<i64, String>)>,
    /// The family's typed parameters, with this row's values.
    pub arguments: Vec<(String, Value)>,
    /// The parameters that the player chooses, each with the text of its domain.
    pub choices: Vec<(String, String)>,
    /// Where the row is defined.
    pub location: Location,
}

impl Game {
    /// The rows of the action-dispatch table, in the order of the rule file.
    pub fn table(&self) -> Vec<TableRow> {
        self.dispatch_table().rows.iter().map(|row| self.describe_row(row)).collect()
    }

    pub(super) fn describe_row(&self, row: &Row) -> TableRow {
        let compiled = self.compiled();
        let routine = &compiled.routines[row.routine];
        let mut words = &row.arguments[..];
        let arguments = routine.typed.iter().map(|(name, slot)| {
            let own = words.split_off(..slot.width).unwrap_or_default();
            (name.text().to_owned(), compiled.layout.decode(slot.ty, own, &compiled.table.data))
        });
        let owners = self.players().iter().enumerate().filter(|(seat, _)| row.is_owned_by(*seat));
        TableRow {
            name: row.name.text().to_owned(),
            family: compiled.routines[routine.family].name.text().to_owned(),
            owners: owners.map(|(_, name)| name.clone()).collect(),
            priority: compiled.priorities.get(routine.priority).map(|name| name.text().to_owned()),
            costs: row
                .costs
                .iter()
                .map(|(stat, amount)| (stat.clone(), amount.clone().map_err(|rule| brief(rule.text()))))
                .collect(),
            arguments: arguments.collect(),
            choices: row
                .choices
                .iter()
                .map(|choice| (choice.name.text().to_owned(), brief(choice.domain.text())))
                .collect(),
            location: row.name.location(),
        }
    }
}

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
    let priorities: Vec<&str> = game.compiled().priorities.iter().map(|name| name.text()).collect();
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
    let compiled = game.compiled();
    json!({
        "title": game.title(),
        "players": game.players(),
        "priorities": compiled.priorities.iter().map(|name| name.text()).collect::<Vec<_>>(),
        "params": compiled.params.iter().map(|(name, value)| (name.text().to_owned(), value.to_json())).collect::<Map<_, _>>(),
        "rows": game.table().into_iter().map(row_json).collect::<Vec<_>>(),
    })
}
