//! Random rule files that use most of the language, and now and then fail at run time.

use std::collections::HashMap;
use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

use crate::support::property::shrinking_to;

const BOARDS: [(usize, usize); 8] = [(3, 4), (8, 8), (1, 9), (5, 5), (7, 10), (8, 16), (15, 15), (17, 19)];

const SEAT_COUNTS: [usize; 6] = [1, 2, 2, 2, 3, 4];

/// Rules are generated apart from the number of seats, so that each can shrink alone. They name a player as
/// `<n>`, with `n` below this multiple of every seat count, and `n` is later taken modulo the number of seats.
const PLAYER_NUMBERS: usize = 12;

const STATE: &str = "stat spot: cell
stat gold = 5, min 0, max 9
stat luck = 0
stat land = spot | none
stat facing = right
var total = 0
var flag = false
var food = row(0) | column(2)
layer heat = 0, max 3
priority early > late
effect tax(p: player, amount: int) {
p.gold -= amount
total += amount
}
effect share(parts: int) { total = 60 / parts }
effect sow(field: cells, gap: cell, ways: pattern) {
food = field + ways
for p in alive { if p.spot in field - gap { tax(p, count(food & field)) } }
}
";

/// The templates for one kind of expression: first the leaves, simplest first, and then the nested ones.
///
/// In a template, the placeholders `$I`, `$B`, `$C`, `$S`, `$O` and `$P` stand for a number, a condition,
/// a cell, a set, an offset and a player.
#[rustfmt::skip]
fn templates(kind: char) -> (&'static [&'static str], &'static [&'static str]) {
    match kind {
        'I' => (
            &["0", "1", "2", "3", "7", "-2", "total", "step", "round", "$P.gold", "$P.luck", "count(alive)"],
            &[
                "($I + $I)", "($I - $I)", "($I * $I)", "($I / 3)", "($I % 4)", "($I % -3)", "min($I, $I)", "max($I, $I)",
                "abs($I)", "count($S)", "$O.row", "(if $B then $I else $I)", "sum(p in alive: p.gold)",
                "count(c in $S: c in $S)", "$I", "$I", "$I", "$I", "$I", "$R",
            ],
        ),
        // Numbers that can fail at run time.
        'R' => (&["total"], &["($I / $I)", "$C.col", "distance($C, $C)", "heat[$C]", "($I * 3074457345618258602)"]),
        'B' => (
            &["true", "flag", "total > 1", "step % 2 == 0", "$P.gold >= 2"],
            &[
                "($I < $I)", "($I == $I)", "($I >= $I)", "($C in $S)", "($C not in $S)", "($S == none)", "($B and $B)",
                "($B or $B)", "(not $B)", "line($S, 3)", "any(p in players: p.spot == $C)", "($P in alive)", "($O == $O)",
                "($C in $C + sides)",
            ],
        ),
        'C' => (&["(0, 0)", "(0, 2)", "$P.spot"], &["($C + $O)", "slide($C, $O)", "($I, $I)", "$C"]),
        'S' => (
            &["food", "$P.land", "board", "row(0)", "column(1)"],
            &[
                "($S | $S)", "($S & $S)", "($S - $S)", "($S | $C)", "($S + $O)", "($S + sides)", "($C + around)", "row($I)",
                "column($I)", "ray($C, $O, $S)", "ray($S, $O, $S)", "(if $B then $S else $S)", "union(p in alive: p.land)",
            ],
        ),
        'O' => (&["up", "down", "left", "right", "stay", "(down + right)", "$P.facing"], &["($O + $O)", "(-$O)", "clockwise($O)", "$O"]),
        other => panic!("no kind {other}"),
    }
}

const EFFECTS: [&str; 23] = [
    "$P.gold += $I",
    "$P.gold = $I",
    "$P.luck -= $I",
    "total += $I",
    "total = $I",
    "flag = $B",
    "food |= $C",
    "food -= $S",
    "food = $S",
    "$P.land |= $S",
    "$P.land -= $C",
    "$P.spot = slide($P.spot, $O)",
    "$P.facing = sign($O)",
    "total = random(1 to 6)",
    "food |= random(board)",
    "for c in $S { heat[c] += 1 }",
    "tax($P, $I)",
    "share($I)",
    "sow($S, $C + $O, [$O, up])",
    "if $B { $E }",
    "if $B { $E } else { $E }",
    "if $B and $B and $B { lose $P }",
    "if $P.action is Hop { $E }",
];

