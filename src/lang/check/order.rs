//! `order`: how the actions of one priority are run.

use super::Checker;
use super::scope::Place;
use super::typed::Order;
use crate::base::value::Type;
use crate::lang::syntax::tree::{Body, ItemKind};

impl Checker<'_> {
    pub(super) fn check_orders(&mut self) {
        for definition in self.definitions_of(ItemKind::Order) {
            let Body::Order { key, is_together } = &definition.body else { continue };
            let key = key.as_ref().map(|key| self.standalone(Place::PlayerResult, key, Type::Int));
            let order = Order { key, is_together: *is_together, span: definition.span.clone() };
            match &definition.heading.priority {
                Some(name) => {
                    let priority = self.priority(name);
                    self.rules.orders.insert(priority, order);
                }
                // A variant may add priorities to a game that has none, and the order then holds within each.
                None => {
                    for priority in 0..self.rules.priorities.len().max(1) {
                        self.rules.orders.entry(priority).or_insert_with(|| order.clone());
                    }
                }
            }
        }
        // Only one action runs in a step, so there is nothing to order.
        if self.rules.alternate {
            self.rules.orders.clear();
        }
    }
}
