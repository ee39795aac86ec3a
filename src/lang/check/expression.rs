//! The types of literals and operators.

use super::Checker;
use super::builtins::{self, Signature};
use super::mismatch::{chained, conversion_hint, list_in_round_brackets, misapplied};
use super::scope::Need;
use super::typed::{Board, Builtin, Expr, ExprKind};
use crate::base::diagnostic::wording::brief;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::grid::Picture;
use crate::base::value::{Kind, Type, Value};
use crate::lang::syntax::tree::{self, Operator};

/// Reads digits as a number.
pub(crate) fn number<T: std::str::FromStr>(digits: &Span) -> Result<T, Diagnostic> {
    digits.text().replace('_', "").parse().map_err(|_| {
        Diagnostic::new(Code::NumberTooLarge, "this number is too large")
            .label(digits, "does not fit in 64 bits")
            .with_help(format!("numbers go up to {}", i64::MAX))
    })
}

impl Checker<'_> {
    pub(super) fn expr(&mut self, expr: &tree::Expr) -> Expr {
        let checked = self.open_expr(expr);
        self.close(checked)
    }

    /// Leaves `none` and `nothing` open to take the type of their context. The caller must close the result,
    /// which `conform` also does.
    pub(super) fn open_expr(&mut self, expr: &tree::Expr) -> Expr {
        if !self.has_room(1, &expr.span) {
            return Expr::invalid(&expr.span);
        }
        self.depth += 1;
        let checked = self.infer(expr);
        self.depth -= 1;
        checked.unwrap_or_else(|| Expr::invalid(&expr.span))
    }

    /// Checks a `none` or a `nothing` that its context has left as it was.
    pub(super) fn close(&mut self, expr: Expr) -> Expr {
        let span = &expr.span;
        if expr.ty.kind().is_some_and(Kind::is_unknown) {
            self.report.add(
                Diagnostic::new(
                    Code::TypeMismatch,
                    "there is no telling which kind this `nothing` belongs to",
                )
                .label(span, "of which kind?")
                .with_help("name the kind where it is declared, as in `var held: piece = nothing`"),
            );
            return Expr::invalid(span);
        }
        let is_no_cells = matches!(&expr.kind, ExprKind::Literal(Value::Cells(cells)) if cells.is_empty());
        if is_no_cells && !self.require(Need::Board, span, span) {
            return Expr::invalid(span);
        }
        expr
    }

    /// Brings open expressions to one type: the first, or a later one that it fits.
    pub(super) fn unify(&mut self, exprs: Vec<Expr>) -> (Vec<Expr>, Type) {
        let Some(model) = exprs
            .iter()
            .reduce(|model, next| if model.ty != next.ty && model.fits(&next.ty) { next } else { model })
        else {
            return (exprs, Type::Invalid);
        };
        let (ty, declared) = (model.ty.clone(), model.span.clone());
        let exprs: Vec<Expr> =
            exprs.into_iter().map(|expr| self.conform(expr, &ty, Some(&declared))).collect();
        (exprs, if ty.kind().is_some_and(Kind::is_unknown) { Type::Invalid } else { ty })
    }

    pub(super) fn expr_of(&mut self, expr: &tree::Expr, wanted: Type) -> Expr {
        let checked = self.open_expr(expr);
        self.conform(checked, &wanted, None)
    }

    /// Checks an expression that must agree with the `declared` type of something.
    pub(super) fn expr_like(&mut self, expr: &tree::Expr, wanted: &Type, declared: &Span) -> Expr {
        let checked = self.open_expr(expr);
        self.conform(checked, wanted, Some(declared))
    }

    pub(super) fn conform(&mut self, expr: Expr, wanted: &Type, declared: Option<&Span>) -> Expr {
        self.note_wanted(&expr, wanted);
        if *wanted == Type::Invalid {
            return Expr::invalid(&expr.span);
        }
        if expr.fits(wanted) {
            return self.close(expr.widened_to(wanted));
        }
        let (wanted_words, found_words) = (wanted.described(), expr.ty.described());
        let mut diagnostic = Diagnostic::new(
            Code::TypeMismatch,
            format!("expected {wanted_words}, but this is {found_words}"),
        )
        .label(&expr.span, found_words);
        if let Some(declared) = declared {
            diagnostic = diagnostic.label(declared, format!("this calls for {wanted_words}"));
        }
        self.report.add(diagnostic.with_help(conversion_hint(&expr, wanted)));
        Expr::invalid(&expr.span)
    }

    /// Checks what a loop or a choice goes through, and gives the type of its elements too.
    pub(super) fn domain(&mut self, domain: &tree::Expr) -> (Expr, Type) {
        let domain = self.expr(domain);
        let set_type = domain.ty.widened();
        if let Some(element) = set_type.element() {
            return (domain.widened_to(&set_type), element);
        }
        self.report.add(
            Diagnostic::new(Code::TypeMismatch, format!("{} has nothing to go through", domain.ty.described()))
                .label(&domain.span, domain.ty.described())
                .with_help("write a range such as `1 to 6`, a set of cells, a pattern such as `[up, down]`, a kind, or `players`"),
        );
        (Expr::invalid(&domain.span), Type::Invalid)
    }

    /// Works out the type of an expression. Gives `None` if the expression has an error.
    fn infer(&mut self, expr: &tree::Expr) -> Option<Expr> {
        let span = &expr.span;
        match &expr.kind {
            tree::ExprKind::Number => self.literal(number(span).map(Value::Int), span),
            tree::ExprKind::Picture(rows) => {
                let pattern = Picture::new(rows.clone()).and_then(|picture| picture.pattern());
                let are_names = rows.iter().all(|row| row.text().starts_with(char::is_alphabetic));
                let pattern = pattern.map_err(|error| match are_names {
                    true => error
                        .with_help("write names without quotes, as in `[up, down]`")
                        .with_fix(span, span.text().replace('"', "")),
                    false => error,
                });
                self.literal(pattern.map(Value::Pattern), span)
            }
            tree::ExprKind::Named(call) => self.named(call),
            tree::ExprKind::Field(owner, field) => self.field(owner, field, span),
            tree::ExprKind::Index(whole, key) => self.entry(whole, key, span),
            tree::ExprKind::Group(inner) => Some(Expr { span: span.clone(), ..self.open_expr(inner) }),
            tree::ExprKind::Cell(row, col) => {
                let parts = [self.open_expr(row), self.open_expr(col)];
                if parts[0].ty == parts[1].ty && parts[0].ty != Type::Invalid && parts[0].ty.set().is_some() {
                    self.report.add(list_in_round_brackets(span, &parts));
                    return None;
                }
                let operands = parts.into_iter().map(|part| self.conform(part, &Type::Int, None)).collect();
                self.require(Need::Board, span, span)
                    .then(|| Expr::builtin(Builtin::Cell, operands, Type::Cell, span))
            }
            tree::ExprKind::List(items) => self.list(items, span),
            tree::ExprKind::Prefix(operator, operand) => {
                let operand = self.expr(operand);
                self.apply(operator.symbol, &operator.span, vec![operand], span)
            }
            tree::ExprKind::Infix(left, operator, right) => self.infix(left, operator, right, span),
            tree::ExprKind::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, span)
            }
        }
    }

    fn literal(&mut self, value: Result<Value, Diagnostic>, span: &Span) -> Option<Expr> {
        value.map(|value| Expr::literal(value, span)).map_err(|diagnostic| self.report.add(diagnostic)).ok()
    }

    fn list(&mut self, items: &[tree::Expr], span: &Span) -> Option<Expr> {
        let Some((first, others)) = items.split_first() else {
            return Some(Expr::literal(Value::Pattern(Vec::new()), span));
        };
        let first = self.expr(first);
        let others: Vec<Expr> =
            others.iter().map(|item| self.expr_like(item, &first.ty, &first.span)).collect();
        if first.ty == Type::Invalid {
            return None;
        }
        let Some(ty) = first.ty.set() else {
            let help = if first.ty == Type::Int && items.len() == 2 {
                "for a cell, write `(row, column)`; for numbers, write a range such as `1 to 3`"
            } else if first.ty == Type::Int {
                "for numbers, write a range such as `1 to 3`, or declare a table such as `var pit[i in 1 to 3] = 0`"
            } else {
                "join sets with `|`"
            };
            self.report.add(
                Diagnostic::new(
                    Code::TypeMismatch,
                    "a list holds offsets, cells, players or members of a kind",
                )
                .label(&first.span, first.ty.described())
                .with_help(help),
            );
            return None;
        };
        Some(Expr::builtin(Builtin::List, std::iter::once(first).chain(others).collect(), ty, span))
    }

    fn conditional(
        &mut self,
        condition: &tree::Expr,
        then: &tree::Expr,
        otherwise: &tree::Expr,
        span: &Span,
    ) -> Option<Expr> {
        let condition = self.expr_of(condition, Type::Bool);
        let branches = vec![self.open_expr(then), self.open_expr(otherwise)];
        self.lint_same_outcomes(&then.span, &otherwise.span);
        if let tree::ExprKind::If { condition: next, .. } = &otherwise.kind {
            self.lint_same_conditions([&condition.span, &next.span].into_iter());
        }
        let (mut operands, ty) = self.unify(branches);
        operands.insert(0, condition);
        Some(Expr::builtin(Builtin::If, operands, ty, span))
    }

    fn infix(
        &mut self,
        left: &tree::Expr,
        operator: &Operator,
        right: &tree::Expr,
        span: &Span,
    ) -> Option<Expr> {
        if let tree::ExprKind::Infix(_, first, middle) = &left.kind
            && first.is_comparison
            && operator.is_comparison
        {
            self.report.add(chained(left, middle, operator, right));
            return None;
        }
        if operator.tests_action() {
            let chose = self.chose(left, operator, right, span)?;
            let negated = |chose| Expr::builtin(Builtin::Not, vec![chose], Type::Bool, span);
            return Some(if operator.symbol == "is" { chose } else { negated(chose) });
        }
        let operands = vec![self.open_expr(left), self.open_expr(right)];
        if matches!(operator.symbol, "==" | "!=") {
            self.warn_of_cell_against_terrain(operator.symbol, &operands[0], &operands[1], span);
            self.warn_of_cell_against_terrain(operator.symbol, &operands[1], &operands[0], span);
        }
        self.apply(operator.symbol, &operator.span, operands, span)
    }

    /// Warns of `pos != wall`. Its types agree, since a cell can stand for a set, but it is true even on a wall.
    fn warn_of_cell_against_terrain(&mut self, symbol: &str, cell: &Expr, set: &Expr, span: &Span) {
        let (Type::Cell, ExprKind::Terrain(terrain), Some(Board::Picture(picture))) =
            (&cell.ty, &set.kind, &self.rules.board)
        else {
            return;
        };
        let size = picture.cells_drawn_with(&self.rules.terrains[*terrain].characters).len();
        if size > 1 {
            let (place, name) = (brief(cell.span.text()), brief(set.span.text()));
            let membership = if symbol == "==" { "in" } else { "not in" };
            self.report.add(
                Diagnostic::new(Code::NeverEqual, format!("one cell is never equal to all of `{name}`"))
                    .label(&cell.span, "a cell")
                    .label(&set.span, format!("a set of {size} cells"))
                    .with_help(format!("write `{place} {membership} {name}`"))
                    .with_fix(span, format!("{} {membership} {}", cell.span.text(), set.span.text())),
            );
        }
    }

    /// Picks the meaning of an operator by the types of its operands.
    pub(super) fn apply(
        &mut self,
        symbol: &str,
        written: &Span,
        operands: Vec<Expr>,
        span: &Span,
    ) -> Option<Expr> {
        let (positive, negation) = match symbol {
            "!=" => ("==", Some(Builtin::NotEqual)),
            "not in" => ("in", Some(Builtin::NotIn)),
            _ => (symbol, None),
        };
        let forms = builtins::operator_forms(positive, &operands);
        if operands.iter().any(|operand| operand.ty == Type::Invalid) {
            self.note_wanted_by(&forms, &operands);
            return None;
        }
        let Some(form) = forms.iter().find(|form| accepts(form, &operands)) else {
            self.report.add(misapplied(symbol, written, &operands, forms.into_iter()));
            return None;
        };
        let applied = self.instantiate(form, operands, span)?;
        Some(Expr { kind: ExprKind::Builtin(negation.unwrap_or(form.meaning)), ..applied })
    }

    /// Applies a form that `accepts` the open operands.
    pub(super) fn instantiate(&mut self, form: &Signature, operands: Vec<Expr>, span: &Span) -> Option<Expr> {
        let mut conformed = Vec::new();
        for (operand, wanted) in operands.into_iter().zip(form.takes.iter()) {
            conformed.push(
                Some(self.conform(operand, wanted, None)).filter(|operand| operand.ty != Type::Invalid)?,
            );
        }
        Some(Expr::builtin(form.meaning, conformed, form.gives.clone(), span))
    }
}

pub(super) fn accepts(form: &Signature, operands: &[Expr]) -> bool {
    form.takes.len() == operands.len()
        && operands.iter().zip(form.takes.iter()).all(|(operand, wanted)| operand.fits(wanted))
}
