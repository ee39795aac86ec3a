//! Judges all values of a cell parameter at once.
//!
//! `from + k in S` holds for the cells of `S` moved back by `k`, and `and`, `or` and `not` are then
//! operations on sets. Where a clause has no such form, or could fail, the plain loop is used.

use rustc_hash::FxHashMap;

use super::Lowerer;
use super::action::Purpose;
use super::choices::Chosen;
use super::lowered::{known_offset, pair_of};
use super::set::Set;
use super::universe::{innermost_cell, mentions};
use crate::base::grid::Offset;
use crate::base::value::Type;
use crate::compiler::Encoding;
use crate::lang::check::typed::{Builtin, Clause, Expr, ExprKind, Local, Routine};
use crate::vm::ir::{Array, Block, Op, Word, can_fail};

/// The cell parameter, and the `let`s that depend on it.
struct Subject<'a> {
    cell: Local,
    aliases: FxHashMap<Local, &'a Expr>,
}

impl Subject<'_> {
    fn affects(&self, expr: &Expr) -> bool {
        mentions(expr, self.cell) || self.aliases.keys().any(|&alias| mentions(expr, alias))
    }
}

impl<'a> Lowerer<'a> {
    /// Lists a row's actions set-wise, and gives whether it could.
    pub(super) fn list_setwise(
        &mut self,
        row: usize,
        open: &[Chosen<'a>],
        legal: Array,
        first: usize,
    ) -> bool {
        let routine = &self.rules.routines[self.rules.rows[row].routine];
        let Some(position) = innermost_cell(routine) else { return false };
        let mut others = open.to_vec();
        let Chosen { local: cell, domain, .. } = others.remove(others.len() - 1 - position);
        let mut is_possible = true;
        let (code, ()) = self.aside(Block::new(), |this| {
            this.for_actions(&mut others, first.into(), &mut |this, number| {
                let mut subject = Subject { cell, aliases: FxHashMap::default() };
                let domain = this.expr(domain).set().clone();
                match this.narrowed(domain, routine, &mut subject, row) {
                    Some(cells) => {
                        let start = this.ir.op(Op::ShiftRight, number, 6);
                        this.store_set(legal, start, &cells);
                    }
                    None => is_possible = false,
                }
            });
        });
        // The plain loop would skip what can fail for some cells, and so might not fail.
        is_possible &= !can_fail(&code);
        self.ir.branch(i64::from(is_possible).into(), code, Block::new());
        is_possible
    }

    /// The cells of `cells` for which every clause holds.
    fn narrowed(
        &mut self,
        mut cells: Set,
        routine: &'a Routine,
        subject: &mut Subject<'a>,
        row: usize,
    ) -> Option<Set> {
        for clause in &routine.clauses {
            match clause {
                Clause::Let { local, value } if subject.affects(value) => {
                    // A `let` that nothing uses must still be one that cannot fail.
                    self.origins(value, cells.clone(), subject)?;
                    subject.aliases.insert(*local, value);
                }
                Clause::Let { local, value } => {
                    let value = self.expr(value);
                    self.locals.insert(*local, value);
                }
                Clause::When(condition) => {
                    let passing = self.cells_where(condition, subject)?;
                    cells = self.combine(Op::And, &cells, &passing);
                }
                Clause::Cost { amount, .. } if subject.affects(amount) => return None,
                Clause::Cost { .. } => {}
                Clause::Afterwards(_) => return None,
            }
        }
        let can_pay = self.costs_alone(routine, Purpose::Listing { row });
        let payable = self.all_or_none(can_pay);
        Some(self.combine(Op::And, &cells, &payable))
    }

    fn all_or_none(&mut self, condition: Word) -> Set {
        self.choose(
            Encoding::Cells,
            condition,
            |this| this.whole_board().into(),
            |this| this.no_cells().into(),
        )
        .set()
        .clone()
    }

    fn cells_where(&mut self, condition: &'a Expr, subject: &Subject<'a>) -> Option<Set> {
        if !subject.affects(condition) {
            let holds = self.word(condition);
            return Some(self.all_or_none(holds));
        }
        let (ExprKind::Builtin(builtin), operands) = (&condition.kind, &condition.operands[..]) else {
            return None;
        };
        let positive = match (builtin, operands) {
            (Builtin::And | Builtin::Or, [left, right]) => {
                let (left, right) = (self.cells_where(left, subject)?, self.cells_where(right, subject)?);
                return Some(self.combine(
                    if *builtin == Builtin::And { Op::And } else { Op::Or },
                    &left,
                    &right,
                ));
            }
            (Builtin::Not, [inner]) => self.cells_where(inner, subject)?,
            (Builtin::In | Builtin::NotIn, [cell, set]) if cell.ty == Type::Cell && !subject.affects(set) => {
                let set = self.expr(set).set().clone();
                self.origins(cell, set, subject)?
            }
            _ => return None,
        };
        let board = self.whole_board();
        Some(if *builtin == Builtin::In { positive } else { self.combine(Op::AndNot, &board, &positive) })
    }

    /// The values of the parameter for which `cell` lies in `set`.
    fn origins(&mut self, cell: &'a Expr, set: Set, subject: &Subject<'a>) -> Option<Set> {
        match (&cell.kind, &cell.operands[..]) {
            (ExprKind::Local(local), _) if *local == subject.cell => Some(set),
            (ExprKind::Local(local), _) => self.origins(subject.aliases.get(local)?, set, subject),
            (ExprKind::Builtin(builtin @ (Builtin::Move | Builtin::MoveBack)), [from, way])
                if !subject.affects(way) =>
            {
                let way = known_offset(self.expr(way).pair())?;
                let opposite = Offset::new(way.rows.checked_neg()?, way.cols.checked_neg()?);
                let moved_back =
                    self.shift(&set, pair_of(if *builtin == Builtin::Move { opposite } else { way }));
                self.origins(from, moved_back, subject)
            }
            _ => None,
        }
    }
}
