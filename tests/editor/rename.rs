use std::fs;

use serde_json::{Value as Json, json};

use super::client::{position, uri};
use super::{Editor, apply};
use crate::support::{assert_mentions, read};

const BASE: &str = "game \"Base\"\nplayer ann\nplayer bob\nparam bite = 2\nstat hp = 4\naction Hit { let twice = 2 * bite\n foe.hp -= twice }\nlose when hp <= 0\n";
const VARIANT: &str = "game \"Variant\" extends \"../base.rules\"\r\noverride param bite = 1\r\nvar turn_count = 0\r\nextend action Hit { turn_count += bite }\r\n";
const SCRIPT: &str =
    "play \"more rules/variant.rules\"\nset bite = 2\nann: hit\nbob: Hit\nexpect ann.hp == 0\n";
const OTHER: &str = "game \"Other\"\nplayer ann\nparam bite = 1\naction Hit { }\nwin when bite > 1\n";
const FILES: [(&str, &str); 4] = [
    ("base.rules", BASE),
    ("more rules/variant.rules", VARIANT),
    ("a.match", SCRIPT),
    ("other.rules", OTHER),
];

fn folder() -> Editor {
    let editor = Editor::new();
    for (name, text) in FILES {
        editor.folder.write(name, text);
    }
    editor
}

fn rename_in_base(editor: &mut Editor, old: &str, new: &str) -> Result<Json, String> {
    editor.ask("base.rules", &BASE.replacen(old, &format!("^{old}"), 1), "rename", json!({"newName": new}))
}

#[test]
fn a_name_changes_in_variants_and_scripts_but_not_in_another_game() {
    for (old, new) in [("bite", "größe"), ("Hit", "Strike"), ("hp", "health"), ("ann", "anna")] {
        let mut editor = folder();
        let changes = rename_in_base(&mut editor, old, new).unwrap()["changes"].clone();
        for (name, text) in FILES {
            let path = editor.folder.path().join(name);
            let renamed = changes.get(uri(&path)).map_or(text.to_owned(), |edits| apply(text, edits));
            let wanted =
                if text == OTHER { text.to_owned() } else { text.replace("hit", "Hit").replace(old, new) };
            assert_eq!(renamed.replace("hit", "Hit"), wanted);
            fs::write(path, renamed).unwrap();
        }
        editor.folder.run(&["test", "a.match"]).success();
    }
}

#[test]
fn a_name_that_would_clash_is_refused() {
    let mut editor = folder();
    for (old, new, reason) in [
        ("bite", "hp", "given twice"),
        ("bite", "turn_count", "variant.rules:3"),
        ("twice", "foe", "base.rules:7"),
        ("bite", "not", "word of the language"),
        ("bite", "two words", "no name"),
        ("foe", "enemy", "built in"),
    ] {
        assert_mentions(&rename_in_base(&mut editor, old, new).unwrap_err(), &[reason]);
    }
}

#[test]
fn a_name_that_would_silently_hide_another_is_refused() {
    let marked =
        "game \"T\" extends battle\nextend action Heal {\n  let ^extra = 1\n  hp += extra + block\n}\n";
    let refusal = Editor::new().ask("t.rules", marked, "rename", json!({"newName": "block"})).unwrap_err();
    assert_mentions(&refusal, &["t.rules:4", "would mean something else"]);
}

#[test]
fn a_shipped_games_name_cannot_be_changed_but_can_be_visited() {
    let (mut editor, marked) = (Editor::new(), "game \"T\" extends battle\noverride param ^block = 1\n");
    assert_mentions(
        &editor.ask("t.rules", marked, "rename", json!({"newName": "b"})).unwrap_err(),
        &["shipped game `battle.rules`"],
    );
    let found = &editor.ask("t.rules", marked, "definition", json!({})).unwrap()[0];
    let text = fs::read_to_string(found["uri"].as_str().unwrap().strip_prefix("file://").unwrap()).unwrap();
    assert_eq!(text, read("rules/battle.rules"));
    assert_eq!(found["range"]["start"], position(&text, text.find("block = 15").unwrap()));
}

#[test]
fn references_reach_through_the_folder() {
    let marked = BASE.replacen("bite", "^bite", 1);
    let found = folder()
        .ask("base.rules", &marked, "references", json!({"context": {"includeDeclaration": true}}))
        .unwrap();
    let mut files: Vec<&str> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|place| place["uri"].as_str().unwrap().rsplit('/').next().unwrap())
        .collect();
    files.sort_unstable();
    assert_eq!(files, ["a.match", "base.rules", "base.rules", "variant.rules", "variant.rules"]);
}
