//! Random rule files that use most of the language, and now and then fail at run time.

mod setup;
mod templates;

use std::collections::HashMap;
use std::fmt;

use proptest::prelude::*;
use proptest::strategy::Union;

use crate::support::property::shrinking_to;
use setup::board_and_players;
use templates::{
    ACTIONS, EFFECTS, FAMILY, GLOBAL_RULES, LEAF_EFFECTS, ORDERS, PLAYER_RULES, RUSH, STATE, expressions,
};

/// Rules are generated apart from the number of seats, so that each can shrink alone. They name a player as
/// `<n>`, with `n` below this multiple of every seat count, and `n` is later taken modulo the number of seats.
const PLAYER_NUMBERS: usize = 12;

const MAX_DEPTH: u32 = 3;

/// The text of a generated rule file. A failing test prints it unquoted.
pub struct Rules(pub String);

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

pub fn game() -> impl Strategy<Value = Rules> {
    let [mut in_an_action, mut for_a_player, mut global] = [Context::Action, Context::Player, Context::Game]
        .map(|context| Grammar { context, expansions: HashMap::new() });
    let mut items = vec![in_an_action.fill(FAMILY, MAX_DEPTH)];
    items.extend(ACTIONS.map(|action| in_an_action.optional(0.35, action)));
    // Most games get no order, since a game that has one is not fused.
    items.push(Union::new(ORDERS.map(|order| for_a_player.optional(0.4, order))).boxed());
    items.extend(PLAYER_RULES.map(|rule| for_a_player.optional(0.5, rule)));
    items.extend(GLOBAL_RULES.map(|rule| global.optional(0.5, rule)));
    let rush = in_an_action.optional(1.0 / 3.0, RUSH);
    let turns = (any::<bool>(), 1..=3);
    (items, rush, turns, board_and_players()).prop_map(
        |(mut items, rush, (alternate, steps), (setup, seats))| {
            // Only a game with alternating turns may use `again`.
            items.extend(alternate.then_some(rush));
            items.retain(|item| !item.is_empty());
            let turns = if alternate { "alternate" } else { "simultaneous" };
            let mut text = format!("{setup}turns {turns}, {steps} steps\n{STATE}{}\n", items.join("\n"));
            for number in 0..PLAYER_NUMBERS {
                text = text.replace(&format!("<{number}>"), &format!("p{}", number % seats));
            }
            Rules(text)
        },
    )
}

/// What a rule is about, which decides whether it may use `this` and `me`.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Action,
    Player,
    Game,
}

/// Turns templates into strategies.
struct Grammar {
    context: Context,
    /// The strategy for each placeholder and depth is built once, and shared.
    expansions: HashMap<(char, u32), BoxedStrategy<String>>,
}

impl Grammar {
    /// A filled template with the given probability, and otherwise no text.
    fn optional(&mut self, probability: f64, template: &'static str) -> BoxedStrategy<String> {
        let filled = proptest::option::weighted(probability, self.fill(template, MAX_DEPTH));
        shrinking_to(None, filled).prop_map(Option::unwrap_or_default).boxed()
    }

    fn fill(&mut self, template: &'static str, depth: u32) -> BoxedStrategy<String> {
        let placeholders = template.split('$').skip(1).map(|piece| piece.chars().next().unwrap());
        let expansions: Vec<_> = placeholders.map(|kind| self.expand(kind, depth)).collect();
        let join = move |expansions: Vec<String>| {
            let mut pieces = template.split('$');
            let mut text = pieces.next().unwrap().to_owned();
            for (expansion, piece) in expansions.iter().zip(pieces) {
                text += expansion;
                text += &piece[1..];
            }
            text
        };
        expansions.prop_map(join).boxed()
    }

    fn expand(&mut self, kind: char, depth: u32) -> BoxedStrategy<String> {
        if let Some(known) = self.expansions.get(&(kind, depth)) {
            return known.clone();
        }
        let named_player = (0..PLAYER_NUMBERS).prop_map(|number| format!("<{number}>"));
        let strategy = match kind {
            'P' if self.context != Context::Game => prop_oneof![Just("me".to_owned()), named_player].boxed(),
            'P' => named_player.boxed(),
            'T' if self.context == Context::Action => Just("this".to_owned()).boxed(),
            'T' => Just("South".to_owned()).boxed(),
            'A' => self.any_of(&["priority early", "priority late"], depth),
            'E' => {
                let effects = if depth == 0 { &EFFECTS[..LEAF_EFFECTS] } else { &EFFECTS };
                shrinking_to(String::new(), self.any_of(effects, depth)).boxed()
            }
            _ => {
                let (leaves, nested) = expressions(kind);
                let mut expression = self.any_of(leaves, depth);
                if depth > 0 {
                    expression = prop_oneof![1 => expression, 3 => self.any_of(nested, depth)].boxed();
                }
                shrinking_to(leaves[0].to_owned(), expression).boxed()
            }
        };
        self.expansions.insert((kind, depth), strategy.clone());
        strategy
    }

    fn any_of(&mut self, templates: &[&'static str], depth: u32) -> BoxedStrategy<String> {
        Union::new(templates.iter().map(|template| self.fill(template, depth.saturating_sub(1)))).boxed()
    }
}
