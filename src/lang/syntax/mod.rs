//! Text to syntax tree. This is the only folder that sees pest.
//!
//! pest stops at its first error, so `recovery` feeds it one item at a time,
//! and blanks out each statement that it rejects. Parsing gives a tree *and* errors.

mod braces;
mod damage;
mod digest;
mod expression;
mod habits;
mod hints;
mod indentation;
mod item;
mod keyword;
mod lexer;
mod node;
mod outline;
mod parse_error;
mod prediction;
mod recovery;
mod roles;
mod script;
mod statement;
pub(crate) mod tree;

pub(crate) use damage::Damage;
pub(crate) use digest::digest;
pub(crate) use habits::{Section, habit_behind};
pub(crate) use hints::curly_quotes;
pub(crate) use keyword::{LineContext, is_keyword, is_reserved};
pub(crate) use lexer::{CodeTokens, is_curly_quote};
pub use lexer::{Token, TokenKind, tokens};
pub(crate) use prediction::{context_after, keywords_after};
pub(crate) use roles::{Role, roles};

use crate::base::diagnostic::{Error, Report, Source};
use node::Node;
use outline::Dialect;
use tree::{Move, RuleFile, ScriptFile, Setting};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/gridlaw.pest"]
struct Grammar;

pub(crate) fn parse_rules(source: &Source, report: &mut Report) -> RuleFile {
    let (mut items, mut advice) = (Vec::new(), Vec::new());
    let damage = recovery::parse(source, Rule::rule_file, Dialect::Rules, report, |node| {
        let item = item::build(node);
        if item.heading().is_some_and(|heading| heading.kind.is_advice()) {
            advice.push(node.span());
        }
        items.push(item);
    });
    RuleFile { items, advice, damage }
}

pub(crate) fn parse_script(source: &Source, report: &mut Report) -> ScriptFile {
    let mut file = ScriptFile::default();
    file.damage = recovery::parse(source, Rule::script, Dialect::Script, report, |node| match node.rule() {
        Rule::play => file.plays.push(item::game_ref(&node.child(Rule::game_ref))),
        _ => file.lines.push(script::line(node)),
    });
    file
}

/// Parses `NAME=VALUE`.
pub(crate) fn parse_setting(source: &Source) -> Result<Setting, Error> {
    parse_lone(source, Rule::lone_setting, script::setting)
}

/// Parses one action, such as `Drop(3)`.
pub(crate) fn parse_move(source: &Source) -> Result<Move, Error> {
    parse_lone(source, Rule::lone_move, script::one_move)
}

fn parse_lone<T>(source: &Source, rule: Rule, build: fn(&Node) -> T) -> Result<T, Error> {
    let mut report = Report::default();
    let mut built = None;
    recovery::parse(source, rule, Dialect::Lone, &mut report, |node| built = Some(build(node)));
    report.or_errors(built)
}
