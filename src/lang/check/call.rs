//! What a name means: a local, one of the game's own, or a built-in, in that order.

use super::Checker;
use super::action_values::ACTION_WORDS;
use super::builtins::{self, AGGREGATES, PERSONAL, Signature};
use super::effect::has_no_value;
use super::expression::accepts;
use super::globals::Summary;
use super::look_ahead::{CAN, REPEATS};
use super::mismatch::conversion_hint;
use super::scope::Need;
use super::tables::{WHERE, lacks_key};
use super::typed::{Aggregate, Builtin, Expr, ExprKind};
use crate::base::diagnostic::wording::{counted, quoted, series};
use crate::base::diagnostic::{Code, Diagnostic, Help, Span};
use crate::base::value::{Kind, Type};
use crate::lang::syntax::tree::{self, Argument, Call, Definition, ItemKind};
use crate::lang::syntax::{Section, habit_behind};

/// What the name in a call stands for.
pub(super) enum Meaning<'a, L> {
    Local(L),
    Global(&'a Definition),
    BuiltInOrUnknown,
}

impl<'a> Checker<'a> {
    pub(super) fn named(&mut self, call: &Call) -> Option<Expr> {
        if self.is_cursor(call, None) {
            return None;
        }
        if let Some(value) = self.argument_word(call) {
            return Some(value);
        }
        let span = &call.span;
        match self.meaning(call, || self.scope.look_up(call.name.text())) {
            Meaning::Local((local, ty)) => {
                self.without_arguments(call, Expr::leaf(ExprKind::Local(local), ty, span))
            }
            Meaning::Global(definition) => self.global(definition.heading.kind, call, None, span),
            Meaning::BuiltInOrUnknown => self.builtin(call),
        }
    }

