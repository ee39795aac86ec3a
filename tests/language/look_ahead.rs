//! `afterwards` and `can`.

use gridlaw::{Code, Value};

use super::harness::{BACKENDS, game_on, holds, plays, stops};

#[test]
fn afterwards_sees_the_costs_and_the_effects_and_leaves_no_trace() {
    let rules = "board 1 by 3\nstat gold = 5\nvar mined = none\nlayer depth = 0\nvar tally[n in 1 to 2] = 0
        effect count_it() { tally[2] += 1 }
        action Dig {
          cost gold: 2
          afterwards gold == 3 and foe.gold == 6 and mined == (0, 1) and depth[(0, 1)] == 4 and tally[2] == 1
          foe.gold += 1
          mined |= (0, 1)
          depth[(0, 1)] += 4
          count_it()
        }";
    plays(
        rules,
        "expect a.can(Dig) and a.gold == 5 and b.gold == 5 and mined == none and tally[2] == 0
         a: Dig; b: Pass
         expect a.gold == 3 and b.gold == 6 and depth[(0, 1)] == 4 and tally[2] == 1 and not a.can(Dig)",
    );
}

#[test]
fn afterwards_is_asked_last_and_a_let_keeps_its_value() {
    let rules = "var parts = 0\nvar share = 0
        action Split {\nafterwards share > 0\nwhen parts > 0\nshare = 12 / parts\n}
        action Grow {\nlet before = parts\nafterwards parts == before + 1\nparts += 1\n}";
    plays(rules, "expect not a.can(Split); a: Grow Split; b: Pass Pass; expect share == 12");
}

#[test]
fn bounds_hold_on_the_copy() {
    holds("stat hp = 9, max 10\naction Heal {\nafterwards hp == 10\nhp += 5\n}", "a.can(Heal)");
}

#[test]
fn no_hook_runs_and_nobody_else_acts() {
    let rules =
        "var total = 0\naction Add {\nafterwards total <= 1\ntotal += 1\n}\nafter step { total += 10 }";
    plays(rules, "a: Add; b: Add; expect total == 12");
}

#[test]
fn marks_made_on_the_copy_are_not_kept() {
    let rules = "turns alternate\nvar total = 0
        action Boast {\nafterwards count(alive) == 2 and step == 1\nwin\nlose foe\ndraw\ncancel me\nagain\n}
        action Look {\nwhen can(Boast)\ntotal += 1\n}
        action Pass { if can(Boast) { total += 10 } }";
    plays(rules, "a: Look; b: Pass; expect total == 1; expect unfinished");
    plays(rules, "a: Pass; b: Pass; expect total == 10; expect unfinished");
}

#[test]
fn a_write_on_the_copy_takes_no_part_in_a_merge() {
    let rules = "var pot = 0\norder together\naction Fill {\nafterwards pot == 9\npot = 9\n}
        action Add { pot += if can(Fill) then 2 else 1 }";
    plays(rules, "a: Add; b: Add; expect pot == 4");
}

#[test]
fn afterwards_covers_the_effects_that_a_row_or_an_extension_adds() {
    let rules = "var total = 0\naction Add(n: int) {\nafterwards total < 10\ntotal += n\n}
        action Small = Add(1)\naction Padded = Add(1) { total += 8 }\naction Large = Add(9)
        extend every action { total += 1 }";
    holds(rules, "a.can(Small) and not a.can(Padded) and not a.can(Large) and a.can(Add)");
}

#[test]
fn a_rule_that_fails_on_the_copy_is_an_error() {
    let rules = "var parts = 0\naction Split {\nafterwards parts > 0\nparts = 12 / parts\n}";
    stops(Code::RunTime, rules, "a: Split; b: Pass");
}

#[test]
fn can_minds_owners_costs_domains_and_this() {
    let rules = "player a { gold = 1 }\nplayer b { gold = 3 }\nturns alternate\nstat gold: int, min 0, max 9
        action Own for a { }
        action Buy { cost gold: 2 }
        action Bid(n in 2 to gold, m in 1 to n) { when n + m == 6 }
        action Named(n: int) { when this == Second and n == 2 }
        action First = Named(2)\naction Second = Named(2)";
    holds(
        rules,
        "a.can(Own) and not b.can(Own)
         not a.can(Buy) and b.can(Buy)
         not a.can(Bid) and b.can(Bid)
         a.can(Named) and a.can(Second) and not a.can(First)
         count(p in players: p.can(Buy)) == 1",
    );
}

#[test]
fn can_follows_the_state_within_a_block() {
    let rules = "var key = 0\nvar seen = 0\naction Open { when key == 1 }
        action Try {\nif can(Open) { seen += 1 }\nkey = 1\nif can(Open) { seen += 10 }\n}";
    plays(rules, "a: Try; b: Pass; expect seen == 10");
}

/// Whether the player to move wins Nim with moves of 1 to 3, in at most `moves` moves of its own.
fn wins_within(heap: i64, moves: u32) -> bool {
    let wins_after =
        |left: i64| left == 0 || (1..=left.min(3)).all(|reply| wins_within(left - reply, moves - 1));
    moves > 0 && (1..=heap.min(3)).any(|taken| wins_after(heap - taken))
}

#[test]
fn nested_look_ahead_agrees_with_a_search() {
    let levels = [
        ("WinNow", "heap == 0"),
        ("Escape", "not foe.can(WinNow)"),
        ("WinInTwo", "not foe.can(Escape)"),
        ("Resist", "not foe.can(WinInTwo)"),
        ("WinInThree", "not foe.can(Resist)"),
    ];
    let action = |(name, goal)| {
        format!("action {name}(n in 1 to 3) {{\nwhen n <= heap\nafterwards {goal}\nheap -= n\n}}\n")
    };
    let rules = format!(
        "turns alternate\nvar heap = 0\naction Pass {{ heap += 1 }}\n{}",
        levels.map(action).concat()
    );
    for backend in BACKENDS {
        let game = game_on(backend, &rules);
        let mut state = game.start(0).unwrap();
        for heap in 0..14 {
            let seat = heap as usize % 2;
            let legal = state.legal_actions(seat).unwrap();
            let can = |name: &str| legal.iter().any(|&action| game.action_name(action).starts_with(name));
            let found = ["WinNow", "WinInTwo", "WinInThree"].map(can);
            assert_eq!(found, [1, 2, 3].map(|moves| wins_within(heap, moves)), "{heap} on {backend:?}");
            assert_eq!(state.var("heap"), Some(Value::Int(heap)));
            state.step(&[game.action(seat, "Pass").ok()]).unwrap();
        }
    }
}

#[test]
fn nested_look_ahead_counts_towards_the_work_limit() {
    let rules = "var reach = 2, min 0, max 1000\nvar total = 0
        action Third(n in 1 to reach) {\nafterwards total < 0\nfor _k in 1 to reach { total += n }\n}
        action Second(n in 1 to reach) {\nafterwards can(Third)\ntotal += n\n}
        action First { when not can(Second) }";
    plays(rules, "a: First; b: Pass; expect total == 0");
    stops(Code::LimitWork, rules, "given reach = 1000; a: First; b: Pass");
}
