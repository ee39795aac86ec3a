//! Patterns of tokens, and their rewrites. The head of `grammar/habits.txt` describes the notation.

use std::ops::Range;

use super::line::Line;
use crate::lang::syntax::indentation;
use crate::lang::syntax::lexer::{Token, TokenKind};

/// Bounds the backtracking of one pattern, which may have several runs of any length.
const MAX_STEPS: usize = 5_000;

pub(super) struct Pattern {
    begins_anywhere: bool,
    ends_anywhere: bool,
    /// Each part, with the name by which the rewrite knows it.
    parts: Vec<(&'static str, Part)>,
    rewrite: Option<&'static str>,
}

enum Part {
    /// One of these tokens, in any letter case.
    Literal(Vec<&'static str>),
    Name,
    Number,
    Text,
    Character,
    Assignment,
    Operand,
    Run,
    Rest,
    Block,
    LineEnds,
}

pub(super) struct Match {
    pattern: &'static Pattern,
    /// The tokens of each part, as indices in the line.
    parts: Vec<Range<usize>>,
    /// The bytes of each part.
    bytes: Vec<Range<usize>>,
}

impl Pattern {
    /// Reads a line of the table.
    pub fn new(written: &'static str) -> Pattern {
        let (pattern, rewrite) = match written.split_once('→') {
            Some((pattern, rewrite)) => (pattern.trim(), Some(rewrite.trim())),
            None => (written.trim(), None),
        };
        Pattern {
            begins_anywhere: pattern.starts_with('…'),
            ends_anywhere: pattern.ends_with('…'),
            parts: pattern.trim_matches('…').split_whitespace().map(read_part).collect(),
            rewrite,
        }
    }

    /// A word in capitals that is no hole: in the rewrite, or among the pattern's literals.
    #[cfg(test)]
    pub fn stray_hole(&self) -> Option<&'static str> {
        let literals = self.parts.iter().flat_map(|(_, part)| match part {
            Part::Literal(spellings) => spellings.clone(),
            _ => Vec::new(),
        });
        let words = self.rewrite.unwrap_or_default().split(|next: char| !next.is_ascii_alphanumeric());
        let unbound = words.filter(|word| self.parts.iter().all(|(name, _)| name != word));
        literals.chain(unbound).find(|word| word.starts_with(char::is_uppercase))
    }

    /// Every way in which the pattern fits the line and touches its mistake. Shorter runs come first.
    pub fn matches(&'static self, line: &Line) -> Vec<Match> {
        const MAX_REACH: usize = 60;
        let starts =
            if self.begins_anywhere { line.mistake.saturating_sub(MAX_REACH)..=line.mistake } else { 0..=0 };
        let mut search = Search { pattern: self, line, parts: Vec::new(), found: Vec::new(), steps: 0 };
        // A word after a dot is a field, which means something else than the same word alone.
        for start in starts.filter(|&start| start == 0 || line.tokens[start - 1].text != ".") {
            search.go_on_from(start);
        }
        search.found
    }
}

fn read_part(written: &'static str) -> (&'static str, Part) {
    if let Some(spellings) = written.strip_prefix("WORD=") {
        return ("WORD", Part::Literal(spellings.split('|').collect()));
    }
    let part = match written.trim_end_matches(|last: char| last.is_ascii_digit()) {
        "NAME" => Part::Name,
        "NUMBER" => Part::Number,
        "TEXT" => Part::Text,
        "CHAR" => Part::Character,
        "ASSIGN" => Part::Assignment,
        "X" | "Y" => Part::Operand,
        "A" | "B" | "C" | "D" => Part::Run,
        "REST" => Part::Rest,
        "BLOCK" => Part::Block,
        "⏎" => Part::LineEnds,
        "|" | "||" => return ("", Part::Literal(vec![written])),
        _ => return ("", Part::Literal(written.split('|').collect())),
    };
    (written, part)
}

struct Search<'a> {
    pattern: &'static Pattern,
    line: &'a Line<'a>,
    /// The tokens of the parts that fit so far.
    parts: Vec<Range<usize>>,
    found: Vec<Match>,
    steps: usize,
}

impl Search<'_> {
    fn go_on_from(&mut self, at: usize) {
        self.steps += 1;
        let Some((_, part)) = self.pattern.parts.get(self.parts.len()) else { return self.finish(at) };
        for end in part.ends(self.line, at) {
            if self.steps < MAX_STEPS {
                self.parts.push(at..end);
                self.go_on_from(end);
                self.parts.pop();
            }
        }
    }

    fn finish(&mut self, end: usize) {
        // The parser often takes a foreign word for a name or a call, and fails only at the token after that.
        let is_call =
            self.pattern.ends_anywhere && self.line.tokens.get(end).is_some_and(|next| next.text == "(");
        let reach = if is_call && self.pattern.parts.len() == 1 {
            self.line.after_group(end).unwrap_or(end)
        } else {
            end
        };
        let is_touched = self.line.mistake <= end || self.line.mistake == reach;
        if !is_touched
            || !(self.pattern.ends_anywhere || self.line.ends_at(end) || self.line.tokens[end].text == ";")
        {
            return;
        }
        let tokens = &self.line.tokens;
        let bytes = |part: &Range<usize>| {
            let end = tokens[..part.end].last().map_or(0, |last| last.range().end);
            tokens[part.clone()].first().map_or(end, |first| first.start)..end
        };
        let bytes = self.parts.iter().map(bytes).collect();
        self.found.push(Match { pattern: self.pattern, parts: self.parts.clone(), bytes });
    }
}

