//! Puts pieces on indented lines, with a space or none between them.

use console::measure_text_width;

use super::indentation::Indentation;
use super::pieces::{Gap, Piece};
use crate::lang::syntax::{Role, TokenKind};

#[derive(Default)]
pub(super) struct Line<'a> {
    pub indent: usize,
    /// The code, cut wherever it may be lined up with other lines. A space follows each cell but the last.
    pub cells: Vec<Cell>,
    pub comment: Option<&'a Piece<'a>>,
    /// The spaces between the code and the comment.
    pub comment_gap: usize,
}

pub(super) struct Cell {
    pub text: String,
    /// Where the author began it.
    pub column: usize,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.cells.is_empty() && self.comment.is_none()
    }

    /// The width without the comment.
    pub fn width(&self) -> usize {
        self.indent + measure_text_width(&self.code())
    }

    pub fn text(&self) -> String {
        let comment = self.comment.map_or("", |comment| comment.text);
        [&" ".repeat(self.indent), &self.code(), &" ".repeat(self.comment_gap), comment].concat()
    }

    fn code(&self) -> String {
        self.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn lay_out<'a>(pieces: &'a [Piece<'a>], is_script: bool) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut indentation = Indentation::default();
    let mut first = 0;
    for on_line in pieces.chunk_by(|_, next| !next.begins_line()) {
        if on_line[0].gap == Gap::BlankLine {
            lines.push(Line::default());
        }
        let mut line = Line { comment: on_line.last().filter(|last| last.is_comment()), ..Line::default() };
        let code = &on_line[..on_line.len() - usize::from(line.comment.is_some())];
        for (index, piece) in code.iter().enumerate() {
            indentation.move_to(piece);
            if index == 0 {
                line.indent = indentation.of_line(piece);
                let above = lines.iter_mut().rev().take_while(|line| line.cells.is_empty());
                for comment in above.filter(|line| !line.is_blank()) {
                    comment.indent = indentation.of_comments_above(piece);
                }
            }
            indentation.pass(pieces, first + index, line.indent);
            let begins_cell = index == 0 || may_be_lined_up(code, index, is_script);
            match line.cells.last_mut().filter(|_| !begins_cell) {
                Some(cell) => cell.text.extend([space_between(&code[index - 1], piece), piece.text]),
                None => line.cells.push(Cell { text: piece.text.to_owned(), column: piece.column }),
            }
        }
        lines.push(line);
        first += on_line.len();
    }
    lines
}

/// In a script the moves of a queue may be lined up, and in a rule file the fields of a member that has its own line.
fn may_be_lined_up(code: &[Piece], index: usize, is_script: bool) -> bool {
    let begins_statement = matches!(code[0].role, Some(Role::Start { .. }));
    match code[index].role {
        Some(Role::Move) => is_script && begins_statement,
        Some(Role::Fields) => {
            let is_first_member = code[1..index].iter().all(|piece| piece.kind == TokenKind::Quoted);
            begins_statement && is_first_member && index + 1 < code.len()
        }
        _ => false,
    }
}

fn space_between(left: &Piece, right: &Piece) -> &'static str {
    let clings_to_next = match left.role {
        // `--` would look like an operator of another language.
        Some(Role::Sign) => right.text != "-",
        Some(Role::Joiner) => true,
        _ => matches!(left.text, "(" | "[" | "!"),
    };
    let clings_to_previous = matches!(right.role, Some(Role::Joiner | Role::Suffix))
        || matches!(right.text, ")" | "]" | "," | ":");
    if clings_to_next || clings_to_previous { "" } else { " " }
}
