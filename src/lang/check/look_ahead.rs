//! Looking ahead and back: `can`, `afterwards`, `remember` and `repeats`.

use rustc_hash::FxHashMap;

use super::Checker;
use super::scope::{MAX_DEPTH, Need, Place};
use super::typed::{Builtin, Clause, Expr, ExprKind, Memory, Rules, Statement, StatementKind};
use crate::base::diagnostic::wording::{counted, quoted, suggest, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Span, duplicate};
use crate::base::value::Type;
use crate::lang::syntax::tree::{self, Argument, Call, ItemKind};

pub(super) const CAN: &str = "can";
pub(super) const REPEATS: &str = "repeats";

/// The name in `can(NAME)`.
pub(super) fn asked_action(call: &Call) -> Option<&Span> {
    if let [Argument { value, body: None }] = call.arguments() { value.as_name() } else { None }
}

impl Checker<'_> {
    pub(super) fn can(&mut self, player: Expr, call: &Call, span: &Span) -> Option<Expr> {
        let Some(name) = asked_action(call) else {
            let given = match call.arguments().len() {
                1 => "more than a name".to_owned(),
                count => counted(count, "argument"),
            };
            self.report.add(
                Diagnostic::new(Code::WrongArguments, "`can` takes the name of one action, and nothing else")
                    .label(&call.span, given)
                    .with_help("write `can(Jump)`, which asks whether any choice of its parameters is legal"),
            );
            return None;
        };
        let kind = ExprKind::Can(self.named_actions(name)?);
        self.rules.needs_every_row.get_or_insert(span.clone());
        let is_available =
            self.require(Need::State, span, span) && self.require(Need::LegalActions, span, span);
        is_available.then(|| Expr { kind, operands: vec![player], ty: Type::Bool, span: span.clone() })
    }

    pub(super) fn repeats(&mut self, span: &Span) -> Option<Expr> {
        if self.definitions_of(ItemKind::Remember).next().is_none() {
            if !self.book.damage.may_declare("remember") {
                self.report_unknown(span, |_| {
                    Diagnostic::new(
                        Code::NotAvailable,
                        "`repeats` counts earlier positions, but this game remembers none",
                    )
                    .label(span, "needs `remember`")
                    .with_help("say what makes up a position, as in `remember men for 100 steps`")
                });
            }
            return None;
        }
        self.uses_repeats = true;
        self.require(Need::State, span, span)
            .then(|| Expr::builtin(Builtin::Repeats, Vec::new(), Type::Int, span))
    }

    pub(super) fn check_memory(&mut self, names: &[Span], steps: &tree::Expr) {
        let mut first_mentions = FxHashMap::default();
        let mut variables = Vec::new();
        for name in names {
            if let Some(first) = first_mentions.insert(name.text(), name) {
                self.report.add(duplicate(&quoted(name.text()), name, first));
            } else if matches!(
                self.kind_of(name.text()),
                Some(ItemKind::Stat | ItemKind::Var | ItemKind::Layer)
            ) {
                variables.extend(self.summary(name).map(|variable| variable.index));
            } else {
                self.report_unknown(name, |checker| {
                    let known = checker.rules.variables.iter().map(|variable| variable.name.text());
                    Diagnostic::new(
                        Code::UnknownName,
                        format!("there is no stat, var or layer called {}", quoted(name.text())),
                    )
                    .label(name, "cannot be remembered")
                    .with_help(suggest(name.text(), "variable", known))
                });
            }
        }
        self.rules.memory =
            Some(Memory { variables, steps: self.standalone(Place::Constant, steps, Type::Int) });
    }

    /// Checks what can be known only once every action is complete.
    pub(super) fn check_look_ahead(&mut self) {
        for routine in &self.rules.routines {
            if let Some((condition, cause)) = routine.afterwards().next().zip(routine.unforeseeable.as_ref())
            {
                self.report.add(
                    Diagnostic::new(
                        Code::NotAvailable,
                        format!("an action with `afterwards` cannot use {}", quoted(cause.text())),
                    )
                    .label(cause, "not known while legality is judged")
                    .label(&condition.span, "this tries the action's effects out beforehand")
                    .with_help(
                        "move it into a hook such as `after step`, or test the present state with `when`",
                    ),
                );
            }
        }
        if self.report.has_errors() || self.rules.needs_every_row.is_none() {
            return;
        }
        let mut walk = Walk {
            rules: &self.rules,
            heights: FxHashMap::default(),
            open: FxHashMap::default(),
            asking: Vec::new(),
        };
        for (routine, declared) in self.rules.routines.iter().enumerate() {
            if let Err(diagnostic) = walk.node(Node::Legality(routine), 0, &declared.name) {
                return self.report.add(diagnostic);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// All that it takes to judge a routine.
    Legality(usize),
    Def(usize),
    Effect(usize),
}

/// Follows the judging of actions through every `can`, to find circles and to bound how deep it nests.
struct Walk<'a> {
    rules: &'a Rules,
    heights: FxHashMap<Node, usize>,
    /// The routines that are being followed, each with the length of `asking` when it was entered.
    open: FxHashMap<usize, usize>,
    /// Each `can` on the way here.
    asking: Vec<&'a Span>,
}

/// How many levels of nesting lie below a point.
type Height = Result<usize, Diagnostic>;

impl<'a> Walk<'a> {
    fn node(&mut self, node: Node, depth: usize, used: &Span) -> Height {
        let height = match (self.heights.get(&node), node) {
            (Some(height), _) => *height,
            (None, Node::Legality(routine)) => {
                if let Some(first) = self.open.insert(routine, self.asking.len()) {
                    return Err(self.circle(routine, used, &self.asking[first..]));
                }
                let height = self.legality(routine, depth)?;
                self.open.remove(&routine);
                height
            }
            (None, Node::Def(def)) => self.expr(&self.rules.defs[def], depth)?,
            (None, Node::Effect(effect)) => self.block(&self.rules.effects[effect], depth)?,
        };
        self.heights.insert(node, height);
        self.check_depth(depth + height, used)?;
        Ok(height)
    }

    fn legality(&mut self, routine: usize, depth: usize) -> Height {
        let routine = &self.rules.routines[routine];
        // Each parameter and clause encloses the next.
        let levels = 1 + routine.parameters.len() + routine.clauses.len();
        let domains = routine.parameters.iter().flat_map(|parameter| &parameter.domain);
        let clauses = routine.clauses.iter().map(|clause| match clause {
            Clause::When(expr)
            | Clause::Afterwards(expr)
            | Clause::Let { value: expr, .. }
            | Clause::Cost { amount: expr, .. } => expr,
        });
        let mut height = self.exprs(domains.chain(clauses), depth + levels)?;
        if routine.afterwards().next().is_some() {
            height = height.max(self.block(&routine.effects, depth + levels)?);
        }
        Ok(levels + height)
    }

    fn block(&mut self, block: &'a [Statement], depth: usize) -> Height {
        block.iter().try_fold(0, |height, statement| Ok(height.max(self.statement(statement, depth)?)))
    }

    fn statement(&mut self, statement: &'a Statement, depth: usize) -> Height {
        let (exprs, blocks) = statement.kind.parts();
        let levels = blocks.len() + 1;
        self.check_depth(depth + levels, &statement.span)?;
        let mut height = self.exprs(exprs.into_iter(), depth + levels)?;
        for block in blocks {
            height = height.max(self.block(block, depth + levels)?);
        }
        if let StatementKind::Call { effect, .. } = statement.kind {
            height = height.max(self.node(Node::Effect(effect), depth + levels, &statement.span)?);
        }
        Ok(levels + height)
    }

    fn exprs(&mut self, mut exprs: impl Iterator<Item = &'a Expr>, depth: usize) -> Height {
        exprs.try_fold(0, |height, expr| Ok(height.max(self.expr(expr, depth)?)))
    }

    fn expr(&mut self, expr: &'a Expr, depth: usize) -> Height {
        self.check_depth(depth, &expr.span)?;
        let mut height = self.exprs(expr.operands.iter(), depth + 1)?;
        if let ExprKind::Def { def, .. } = expr.kind {
            height = height.max(self.node(Node::Def(def), depth + 1, &expr.span)?);
        } else if let ExprKind::Can(named) = &expr.kind {
            self.asking.push(&expr.span);
            for row in self.rules.rows_among(named) {
                height = height.max(self.node(
                    Node::Legality(self.rules.rows[row].routine),
                    depth + 1,
                    &expr.span,
                )?);
            }
            self.asking.pop();
        }
        Ok(1 + height)
    }

    /// Each part is within the limit by itself, so only a `can` can lead past it.
    fn check_depth(&self, depth: usize, span: &Span) -> Result<(), Diagnostic> {
        if depth <= MAX_DEPTH || self.asking.is_empty() {
            return Ok(());
        }
        let message = format!(
            "with each `can` written out, this passes the nesting limit of {} levels",
            thousands(MAX_DEPTH as u64)
        );
        Err(Diagnostic::new(Code::LimitNesting, message).label(span, "too deep"))
    }

    /// `asking` has each `can` of the circle, and ends with `can`.
    fn circle(&self, routine: usize, can: &Span, asking: &[&Span]) -> Diagnostic {
        const MAX_LABELS: usize = 4;
        let routine = &self.rules.routines[routine];
        let mut diagnostic = Diagnostic::new(
            Code::Circular,
            format!("whether {} is legal depends on itself", quoted(routine.name.text())),
        )
        .label(can, "this asks about it again")
        .label(&routine.name, "while this is judged");
        for earlier in asking.iter().rev().skip(1).take(MAX_LABELS) {
            diagnostic = diagnostic.label(earlier, "by way of this");
        }
        let help = match routine.afterwards().next() {
            Some(_) => {
                "`afterwards` runs an action's effects to judge it, so they cannot ask about that action either; write the condition out in a `def`"
            }
            None => "write the condition out in a `def`, and use that in both places",
        };
        diagnostic.with_help(help)
    }
}
