//! Members, tables and teams appear by name in what the commands read and print.

use serde_json::json;

use crate::support::{Workspace, assert_mentions};

const RULES: &str = r#"game "Named"
terrain floor '.'
player a 'K'
player b 'k'
player c
team west = a, c
team east = b
kind unit { knight 'K' 'k' { health = 5 }, archer { health = 3 } }
board ["K.k"]
param first = knight
stat lead: unit = nothing
stat squad = unit
stat hp[u in unit] = u.health
var pit[i in 3 to 5] = i
var debt[p in players] = 0
var toll[cell in floor | a.home] = cell.col
var last: action = nothing
order together
action Pass { }
action Hit(u in unit) {
  b.hp[u] -= 2
  lead = first
  last = this
}
lose when hp[archer] <= 0
"#;

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("named.rules", RULES);
    workspace.write("hit.match", "play \"named.rules\"\na: Hit(archer)\nb: Pass\nc: Hit(archer)\n");
    workspace
}

#[test]
fn json_has_the_names() {
    let workspace = workspace();
    workspace.write("named.rules", format!("{RULES}layer man: unit"));
    let result = workspace
        .run(&["run", "hit.match", "--json", "--set", "knight.health=8", "--set", "first=archer"])
        .json();
    assert_eq!((&result["winner"], &result["winners"]), (&json!("west"), &json!(["a", "c"])));
    let stats = json!({"lead": null, "squad": ["knight", "archer"], "hp": {"knight": 8, "archer": -1}});
    assert_eq!(result["players"]["b"]["stats"], stats);
    assert_eq!(result["players"]["a"]["stats"]["lead"], "archer");
    assert_eq!(
        result["vars"],
        json!({"pit": [3, 4, 5], "debt": {"a": 0, "b": 0, "c": 0}, "toll": [0, 1], "last": "Hit"})
    );
    assert_eq!(result["layers"]["man"], json!([["knight", null, "knight"]]));
}

#[test]
fn an_explanation_names_the_entry_the_sum_and_the_team() {
    let text = workspace().run(&["run", "hit.match", "--explain"]).success();
    assert_mentions(
        &text,
        &["Hit(archer)", "b.hp[archer] 3 → 1", "b.hp[archer] 3 → -1", "nothing → knight", "west wins"],
    );
}

#[test]
fn a_recording_with_members_and_teams_replays() {
    let play = "gridlaw play named.rules random random random --set first=archer --set archer.health=7 --record one.match";
    workspace()
        .shell(&format!("{play} && grep -q 'expect west wins' one.match && gridlaw test one.match"))
        .success();
}
