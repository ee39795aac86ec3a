//! Families, rows and priorities.

use rustc_hash::FxHashMap;

use super::Checker;
use super::scope::{Need, Place, Scope};
use super::typed::{self, Clause, Expr, ExprKind, NamedActions, Routine, Row};
use crate::base::diagnostic::wording::{quoted, series, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Help, Span, duplicate};
use crate::base::value::Type;
use crate::lang::syntax::tree::{self, Body, Call, Definition, ItemKind, Parameter, StatementKind};
use crate::lang::syntax::{Section, habit_behind};

/// Bounds the memory that copies of `extend every action` take. Far less already passes the limit on code.
const MAX_COPIED_BYTES: usize = 1 << 24;

/// The actions by name. The index is made before any action is checked, since `is` can name a later one.
#[derive(Default)]
pub(super) struct Index<'a> {
    /// Each action with a block of its own, and the number of its routine.
    families: FxHashMap<&'a str, Vec<(usize, &'a Definition)>>,
    rows: FxHashMap<&'a str, Vec<usize>>,
    priorities: FxHashMap<&'a str, usize>,
    /// The most locals that any routine has so far.
    local_count: usize,
    /// How much text `extend every action` has been copied for.
    copied_bytes: usize,
}

impl<'a> Index<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.families.contains_key(name) || self.rows.contains_key(name)
    }

    pub fn has_row(&self, name: &str) -> bool {
        self.rows.contains_key(name)
    }

    pub fn rank_of(&self, priority: &str) -> Option<usize> {
        self.priorities.get(priority).copied()
    }

    pub fn parameters_of(&self, family: &str) -> Option<&'a [Parameter]> {
        let Body::Action { parameters, .. } = &self.families.get(family)?[0].1.body else { return None };
        Some(parameters)
    }
}

/// What a statement can be at the top of an action's block.
#[derive(PartialEq)]
enum Role {
    /// A statement that can make the action illegal.
    Condition,
    /// A statement that may stand before a condition.
    Preamble,
    Effect,
}

fn role(statement: &tree::Statement) -> Role {
    match statement.kind {
        StatementKind::When(_) | StatementKind::Afterwards(_) | StatementKind::Cost { .. } => Role::Condition,
        StatementKind::Priority(_) | StatementKind::Let { .. } => Role::Preamble,
        StatementKind::Assign { .. }
        | StatementKind::If { .. }
        | StatementKind::For { .. }
        | StatementKind::Lose(_)
        | StatementKind::Win(_)
        | StatementKind::Cancel(_)
        | StatementKind::Draw
        | StatementKind::Again
        | StatementKind::Call(_) => Role::Effect,
    }
}

/// How many statements of an action's block come before its first effect.
fn head_length(block: &[tree::Statement]) -> usize {
    block.iter().take_while(|statement| role(statement) != Role::Effect).count()
}

/// How many statements of an action's block are clauses: those up to its last `when`, `cost` or `afterwards`.
pub(crate) fn clause_count(block: &[tree::Statement]) -> usize {
    let head = &block[..head_length(block)];
    head.iter().rposition(|statement| role(statement) == Role::Condition).map_or(0, |last| last + 1)
}

/// A checked family, as its rows' blocks see it.
struct Family {
    scope: Scope,
    owners: Vec<usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_actions(&mut self) {
        let with_blocks =
            self.definitions_of(ItemKind::Action).filter(|action| matches!(action.body, Body::Action { .. }));
        for (routine, action) in with_blocks.enumerate() {
            self.actions.families.entry(action.heading.span().text()).or_default().push((routine, action));
        }
        for (row, action) in
            self.definitions_of(ItemKind::Action).filter(|action| !action.is_family()).enumerate()
        {
            self.actions.rows.entry(action.heading.span().text()).or_default().push(row);
        }
        if let Some(Body::Priorities(priorities)) =
            self.definitions_of(ItemKind::Priority).next().map(|found| &found.body)
        {
            for (rank, name) in priorities.iter().enumerate() {
                if let Some(first) = self.actions.priorities.insert(name.text(), rank) {
                    self.report.add(duplicate(
                        &format!("the priority {}", quoted(name.text())),
                        name,
                        &priorities[first],
                    ));
                }
            }
            self.rules.priorities = priorities.clone();
        }
    }

