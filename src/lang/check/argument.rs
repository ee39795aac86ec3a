//! Checks an argument of a played action, such as the `6 / 2` in `Go(6 / 2)`, against a compiled game.

use super::builtins;
use super::scope::Place;
use super::typed::{Expr, Rules};
use super::{Checker, Setup};
use crate::base::diagnostic::{Report, Span};

use crate::base::value::Value;
use crate::lang::syntax::tree::{self, Call, ItemKind};
use crate::lang::variants::Rulebook;

/// What compiling a game has settled already, with its settings and its map.
pub(crate) struct Settled<'a> {
    pub params: &'a [(String, Value)],
    /// The names of the players who have a seat.
    pub players: &'a [String],
}

/// Checks a constant expression. The rules that come with it hold only the definitions that it uses.
pub(crate) fn check_argument(
    book: &Rulebook,
    settled: &Settled,
    argument: &tree::Expr,
    report: &mut Report,
) -> (Rules, Expr) {
    let setup = Setup::default();
    let mut checker = Checker::new(book, &setup, report);
    checker.settled_params = settled.params;
    checker.read_grid();
    // The board may have come from a map. A game with none takes no cell as an argument.
    checker.has_board = true;
    for player in checker.definitions_of(ItemKind::Player) {
        if settled.players.iter().any(|seated| seated == player.heading.span().text()) {
            checker.seat(player);
        }
    }
    checker.declare_globals();
    checker.declare_actions();
    let (checked, _) = checker.within(Place::Argument, |checker| checker.expr(argument));
    (checker.rules, checked)
}

impl Checker<'_> {
    pub(super) fn settled_param(&self, name: &str, span: &Span) -> Option<Expr> {
        let (_, value) = self.settled_params.iter().find(|(param, _)| param == name)?;
        Some(Expr::literal(value.clone(), span))
    }

    /// Recordings and bots write values with the directions, `rows`, `cols` and `nowhere`. So in an argument
    /// only a param or a player hides one of these names, and a direction may be in any letter case.
    pub(super) fn argument_word(&mut self, call: &Call) -> Option<Expr> {
        let name = call.name.text();
        let is_hidden = matches!(self.kind_of(name), Some(ItemKind::Param | ItemKind::Player))
            || self.scope.look_up(name).is_some();
        if self.scope.place != Place::Argument || call.arguments.is_some() || is_hidden {
            return None;
        }
        if matches!(name, "rows" | "cols" | "nowhere") {
            return self.builtin(call);
        }
        match builtins::constant(&name.to_ascii_lowercase(), self.rules.tiling)? {
            direction @ Value::Offset(_) => Some(Expr::literal(direction, &call.span)),
            _ => None,
        }
    }
}
