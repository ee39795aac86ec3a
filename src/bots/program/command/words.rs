//! Splits a command into words as a shell would, and refuses what only a shell could do.

use super::CommandError;
use super::paths::{BaseFolder, assignment};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::bots::spec::STRAIGHT_QUOTES;
use crate::lang::syntax::{curly_quotes, is_curly_quote};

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

/// Refuses a curly quote that opens a word or a value. It would reach the bot as a letter, and the bot would be
/// blamed for the crash. A file's name may begin with one.
pub(super) fn refuse_curly_quotes(command: &Span, base: &BaseFolder) -> Result<(), Diagnostic> {
    let text = command.text();
    let is_file = |rest: &str| {
        base.locate(rest).exists()
            || rest.split_whitespace().next().is_some_and(|word| base.locate(word).exists())
    };
    let opening = active_characters(text).into_iter().find(|&(at, character)| {
        let opens =
            text[..at].chars().next_back().is_none_or(|before| before.is_whitespace() || before == '=');
        is_curly_quote(character) && opens && !is_file(&text[at..])
    });
    let Some((start, _)) = opening else { return Ok(()) };
    let closing = text[start..].match_indices(is_curly_quote).nth(1);
    let end = closing.map_or(text.len(), |(at, quote)| start + at + quote.len());
    Err(curly_quotes(&command.part(start..end)).with_help(STRAIGHT_QUOTES))
}

/// The first character that a shell would act on, rather than pass along.
fn shell_mark(text: &str) -> Option<char> {
    active_characters(text)
        .into_iter()
        .map(|(_, character)| character)
        .find(|&character| "|&;<>()$`".contains(character))
}

/// The characters that no quote, backslash or comment hides from a shell, with their offsets.
fn active_characters(text: &str) -> Vec<(usize, char)> {
    let mut active = Vec::new();
    let mut open_quote = None;
    let mut characters = text.char_indices();
    let mut previous = ' ';
    while let Some((at, character)) = characters.next() {
        match (open_quote, character) {
            (Some(quote), _) if character == quote => open_quote = None,
            (Some('\''), _) => {}
            (_, '\\') => _ = characters.next(),
            (None, '\'' | '"') => open_quote = Some(character),
            (None, '#') if previous.is_whitespace() => break,
            (None, _) | (_, '$' | '`') => active.push((at, character)),
            _ => {}
        }
        previous = character;
    }
    active
}
