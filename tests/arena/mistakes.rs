//! Tournaments that cannot begin, or cannot go on.

use super::{arena, assert_refused, records};
use crate::support::Workspace;

#[test]
fn line_ups_that_make_no_tournament() {
    let workspace = Workspace::new();
    workspace.write("alone.rules", "game \"Alone\"\nplayer a\naction Go { }\nwin when step >= 1\n");
    let crowd = format!("tron_four {}", "random ".repeat(100));
    let cases = [
        ("alone.rules random random", "has one player"),
        ("tron human random", "a person cannot play"),
        ("tron random", "from 2 to 500 agents"),
        ("tron a=random a=mcts", "two agents are called `a`"),
        ("tron random random random --sprt", "compares two agents"),
        ("tron random random --roster nothing.txt", "no file `nothing.txt`"),
        (&crowd, "3,921,225 pairings"),
    ];
    for (line, wanted) in cases {
        assert_refused(&workspace, &format!("{line} --games 2 --out out"), &[wanted]);
    }
    assert_refused(&workspace, "tron random random --games 18446744073709551615", &["limit"]);
    assert!(!workspace.path().join("out").exists());
}

#[test]
fn each_bad_line_of_a_roster_is_pointed_at() {
    let workspace = Workspace::new();
    workspace.write("roster.txt", "# Class\nann=random\nbob=randm\n\nann=mcts\n");
    let wanted = ["roster.txt:3:5", "did you mean `random`?", "two agents are called `ann`"];
    assert_refused(&workspace, "tron --roster roster.txt --games 2", &wanted);
}

#[test]
fn wrong_usage() {
    let workspace = Workspace::new();
    let flags = ["", "--games 0", "--games 2 --shard 0/2", "--games 2 --shard 3/2", "--sprt --shard 1/2"];
    let sprt_flags = ["--games 2 --sprt-margin 5", "--sprt --sprt-alpha 0", "--sprt --sprt-margin NaN"];
    for flags in flags.into_iter().chain(sprt_flags).chain(["--merge out"]) {
        assert_eq!(arena(&workspace, &format!("tron random random {flags}")).status, 2, "{flags}");
    }
}

#[cfg(unix)]
#[test]
fn a_bot_that_cannot_be_started_is_never_scored() {
    use std::os::unix::fs::PermissionsExt;

    let workspace = Workspace::new();
    assert_refused(&workspace, "tron random json:./absent --games 4 --out out", &["bot-not-started"]);
    // A bot whose interpreter is missing is found out only when it is started.
    let bot = workspace.write("bot", "#!/no/such/interpreter\n");
    std::fs::set_permissions(bot, std::fs::Permissions::from_mode(0o755)).unwrap();
    assert_refused(&workspace, "tron random hackerrank:./bot --games 4 --out out", &["bot-not-started"]);
    // No game was played, so the folder may be used again.
    assert_eq!(super::standings(&workspace, "tron random random --games 1 --out out")["games"], 1);

    let line = "tron a=random b=random json:./bot --games 4 --jobs 1 --out three";
    assert_refused(&workspace, line, &["bot-not-started"]);
    if workspace.path().join("three").exists() {
        assert!(records(&workspace, "three").iter().all(|record| super::seated(record) == ["a", "b"]));
    }
}

#[test]
fn an_error_in_a_rule_names_its_game_and_keeps_the_finished_ones() {
    let workspace = Workspace::new();
    let rules = "game \"Risky\"\nplayer a\nplayer b\nstat n = 0\naction Go { n = 1 / random(0 to 9) }\ndraw when step >= 2\n";
    workspace.write("risky.rules", rules);
    let line = "risky.rules random random --games 500";
    let stopped = arena(&workspace, &format!("{line} --jobs 1 --out out"));
    let failed = records(&workspace, "out").len() + 1;
    assert!(failed > 1, "{}", stopped.stderr);
    let recording = format!("out/games/{failed:06}.failed.match");
    let script = super::read(&workspace, &recording);
    let seed = script.lines().find(|line| line.starts_with("seed")).unwrap();
    assert_refused(
        &workspace,
        &format!("{line} --jobs 4"),
        &["run-time", &format!("in game {failed},"), seed],
    );
    assert!(
        stopped.stderr.contains(&recording)
            && workspace.run(&["run", &recording]).stderr.contains("run-time")
    );
}