    /// `find_local` gives the local of that name, if one is in scope.
    pub(super) fn meaning<L>(&self, call: &Call, find_local: impl FnOnce() -> Option<L>) -> Meaning<'a, L> {
        let name = call.name.text();
        // A value called `row` or `count` leaves the built-in function of that name usable.
        let is_function = call.arguments.is_some() && is_builtin_function(name);
        if !is_function && let Some(local) = find_local() {
            return Meaning::Local(local);
        }
        match self.globals.get(name).map(|global| global.definition) {
            Some(definition) if !is_function || takes_arguments(definition) => Meaning::Global(definition),
            Some(_) | None => Meaning::BuiltInOrUnknown,
        }
    }

    pub(super) fn field(&mut self, owner: &tree::Expr, field: &Call, span: &Span) -> Option<Expr> {
        let owner = self.expr(owner);
        if self.is_cursor(field, Some(&owner.ty)) {
            return None;
        }
        let name = field.name.text();
        match (&owner.ty, name) {
            (Type::Cell | Type::Offset, _) if is_coordinate(name) => {
                self.coordinates.insert(field.name.key());
                let meaning = if name == "row" { Builtin::RowOf } else { Builtin::ColOf };
                self.without_arguments(field, Expr::builtin(meaning, vec![owner], Type::Int, span))
            }
            (Type::Invalid, _) => None,
            (Type::Member(kind), _) => {
                let kind = kind.clone();
                self.member_field(owner, &kind, field, span)
            }
            (Type::Player, _) => match (self.kind_of(name), PERSONAL.iter().find(|form| form.name == name)) {
                (Some(kind), _) if is_personal(kind) => self.global(kind, field, Some(owner), span),
                (_, Some(form)) => self.personal(form, field, owner, span),
                _ if name == CAN => self.can(owner, field, span),
                _ if name == Kind::ACTION => {
                    let chosen = self.action_of(owner, span)?;
                    self.without_arguments(field, chosen)
                }
                _ => {
                    self.unknown_field(&field.name);
                    None
                }
            },
            (other, _) => {
                let help = match other {
                    Type::Cell | Type::Offset => "it has only `.row` and `.col`",
                    Type::Cells => "take one cell of it with `only(…)`, or go through it with `for`",
                    Type::Players => "go through the players with `for`, `any` or `sum`",
                    Type::Members(_) => "go through the members with `for`, `any` or `sum`",
                    _ => {
                        "only a player has stats, only a member has fields, and only a cell or an offset has `.row` and `.col`"
                    }
                };
                let message = format!("{} has no {}", other.described(), quoted(name));
                let diagnostic =
                    Diagnostic::new(Code::TypeMismatch, message).label(&field.name, "not a part of it");
                let help = if matches!(other, Type::Members(_)) && self.kind_of_member(name).is_some() {
                    Help::from(format!("a member is written without its kind: `{name}`"))
                        .with_edit(span, name)
                } else {
                    habit_behind(&field.name, Section::UnknownField).unwrap_or(help.into())
                };
                let diagnostic = diagnostic.label(&owner.span, other.described()).with_help(help);
                // One wrong idea of a cell's parts is one mistake, however often it is used.
                if matches!(other, Type::Cell | Type::Offset) {
                    self.report_unknown(&field.name, |_| diagnostic);
                } else {
                    self.report.add(diagnostic);
                }
                None
            }
        }
    }

    /// The player that a stat belongs to when no player is written before it.
    pub(super) fn me(&mut self, span: &Span, cause: &Span) -> Option<Expr> {
        self.require(Need::Me, span, cause).then(|| Expr::leaf(ExprKind::Me, Type::Player, span))
    }

    fn global(&mut self, kind: ItemKind, call: &Call, owner: Option<Expr>, span: &Span) -> Option<Expr> {
        if kind == ItemKind::Effect {
            self.report.add(has_no_value(call, self.globals[call.name.text()].definition));
            return None;
        }
        let summary = self.summary(&call.name)?;
        let (leaf, operands) = match kind {
            ItemKind::Def => return self.def_use(&summary, call, owner, span),
            ItemKind::Param => {
                self.inherit_needs(&summary, span)?;
                (ExprKind::Param(summary.index), Vec::new())
            }
            ItemKind::Terrain => self
                .require(Need::Board, span, span)
                .then(|| (ExprKind::Terrain(summary.index), Vec::new()))?,
            ItemKind::Player => {
                let player = self.player_value(&call.name, span)?;
                return self.without_arguments(call, player);
            }
            ItemKind::Team => {
                (ExprKind::Literal(self.team_value(self.globals[call.name.text()].definition)), Vec::new())
            }
            ItemKind::Kind => (ExprKind::Literal(Checker::kind_value(&call.name, &summary.ty)), Vec::new()),
            ItemKind::Stat | ItemKind::Var | ItemKind::Layer if self.takes_a_key(call.name.text()) => {
                self.report.add(lacks_key(&call.name, &summary, span));
                return None;
            }
            ItemKind::Stat | ItemKind::Var if !self.require(Need::State, span, span) => return None,
            ItemKind::Stat => {
                (ExprKind::Variable(summary.index), vec![owner.or_else(|| self.me(span, span))?])
            }
            ItemKind::Var | ItemKind::Layer => (ExprKind::Variable(summary.index), Vec::new()),
            ItemKind::Effect
            | ItemKind::Action
            | ItemKind::Board
            | ItemKind::Edges
            | ItemKind::Grid
            | ItemKind::Coordinates
            | ItemKind::Remember
            | ItemKind::Turns
            | ItemKind::Priority
            | ItemKind::Score
            | ItemKind::Estimate
            | ItemKind::EveryAction
            | ItemKind::Order
            | ItemKind::Show
            | ItemKind::Hook(_)
            | ItemKind::Result(_) => {
                unreachable!("this kind of definition declares no value")
            }
        };
        self.without_arguments(call, Expr { kind: leaf, operands, ty: summary.ty, span: span.clone() })
    }

    pub(super) fn inherit_needs(&mut self, summary: &Summary, span: &Span) -> Option<()> {
        let mut needs = summary.needs.iter().filter(|(need, _)| *need != Need::Me);
        needs.all(|(need, cause)| self.require(*need, span, cause)).then_some(())
    }

    fn def_use(&mut self, def: &Summary, call: &Call, owner: Option<Expr>, span: &Span) -> Option<Expr> {
        let declared = self.globals[call.name.text()].definition.heading.span();
        let arguments = self.arguments(call, &def.parameters, declared)?;
        self.inherit_needs(def, span)?;
        let personal_cause = def.needs.iter().find(|(need, _)| *need == Need::Me).map(|(_, cause)| cause);
        let owner = match (owner, personal_cause) {
            (None, Some(cause)) => Some(self.me(span, cause)?),
            (owner, _) => owner,
        };
        let kind = ExprKind::Def { def: def.index, personal: owner.is_some() };
        let used = Expr {
            kind,
            operands: owner.into_iter().chain(arguments).collect(),
            ty: def.ty.clone(),
            span: span.clone(),
        };
        self.has_room(def.height, span).then_some(used)
    }

    /// Checks a call against the parameters of something that is `declared` in the game.
    pub(super) fn arguments(
        &mut self,
        call: &Call,
        parameters: &[(Span, Type)],
        declared: &Span,
    ) -> Option<Vec<Expr>> {
        let given = self.plain_arguments(call)?;
        given.iter().zip(parameters).for_each(|(value, (_, ty))| self.note_wanted(value, ty));
        if given.len() == parameters.len() {
            let conform = |(value, (name, ty)): (Expr, &(Span, Type))| self.conform(value, ty, Some(name));
            return Some(given.into_iter().zip(parameters).map(conform).collect());
        }
        let name = call.name.text();
        let wanted = counted(parameters.len(), "argument");
        let listed: Vec<&str> = parameters.iter().map(|(parameter, _)| parameter.text()).collect();
        let form = if listed.is_empty() { name.to_owned() } else { format!("{name}({})", listed.join(", ")) };
        self.report.add(
            Diagnostic::new(
                Code::WrongArguments,
                format!("{} takes {wanted}, but is given {}", quoted(name), given.len()),
            )
            .label(&call.span, counted(given.len(), "argument"))
            .label(declared, format!("takes {wanted}"))
            .with_help(format!("write {}", quoted(&form))),
        );
        None
    }

    /// The arguments are left open.
    fn plain_arguments(&mut self, call: &Call) -> Option<Vec<Expr>> {
        if let Some(Argument { value, body: Some(body) }) =
            call.arguments().iter().find(|argument| argument.body.is_some())
        {
            let aggregates = series(AGGREGATES.map(|(name, ..)| format!("`{name}`")), "and");
            self.report.add(
                Diagnostic::new(
                    Code::WrongArguments,
                    format!("an argument of {} has no `:`", quoted(call.name.text())),
                )
                .label(&value.span.to(&body.span), "not a plain value")
                .with_help(format!(
                    "give just the values, in order; `x in DOMAIN: …` goes alone in {aggregates}"
                )),
            );
            return None;
        }
        Some(call.arguments().iter().map(|argument| self.open_expr(&argument.value)).collect())
    }

    /// Reports brackets after the name of a plain value.
    pub(super) fn without_arguments(&mut self, call: &Call, value: Expr) -> Option<Expr> {
        if call.arguments.is_some() && value.ty != Type::Invalid {
            let name = quoted(call.name.text());
            self.report.add(
                Diagnostic::new(
                    Code::WrongArguments,
                    format!("{name} is {}, and takes no arguments", value.ty.described()),
                )
                .label(&call.span, "has brackets")
                .with_help(format!("write just {name}, or put an operator before the bracket"))
                .with_fix(&call.span, call.name.text()),
            );
            return None;
        }
        Some(value)
    }

    fn personal(&mut self, form: &Signature, call: &Call, owner: Expr, span: &Span) -> Option<Expr> {
        let seats = self.rules.seats.len();
        if form.meaning == Builtin::Foe && seats != 2 {
            // The number of players is one mistake, however many rules use `foe`.
            if self.book.damage.is_none() {
                self.report_unknown(&call.name, |_| {
                    Diagnostic::new(
                        Code::NotAvailable,
                        format!("`foe` needs two players, but this game has {seats}"),
                    )
                    .label(&call.name, "which one?")
                    .with_help("go through the others with `for other in foes`, or `any(other in foes: …)`")
                });
            }
            return None;
        }
        let value = self.use_form(form, vec![owner], span)?;
        self.without_arguments(call, value)
    }

    fn use_form(&mut self, form: &Signature, operands: Vec<Expr>, span: &Span) -> Option<Expr> {
        let is_available = builtins::need_of(form).is_none_or(|need| self.require(need, span, span));
        if is_available { self.instantiate(form, operands, span) } else { None }
    }

    pub(super) fn builtin(&mut self, call: &Call) -> Option<Expr> {
        let (name, span) = (call.name.text(), &call.span);
        if let Some(value) = builtins::constant(name, self.rules.tiling) {
            // `none` needs a board only if it turns out to be a set of cells, which `close` finds out.
            let is_available = value.ty() != Type::Cell || self.require(Need::Board, span, span);
            return self.without_arguments(call, Expr::literal(value, span)).filter(|_| is_available);
        }
        if name == "me" {
            let me = self.me(span, span)?;
            return self.without_arguments(call, me);
        }
        if let Some(form) = PERSONAL.iter().find(|form| form.name == name) {
            let me = self.me(span, span)?;
            return self.personal(form, call, me, span);
        }
        if ACTION_WORDS.contains(&name) {
            let value = self.action_value(&call.name)?;
            return self.without_arguments(call, value);
        }
        if name == WHERE {
            return self.cells_holding(call);
        }
        if name == CAN {
            let me = self.me(span, span)?;
            return self.can(me, call, span);
        }
        if name == REPEATS {
            let repeats = self.repeats(span)?;
            return self.without_arguments(call, repeats);
        }
        let aggregate = AGGREGATES.into_iter().find(|(known, ..)| *known == name);
        match (aggregate, call.arguments(), builtins::named_forms(name, &[]).pop()) {
            (Some((_, how, takes, gives)), [Argument { value, body: Some(body) }], _) => {
                self.aggregate(how, value, (body, takes), gives, span)
            }
            (_, _, Some(form)) if form.takes.is_empty() => {
                let value = self.use_form(&form, Vec::new(), span)?;
                self.without_arguments(call, value)
            }
            (Some(_), ..) | (.., Some(_)) => self.function(call),
            _ if self.actions.has_row(name) && call.arguments.is_none() => self.action_value(&call.name),
            _ => {
                let Some(cell) = self.cell_name(name) else {
                    self.unknown_name(&call.name);
                    return None;
                };
                self.require(Need::Board, span, span).then_some(())?;
                self.without_arguments(call, Expr::leaf(ExprKind::NamedCell(cell), Type::Cell, span))
            }
        }
    }

    fn function(&mut self, call: &Call) -> Option<Expr> {
        let name = call.name.text();
        let is_only_an_aggregate = builtins::named_forms(name, &[]).is_empty();
        let mut operands = if is_only_an_aggregate { Vec::new() } else { self.plain_arguments(call)? };
        let forms = builtins::named_forms(name, &operands);
        if operands.iter().any(|operand| operand.ty == Type::Invalid) {
            self.note_wanted_by(&forms, &operands);
            return None;
        }
        if let ("min" | "max", 3.., Some(form)) = (name, operands.len(), forms.first()) {
            operands = operands.into_iter().map(|operand| self.conform(operand, &Type::Int, None)).collect();
            return Some(Expr::builtin(form.meaning, operands, Type::Int, &call.span));
        }
        match forms.iter().find(|form| accepts(form, &operands)) {
            Some(form) => self.use_form(form, operands, &call.span),
            None => {
                self.report.add(miscalled(call, &operands));
                None
            }
        }
    }

    fn aggregate(
        &mut self,
        how: Aggregate,
        binder: &tree::Expr,
        body: (&tree::Expr, Type),
        gives: Type,
        span: &Span,
    ) -> Option<Expr> {
        let Some((name, domain)) = binder.as_binder() else {
            self.report.add(
                Diagnostic::new(
                    Code::WrongArguments,
                    "expected a new name, `in` and a domain before the `:`",
                )
                .label(&binder.span, "not of that form")
                .with_help("it goes like `any(p in players: p.lives > 0)`"),
            );
            return None;
        };
        let (mut domain, element) = self.domain(domain);
        if how == Aggregate::Filter {
            domain = self.conform(domain, &Type::Cells, None);
        }
        self.nested(|checker| {
            let local = checker.bind(name, element);
            let value = checker.open_expr(body.0);
            // A union joins cells, unless its parts are players or members.
            let set = value.ty.widened();
            let joins_others = how == Aggregate::Union && matches!(set, Type::Players | Type::Members(_));
            let (takes, gives) = if joins_others { (set.clone(), set) } else { (body.1, gives) };
            let value = checker.conform(value, &takes, None);
            let is_sound = !joins_others || value.ty != Type::Invalid;
            is_sound.then(|| Expr {
                kind: ExprKind::Aggregate(how, local),
                operands: vec![domain, value],
                ty: gives,
                span: span.clone(),
            })
        })
    }
}

