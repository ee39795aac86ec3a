use serde_json::json;

use super::Editor;
use super::client::position;

const VARIANT: &str = "game \"Trial\" extends squads\n";

/// The labels that are offered at `^`, best first.
fn offered(editor: &mut Editor, name: &str, marked: &str) -> Vec<String> {
    // The file is sound before its last lines are typed.
    let (uri, _) =
        editor.open(name, marked.lines().next().filter(|line| !line.contains('^')).unwrap_or_default());
    editor.client.change(&uri, json!({"text": marked.replace('^', "")}));
    let params =
        json!({"textDocument": {"uri": uri}, "position": position(marked, marked.find('^').unwrap())});
    let mut items =
        editor.client.request("textDocument/completion", params).unwrap().as_array().unwrap().clone();
    items.sort_by_key(|item| item["sortText"].to_string());
    items.iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_context_offers_what_can_stand_there() {
    let mut editor = Editor::new();
    for (line, present, absent) in [
        ("^", "action", "when"),
        ("override ^", "def", "open"),
        ("override def ^", "open", "hp"),
        ("remove action ^", "Mend", "open"),
        ("turns ^", "alternate", "open"),
        ("on ^", "stuck", "open"),
        ("stat best: ^", "unit", "knight"),
        ("param p = ^", "rock", "squad"),
        ("show rock as ^", "gray", "hp"),
        ("action A {\n  ^\n}", "hurt", "rock"),
        ("action A {\n  ^", "when", "action"),
        ("action A { cost ^", "squad", "rock"),
        ("action A(u in squad) {\n  when ^\n}", "u", "random"),
        ("action A(u in squad) {\n  if u.^\n}", "health", "hp"),
        ("action A(u in squad) {\n  if distance(foe.^ {\n  }\n}", "pos", "health"),
        ("action A(u in squad) {\n  let here = pos[u]\n  hp[u] += here.r^\n}", "row", "pos"),
        ("action A(u in ^", "squad", "hurt"),
        ("def d = any(x in unit: x.^", "reach", "pos"),
        ("def d = if ^", "open", "hurt"),
        ("after step {\n  for p in ^\n}", "alive", "foes"),
        ("lose when not can(^", "Walk", "open"),
        ("test \"t\" {\n  ^\n}", "red", "hp"),
        ("test \"t\" {\n  red: Done ^\n}", "Walk", "hp"),
        ("test \"t\" {\n  red: Walk(^\n}", "archer", "Walk"),
        ("test \"t\" {\n  set knight.^\n}", "health", "pos"),
        ("test \"t\" {\n  expect blue.^\n}", "squad", "rock"),
        ("extend ^", "action", "stat"),
        ("remove ^", "stat", "game"),
        ("after ^", "round", "open"),
        ("override show ^", "rock", "open"),
        ("stat t = 0, ^", "max", "open"),
        ("stat t: set of ^", "unit", "int"),
        ("extend kind unit {\n  mage { pace = 1, ^ }\n}", "health", "hp"),
        ("layer mud\ndef d = where(^", "mud", "hp"),
        ("layer mud\ndef d = where(^", "mud", "not"),
        ("def d = foe.action is ^", "not", "if"),
        ("action A {\n  when may_act ^\n}", "in", "hp"),
        ("action A {\n  when true and\n    ^\n}", "rock", "hurt"),
        ("action A {\n  if true { again } ^\n}", "else", "rock"),
        ("action A {\n  if true {\n    ^\n  }\n}", "again", "cost"),
        ("extend every action {\n  ^\n}", "afterwards", "else"),
        ("after step {\n  ^\n}", "for", "when"),
        ("test \"t\" {\n  given ^\n}", "red", "knight"),
        ("test \"t\" {\n  red: Done !^\n}", "resign", "Walk"),
    ] {
        let labels = offered(&mut editor, "trial.rules", &format!("{VARIANT}{line}\n"));
        let has = |label: &str| labels.iter().any(|offered| offered == label);
        assert!(has(present) && !has(absent), "{line}: {labels:?}");
    }
}

#[test]
fn names_of_the_wanted_type_come_first() {
    let mut editor = Editor::new();
    let mut first = |line: &str, count: usize| {
        offered(&mut editor, "trial.rules", &format!("{VARIANT}{line}\n"))[..count].to_vec()
    };
    assert_eq!(first("action A { hurt(foe, ^", 3), ["archer", "healer", "knight"]);
    assert_eq!(first("action A(u in squad) { when knight.pace > ^", 2), ["hp", "abs"]);
    assert_eq!(first("action A(u in squad) { when ^.pace > 0 }", 1), ["u"]);
    assert_eq!(first("action A { hurt(^, knight, 1) }", 4), ["blue", "red", "foe", "me"]);
    assert_eq!(
        first("def d = knight in ^", 7),
        ["archer", "healer", "knight", "may_act", "may_walk", "squad", "unit"]
    );
}

/// The server reads the manual's tables, so this fails if a row is missing or a table's headings change.
#[test]
fn every_built_in_name_comes_with_the_manuals_words() {
    let mut editor = Editor::new();
    for (game, line) in [
        ("chess", "action A { let x = ^ }"),
        ("hex", "action A { let x = ^ }"),
        ("chess", "stat s: ^"),
        ("chess", "test \"t\" { white: !^ }"),
    ] {
        let marked = format!("game \"T\" extends {game}\n{line}\n");
        let items = editor.ask("a.rules", &marked, "completion", json!({})).unwrap();
        assert!(items.as_array().unwrap().len() > 5, "{line}");
        for item in items.as_array().unwrap() {
            assert_ne!(item["documentation"]["value"], "", "{}", item["label"]);
        }
    }
}

#[test]
fn a_script_is_offered_games_and_each_players_own_actions() {
    let mut editor = Editor::new();
    assert!(offered(&mut editor, "a.match", "play ^").contains(&"tron".to_owned()));
    let squares = offered(&mut editor, "c.match", "play chess\nwhite: Move(e2, ^");
    assert_eq!((squares.len(), squares[0].as_str(), squares[63].as_str()), (64, "a1", "h8"));
    let actions = offered(&mut editor, "b.match", "play battle\nsecond: ^");
    assert!(
        actions.contains(&"PoisonPowder".to_owned()) && !actions.contains(&"WindScar".to_owned()),
        "{actions:?}"
    );
}

#[test]
fn nothing_is_offered_in_a_comment_a_text_or_a_number() {
    let mut editor = Editor::new();
    for marked in ["// ac^", "game \"Tr^ial\"", "game \"Tr^", "param p = 1^"] {
        assert_eq!(offered(&mut editor, "a.rules", marked), [""; 0], "{marked}");
    }
}

#[test]
fn signature_help_marks_the_argument_that_is_being_written() {
    let mut editor = Editor::new();
    for (line, label, active) in [
        ("action A { hurt(foe, only(squad), ^", "hurt(p: player, u: unit, damage: int)", 2),
        ("def d = distance((0, ^", "distance(a, b)", 0),
        ("def d = count(^", "count(DOMAIN)", 0),
        ("def d = count(u in squad: ^", "count(x in DOMAIN: condition)", 0),
        ("def d = flood(rock, open, ^", "flood(from, through, ways)", 2),
        ("def d = ray((0, 1), up, ^", "ray(from, way, through)", 2),
        ("test \"t\" { red: Mend(^", "Mend(friend in squad - healer)", 0),
    ] {
        let help = editor.ask("a.rules", &format!("{VARIANT}{line}\n"), "signatureHelp", json!({})).unwrap();
        let signature = &help["signatures"][help["activeSignature"].as_u64().unwrap() as usize];
        assert_eq!(
            (&signature["label"], &help["activeParameter"]),
            (&json!(label), &json!(active)),
            "{line}"
        );
    }
}
