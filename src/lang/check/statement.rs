//! The effects of actions and hooks.

use super::Checker;
use super::scope::{Need, Place};
use super::typed::{Expr, ExprKind, Local, Statement, StatementKind};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::Type;
use crate::lang::syntax::tree::{self, ItemKind};

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &[tree::Statement]) -> Vec<Statement> {
        self.scope.open_blocks += 1;
        let checked = self
            .nested(|checker| block.iter().filter_map(|statement| checker.statement(statement)).collect());
        self.scope.open_blocks -= 1;
        checked
    }

    /// Checks a statement. Gives `None` if it has an error.
    pub(super) fn statement(&mut self, statement: &tree::Statement) -> Option<Statement> {
        let span = &statement.span;
        let kind = match &statement.kind {
            tree::StatementKind::Let { name, value } => {
                let (local, value) = self.binding(name, value);
                StatementKind::Let { local, value }
            }
            tree::StatementKind::Assign { place, operator, value } => {
                self.assignment(place, operator, value, span)?
            }
            tree::StatementKind::If { branches, otherwise } => self.branches(branches, otherwise, span)?,
            tree::StatementKind::For { name, domain, body } => {
                let (domain, element) = self.domain(domain);
                self.nested(|checker| {
                    let local = checker.bind(name, element);
                    StatementKind::For { local, domain, body: checker.block(body) }
                })
            }
            tree::StatementKind::Lose(players) => self.result(StatementKind::Lose, players.as_ref(), span)?,
            tree::StatementKind::Win(players) => self.result(StatementKind::Win, players.as_ref(), span)?,
            tree::StatementKind::Cancel(player) => StatementKind::Cancel(self.expr_of(player, Type::Player)),
            tree::StatementKind::Draw => {
                self.has_result_statement = true;
                StatementKind::Draw
            }
            tree::StatementKind::Afterwards(_) => {
                return self.misplaced(
                    "afterwards",
                    span,
                    "move it above the action's effects; it is still asked after they have run",
                );
            }
            tree::StatementKind::Again => self.again(span)?,
            tree::StatementKind::Call(call) => self.effect_call(call)?,
            tree::StatementKind::Priority(_) => {
                return self.misplaced("priority", span, "move it to the top of an action");
            }
            tree::StatementKind::Cost { .. } => {
                let help = "move it above the action's effects; to pay only sometimes, write `-=`";
                return self.misplaced("cost", span, help);
            }
            tree::StatementKind::When(_) => {
                let help =
                    "move it above the action's effects; to do something only sometimes, write `if … { … }`";
                return self.misplaced("when", span, help);
            }
        };
        Some(Statement { kind, span: span.clone() })
    }

    /// Reports a clause that stands among effects.
    fn misplaced(&mut self, keyword: &str, clause: &Span, help: &str) -> Option<Statement> {
        let help = if self.scope.place == Place::Effect {
            help
        } else {
            "a hook or a named effect has no clauses; test a condition with `if … { … }`"
        };
        let message = format!("`{keyword}` belongs at the top of an action, before its effects");
        self.report
            .add(Diagnostic::new(Code::Misplaced, message).label(clause, "among effects").with_help(help));
        None
    }

    pub(super) fn binding(&mut self, name: &Span, value: &tree::Expr) -> (Local, Expr) {
        let value = self.expr(value);
        (self.bind(name, value.ty.clone()), value)
    }

    /// The compiler nests each `else if` inside the one before, so each counts as a level of depth.
    fn branches(
        &mut self,
        branches: &[(tree::Expr, Vec<tree::Statement>)],
        otherwise: &[tree::Statement],
        span: &Span,
    ) -> Option<StatementKind> {
        if !self.has_room(branches.len(), span) {
            return None;
        }
        self.depth += branches.len();
        let checked = StatementKind::If {
            branches: branches
                .iter()
                .map(|(condition, then)| (self.expr_of(condition, Type::Bool), self.block(then)))
                .collect(),
            otherwise: self.block(otherwise),
        };
        self.depth -= branches.len();
        self.lint_same_conditions(branches.iter().map(|(condition, _)| &condition.span));
        let extent = |block: &[tree::Statement]| Some(block.first()?.span.to(&block.last()?.span));
        if let Some((then, otherwise)) =
            branches.last().and_then(|(_, then)| extent(then)).zip(extent(otherwise))
        {
            self.lint_same_outcomes(&then, &otherwise);
        }
        Some(checked)
    }

    /// Checks `win` or `lose`. For several players, such as a team, it becomes a loop over them.
    fn result(
        &mut self,
        mark: fn(Expr) -> StatementKind,
        players: Option<&tree::Expr>,
        span: &Span,
    ) -> Option<StatementKind> {
        self.has_result_statement = true;
        let Some(players) = players else { return self.me(span, span).map(mark) };
        let domain = self.expr(players);
        if domain.ty != Type::Players {
            return Some(mark(self.conform(domain, &Type::Player, None)));
        }
        let local = self.scope.unnamed_local();
        let each = Expr::leaf(ExprKind::Local(local), Type::Player, &players.span);
        Some(StatementKind::For {
            local,
            domain,
            body: vec![Statement { kind: mark(each), span: span.clone() }],
        })
    }

    fn again(&mut self, span: &Span) -> Option<StatementKind> {
        if !self
            .definitions_of(ItemKind::Turns)
            .any(|turns| matches!(turns.body, tree::Body::Turns { alternate: true, .. }))
        {
            self.report_missing(
                Diagnostic::new(
                    Code::NotAvailable,
                    "`again` gives another turn, but here everyone acts in every step",
                )
                .label(span, "needs alternating turns")
                .with_help("declare `turns alternate`, or remove it"),
            );
        }
        self.me(span, span)?;
        self.require(Need::Turn, span, span).then_some(StatementKind::Again)
    }

    fn assignment(
        &mut self,
        place: &tree::Expr,
        operator: &Span,
        value: &tree::Expr,
        span: &Span,
    ) -> Option<StatementKind> {
        let target = self.expr(place);
        let mut value = self.open_expr(value);
        let ExprKind::Variable(variable) = target.kind else {
            if target.ty != Type::Invalid {
                self.report.add(self.not_assignable(place, &target));
            }
            return None;
        };
        self.rules.variables[variable].is_assigned = true;
        let symbol = operator.text().trim_end_matches('=');
        if !symbol.is_empty() {
            let current = Expr::leaf(ExprKind::Current, target.ty.clone(), &target.span);
            value = self.apply(symbol, operator, vec![current, value], span)?;
        }
        let declared = self.rules.variables[variable].name.clone();
        let value = self.conform(value, &target.ty, Some(&declared));
        Some(StatementKind::Assign { variable, indices: target.operands, value })
    }

    fn not_assignable(&self, place: &tree::Expr, target: &Expr) -> Diagnostic {
        let diagnostic =
            Diagnostic::new(Code::NotAssignable, format!("{} cannot be changed", quoted(place.span.text())))
                .label(&place.span, "not a stat, var or layer");
        let name = place.as_name().map_or("", Span::text);
        match (self.scope.declaration(name), self.globals.get(name).map(|global| &global.definition.heading))
        {
            (Some(declared), _) => diagnostic
                .label(declared, "keeps the value that it gets here")
                .with_help("give the new value a name of its own with `let`, or keep it in a `var`"),
            (None, Some(heading)) if heading.kind == ItemKind::Param && self.scope.place == Place::Script => {
                diagnostic.with_help(format!("a script replaces a param with `set`, as in `set {name} = …`"))
            }
            (None, Some(heading)) => diagnostic
                .label(heading.span(), format!("a `{}` is never assigned", heading.kind.keyword()))
                .with_help("for something that changes during a match, declare a `stat` or a `var`"),
            _ if matches!(target.kind, ExprKind::Field(_)) => {
                diagnostic.with_help("a field is a constant; for a value that changes, declare a table such as `stat wounds[u in unit] = 0`")
            }
            _ if target.ty == Type::Int && !target.operands.is_empty() => {
                diagnostic.with_help("change the whole value instead, as in `pos += down`")
            }
            _ => diagnostic.with_help("only a `stat`, a `var`, or an entry of a table or a `layer` can be assigned"),
        }
    }
}
