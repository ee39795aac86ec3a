//! Orders the start values so that each comes after those that it reads.

use rustc_hash::FxHashMap;

use super::Checker;
use super::globals::circular;
use super::typed::{Builtin, Expr, ExprKind, Rules};
use crate::base::diagnostic::Diagnostic;
use crate::base::stack::{MIB, with_stack};

impl Checker<'_> {
    pub(super) fn order_starts(&mut self) {
        if self.report.has_errors() {
            return;
        }
        let mut sorter = Sorter { rules: &self.rules, is_done: FxHashMap::default(), order: Vec::new() };
        for (variable, declared) in self.rules.variables.iter().enumerate() {
            for (seat, start) in declared.starts.iter().enumerate() {
                if let Err(cycle) = sorter.visit(Node::Start { variable, seat }, start) {
                    return self.report.add(cycle);
                }
            }
        }
        self.rules.start_order = sorter.order;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Start { variable: usize, seat: usize },
    Def { def: usize, me: Option<usize> },
}

struct Sorter<'a> {
    rules: &'a Rules,
    /// Has an entry for each node that was reached: false during its visit, and true afterwards.
    is_done: FxHashMap<Node, bool>,
    order: Vec<(usize, usize)>,
}

impl Sorter<'_> {
    fn visit(&mut self, node: Node, reader: &Expr) -> Result<(), Diagnostic> {
        match (self.is_done.get(&node), node) {
            (Some(true), _) => return Ok(()),
            (Some(false), Node::Start { variable, .. }) => {
                return Err(circular(&reader.span, &self.rules.variables[variable].name));
            }
            // A circle through a `def` is also one through a start value, and is reported there.
            _ => self.is_done.insert(node, false),
        };
        match node {
            Node::Start { variable, seat } => {
                with_stack(4 * MIB, || {
                    self.visit_reads(&self.rules.variables[variable].starts[seat], Some(seat))
                })??;
                self.order.push((variable, seat));
            }
            Node::Def { def, me } => self.visit_reads(&self.rules.defs[def], me)?,
        }
        self.is_done.insert(node, true);
        Ok(())
    }

    fn visit_reads(&mut self, expr: &Expr, me: Option<usize>) -> Result<(), Diagnostic> {
        for operand in &expr.operands {
            self.visit_reads(operand, me)?;
        }
        let owner = || expr.operands.first().and_then(|owner| known_seat(owner, me));
        match expr.kind {
            ExprKind::Def { def, personal } => {
                self.visit(Node::Def { def, me: owner().filter(|_| personal) }, expr)
            }
            ExprKind::Variable(variable) | ExprKind::Where(variable) => {
                let declared = &self.rules.variables[variable];
                let only = owner().filter(|_| declared.is_per_seat());
                let mut seats = only.map_or(0..declared.starts.len(), |seat| seat..seat + 1);
                seats.try_for_each(|seat| self.visit(Node::Start { variable, seat }, expr))
            }
            _ => Ok(()),
        }
    }
}

fn known_seat(player: &Expr, me: Option<usize>) -> Option<usize> {
    match player.kind {
        ExprKind::Seat(seat) => Some(seat),
        ExprKind::Me => me,
        ExprKind::Builtin(Builtin::Foe) => known_seat(&player.operands[0], me).map(|seat| 1 - seat),
        _ => None,
    }
}
