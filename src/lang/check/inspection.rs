//! What the checker notes for an editor: the type of each name, and what could stand at the cursor.

use rustc_hash::FxHashMap;

use super::Checker;
use super::builtins::{self, PERSONAL, Signature};
use super::scope::{Need, Place};
use super::typed::{Expr, Local};
use crate::base::diagnostic::{Span, SpanKey};
use crate::base::value::{Kind, Type};
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::tree::{Call, ItemKind};

/// An editor writes this name at the cursor, to learn what could stand there.
pub(crate) const CURSOR: &str = "__cursor__";

/// All that is known of the names in one file.
#[derive(Default)]
pub(crate) struct Names {
    /// In the order of the text.
    pub references: Vec<Reference>,
    /// By declaration.
    types: FxHashMap<SpanKey, Type>,
    /// Every item, member, action and priority of the game, inherited or not.
    pub declared: Vec<Candidate>,
    /// What could stand in the place of [`CURSOR`], if that is in an expression.
    pub at_cursor: Option<Vec<Candidate>>,
    /// The types that would fit there. It is empty if nothing tells.
    pub wanted: Vec<Type>,
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub name: String,
    pub kind: NameKind,
    pub ty: Option<Type>,
    pub declaration: Option<Span>,
}

#[derive(Default)]
pub(super) struct Inspection {
    types: FxHashMap<SpanKey, Type>,
    cursor: Option<Cursor>,
    wanted: Vec<Type>,
    /// The smallest expression that ends at the cursor and of which a type was wanted.
    wanted_of: Option<Span>,
}

struct Cursor {
    place: Place,
    locals: Vec<Candidate>,
    /// The type before the dot, if the cursor follows one.
    owner: Option<Type>,
}

impl Names {
    pub fn type_of(&self, declaration: &Span) -> Option<&Type> {
        self.types.get(&declaration.key()).filter(|ty| **ty != Type::Invalid)
    }
}

impl Candidate {
    pub fn built_in(name: &str, ty: Option<Type>) -> Candidate {
        Candidate { name: name.to_owned(), kind: NameKind::BuiltIn, ty, declaration: None }
    }

    fn declared(name: &Span, kind: NameKind, ty: Option<Type>) -> Candidate {
        Candidate {
            name: name.text().to_owned(),
            kind,
            ty: ty.filter(|ty| *ty != Type::Invalid),
            declaration: Some(name.clone()),
        }
    }
}

