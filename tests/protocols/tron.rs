//! The texts of the Tron protocols. The expected ones are written from the contests' descriptions.

use super::harness::{SMALL_MAP, play, read_notes, sample, sample_without_sizes, scripted};
use crate::support::Workspace;

/// The input that `r` and `g` each get in two steps on the small map.
fn two_steps(protocol: &str, lines: usize, red: &[&str], green: &[&str]) -> [String; 2] {
    let workspace = Workspace::new();
    workspace.write("small.txt", SMALL_MAP);
    let agents =
        [scripted(&workspace, protocol, "r", lines, red), scripted(&workspace, protocol, "g", lines, green)];
    play(&workspace, "tron", &agents, &["--map", "small.txt", "--max-steps", "2"]);
    [read_notes(&workspace, "r"), read_notes(&workspace, "g")]
}

#[test]
fn hackerrank_gives_rows_first_in_its_own_characters() {
    let first = "0 0 2 4\n3 5\nr--#-\n-#---\n----g\n";
    let second = "1 0 2 3\n3 5\nr--#-\nr#---\n---gg\n";
    assert_eq!(
        two_steps("hackerrank", 6, &["DOWN"], &["LEFT"]),
        [format!("r\n{first}r\n{second}"), format!("g\n{first}g\n{second}")]
    );
}

#[test]
fn waterloo_gives_the_width_first_and_calls_each_bot_1() {
    assert_eq!(
        two_steps("waterloo", 4, &["3"], &["4"]),
        [
            "5 3\n1  # \n #   \n    2\n5 3\n#  # \n1#   \n   2#\n",
            "5 3\n2  # \n #   \n    1\n5 3\n#  # \n2#   \n   1#\n"
        ]
    );
    let [red, _] = two_steps("waterloo", 4, &["2"], &["1"]);
    assert!(red.ends_with("5 3\n#1 # \n #  2\n    #\n"), "{red}");
}

#[test]
fn the_moves_of_the_sample_give_the_sample() {
    let green = ["LEFT", "LEFT", "LEFT", "LEFT", "LEFT", "UP"];
    for (protocol, expected) in [("hackerrank", sample()), ("hackerrank-15", sample_without_sizes())] {
        let (workspace, lines) = (Workspace::new(), expected.lines().count());
        let agents = [
            scripted(&workspace, protocol, "r", lines, &["DOWN"]),
            scripted(&workspace, "json", "g", 0, &green),
        ];
        play(&workspace, "tron", &agents, &["--max-steps", "7"]);
        assert!(
            read_notes(&workspace, "r").ends_with(&format!("#\n{}\n", expected.trim_end())),
            "{}",
            read_notes(&workspace, "r")
        );
    }
}

#[test]
fn a_game_that_a_protocol_cannot_describe_is_refused() {
    let workspace = Workspace::new();
    workspace.write("small.txt", SMALL_MAP);
    workspace.write("ice.rules", "game \"Ice\" extends tron\nterrain ice '~'\noverride board [\"r~g\"]\n");
    workspace.write("no_up.rules", "game \"No Up\" extends tron\nremove action UP\n");
    let cases: [(&[&str], &str); 5] = [
        (&["battle", "hackerrank:true", "random"], "needs a stat `trail`"),
        (&["tron_four", "waterloo:true", "random", "random", "random"], "is for two players"),
        (&["tron", "hackerrank-15:true", "random", "--map", "small.txt"], "but this one is 3 by 5"),
        (&["ice.rules", "waterloo:true", "random"], "cannot show the terrain `ice`"),
        (&["no_up.rules", "hackerrank:true", "random"], "needs an action `UP`"),
    ];
    for (arguments, expected) in cases {
        let ran = workspace.run(&[&["play"], arguments].concat());
        assert_eq!(ran.status, 1);
        assert!(ran.stderr.contains("unfit-rules") && ran.stderr.contains(expected), "{}", ran.stderr);
    }
}
