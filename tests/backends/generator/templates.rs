//! The pieces of text from which random rule files are put together.

/// The start of every game's base file.
pub const STATE: &str = "stat spot: cell
stat gold = 5, min 0, max 9
stat luck = 0
stat land = spot | none
stat facing = right
var total = 0
var flag = false
var food = row(0) | column(2)
layer heat = 0, max 3
kind unit {
knight 'K' { power = 3, flies = false, post = (0, 0), way = up, lord = <0>, span = 1 to 2, turf = row(0), ways = sides, fans = none, prey = archer, kin = unit, trick = East }
archer 'A' { power = 5, flies = true, post = (0, 2), way = 2 * left, lord = <1>, span = 0 to 4, turf = none, ways = [stay], fans = players, prey = knight, kin = none, trick = South }
}
stat lead = knight
stat squad = unit - mule
stat hp[u in unit] = u.power, min u.power - 4, max 2 * u.power
stat camp[u in unit] = u.turf
stat last: action = nothing
stat hand = actions
var uses[row in actions] = 0
var pit[i in -1 to 2] = i, min -3, max 5 + i
var gust[way in sides] = way
var toll[c in column(1)] = c.row
var rival[p in players] = p
layer man: unit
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

/// What every game's first variant adds to [`STATE`].
pub const MULE: &str = "extend kind unit {
mule { power = 1, flies = false, post = nowhere, way = stay, lord = <2>, span = 3 to 2, turf = board, ways = around, fans = <3>, prey = mule, kin = [mule], trick = nothing }
}";

/// The templates for one kind of expression: first the leaves, simplest first, and then the nested ones.
///
/// In a template, the placeholders `$I`, `$B`, `$C`, `$S`, `$O` and `$P` stand for a number, a condition,
/// a cell, a set, an offset and a player. `$M`, `$U`, `$N`, `$W` and `$G` stand for a member that is not `nothing`,
/// a set of members, an action, a pattern and a set of players. `$T` is `this` in an action, and a row elsewhere.
/// `$K` is the name of an action that `can` may ask about.
#[rustfmt::skip]
pub fn expressions(kind: char) -> (&'static [&'static str], &'static [&'static str]) {
    match kind {
        'I' => (
            &["0", "1", "2", "3", "7", "-2", "total", "step", "round", "$P.gold", "$P.luck", "count(alive)", "uses[$T]", "repeats"],
            &[
                "($I + $I)", "($I - $I)", "($I * $I)", "($I / 3)", "($I % 4)", "($I % -3)", "min($I, $I)", "max($I, $I)",
                "abs($I)", "count($S)", "$O.row", "(if $B then $I else $I)", "sum(p in alive: p.gold)",
                "count(c in $S: c in $S)", "$I", "$I", "$I", "$I", "$I", "$R", "$M.power", "$P.hp[$M]", "pit[$I % 4 - 1]",
                "count($U)", "count($G)", "sum(u in $U: $P.hp[u])", "sum(n in $M.span: n)", "route($C, $C, $S)", "route($S, $S, $S)",
            ],
        ),
        // Numbers that can fail at run time.
        'R' => (
            &["total"],
            &[
                "($I / $I)", "$C.col", "distance($C, $C)", "heat[$C]", "($I * 3074457345618258602)", "pit[$I]", "toll[$C]",
                "man[$C].power", "only($U).power", "uses[$N]", "gust[$O].row",
            ],
        ),
        'B' => (
            &["true", "flag", "total > 1", "step % 2 == 0", "$P.gold >= 2"],
            &[
                "($I < $I)", "($I == $I)", "($I >= $I)", "($C in $S)", "($C not in $S)", "($S == none)", "($B and $B)",
                "($B or $B)", "(not $B)", "line($S, 3)", "any(p in players: p.spot == $C)", "($P in alive)", "($O == $O)",
                "($C in $C + sides)", "$M.flies", "($M in $U)", "($U == $U)", "($N == $N)", "($N in $P.hand)", "($M.lord in $G)",
                "(man[(0, 1)] != nothing)", "(rival[$P] == $P)", "$P.can($K)",
            ],
        ),
        'C' => (&["(0, 0)", "(0, 2)", "$P.spot", "b1"], &["($C + $O)", "slide($C, $O)", "($I, $I)", "$C", "$M.post"]),
        'S' => (
            &["food", "$P.land", "board", "row(0)", "column(1)"],
            &[
                "($S | $S)", "($S & $S)", "($S - $S)", "($S | $C)", "($S + $O)", "($S + sides)", "($C + around)", "row($I)",
                "column($I)", "ray($C, $O, $S)", "ray($S, $O, $S)", "(if $B then $S else $S)", "union(p in alive: p.land)",
                "$M.turf", "$M.home", "$P.camp[$M]", "where(man, $M)", "where(man, $U)", "where(heat, $I)", "where(heat, 1 to 2)",
                "flood($C, $S, $W)", "flood($S, $S, $W, $I)", "($S + $W)", "flood($C, $S)", "nearer($C, $C, $S)", "nearer($S, $S, $S)",
            ],
        ),
        'O' => (
            &["up", "down", "left", "right", "stay", "(down + right)", "$P.facing"],
            &["($O + $O)", "(-$O)", "clockwise($O)", "$O", "$M.way", "gust[left]"],
        ),
        'M' => (&["knight", "mule", "$P.lead"], &["$M.prey", "(if $B then $M else $M)", "$M"]),
        'U' => (
            &["unit", "$P.squad", "[archer, mule]"],
            &["($U | $M)", "($U & $U)", "($U - $M)", "$M.kin", "[$M, man[(0, 0)]]", "union(p in $G: p.squad)", "(if $B then none else $U)"],
        ),
        'N' => (&["East", "$T", "$P.last"], &["$M.trick", "(if $B then $N else nothing)", "$N"]),
        'W' => (&["sides", "diagonals", "[2 * up, right]"], &["$M.ways", "[$O, $O]", "(sides - [$O])"]),
        'G' => (&["alive", "$P.allies", "$P.foes"], &["$M.fans", "($G | $G)", "($G - $P)", "union(p in $G: p.allies)"]),
        other => panic!("no kind {other}"),
    }
}

