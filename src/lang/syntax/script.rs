//! Builds the lines of scripts and tests.

use super::node::Node;
use super::tree::{Expectation, Move, QueueEntry, ScriptLine, ScriptLineKind, Setting};
use super::{Rule, expression, statement};

pub(super) fn line(node: &Node) -> ScriptLine {
    let node = node.first();
    let kind = match node.rule() {
        Rule::queue => ScriptLineKind::Queue {
            player: node.name(),
            moves: node.all(Rule::queued).map(|queued| queue_entry(&queued)).collect(),
        },
        Rule::set => ScriptLineKind::Set(setting(&node.child(Rule::setting))),
        Rule::seed => ScriptLineKind::Seed(node.child(Rule::number).span()),
        Rule::map => match node.find(Rule::picture) {
            Some(picture) => ScriptLineKind::MapPicture(expression::picture(&picture)),
            None => ScriptLineKind::MapFile(node.child(Rule::string).unquoted()),
        },
        Rule::given => ScriptLineKind::Given(statement::build(&node.child(Rule::assignment))),
        Rule::expect => ScriptLineKind::Expect(expectation(&node)),
        Rule::agent => {
            ScriptLineKind::Agent { player: node.name(), name: node.child(Rule::string).unquoted() }
        }
        Rule::bot => {
            let numbers = node.all(Rule::number).map(|number| number.span());
            ScriptLineKind::Bot {
                player: node.name(),
                protocol: node.child(Rule::string).unquoted(),
                limits: node.names().into_iter().skip(1).zip(numbers).collect(),
            }
        }
        Rule::opening => ScriptLineKind::Opening(node.child(Rule::number).span()),
        Rule::digest => ScriptLineKind::Digest(node.child(Rule::string).unquoted()),
        Rule::limit => ScriptLineKind::Limit(node.child(Rule::number).span()),
        other => unreachable!("{other:?} is not a script line"),
    };
    ScriptLine { kind, span: node.span() }
}

fn queue_entry(node: &Node) -> QueueEntry {
    if let Some(forfeit) = node.find(Rule::forfeit) {
        let remark = forfeit.find(Rule::string).map(|remark| remark.unquoted());
        let planned = forfeit.all(Rule::move_).map(|planned| one_move(&planned)).collect();
        return QueueEntry::Forfeit { kind: forfeit.name(), remark, planned };
    }
    QueueEntry::Repeated {
        written: one_move(&node.child(Rule::move_)),
        times: node.find(Rule::number).map(|times| times.span()),
    }
}

fn expectation(node: &Node) -> Expectation {
    match node.last().rule() {
        Rule::kw_draw => Expectation::Draw,
        Rule::kw_unfinished => Expectation::Unfinished,
        Rule::kw_wins => Expectation::Wins(expression::within(node)),
        Rule::kw_loses => Expectation::Loses(expression::within(node)),
        _ => Expectation::Holds(expression::within(node)),
    }
}

pub(super) fn setting(node: &Node) -> Setting {
    Setting { name: node.name(), argument: node.names().get(1).cloned(), value: expression::within(node) }
}

pub(super) fn one_move(node: &Node) -> Move {
    if node.has(Rule::no_action) { Move::Nothing(node.span()) } else { Move::Action(expression::call(node)) }
}
