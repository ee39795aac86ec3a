//! Kinds, their members, and the members' fields.

use rustc_hash::FxHashMap;

use super::Checker;
use super::call::is_personal;
use super::globals::{Summary, circular, legend};
use super::scope::{Need, Place};
use super::typed::{DeclaredKind, Expr, ExprKind, Param};
use crate::base::diagnostic::wording::{closest, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Span, SpanKey, duplicate};
use crate::base::value::{Kind, MAX_MEMBERS, Type, Value};
use crate::lang::syntax::tree::{self, Call, Definition, ItemKind, Member};
use crate::lang::syntax::{Section, habit_behind};

/// A field is checked at its first use, for all members at once, since they must agree on its type.
#[derive(Default)]
pub(super) struct Fields<'a> {
    /// By kind and name. The entry is `None` while the field is being checked.
    checked: FxHashMap<(usize, &'a str), Option<Field>>,
    /// The declaration that each use of a field refers to.
    pub uses: FxHashMap<SpanKey, &'a Span>,
}

#[derive(Clone)]
struct Field {
    /// Each member's place in `Rules::params`.
    params: Vec<usize>,
    summary: Summary,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_kind(&mut self, name: &Span, members: &[Member]) -> Summary {
        let members = &members[..members.len().min(MAX_MEMBERS)];
        let kind =
            Kind::new(name.text(), members.iter().map(|member| member.name.text().to_owned()).collect());
        let members = members.iter().map(|member| legend(&member.name, &member.characters)).collect();
        self.rules.kinds.push(DeclaredKind { kind: kind.clone(), members });
        Summary::plain(self.rules.kinds.len() - 1, Type::Members(kind))
    }

    /// The place in `Rules::kinds` of a kind that the rules declare.
    pub(super) fn kind_named(&self, name: &str) -> Option<usize> {
        let global = self.globals.get(name).filter(|global| !global.is_member())?;
        global.known_index().filter(|_| global.definition.heading.kind == ItemKind::Kind)
    }

    /// The kind of which `name` is a member.
    pub(super) fn kind_of_member(&self, name: &str) -> Option<&'a Definition> {
        self.globals.get(name).filter(|global| global.is_member()).map(|global| global.definition)
    }

    pub(super) fn check_kinds(&mut self) {
        for (index, kind) in self.definitions_of(ItemKind::Kind).enumerate() {
            if kind.members().is_empty() {
                self.report_missing(no_members(kind.heading.span()));
            } else if let Some(mistake) = misdeclared(kind) {
                self.report.add(mistake);
            } else if let Some(mistake) =
                kind.members().iter().find_map(|member| odd_fields(member, &kind.members()[0]))
            {
                self.report_missing(mistake);
            }
            for (name, _) in kind.members().iter().flat_map(|member| &member.fields) {
                self.field_of(index, kind, name);
            }
        }
    }

    /// The value of the name of a kind, or of a member. `ty` tells which it is.
    pub(super) fn kind_value(name: &Span, ty: &Type) -> Value {
        match ty {
            Type::Member(kind) => Value::Member(kind.clone(), Some(name.text().to_owned())),
            Type::Members(kind) => Value::Members(kind.clone(), kind.members().to_vec()),
            _ => unreachable!("the name is that of a kind or a member"),
        }
    }

    /// Checks `MEMBER.FIELD`.
    pub(super) fn member_field(
        &mut self,
        member: Expr,
        kind: &Kind,
        field: &Call,
        span: &Span,
    ) -> Option<Expr> {
        let name = &field.name;
        let Some(index) = self.kind_named(kind.name()) else {
            self.report.add(
                Diagnostic::new(Code::TypeMismatch, format!("an action has no {}", quoted(name.text())))
                    .label(name, "not a part of it")
                    .label(&member.span, "an action")
                    .with_help(
                        habit_behind(name, Section::UnknownField)
                            .filter(|_| self.kind_of(name.text()).is_some_and(is_personal))
                            .unwrap_or_else(|| {
                                "keep a value for each action in a table, as in `var price[a in actions] = 0`"
                                    .into()
                            }),
                    ),
            );
            return None;
        };
        let definition = self.globals[kind.name()].definition;
        let (node, ty) = match field_declaration(definition, name.text()) {
            Some(_) => {
                let Field { params, summary } = self.field_of(index, definition, name)?;
                self.inherit_needs(&summary, span)?;
                (ExprKind::Field(params), summary.ty)
            }
            None if name.text() == "home" => {
                self.require(Need::Board, span, span).then_some((ExprKind::MemberHome(index), Type::Cells))?
            }
            None => {
                self.report_unknown(name, |_| {
                    let error = unknown_field(definition, name).with_code(Code::UnknownName);
                    match habit_behind(name, Section::UnknownMemberField) {
                        Some(habit) => error.with_help(habit),
                        None => error,
                    }
                });
                return None;
            }
        };
        self.without_arguments(field, Expr { kind: node, operands: vec![member], ty, span: span.clone() })
    }

    /// Checks a field, unless that is done already. Gives `None` if it depends on itself.
    fn field_of(&mut self, kind: usize, definition: &'a Definition, name: &Span) -> Option<Field> {
        let declared = field_declaration(definition, name.text())?;
        self.fields.uses.insert(name.key(), declared);
        let key = (kind, declared.text());
        match self.fields.checked.get(&key) {
            Some(Some(field)) => return Some(field.clone()),
            Some(None) => {
                self.report.add(circular(name, declared).with_help(
                    "a field cannot read itself, even in another member; put the shared value in a `param`",
                ));
                return None;
            }
            None => self.fields.checked.insert(key, None),
        };
        let members = &definition.members()[..self.rules.kinds[kind].members.len()];
        let field = self.check_field(members, declared);
        self.note_type(declared, &field.summary.ty);
        self.fields.checked.insert(key, Some(field.clone()));
        Some(field)
    }

    fn check_field(&mut self, members: &'a [Member], declared: &'a Span) -> Field {
        let setting_name = |member: &Member| format!("{}.{}", member.name.text(), declared.text());
        let ((values, ty), scope) = self.within(Place::Constant, |checker| {
            let written = |member: &Member| match (
                checker.settled_param(&setting_name(member), declared),
                given_value(member, declared),
            ) {
                (Some(settled), _) => settled,
                (None, Some(value)) => checker.open_expr(value),
                (None, None) => Expr::invalid(&member.name),
            };
            let values = members.iter().map(written).collect();
            let (mut values, ty) = checker.unify(values);
            for (member, value) in members.iter().zip(&mut values) {
                if let Some(replacement) =
                    checker.settings.get(&(member.name.text(), Some(declared.text()))).copied()
                {
                    *value = checker.expr_like(replacement, &ty, declared);
                }
            }
            (values, ty)
        });
        let (first, needs_board) = (self.rules.params.len(), !scope.needs.is_empty());
        for (member, value) in members.iter().zip(values) {
            self.rules.params.push(Param { name: setting_name(member), is_field: true, value, needs_board });
        }
        Field {
            params: (first..self.rules.params.len()).collect(),
            summary: Summary { needs: scope.needs, ..Summary::plain(first, ty) },
        }
    }
}

