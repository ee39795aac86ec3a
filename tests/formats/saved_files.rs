//! Files as people save them give the clean file's result.

use crate::support::Workspace;

const RULES: &str = "// Café rules\ngame \"Café\" extends tron\nparam durée = 3\nend when step >= durée\n";
const SCRIPT: &str = "// Café\nplay tron\nmap [\"r--\", \"--g\"]\nr: RIGHT RIGHT\ng: LEFT DOWN\n";
const CASES: &str =
    "1\n1 1 0\nCleave 100 40 ... ### ...\nMoveRight Cleave Guard\nDoubleLeft EnergyUp Guard\n";

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

/// Right for the letters used here, on which it agrees with Unicode.
fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("lone CR", text.replace('\n', "\r").into()),
        ("UTF-16LE with a mark", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE with a mark", utf16(&marked, u16::to_be_bytes)),
        ("UTF-8 with a mark", marked.into()),
        ("UTF-16LE", utf16(text, u16::to_le_bytes)),
        ("UTF-16BE", utf16(text, u16::to_be_bytes)),
        ("Windows-1252", windows_1252(text)),
        ("tabs", text.replace(' ', "\t").into()),
        ("trailing blanks", text.replacen('\n', "  \n", 2).into()),
        ("blank lines around", format!("\n\n{text}\n\n").into()),
        ("no final newline", text.trim_end().into()),
        ("decomposed accents", text.replacen('é', "e\u{301}", 3).into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("no-break spaces in Windows-1252", windows_1252(&text.replace(' ', "\u{a0}"))),
    ]
}

fn result(command: &str, contents: impl AsRef<[u8]>) -> crate::support::RunOutput {
    let workspace = Workspace::new();
    workspace.write("saved", contents);
    workspace.run(&command.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn assert_all_variants_give(command: &str, clean: &str, wanted: &str) {
    let expected = result(command, clean).success();
    assert!(expected.contains(wanted), "{expected}");
    for (habit, bytes) in variants(clean) {
        let ran = result(command, bytes);
        assert_eq!(ran.stdout, expected, "{habit}: {}", ran.stderr);
    }
}

#[test]
fn rule_files() {
    assert_all_variants_give("table saved", RULES, "Café");
}

#[test]
fn scripts() {
    assert_all_variants_give("run saved --json", SCRIPT, r#""winner":"r""#);
}

#[test]
fn maps() {
    assert_all_variants_give("perft tron 1 --map saved", "3 4\n####\nr---\n--g-\n", "6");
}

#[test]
fn positions() {
    assert_all_variants_give("position tron saved", include_str!("../data/tron/sample.txt"), "DOWN");
}

#[test]
fn judge_input() {
    assert_all_variants_give("judge saved", CASES, "The first role wins. 100 60");
}

#[test]
fn actions_in_the_wrong_letter_case() {
    for (command, clean) in [("run saved --json", SCRIPT), ("judge saved", CASES)] {
        let typed = clean.replace("RIGHT", "Right").replace("Guard", "GUARD").replacen("Cleave", "cleave", 1);
        assert_eq!(result(command, typed).success(), result(command, clean).success());
    }
}

#[test]
fn maps_whose_blanks_are_cells() {
    let habits = ["1  \n 2 \n", "3 2\n1\n 2\n", "2 3\r\n1  \r\n 2 \r\n\r\n", "1     \n 2 "];
    for map in habits {
        // The first bike has two ways to go, and the second three.
        assert_eq!(result("perft tron 1 --map saved", map).success(), "6\n", "{map:?}");
    }
}

#[test]
fn the_library_judges_input_in_every_encoding_that_the_program_does() {
    let battle = gridlaw::Game::load("battle").unwrap();
    for (habit, bytes) in variants(CASES) {
        let mut answers = Vec::new();
        gridlaw::judge(&battle, &bytes[..], &mut answers).unwrap();
        assert_eq!(String::from_utf8(answers).unwrap(), result("judge saved", CASES).success(), "{habit}");
    }
}

#[test]
fn positions_on_a_bots_standard_input() {
    let arguments = ["bot", "tron", "--protocol", "hackerrank", "--agent", "random", "--seed", "1"];
    let clean = include_str!("../data/tron/sample.txt");
    let expected = Workspace::new().run_with_input(&arguments, clean).success();
    for (habit, bytes) in variants(clean) {
        let ran = Workspace::new().run_with_input(&arguments, bytes);
        assert_eq!(ran.stdout, expected, "{habit}: {}", ran.stderr);
    }
}

#[test]
fn bytes_that_are_not_utf8_are_windows_1252_whatever_their_language() {
    let title = |bytes: &[u8]| {
        let file = [b"game \"", bytes, b"\" extends tron\n"].concat();
        let workspace = Workspace::new();
        gridlaw::Game::load(workspace.write("saved.rules", file).to_str().unwrap())
            .unwrap()
            .title()
            .to_owned()
    };
    assert_eq!(title(b"pi\xe8ces"), "pièces");
    assert_eq!(title(b"\xcf\xf0\xe8\xe2\xe5\xf2 \x80"), "Ïðèâåò €");
}
