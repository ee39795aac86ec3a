use std::io::Write;

use serde_json::json;

use super::Editor;
use super::client::position;
use crate::support::{assert_mentions, read};

const AT_A_POSITION: [&str; 5] = ["completion", "hover", "signatureHelp", "definition", "prepareRename"];
const ON_A_FILE: [&str; 4] = ["documentSymbol", "semanticTokens/full", "codeLens", "formatting"];

/// Types each shipped file, `stride` characters at a time, and asks for everything at the end of what is there.
fn type_shipped_files(stride: usize) {
    let mut editor = Editor::new();
    for (number, game) in gridlaw::shipped_games().enumerate() {
        let (text, (uri, _)) = (read(&format!("rules/{game}.rules")), editor.open("typed.rules", ""));
        for (end, _) in text.char_indices().skip(number % stride).step_by(stride) {
            editor.client.change(&uri, json!({"text": &text[..end]}));
            let params = json!({"textDocument": {"uri": uri}, "position": position(&text, end), "options": {"tabSize": 2, "insertSpaces": true}});
            for method in AT_A_POSITION.into_iter().chain(ON_A_FILE) {
                let reply = editor.client.request(&format!("textDocument/{method}"), params.clone());
                assert!(
                    reply.is_ok() || method == "prepareRename",
                    "{method} after {end} bytes of {game}: {reply:?}"
                );
            }
        }
    }
}

#[test]
fn prefixes_of_the_shipped_files_are_answered() {
    type_shipped_files(499);
}

#[test]
#[ignore = "takes some minutes"]
fn every_prefix_of_the_shipped_files_is_answered() {
    type_shipped_files(1);
}

#[test]
fn the_request_after_a_malformed_message_is_answered() {
    let mut editor = Editor::new();
    let (uri, _) = editor.open("a.rules", "game \"T\" extends tron\n");
    let framed =
        |length: &str, body: &[u8]| [format!("Content-Length: {length}\r\n\r\n").as_bytes(), body].concat();
    let note = br#"{"method": "$/nothing"}"#;
    let lengths = [
        "0",
        "5",
        "1000",
        "99999999999999",
        "18446744073709551615",
        "99999999999999999999999",
        "-1",
        "x",
        "",
    ];
    let bodies: [&[u8]; 7] =
        [b"{]x", b"[]", b"7 ", b"\xff", br#"{"id": 1}"#, br#"{"method": "cut"#, &[b'['; 100_000]];
    let headers: [&[u8]; 4] = [b"hello\n", b"\r\n\r\n", b"Content-Type: text\r\n\r\n{}", b"\xff\0"];
    let wrong_lengths = lengths.map(|length| framed(length, note));
    let wrong_bodies = bodies.map(|body| framed(&body.len().to_string(), body));
    for garbage in wrong_lengths.into_iter().chain(wrong_bodies).chain(headers.map(Vec::from)) {
        editor.client.input.write_all(&garbage).unwrap();
        let outline =
            editor.client.request("textDocument/documentSymbol", json!({"textDocument": {"uri": uri}}));
        assert_eq!(outline.unwrap()[0]["detail"], "game");
    }
}

#[test]
fn malformed_parameters_do_not_stop_the_server() {
    let mut editor = Editor::new();
    let (uri, _) = editor.open("a.rules", "game \"😀\" extends tron\n");

    let methods =
        AT_A_POSITION.into_iter().chain(ON_A_FILE).chain(["rename", "references", "codeAction", "nonsense"]);
    for method in
        methods.map(|method| format!("textDocument/{method}")).chain(["workspace/executeCommand".to_owned()])
    {
        for params in [
            json!(null),
            json!([1]),
            json!({"textDocument": {"uri": 5}}),
            json!({"textDocument": {"uri": "file:///absent"}, "position": {"line": 0, "character": 0}}),
        ] {
            assert!(editor.client.request(&method, params.clone()).is_err(), "{method}");
            editor.client.notify("textDocument/didChange", params);
        }
    }
    // The first range is backwards and begins inside the emoji, and the second lies past the end.
    let place = |line: u32, character: u32| json!({"line": line, "character": character});
    assert_eq!(
        editor
            .client
            .change(&uri, json!({"range": {"start": place(0, 7), "end": place(0, 1)}, "text": "x"}))
            .len(),
        0
    );
    let found = editor.client.change(
        &uri,
        json!({"range": {"start": place(99, 9), "end": place(999, 0)}, "text": "win when nope"}),
    );
    assert_eq!(found[0]["range"], json!({"start": place(1, 9), "end": place(1, 13)}));
}

#[test]
fn a_variant_is_checked_again_when_its_parent_changes() {
    let mut editor = Editor::new();
    let parent = "game \"P\" extends tron\nparam bonus = 1\nwin when bonus > 5\n";
    let (parent_uri, _) = editor.open("parent.rules", parent);
    let (child, found) =
        editor.open("child.rules", "game \"C\" extends \"parent.rules\"\noverride param bonus = 2\n");
    assert_eq!(found.len(), 0);

    editor.client.change(&parent_uri, json!({"text": parent.replace("bonus", "extra")}));
    assert_eq!(editor.client.diagnostics(&child)[0]["code"], "nothing-to-override");

    // Closing drops the unsaved text.
    editor.client.notify("textDocument/didClose", json!({"textDocument": {"uri": parent_uri}}));
    assert_eq!(editor.client.diagnostics(&child).len(), 0);

    editor.folder.write("parent.rules", format!("{parent}lose when nope\n"));
    editor.client.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    let inherited = &editor.client.diagnostics(&child)[0];
    assert_mentions(inherited["message"].as_str().unwrap(), &["parent.rules:4", "`nope`"]);
    assert_eq!(inherited["range"]["start"], json!({"line": 0, "character": 18}));
}

#[test]
fn two_spellings_of_a_uri_are_one_file() {
    let mut editor = Editor::new();
    let (uri, _) = editor.open("a b.rules", "game \"T\" extends tron\n");
    let other = uri.replace("a%20b.rules", "./%61 b.rules");
    editor.client.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": other, "version": 2}, "contentChanges": [{"text": "game"}]}),
    );
    assert_eq!(editor.client.diagnostics(&uri)[0]["code"], "syntax");
}

#[test]
fn a_file_that_was_never_saved_is_served() {
    let mut editor = Editor::new();
    let found = editor.client.open("untitled:Untitled-1", "game \"T\" extends tron\nwin when nope\n");
    assert_eq!((found.len(), &found[0]["code"]), (1, &json!("unknown-name")));
}

#[test]
fn the_exit_status_tells_whether_the_server_was_shut_down() {
    for shuts_down in [true, false] {
        let mut editor = Editor::new();
        if shuts_down {
            editor.client.request("shutdown", json!(null)).unwrap();
        }
        editor.client.notify("exit", json!(null));
        assert_eq!(editor.client.server.wait().unwrap().success(), shuts_down);
    }
}
