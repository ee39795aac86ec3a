//! Named effects.

use gridlaw::{Code, Explanation, Options, Source};

use super::harness::{completed, fails, findings, game, plays, with_script};
use crate::support::Workspace;

const HURT: &str = "stat hp = 10
effect hurt(p: player, damage: int) {
  p.hp -= damage
  if p.hp <= 0 { lose p }
}
";

#[test]
fn an_effect_runs_for_its_caller_and_may_call_others() {
    let rules = format!("{HURT}effect trade() {{\nhurt(me, 1)\nhurt(foe, 6)\n}}\naction Hit {{ trade() }}");
    plays(&rules, "a: Hit; b: Pass; expect a.hp == 9 and b.hp == 4; a: Hit; b: Pass; expect a wins");
    plays(
        &format!("{HURT}after step {{ for p in alive {{ hurt(p, 2) }} }}"),
        "a: Pass; b: Pass; expect b.hp == 8",
    );
}

#[test]
fn arguments_are_worked_out_once_at_the_call() {
    let rules = "board 1 by 3\nvar marks = row(0)\nvar n = 1\nvar seen = 0
effect note(old: cells, number: int) {\nmarks = none\nn = 100\nseen = count(old) + number\n}
effect roll_twice(roll: int) { n = roll - roll }
action Note { note(marks, n) }\naction Roll { roll_twice(random(1 to 1000000)) }";
    plays(rules, "a: Note; b: Pass; expect seen == 4; a: Roll; b: Pass; expect n == 0");
}

#[test]
fn an_effect_has_locals_of_its_own() {
    let rules = "var total = 0\neffect add(n: int) {\nlet kept = 10 * n\ntotal += kept\n}
action Go(n in 1 to 3) {\nlet kept = 5\nadd(n + 1)\ntotal += kept + n\n}";
    plays(rules, "a: Go(2); b: Pass; expect total == 37");
    fails(Code::UnknownName, "var total = 0\neffect add() { total += n }\naction Go(n in 1 to 3) { add() }");
}

#[test]
fn an_effect_stands_only_where_all_that_it_uses_is_allowed() {
    fails(Code::NotAvailable, "stat hp = 1\neffect rest() { hp += 1 }\nafter step { rest() }");
    fails(Code::NotAvailable, "effect quit() { lose }\neffect outer() { quit() }\non start { outer() }");
}

#[test]
fn mistakes_with_effects_are_named() {
    for (code, rules) in [
        (Code::Circular, "effect ping() { pong() }\neffect pong() { ping() }"),
        (Code::UnknownName, "action Hit { hrut(foe, 1) }"),
        (Code::UnknownName, "def twice(n: int) = 2 * n\naction Hit { twice(1) }"),
        (Code::WrongArguments, "action Hit { hurt(foe) }"),
        (Code::TypeMismatch, "action Hit { hurt(1, 1) }"),
        (Code::TypeMismatch, "action Hit { hp = hurt(foe, 1) }"),
        (Code::Misplaced, "effect guard() { when hp > 0 }"),
        (Code::Misplaced, "effect pick(n in 1 to 3) { }"),
        (Code::Misplaced, "effect win(p: player) { }"),
        (Code::Duplicate, "def hurt = 1"),
    ] {
        fails(code, &format!("{HURT}{rules}"));
    }
}

#[test]
fn effects_keep_to_the_limits() {
    let chain = |calls: usize, body: &str| -> String {
        let links = (0..calls).map(|link| {
            format!("effect e{link}() {{\n{}\n}}\n", body.replace('@', &format!("e{}()", link + 1)))
        });
        format!(
            "var n = 0\n{}effect e{calls}() {{ n += 1 }}\naction Go {{ e0() }}",
            links.collect::<String>()
        )
    };
    plays(&chain(300, "@"), "a: Go; b: Pass; expect n == 1");
    fails(Code::LimitNesting, &chain(5000, "@"));
    fails(
        Code::LimitNesting,
        &chain(500, &format!("{}@{}", "for _i in 1 to n { ".repeat(20), " }".repeat(20))),
    );
    fails(Code::LimitCode, &chain(40, "@\n@"));
}

#[test]
fn an_explanation_cites_the_line_inside_and_an_error_shows_the_call() {
    let game = game(&format!("{HURT}action Hit {{ hurt(foe, 1) }}"));
    let mut state = game.start_explained(0).unwrap();
    state.step(&[Some(game.action(0, "Hit").unwrap()), Some(game.action(1, "Pass").unwrap())]).unwrap();
    let line = Explanation::of(&state).parts[0].lines[0].rule().unwrap().line;
    assert_eq!(completed(HURT).lines().nth(line - 1), Some("  p.hp -= damage"));

    let rules = with_script(
        "var n = 0\neffect share(parts: int) { n = 6 / parts }\naction Go { share(n) }",
        "a: Go; b: Pass",
    );
    let shown = findings(&Source::new("game.rules", &completed(&rules)))[0].to_string();
    assert!(shown.contains("divides 6 by 0") && shown.contains("in this call"), "{shown}");
}

#[test]
fn an_unused_effect_gets_no_warning_and_effect_stays_a_name() {
    let rules = completed(
        &format!("{HURT}stat effect = 0\naction Go {{\neffect += 1\n}}\nwin when\n  effect > 3")
            .replace("when\n ", "when"),
    );
    assert!(gridlaw::check(&Source::new("game.rules", &rules), &Options::new()).is_empty());
}

#[test]
fn a_variant_extends_overrides_and_removes_effects() {
    let workspace = Workspace::new();
    workspace.write(
        "base.rules",
        completed(&format!("{HURT}effect spare() {{ }}\naction Hit {{ hurt(foe, 3) }}")),
    );
    let variants = [
        ("extend effect hurt {\n  let back = damage\n  hp -= back + p.hp\n}", "a.hp == 0 and b.hp == 7"),
        ("override effect hurt(who: player, n: int) { who.hp += n }\nremove effect spare", "b.hp == 13"),
    ];
    for (change, expected) in variants {
        let test = format!("test \"it\" {{\na: Hit\nb: Pass\nexpect {expected}\n}}");
        workspace.write("child.rules", format!("game \"Child\" extends \"base.rules\"\n{change}\n{test}\n"));
        workspace.shell("gridlaw test child.rules && gridlaw games child.rules --merged > one.rules && gridlaw test one.rules").success();
    }
    for wrong in ["extend effect Hit { }", "extend action hurt { }", "extend effect hp { }"] {
        workspace.write("child.rules", format!("game \"Child\" extends \"base.rules\"\n{wrong}\n"));
        assert_eq!(workspace.run(&["check", "child.rules"]).status, 1, "{wrong}");
    }
}
