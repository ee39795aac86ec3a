//! What users have stored with an earlier release opens whole.

use crate::support::{Workspace, root};
use serde_json::json;

fn workspace_with_stored_files() -> Workspace {
    let workspace = Workspace::new();
    workspace.copy_folder(&root().join("tests/data/stored"), "");
    workspace
}

#[test]
fn a_recording_replays_with_its_settings_and_its_fault() {
    let result = workspace_with_stored_files().run(&["run", "recording.match", "--json"]).json();
    assert_eq!(result["winner"], "r");
    assert_eq!(result["players"]["r"]["stats"]["lap"], 2);
    assert_eq!(result["players"]["g"]["fault"], "unreadable");
}

#[test]
fn a_tournament_is_read_replayed_and_extended() {
    let workspace = workspace_with_stored_files();
    let standings = workspace.shell("gridlaw arena --merge tournament --json").json();
    let ann = &standings["agents"][0];
    assert_eq!(json!([ann["name"], ann["wins"], ann["draws"], ann["losses"]]), json!(["ann", 2, 2, 0]));
    assert!(workspace.shell("gridlaw test tournament/games/*.match").success().contains("4 passed"));

    let command = "gridlaw arena duel.rules ann=random bob=random --map map.txt --games 6 --json";
    assert_eq!(
        workspace.shell(&format!("{command} --out tournament")).json(),
        workspace.shell(command).json()
    );
}
