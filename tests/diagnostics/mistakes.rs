//! Mistakes as beginners make them. Each must give one error, on its own line, with help that says what to write.
//!
//! In the files of `mistakes/`, an empty line ends a case, and `@ PLACE` says where the next cases are put.
//! The faulty line ends with `← TEXT`, which the help must hold, and the error's fix must leave no error.
//! With `⇐ TEXT` the correction takes thought, and the error has no fix.
//! With `✗ TEXT` the help does not say that yet, so only the count and the line are checked.

use serde_json::Value as Json;

use crate::support::{Workspace, read};

struct Case {
    written: String,
    file: String,
    text: String,
    line: usize,
    advice: String,
    has_fix: bool,
}

fn cases(set: &str) -> Vec<Case> {
    let [duel, bare] = ["duel", "bare"].map(|game| read(&format!("tests/diagnostics/mistakes/{game}.rules")));
    let (mut place, mut cases) = ("", Vec::new());
    let listed = read(&format!("tests/diagnostics/mistakes/{set}.txt"));
    for written in listed.trim_end().split("\n\n") {
        if let Some(name) = written.strip_prefix("@ ") {
            place = name;
            continue;
        }
        let (before, indent, after) = match place {
            "file" => (String::new(), "", String::new()),
            "setup" => (String::new(), "", format!("\n{bare}")),
            "item" => (format!("{duel}\n"), "", String::new()),
            "statement" => (format!("{duel}\naction Try {{\n"), "  ", "}\n".to_owned()),
            "test" => (format!("{duel}\ntest \"try\" {{\n"), "  ", "}\n".to_owned()),
            "script" => ("play \"duel.rules\"\n".to_owned(), "", String::new()),
            _ => panic!("there is no place called {place}"),
        };
        let (mut text, mut mark) = (before, None);
        for line in written.lines() {
            let (code, advice) = line.split_once(['←', '⇐', '✗']).unwrap_or((line, ""));
            text += &format!("{indent}{}\n", code.trim_end());
            if !advice.is_empty() {
                let advice = if line.contains('✗') { "" } else { advice.trim() };
                mark = Some((text.lines().count(), advice.to_owned(), line.contains('←')));
            }
        }
        let (line, advice, has_fix) = mark.expect("a line is marked");
        let file = format!("{}.{}", cases.len(), if place == "script" { "match" } else { "rules" });
        cases.push(Case { written: written.to_owned(), file, text: text + &after, line, advice, has_fix });
    }
    cases
}

/// The errors that `check --json` finds in the cases' files.
fn errors(cases: &[Case]) -> Vec<Json> {
    let workspace = Workspace::new();
    workspace.write("duel.rules", read("tests/diagnostics/mistakes/duel.rules"));
    let mut arguments = vec!["check", "--json"];
    for case in cases {
        workspace.write(&case.file, &case.text);
        arguments.push(&case.file);
    }
    let printed = workspace.run(&arguments).stdout;
    let diagnostics = printed.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    diagnostics.filter(|diagnostic| diagnostic["severity"] == "error").collect()
}

/// Makes the edits of a fix, as a program that reads the JSON would.
fn fixed(text: &str, edits: &[Json]) -> String {
    let offset = |line: &Json, column: &Json| {
        let [line, column] = [line, column].map(|number| number.as_u64().unwrap() as usize - 1);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + text[start..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    let mut fixed = text.to_owned();
    for edit in edits.iter().rev() {
        let range = offset(&edit["line"], &edit["column"])..offset(&edit["end_line"], &edit["end_column"]);
        fixed.replace_range(range, edit["text"].as_str().unwrap());
    }
    fixed
}

fn check(set: &str) {
    let cases = cases(set);
    let found = errors(&cases);
    let (mut faults, mut corrected) = (Vec::new(), Vec::new());
    for case in cases {
        let own: Vec<&Json> = found.iter().filter(|error| error["file"] == case.file).collect();
        let is_helpful =
            |error: &Json| error["help"].as_str().is_some_and(|help| help.contains(&case.advice));
        match own[..] {
            [error]
                if error["line"] == case.line
                    && is_helpful(error)
                    && error["fix"].is_array() == case.has_fix =>
            {
                if let Some(edits) = error["fix"].as_array() {
                    corrected.push(Case { text: fixed(&case.text, edits), ..case });
                }
            }
            _ => faults.push(format!("{}\ngives {own:#?}", case.written)),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert_eq!(errors(&corrected), [] as [Json; 0], "these are left after the fixes");
}

#[test]
fn habits_of_other_languages() {
    check("habits");
}

#[test]
fn guesses_at_the_language() {
    check("guesses");
}

/// Each round was written in one go, measured once, and then mended. `docs/diagnostics.md` has the last figure.
#[test]
fn earlier_rounds() {
    (1..=4).for_each(|round| check(&format!("round{round}")));
}

#[test]
fn later_rounds() {
    (5..=9).for_each(|round| check(&format!("round{round}")));
}

#[test]
fn json_gives_the_end_of_a_place_and_a_fix_in_the_files_own_line_ends() {
    let text = "game \"É\" extends battle\r\nafter step:\r\n  first.mp += 1\r\nshow pos as '🍎';\r\n";
    let workspace = Workspace::new();
    workspace.write("windows.rules", text);
    let printed = workspace.run(&["check", "--json", "windows.rules"]).stdout;
    let found: Vec<Json> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let place =
        |error: &Json| ["line", "column", "end_line", "end_column"].map(|key| error[key].as_u64().unwrap());
    assert_eq!(found.iter().map(place).collect::<Vec<_>>(), [[2, 11, 2, 12], [4, 16, 4, 17]]);

    let edits: Vec<Json> = found.iter().flat_map(|error| error["fix"].as_array().unwrap().clone()).collect();
    assert_eq!(
        fixed(text, &edits),
        "game \"É\" extends battle\r\nafter step {\r\n  first.mp += 1\r\n}\r\nshow pos as '🍎'\r\n"
    );
}
