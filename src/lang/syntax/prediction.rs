//! What the grammar allows next, for an editor.

use pest::Parser;

use super::keyword::{self, LineContext};
use super::lexer::Token;
use super::outline::Dialect;
use super::parse_error::{Failure, line_context};
use super::{Grammar, Rule};

/// pest recurses for each bracket, and this text has not been through the limit on nesting.
const MAX_LINE_BYTES: usize = 120;

/// Where a statement stands. `item` has the tokens of its item that come before it.
pub(crate) fn context_after(item: &[Token], is_script: bool) -> LineContext {
    line_context(if is_script { Dialect::Script } else { Dialect::Rules }, item)
}

/// The keywords that can follow the first tokens of an item, a statement or a script's line.
pub(crate) fn keywords_after(line: &[Token], context: LineContext) -> Vec<String> {
    let (rule, opening) = match context {
        LineContext::TopLevel => (Rule::rule_file, ""),
        LineContext::Block => (Rule::rule_file, "on start { "),
        LineContext::Values => (Rule::rule_file, "player p { "),
        LineContext::Script | LineContext::Test => (Rule::script, ""),
    };
    let text: String = line.iter().flat_map(|token| [token.text, " "]).collect();
    if text.len() > MAX_LINE_BYTES {
        return Vec::new();
    }
    // Nothing can begin with `@`, so pest fails there at the latest, and says what it wanted.
    let wanted_after = |word: &str| {
        let before = format!("{opening}{text}{word} ");
        let failure = Failure::new(&Grammar::parse(rule, &format!("{before}@")).err()?, 0);
        (failure.position == before.len()).then_some(failure)
    };
    // pest leaves out the keywords that begin a rule of several alternatives, so each word is also tried.
    let after_name = wanted_after("a_name").map(|failure| failure.expected);
    let fits = |word: &&str| wanted_after(word).is_some_and(|failure| Some(failure.expected) != after_name);
    let listed = wanted_after("").map(|failure| failure.keywords()).unwrap_or_default();
    listed.into_iter().chain(keyword::words().filter(fits).map(str::to_owned)).collect()
}
