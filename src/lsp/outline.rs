//! The outline of a rule file: its items, in order.

use gen_lsp_types::{DocumentSymbolParams, SymbolKind};
use serde_json::{Value as Json, json};

use super::Reply;
use super::document::Document;
use super::workspace::Workspace;
use crate::base::diagnostic::wording::brief;
use crate::base::diagnostic::{Report, Span};
use crate::engine::catalog::is_script;
use crate::lang::syntax::parse_rules;
use crate::lang::syntax::tree::{Addition, Item, ItemKind, Member};

pub(super) fn symbols(workspace: &Workspace, params: &DocumentSymbolParams) -> Reply {
    let document = workspace.document(&params.text_document.uri)?;
    if is_script(&document.source) {
        return Ok(json!([]));
    }
    let items = parse_rules(&document.source, &mut Report::default()).items;
    Ok(items.iter().map(|item| item_symbol(document, item)).collect())
}

fn item_symbol(document: &Document, item: &Item) -> Json {
    let symbol = |name: &Span, whole: &Span, kind: SymbolKind, detail: &str| {
        json!({
            // An editor refuses a symbol with an empty name.
            "name": Some(brief(name.text())).filter(|text| !text.is_empty()).unwrap_or_else(|| detail.to_owned()),
            "detail": detail,
            "kind": kind,
            "range": document.lines.range(whole.original_range()),
            "selectionRange": document.lines.range(name.original_range()),
        })
    };
    let (heading, whole, verb, members): (_, _, _, &[Member]) = match item {
        Item::Game { title, .. } => return symbol(title, title, SymbolKind::Module, "game"),
        Item::Test(test) => return symbol(&test.title, &test.span, SymbolKind::Boolean, "test"),
        Item::Define { definition, overrides } => (
            &definition.heading,
            definition.span.clone(),
            if overrides.is_some() { "override " } else { "" },
            definition.members(),
        ),
        Item::Extend { heading, addition: Addition::Members(members) } => (
            heading,
            heading.span().to(members.last().map_or(heading.span(), |last| &last.span)),
            "extend ",
            members,
        ),
        Item::Extend { heading, addition: Addition::Statements(block) } => (
            heading,
            heading.span().to(block.last().map_or(heading.span(), |last| &last.span)),
            "extend ",
            &[],
        ),
        Item::Remove(heading) => (heading, heading.span().clone(), "remove ", &[]),
    };
    let keyword = if heading.name.is_some() { heading.kind.keyword() } else { "" };
    let mut parent =
        symbol(heading.span(), &whole, icon(heading.kind), format!("{verb}{keyword}").trim_end());
    parent["children"] =
        members.iter().map(|member| symbol(&member.name, &member.span, SymbolKind::EnumMember, "")).collect();
    parent
}

fn icon(kind: ItemKind) -> SymbolKind {
    match kind {
        ItemKind::Param | ItemKind::Terrain => SymbolKind::Constant,
        ItemKind::Player | ItemKind::Team => SymbolKind::Object,
        ItemKind::Kind => SymbolKind::Enum,
        ItemKind::Stat | ItemKind::Var | ItemKind::Layer => SymbolKind::Variable,
        ItemKind::Def | ItemKind::Effect => SymbolKind::Function,
        ItemKind::Action | ItemKind::EveryAction => SymbolKind::Method,
        ItemKind::Hook(_) | ItemKind::Result(_) => SymbolKind::Event,
        _ => SymbolKind::Property,
    }
}
