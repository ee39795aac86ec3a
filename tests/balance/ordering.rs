//! The check for seat bias in games with an `order`.

use serde_json::{Value, json};

use super::bias::{conflict, findings, text};
use super::{assert_says, points};
use crate::support::{Workspace, root};

/// The first to grab takes the prize. In the middle seat sits one who only waits.
const GRAB: &str = r#"
game "Grab"
kind pace { slow { speed = 1 }, brisk { speed = 2 } }
param anns = slow
param cats = brisk
player ann { speed = anns.speed }
player bob { speed = 3 }
player cat { speed = cats.speed }
stat speed: int
stat held = 0
var prize = 1
turns simultaneous
action Wait for bob { }
action Grab for ann, cat {
  held += prize
  prize = 0
}
draw when step == 2
"#;

fn grab(order: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("grab.rules", format!("{GRAB}{order}\n"));
    workspace
}

#[test]
fn different_keys_and_actions_that_run_together_have_no_bias() {
    for (order, cats) in
        [("order by speed", "brisk"), ("order together", "slow"), ("order by speed, together", "slow")]
    {
        let found = findings(&grab(order), "grab.rules", &["--set", &format!("cats={cats}")]);
        assert_eq!(found["conflicts"], json!([]), "{order}");
    }
}

#[test]
fn a_tie_goes_by_seat_and_is_found_at_whichever_member_makes_it() {
    let workspace = grab("order by speed");
    let found = conflict(&workspace, "grab.rules", &["--set", "cats=slow"]);
    assert_eq!(
        found["actions"],
        json!([{"player": "ann", "action": "Grab"}, {"player": "cat", "action": "Grab"}])
    );

    let text = workspace.shell("gridlaw balance grab.rules --games 1 --sweep anns").success();
    assert_says(&text, "Hidden seat bias at anns=brisk:");
    assert_says(&text, "write `order by …, together` or `order together`.");
}

#[test]
fn the_advice_names_the_priority() {
    let workspace = Workspace::new();
    let game = super::bias::fixture("buried_gem");
    assert_says(
        &workspace.run(&["balance", &game, "--games", "1"]).success(),
        "write `order taking together`.",
    );
}

/// The board, the start and every range are the same in a mirror, so equal heroes have equal chances.
#[test]
fn a_hero_against_itself_has_no_seat_bias_and_equal_shares() {
    let workspace = Workspace::new();
    for hero in ["swordsman", "archer", "slayer", "demon"] {
        let line = format!(
            "gridlaw balance battle_heroes --games 500 --set first_hero={hero} --set second_hero={hero}"
        );
        let report = workspace.shell(&format!("{line} --json")).json();
        let (bias, point) = (&report["rule_files"][0]["bias"], &points(&report)[0]);
        assert_eq!(bias["conflicts"], json!([]), "{hero}");
        assert!(bias["steps_tried"].as_u64().unwrap() > 1000, "{hero}: {bias}");

        let number = |value: &Value| value.as_f64().unwrap();
        let equal_share = (number(&point["win_share"][0]) + number(&point["win_share"][1])) / 2.0;
        assert!(equal_share > 0.4, "{hero}: {point}");
        for interval in point["win_interval"].as_array().unwrap() {
            assert!((number(&interval[0])..=number(&interval[1])).contains(&equal_share), "{hero}: {point}");
        }
    }
}

#[test]
fn without_together_the_first_slayers_boomerang_spoils_the_seconds() {
    let workspace = Workspace::new();
    let shipped = std::fs::read_to_string(root().join("rules/battle_heroes.rules")).unwrap();
    workspace.write("in_turn.rules", shipped.replace("plays.speed, together", "plays.speed"));
    let found =
        conflict(&workspace, "in_turn.rules", &["--set", "first_hero=slayer", "--set", "second_hero=slayer"]);
    assert_eq!(found["priority"], "attack");
    assert!(text(&found, "summary").starts_with("`Boomerang` by `first` runs before"), "{found:#}");
}
