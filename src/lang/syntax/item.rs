//! Builds the items of a rule file.

use super::node::Node;
use super::tree::{
    Body, Bound, Definition, GameRef, Heading, HookKind, Item, ItemKind, Parameter, Quantity, Test,
    VariableKind,
};
use super::{Rule, expression, script, statement};
use crate::base::diagnostic::Span;

pub(super) fn build(item: &Node) -> Item {
    let node = item.last();
    match node.rule() {
        Rule::game => Item::Game {
            title: node.child(Rule::string).unquoted(),
            parents: node.all(Rule::game_ref).map(|parent| game_ref(&parent)).collect(),
        },
        Rule::test => Item::Test(Test {
            span: node.span(),
            title: node.child(Rule::string).unquoted(),
            lines: node.all(Rule::script_line).map(|line| script::line(&line)).collect(),
        }),
        Rule::extension => Item::Extend {
            heading: heading(&node.child(Rule::extended)),
            block: statement::block(&node.child(Rule::block)),
        },
        Rule::removal => Item::Remove(heading(&node.child(Rule::removed))),
        // Any other item is a definition. `heading` panics if the keyword table lacks it.
        _ => {
            let heading = heading(&node);
            let body = body(heading.kind, &node);
            Item::Define {
                definition: Definition { heading, body, span: node.span(), extensions: Vec::new() },
                overrides: item.find(Rule::kw_override).map(|keyword| keyword.span()),
            }
        }
    }
}

pub(super) fn game_ref(node: &Node) -> GameRef {
    match node.find(Rule::string) {
        Some(path) => GameRef::Path(path.unquoted()),
        None => GameRef::Shipped(node.name()),
    }
}

fn heading(node: &Node) -> Heading {
    let words: Vec<Node> = node.children().take(2).collect();
    let texts: Vec<&str> = words.iter().map(Node::text).collect();
    let kind = ItemKind::beginning_with(&texts).expect("every kind of definition is in the keyword table");
    let priority = (kind == ItemKind::Hook(HookKind::AfterPriority)).then(|| node.name());
    let last_keyword = priority.clone().unwrap_or_else(|| words[kind.keyword().matches(' ').count()].span());
    Heading {
        kind,
        keyword: words[0].span().to(&last_keyword),
        name: node
            .find(Rule::name)
            .filter(|_| kind != ItemKind::Priority && priority.is_none())
            .map(|name| name.span()),
        owners: owners(node),
        priority,
    }
}

fn owners(node: &Node) -> Vec<Span> {
    node.find(Rule::owners).map(|owners| owners.names()).unwrap_or_default()
}

fn body(kind: ItemKind, node: &Node) -> Body {
    let block = || node.find(Rule::block).map(|block| statement::block(&block));
    match kind {
        ItemKind::Param => Body::Param(quantity(node)),
        ItemKind::Stat => Body::Variable(VariableKind::Stat, quantity(node)),
        ItemKind::Var => Body::Variable(VariableKind::Var, quantity(node)),
        ItemKind::Layer => Body::Variable(VariableKind::Layer, quantity(node)),
        ItemKind::Terrain => Body::Terrain { characters: characters(node) },
        ItemKind::Player => {
            let starts = node.all(Rule::starts).flat_map(|starts| starts.all(Rule::start_value));
            Body::Player {
                characters: characters(node),
                starts: starts.map(|start| (start.name(), expression::within(&start))).collect(),
            }
        }
        ItemKind::Def => Body::Def { parameters: parameters(node), value: expression::within(node) },
        ItemKind::Effect => Body::Effect { parameters: parameters(node), block: block().unwrap_or_default() },
        ItemKind::Action => match node.find(Rule::row) {
            Some(row) => Body::Row { family: expression::call(&row), block: block() },
            None => Body::Action { parameters: parameters(node), block: block().unwrap_or_default() },
        },
        ItemKind::Board => match node.find(Rule::picture) {
            Some(picture) => Body::BoardPicture(expression::picture(&picture)),
            None => Body::BoardSize { rows: expression::within(node), cols: expression::build(&node.last()) },
        },
        ItemKind::Edges => Body::Edges,
        ItemKind::Turns => {
            Body::Turns { alternate: node.has(Rule::kw_alternate), steps: expression::maybe_within(node) }
        }
        ItemKind::Priority => Body::Priorities(node.names()),
        ItemKind::Hook(hook) => Body::Hook(hook, block().unwrap_or_default()),
        ItemKind::Result(result) => Body::Result(result, expression::within(node)),
        ItemKind::Score => Body::Score(expression::within(node)),
    }
}

fn quantity(node: &Node) -> Quantity {
    let bound = |bound: Node| Bound {
        is_max: bound.has(Rule::kw_max),
        value: expression::within(&bound),
        span: bound.span(),
    };
    Quantity {
        ty: node.find(Rule::type_note).map(|note| note.name()),
        value: expression::maybe_within(node),
        bounds: node.all(Rule::bound).map(bound).collect(),
    }
}

fn characters(node: &Node) -> Vec<Span> {
    node.all(Rule::character).map(|character| character.unquoted()).collect()
}

fn parameters(node: &Node) -> Vec<Parameter> {
    let parameter = |parameter: Node| match parameter.find(Rule::type_note) {
        Some(note) => Parameter::Typed { name: parameter.name(), ty: note.name() },
        None => Parameter::Chosen { name: parameter.name(), domain: expression::within(&parameter) },
    };
    node.all(Rule::parameters).flat_map(|list| list.all(Rule::parameter)).map(parameter).collect()
}
