//! The formatter. It works on the lexer's tokens, comments included, so it has no way to lose one.
//!
//! `pieces` reads the tokens, `breaks` settles line breaks and optional commas, `lines` indents and spaces them,
//! and `align` lines up what stands in columns.

mod align;
mod breaks;
mod indentation;
mod lines;
mod pieces;

use std::collections::BTreeMap;

use crate::base::diagnostic::{Error, Source};
use crate::lang::file_kind::is_script;
use crate::lang::syntax::{TokenKind, roles, tokens};

/// Gives the whole text of a rule file or a script in the standard layout, as `gridlaw fmt` does.
///
/// Only white space and optional commas change. The result keeps the line ends, byte-order mark and spelling of
/// [`Source::original_text`]. It fails on a syntax error, and on nothing else: no name or parent is looked up.
///
/// ```
/// use gridlaw::{Source, format};
///
/// let source = Source::new("slow.rules", "action Rest{hp+=1}\r\n");
/// assert_eq!(format(&source)?, "action Rest { hp += 1 }\r\n");
/// # Ok::<(), gridlaw::Error>(())
/// ```
pub fn format(source: &Source) -> Result<String, Error> {
    let is_script = is_script(source);
    let pieces = breaks::settle(pieces::read(source, &roles(source, is_script)?));
    let mut lines = lines::lay_out(&pieces, is_script);
    if is_script {
        align::queues(&mut lines, &pieces);
    } else {
        align::members(&mut lines);
    }
    align::comments(&mut lines);

    let (original, content) = (source.original_text(), source.whole().original_range());
    let line_end = commonest_line_end(source);
    let mut text = original[..content.start].to_owned();
    for line in &lines {
        text.extend([&line.text(), line_end]);
    }
    Ok(text + &original[content.end..])
}

fn commonest_line_end(source: &Source) -> &str {
    let mut counts = BTreeMap::new();
    for token in tokens(source).filter(|token| token.kind() == TokenKind::Newline) {
        *counts.entry(token.text()).or_insert(0_usize) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or("\n", |(line_end, _)| line_end)
}
