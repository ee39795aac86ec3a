//! `run --animate`, where its output is no terminal.

use crate::support::Workspace;

#[test]
fn each_step_gets_a_frame_with_its_board_and_its_story() {
    let workspace = Workspace::new();
    workspace.write("m.match", "play tron\nmap [\"r---g\"]\nr: RIGHT RIGHT\ng: LEFT RIGHT");
    let shown = workspace.run(&["run", "m.match", "--animate", "--delay-ms", "60000"]).success();
    let mut rest = shown.as_str();
    for part in [
        "R - - - G",
        "r R - G g",
        "step 1",
        "r r R G g",
        "step 2",
        "is refused",
        "Tron: r wins after 2 steps",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part} is out of place in\n{shown}")).1;
    }
    assert!(!shown.contains('\u{1b}'));
}
