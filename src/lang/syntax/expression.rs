//! Builds expressions, applying precedence.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::Rule;
use super::node::Node;
use super::tree::{Argument, Call, Expr, ExprKind, Operator};
use crate::base::diagnostic::Span;

/// The operators, from the lowest precedence to the highest.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    PrattParser::new()
        .op(Op::infix(Rule::or, Assoc::Left))
        .op(Op::infix(Rule::and, Assoc::Left))
        .op(Op::prefix(Rule::not))
        .op(Op::infix(Rule::comparison, Assoc::Left))
        .op(Op::infix(Rule::to, Assoc::Left))
        .op(Op::infix(Rule::union, Assoc::Left))
        .op(Op::infix(Rule::intersection, Assoc::Left))
        .op(Op::infix(Rule::sum, Assoc::Left))
        .op(Op::infix(Rule::product, Assoc::Left))
        .op(Op::prefix(Rule::negate))
        .op(Op::postfix(Rule::field) | Op::postfix(Rule::index))
});

const SYMBOLS: [&str; 21] = [
    "+", "-", "*", "/", "%", "&", "|", "to", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "is",
    "is not", "not", "and", "or",
];

/// The first expression among the children of `node`.
pub(super) fn within(node: &Node) -> Expr {
    build(&node.child(Rule::expression))
}

pub(super) fn maybe_within(node: &Node) -> Option<Expr> {
    node.find(Rule::expression).map(|expression| build(&expression))
}

pub(super) fn build(node: &Node) -> Expr {
    let at = |pair| Node { pair, piece: node.piece };
    let parts = node.children().filter(|part| part.rule() != Rule::continuation).map(|part| part.pair);
    PRECEDENCE
        .map_primary(|pair| primary(&at(pair)))
        .map_prefix(|pair, operand: Expr| {
            let operator = operator(&at(pair));
            Expr {
                span: operator.span.to(&operand.span),
                kind: ExprKind::Prefix(operator, Box::new(operand)),
            }
        })
        .map_postfix(|operand, pair| postfix(operand, &at(pair)))
        .map_infix(|left, pair, right| Expr {
            span: left.span.to(&right.span),
            kind: ExprKind::Infix(Box::new(left), operator(&at(pair)), Box::new(right)),
        })
        .parse(parts)
}

fn primary(node: &Node) -> Expr {
    let part = |index| Box::new(build(&node.nth(Rule::expression, index)));
    let kind = match node.rule() {
        Rule::number => ExprKind::Number,
        Rule::named => ExprKind::Named(call(node)),
        Rule::conditional => ExprKind::If { condition: part(0), then: part(1), otherwise: part(2) },
        Rule::parentheses if node.has(Rule::comma) => ExprKind::Cell(part(0), part(1)),
        Rule::parentheses => ExprKind::Group(part(0)),
        Rule::picture => ExprKind::Picture(picture(node)),
        Rule::list => ExprKind::List(node.all(Rule::expression).map(|item| build(&item)).collect()),
        other => unreachable!("{other:?} is not a primary"),
    };
    Expr { kind, span: node.span() }
}

fn postfix(operand: Expr, node: &Node) -> Expr {
    let span = operand.span.to(&node.span());
    let kind = match node.rule() {
        Rule::field => ExprKind::Field(Box::new(operand), call(node)),
        Rule::index => ExprKind::Index(Box::new(operand), Box::new(within(node))),
        other => unreachable!("{other:?} is not a postfix"),
    };
    Expr { kind, span }
}

fn operator(node: &Node) -> Operator {
    let is_written = |symbol: &&str| {
        let visible = |character: &char| character.is_ascii_graphic();
        symbol.chars().filter(visible).eq(node.text().chars().filter(visible))
    };
    let symbol = SYMBOLS.into_iter().find(is_written).expect("every operator of the grammar is listed");
    Operator { symbol, span: node.span(), is_comparison: node.rule() == Rule::comparison }
}

pub(super) fn call(node: &Node) -> Call {
    let argument = |argument: Node| Argument {
        value: within(&argument),
        body: argument.all(Rule::expression).nth(1).map(|body| build(&body)),
    };
    let name = node.name();
    Call {
        span: name.to(&node.span()),
        name,
        arguments: node
            .find(Rule::arguments)
            .map(|arguments| arguments.all(Rule::argument).map(argument).collect()),
    }
}

pub(super) fn picture(node: &Node) -> Vec<Span> {
    node.all(Rule::string).map(|row| row.unquoted()).collect()
}
