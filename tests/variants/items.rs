//! Kinds, tables, teams, optional players, `order` and `extend every action` in variants.
//!
//! Each case also plays as the one file that `games --merged` prints.

use gridlaw::{Code, Options, Source};

use super::merged::merged;
use super::{errors, variant};
use crate::support::Workspace;

const BASE: &str = r#"game "Base"
terrain floor '.'
player a 'a' { digit = 1 }
player b 'b' { digit = 2 }
player guest 'g' optional { digit = 3 }
board ["a.b"]
kind unit { knight { power = 1 } } // The first.
stat digit: int
stat hp[u in unit] = u.power
var log = 0
priority early > late
order late by digit
effect note(n: int) { log = log % 100000 * 10 + n }
action Pass { priority early }
action Note {
  priority late
  note(digit)
}
action Hit(u in unit) {
  priority late
  foe.hp[u] -= 1
}
extend every action { if this == Note { note(7) } }
lose when any(u in unit: hp[u] < -3)
"#;

fn family(one: &str, two: &str, child: &str) -> (Workspace, Source) {
    let workspace = Workspace::new();
    workspace.write("base.rules", BASE);
    variant(&workspace, "one", &["base"], one);
    variant(&workspace, "two", &["base"], two);
    let child = variant(&workspace, "child", &["one", "two"], child);
    (workspace, child)
}

/// The script's lines are separated by `;`.
#[track_caller]
fn plays([one, two, child]: [&str; 3], script: &str) {
    let (workspace, child) =
        family(one, two, &format!("{child}\ntest \"it\" {{\n{}\n}}", script.replace(';', "\n")));
    let merged = Source::new("merged.rules", &merged(&workspace, "child.rules"));
    for source in [child, merged] {
        let results = gridlaw::test(&source, &Options::new()).unwrap();
        let failures: Vec<_> = results.iter().flat_map(|result| &result.diagnostics).collect();
        assert!(
            results.len() == 1 && failures.iter().all(|found| found.is_warning()),
            "{failures:?}\n{}",
            source.text()
        );
    }
}

#[track_caller]
fn refused([one, two, child]: [&str; 3], code: Code) {
    let found = errors(&family(one, two, child).1);
    assert_eq!(found.iter().map(|error| error.code()).collect::<Vec<_>>(), [code], "{found:?}");
}

#[test]
fn extensions_append_members_and_the_tables_grow() {
    let (one, two) = (
        "extend kind unit { archer { power = 2 }, // Far.\n}",
        "extend kind unit {\n  mule { power = 3 }\n}",
    );
    let child = "extend kind unit { }\non start { for u in unit { note(u.power) } }";
    plays([one, two, child], "set mule.power = 4; expect log == 124 and b.hp[mule] == 4");
    refused([one, one, ""], Code::Duplicate);
}

#[test]
fn an_extension_of_a_kind_applies_on_top_of_another_parent_s_override() {
    let (extension, new) =
        ("extend kind unit { archer { power = 2 } }", "override kind unit { mule { power = 5 } }");
    for parents in [[extension, new, ""], [new, extension, ""]] {
        plays(parents, "expect unit == [mule, archer] and a.hp[mule] == 5");
    }
    refused([new, new, ""], Code::ParentConflict);
    plays([extension, "", new], "expect unit == mule");
}

#[test]
fn a_kind_and_a_table_are_overridden_and_removed() {
    plays(
        ["override stat hp[k in unit] = 5 * k.power, max 4", "override player b { hp = k.power }", ""],
        "expect a.hp[knight] == 4 and b.hp[knight] == 1",
    );
    let removal = "remove kind unit\nremove stat hp\nremove action Hit\nremove lose when";
    plays([removal, "extend kind unit { archer { power = 2 } }", "var knight = 3"], "expect knight == 3");
    refused(["extend kind hp { archer }", "", ""], Code::NothingToOverride);
}

#[test]
fn blocks_for_every_action_add_up_and_reach_later_rows() {
    let (one, two) = ("extend every action { note(8) }", "action Late {\npriority late\nnote(5)\n}");
    plays([one, two, ""], "a: Late; b: Note; expect log == 27858");
    plays([one, "override extend every action { note(9) }", ""], "a: Pass; b: Note; expect log == 89289");
    plays([one, "", "remove extend every action"], "a: Note; b: Note; expect log == 21");
    plays(["extend action Note { note(4) }", "", ""], "a: Note; b: Pass; expect log == 147");
}

#[test]
fn each_priority_has_one_order() {
    let both = "a: Note; b: Note; expect log ==";
    let reversed = "override order late by -digit";
    plays(["order by -digit", "order early together", ""], &format!("{both} 2717"));
    plays([reversed, "", ""], &format!("{both} 1727"));
    plays(["remove order late", "", ""], &format!("{both} 1727"));
    plays([reversed, "remove order late", "override order late by digit"], &format!("{both} 2717"));
    refused([reversed, "remove order late", ""], Code::ParentConflict);
    refused(["order late together", "", ""], Code::MissingOverride);
}

#[test]
fn teams_are_added_overridden_and_removed() {
    let teams = "team west = a, guest\nteam east = b";
    plays([teams, "", ""], "given b.hp[knight] = -9; expect west wins");
    plays([teams, "", "remove team east\noverride team west = a, b, guest"], "expect a.allies == b");
    plays([teams, "", "remove team east\nremove team west"], "expect a.foes == b");
    refused([teams, "", "remove team east"], Code::Incomplete);
}

#[test]
fn optional_goes_with_the_characters() {
    let no_foe = "remove action Hit";
    plays([no_foe, "override player guest { digit = 4 }", ""], "expect count(players) == 2; ");
    plays(
        [no_foe, "override player guest { digit = 4 }", "override board [\"gab\"]"],
        "expect guest.digit == 4",
    );
    plays([no_foe, "override player guest 'h'", ""], "expect count(players) == 3 and guest.digit == 3");
    plays([no_foe, "override player b optional", "override board [\"a.\"]"], "expect players == a");
}
