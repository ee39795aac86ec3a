//! Hover: a name's declaration with its comment, its type, and its value.

use std::ops::Range;

use gen_lsp_types::TextDocumentPositionParams;
use serde_json::{Value as Json, json};

use super::picture::picture;
use super::workspace::Workspace;
use super::{Reply, manual};
use crate::base::diagnostic::wording::clipped;
use crate::base::diagnostic::{Source, Span};
use crate::base::grid::CellName;
use crate::base::value::Value;
use crate::engine::Game;
use crate::lang::check::Names;
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::{Token, TokenKind, tokens};

const MAX_VALUES: usize = 12;
const MAX_PICTURES: usize = 2;
const MAX_COMMENT_LINES: usize = 12;
const MAX_VALUE_LINES: usize = 8;

pub(super) fn hover(workspace: &Workspace, at: &TextDocumentPositionParams) -> Reply {
    let ((document, offset), options) = (workspace.cursor(at)?, workspace.options());
    let (bytes, parts) = match document.references_at(offset, &options).first() {
        Some(name) => (
            name.range(),
            describe(name, document.analysis(&options).names(), document.game(&options).as_ref()),
        ),
        None => describe_keyword(&document.source, offset).unwrap_or_default(),
    };
    if parts.is_empty() {
        return Ok(Json::Null);
    }
    Ok(
        json!({"range": document.lines.range(bytes), "contents": {"kind": "markdown", "value": parts.join("\n\n")}}),
    )
}

fn describe_keyword(source: &Source, offset: usize) -> Option<(Range<usize>, Vec<String>)> {
    let code: Vec<Token> = tokens(source).filter(|token| token.kind() != TokenKind::Blank).collect();
    let index = code.iter().position(|token| token.range().contains(&offset))?;
    let words: Vec<&str> = code.iter().map(Token::text).collect();
    Some((code[index].range(), manual::paragraphs(&manual::of_keyword(&words, index))))
}

fn describe_built_in(name: &Reference, game: Option<&Game>) -> Vec<String> {
    let cell = CellName::parse(name.name()).and_then(|named| game?.schema().geometry.named_cell(named));
    if let Some(cell) = cell {
        return vec![format!("`{}`: the cell `{cell}`", name.name())];
    }
    // The part of a cell or an offset has the name of the function `row`.
    let follows_dot = name.name.source().original_text()[..name.range().start].trim_end().ends_with('.');
    match name.name() {
        "row" if follows_dot => {
            vec!["`row`: the row of a cell from 0, or how far down an offset leads".to_owned()]
        }
        "col" => vec!["`col`: the column of a cell from 0, or how far right an offset leads".to_owned()],
        _ => manual::paragraphs(&manual::of_name(name.name(), name.kind())),
    }
}

/// Paragraphs of Markdown. All that comes from the user's file is set as code.
fn describe(name: &Reference, names: &Names, game: Option<&Game>) -> Vec<String> {
    let mut parts = match &name.declaration {
        Some(declared) if name.kind() == NameKind::Game => vec![fenced("gridlaw", &opening_lines(declared))],
        Some(declared) => vec![fenced("gridlaw", &with_comment(declared))],
        None if name.kind() == NameKind::Unknown => return Vec::new(),
        None => describe_built_in(name, game),
    };
    let ty = name.declaration.as_ref().and_then(|declared| names.type_of(declared));
    parts.extend(ty.map(|ty| format!("Type: `{}`", ty.name())));
    let Some(game) = game else { return parts };
    let (values, geometry) = (values_of(name, game), game.schema().geometry);
    let line =
        |(label, value): &(String, Value)| format!("{label} = {}", clipped(&value.summary_on(geometry), 100));
    let mut lines: Vec<String> = values.iter().take(MAX_VALUES).map(line).collect();
    lines.extend((values.len() > MAX_VALUES).then(|| "…".to_owned()));
    if !lines.is_empty() {
        let is_state = matches!(name.kind(), NameKind::Stat | NameKind::Var);
        parts.push(format!(
            "{}\n{}",
            if is_state { "At the start:" } else { "Value:" },
            fenced("gridlaw", &lines.join("\n"))
        ));
    }
    let pictures = values.iter().filter_map(|(label, value)| Some((label, picture(value, geometry)?)));
    for (label, picture) in pictures.take(MAX_PICTURES) {
        parts.push(fenced("text", &format!("{label}\n{picture}")));
    }
    parts
}

/// Each value that a name stands for, with the way to write it.
fn values_of(name: &Reference, game: &Game) -> Vec<(String, Value)> {
    let (text, schema) = (name.name(), game.schema());
    let params_where = |is_wanted: &dyn Fn(&str) -> bool| {
        schema.params.iter().filter(|(param, _)| is_wanted(param)).cloned().collect()
    };
    match name.kind() {
        NameKind::Param
        | NameKind::Terrain
        | NameKind::Def
        | NameKind::Team
        | NameKind::Kind
        | NameKind::BuiltIn => {
            let value = game.constant(text).filter(|value| schema.text_of(value) != text);
            value.map(|value| (text.to_owned(), value)).into_iter().collect()
        }
        NameKind::Member => {
            params_where(&|param| param.split_once('.').is_some_and(|(member, _)| member == text))
        }
        NameKind::Field => {
            params_where(&|param| param.split_once('.').is_some_and(|(_, field)| field == text))
        }
        NameKind::Action => {
            game.table().into_iter().filter(|row| row.name == text).flat_map(|row| row.arguments).collect()
        }
        NameKind::Stat | NameKind::Var => {
            let Some((variable, start)) = schema.variable(text).zip(game.start(0).ok()) else {
                return Vec::new();
            };
            (0..variable.count.min(MAX_VALUES + 1))
                .map(|index| (schema.place_name(variable, index), start.value(variable, index).get()))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The line of a declaration, the comment directly above it, and the value if that begins on the next line.
pub(super) fn with_comment(declared: &Span) -> String {
    let source = declared.source();
    let line = |number: usize| source.text()[source.line_range(number).unwrap_or_default()].trim_end();
    let own = source.line_of(declared.range().start);
    let is_comment = |&above: &usize| line(above).trim_start().starts_with("//");
    let comments = (0..own).rev().take(MAX_COMMENT_LINES).take_while(is_comment).count();
    let is_value = |&below: &usize| line(own).ends_with('=') && line(below).starts_with(char::is_whitespace);
    let heading = (own - comments..=own).map(|number| line(number).trim_start());
    let lines = heading.chain((own + 1..).take(MAX_VALUE_LINES).take_while(is_value).map(line));
    lines.map(|text| text.chars().take(200).collect::<String>()).collect::<Vec<_>>().join("\n")
}

/// A game's opening comment and its title.
fn opening_lines(start: &Span) -> String {
    let mut lines = start.source().text().lines().take(MAX_COMMENT_LINES).peekable();
    let comments: Vec<&str> = std::iter::from_fn(|| lines.next_if(|line| line.starts_with("//"))).collect();
    comments.into_iter().chain(lines.next()).collect::<Vec<_>>().join("\n")
}

/// The fence is longer than any run of backticks in the text, so the text cannot end it.
pub(super) fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}
