//! Actions, and their numbers.

use super::Game;
use crate::base::grid::Offset;
use crate::base::value::Value;
use crate::compiler::{Choice, Row, Table};

/// A row of a game's table, with a value for each of its chosen parameters.
///
/// An action belongs to the game that it came from. Another game takes it only if that has the very same row,
/// as a second load of one rule file has: see [`Game::has_action`]. Actions are ordered as their numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action {
    pub(super) row: u32,
    /// Which values were chosen: the sum of each one's index times its [`Choice::stride`].
    pub(super) choice: u32,
    /// The row's signature, which tells this action from another game's.
    signature: u32,
}

impl Action {
    pub(super) fn new(table: &Table, row: usize, choice: usize) -> Action {
        Action { row: row as u32, choice: choice as u32, signature: table.rows[row].signature }
    }

    /// The place of its row in [`Schema::rows`](super::Schema::rows).
    #[inline]
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// A word that differs between any two actions of one game.
    pub(crate) fn key(self) -> u64 {
        u64::from(self.row) << 32 | u64::from(self.choice)
    }

    /// This action's row, with the values that `other` chose. The result need not be an action of the game.
    pub(crate) fn with_values_of(self, other: Action) -> Action {
        Action { choice: other.choice, ..self }
    }
}

impl Game {
    /// Whether an action is one of this game's, for any player.
    pub fn has_action(&self, action: Action) -> bool {
        self.row_of(action).is_some()
    }

    /// Writes an action as a script would. Another game's action is written as `?`.
    pub fn action_name(&self, action: Action) -> String {
        let name = self.row_of(action).map_or("?", |row| row.name.text());
        self.call_text(name, &self.action_arguments(action))
    }

    pub(super) fn call_text(&self, name: &str, arguments: &[Value]) -> String {
        let arguments: Vec<String> = arguments.iter().map(|value| self.schema().text_of(value)).collect();
        if arguments.is_empty() { name.to_owned() } else { format!("{name}({})", arguments.join(", ")) }
    }

    /// The values of an action's chosen parameters. Another game's action has none.
    pub fn action_arguments(&self, action: Action) -> Vec<Value> {
        let value = |choice: &Choice| {
            let words = choice.universe.words(choice.index_in(action.choice as usize));
            self.layout().decode(&choice.ty, &words, &[])
        };
        self.row_of(action).iter().flat_map(|row| &row.choices).map(value).collect()
    }

    /// The directions that an action stands for, so that an arrow key can play it: its one chosen value, or else
    /// its row's arguments.
    pub(crate) fn ways_of(&self, action: Action) -> Vec<Offset> {
        let values = match self.action_arguments(action) {
            chosen if chosen.len() > 1 => Vec::new(),
            chosen if chosen.len() == 1 => chosen,
            _ => self.table_row(action.row()).arguments.into_iter().map(|(_, value)| value).collect(),
        };
        values
            .iter()
            .filter_map(|value| if let Value::Offset(way) = value { Some(*way) } else { None })
            .collect()
    }

    /// An action's number, or `None` for another game's action.
    ///
    /// The numbers run from 0 to below [`Schema::action_count`](super::Schema::action_count), and are the same
    /// for every player and in every match. They go row by row.
    ///
    /// ```
    /// let game = gridlaw::Game::load("connect_four")?;
    /// let drop = game.action(0, "Drop(3)")?;
    /// assert_eq!(game.action_number(drop), Some(3));
    /// assert_eq!(game.numbered_action(3), Some(drop));
    /// # Ok::<(), gridlaw::Error>(())
    /// ```
    pub fn action_number(&self, action: Action) -> Option<usize> {
        let row = self.row_of(action)?;
        let part = |choice: &Choice| choice.index_in(action.choice as usize) * row.unpadded_stride(choice);
        Some(self.schema().rows[action.row()].numbers.start + row.choices.iter().map(part).sum::<usize>())
    }

    /// The action that has a number, if any does. See [`Game::action_number`].
    pub fn numbered_action(&self, number: usize) -> Option<Action> {
        let (rows, table) = (&self.schema().rows, self.dispatch_table());
        let row = rows.partition_point(|row| row.numbers.end <= number);
        let within_row = number - rows.get(row)?.numbers.start;
        let part = |choice: &Choice| {
            within_row / table.rows[row].unpadded_stride(choice) % choice.universe.len() * choice.stride
        };
        let values = table.rows[row].choices.iter().map(part).sum();
        Some(Action::new(table, row, values))
    }

    /// The first action of a row of the schema. A row whose domain is always empty has none.
    pub(crate) fn first_action_of(&self, row: usize) -> Option<Action> {
        self.numbered_action(self.schema().rows[row].numbers.clone().next()?)
    }

    /// Whether `action` is one that this game could offer to `seat`.
    #[inline(always)]
    pub(crate) fn offers(&self, seat: usize, action: Action) -> bool {
        seat < self.players().len() && self.row_of(action).is_some_and(|row| row.is_owned_by(seat))
    }

    #[inline(always)]
    fn row_of(&self, action: Action) -> Option<&Row> {
        let (row, values) = (self.dispatch_table().rows.get(action.row())?, action.choice as usize);
        let is_value = |choice: &Choice| choice.index_in(values) < choice.universe.len();
        (row.signature == action.signature && values < row.numbers && row.choices.iter().all(is_value))
            .then_some(row)
    }
}
