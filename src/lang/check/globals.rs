//! The names that a whole game shares. Each is checked at its first use, so their order does not matter.

use super::Checker;
use super::effect::calls_itself;
use super::scope::{Need, Place};
use super::typed::{Expr, Legend, Param};
use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Span, duplicate};
use crate::base::value::{Kind, Type};
use crate::lang::syntax::tree::{self, Body, Definition, ItemKind, Parameter, Quantity, TypeName};
use crate::lang::syntax::{Section, habit_behind};

pub(super) struct Global<'a> {
    /// For a member, this is its kind.
    pub definition: &'a Definition,
    pub name: &'a Span,
    progress: Progress<'a>,
}

enum Progress<'a> {
    Waiting(Unchecked<'a>),
    Checking,
    Done(Summary),
}

/// A definition whose type is not known until it has been checked.
#[derive(Clone, Copy)]
enum Unchecked<'a> {
    Param(&'a Quantity),
    Def(&'a [Parameter], &'a tree::Expr),
    Effect(&'a [Parameter], &'a [tree::Statement]),
    /// A stat, var or layer, with its index in `Rules::variables`.
    Variable(usize, &'a Quantity),
}

/// What an expression that uses a name needs to know about it.
#[derive(Clone)]
pub(super) struct Summary {
    /// The index into its list in `Rules`. A member has that of its kind.
    pub index: usize,
    pub ty: Type,
    /// Those of a `def` or an effect, or a table's key.
    pub parameters: Vec<(Span, Type)>,
    pub needs: Vec<(Need, Span)>,
    /// The depth of a `def`'s expression, or of an effect's statements.
    pub height: usize,
}

impl Global<'_> {
    /// The index in its summary, if it has been checked.
    pub fn known_index(&self) -> Option<usize> {
        if let Progress::Done(summary) = &self.progress { Some(summary.index) } else { None }
    }

    pub fn is_member(&self) -> bool {
        self.name != self.definition.heading.span()
    }
}

