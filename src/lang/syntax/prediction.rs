//! What the grammar allows next, for an editor.

use pest::Parser;

use super::keyword::LineContext;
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

/// The keywords that can follow the first tokens of an item, or of a script's line.
pub(crate) fn keywords_after(line: &[Token], context: LineContext) -> Vec<String> {
    let rule = match context {
        LineContext::TopLevel => Rule::rule_file,
        LineContext::Script | LineContext::Test => Rule::script,
        LineContext::Block | LineContext::Values => return Vec::new(),
    };
    let text: String = line.iter().flat_map(|token| [token.text, " "]).collect();
    if text.len() > MAX_LINE_BYTES {
        return Vec::new();
    }
    // Nothing can begin with `@`, so pest fails there and says what it wanted.
    let failure = Grammar::parse(rule, &format!("{text}@")).err().map(|error| Failure::new(&error, 0));
    failure
        .filter(|failure| failure.position == text.len())
        .map(|failure| failure.keywords())
        .unwrap_or_default()
}
