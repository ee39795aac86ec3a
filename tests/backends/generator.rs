//! Random rule files that use most of the language, and now and then fail at run time.

use fastrand::Rng;

const BOARDS: [(usize, usize); 8] = [(3, 4), (8, 8), (1, 9), (5, 5), (7, 10), (8, 16), (15, 15), (17, 19)];

/// A form is text in which `$I`, `$B`, `$C`, `$S`, `$O` and `$P` stand for a number, a condition,
/// a cell, a set, an offset and a player. The first list of a kind ends the recursion.
#[rustfmt::skip]
fn forms(kind: char) -> (&'static [&'static str], &'static [&'static str]) {
    match kind {
        'I' => (
            &["0", "1", "2", "3", "7", "-2", "total", "step", "round", "$P.gold", "$P.luck", "count(alive)"],
            &[
                "($I + $I)", "($I - $I)", "($I * $I)", "($I / 3)", "($I % 4)", "($I % -3)", "min($I, $I)", "max($I, $I)",
                "abs($I)", "count($S)", "$O.row", "(if $B then $I else $I)", "sum(p in alive: p.gold)",
                "count(c in $S: c in $S)", "$I", "$I", "$I", "$I", "$I", "$R",
            ],
        ),
        // The risky numbers.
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

const EFFECTS: [&str; 20] = [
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
    "if $B { $E }",
    "if $B { $E } else { $E }",
    "if $B and $B and $B { lose $P }",
    "if $P.action is Hop { $E }",
];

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

const OPTIONAL: [&str; 11] = [
    "edges wrap",
    "on illegal { $E }",
    "on illegal { lose }",
    "lose when luck < -20 and $B",
    "win when gold > 8 and $B",
    "lose when count(alive) < count(players) and $B",
    "score gold + $I",
    "!after step {\n$E\n}",
    "!after round {\n$E\n}",
    "!end when round > 12 and $B",
    "!draw when total > 30 and $B",
];

pub fn game(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let ((rows, cols), seats) = (BOARDS[random.usize(..BOARDS.len())], [1, 2, 2, 2, 3, 4][random.usize(..6)]);
    let alternate = random.bool();
    let mut text = format!("board {rows} by {cols}\n");
    text += &format!(
        "turns {}, {} steps\n",
        if alternate { "alternate" } else { "simultaneous" },
        random.usize(1..=3)
    );
    for seat in 0..seats {
        text +=
            &format!("player p{seat} {{ spot = ({}, {}) }}\n", random.usize(..rows), random.usize(..cols));
    }
    text += "stat spot: cell\nstat gold = 5, min 0, max 9\nstat luck = 0\nstat land = spot | none\nstat facing = right\n\
             var total = 0\nvar flag = false\nvar food = row(0) | column(2)\nlayer heat = 0, max 3\npriority early > late\n";
    let mut writer = Writer { random, seats, is_personal: true };
    let mut parts = vec![FAMILY];
    parts.extend(ACTIONS.iter().filter(|_| writer.random.u8(..5) < 2));
    parts.extend(OPTIONAL.iter().filter(|_| writer.random.bool()));
    parts
        .extend((alternate && writer.random.u8(..3) == 0).then_some("action Rush {\n$A\nif $B { again }\n}"));
    for part in parts {
        // A `!` marks a rule that is not about any one player.
        writer.is_personal = !part.starts_with('!');
        text += &writer.fill(part.trim_start_matches('!'), 3);
        text.push('\n');
    }
    text
}

struct Writer {
    random: Rng,
    seats: usize,
    is_personal: bool,
}

impl Writer {
    fn fill(&mut self, form: &str, depth: u32) -> String {
        let mut pieces = form.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += &self.any(piece.chars().next().unwrap(), depth);
            text += &piece[1..];
        }
        text
    }

    fn any(&mut self, kind: char, depth: u32) -> String {
        let choices = match kind {
            'P' if self.is_personal && self.random.bool() => return "me".to_owned(),
            'P' => return format!("p{}", self.random.usize(..self.seats)),
            'A' => &["priority early", "priority late"][..],
            'E' if depth == 0 => &EFFECTS[..16],
            'E' => &EFFECTS,
            _ if depth == 0 || self.random.u8(..4) == 0 => forms(kind).0,
            _ => forms(kind).1,
        };
        let form = choices[self.random.usize(..choices.len())];
        self.fill(form, depth.saturating_sub(1))
    }
}
