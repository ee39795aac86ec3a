//! Works out, while compiling, the costly parts of the rules that depend on no state.
//!
//! A part that fails is left as it is, since its error belongs to the moment when play reaches it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Lowerer;
use super::control::iteration_count;
use super::lowered::Lowered;
use crate::base::value::Type;
use crate::lang::check::typed::{Builtin, Expr, ExprKind, Local};
use crate::vm::ir::{Op, Word, work};

/// All folding together stops after this many operations, so that loading stays quick.
const MAX_WORK: u64 = 5_000_000;
/// A def becomes a table if it has so many nodes, and its argument no more than so many values.
const TABULATED_NODES: std::ops::RangeInclusive<usize> = 12..=200;
const MAX_ENTRIES: u64 = 64;

/// A def, the seat of `me`, and the argument's least and greatest value.
type TableKey = (usize, Option<i64>, [i64; 2]);

pub(super) struct Folding {
    /// By the address of an expression, and the seat of `me`.
    values: FxHashMap<(*const Expr, Option<i64>), Option<Lowered>>,
    tables: FxHashMap<TableKey, Option<Rc<[Lowered]>>>,
    /// By def: its size with the defs that it uses, if it reads no state.
    sizes: FxHashMap<usize, Option<usize>>,
    /// It begins near the limit on the work of constants, which then holds folding to `MAX_WORK`.
    work: i64,
}

impl Default for Folding {
    fn default() -> Folding {
        let work = (work::MAX_WORK - MAX_WORK) as i64;
        Folding {
            values: FxHashMap::default(),
            tables: FxHashMap::default(),
            sizes: FxHashMap::default(),
            work,
        }
    }
}

impl<'a> Lowerer<'a> {
    /// The value of an expression such as `cells(c in board: c.row % 2 == 1)`, if it is a constant.
    pub(super) fn folded(&mut self, expr: &'a Expr) -> Option<Lowered> {
        let key = (std::ptr::from_ref(expr), self.seat_for_folding()?);
        if let Some(known) = self.folding.as_ref()?.values.get(&key) {
            return known.clone();
        }
        // The entry keeps the expression from being folded again while it is being worked out.
        self.folding.as_mut()?.values.insert(key, None);
        self.stateless_size(expr).filter(|_| !has_free_local(expr, &mut Vec::new()))?;
        let value = self.work_out(expr);
        self.folding.as_mut()?.values.insert(key, value.clone());
        value
    }

    /// The value of a def of one number, looked up in a table of all that it can give. Its argument is bound.
    pub(super) fn def_from_table(&mut self, def: usize) -> Option<Lowered> {
        let (body, seat) = (&self.rules.defs[def], self.seat_for_folding()?);
        let &Lowered::Word(argument @ Word::Register(_)) =
            self.locals.get(&Local(0)).filter(|_| self.locals.len() == 1)?
        else {
            return None;
        };
        let values = self.ir.interval(argument);
        let is_worth_it = matches!(body.ty, Type::Int | Type::Bool | Type::Cell)
            && iteration_count(values.low, values.high) <= MAX_ENTRIES
            && TABULATED_NODES.contains(&self.stateless_def_size(def)?);
        let key = Some((def, seat, [values.low, values.high])).filter(|_| is_worth_it)?;
        if !self.folding.as_ref()?.tables.contains_key(&key) {
            let entry = |value: i64| {
                self.locals.insert(Local(0), Word::from(value).into());
                self.work_out(body)
            };
            let entries = (values.low..=values.high).map(entry).collect();
            self.locals.insert(Local(0), argument.into());
            self.folding.as_mut()?.tables.insert(key, entries);
        }
        let entries = self.folding.as_ref()?.tables[&key].clone()?;
        let index = self.ir.op(Op::Sub, argument, values.low);
        Some(self.nth_constant(&entries, &body.ty, index))
    }

    /// Gives `None` if `me` is known only during play, and `Some(None)` where there is no `me`.
    fn seat_for_folding(&self) -> Option<Option<i64>> {
        self.me.map_or(Some(None), |seat| seat.constant().map(Some))
    }

    /// Neither its code nor its work counts towards the limits that the rules are held to.
    fn work_out(&mut self, expr: &'a Expr) -> Option<Lowered> {
        let (size, allowance) = (self.ir.size(), self.folding.as_ref()?.work);
        if allowance > work::MAX_WORK as i64 {
            return None;
        }
        let own_work = std::mem::replace(&mut self.constant_work, allowance);
        let reports_areas = std::mem::replace(&mut self.reports_areas, false);
        let value = self.try_constant(expr).ok().flatten();
        self.reports_areas = reports_areas;
        let written = (self.ir.size() - size) as i64;
        self.folding.as_mut()?.work = std::mem::replace(&mut self.constant_work, own_work) + written;
        self.ir.refund_to(size);
        value
    }

    fn stateless_def_size(&mut self, def: usize) -> Option<usize> {
        if let Some(&known) = self.folding.as_ref()?.sizes.get(&def) {
            return known;
        }
        let size = self.stateless_size(&self.rules.defs[def]);
        self.folding.as_mut()?.sizes.insert(def, size);
        size
    }

    /// How many nodes an expression has, or `None` if its value can change during a match.
    fn stateless_size(&mut self, expr: &Expr) -> Option<usize> {
        use Builtin::{ActionOf, Alive, Allies, Foes, Random, Repeats, Round, Step, This};
        let own = match expr.kind {
            ExprKind::Def { def, .. } => self.stateless_def_size(def)?,
            ExprKind::Variable(variable) if self.known[variable].iter().all(Option::is_some) => 1,
            ExprKind::Variable(_)
            | ExprKind::Where(_)
            | ExprKind::Current
            | ExprKind::Chose(_)
            | ExprKind::Can(_)
            | ExprKind::Builtin(ActionOf | Alive | Allies | Foes | Random | Repeats | Round | Step | This) => {
                return None;
            }
            _ => 1,
        };
        expr.operands
            .iter()
            .try_fold(own, |size, operand| Some(size.saturating_add(self.stateless_size(operand)?)))
    }
}

fn has_free_local(expr: &Expr, bound: &mut Vec<Local>) -> bool {
    match expr.kind {
        ExprKind::Local(local) => return !bound.contains(&local),
        ExprKind::Aggregate(_, local) => bound.push(local),
        _ => {}
    }
    expr.operands.iter().any(|operand| has_free_local(operand, bound))
}
