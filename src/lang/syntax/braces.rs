//! Inserts a missing brace by overwriting a blank or a line end, so that every offset stays the same.

use std::ops::Range;

use super::indentation::closer_end;
use super::lexer::{CodeTokens, TokenKind};

/// Writes a `{` after the last token before `wanted`, and gives its offset.
pub(super) fn open(text: &mut String, wanted: usize) -> Option<usize> {
    let end = CodeTokens::new(text, 0)
        .without_newlines()
        .take_while(|token| token.start < wanted)
        .last()?
        .range()
        .end;
    overwrite(text, end, "{").map(|()| end)
}

/// Closes the `{` at `opener`, before the first later line that is indented no deeper than its own.
/// Gives what the `}` stands for: an empty range, or a line such as `end`.
pub(super) fn close(text: &mut String, opener: usize) -> Option<Range<usize>> {
    let own_line = text[..opener].rfind('\n').map_or(0, |end| end + 1);
    let depth = CodeTokens::new(text, own_line).without_newlines().next()?.start - own_line;
    let (mut end, mut line_start, mut closer) = (opener + 1, None, None);
    for token in CodeTokens::new(text, end) {
        match (token.kind, line_start.take()) {
            (TokenKind::Newline, _) => line_start = Some(token.start + 1),
            (_, Some(line_start)) if token.start - line_start <= depth => {
                closer = closer_end(text, token).map(|end| token.start..end);
                break;
            }
            _ => end = token.range().end,
        }
    }
    if let Some(closer) = closer {
        text.replace_range(closer.clone(), &format!("}}{}", " ".repeat(closer.len() - 1)));
        return Some(closer);
    }
    let takes_line_end = text[end..].starts_with('\n');
    overwrite(text, end, "}")?;
    if takes_line_end {
        // The brace overwrote a line end, so the next line's first blank, if it has one, becomes a line end.
        overwrite(text, end + 1, "\n");
    }
    Some(end..end)
}

fn overwrite(text: &mut String, at: usize, symbol: &str) -> Option<()> {
    text[at..].starts_with([' ', '\t', '\n']).then(|| text.replace_range(at..=at, symbol))
}