impl Checker<'_> {
    pub(super) fn bind(&mut self, name: &Span, ty: Type) -> Local {
        self.note_type(name, &ty);
        self.scope.bind(name, ty)
    }

    pub(super) fn note_type(&mut self, declaration: &Span, ty: &Type) {
        if let Some(inspection) = &mut self.inspection {
            inspection.types.insert(declaration.key(), ty.clone());
        }
    }

    /// Whether a name stands for the cursor. If it does, what is in scope there is noted.
    pub(super) fn is_cursor(&mut self, call: &Call, owner: Option<&Type>) -> bool {
        let Some(inspection) = self.inspection.as_mut().filter(|_| call.name.text() == CURSOR) else {
            return false;
        };
        let local = |name: &str| {
            Some(Candidate::declared(
                self.scope.declaration(name)?,
                NameKind::Local,
                Some(self.scope.look_up(name)?.1),
            ))
        };
        let locals = self.scope.names().filter_map(local).collect();
        inspection.cursor = Some(Cursor { place: self.scope.place, locals, owner: owner.cloned() });
        true
    }

    pub(super) fn note_wanted(&mut self, expr: &Expr, wanted: &Type) {
        if let Some(inspection) = &mut self.inspection
            && expr.ty == Type::Invalid
            && expr.span.text().ends_with(CURSOR)
            && *wanted != Type::Invalid
            && *inspection.wanted_of.get_or_insert_with(|| expr.span.clone()) == expr.span
        {
            inspection.wanted.push(wanted.clone());
        }
    }

    /// Notes what each form that suits the other operands would want at the cursor. Later operands may be missing.
    pub(super) fn note_wanted_by(&mut self, forms: &[Signature], operands: &[Expr]) {
        for form in forms {
            let pairs = || operands.iter().zip(form.takes.iter());
            if pairs().all(|(operand, wanted)| operand.fits(wanted)) {
                pairs().for_each(|(operand, wanted)| self.note_wanted(operand, wanted));
            }
        }
    }

    /// Call this once the whole game is checked.
    pub(super) fn names(&mut self, references: Vec<Reference>) -> Names {
        let declared = self.declared_names();
        let Inspection { mut types, cursor, wanted, .. } = self.inspection.take().unwrap_or_default();
        types.extend(
            declared.iter().filter_map(|name| Some((name.declaration.as_ref()?.key(), name.ty.clone()?))),
        );
        let at_cursor = cursor.map(|cursor| match cursor.owner {
            Some(owner) => self.parts_of(&owner, &declared, &types),
            None => [cursor.locals, self.values_at(cursor.place, &declared)].concat(),
        });
        Names { references, types, declared, at_cursor, wanted }
    }

    fn declared_names(&mut self) -> Vec<Candidate> {
        let mut declared = Vec::new();
        for definition in self.book.definitions.iter() {
            let Some(name) = &definition.heading.name else { continue };
            let summary = if definition.heading.kind == ItemKind::Action { None } else { self.summary(name) };
            declared.push(Candidate::declared(
                name,
                NameKind::of(definition),
                summary.map(|summary| summary.ty),
            ));
            for member in definition.members() {
                let ty = self.summary(&member.name).map(|summary| summary.ty);
                declared.push(Candidate::declared(&member.name, NameKind::Member, ty));
            }
        }
        declared.extend(
            self.rules.priorities.iter().map(|name| Candidate::declared(name, NameKind::Priority, None)),
        );
        declared
    }

    /// The names that an expression can use at a place.
    fn values_at(&mut self, place: Place, declared: &[Candidate]) -> Vec<Candidate> {
        let mut values = Vec::new();
        for candidate in declared {
            let needs = match (candidate.kind, &candidate.declaration) {
                (NameKind::Stat, _) => vec![Need::State, Need::Me],
                (NameKind::Var | NameKind::Layer, _) => vec![Need::State],
                (NameKind::Def, Some(name)) => {
                    self.summary(name).into_iter().flat_map(|def| def.needs).map(|(need, _)| need).collect()
                }
                (NameKind::Effect | NameKind::Family | NameKind::Priority, _) => continue,
                _ => Vec::new(),
            };
            if needs.into_iter().all(|need| place.offers(need)) {
                let as_row = self
                    .rules
                    .action_kind
                    .clone()
                    .filter(|_| candidate.kind == NameKind::Action)
                    .map(Type::Member);
                values.push(Candidate { ty: candidate.ty.clone().or(as_row), ..candidate.clone() });
            }
        }
        for name in builtins::all_names(self.rules.tiling) {
            let (ty, needs) = builtins::describe(name, self.rules.tiling);
            let is_offered = |&need: &Need| place.offers(need) && (self.has_board || need != Need::Board);
            values.extend(needs.iter().all(is_offered).then(|| Candidate::built_in(name, ty)));
        }
        values
    }

    /// What can follow a value of some type and a dot.
    fn parts_of(
        &self,
        owner: &Type,
        declared: &[Candidate],
        types: &FxHashMap<SpanKey, Type>,
    ) -> Vec<Candidate> {
        match owner {
            Type::Cell | Type::Offset => {
                ["row", "col"].map(|part| Candidate::built_in(part, Some(Type::Int))).to_vec()
            }
            Type::Player => {
                let own = declared
                    .iter()
                    .filter(|name| matches!(name.kind, NameKind::Stat | NameKind::Def))
                    .cloned();
                let personal =
                    PERSONAL.iter().map(|form| Candidate::built_in(form.name, Some(form.gives.clone())));
                own.chain(personal)
                    .chain([
                        Candidate::built_in(Kind::ACTION, None),
                        Candidate::built_in("can", Some(Type::Bool)),
                    ])
                    .collect()
            }
            Type::Member(kind) if self.kind_named(kind.name()).is_some() => {
                let fields = self.globals[kind.name()]
                    .definition
                    .members()
                    .iter()
                    .take(1)
                    .flat_map(|first| &first.fields);
                let fields = fields.map(|(name, _)| {
                    Candidate::declared(name, NameKind::Field, types.get(&name.key()).cloned())
                });
                fields.chain([Candidate::built_in("home", Some(Type::Cells))]).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The names that can follow `:` in any game.
pub(crate) fn built_in_types() -> Vec<String> {
    Type::BUILT_IN.iter().map(Type::name).chain([Kind::ACTION]).map(str::to_owned).collect()
}
