//! Tells a rule file from a script. A file that was parsed as the wrong kind would have an error on every line.

use crate::base::diagnostic::{Code, Diagnostic, Source};
use crate::lang::syntax::CodeTokens;

/// The name's ending decides. With another ending than `.match` or `.rules`, the first word does.
pub(crate) fn is_script(source: &Source) -> bool {
    let name = source.name().to_lowercase();
    name.ends_with(".match") || (!name.ends_with(".rules") && first_word(source) == Some("play"))
}

pub(crate) fn refuse_a_script(source: &Source) -> Result<(), Diagnostic> {
    if first_word(source) != Some("play") {
        return Ok(());
    }
    let message = format!("`{}` is a match script, but a rule file is needed here", source.name());
    Err(Diagnostic::new(Code::WrongFile, message)
        .with_help("give the game that its `play` line names; a script is played with `gridlaw run`"))
}

pub(crate) fn refuse_rules(source: &Source) -> Result<(), Diagnostic> {
    if first_word(source) != Some("game") {
        return Ok(());
    }
    let message = format!("`{}` is a rule file, but a match script is needed here", source.name());
    Err(Diagnostic::new(Code::WrongFile, message)
        .with_help("a script begins with `play`; a rule file is played with `gridlaw play`"))
}

/// The first token, unless a `:` follows it: a script may begin with the queue of a player called `game`.
fn first_word(source: &Source) -> Option<&str> {
    let mut tokens = CodeTokens::new(source.text(), 0).without_newlines().map(|token| token.text);
    tokens.next().filter(|_| tokens.next() != Some(":"))
}
