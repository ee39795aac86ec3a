//! `bench --profile`.

use crate::support::{Workspace, assert_mentions};

/// Line 5 goes round three times as often as line 4, and nothing else takes long.
const RULES: &str = "\
game \"Sums\"
player solo
var n = 0
def short = count(k in 1 to 1000: k == n)
def long = count(k in 1 to 3000: k == n)
action Add { n = short + long }
end when step == 5
";

#[test]
fn the_lines_are_ranked_by_their_share_of_the_work() {
    let workspace = Workspace::new();
    workspace.write("sums.rules", RULES);
    let bench = ["bench", "sums.rules", "--seconds", "0", "--profile"];
    for backend in ["native", "interpreter", "reference"] {
        let json = workspace.run(&[&bench[..], &["--json", "--backend", backend]].concat()).json();
        for (place, (line, share)) in [(5, 0.75), (4, 0.25)].into_iter().enumerate() {
            let found = &json["profile"]["lines"][place];
            assert_eq!((&found["file"], &found["line"]), (&"sums.rules".into(), &line.into()));
            assert!((found["share"].as_f64().unwrap() - share).abs() < 0.01, "{backend}: {found}");
        }
    }
    assert_mentions(
        &workspace.run(&bench).success(),
        &["% sums.rules:5 def long = count(k in 1 to 3000: k == n)"],
    );
}

#[test]
fn every_shipped_game_has_a_profile() {
    for game in gridlaw::shipped_games() {
        let arguments = [
            "bench",
            game,
            "--seconds",
            "0",
            "--max-steps",
            "20",
            "--backend",
            "interpreter",
            "--profile",
            "--json",
        ];
        let json = Workspace::new().run(&arguments).json();
        let shares =
            json["profile"]["lines"].as_array().unwrap().iter().map(|line| line["share"].as_f64().unwrap());
        assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9, "{game}");
    }
}
