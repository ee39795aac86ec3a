//! Which files a studio reads and writes, and how.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::GLASS;
use super::client::{Client, uri};
use crate::support::studio::Studio;
use crate::support::{Workspace, assert_mentions, assert_refused};

const SECRET: &str = "game \"Hidden\" extends battle\nparam secret_word = 1\nwin when secret_word\n";
const REFUSAL: &str = "the studio may not use this file";

/// A studio in `games`, with files that it must not touch inside and outside that folder. Gives the folder too.
#[cfg(unix)]
fn studio_among_secrets(workspace: &Workspace) -> (Studio, PathBuf) {
    use std::os::unix::fs::symlink;
    for secret in ["outside.rules", "games/.hidden/inner.rules", "games/notes.md"] {
        workspace.write(secret, SECRET);
    }
    workspace.write("games/glass.rules", GLASS);
    let folder = workspace.path().join("games").canonicalize().unwrap();
    for (target, link) in [
        ("../outside.rules", "link.rules"),
        ("notes.md", "notes.rules"),
        ("..", "up"),
        ("../new.rules", "dangling.rules"),
    ] {
        symlink(target, folder.join(link)).unwrap();
    }
    (Studio::start(workspace.path(), &["games/glass.rules"]), folder)
}

const FORBIDDEN: [&str; 8] = [
    "../outside.rules",
    "../missing.rules",
    "link.rules",
    "up/outside.rules",
    "notes.md",
    "notes.rules",
    ".hidden/inner.rules",
    "dangling.rules",
];