/// The statements that contain no other statement of the generator's choosing.
pub const LEAF_EFFECTS: &[&str] = &[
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
    "$P.lead = $M",
    "$P.lead = random(unit)",
    "$P.squad = $U",
    "$P.squad |= $M",
    "$P.hp[$M] -= $I",
    "$P.camp[$M] |= $S",
    "$P.last = $P.action",
    "$P.hand -= $N",
    "pit[$I % 4 - 1] += $I",
    "gust[left] = sign($O)",
    "rival[$P] = $M.lord",
    "for c in $S { man[c] = $M }",
    "man[$P.spot] = nothing",
    "for u in $U { for p in $G { p.hp[u] += 1 } }",
];

pub const NESTED_EFFECTS: &[&str] = &[
    "if $B { $E }",
    "if $B { $E } else { $E }",
    "if $B and $B and $B { lose $P }",
    "if $P.action is Hop { $E }",
    "if $P.action == $N { $E }",
    "if step > 5 and $B { lose $G }",
    "if step > 9 and $B { win $G }",
    "if step > 9 and $B { draw }",
];

/// `$A` is a priority, and `$E` an effect.
pub const ACTIONS: &[&str] = &[
    "action Rest {\n$A\n$E\n}",
    "action Buy(n in 1 to gold / 2) {\n$A\ncost gold: n\nwhen $B\n$E\n}",
    "action Take(at in $S) {\n$A\nlet next = at + up\nwhen next not in $S or at + left in $S\nwhen $B\nland |= next\n$E\n}",
    "action Push(at in food, way in [left, stay, down]) {\n$A\nwhen at + way in board - land\ncost gold: 1\nfood = food - at | at + way\n}",
    "action Aim(at in spot + around) {\n$A\nlet near = count((at + sides) & food)\nwhen near != $I\ngold += near\n$E\n}",
    "action Jinx(other in foes) {\n$A\nlet before = other.gold\nwhen $B\ncancel other\nother.luck += before\n}",
    "action Turn(way in sides - [facing]) {\n$A\nfacing = way\n$E\n}",
    "action Train(u in $U, n in 1 to hp[u] / 3) {\n$A\nwhen u != lead or $B\nhp[u] -= n\nlead = u\n$E\n}",
    "action March(u in squad, at in flood(spot, $S, u.ways, u.power)) {\n$A\nwhen man[at] != u\nman[at] = u\nspot = at\n}",
    "action Learn(skill in actions - hand) {\n$A\nhand |= skill\n$E\n}",
];

/// Rules whose effects may be tried out by an `afterwards`.
pub const FORESEEN: &[&str] = &[
    "action Dare(way in sides) {\n$A\ncost gold: 1\nafterwards $B or gold == 3\nspot = slide(spot, way)\n$E\n}",
    "action Plant(at in $S) {\n$A\nwhen at not in land\nafterwards repeats == 0\nafterwards at in food or $B\nland |= at\n$E\n}",
    "extend every action {\nlet used = uses[this]\nwhen this in hand or this == South or $B\nuses[this] += 1\nluck += used % 2\n$E\n}",
    "extend effect tax {\np.luck -= amount % 3\nif p.luck < 0 { p.squad -= archer }\n}",
];

/// Actions that ask about other actions. Nothing asks about these, so there is no circle.
pub const ASKING: &[&str] = &[
    "action Bluff {\n$A\nwhen not can($K) or $B\nluck += 1\n}",
    "action Feint(at in spot + sides) {\n$A\nafterwards $P.can($K)\nspot = at\n$E\n}",
];

pub const FAMILY: &str = "action Hop(way: offset, price: int, reach: pattern) {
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

pub const RUSH: &str = "action Rush {\n$A\nif $B { again }\n}";

/// Rules that run for one player, and so may use `me`.
pub const PLAYER_RULES: &[&str] = &[
    "edges wrap",
    "on illegal { $E }",
    "on illegal { lose }",
    // Without the `when`, a player would hardly ever be stuck.
    "on stuck { $E }\nextend every action { when (step + gold) % 7 != 0 }",
    "on stuck {\nif $B { lose } else if step > 6 { draw }\n}",
    "lose when luck < -20 and $B",
    "win when gold > 8 and $B",
    "lose when count(alive) < count(players) and $B",
    "score gold + $I",
];

pub const GLOBAL_RULES: &[&str] = &[
    "after early {\n$E\n}",
    "after step {\n$E\n}",
    "after round {\n$E\n}",
    "end when round > 12 and $B",
    "draw when total > 30 and $B",
    "draw when repeats >= 3",
    "show spot, lead, hp, man, food as '*', knight as orange",
    "override effect share(parts: int) { total = 60 / (abs(parts) + 1) }",
    "remove action West",
];

/// A game has one of these. The first hides the built-in, so that templates may use it in any game.
pub const MEMORIES: [&str; 4] = [
    "param repeats = 0",
    "remember flag for 1 step",
    "remember spot, land for 3 steps",
    "remember facing, lead, man, pit for 40 steps",
];

/// A game has at most one of these.
pub const ORDERS: [&str; 4] = [
    "order by $I",
    "order late together",
    "order early by $I, together",
    "order by gold, together\norder late by $I",
];