    pub(super) fn check_actions(&mut self) {
        let mut families = Vec::new();
        for action in self.definitions_of(ItemKind::Action) {
            if let Body::Action { parameters, block } = &action.body {
                families.push(self.check_family(action, parameters, block));
            }
        }
        let mut next_family = 0;
        for action in self.definitions_of(ItemKind::Action) {
            let name = action.heading.span().clone();
            let row = if let Body::Row { family, block } = &action.body {
                self.check_row(action, family, block.as_deref(), &families)
            } else {
                let routine = next_family;
                next_family += 1;
                let owners = families[routine].owners.clone();
                (!action.is_family()).then(|| Row { name, routine, owners, arguments: Vec::new() })
            };
            self.rules.rows.extend(row);
        }
        for definition in self.definitions_of(ItemKind::EveryAction) {
            self.extend_every_routine(definition);
        }
        for row in 0..self.rules.rows.len() {
            self.require_priority(self.rules.rows[row].routine);
        }
    }

    /// The block is checked once. It sees none of an action's own names, and its locals follow theirs.
    fn extend_every_routine(&mut self, definition: &Definition) {
        let Body::EveryAction(block) = &definition.body else { return };
        let mut added = Routine::empty(0, definition.heading.span());
        self.within(Place::Legality, |checker| {
            checker.scope.reserve_parameters(checker.actions.local_count);
            checker.extend_routine(&mut added, block);
        });
        let most_clauses = self.rules.routines.iter().map(|routine| routine.clauses.len()).max().unwrap_or(0);
        if !self.has_room(most_clauses + added.clauses.len(), &added.name) {
            return;
        }
        self.actions.copied_bytes += definition.span.text().len() * self.rules.routines.len();
        if self.actions.copied_bytes > MAX_COPIED_BYTES {
            return self.report.add(
                Diagnostic::new(Code::LimitCode, "written out for every action, this passes the code limit")
                    .label(&added.name, "copied too often")
                    .with_help("move its statements into an `effect`, and its conditions into a `def`"),
            );
        }
        for routine in &mut self.rules.routines {
            routine.priority = added.priority.or(routine.priority);
            routine.unforeseeable = routine.unforeseeable.take().or_else(|| added.unforeseeable.clone());
            routine.clauses.extend_from_slice(&added.clauses);
            routine.effects.extend_from_slice(&added.effects);
        }
    }

    fn check_family(
        &mut self,
        action: &Definition,
        parameters: &[Parameter],
        block: &[tree::Statement],
    ) -> Family {
        let mut routine = Routine::empty(self.rules.routines.len(), action.heading.span());
        let ((), scope) = self.within(Place::Legality, |checker| {
            if checker.has_room(parameters.len(), &routine.name) {
                checker.scope.reserve_parameters(parameters.len());
                routine.parameters =
                    parameters.iter().map(|parameter| checker.action_parameter(parameter)).collect();
                checker.extend_routine(&mut routine, block);
                for extension in &action.extensions {
                    checker.extend_routine(&mut routine, extension);
                }
            }
        });
        self.rules.routines.push(routine);
        let everyone = (0..self.rules.seats.len()).collect();
        Family { scope, owners: self.owners(action).unwrap_or(everyone) }
    }

    fn action_parameter(&mut self, parameter: &Parameter) -> typed::Parameter {
        let (domain, ty) = match parameter {
            Parameter::Typed { ty, .. } => (None, self.named_type(ty)),
            Parameter::Chosen { domain, .. } => {
                let (domain, element) = self.domain(domain);
                (Some(domain), element)
            }
        };
        self.bind_parameter(parameter.name(), ty.clone());
        typed::Parameter { name: parameter.name().clone(), ty, domain }
    }

    /// Adds a block's priority, clauses and effects to a routine.
    fn extend_routine(&mut self, routine: &mut Routine, block: &[tree::Statement]) {
        let (head, body) = block.split_at(head_length(block));
        let judged = clause_count(block);
        if !self.has_room(routine.clauses.len() + judged, &routine.name) {
            return;
        }
        let mut effects = Vec::new();
        let mut first_priority = None;
        self.scope.place = Place::Legality;
        for (position, line) in head.iter().enumerate() {
            if let StatementKind::Priority(name) = &line.kind {
                if let Some(first) = first_priority.replace(&line.span) {
                    self.report.add(duplicate("this action's priority", &line.span, first));
                }
                routine.priority = Some(self.priority(name));
            } else if position < judged {
                routine.clauses.extend(self.clause(line));
            } else {
                effects.push(line.clone());
            }
        }
        self.scope.place = Place::Effect;
        if body.iter().any(|line| matches!(line.kind, StatementKind::Priority(_))) {
            // A `priority` among the effects is reported as misplaced, so it must not also be reported as missing.
            routine.priority.get_or_insert(0);
        }
        effects.extend_from_slice(body);
        routine.effects.extend(self.block(&effects));
        let unforeseeable =
            self.scope.needs.iter().find(|(need, _)| matches!(need, Need::Random | Need::Choices));
        routine.unforeseeable = unforeseeable.map(|(_, cause)| cause.clone());
        self.actions.local_count = self.actions.local_count.max(self.scope.local_count());
    }

