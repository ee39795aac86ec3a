//! Telling a rule file from a script. Read as the other kind, either would give an error on every line.

use crate::base::diagnostic::{Code, Diagnostic, Source};

/// A file is a script by its ending, or else by its first word.
pub(crate) fn is_script(source: &Source) -> bool {
    let name = source.name().to_lowercase();
    name.ends_with(".match") || (!name.ends_with(".rules") && first_word(source) == Some("play"))
}

pub(super) fn refuse_a_script(source: &Source) -> Result<(), Diagnostic> {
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

fn first_word(source: &Source) -> Option<&str> {
    let mut lines = source.text().lines().map(str::trim);
    lines.find(|line| !line.is_empty() && !line.starts_with("//"))?.split_whitespace().next()
}
