use serde_json::json;

use super::Editor;

#[test]
fn a_mistake_in_one_of_many_test_setups_is_reported_after_a_pause() {
    let test = |length: usize, column: &str| {
        format!("test \"{length} in a line\" {{\n  set length = {length}\n  x: Drop({column})\n}}\n")
    };
    let text = |column| {
        format!("game \"Mine\" extends connect_four\n{}{}{}", test(2, "0"), test(3, "0"), test(5, column))
    };
    let mut editor = Editor::new();
    let (uri, at_first) = editor.open("mine.rules", &text("0"));
    assert!(at_first.is_empty());

    let at_once = editor.client.change(&uri, json!({"text": text("0, 1")}));
    assert!(at_once.is_empty());

    let after_a_pause = editor.client.diagnostics(&uri);
    assert_eq!(after_a_pause.len(), 1);
    assert_eq!(after_a_pause[0]["range"]["start"]["line"], 11);
}
