//! The rules of `extends one, two`.

use gridlaw::{Code, Diagnostic, Options, Source};

use super::{errors, load, siblings, variant};
use crate::support::Workspace;

const ORDERS: [[&str; 2]; 2] = [["one", "two"], ["two", "one"]];

/// Plays `script`, whose statements are separated by `;`, in a child of `parents`.
#[track_caller]
fn plays(workspace: &Workspace, parents: &[&str], items: &str, script: &str) {
    let items = format!("{items}\ntest \"script\" {{\n{}\n}}", script.replace(';', "\n"));
    let results = gridlaw::test(&variant(workspace, "child", parents, &items), &Options::new());
    let found = &results.unwrap_or_else(|error| panic!("{error}"))[0].diagnostics;
    assert!(found.iter().all(Diagnostic::is_warning), "{parents:?}: {}", found[0]);
}

#[track_caller]
fn plays_in_either_order(one: &str, two: &str, child: &str, script: &str) {
    ORDERS.iter().for_each(|parents| plays(&siblings(one, two), parents, child, script));
}

fn error_codes(source: &Source) -> Vec<Code> {
    errors(source).iter().map(Diagnostic::code).collect()
}

#[test]
fn hooks_and_extensions_apply_once_and_in_written_order() {
    let one = "after step { log = log * 10 + 1 }\nextend action Note { log *= 2 }";
    let workspace = siblings(one, "after step { log = log * 10 + 2 }\nextend action Note { log += 3 }");
    plays(&workspace, &["one", "two"], "", "a: Note; b: Pass; expect log == 5912");
    plays(&workspace, &["two", "one"], "", "a: Note; b: Pass; expect log == 8921");
    plays(&workspace, &["two", "base", "one", "two"], "", "a: Note; b: Pass; expect log == 8921");
}

#[test]
fn overriding_or_removing_hooks_leaves_those_of_the_other_parent() {
    let adds = "after step { log = log * 10 + 2 }";
    let workspace = siblings("override after step { log = log * 10 + 1 }", adds);
    plays(&workspace, &["one", "two"], "", "a: Pass; b: Pass; expect log == 12");
    plays(&workspace, &["two", "one"], "", "a: Pass; b: Pass; expect log == 21");
    plays_in_either_order("remove after step", adds, "", "a: Pass; b: Pass; expect log == 2");
}

#[test]
fn an_extension_applies_on_top_of_the_other_parents_override() {
    let (note, own) = ("extend action Note { log *= 2 }", "extend action Own { hp *= 2 }");
    plays_in_either_order("override action Note { log = 3 }", note, "", "a: Note; b: Pass; expect log == 69");
    let script = "a: Own; b: Own; expect a.hp == 22 and b.hp == 18";
    plays_in_either_order("override action Own = Add(0)", own, "", script);
}

#[test]
fn an_extension_goes_with_the_action_that_the_other_parent_removes() {
    let (removes, extends) = ("remove action Note", "extend action Note { log *= 2 }");
    plays_in_either_order(removes, extends, "", "a: Pass; b: Pass; expect log == 9");
    plays_in_either_order(removes, extends, "action Note { log = 3 }", "a: Note; b: Pass; expect log == 39");
}

#[test]
fn a_parent_cannot_amend_what_only_the_other_declares() {
    for items in ["override action Extra { }", "extend action Extra { }"] {
        let workspace = siblings("action Extra { }", items);
        let codes = error_codes(&variant(&workspace, "child", &ORDERS[0], ""));
        assert!(codes.contains(&Code::NothingToOverride), "{codes:?}");
    }
}