impl Summary {
    pub fn plain(index: usize, ty: Type) -> Summary {
        Summary { index, ty, parameters: Vec::new(), needs: Vec::new(), height: 0 }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declare_globals(&mut self) {
        for definition in self.book.definitions.iter() {
            let Some(name) = &definition.heading.name else { continue };
            let progress = match &definition.body {
                Body::Terrain { characters } => {
                    self.rules.terrains.push(legend(name, characters));
                    Progress::Done(Summary::plain(self.rules.terrains.len() - 1, Type::Cells))
                }
                Body::Player { .. } => Progress::Done(Summary::plain(0, Type::Player)),
                Body::Team(_) => Progress::Done(Summary::plain(0, Type::Players)),
                Body::Kind(members) => Progress::Done(self.declare_kind(name, members)),
                Body::Param(quantity) => Progress::Waiting(Unchecked::Param(quantity)),
                Body::Def { parameters, value } => Progress::Waiting(Unchecked::Def(parameters, value)),
                Body::Effect { parameters, block } => Progress::Waiting(Unchecked::Effect(parameters, block)),
                Body::Variable(kind, quantity) => {
                    Progress::Waiting(Unchecked::Variable(self.declare_variable(name, *kind), quantity))
                }
                // Actions have names of their own, apart from those of values.
                Body::Action { .. } | Body::Row { .. } => continue,
                Body::BoardSize { .. }
                | Body::BoardPicture(_)
                | Body::Edges
                | Body::Grid(_)
                | Body::Coordinates(_)
                | Body::Remember { .. }
                | Body::Turns { .. }
                | Body::Priorities(_)
                | Body::Hook(..)
                | Body::Result(..)
                | Body::Score(_)
                | Body::Estimate(_)
                | Body::EveryAction(_)
                | Body::Order { .. }
                | Body::Show(_) => unreachable!("this kind of definition has no name"),
            };
            self.globals.insert(name.text(), Global { definition, name, progress });
        }
        for (index, kind) in self.definitions_of(ItemKind::Kind).enumerate() {
            for member in kind.members() {
                self.declare_member(&member.name, kind, index);
            }
        }
    }

    /// Members share the namespace of the items, but merging knows only the items' names.
    fn declare_member(&mut self, name: &'a Span, definition: &'a Definition, kind: usize) {
        if let Some(first) = self.globals.get(name.text()) {
            return self.report.add(duplicate(
                &format!("the name {}", quoted(name.text())),
                name,
                first.name,
            ));
        }
        let summary = Summary::plain(kind, Type::Member(self.rules.kinds[kind].kind.clone()));
        self.globals.insert(name.text(), Global { definition, name, progress: Progress::Done(summary) });
    }

    pub(super) fn check_globals(&mut self) {
        for definition in self.book.definitions.iter() {
            if let Some(name) =
                definition.heading.name.as_ref().filter(|_| definition.heading.kind != ItemKind::Action)
            {
                self.summary(name);
            }
        }
    }

    pub(super) fn kind_of(&self, name: &str) -> Option<ItemKind> {
        self.globals.get(name).map(|global| global.definition.heading.kind)
    }

    pub(super) fn names_of(&self, kind: ItemKind) -> impl Iterator<Item = &'a str> + use<'a> {
        self.definitions_of(kind).map(|definition| definition.heading.span().text())
    }

    /// Checks a name's definition, unless that is done already. Gives `None` if there is no such name,
    /// or if it depends on itself.
    pub(super) fn summary(&mut self, name: &Span) -> Option<Summary> {
        let global = self.globals.get_mut(name.text())?;
        let definition = global.definition;
        let unchecked = match &global.progress {
            Progress::Done(summary) => return Some(summary.clone()),
            Progress::Checking => {
                let declared = definition.heading.span();
                let is_effect = definition.heading.kind == ItemKind::Effect;
                self.report.add(if is_effect {
                    calls_itself(name, declared)
                } else {
                    circular(name, declared)
                });
                return None;
            }
            Progress::Waiting(unchecked) => *unchecked,
        };
        global.progress = Progress::Checking;
        let summary = match unchecked {
            Unchecked::Def(parameters, value) => self.check_def(parameters, value),
            Unchecked::Effect(parameters, block) => self.check_effect(definition, parameters, block),
            Unchecked::Param(quantity) => self.check_param(definition.heading.span(), quantity),
            Unchecked::Variable(index, quantity) => self.infer_variable(index, quantity),
        };
        self.globals.get_mut(name.text())?.progress = Progress::Done(summary.clone());
        Some(summary)
    }

    fn check_param(&mut self, name: &Span, quantity: &Quantity) -> Summary {
        let (value, scope) = self.within(Place::Constant, |checker| {
            if let Some(value) = checker.settled_param(name.text(), name) {
                return value;
            }
            let written = checker.declared_value(quantity).unwrap_or_else(|| Expr::invalid(name));
            match checker.settings.get(&(name.text(), None)).copied() {
                Some(replacement) => checker.expr_like(replacement, &written.ty, name),
                None => written,
            }
        });
        let ty = value.ty.clone();
        self.rules.params.push(Param {
            name: name.text().to_owned(),
            is_field: false,
            value,
            needs_board: !scope.needs.is_empty(),
        });
        Summary { needs: scope.needs, ..Summary::plain(self.rules.params.len() - 1, ty) }
    }

    /// Checks the value after `=`, against the type after `:` if there is one.
    pub(super) fn declared_value(&mut self, quantity: &Quantity) -> Option<Expr> {
        let value = quantity.value.as_ref()?;
        Some(match &quantity.ty {
            Some(written) => {
                let ty = self.named_type(written);
                self.expr_like(value, &ty, &written.span)
            }
            None => self.expr(value),
        })
    }

    fn check_def(&mut self, parameters: &[Parameter], value: &tree::Expr) -> Summary {
        let ((parameters, value), scope) = self.within(Place::Def, |checker| {
            checker.nested(|checker| {
                checker.scope.reserve_parameters(parameters.len());
                let typed = parameters.iter().map(|parameter| checker.def_parameter(parameter)).collect();
                (typed, checker.expr(value))
            })
        });
        let (ty, height) = (value.ty.clone(), scope.deepest.saturating_sub(self.depth));
        self.rules.defs.push(value);
        Summary { index: self.rules.defs.len() - 1, ty, parameters, needs: scope.needs, height }
    }

    pub(super) fn def_parameter(&mut self, parameter: &Parameter) -> (Span, Type) {
        let ty = match parameter {
            Parameter::Typed { ty, .. } => self.named_type(ty),
            Parameter::Chosen { name, domain } => {
                self.report.add(
                    Diagnostic::new(Code::Misplaced, "only an action's parameters are chosen from a domain")
                        .label(&name.to(&domain.span), "not in an action")
                        .with_help(format!("give it a type, as in `{}: cell`", name.text())),
                );
                Type::Invalid
            }
        };
        self.bind_parameter(parameter.name(), ty.clone());
        (parameter.name().clone(), ty)
    }

    pub(super) fn bind_parameter(&mut self, name: &Span, ty: Type) {
        if let Some(first) = self.scope.declaration(name.text()) {
            self.report.add(duplicate(&format!("the parameter {}", quoted(name.text())), name, first));
        }
        self.note_type(name, &ty);
        self.scope.bind_parameter(name, ty);
    }

    pub(super) fn named_type(&mut self, written: &TypeName) -> Type {
        let ty = self.plain_type(&written.name);
        if !written.is_set || ty == Type::Invalid {
            return ty;
        }
        ty.set().unwrap_or_else(|| {
            self.report.add(
                Diagnostic::new(Code::TypeMismatch, format!("there is no set of {}", quoted(ty.name())))
                    .label(&written.span, "not a type")
                    .with_help("a set holds cells, offsets, players, or the members of a kind"),
            );
            Type::Invalid
        })
    }

    fn plain_type(&mut self, name: &Span) -> Type {
        if let Some(kind) = self.kind_named(name.text()) {
            return Type::Member(self.rules.kinds[kind].kind.clone());
        }
        if name.text() == Kind::ACTION {
            return self.action_kind(name).map_or(Type::Invalid, Type::Member);
        }
        if let Some(ty) = Type::BUILT_IN.into_iter().find(|ty| ty.name() == name.text()) {
            return ty;
        }
        if !self.book.damage.may_declare(&format!("kind{}", name.text())) {
            let built_in = Type::BUILT_IN;
            let known = built_in
                .iter()
                .map(Type::name)
                .chain([Kind::ACTION])
                .chain(self.names_of(ItemKind::Kind).map(|kind| -> &str { kind }));
            self.report.add(
                Diagnostic::new(
                    Code::UnknownName,
                    format!("there is no type called {}", quoted(name.text())),
                )
                .label(name, "not a type")
                .with_help(
                    habit_behind(name, Section::UnknownType).or_else(|| {
                    let help = format!("{0} is a value; for a player to choose from it, write `in {1}` instead of `: {1}`", quoted(name.text()), name.text());
                    self.kind_of(name.text()).map(|_| help.into())
                })
                        .unwrap_or_else(|| suggest(name.text(), "type", known)),
                ),
            );
        }
        Type::Invalid
    }
}

pub(super) fn legend(name: &Span, characters: &[Span]) -> Legend {
    Legend {
        name: name.clone(),
        characters: characters.iter().flat_map(|written| written.text().chars()).collect(),
    }
}

pub(super) fn circular(used: &Span, declared: &Span) -> Diagnostic {
    Diagnostic::new(Code::Circular, format!("{} depends on itself", quoted(declared.text())))
        .label(used, "needed here")
        .label(declared, "to work out this")
        .with_help("rules cannot go in circles; to repeat something, use `for` or an aggregate such as `any`")
}
