//! What users have stored with an earlier release opens whole.

use crate::support::{Desk, root};
use serde_json::json;

fn desk_with_stored_files() -> Desk {
    let desk = Desk::new();
    desk.copy_folder(&root().join("tests/data/stored"), "");
    desk
}

#[test]
fn a_recording_replays_with_its_settings_and_its_fault() {
    let result = desk_with_stored_files().run(&["run", "recording.match", "--json"]).json();
    assert_eq!(result["winner"], "r");
    assert_eq!(result["players"]["r"]["stats"]["lap"], 2);
    assert_eq!(result["players"]["g"]["fault"], "unreadable");
}

#[test]
fn a_tournament_is_read_replayed_and_extended() {
    let desk = desk_with_stored_files();
    let standings = desk.shell("gridlaw arena --merge tournament --json").json();
    let ann = &standings["agents"][0];
    assert_eq!(json!([ann["name"], ann["wins"], ann["draws"], ann["losses"]]), json!(["ann", 2, 2, 0]));
    assert!(desk.shell("gridlaw test tournament/games/*.match").success().contains("4 passed"));

    let command = "gridlaw arena duel.rules ann=random bob=random --map map.txt --games 6 --json";
    assert_eq!(desk.shell(&format!("{command} --out tournament")).json(), desk.shell(command).json());
}
