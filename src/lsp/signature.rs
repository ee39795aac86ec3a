//! Signature help: the parameters of the call that is being written.

use gen_lsp_types::TextDocumentPositionParams;
use serde_json::{Value as Json, json};

use super::hover::{fenced, with_comment};
use super::line::Line;
use super::workspace::Workspace;
use super::{Reply, manual};
use crate::base::diagnostic::wording::brief;
use crate::lang::reference::NameKind;
use crate::lang::syntax::tree::{Body, Definition, Parameter};
use crate::lang::variants::Rulebook;

struct Signature {
    parameters: Vec<String>,
    meaning: String,
}

pub(super) fn help(workspace: &Workspace, at: &TextDocumentPositionParams) -> Reply {
    let (document, offset) = workspace.cursor(at)?;
    let Some(line) = Line::at(&document.source, offset) else { return Ok(Json::Null) };
    let Some((name, argument)) = line.open_call() else { return Ok(Json::Null) };
    let book = document.analysis(&workspace.options()).rulebook();
    let own = book.and_then(|book| declared_signature(book, name, line.queue_owner().is_some()));
    let signatures = own.map_or_else(|| built_in_signatures(name), |own| vec![own]);
    if signatures.is_empty() {
        return Ok(Json::Null);
    }
    // `count(x in DOMAIN: …)` is told from `count(DOMAIN)` by its `in`.
    let inside = line.open_brackets().last().map_or(&[][..], |bracket| &line.before[bracket.index..]);
    let binds = inside.get(2).is_some_and(|second| second.text() == "in");
    let fit = |signature: &Signature| {
        let is_aggregate = signature.parameters[0].contains(" in ");
        (is_aggregate != binds, argument >= signature.parameters.len())
    };
    let active = (0..signatures.len()).min_by_key(|&index| fit(&signatures[index]));
    let signatures: Vec<Json> = signatures.iter().map(|signature| signature.to_json(name)).collect();
    Ok(json!({"signatures": signatures, "activeSignature": active, "activeParameter": argument}))
}

/// In a queue, an action takes its chosen parameters. Anywhere else, a name takes its typed ones.
fn declared_signature(book: &Rulebook, name: &str, is_queued: bool) -> Option<Signature> {
    let named = |name: &str| {
        book.definitions.iter().find(|definition| {
            let is_action = matches!(definition.body, Body::Action { .. } | Body::Row { .. });
            definition.heading.span().text() == name
                && if is_queued { is_action } else { !parameters_of(definition).is_empty() }
        })
    };
    let mut definition = named(name)?;
    if let Body::Row { family, .. } = &definition.body {
        definition = named(family.name.text())?;
    }
    let written = |parameter: &Parameter| {
        brief(
            match parameter {
                Parameter::Typed { name, ty } => name.to(&ty.span),
                Parameter::Chosen { name, domain } => name.to(&domain.span),
            }
            .text(),
        )
    };
    let parameters = parameters_of(definition).iter().filter(|parameter| parameter.is_typed() != is_queued);
    let parameters: Vec<String> = parameters.map(written).collect();
    let meaning = fenced("gridlaw", &with_comment(definition.heading.span()));
    (!parameters.is_empty()).then_some(Signature { parameters, meaning })
}

fn parameters_of(definition: &Definition) -> &[Parameter] {
    if let Body::Def { parameters, .. } | Body::Effect { parameters, .. } | Body::Action { parameters, .. } =
        &definition.body
    {
        parameters
    } else {
        &[]
    }
}

fn built_in_signatures(name: &str) -> Vec<Signature> {
    let signature = |entry: &manual::Entry| {
        let inside = entry.form.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')?;
        Some(Signature {
            parameters: inside.split(", ").map(str::to_owned).collect(),
            meaning: entry.meaning.clone(),
        })
    };
    manual::of_name(name, NameKind::BuiltIn).into_iter().filter_map(signature).collect()
}

impl Signature {
    fn to_json(&self, name: &str) -> Json {
        // One parameter's text may occur in another's, so each is given by its place in the label.
        let mut start = name.encode_utf16().count() + "(".len();
        let mut places = Vec::new();
        for parameter in &self.parameters {
            let end = start + parameter.encode_utf16().count();
            places.push(json!({"label": [start, end]}));
            start = end + ", ".len();
        }
        json!({
            "label": format!("{name}({})", self.parameters.join(", ")),
            "documentation": {"kind": "markdown", "value": self.meaning},
            "parameters": places,
        })
    }
}
