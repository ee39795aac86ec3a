//! The names in expressions.

use super::super::builtins::{self, PERSONAL};
use super::super::call::{Meaning, is_coordinate, is_personal};
use super::super::look_ahead::{CAN, asked_action};
use super::{Collector, or_unknown};
use crate::base::diagnostic::Span;
use crate::base::value::{Kind, Type};
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::tree::{Call, Expr, ExprKind, ItemKind};

impl<'a> Collector<'a> {
    pub fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Number | ExprKind::Picture(_) => {}
            ExprKind::Named(call) => {
                let rows: Vec<_> =
                    self.actions_named(call.name.text()).filter(|action| !action.is_family()).collect();
                match self.value(call) {
                    None if !rows.is_empty() => self.mention_actions(&call.name, rows),
                    found => self.uses.push(or_unknown(found, &call.name)),
                }
                self.arguments(call);
            }
            ExprKind::Field(owner, field) => {
                self.expr(owner);
                self.uses.push(or_unknown(self.field(&field.name), &field.name));
                self.arguments(field);
            }
            ExprKind::Infix(subject, operator, action) if operator.tests_action() => {
                self.action_test(subject, action)
            }
            ExprKind::Index(first, second)
            | ExprKind::Cell(first, second)
            | ExprKind::Infix(first, _, second) => {
                self.expr(first);
                self.expr(second);
            }
            ExprKind::Group(inner) | ExprKind::Prefix(_, inner) => self.expr(inner),
            ExprKind::List(items) => items.iter().for_each(|item| self.expr(item)),
            ExprKind::If { condition, then, otherwise } => {
                [condition, then, otherwise].into_iter().for_each(|part| self.expr(part));
            }
        }
    }

    pub(super) fn arguments(&mut self, call: &'a Call) {
        let is_can = self.uses.last().is_some_and(|name| {
            name.name == call.name && name.kind == NameKind::BuiltIn && name.name() == CAN
        });
        if let Some(name) = asked_action(call).filter(|_| is_can) {
            return self.mention_actions(name, self.actions_named(name.text()).collect());
        }
        for argument in call.arguments() {
            match argument.body.as_ref().zip(argument.value.as_binder()) {
                Some((body, (name, domain))) => {
                    self.expr(domain);
                    self.scoped(|collector| {
                        collector.declare_local(name, NameKind::Local);
                        collector.expr(body);
                    });
                }
                None => {
                    std::iter::once(&argument.value).chain(&argument.body).for_each(|part| self.expr(part))
                }
            }
        }
    }

    /// `PLAYER.action is NAME`, or `action is NAME`.
    fn action_test(&mut self, subject: &'a Expr, action: &'a Expr) {
        match subject.as_name().filter(|name| name.text() == "action") {
            Some(word) => self.uses.push(Reference::undeclared(word, NameKind::BuiltIn)),
            None => self.expr(subject),
        }
        match action.as_name() {
            Some(name) => self.mention_actions(name, self.actions_named(name.text()).collect()),
            None => self.expr(action),
        }
    }

    /// Walks something whose locals end with it.
    pub(super) fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.locals.count();
        walk(self);
        self.locals.truncate(outer);
    }

    pub(super) fn declare_local(&mut self, name: &'a Span, kind: NameKind) {
        self.locals.declare(name, kind);
        self.mentions.push(Reference::new(name, kind, name));
    }

    fn value(&self, call: &Call) -> Option<Reference> {
        match self.checker.meaning(call, || self.locals.look_up(&call.name)) {
            Meaning::Local(local) => Some(local),
            Meaning::Global(_) => self.global(&call.name, |_| true),
            Meaning::BuiltInOrUnknown => self.built_in(&call.name),
        }
    }

    pub(super) fn member_field(&self, name: &Span) -> Option<Reference> {
        self.checker
            .fields
            .uses
            .get(&name.key())
            .map(|declared| Reference::new(name, NameKind::Field, declared))
    }

    fn field(&self, name: &Span) -> Option<Reference> {
        let text = name.text();
        let is_built_in = is_coordinate(text)
            || [Kind::ACTION, CAN].contains(&text)
            || PERSONAL.iter().any(|form| form.name == text);
        let own = self.global(name, is_personal).filter(|_| !self.checker.coordinates.contains(&name.key()));
        self.member_field(name)
            .or(own)
            .or_else(|| is_built_in.then(|| Reference::undeclared(name, NameKind::BuiltIn)))
    }

    /// The game's own definition of a name, if it is of a kind that can stand here.
    pub(super) fn global(&self, name: &Span, can_stand_here: impl Fn(ItemKind) -> bool) -> Option<Reference> {
        let global = self
            .checker
            .globals
            .get(name.text())
            .filter(|global| can_stand_here(global.definition.heading.kind))?;
        Some(if global.is_member() {
            Reference::new(name, NameKind::Member, global.name)
        } else {
            Reference::to_definition(name, global.definition)
        })
    }

    pub(super) fn built_in(&self, name: &Span) -> Option<Reference> {
        let exists = builtins::all_names(self.checker.rules.tiling).any(|known| known == name.text())
            || self.checker.cell_name(name.text()).is_some();
        exists.then(|| Reference::undeclared(name, NameKind::BuiltIn))
    }

    pub(super) fn type_name(&self, name: &Span) -> Option<Reference> {
        if self.checker.kind_named(name.text()).is_some() {
            return self.global(name, |_| true);
        }
        let exists = name.text() == Kind::ACTION || Type::BUILT_IN.iter().any(|ty| ty.name() == name.text());
        exists.then(|| Reference::undeclared(name, NameKind::Type))
    }
}