/// Whether a definition of this kind can follow a player and a dot.
pub(super) fn is_personal(kind: ItemKind) -> bool {
    matches!(kind, ItemKind::Stat | ItemKind::Def)
}

/// Whether cells and offsets have a field of this name.
pub(super) fn is_coordinate(field: &str) -> bool {
    matches!(field, "row" | "col")
}

fn takes_arguments(definition: &Definition) -> bool {
    matches!(&definition.body, tree::Body::Def { parameters, .. } if !parameters.is_empty())
}

fn is_builtin_function(name: &str) -> bool {
    [WHERE, CAN].contains(&name)
        || builtins::named_forms(name, &[]).iter().any(|form| !form.takes.is_empty())
        || AGGREGATES.iter().any(|(known, ..)| *known == name)
}

fn miscalled(call: &Call, operands: &[Expr]) -> Diagnostic {
    let name = call.name.text();
    let written_out = |form: Signature| {
        let types: Vec<&str> = form.takes.iter().map(|ty| ty.name()).collect();
        format!("`{name}({})`", types.join(", "))
    };
    let mut forms: Vec<String> = builtins::named_forms(name, operands).into_iter().map(written_out).collect();
    if AGGREGATES.iter().any(|(known, ..)| *known == name) {
        forms.push(format!("`{name}(x in DOMAIN: …)`"));
    }
    let types: Vec<Type> = operands.iter().map(|operand| operand.ty.clone()).collect();
    let diagnostic = if builtins::named_forms(name, &[]).iter().any(|form| form.takes.len() == operands.len())
    {
        let diagnostic = Diagnostic::new(
            Code::TypeMismatch,
            format!("`{name}` does not work on {}", Type::describe_all(&types)),
        );
        operands
            .iter()
            .fold(diagnostic, |diagnostic, operand| diagnostic.label(&operand.span, operand.ty.described()))
    } else {
        Diagnostic::new(Code::WrongArguments, format!("`{name}` is not given what it takes"))
            .label(&call.span, counted(call.arguments().len(), "argument"))
    };
    let conversion = || {
        let mut fitting = builtins::named_forms(name, operands);
        fitting.retain(|form| form.takes.len() == operands.len());
        let [form] = &fitting[..] else { return None };
        let (operand, wanted) =
            operands.iter().zip(form.takes.iter()).find(|(operand, wanted)| !operand.fits(wanted))?;
        Some(
            conversion_hint(operand, wanted)
                .reworded(|hint| format!("it goes like {}; {hint}", written_out(form.clone()))),
        )
    };
    let help = habit_behind(&call.name, Section::WrongArguments).or_else(conversion);
    diagnostic.with_help(help.unwrap_or_else(|| format!("write {}", series(forms, "or")).into()))
}
