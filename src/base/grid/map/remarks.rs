//! Tells a remark in a map file from a mistyped row. In doubt a line is a row, so that it gets an error.

use rustc_hash::FxHashSet;

const COMMENT_MARKS: [&str; 3] = [";", "//", "'"];
const MAX_LEVEL_DIGITS: usize = 4;

/// `rows_beside` has the widths of the rows that are right above and below the line.
pub(super) fn is_remark(line: &str, rows_beside: &[usize], legend: &[char]) -> bool {
    let text = line.trim();
    let comment = COMMENT_MARKS.iter().find_map(|mark| text.strip_prefix(mark));
    let comment = comment.filter(|_| !text.starts_with(legend));
    // Many games draw with `#`, so it marks nothing. What follows it must be a remark by itself.
    let unmarked =
        text.strip_prefix("# ").filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(text);
    if is_key_and_value(unmarked, legend) || is_wrapping(text) {
        return true;
    }
    if rows_beside.is_empty() {
        return comment.is_some() || !Tally::of(text, legend).is_mostly_cells();
    }
    let is_as_wide_as_a_row =
        [line, line.trim_end()].iter().any(|line| rows_beside.contains(&line.chars().count()));
    match comment.map(str::trim) {
        Some("") => !is_as_wide_as_a_row,
        Some(comment) if is_number(comment) && !is_as_wide_as_a_row => true,
        Some(comment) => {
            let tally = Tally::of(comment, legend);
            tally.has_words() || (comment.contains(char::is_alphanumeric) && !tally.is_mostly_cells())
        }
        None => is_title(unmarked, is_as_wide_as_a_row, legend),
    }
}

/// A fence of Markdown, or the line by which Excel names its separator.
fn is_wrapping(text: &str) -> bool {
    let is_fence = text.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic));
    is_fence || (text.starts_with("sep=") && text.len() <= "sep=;".len())
}

fn is_key_and_value(text: &str, legend: &[char]) -> bool {
    let Some((key, _)) = text.split_once(':') else { return false };
    let tally = Tally::of(key, legend);
    key.starts_with(char::is_alphabetic)
        && key.chars().all(|character| character.is_alphanumeric() || " -_".contains(character))
        && tally.letters >= 2
        && tally.others > tally.cells
}

/// Whether a line with no mark is plainly a heading: `7`, `Level 7`, or several words.
fn is_title(text: &str, is_as_wide_as_a_row: bool, legend: &[char]) -> bool {
    let tally = Tally::of(text, legend);
    let Some((_, last_word)) = text.rsplit_once(' ') else {
        return is_number(text) && tally.cells == 0 && !is_as_wide_as_a_row;
    };
    text.starts_with(char::is_alphabetic)
        && tally.has_words()
        && tally.others > 2 * tally.cells
        && (is_number(last_word) || !is_as_wide_as_a_row)
}

fn is_number(text: &str) -> bool {
    text.len() <= MAX_LEVEL_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What a text is made of, apart from its white space.
struct Tally {
    /// The characters that are in the legend, and those that are not.
    cells: usize,
    others: usize,
    /// The different letters that are not in the legend, in either case.
    letters: usize,
}

impl Tally {
    fn of(text: &str, legend: &[char]) -> Tally {
        let written = || text.chars().filter(|character| !character.is_whitespace());
        let cells = written().filter(|character| legend.contains(character)).count();
        let is_foreign = |letter: &char| {
            letter.is_alphabetic() && !legend.iter().any(|known| known.eq_ignore_ascii_case(letter))
        };
        let letters: FxHashSet<char> = written().filter(is_foreign).collect();
        Tally { cells, others: written().count() - cells, letters: letters.len() }
    }

    fn is_mostly_cells(&self) -> bool {
        self.cells > self.others
    }

    fn has_words(&self) -> bool {
        self.letters >= 3
    }
}
