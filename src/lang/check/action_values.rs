//! Actions as values: the kind `action`, `this` and `p.action`.

use rustc_hash::FxHashSet;

use super::Checker;
use super::kinds::too_many_members;
use super::scope::Need;
use super::typed::{Builtin, Expr};
use crate::base::diagnostic::Span;
use crate::base::value::{Kind, MAX_MEMBERS, Type, Value};
use crate::lang::syntax::tree::ItemKind;

pub(super) const ACTION_WORDS: [&str; 3] = [Kind::ACTION, "actions", "this"];

impl Checker<'_> {
    /// The kind whose members are the rows' names. It is made at its first use, as only then is their number limited.
    pub(super) fn action_kind(&mut self, used: &Span) -> Option<Kind> {
        if self.rules.action_kind.is_none() {
            let mut seen = FxHashSet::default();
            let rows = self.definitions_of(ItemKind::Action).filter(|action| !action.is_family());
            let names = rows.map(|row| row.heading.span().text()).filter(|&name| seen.insert(name));
            let kind = Kind::new(Kind::ACTION, names.map(str::to_owned).collect());
            if kind.members().len() > MAX_MEMBERS {
                self.report.add(too_many_members("the built-in kind `action`", used).with_help(
                    "let players choose a parameter in the place of many rows, or test rows with `is`",
                ));
            }
            self.rules.action_kind = Some(kind);
            self.rules.needs_every_row.get_or_insert(used.clone());
        }
        let kind = self.rules.action_kind.as_ref()?;
        (kind.members().len() <= MAX_MEMBERS).then(|| kind.clone())
    }

    /// One of [`ACTION_WORDS`], or the name of a row.
    pub(super) fn action_value(&mut self, name: &Span) -> Option<Expr> {
        let kind = self.action_kind(name)?;
        match name.text() {
            Kind::ACTION => {
                let me = self.me(name, name)?;
                self.action_of(me, name)
            }
            "actions" => Some(Expr::literal(Value::Members(kind.clone(), kind.members().to_vec()), name)),
            "this" => self
                .require(Need::This, name, name)
                .then(|| Expr::builtin(Builtin::This, Vec::new(), Type::Member(kind), name)),
            row => Some(Expr::literal(Value::Member(kind, Some(row.to_owned())), name)),
        }
    }

    /// Checks `PLAYER.action`.
    pub(super) fn action_of(&mut self, player: Expr, span: &Span) -> Option<Expr> {
        let ty = Type::Member(self.action_kind(span)?);
        self.require(Need::Choices, span, span)
            .then(|| Expr::builtin(Builtin::ActionOf, vec![player], ty, span))
    }
}
