//! Builds the items of a rule file.

use super::node::Node;
use super::tree::{
    Addition, Body, Bound, Definition, Expr, GameRef, Heading, HookKind, Item, ItemKind, Look, Member,
    Parameter, Quantity, Shown, Test, TypeName, VariableKind,
};
use super::{Rule, expression, script, statement};
use crate::base::diagnostic::Span;
use crate::base::grid::{Notation, Tiling};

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
        Rule::extension => match node.find(Rule::extended_kind) {
            Some(kind) => {
                Item::Extend { heading: heading(&kind), addition: Addition::Members(members(&node)) }
            }
            None => Item::Extend {
                heading: heading(&node.child(Rule::extended)),
                addition: Addition::Statements(statement::block(&node.child(Rule::block))),
            },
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
    let words: Vec<Node> = node.children().take(3).collect();
    let texts: Vec<&str> = words.iter().map(Node::text).collect();
    let kind = ItemKind::beginning_with(&texts).expect("every kind of definition is in the keyword table");
    let first_name = node.find(Rule::name).map(|name| name.span());
    let names_a_priority = matches!(kind, ItemKind::Hook(HookKind::AfterPriority) | ItemKind::Order);
    let priority = first_name.clone().filter(|_| names_a_priority);
    let last_keyword = priority.clone().unwrap_or_else(|| words[kind.keyword().matches(' ').count()].span());
    Heading {
        kind,
        keyword: words[0].span().to(&last_keyword),
        name: first_name
            .filter(|_| !matches!(kind, ItemKind::Priority | ItemKind::Remember) && !names_a_priority),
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
        ItemKind::Player => Body::Player {
            characters: characters(node),
            optional: node.find(Rule::kw_optional).map(|word| word.span()),
            starts: named_values(node),
        },
        ItemKind::Team => Body::Team(node.names().split_off(1)),
        ItemKind::Kind => Body::Kind(members(node)),
        ItemKind::EveryAction => Body::EveryAction(block().unwrap_or_default()),
        ItemKind::Order => {
            let ordering = node.child(Rule::ordering);
            Body::Order {
                key: expression::maybe_within(&ordering),
                is_together: ordering.has(Rule::kw_together),
            }
        }
        ItemKind::Show => Body::Show(node.all(Rule::shown).map(|entry| shown(&entry)).collect()),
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
        ItemKind::Grid => Body::Grid(if node.has(Rule::kw_hex) { Tiling::Hex } else { Tiling::Square }),
        ItemKind::Coordinates => Body::Coordinates(Notation::Letters { is_from_top: node.has(Rule::kw_top) }),
        ItemKind::Remember => Body::Remember { variables: node.names(), steps: expression::within(node) },
        ItemKind::Turns => {
            Body::Turns { alternate: node.has(Rule::kw_alternate), steps: expression::maybe_within(node) }
        }
        ItemKind::Priority => Body::Priorities(node.names()),
        ItemKind::Hook(hook) => Body::Hook(hook, block().unwrap_or_default()),
        ItemKind::Result(result) => Body::Result(result, expression::within(node)),
        ItemKind::Estimate => Body::Estimate(expression::within(node)),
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
        index: node.find(Rule::table_index).map(|index| (index.name(), expression::within(&index))),
        ty: node.find(Rule::type_note).map(|note| type_name(&note)),
        value: expression::maybe_within(node),
        bounds: node.all(Rule::bound).map(bound).collect(),
    }
}

fn type_name(note: &Node) -> TypeName {
    let (name, set) = (note.name(), note.find(Rule::kw_set));
    let span = set.as_ref().map_or_else(|| name.clone(), |set| set.span().to(&name));
    TypeName { name, is_set: set.is_some(), span }
}

/// A player's start values, or a member's fields.
fn named_values(node: &Node) -> Vec<(Span, Expr)> {
    let values = node.all(Rule::starts).flat_map(|starts| starts.all(Rule::start_value));
    values.map(|value| (value.name(), expression::within(&value))).collect()
}

fn members(node: &Node) -> Vec<Member> {
    let member = |member: Node| Member {
        name: member.name(),
        characters: characters(&member),
        fields: named_values(&member),
        span: member.span(),
    };
    node.child(Rule::members).all(Rule::member).map(member).collect()
}

fn shown(entry: &Node) -> Shown {
    let glyph = characters(entry).pop().map(Look::Glyph);
    let colour = entry.names().get(1).cloned().map(Look::Colour);
    Shown { name: entry.name(), look: glyph.or(colour) }
}

fn characters(node: &Node) -> Vec<Span> {
    node.all(Rule::character).map(|character| character.unquoted()).collect()
}

fn parameters(node: &Node) -> Vec<Parameter> {
    let parameter = |parameter: Node| match parameter.find(Rule::type_note) {
        Some(note) => Parameter::Typed { name: parameter.name(), ty: type_name(&note) },
        None => Parameter::Chosen { name: parameter.name(), domain: expression::within(&parameter) },
    };
    node.all(Rule::parameters).flat_map(|list| list.all(Rule::parameter)).map(parameter).collect()
}
