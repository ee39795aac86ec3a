use serde_json::json;

use super::Editor;

/// A file whose three tests each have a setting of their own.
fn many_setups(last_arguments: &str) -> String {
    let test = |length: usize, arguments: &str| {
        format!("test \"{length} in a line\" {{\n  set length = {length}\n  x: Drop({arguments})\n}}\n")
    };
    format!("game \"Mine\" extends connect_four\n{}{}{}", test(2, "0"), test(3, "0"), test(5, last_arguments))
}

#[test]
fn a_mistake_in_one_of_many_test_setups_is_reported_after_a_pause() {
    let mut editor = Editor::new();
    let (uri, at_first) = editor.open("mine.rules", &many_setups("0"));
    assert!(at_first.is_empty());

    let at_once = editor.client.change(&uri, json!({"text": many_setups("0, 1")}));
    assert!(at_once.is_empty());

    let after_a_pause = editor.client.diagnostics(&uri);
    assert_eq!(after_a_pause.len(), 1);
    assert_eq!(after_a_pause[0]["range"]["start"]["line"], 11);
}

#[test]
fn a_test_can_be_run_straight_after_a_keystroke() {
    let mut editor = Editor::new();
    let (uri, _) = editor.open("mine.rules", &many_setups("0"));
    editor.client.change(&uri, json!({"text": many_setups("1")}));

    let run_the_last = json!({"command": "gridlaw.runTest", "arguments": [uri, 2]});
    assert_eq!(editor.client.request("workspace/executeCommand", run_the_last), Ok(json!({"passed": true})));
}
