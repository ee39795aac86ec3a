//! Each snapshot shows a mistake above its message.

use std::fs;

use gridlaw::Code;

use super::case;
use crate::support::{Workspace, root};

fn check(workspace: &Workspace, name: &str, case: &str) {
    let printed = case::run(workspace, case);
    // Of a long run of errors, the snapshot keeps only the first lines and the last.
    let mut lines: Vec<&str> = printed.lines().collect();
    if lines.len() > 80 {
        lines.splice(20..lines.len() - 20, ["…"]);
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, format!("{case}\n\n----- gives -----\n{}", lines.join("\n")));
    });
}

macro_rules! areas {
    ($($area:ident),*) => {$(
        #[test]
        fn $area() {
            let area = stringify!($area);
            let cases = fs::read_to_string(root().join(format!("tests/diagnostics/cases/{area}.txt"))).unwrap();
            for case in cases.split("=== ").skip(1) {
                let (name, case) = case.split_once('\n').unwrap();
                check(&Workspace::new(), &format!("{area}-{name}"), case.trim_end());
            }
        }
    )*};
}

areas!(
    syntax, rules, kinds, tables, seats, order, look_ahead, grids, show, variants, warnings, scripts, inputs,
    agents, search, limits
);

#[test]
fn a_long_line_of_ancestors() {
    let workspace = Workspace::new();
    for link in 1..40 {
        workspace.write(&format!("{link}.rules"), format!("game \"Link\" extends \"{}.rules\"", link + 1));
    }
    check(
        &workspace,
        "limits-extends",
        "// Each file extends the next, 40 deep.\ngame \"Mine\" extends \"1.rules\"",
    );
}

#[test]
fn answers_that_cannot_be_written() {
    let game = gridlaw::Game::load("battle").unwrap();
    let input = fs::read(root().join("tests/data/battle/sample.in")).unwrap();
    let no_room: &mut [u8] = &mut [];
    let error = gridlaw::judge(&game, input.as_slice(), no_room).unwrap_err();
    insta::assert_snapshot!(format!("Judging into a full buffer.\n\n----- gives -----\n{error}"));
}

#[test]
fn a_port_that_is_taken() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    let ran = Workspace::new().run(&["studio", "--no-open", "--port", &port]);
    let (message, help) = ran.stderr.split_once(" (os error").unwrap();
    let message = message.replace(&port, "PORT");
    let help = help.split_once('\n').unwrap().1;
    insta::assert_snapshot!(format!(
        "`studio` is given a port that is in use.\n\n----- gives -----\n{message}\n{help}"
    ));
}

#[test]
fn a_message_that_is_not_json() {
    let ran = Workspace::new().run_with_input(&["bot", "tron"], "{type: start}\n");
    insta::assert_snapshot!(format!(
        "`bot tron` reads {{type: start}}.\n\n----- gives -----\n{}",
        ran.stderr
    ));
}

#[cfg(unix)]
#[test]
fn a_bot_that_has_changed() {
    let arena = |games: u32| {
        format!("gridlaw arena tron mine='hackerrank:sh bot.sh' random --games {games} --out cup")
    };
    let ran = Workspace::new().shell(&format!(
        "echo echo DOWN > bot.sh; {}; echo >> bot.sh; {}",
        arena(1),
        arena(2)
    ));
    insta::assert_snapshot!(format!(
        "A tournament goes on after `bot.sh` was edited.\n\n----- gives -----\n{}",
        ran.stderr
    ));
}

#[test]
fn the_docs_list_every_code() {
    let docs = fs::read_to_string(root().join("docs/diagnostics.md")).unwrap();
    for code in Code::ALL {
        assert!(docs.contains(&format!("| `{}` |", code.name())), "{code:?} is not in the table");
    }
}

#[test]
fn the_snapshots_show_every_code() {
    let files = fs::read_dir(root().join("tests/diagnostics/snapshots")).unwrap();
    let snapshots: Vec<String> =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let is_shown = |code: &Code| snapshots.iter().any(|text| text.contains(&format!("[{}]", code.name())));
    let missing: Vec<&Code> = Code::ALL.iter().filter(|code| !is_shown(code)).collect();
    assert!(missing.is_empty(), "no snapshot shows {missing:?}");
}