    fn clause(&mut self, line: &tree::Statement) -> Option<Clause> {
        match &line.kind {
            StatementKind::When(condition) => Some(Clause::When(self.expr_of(condition, Type::Bool))),
            StatementKind::Afterwards(condition) => {
                Some(Clause::Afterwards(self.expr_of(condition, Type::Bool)))
            }
            StatementKind::Let { name, value } => {
                let (local, value) = self.binding(name, value);
                Some(Clause::Let { local, value })
            }
            StatementKind::Cost { stat, amount } => {
                let amount = self.expr_of(amount, Type::Int);
                Some(Clause::Cost { stat: self.paid_stat(stat)?, amount, span: line.span.clone() })
            }
            StatementKind::Priority(_)
            | StatementKind::Assign { .. }
            | StatementKind::If { .. }
            | StatementKind::For { .. }
            | StatementKind::Lose(_)
            | StatementKind::Win(_)
            | StatementKind::Cancel(_)
            | StatementKind::Draw
            | StatementKind::Again
            | StatementKind::Call(_) => unreachable!("this statement takes no part in judging legality"),
        }
    }

    fn paid_stat(&mut self, name: &Span) -> Option<usize> {
        if self.kind_of(name.text()) != Some(ItemKind::Stat) {
            self.unknown_stat(name);
            return None;
        }
        let summary = self.summary(name)?;
        let stat = &mut self.rules.variables[summary.index];
        stat.is_paid = true;
        if stat.domain().is_some() {
            self.report.add(
                Diagnostic::new(Code::TypeMismatch, "a cost is paid from a plain stat, not from a table")
                    .label(name, "cannot be spent")
                    .with_help("test the entry with `when`, and lower it with `-=`"),
            );
        } else if !summary.ty.fits(&Type::Int) {
            self.report.add(
                Diagnostic::new(Code::TypeMismatch, "a cost is paid from a stat that holds a number")
                    .label(name, "cannot be spent")
                    .label(&stat.name, format!("holds {}", summary.ty.described()))
                    .with_help("test it with `when`, and change it among the effects"),
            );
        }
        Some(summary.index)
    }

    pub(super) fn priority(&mut self, name: &Span) -> usize {
        if let Some(rank) = self.actions.rank_of(name.text()) {
            return rank;
        }
        if !self.book.damage.may_declare("priority") || !self.rules.priorities.is_empty() {
            self.report_unknown(name, |checker| {
                let help = match &checker.rules.priorities[..] {
                    _ if let Some(habit) = habit_behind(name, Section::UnknownPriority) => habit,
                    [] => format!(
                        "declare their order outside any action, as in `priority {} > slow`",
                        name.text()
                    )
                    .into(),
                    declared => suggest(name.text(), "priority", declared.iter().map(Span::text)),
                };
                Diagnostic::new(
                    Code::UnknownName,
                    format!("there is no priority called {}", quoted(name.text())),
                )
                .label(name, "not declared")
                .with_help(help)
            });
        }
        0
    }

    fn require_priority(&mut self, routine: usize) {
        let Routine { name, priority: None, .. } = &self.rules.routines[routine] else { return };
        let priorities = &self.rules.priorities;
        let Some((first, last)) = priorities.first().zip(priorities.last()) else { return };
        self.report_missing(
            Diagnostic::new(Code::Incomplete, format!("{} names no priority", quoted(name.text())))
                .label(name, "when does this run?")
                .label(&first.to(last), "once these are declared, every action names one")
                .with_help(format!(
                    "begin its block with `priority` and one of {}",
                    series(priorities.iter().map(|name| quoted(name.text())), "or")
                )),
        );
    }

    /// The seats after `for`, if there is a `for`.
    fn owners(&mut self, action: &Definition) -> Option<Vec<usize>> {
        let mut seats: Vec<usize> =
            action.heading.owners.iter().filter_map(|owner| self.named_seat(owner)).collect();
        seats.sort_unstable();
        seats.dedup();
        (!action.heading.owners.is_empty()).then_some(seats)
    }

