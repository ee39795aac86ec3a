//! Semantic colours. Most keywords can also be names, so only the analysis can tell which a word is.

use gen_lsp_types::SemanticTokensParams;
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::Reply;
use super::workspace::Workspace;
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::{Token, TokenKind, is_keyword, tokens};

const TYPES: [&str; 13] = [
    "keyword",
    "comment",
    "string",
    "number",
    "operator",
    "namespace",
    "type",
    "enumMember",
    "property",
    "variable",
    "parameter",
    "function",
    "method",
];

const MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

pub(super) fn legend() -> Json {
    json!({"tokenTypes": TYPES, "tokenModifiers": MODIFIERS})
}

pub(super) fn all(workspace: &Workspace, params: &SemanticTokensParams) -> Reply {
    let document = workspace.document(&params.text_document.uri)?;
    let references = document.analysis(&workspace.options()).references();
    let names: FxHashMap<usize, &Reference> =
        references.iter().rev().map(|name| (name.range().start, name)).collect();
    let mut data = Vec::new();
    // Each token is placed by its distance from the last one that was coloured.
    let (mut lines_since, mut units_since) = (0, 0);
    for token in tokens(&document.source) {
        let length = token.text().encode_utf16().count();
        let name = names.get(&token.range().start).copied().filter(|_| token.kind() == TokenKind::Word);
        if let Some(ty) = token_type(token, name).and_then(|ty| TYPES.iter().position(|known| *known == ty)) {
            data.extend([lines_since, units_since, length, ty, name.map_or(0, modifiers)]);
            (lines_since, units_since) = (0, 0);
        }
        if token.text().contains(['\n', '\r']) {
            let range = document.lines.range(token.range());
            (lines_since, units_since) =
                (lines_since + (range.end.line - range.start.line) as usize, range.end.character as usize);
        } else {
            units_since += length;
        }
    }
    Ok(json!({"data": data}))
}

fn token_type(token: Token, name: Option<&Reference>) -> Option<&'static str> {
    let Some(name) = name else {
        return match token.kind() {
            TokenKind::Word if is_keyword(token.text()) => Some("keyword"),
            TokenKind::Comment => Some("comment"),
            TokenKind::Quoted => Some("string"),
            TokenKind::Number => Some("number"),
            TokenKind::Operator => Some("operator"),
            _ => None,
        };
    };
    Some(match name.kind() {
        NameKind::Game => "namespace",
        NameKind::Kind | NameKind::Type => "type",
        NameKind::Player | NameKind::Team | NameKind::Member | NameKind::Priority | NameKind::Forfeit => {
            "enumMember"
        }
        NameKind::Stat | NameKind::Field => "property",
        NameKind::Param | NameKind::Terrain | NameKind::Var | NameKind::Layer | NameKind::Local => "variable",
        NameKind::Parameter => "parameter",
        NameKind::Def | NameKind::Effect | NameKind::BuiltIn => "function",
        NameKind::Action | NameKind::Family => "method",
        NameKind::Unknown => return None,
    })
}

/// A bit for each of [`MODIFIERS`] that applies.
fn modifiers(name: &Reference) -> usize {
    let is_constant = matches!(name.kind(), NameKind::Param | NameKind::Terrain | NameKind::Field);
    let applies = [name.is_declaration(), is_constant, name.declaration.is_none()];
    applies.into_iter().enumerate().map(|(bit, applies)| usize::from(applies) << bit).sum()
}
