//! An entry of the list of completions, and its place in that list.

use gen_lsp_types::CompletionItemKind;
use serde_json::{Value as Json, json};

use crate::base::value::Type;
use crate::lang::check::Candidate;
use crate::lang::reference::NameKind;
use crate::lsp::hover::{fenced, with_comment};
use crate::lsp::manual;

/// Keywords follow all names.
pub(super) fn of_keyword(keyword: &str) -> Json {
    json!({"label": keyword, "kind": CompletionItemKind::Keyword, "sortText": format!("2{keyword}")})
}

/// Names of a wanted type come first, and then those that are declared nearest.
pub(super) fn of_name(name: &Candidate, wanted: &[Type]) -> Json {
    let fits = name.ty.as_ref().is_some_and(|ty| wanted.iter().any(|wanted| ty.fits(wanted)));
    let remoteness = match name.kind {
        NameKind::Local => 0,
        // An expression seldom names an action.
        NameKind::Action => 3,
        NameKind::BuiltIn => 2,
        _ => 1,
    };
    let documentation = match &name.declaration {
        Some(declared) => fenced("gridlaw", &with_comment(declared)),
        None => manual::paragraphs(&manual::of_name(&name.name, name.kind)).join("\n\n"),
    };
    json!({
        "label": name.name,
        "kind": icon(name.kind),
        "detail": name.ty.as_ref().map_or("", Type::name),
        "documentation": {"kind": "markdown", "value": documentation},
        "sortText": format!("{}{remoteness}{}", u8::from(!fits), name.name),
    })
}

fn icon(kind: NameKind) -> CompletionItemKind {
    match kind {
        NameKind::Game => CompletionItemKind::Module,
        NameKind::Param | NameKind::Terrain | NameKind::Player | NameKind::Team => {
            CompletionItemKind::Constant
        }
        NameKind::Kind | NameKind::Type => CompletionItemKind::Enum,
        NameKind::Member | NameKind::Priority | NameKind::Forfeit => CompletionItemKind::EnumMember,
        NameKind::Stat | NameKind::Field => CompletionItemKind::Field,
        NameKind::Def | NameKind::Effect | NameKind::BuiltIn => CompletionItemKind::Function,
        NameKind::Action | NameKind::Family => CompletionItemKind::Event,
        NameKind::Var | NameKind::Layer | NameKind::Parameter | NameKind::Local | NameKind::Unknown => {
            CompletionItemKind::Variable
        }
    }
}
