//! A game's dispatch table with further rows, which are added as data and need no compiling.

use super::{Action, Game, Match, Plays, Refused};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::value::{Type, Value};
use crate::compiler::{Routine, Row, Table};

/// Takes rows of one family. Their actions can be played only through this table.
pub(crate) struct ExtendedTable {
    game: Game,
    table: Table,
    /// A row of the family, without its arguments.
    template: Row,
}

impl ExtendedTable {
    /// Gives `None` unless the game has such a family, with typed parameters of these types and no chosen one.
    pub fn new(game: &Game, family: &str, types: &[Type]) -> Option<ExtendedTable> {
        let is_family = |&(index, routine): &(usize, &Routine)| {
            routine.name.text() == family
                && routine.family == index
                && routine.chosen.is_empty()
                && routine.typed.iter().map(|typed| &typed.ty).eq(types)
        };
        let (index, routine) = game.compiled().routines.iter().enumerate().find(is_family)?;
        let template = Row {
            name: routine.name.clone(),
            mark: 0,
            signature: 0,
            owners: u8::MAX,
            routine: index,
            arguments: Vec::new(),
            handovers: Vec::new(),
            choices: Vec::new(),
            numbers: 1,
            costs: Vec::new(),
        };
        Some(ExtendedTable { game: game.clone(), table: game.dispatch_table().clone(), template })
    }

    /// Adds a row, which any player may take. The arguments must be of the family's types.
    pub fn add_row(&mut self, arguments: &[Value]) {
        let mut words = Vec::with_capacity(arguments.len());
        for argument in arguments {
            self.game.layout().encode(argument, &mut words, &mut self.table.data);
        }
        let mut row = Row { arguments: words, ..self.template.clone() };
        row.plan_handovers(&self.game.compiled().routines[row.routine], self.game.layout());
        self.table.rows.push(row);
    }

    /// Removes the rows that were added.
    pub fn reset(&mut self) {
        let own = self.game.dispatch_table();
        self.table.rows.truncate(own.rows.len());
        self.table.data.truncate(own.data.len());
    }

    /// How many rows there are. The game's own come first.
    pub fn row_count(&self) -> usize {
        self.table.rows.len()
    }

    /// The action of a row that has no chosen parameter.
    #[inline]
    pub fn action(&self, row: usize) -> Action {
        Action::new(&self.table, row, 0)
    }

    /// Plays a step, and gives the bits of the seats whose actions were refused.
    /// `written` tells where each seat's action stands in the input, for an error.
    #[inline]
    pub fn advance(
        &self,
        state: &mut Match,
        plays: &Plays,
        written: impl Fn(usize) -> Option<Span>,
    ) -> Result<i64, Diagnostic> {
        state.advance_with(&self.table, plays, written)
    }

    /// Why an action is illegal now, if it is.
    pub fn refusal(
        &self,
        state: &mut Match,
        seat: usize,
        action: Action,
    ) -> Result<Option<Refused>, Diagnostic> {
        state.refusal_in(&self.table, seat, action)
    }
}
