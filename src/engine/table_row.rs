//! The action-dispatch table, with the costs and arguments of its rows, for reading.

use super::Game;
use crate::base::diagnostic::Location;
use crate::base::diagnostic::wording::brief;
use crate::base::value::Value;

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
        (0..self.schema().rows.len()).map(|row| self.table_row(row)).collect()
    }

    pub(crate) fn table_row(&self, index: usize) -> TableRow {
        let (schema, table) = (self.schema(), self.dispatch_table());
        let (described, row) = (&schema.rows[index], &table.rows[index]);
        let mut words = &row.arguments[..];
        let arguments = self.compiled().routines[row.routine].typed.iter().map(|parameter| {
            let own = words.split_off(..parameter.slot.width).unwrap_or_default();
            (parameter.name.text().to_owned(), self.layout().decode(&parameter.ty, own, &table.data))
        });
        let costs = row
            .costs
            .iter()
            .map(|(stat, amount)| (stat.clone(), amount.clone().map_err(|rule| brief(rule.text()))));
        let choices =
            row.choices.iter().map(|choice| (choice.name.text().to_owned(), brief(choice.domain.text())));
        TableRow {
            name: described.name.clone(),
            family: described.family.clone(),
            owners: described.owners.iter().map(|&seat| schema.players[seat].clone()).collect(),
            priority: schema.priorities.get(described.priority).cloned(),
            costs: costs.collect(),
            arguments: arguments.collect(),
            choices: choices.collect(),
            location: row.name.location(),
        }
    }
}
