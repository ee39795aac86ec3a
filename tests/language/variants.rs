//! `extends`, `override` and `remove`.

use gridlaw::{Code, Source};

use super::harness::{assert_errors, completed, with_script};
use crate::support::Workspace;

const PARENT: &str = r#"param bonus = 1
    board 2 by 2
    edges wrap
    player a { hp = 5, mp = 6 }
    player b
    stat hp = 9
    stat mp = 0
    var log = 0
    def gain = 10 * bonus
    action Add(n: int) { hp += n + gain }
    action Small = Add(1)
    action Own for a = Add(2)
    action Own for b = Add(3)
    after step { log = log * 10 + 1 }
    after step { log = log * 10 + 2 }
    lose when hp <= 0
    test "is not inherited" { expect false }"#;

#[track_caller]
fn variant(items: &str, script: &str, errors: &[Code]) {
    let workspace = Workspace::new();
    workspace.write("parent.rules", completed(PARENT));
    let rules = format!("game \"Child\" extends \"parent.rules\"\n{}", with_script(items, script));
    assert_errors(&Source::read(workspace.write("child.rules", rules)).unwrap(), errors);
}

#[test]
fn inherited_rules_see_overriding_definitions() {
    variant("", "a: Small; b: Pass; expect a.hp == 16", &[]);
    variant("override param bonus = 2", "a: Small; b: Pass; expect a.hp == 26", &[]);
    variant("override def gain = mp", "a: Small; b: Pass; expect a.hp == 12", &[]);
    variant("override stat hp = 3, max 7", "a: Small; b: Pass; expect a.hp == 7 and b.hp == 3", &[]);
    variant("override board 3 by 3\nremove edges wrap", "expect rows == 3 and (0, 0) + up == nowhere", &[]);
    variant("override turns alternate", "a: Small; expect log == 12", &[]);
}

#[test]
fn rows_survive_an_override_of_their_family() {
    variant(
        "override action Add(n: int) { hp -= n }",
        "a: Small; b: Own; expect a.hp == 4 and b.hp == 6",
        &[],
    );
}

#[test]
fn one_players_row_can_be_overridden_or_removed() {
    variant("override action Own for b = Add(5)", "a: Own; b: Own; expect a.hp == 17 and b.hp == 24", &[]);
    variant("remove action Own for b", "a: Own; b: Own", &[Code::UnknownAction]);
}

#[test]
fn overriding_a_player_merges_start_values_and_keeps_the_seat() {
    variant(
        "override player a { mp = 1 }\noverride turns alternate",
        "a: Pass; expect a.hp == 5 and a.mp == 1",
        &[],
    );
}

#[test]
fn hooks_and_results_add_to_the_parents_unless_all_are_addressed() {
    variant("after step { log = log * 10 + 3 }", "a: Pass; b: Pass; expect log == 123", &[]);
    variant("override after step { log += 3 }", "a: Pass; b: Pass; expect log == 3", &[]);
    variant("remove after step", "a: Pass; b: Pass; expect log == 0", &[]);
    variant("lose when mp > 5", "given b.hp = 0; expect draw", &[]);
    variant("remove lose when", "given b.hp = 0; expect unfinished", &[]);
    variant("lose when mp > 5\nremove lose when", "given b.hp = 0; expect b wins", &[]);
    variant(
        "after step { log += 1 }\noverride after step { log += 3 }",
        "a: Pass; b: Pass; expect log == 4",
        &[],
    );
}

#[test]
fn override_and_remove_must_match_the_parent() {
    variant("param bonus = 2", "expect true", &[Code::MissingOverride]);
    variant("override param other = 2", "expect true", &[Code::NothingToOverride]);
    variant("remove win when", "expect true", &[Code::NothingToRemove]);
}

#[test]
fn extending_a_family_adds_to_all_its_rows() {
    variant("extend action Add { hp *= n + 1 }", "a: Small\nb: Own\nexpect a.hp == 32 and b.hp == 88", &[]);
}

#[test]
fn extending_a_row_leaves_its_family_alone() {
    variant("extend action Own for b { hp *= n }", "a: Own\nb: Own\nexpect a.hp == 17 and b.hp == 66", &[]);
}

#[test]
fn an_extension_can_add_a_clause() {
    variant("extend action Add { when hp > 5 }", "a: Small\nb: Small", &[Code::IllegalAction]);
}

#[test]
fn a_def_that_only_a_test_uses_is_not_unused() {
    let rules = "game \"Mine\" extends battle\ndef full = 100\ntest \"t\" { expect first.hp == full }";
    assert!(gridlaw::check(&Source::new("game.rules", rules), &gridlaw::Options::new()).is_empty());
}
