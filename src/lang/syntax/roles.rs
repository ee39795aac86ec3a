//! What each token does in its place, as far as layout depends on it. `-` may be a sign, a difference or a move.

use super::node::Node;
use super::outline::Dialect;
use super::{Rule, recovery};
use crate::base::diagnostic::{Error, Report, Source};

/// The job of a token. Every `end` is an offset in the original text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// The first token of an item, a statement, a member, a start value or a line of a script.
    Start { end: usize, has_block: bool },
    /// The `if` of an expression.
    Conditional { end: usize },
    /// `then` or `else`.
    Branch,
    /// A minus that has only one operand.
    Sign,
    /// The `.` before a field, or the `=` of a bot's limit.
    Joiner,
    /// The opening bracket of arguments, parameters or an index.
    Suffix,
    /// The `{` before a member's fields.
    Fields,
    /// A row of a picture.
    Row,
    /// A comma that a line end or a closing bracket makes needless.
    OptionalComma,
    /// The player's name in an `agent` line.
    Seat,
    /// The first token of an entry in a queue.
    Move,
}

/// The tokens that have a role, each by its offset in the original text, in order. Fails on any syntax error.
pub(crate) fn roles(source: &Source, is_script: bool) -> Result<Vec<(usize, Role)>, Error> {
    let (rule, dialect) =
        if is_script { (Rule::script, Dialect::Script) } else { (Rule::rule_file, Dialect::Rules) };
    let (mut report, mut found) = (Report::default(), Vec::new());
    recovery::parse(source, rule, dialect, &mut report, |node| collect(node, None, &mut found));
    // A statement may begin with a token that has a role of its own, and the sort keeps the statement first.
    found.sort_by_key(|&(start, _)| start);
    found.dedup_by_key(|&mut (start, _)| start);
    report.or_errors(Some(found))
}

fn collect(node: &Node, parent: Option<&Node>, found: &mut Vec<(usize, Role)>) {
    if let Some(role) = role_of(node, parent) {
        found.push((node.span().original_range().start, role));
    }
    node.children().for_each(|child| collect(&child, Some(node), found));
}

fn role_of(node: &Node, parent: Option<&Node>) -> Option<Role> {
    let end = || node.span().original_range().end;
    let start = || Role::Start { end: end(), has_block: has_block(node) };
    let Some(parent) = parent else { return Some(start()) };
    Some(match (parent.rule(), node.rule()) {
        (_, Rule::statement | Rule::script_line | Rule::member | Rule::start_value) => start(),
        (_, Rule::conditional) => Role::Conditional { end: end() },
        (_, Rule::kw_then | Rule::kw_else) => Role::Branch,
        (_, Rule::negate) => Role::Sign,
        (_, Rule::dot) | (Rule::bot, Rule::equals) => Role::Joiner,
        (Rule::action, Rule::parameters) if follows_owners(node, parent) => return None,
        (_, Rule::arguments | Rule::parameters | Rule::index | Rule::table_index) => Role::Suffix,
        (Rule::member, Rule::starts) => Role::Fields,
        (Rule::picture, Rule::string) => Role::Row,
        (Rule::picture | Rule::starts | Rule::members, Rule::comma) => Role::OptionalComma,
        (Rule::list | Rule::arguments | Rule::parameters, Rule::comma) if is_last_comma(node, parent) => {
            Role::OptionalComma
        }
        (Rule::agent, Rule::name) => Role::Seat,
        (_, Rule::queued) => Role::Move,
        _ => return None,
    })
}

/// Whether an item or a statement is the heading of a block of statements.
fn has_block(node: &Node) -> bool {
    node.children().any(|child| child.rule() == Rule::if_ || child.has(Rule::block))
}

fn follows_owners(parameters: &Node, action: &Node) -> bool {
    action
        .find(Rule::owners)
        .is_some_and(|owners| owners.span().range().end <= parameters.span().range().start)
}

fn is_last_comma(comma: &Node, brackets: &Node) -> bool {
    let after = comma.pair.as_span().end() - brackets.pair.as_span().start();
    brackets.text()[after..].trim_start().len() == 1
}
