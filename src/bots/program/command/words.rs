//! Splits a command into words as a shell would, and refuses what only a shell could do.

use super::CommandError;
use super::paths::{BaseFolder, assignment};

/// Splits a command into words. On success there is at least one.
pub(super) fn split(text: &str, base: &BaseFolder) -> Result<Vec<String>, CommandError> {
    // A path with blanks arrives without quotes when the user types `json:'./my bots/bot'` in a shell.
    if text.contains('/') && base.locate(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    let mut words = shell_words::split(text).map_err(|_| {
        CommandError::new("a quote in this command is never closed", "close it, or write `\\` before it")
    })?;
    // In a roster, `json:'python3 bot.py'` still has the quotes that a shell would have removed.
    if let [only] = &words[..]
        && text.starts_with(['\'', '"'])
    {
        return split(only, base);
    }
    if let Some(mark) = shell_mark(text) {
        return Err(CommandError::new(
            format!("`{mark}` needs a shell, and a bot is started without one"),
            "put the command in a script, and write `sh bot.sh`; to pass the mark to the bot, quote it",
        ));
    }
    match words.first().map(String::as_str) {
        None | Some("") => {
            return Err(CommandError::new("this command is empty", "write one, as in `python3 bot.py`"));
        }
        Some(first) if assignment(first).is_some() => words.insert(0, "env".to_owned()),
        Some(_) => {}
    }
    Ok(words)
}

/// The first character that a shell would act on, rather than pass along.
fn shell_mark(text: &str) -> Option<char> {
    let mut open_quote = None;
    let mut characters = text.chars();
    let mut previous = ' ';
    while let Some(character) = characters.next() {
        match (open_quote, character) {
            (Some(quote), _) if character == quote => open_quote = None,
            (Some('\''), _) => {}
            (_, '\\') => _ = characters.next(),
            (None, '\'' | '"') => open_quote = Some(character),
            (None, '#') if previous.is_whitespace() => break,
            (None, '|' | '&' | ';' | '<' | '>' | '(' | ')') | (_, '$' | '`') => return Some(character),
            _ => {}
        }
        previous = character;
    }
    None
}