    fn check_row(
        &mut self,
        action: &Definition,
        call: &Call,
        block: Option<&[tree::Statement]>,
        families: &[Family],
    ) -> Option<Row> {
        let name = action.heading.span();
        let mut routine = self.family_named(&call.name)?;
        let family = &self.rules.routines[routine];
        let declared = family.name.clone();
        let parameters: Vec<(Span, Type)> =
            family.typed_parameters().map(|typed| (typed.name.clone(), typed.ty.clone())).collect();
        let (arguments, _) = self.within(Place::Constant, |checker| {
            let mut arguments = checker.arguments(call, &parameters, &declared)?;
            for (argument, (parameter, ty)) in arguments.iter_mut().zip(&parameters) {
                if let Some(replacement) =
                    checker.settings.get(&(name.text(), Some(parameter.text()))).copied()
                {
                    *argument = checker.expr_like(replacement, ty, parameter);
                }
            }
            Some(arguments)
        });
        let owners = self.owners(action).unwrap_or_else(|| families[routine].owners.clone());
        if block.is_some() || !action.extensions.is_empty() {
            let mut extended = Routine { name: name.clone(), ..self.rules.routines[routine].clone() };
            self.resume(families[routine].scope.clone(), |checker| {
                for block in block.into_iter().chain(action.extensions.iter().map(Vec::as_slice)) {
                    checker.extend_routine(&mut extended, block);
                }
            });
            routine = self.rules.routines.len();
            self.rules.routines.push(extended);
        }
        Some(Row { name: name.clone(), routine, owners, arguments: arguments? })
    }

    fn family_named(&mut self, name: &Span) -> Option<usize> {
        let text = name.text();
        match self.actions.families.get(text).map(Vec::as_slice) {
            Some([(routine, _)]) => return Some(*routine),
            Some([(_, first), (_, second), ..]) => {
                let what = format!("the family {}, which a row is made from,", quoted(text));
                self.report.add(duplicate(&what, second.heading.span(), first.heading.span()));
            }
            _ => self.report_unknown(name, |checker| {
                let families = checker.definitions_of(ItemKind::Action).filter(|action| action.is_family());
                let mut help = suggest(text, "family", families.map(|family| family.heading.span().text()));
                if checker.actions.has(text) {
                    help = help.reworded(|known| format!("{} is itself a row; {known}", quoted(text)));
                }
                Diagnostic::new(
                    Code::UnknownAction,
                    format!("there is no family of actions called {}", quoted(text)),
                )
                .label(name, "not a family")
                .with_help(help)
            }),
        }
        None
    }

    /// Checks `PLAYER.action is NAME`.
    pub(super) fn chose(
        &mut self,
        subject: &tree::Expr,
        is: &tree::Operator,
        action: &tree::Expr,
        span: &Span,
    ) -> Option<Expr> {
        let (player, name) = match (&subject.kind, action.as_name()) {
            (tree::ExprKind::Field(player, field), Some(name)) if field.span.text() == "action" => {
                (self.expr_of(player, Type::Player), name)
            }
            (_, Some(name)) if subject.span.text() == "action" => {
                (self.me(&subject.span, &subject.span)?, name)
            }
            _ => {
                let is_terrain =
                    action.as_name().is_some_and(|name| self.kind_of(name.text()) == Some(ItemKind::Terrain));
                let (holds, fails) = if is_terrain { ("in", "not in") } else { ("==", "!=") };
                let compare =
                    Help::from("write `PLAYER.action is NAME`; to compare two values, write `==` or `!=`; for a set, `in` or `not in`")
                        .with_edit(&is.span, if is.symbol == "is" { holds } else { fails });
                self.report.add(
                    Diagnostic::new(Code::TypeMismatch, "`is` tests only which action a player chose")
                        .label(span, "not of that form")
                        .with_help(habit_behind(&is.span, Section::UnknownField).unwrap_or(compare)),
                );
                return None;
            }
        };
        let kind = ExprKind::Chose(self.named_actions(name)?);
        let chose = Expr { kind, operands: vec![player], ty: Type::Bool, span: span.clone() };
        self.require(Need::Choices, span, span).then_some(chose)
    }

    /// The row or family after `is`, or in `can`.
    pub(super) fn named_actions(&mut self, name: &Span) -> Option<NamedActions> {
        let text = name.text();
        if !self.actions.has(text) {
            self.report_unknown(name, |checker| {
                Diagnostic::new(Code::UnknownAction, format!("there is no action called {}", quoted(text)))
                    .label(name, "not declared")
                    .with_help(suggest(text, "action", checker.names_of(ItemKind::Action)))
            });
            return None;
        }
        let family = self.actions.families.get(text).map(|found| found[0].0);
        Some(NamedActions { family, rows: self.actions.rows.get(text).cloned().unwrap_or_default() })
    }
}
