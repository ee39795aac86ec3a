//! `order`: the keys that sort actions, and what the engine needs to merge those that run together.

use std::collections::BTreeMap;

use super::Lowerer;
use crate::base::diagnostic::Span;
use crate::base::value::Type;
use crate::compiler::site::Fault;
use crate::compiler::{Encoding, Order, SiteKind, TraceEvent, Writer};
use crate::lang::check::typed::{Builtin, Expr, ExprKind};
use crate::vm::ir::{Op, ProgramId, Word};

impl<'a> Lowerer<'a> {
    pub(super) fn orders(&mut self) -> BTreeMap<usize, Order> {
        let mut orders = BTreeMap::new();
        for (&priority, order) in &self.rules.orders {
            let keys = order.key.as_ref().map(|key| self.key_programs(key)).unwrap_or_default();
            self.me = None;
            let overflow = self.site(&order.span, SiteKind::Fault(Fault::SumOverflow));
            orders.insert(priority, Order { keys, is_together: order.is_together, overflow });
        }
        orders
    }

    fn key_programs(&mut self, key: &'a Expr) -> Vec<Option<ProgramId>> {
        let write = |this: &mut Self, seat: usize| {
            let value = this.word(key);
            this.ir.store(this.layout.order_keys, seat, value);
            this.note(TraceEvent::Ordered, &key.span, [value, Word::ZERO]);
        };
        (0..self.layout.seats()).map(|seat| self.program(Some(seat), |this| write(this, seat))).collect()
    }

    /// Records which statement assigned `value`, and how. Sets merge without that.
    pub(super) fn record_writer(&mut self, variable: usize, index: Word, value: &Expr, statement: &Span) {
        let slot = self.layout.variables[variable];
        let (Some(copies), Some(seat)) = (self.layout.copies, self.me.and_then(Word::constant)) else {
            return;
        };
        if matches!(slot.encoding, Encoding::Cells | Encoding::Bits(_)) {
            return;
        }
        let adds = value.ty == Type::Int
            && matches!(value.kind, ExprKind::Builtin(Builtin::Add | Builtin::Sub))
            && matches!(value.operands[0].kind, ExprKind::Current);
        let site = self.site(statement, SiteKind::Fault(Fault::Conflict { variable }));
        let mut writer = Word::from(Writer { site, replaces: !adds }.word());
        let start = seat as usize * copies.before.len as usize + slot.array.at(0) - copies.first;
        let within = self.ir.op(Op::Mul, index, slot.width);
        let address = self.ir.op(Op::Add, within, start);
        if adds {
            // Adding to a value that the action has replaced leaves it replaced.
            let earlier = self.ir.load(copies.writers, address);
            let has_replaced = self.ir.op(Op::And, earlier, 1);
            writer = self.ir.select(has_replaced, earlier, writer);
        }
        self.ir.store(copies.writers, address, writer);
    }
}