#[cfg(unix)]
#[test]
fn the_page_reads_and_writes_only_the_games_files_below_its_folder() {
    let workspace = Workspace::new();
    let (studio, folder) = studio_among_secrets(&workspace);
    let mut client = Client::connect(&studio);
    for name in FORBIDDEN {
        for kind in ["open", "edit", "save", "saveCopy", "createVariant"] {
            let request = json!({"type": kind, "uri": uri(&folder.join(name)), "text": "x", "base": SECRET, "label": "x", "title": "x"});
            assert_eq!(client.ask(request), Err(REFUSAL.to_owned()), "{kind} {name}");
        }
    }
    let shipped = json!({"type": "save", "uri": "shipped:battle.rules", "text": "x", "base": crate::support::read("rules/battle.rules")});
    assert_mentions(&client.ask(shipped).unwrap_err(), &["a shipped game cannot be changed"]);
    let created =
        client.ask(json!({"type": "createVariant", "uri": "shipped:tron.rules", "title": "../\"up\"\n"}));
    assert_eq!(created.unwrap(), uri(&folder.join("up.rules")));
    workspace.run(&["check", "games/up.rules"]).success();

    let listed = client.ask(json!({"type": "list"})).unwrap();
    let names: Vec<&Value> = listed["own"].as_array().unwrap().iter().map(|file| &file["name"]).collect();
    assert_eq!(names, ["glass.rules", "up.rules"]);
    assert_eq!(fs::read_to_string(workspace.path().join("outside.rules")).unwrap(), SECRET);
    assert_eq!(fs::read_dir(workspace.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn no_rule_file_script_or_language_request_leads_out_of_the_folder() {
    let workspace = Workspace::new();
    let (studio, folder) = studio_among_secrets(&workspace);
    let mut client = Client::connect(&studio);
    let absolute = workspace.path().join("outside.rules");
    for name in FORBIDDEN.into_iter().chain(absolute.to_str()) {
        let texts = [
            format!("game \"Mine\" extends \"{name}\"\n"),
            format!("game \"Mine\" extends tron\ntest \"map\" {{\n  map \"{name}\"\n}}\n"),
            format!("game \"Mine\" extends tron\ntest \"level\" {{\n  map \"{name}:1\"\n}}\n"),
            format!("play \"{name}\"\n"),
        ];
        for text in texts {
            let file = uri(&folder.join(if text.starts_with("play") { "mine.match" } else { "mine.rules" }));
            client.open_in_language_server(&file, &text);
            let published = client.event("lsp", |message| message["params"]["uri"] == file);
            let found = published["params"]["diagnostics"].as_array().unwrap();
            assert!(
                found.len() == 1 && found[0]["message"].as_str().unwrap().contains(REFUSAL),
                "{text}: {published}"
            );
        }
    }
    let glass = client.select(&uri(&folder.join("glass.rules")), json!([]));
    client.edit(&glass, "game \"Mine\" extends \"link.rules\"\n");
    assert_mentions(&client.event("rules", |rules| rules["error"].is_object()).to_string(), &[REFUSAL]);

    client.ask_language_server("initialize", json!({"rootUri": uri(workspace.path())}));
    client.open_in_language_server(&glass, GLASS);
    let at = |file: &str| json!({"textDocument": {"uri": file}, "position": {"line": 0, "character": 22}, "context": {"includeDeclaration": true}});
    let found = client.ask_language_server("textDocument/references", at(&glass)).to_string();
    assert!(
        found.contains("glass.rules") && !found.contains("outside") && !found.contains("inner"),
        "{found}"
    );
    client.open_in_language_server(&uri(&absolute), GLASS);
    assert_mentions(
        &client.ask_language_server("textDocument/hover", at(&uri(&absolute))).to_string(),
        &["is not open"],
    );
}

#[cfg(unix)]
#[test]
fn drafts_are_not_written_through_a_link() {
    let workspace = Workspace::new();
    let (studio, folder) = studio_among_secrets(&workspace);
    std::os::unix::fs::symlink("..", folder.join(".gridlaw-drafts")).unwrap();
    let mut client = Client::connect(&studio);
    let glass = client.select(&uri(&folder.join("glass.rules")), json!([]));
    client.edit(&glass, "unsaved");
    assert_mentions(
        client.event("failure", |_| true)["message"].as_str().unwrap(),
        &["unsaved text is not kept"],
    );
    assert_eq!(fs::read_dir(workspace.path()).unwrap().count(), 2);
}

#[test]
fn a_save_replaces_the_whole_file_and_keeps_its_encoding_and_line_ends() {
    let workspace = Workspace::new();
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [(Vec<u8>, Vec<u8>); 5] = [
        ("// é\n".into(), "// é\n// ü\n".into()),
        ("\u{feff}// é\r\n".into(), "\u{feff}// é\r\n// ü\r\n".into()),
        ("// é\r".into(), "// é\r// ü\r".into()),
        (b"// \xe9\r\n".into(), b"// \xe9\r\n// \xfc\r\n".into()),
        (utf16("// é\r\n"), utf16("// é\r\n// ü\r\n")),
    ];
    let studio = Studio::start(workspace.path(), &[]);
    let mut client = Client::connect(&studio);
    for (old, new) in forms {
        let path = workspace.write("mine.rules", &old);
        let opened = client.ask(json!({"type": "open", "uri": uri(&path)})).unwrap();
        assert_eq!(opened["text"], "// é\n");
        let mut reader = fs::File::open(&path).unwrap();
        client
            .ask(json!({"type": "save", "uri": uri(&path), "text": "// é\n// ü\n", "base": "// é\n"}))
            .unwrap();
        assert_eq!(fs::read(&path).unwrap(), new);
        // A program that was reading meanwhile sees the old text, and not a mixture.
        let mut seen = Vec::new();
        std::io::Read::read_to_end(&mut reader, &mut seen).unwrap();
        assert_eq!(seen, old);
    }
}

#[test]
fn a_save_does_not_overwrite_a_change_that_the_page_has_not_seen() {
    let workspace = Workspace::new();
    let path = workspace.write("mine.rules", "// theirs\n");
    let studio = Studio::start(workspace.path(), &[]);
    let save = json!({"type": "save", "uri": uri(&path), "text": "// mine\n", "base": "// old\n"});
    assert_eq!(Client::connect(&studio).ask(save).unwrap(), "// theirs\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), "// theirs\n");
}

#[test]
fn a_parent_that_is_not_open_is_followed_on_disk() {
    let workspace = Workspace::new();
    workspace.write("glass.rules", GLASS);
    let path = workspace.write("child.rules", "game \"Child\" extends \"glass.rules\"\n");
    let studio = Studio::start(workspace.path(), &[]);
    let mut client = Client::connect(&studio);
    client.select(&uri(&path), json!([]));
    let regen_is = |value: &'static str| {
        move |rules: &Value| {
            let mut controls = rules["game"]["controls"].as_array().into_iter().flatten();
            controls.any(|control| control["name"] == "regen" && control["value"] == value)
        }
    };
    client.event("rules", regen_is("10"));
    workspace.write("glass.rules", GLASS.replace("regen = 10", "regen = 7"));
    assert_eq!(client.event("rules", regen_is("7"))["game"]["title"], "Child");
}

#[test]
fn a_file_that_the_studio_cannot_edit_is_refused_at_the_start() {
    let workspace = Workspace::new();
    workspace.write("game.old", GLASS);
    workspace.write("huge.rules", "// long\n".repeat(200_000));
    assert_refused(
        &workspace.run(&["studio", "--no-open", "game.old"]),
        &["cannot open `game.old`", "`rules`"],
    );
    assert_refused(&workspace.run(&["studio", "--no-open", "huge.rules"]), &["over 1 MiB"]);
    assert_refused(&workspace.run(&["studio", "--no-open", "batle"]), &["did you mean `battle`"]);
}
