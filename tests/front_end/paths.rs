//! A path opens the file that was typed, however its accents are spelt.

use crate::support::Workspace;

const COMPOSED: &str = "Jos\u{e9}";
const DECOMPOSED: &str = "Jose\u{301}";
/// The folder's name on disk, and its name as typed.
const SPELLINGS: [(&str, &str); 3] = [(COMPOSED, COMPOSED), (DECOMPOSED, DECOMPOSED), (COMPOSED, DECOMPOSED)];

fn with_game_and_map_in(folder: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write(&format!("{folder}/own.rules"), "game \"Own\" extends tron\n");
    workspace.write(&format!("{folder}/map.txt"), "r--\n--g\n");
    workspace
}

#[test]
fn extends_play_and_map_find_their_files() {
    for (on_disk, typed) in SPELLINGS {
        let workspace = with_game_and_map_in(on_disk);
        workspace.write(
            "variant.rules",
            format!("\u{feff}// {typed}\r\ngame \"V\" extends \"{typed}/own.rules\"\r\n"),
        );
        workspace.run(&["check", "variant.rules"]).success();
        let script = format!("play \"{typed}/own.rules\"\r\nmap \"{typed}/map.txt\"\r\nexpect cols == 3\r\n");
        workspace.write("game.match", script);
        workspace.run(&["test", "game.match"]).success();
    }
}

/// The file systems of macOS take both spellings for one name.
#[cfg(target_os = "linux")]
#[test]
fn of_two_files_that_differ_only_in_spelling_the_typed_one_is_opened() {
    let workspace = Workspace::new();
    let mut rules = "game \"V\" extends tron\n".to_owned();
    for (name, map, cols) in [(COMPOSED, "r-g", 3), (DECOMPOSED, "r--g", 4)] {
        workspace.write(name, map);
        rules += &format!("test \"{cols}\" {{\n  map \"{name}\"\n  expect cols == {cols}\n}}\n");
    }
    workspace.write("variant.rules", rules);
    workspace.run(&["test", "variant.rules"]).success();
}

#[test]
fn a_recording_replays_when_its_rules_are_in_such_a_folder() {
    let workspace = with_game_and_map_in(DECOMPOSED);
    let rules = format!("{DECOMPOSED}/own.rules");
    for recording in ["outside.match".to_owned(), format!("{DECOMPOSED}/inside.match")] {
        workspace.run(&["play", &rules, "random", "random", "--record", &recording]).success();
        workspace.run(&["test", &recording]).success();
    }
}

#[cfg(unix)]
#[test]
fn bots_are_found_from_the_command_line_and_from_a_roster() {
    for (on_disk, typed) in SPELLINGS {
        let workspace = with_game_and_map_in(on_disk);
        // The bot leaves a file at each path that it is given.
        workspace.write(&format!("{on_disk}/bot.sh"), "#!/bin/sh\ntouch \"$1\"\necho RIGHT\n");
        workspace.shell(&format!("chmod +x {on_disk}/bot.sh")).success();
        let folder = format!("{}/{typed}", workspace.path().display());
        let direct = format!("hackerrank:./{typed}/bot.sh {typed}/direct");
        let absolute = format!("hackerrank:sh '{folder}/bot.sh' '{folder}/absolute'");
        let map = format!("{on_disk}/map.txt");
        let lenient = ["--map", &map, "--time-ms", "60000", "--first-time-ms", "60000"];
        workspace.run(&[&["play", "tron", &direct, &absolute][..], &lenient].concat()).success();

        let roster = format!(
            "a=hackerrank:sh {typed}/bot.sh {typed}/plain # {typed}\r\nb=hackerrank:'sh {typed}/bot.sh {typed}/quoted'\r\n"
        );
        workspace.write("roster.txt", roster);
        workspace
            .run(&[&["arena", "tron", "--roster", "roster.txt", "--games", "2"][..], &lenient].concat())
            .success();
        for left in ["direct", "absolute", "plain", "quoted"] {
            assert!(workspace.path().join(on_disk).join(left).exists(), "{typed:?} for {on_disk:?}: {left}");
        }
    }
}
