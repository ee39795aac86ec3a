//! Looking into tables and layers: `hp[knight]`, `heat[pos]` and `where(man, king)`.

use super::Checker;
use super::globals::Summary;
use super::scope::Need;
use super::typed::{Expr, ExprKind};
use crate::base::diagnostic::wording::{counted, quoted};
use crate::base::diagnostic::{Code, Diagnostic, Help, Span};
use crate::base::value::Type;
use crate::lang::syntax::tree::{self, Argument, Body, Call, ItemKind};
use crate::lang::syntax::{Section, habit_behind};

pub(super) const WHERE: &str = "where";

impl Checker<'_> {
    /// Checks `WHOLE[KEY]`.
    pub(super) fn entry(&mut self, whole: &tree::Expr, key: &tree::Expr, span: &Span) -> Option<Expr> {
        if let tree::ExprKind::Index(layer, row) = &whole.kind
            && layer.as_name().is_some_and(|name| self.kind_of(name.text()) == Some(ItemKind::Layer))
        {
            let entry = format!("{}[({}, {})]", layer.span.text(), row.span.text(), key.span.text());
            let help =
                format!("give the cell as one key, as in {} or `{}[pos]`", quoted(&entry), layer.span.text());
            let error = Diagnostic::new(Code::TypeMismatch, "a layer takes one key, which is a cell");
            self.report.add(error.label(span, "has two keys").with_help(Help::replacing(help, entry)));
            return None;
        }
        let key = self.open_expr(key);
        let Some((owner, name)) = self.indexed_variable(whole) else {
            self.report_not_indexed(whole);
            return None;
        };
        let summary = self.summary(name)?;
        let key = match summary.parameters.first() {
            Some((declared, ty)) => self.conform(key, ty, Some(declared)),
            None => self.conform(key, &Type::Cell, None),
        };
        if !self.require(Need::State, span, span) {
            return None;
        }
        let mut operands = match owner {
            Some(owner) => vec![self.expr_of(owner, Type::Player)],
            None if self.kind_of(name.text()) == Some(ItemKind::Stat) => vec![self.me(span, span)?],
            None => Vec::new(),
        };
        operands.push(key);
        Some(Expr { kind: ExprKind::Variable(summary.index), operands, ty: summary.ty, span: span.clone() })
    }

    /// The player before the dot and the name, if an expression is a table or a layer.
    fn indexed_variable<'e>(&self, whole: &'e tree::Expr) -> Option<(Option<&'e tree::Expr>, &'e Span)> {
        match &whole.kind {
            tree::ExprKind::Named(Call { name, arguments: None, .. }) => {
                let is_hidden = self.scope.declaration(name.text()).is_some();
                (!is_hidden && self.takes_a_key(name.text())).then_some((None, name))
            }
            tree::ExprKind::Field(owner, Call { name, arguments: None, .. }) => {
                let is_stat = self.kind_of(name.text()) == Some(ItemKind::Stat);
                (is_stat && self.takes_a_key(name.text())).then_some((Some(&**owner), name))
            }
            _ => None,
        }
    }

    pub(super) fn takes_a_key(&self, name: &str) -> bool {
        self.globals.get(name).is_some_and(|global| {
            let is_table =
                matches!(&global.definition.body, Body::Variable(_, quantity) if quantity.index.is_some());
            is_table || global.definition.heading.kind == ItemKind::Layer
        })
    }

    fn report_not_indexed(&mut self, whole: &tree::Expr) {
        let other = self.expr(whole);
        let usage = "declare one, as in `layer heat = 0` or `var pit[i in 1 to 6] = 0`; to test a set, write `x in SET`";
        if other.ty != Type::Invalid {
            self.report.add(
                Diagnostic::new(Code::TypeMismatch, "only a layer or a table can be looked into with `[ ]`")
                    .label(&other.span, other.ty.described())
                    .with_help(habit_behind(&other.span, Section::NotIndexed).unwrap_or_else(
                        || match other.ty {
                            Type::Cell | Type::Offset => {
                                "leave out the `[ ]`; for a part of it, write `.row` or `.col`".into()
                            }
                            Type::Member(_) => {
                                "for a member's field, write a dot and its name, as in `hero.reach`".into()
                            }
                            _ => usage.into(),
                        },
                    )),
            );
        }
    }

    /// Checks `where(LAYER, VALUES)`.
    pub(super) fn cells_holding(&mut self, call: &Call) -> Option<Expr> {
        let usage = "write a layer and then what it holds, as in `where(man, king)` or `where(heat, 1 to 3)`";
        let [Argument { value: layer, body: None }, Argument { value: sought, body: None }] =
            call.arguments()
        else {
            self.report.add(
                Diagnostic::new(Code::WrongArguments, "`where` is not given what it takes")
                    .label(&call.span, counted(call.arguments().len(), "argument"))
                    .with_help(usage),
            );
            return None;
        };
        let sought = self.open_expr(sought);
        let is_layer = |(_, name): &(_, &Span)| self.kind_of(name.text()) == Some(ItemKind::Layer);
        let Some((_, name)) = self.indexed_variable(layer).filter(is_layer) else {
            if self.indexed_variable(layer).is_some() || self.expr(layer).ty != Type::Invalid {
                self.report.add(
                    Diagnostic::new(Code::TypeMismatch, "`where` searches a layer")
                        .label(&layer.span, "not a layer")
                        .with_help(usage),
                );
            }
            return None;
        };
        let summary = self.summary(name)?;
        let is_several = !sought.fits(&summary.ty) && sought.ty.element().is_some();
        let wanted = if is_several { summary.ty.set().unwrap_or(Type::Range) } else { summary.ty };
        let operands = vec![self.conform(sought, &wanted, Some(name))];
        let span = &call.span;
        self.require(Need::State, span, span).then(|| Expr {
            kind: ExprKind::Where(summary.index),
            operands,
            ty: Type::Cells,
            span: span.clone(),
        })
    }
}

/// The error for a table or a layer that stands without a key.
pub(super) fn lacks_key(name: &Span, summary: &Summary, span: &Span) -> Diagnostic {
    let (each, example) = match summary.parameters.first() {
        Some((key, ty)) if ty.kind().is_some() => (ty.name(), key.text()),
        Some((key, _)) => ("key", key.text()),
        None => ("cell", "CELL"),
    };
    Diagnostic::new(Code::TypeMismatch, format!("{} has a value for each {each}", quoted(name.text())))
        .label(span, format!("of which {each}?"))
        .with_help(
            habit_behind(name, Section::MissingKey)
                .unwrap_or_else(|| format!("write `{}[{example}]`", span.text()).into()),
        )
}
