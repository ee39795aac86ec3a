//! Mistakes and output that could mislead someone who is writing a first game.

use crate::support::{RunOutput, Workspace};

fn check_maze(picture: &str, condition: &str) -> RunOutput {
    let workspace = Workspace::new();
    let rules = format!(
        "terrain wall '#'\nterrain floor '.'\nboard [\"{picture}\"]\nplayer solo\nstat pos = (0, 0)
         action Walk {{ pos += right }}\nlose when {condition}"
    );
    workspace.write("maze.rules", format!("game \"Maze\"\n{rules}"));
    workspace.run(&["check", "maze.rules"])
}

#[test]
fn a_cell_cannot_equal_a_terrain_of_several_cells() {
    for (condition, advice) in [
        ("pos == wall", "`pos in wall`"),
        ("wall == pos", "`pos in wall`"),
        ("pos + right != wall", "`pos + right not in wall`"),
    ] {
        let ran = check_maze(".##", condition);
        assert!(
            ran.status == 0 && ran.stderr.contains("warning[never-equal]") && ran.stderr.contains(advice),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_cell_can_equal_a_terrain_of_one_cell() {
    let ran = check_maze("..#", "pos == wall");
    assert_eq!((ran.status, ran.stderr.as_str()), (0, "checked 1 file: no problems\n"));
}

#[test]
fn a_summary_names_the_layer_that_it_draws_and_sets_vars_apart() {
    let workspace = Workspace::new();
    workspace.write(
        "stove.rules",
        "game \"Stove\"\nboard 1 by 2\nplayer solo\nlayer heat = 0\nvar logs = 3
         action Stoke {\nheat[(0, 1)] += 2\nlogs -= 1\n}\nlose when logs == 0",
    );
    workspace.write("once.match", "play \"stove.rules\"\nsolo: Stoke");
    let summary = workspace.run(&["run", "once.match"]).success();
    assert!(summary.contains("   0  . 2\n      1-9 heat\n"), "{summary}");
    assert!(summary.ends_with("  solo\n\n  logs = 2\n"), "{summary}");
}