/// The effects that contain no other effect come first, and there are this many.
const LEAF_EFFECTS: usize = 19;

/// `$A` is a priority, and `$E` an effect.
const ACTIONS: [&str; 7] = [
    "action Rest {\n$A\n$E\n}",
    "action Buy(n in 1 to gold / 2) {\n$A\ncost gold: n\nwhen $B\n$E\n}",
    "action Take(at in $S) {\n$A\nlet next = at + up\nwhen next not in $S or at + left in $S\nwhen $B\nland |= next\n$E\n}",
    "action Push(at in food, way in [left, stay, down]) {\n$A\nwhen at + way in board - land\ncost gold: 1\nfood = food - at | at + way\n}",
    "action Aim(at in spot + around) {\n$A\nlet near = count((at + sides) & food)\nwhen near != $I\ngold += near\n$E\n}",
    "action Jinx(other in foes) {\n$A\nlet before = other.gold\nwhen $B\ncancel other\nother.luck += before\n}",
    "action Turn(way in sides - [facing]) {\n$A\nfacing = way\n$E\n}",
];

const FAMILY: &str = "action Hop(way: offset, price: int, reach: pattern) {
$A
cost gold: price
when spot + way in board or $B
spot = slide(spot, way)
if $P.spot in spot + reach { $E }
}
action East = Hop(right, 0, sides)
action West = Hop(2 * left, 1, [up, stay])
action South = Hop(down, -1, around)
action North for p0 = Hop(up, 2, diagonals) {\nwhen $B\n$E\n}";

const RUSH: &str = "action Rush {\n$A\nif $B { again }\n}";

/// Rules that run for one player, and so may use `me`.
const PLAYER_RULES: [&str; 7] = [
    "edges wrap",
    "on illegal { $E }",
    "on illegal { lose }",
    "lose when luck < -20 and $B",
    "win when gold > 8 and $B",
    "lose when count(alive) < count(players) and $B",
    "score gold + $I",
];

const GLOBAL_RULES: [&str; 5] = [
    "after early {\n$E\n}",
    "after step {\n$E\n}",
    "after round {\n$E\n}",
    "end when round > 12 and $B",
    "draw when total > 30 and $B",
];

const MAX_DEPTH: u32 = 3;

/// The text of a generated rule file. A failing test prints it unquoted.
pub struct Rules(pub String);

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

pub fn game() -> impl Strategy<Value = Rules> {
    let mut for_a_player = Grammar { has_me: true, expansions: HashMap::new() };
    let mut global = Grammar { has_me: false, expansions: HashMap::new() };
    let mut items = vec![for_a_player.fill(FAMILY, MAX_DEPTH)];
    items.extend(ACTIONS.map(|action| for_a_player.optional(0.4, action)));
    items.extend(PLAYER_RULES.map(|rule| for_a_player.optional(0.5, rule)));
    items.extend(GLOBAL_RULES.map(|rule| global.optional(0.5, rule)));
    let rush = for_a_player.optional(1.0 / 3.0, RUSH);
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

/// The `board` and `player` lines, and the number of seats.
fn board_and_players() -> impl Strategy<Value = (String, usize)> {
    let on_board = |(rows, cols): (usize, usize)| {
        (select(&SEAT_COUNTS[..]), vec((0..rows, 0..cols), 4)).prop_map(move |(seats, spots)| {
            let mut text = format!("board {rows} by {cols}\n");
            for (seat, spot) in spots[..seats].iter().enumerate() {
                text += &format!("player p{seat} {{ spot = {spot:?} }}\n");
            }
            (text, seats)
        })
    };
    Union::new(BOARDS.map(on_board))
}

/// Turns templates into strategies.
struct Grammar {
    has_me: bool,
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
            'P' if self.has_me => prop_oneof![Just("me".to_owned()), named_player].boxed(),
            'P' => named_player.boxed(),
            'A' => self.any_of(&["priority early", "priority late"], depth),
            'E' => {
                let effects = if depth == 0 { &EFFECTS[..LEAF_EFFECTS] } else { &EFFECTS };
                shrinking_to(String::new(), self.any_of(effects, depth)).boxed()
            }
            _ => {
                let (leaves, nested) = templates(kind);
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