impl Part {
    /// The indices at which the part can end, if it begins at the token `at`.
    fn ends(&self, line: &Line, at: usize) -> Vec<usize> {
        let one = |fits: &dyn Fn(&Token) -> bool| {
            line.tokens.get(at).filter(|token| fits(token)).map_or(Vec::new(), |_| vec![at + 1])
        };
        let run_of = |belongs: &dyn Fn(&Token) -> bool| {
            vec![at + line.tokens[at..].iter().take_while(|token| belongs(token)).count()]
        };
        match self {
            Part::Literal(spellings) => {
                one(&|token| spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(token.text)))
            }
            Part::Name => one(&|token| token.kind == TokenKind::Word),
            Part::Number => one(&|token| token.kind == TokenKind::Number),
            Part::Text => one(&|token| token.kind == TokenKind::Quoted),
            Part::Character => {
                one(&|token| token.text.chars().count() == 1 && !matches!(token.text, "\n" | "'"))
            }
            Part::Assignment => one(&|token| token.is_assignment()),
            Part::Operand => operand_ends(line, at),
            Part::Run => std::iter::successors(line.after_group(at), |&end| line.after_group(end)).collect(),
            Part::Rest => run_of(&|token| token.kind != TokenKind::Newline),
            Part::LineEnds => run_of(&|token| token.kind == TokenKind::Newline),
            Part::Block => line
                .tokens
                .get(at)
                .filter(|token| matches!(token.text, "\n" | "#" | "--"))
                .map_or(Vec::new(), |_| vec![at]),
        }
    }
}

/// An operand is a name, a number or a bracket, with any fields, arguments and keys after it.
fn operand_ends(line: &Line, at: usize) -> Vec<usize> {
    let begins = |token: &&Token| token.is_word_or_number() || matches!(token.text, "(" | "[");
    let first = line.tokens.get(at).filter(begins).and_then(|_| line.after_group(at));
    let longer = |&end: &usize| {
        let next = line.tokens.get(end).filter(|next| next.start == line.tokens[end - 1].range().end)?;
        match next.text {
            "." => line.tokens.get(end + 1).filter(|name| name.kind == TokenKind::Word).map(|_| end + 2),
            "(" | "[" => line.after_group(end),
            _ => None,
        }
    };
    std::iter::successors(first, longer).collect()
}

impl Match {
    fn each_part(&self) -> impl Iterator<Item = (&'static str, &'static Part, Range<usize>)> {
        self.pattern.parts.iter().zip(&self.bytes).map(|((name, part), bytes)| (*name, part, bytes.clone()))
    }

    pub fn has_rewrite(&self) -> bool {
        self.pattern.rewrite.is_some()
    }

    /// Whether the pattern is about the word at `offset`, and does not merely carry it along in a run.
    pub fn is_anchored_at(&self, offset: usize) -> bool {
        self.each_part().any(|(name, part, bytes)| {
            (name == "NAME" || matches!(part, Part::Literal(_) | Part::Rest)) && bytes.contains(&offset)
        })
    }

    /// The first token that the pattern spells out and its rewrite drops. That token gives the habit away.
    pub fn telltale<'a>(&self, line: &Line<'a>) -> Option<Token<'a>> {
        let kept = Line::around(self.pattern.rewrite?, 0, 0).tokens;
        let parts = self.pattern.parts.iter().zip(&self.parts);
        parts
            .filter(|((name, part), _)| name.is_empty() && matches!(part, Part::Literal(_)))
            .map(|(_, tokens)| line.tokens[tokens.start])
            .find(|token| kept.iter().all(|kept| kept.text != token.text))
    }

    /// The line's whole text, with the rewrite made.
    pub fn rewritten(&self, line: &Line) -> Option<String> {
        let mut range = self.bytes.first()?.start..self.bytes.last()?.end;
        let (mut replacement, mut rest) = (String::new(), self.pattern.rewrite?);
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|next: char| !next.is_ascii_alphanumeric()).unwrap_or(rest.len());
            let (piece, after) = rest.split_at(word.max(first.len_utf8()));
            match self.each_part().find(|(name, ..)| *name == piece) {
                _ if piece == "⏎" => replacement.extend(["\n", line.indent()]),
                Some((_, Part::Text, bytes)) => replacement += &line.text[bytes.start + 1..bytes.end - 1],
                Some((_, Part::Block, bytes)) => {
                    let (end, block) = indentation::braced(line.text, bytes.end, line.indent())?;
                    range.end = end;
                    replacement += &block;
                }
                Some((_, _, bytes)) => replacement += &line.text[bytes],
                None => replacement += piece,
            }
            rest = after;
        }
        Some(line.spliced(range, &replacement))
    }
}
