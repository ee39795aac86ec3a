use serde_json::json;

use super::{Editor, apply};

/// The file after its first error's fix, if it is offered one.
fn fixed(editor: &mut Editor, text: &str) -> Option<String> {
    let (uri, diagnostics) = editor.open("trial.rules", text);
    let params = json!({"textDocument": {"uri": uri}, "range": diagnostics[0]["range"], "context": {"diagnostics": []}});
    let actions = editor.client.request("textDocument/codeAction", params).unwrap();
    Some(apply(text, &actions.get(0)?["edit"]["changes"][&uri]))
}

#[test]
fn a_fix_gives_the_file_that_was_meant() {
    let mut editor = Editor::new();
    for (wrong, right) in [
        (
            "win when hpp > 1 and foe.hp > hpp + hpp * hpp * hpp",
            "win when hp > 1 and foe.hp > hp + hp * hp * hp",
        ),
        ("param block = 1", "override param block = 1"),
        ("acton A { priority move }", "action A { priority move }"),
        ("action A { priority mvoe }", "action A { priority move }"),
        ("after atack { }", "after attack { }"),
        ("remove action Hael", "remove action Heal"),
        ("test \"é 😀\" { first: Gaurd }", "test \"é 😀\" { first: Guard }"),
    ] {
        let file = |line: &str| format!("game \"T\" extends battle\r\n{line}\r\n");
        assert_eq!(fixed(&mut editor, &file(wrong)), Some(file(right)));
    }
}

#[test]
fn a_suggestion_that_would_only_give_another_error_is_not_offered() {
    assert_eq!(fixed(&mut Editor::new(), "game \"T\" extends battle\nwin when poss > 1\n"), None);
}
