//! Sweeps over the members of a kind, and over their fields.

use serde_json::{Value, json};

use super::{assert_says, balance, points};
use crate::support::Workspace;

/// The sign that beats the other wins. Between equal signs, a toss decides.
const HANDS: &str = r#"
game "Hands"
kind sign {
  rock { beats = scissors, luck = 50 }
  paper { beats = rock, luck = 50 }
  scissors { beats = paper, luck = 50 }
}
param anns = rock
param bobs = rock
player ann
player bob
turns alternate
action Reveal(told in [anns]) {
  when anns != bobs
  if told.beats == bobs { win } else { lose }
}
action Toss {
  when anns == bobs
  if random(1 to 100) <= anns.luck { win } else { lose }
}
"#;

fn hands() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("hands.rules", HANDS);
    workspace
}

fn settings(report: &Value, name: &str) -> Value {
    points(report).iter().map(|point| point["settings"][name].clone()).collect()
}

#[test]
fn a_sweep_with_no_range_plays_each_member_in_declared_order() {
    let study = "hands.rules --games 200 --sweep anns --set anns=paper --set bobs=paper";
    let report = balance(&hands(), &format!("{study} --json")).json();
    assert_eq!(settings(&report, "anns"), json!(["rock", "paper", "scissors"]));
    assert_eq!(points(&report)[0]["win_share"], json!([0.0, 1.0]));
    assert_eq!(points(&report)[2]["win_share"], json!([1.0, 0.0]));
    assert!(report["rule_files"][0]["matchups"].is_null());

    let text = balance(&hands(), study).success();
    assert_says(&text, "Closest to even: anns=paper.");
    assert_says(&text, "actions chosen at all settings ann bob Reveal 66.7% never Toss 33.3% never");
    assert!(!text.contains("Never used at"), "{text}");
}

#[test]
fn two_sweeps_over_a_kind_give_the_matchup_table() {
    let study = "hands.rules --games 50 --sweep anns --sweep bobs --set rock.luck=100 --set paper.luck=0 \
                 --set scissors.luck=100";
    let matchups = &balance(&hands(), &format!("{study} --json")).json()["rule_files"][0]["matchups"];
    let (members, third) = (["rock", "paper", "scissors"], 1.0 / 3.0);
    let means = [2.0 * third, third, 2.0 * third];
    let table = json!({
        "rows": {"name": "anns", "members": members, "means": means},
        "columns": {"name": "bobs", "members": members, "means": means},
        "measure": "share",
        "values": [[1.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 1.0]],
    });
    assert_eq!(*matchups, table);

    let text = balance(&hands(), study).success();
    assert_says(
        &text,
        "anns ↓ bobs → rock paper scissors (mean) rock [100] 0 100 67 paper 100 0 0 33 scissors 0 100 100 67 \
         (mean) 67 33 67",
    );
    let text = balance(&hands(), "hands.rules --games 50 --sweep anns --sweep bobs").success();
    assert_says(&text, "Furthest from even: anns=rock bobs=paper.");
}

#[test]
fn a_wide_matchup_table_is_split() {
    let workspace = hands();
    let members: String = (1..=5)
        .map(|number| format!("  a_long_name_for_a_sign_{number} {{ beats = rock, luck = 50 }}\n"))
        .collect();
    workspace.write(
        "more.rules",
        format!("game \"More\" extends \"hands.rules\"\nextend kind sign {{\n{members}}}\n"),
    );
    let text = balance(&workspace, "more.rules --games 5 --sweep anns --sweep bobs").success();
    assert!(text.matches("anns ↓").count() > 1, "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

#[test]
fn a_field_is_swept_like_a_param() {
    let study = "hands.rules --games 200 --sweep rock.luck=0..100:50 --sweep bobs";
    let report = balance(&hands(), &format!("{study} --json")).json();
    assert_eq!(report["closest_to_even"]["settings"], json!({"rock.luck": 50, "bobs": "rock"}));
    assert_eq!(points(&report)[6]["win_share"], json!([1.0, 0.0]));
    assert_says(&balance(&hands(), study).success(), "actions chosen at rock.luck=50 and every bobs");

    let report = balance(&hands(), "hands.rules --games 9 --set bobs=paper --sweep rock.beats --json").json();
    let wins: Value = points(&report).iter().map(|point| point["win_share"][0].clone()).collect();
    assert_eq!(wins, json!([0.0, 1.0, 0.0]));
}

#[test]
fn a_member_that_only_one_file_has_is_played_there() {
    let workspace = hands();
    let well =
        "game \"Well\" extends \"hands.rules\"\nextend kind sign { well { beats = rock, luck = 50 } }\n";
    workspace.write("well.rules", well);
    let report =
        balance(&workspace, "hands.rules well.rules --games 5 --sweep anns --html page.html --json").json();
    assert_eq!(
        settings(&report, "anns"),
        json!(["rock", "paper", "scissors", "rock", "paper", "scissors", "well"])
    );
    let failed = &report["failed"][0];
    assert_eq!((&failed["game"], &failed["settings"]), (&json!("hands.rules"), &json!({"anns": "well"})));
}

#[test]
fn only_a_param_of_a_kind_goes_without_a_range() {
    let workspace = hands();
    let members: Vec<String> = (0..51).map(|number| format!("m{number}")).collect();
    let many = format!(
        "game \"Many\" extends tron\nkind k {{ {} }}\nparam a = m0\nparam b = m0\n",
        members.join(", ")
    );
    workspace.write("many.rules", many);
    for (arguments, complaint) in [
        ("hands.rules --sweep rock.luck", "give it a range, as in `rock.luck=1..5`"),
        ("hands.rules --sweep rock.lack", "did you mean `luck`?"),
        ("hands.rules --sweep sign", "`sign` is a `kind`, and only a `param` can be set"),
        ("hands.rules --sweep anns=1..3", "leave it out for a param of a kind"),
        ("hands.rules --sweep anns=rock..paper", "for a param of a kind, write only its name"),
        ("hands.rules --sweep anns --sweep anns", "`anns` is swept twice"),
        ("hands.rules tron --sweep anns", "in `tron`: there is no param called `anns`"),
        ("battle --sweep WindScar.damage", "`WindScar.damage` is a row's argument, not a param of a kind"),
        ("battle_heroes --sweep slayer.skills", "is a set of actions, not a member of a kind"),
        ("many.rules --sweep a --sweep b", "2,601 settings, and the limit is 2,500"),
    ] {
        let ran = balance(&workspace, &format!("{arguments} --games 1"));
        assert_eq!((ran.status, ran.stderr.matches("error[").count()), (1, 1), "{arguments}");
        assert_says(&ran.stderr, complaint);
    }
}
