//! Builds the statements of actions and hooks.

use super::node::Node;
use super::tree::{Statement, StatementKind};
use super::{Rule, expression};

pub(super) fn block(node: &Node) -> Vec<Statement> {
    node.all(Rule::statement).map(|statement| build(&statement.first())).collect()
}

pub(super) fn build(node: &Node) -> Statement {
    let value = || expression::within(node);
    let kind = match node.rule() {
        Rule::assignment => StatementKind::Assign {
            place: expression::build(&node.child(Rule::place)),
            operator: node.child(Rule::assign).span(),
            value: value(),
        },
        Rule::priority => StatementKind::Priority(node.name()),
        Rule::cost => StatementKind::Cost { stat: node.name(), amount: value() },
        Rule::when => StatementKind::When(value()),
        Rule::afterwards => StatementKind::Afterwards(value()),
        Rule::draw => StatementKind::Draw,
        Rule::let_ => StatementKind::Let { name: node.name(), value: value() },
        Rule::if_ => {
            let branch = |branch: Node| (expression::within(&branch), block(&branch.child(Rule::block)));
            StatementKind::If {
                branches: node.all(Rule::branch).map(branch).collect(),
                otherwise: node.find(Rule::block).map(|otherwise| block(&otherwise)).unwrap_or_default(),
            }
        }
        Rule::for_ => {
            StatementKind::For { name: node.name(), domain: value(), body: block(&node.child(Rule::block)) }
        }
        Rule::lose => StatementKind::Lose(expression::maybe_within(node)),
        Rule::win => StatementKind::Win(expression::maybe_within(node)),
        Rule::cancel => StatementKind::Cancel(value()),
        Rule::again => StatementKind::Again,
        Rule::call => StatementKind::Call(expression::call(node)),
        other => unreachable!("{other:?} is not a statement"),
    };
    Statement { kind, span: node.span() }
}
