//! Hover: a name's declaration with its comment, its type, and its value.

use gen_lsp_types::TextDocumentPositionParams;
use serde_json::{Value as Json, json};

use super::picture::picture;
use super::workspace::Workspace;
use super::{Reply, manual};
use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::clipped;
use crate::base::value::Value;
use crate::engine::Game;
use crate::lang::check::Names;
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::{TokenKind, tokens};

const MAX_VALUES: usize = 12;
const MAX_PICTURES: usize = 2;
const MAX_COMMENT_LINES: usize = 12;

pub(super) fn hover(workspace: &Workspace, at: &TextDocumentPositionParams) -> Reply {
    let ((document, offset), options) = (workspace.cursor(at)?, workspace.options());
    let (bytes, parts) = match document.references_at(offset, &options).first() {
        Some(name) => (
            name.range(),
            describe(name, document.analysis(&options).names(), document.game(&options).as_ref()),
        ),
        None => {
            let word = tokens(&document.source)
                .find(|token| token.kind() == TokenKind::Word && token.range().contains(&offset));
            word.map(|keyword| (keyword.range(), from_manual(keyword.text()))).unwrap_or_default()
        }
    };
    if parts.is_empty() {
        return Ok(Json::Null);
    }
    Ok(
        json!({"range": document.lines.range(bytes), "contents": {"kind": "markdown", "value": parts.join("\n\n")}}),
    )
}

/// Paragraphs of Markdown. All that comes from the user's file is set as code.
fn describe(name: &Reference, names: &Names, game: Option<&Game>) -> Vec<String> {
    let mut parts = match &name.declaration {
        Some(declared) if name.kind() == NameKind::Game => vec![fenced("gridlaw", &opening_lines(declared))],
        Some(declared) => vec![fenced("gridlaw", &with_comment(declared))],
        None if name.kind() == NameKind::Unknown => return Vec::new(),
        None => from_manual(name.name()),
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

pub(super) fn from_manual(word: &str) -> Vec<String> {
    let entry = |entry: manual::Entry| {
        if entry.meaning.is_empty() {
            format!("`{}`", entry.form)
        } else {
            format!("`{}`: {}", entry.form, entry.meaning)
        }
    };
    manual::entries(word).into_iter().map(entry).collect()
}

/// The line of a declaration, and the comment directly above it.
pub(super) fn with_comment(declared: &Span) -> String {
    let source = declared.source();
    let line = |number: usize| source.text()[source.line_range(number).unwrap_or_default()].trim();
    let own = source.line_of(declared.range().start);
    let comments =
        (0..own).rev().take(MAX_COMMENT_LINES).take_while(|&above| line(above).starts_with("//")).count();
    (own - comments..=own)
        .map(|number| line(number).chars().take(200).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n")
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