#[test]
fn a_conflict_is_one_error_until_the_child_overrides_or_removes() {
    let cases = [
        ("var luck = 1", "var luck = 2", "override var luck = 3", "remove var luck"),
        ("var luck = 1", "param luck = 2", "override var luck = 3", "remove var luck"),
        (
            "override action Note { }",
            "override action Note { }",
            "override action Note { }",
            "remove action Note",
        ),
        ("override action Note { }", "remove action Note", "override action Note { }", "remove action Note"),
        ("remove action Note", "remove action Note", "override action Note { }", "remove action Note"),
        ("action X for a { }", "action X { }", "override action X { }", "remove action X"),
        ("override after step { }", "remove after step", "override after step { }", "remove after step"),
        ("score hp", "score mp", "override score log", "remove score"),
    ];
    for (one, two, overrides, removes) in cases {
        let workspace = siblings(one, two);
        for parents in &ORDERS {
            let codes = |items| error_codes(&variant(&workspace, "child", parents, items));
            assert_eq!(codes(overrides), [], "{one} / {two}");
            assert_eq!(codes(removes), [], "{one} / {two}");
            assert_eq!(codes(""), [Code::ParentConflict], "{one} / {two}");
            let grandchild = variant(&workspace, "grandchild", &["child", "one"], "");
            assert_eq!(error_codes(&grandchild), [Code::ParentConflict], "{one} / {two}");
        }
    }
}

#[test]
fn each_conflict_has_its_own_error() {
    let workspace = siblings("var x = 1\nvar y = 1", "var x = 2\nvar y = 2");
    assert_eq!(error_codes(&variant(&workspace, "child", &ORDERS[0], "")), [Code::ParentConflict; 2]);
}

#[test]
fn there_is_no_conflict_between_players_or_with_an_ancestor() {
    let (one, two) = ("override action Own for a = Add(0)", "override action Own for b = Add(1)");
    plays_in_either_order(one, two, "", "a: Own; b: Own; expect a.hp == 11 and b.hp == 10");

    let workspace = siblings("override param bonus = 2", "");
    variant(&workspace, "two", &["one"], "override param bonus = 3");
    ORDERS.iter().for_each(|parents| plays(&workspace, parents, "", "expect bonus == 3"));
}

#[test]
fn a_settled_player_keeps_what_each_parent_gave() {
    let (one, two) = ("override player a { hp = 1 }", "override player a { mp = 2 }");
    plays_in_either_order(one, two, "override player a", "expect a.hp == 1 and a.mp == 2");
}

#[test]
fn an_override_discards_the_extensions_that_it_inherits_with_a_warning() {
    let workspace = siblings("extend action Note { log *= 2 }", "extend action Note { log *= 3 }");
    let warnings = |items| {
        let found = gridlaw::check(&variant(&workspace, "child", &ORDERS[0], items), &Options::new());
        found.iter().map(Diagnostic::code).collect::<Vec<_>>()
    };
    assert_eq!(warnings("remove action Note\naction Note { log = bonus }"), []);
    assert_eq!(warnings("override action Note { log = bonus }"), [Code::DiscardedExtension]);
    variant(&workspace, "middle", &ORDERS[0], "override action Note { log = bonus }");
    plays(&workspace, &["middle", "one"], "", "a: Note; b: Pass; expect log == 19");
}

#[test]
fn the_digest_tells_orders_and_shapes_of_ancestry_apart() {
    let overrides = "override action Note { log = 3 }";
    let workspace = siblings("extend action Note { log *= 2 }", overrides);
    let digest = |parents: &[&str]| load(&variant(&workspace, "child", parents, "")).digest();
    assert_eq!(digest(&["base", "one"]), digest(&["one"]));
    let side_by_side = digest(&ORDERS[0]);
    assert_ne!(side_by_side, digest(&ORDERS[1]));
    // The files have the same rules and order as before, but now the override discards the extension.
    variant(&workspace, "two", &["one"], overrides);
    assert_ne!(side_by_side, digest(&ORDERS[0]));
}

#[test]
fn the_limit_on_ancestors_counts_those_of_every_parent() {
    let workspace = siblings("", "");
    let names: Vec<String> = (0..32).map(|number| format!("part{number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    names.iter().for_each(|name| _ = variant(&workspace, name, &["base"], ""));
    assert_eq!(error_codes(&variant(&workspace, "child", &names[..31], "")), []);
    assert_eq!(error_codes(&variant(&workspace, "child", &names, "")), [Code::LimitExtends]);
    assert_eq!(error_codes(&variant(&workspace, "child", &["one"; 100], "")), [Code::LimitExtends]);
}
