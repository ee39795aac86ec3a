//! Completion in a script's queue of actions.

use super::{Completer, Offer, plain_names};
use crate::base::grid::{Geometry, Notation};
use crate::base::value::Type;
use crate::engine::{Forfeit, Game};
use crate::lang::check::Candidate;
use crate::lang::reference::NameKind;

/// A longer list of cells would help nobody.
const MAX_NAMED_CELLS: usize = 1024;

impl Completer<'_> {
    /// A player's actions, or the values of the argument that is being written.
    pub(super) fn in_queue(&self, player: &str) -> Offer {
        if self.line.words().last() == Some(&"!") {
            let names = plain_names(Forfeit::ALL.into_iter().map(Forfeit::name), NameKind::Forfeit);
            return Offer { names, ..Offer::default() };
        }
        let game = self.document.game(self.options);
        if let Some((action, argument)) = self.line.open_call() {
            let names = game.and_then(|game| argument_values(&game, action, argument)).unwrap_or_default();
            return Offer { names, ..Offer::default() };
        }
        let is_owned = |action: &Candidate| {
            game.as_ref().map(Game::schema).and_then(|schema| {
                let seat = schema.seat(player)?;
                schema
                    .rows
                    .iter()
                    .filter(|row| row.name == action.name)
                    .map(|row| row.owners.contains(&seat))
                    .max()
            })
        };
        let mut names = self.of_kinds(&[NameKind::Action]);
        names.retain(|action| is_owned(action) != Some(false));
        Offer { names, ..Offer::default() }
    }
}

fn argument_values(game: &Game, action: &str, argument: usize) -> Option<Vec<Candidate>> {
    let schema = game.schema();
    let (_, ty) = schema.rows.iter().find(|row| row.name == action)?.choices.get(argument)?;
    Some(match ty {
        Type::Member(kind) => plain_names(kind.members().iter().map(String::as_str), NameKind::Member),
        Type::Player => plain_names(schema.players.iter().map(String::as_str), NameKind::Player),
        Type::Offset => {
            plain_names(schema.geometry.tiling.directions().iter().map(|(name, _)| *name), NameKind::BuiltIn)
        }
        Type::Cell => named_cells(schema.geometry),
        _ => Vec::new(),
    })
}

fn named_cells(geometry: Geometry) -> Vec<Candidate> {
    if geometry.notation == Notation::Numbers || geometry.cells() > MAX_NAMED_CELLS {
        return Vec::new();
    }
    let cells = (0..geometry.cells()).filter_map(|index| geometry.cell(index));
    cells.map(|cell| Candidate::built_in(&geometry.cell_name(cell), Some(Type::Cell))).collect()
}