/// The field's name in the first member that gives it.
pub(super) fn field_declaration<'a>(kind: &'a Definition, name: &str) -> Option<&'a Span> {
    field_names(kind).find(|field| field.text() == name)
}

fn field_names(kind: &Definition) -> impl Iterator<Item = &Span> {
    kind.members().iter().take(MAX_MEMBERS).flat_map(|member| &member.fields).map(|(name, _)| name)
}

fn given_value<'a>(member: &'a Member, field: &Span) -> Option<&'a tree::Expr> {
    member.fields.iter().find(|(name, _)| name.text() == field.text()).map(|(_, value)| value)
}

pub(super) fn unknown_field(kind: &Definition, name: &Span) -> Diagnostic {
    let known =
        kind.members().iter().take(1).flat_map(|member| &member.fields).map(|(field, _)| field.text());
    let message = format!(
        "the members of {} have no field called {}",
        quoted(kind.heading.span().text()),
        quoted(name.text())
    );
    Diagnostic::new(Code::UnknownSetting, message).label(name, "not a field").with_help(suggest(
        name.text(),
        "field",
        known,
    ))
}

pub(super) fn too_many_members(whose: &str, span: &Span) -> Diagnostic {
    Diagnostic::new(Code::LimitMembers, format!("{whose} passes the limit of {MAX_MEMBERS} members"))
        .label(span, "too many")
}

fn no_members(kind: &Span) -> Diagnostic {
    Diagnostic::new(Code::Incomplete, format!("the kind {} has no members", quoted(kind.text())))
        .label(kind, "is empty")
        .with_help("list them between the braces, as in `{ pawn, rook }`")
}

fn misdeclared(kind: &Definition) -> Option<Diagnostic> {
    let name = kind.heading.span();
    if name.text() == Kind::ACTION {
        return Some(
            Diagnostic::new(Code::Duplicate, "`action` is a built-in kind")
                .label(name, "declared again here")
                .with_help("choose another name"),
        );
    }
    let extra = kind.members().get(MAX_MEMBERS)?;
    Some(
        too_many_members(&format!("the kind {}", quoted(name.text())), &extra.name)
            .with_help("split it into two kinds, such as suits and ranks"),
    )
}

/// The error if a member gives a field twice, or does not give the same fields as the `first`.
fn odd_fields(member: &Member, first: &Member) -> Option<Diagnostic> {
    let mut seen = FxHashMap::default();
    for (name, _) in &member.fields {
        if let Some(earlier) = seen.insert(name.text(), name) {
            return Some(duplicate(&format!("the field {}", quoted(name.text())), name, earlier));
        }
    }
    let (lacking, giving) = [(member, first), (first, member)].into_iter().find(|(lacking, giving)| {
        giving.fields.iter().any(|(name, _)| given_value(lacking, name).is_none())
    })?;
    let (field, _) = giving.fields.iter().find(|(name, _)| given_value(lacking, name).is_none())?;
    let help = match closest(field.text(), lacking.fields.iter().map(|(name, _)| name.text())) {
        Some(other) => format!("did you mean {} where it says {}?", quoted(field.text()), quoted(other)),
        None => {
            format!("every member of a kind gives the same fields, so add `{} = …` in braces", field.text())
        }
    };
    Some(
        Diagnostic::new(
            Code::Incomplete,
            format!("{} does not give the field {}", quoted(lacking.name.text()), quoted(field.text())),
        )
        .label(&lacking.name, "lacks it")
        .label(field, format!("{} gives it", quoted(giving.name.text())))
        .with_help(help),
    )
}
