//! The judge's format: the known cases, and the rulings where the problem is silent.

use serde_json::{Value, json};

use crate::support::{RunOutput, Workspace};
use crate::support::{assert_mentions, assert_refused, read};

/// The fighters meet at (1, 1), and the first wins with 100 HP and 90 MP.
const KNOCKOUT: &str = "1 1 1
Jab 100 10 ... .#. ...
Poke 5 5 ... .#. ...
MoveRight Jab Guard
DoubleLeft EnergyUp Guard
";
const KNOCKOUT_ANSWER: &str = "Case #1: The first role wins. 100 90\n";

fn judge(cases: &[&str]) -> RunOutput {
    Workspace::new().run_with_input(&["judge"], format!("{}\n{}", cases.len(), cases.concat()))
}

#[test]
fn the_known_cases_get_the_known_answers() {
    let workspace = Workspace::new();
    for name in ["sample", "sample_one_line", "generated", "generated_overspending"] {
        workspace.write("cases.in", read(&format!("tests/data/battle/{name}.in")));
        let ran = workspace.run(&["judge", "cases.in"]);
        assert_eq!(ran.stderr.is_empty(), name != "generated_overspending", "{name}: {}", ran.stderr);
        let answers = read(&format!("tests/data/battle/{name}.out"));
        assert_eq!(ran.success().trim_end(), answers.trim_end(), "{name}");
    }
}

#[test]
fn the_library_judges_too() {
    let (game, mut output) = (gridlaw::Game::load("battle").unwrap(), Vec::new());
    let warnings = gridlaw::judge(&game, format!("1 {KNOCKOUT}").as_bytes(), &mut output).unwrap();
    assert!(warnings.is_empty());
    assert_eq!(output, KNOCKOUT_ANSWER.as_bytes());
}

#[test]
fn json_gives_a_line_for_each_case() {
    let output =
        Workspace::new().run_with_input(&["judge", "-", "--json"], read("tests/data/battle/sample.in"));
    let lines: Vec<Value> =
        output.success().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let win = json!({"case": 1, "result": "win", "winner": "first", "hp": 70, "mp": 15});
    let draw = json!({"case": 2, "result": "draw", "winner": null, "hp": null, "mp": null});
    assert_eq!(lines, [win, draw]);
}

#[test]
fn any_white_space_separates_words() {
    let scattered = KNOCKOUT.replace('\n', " ").replace(' ', "\r\n\t");
    assert_eq!(judge(&[&scattered]).success(), KNOCKOUT_ANSWER);
}

#[test]
fn a_range_is_not_mirrored_for_the_second_player() {
    let case = "1 1 1  Jab 0 0 ... ... ...  Lunge 100 10 ... #.. ...
        MoveRight EnergyUp Guard  MoveLeft Lunge Guard";
    assert_eq!(judge(&[case]).success(), "Case #1: The second role wins. 100 90\n");
}

#[test]
fn too_little_mp_wastes_the_action_with_a_warning() {
    let ran = judge(&[&KNOCKOUT.replace("Poke 5 5", "Poke 5 101").replace("EnergyUp", "Poke")]);
    assert_mentions(&ran.stderr, &["warning", "case 1", "`Poke` is wasted", "101 mp", "has 100"]);
    assert_eq!(ran.success(), KNOCKOUT_ANSWER);
}

#[test]
fn rounds_after_the_end_are_read_and_ignored() {
    let longer = KNOCKOUT.replacen('1', "2", 1) + "Heal Heal Heal Poke Poke Poke\n";
    let ran = judge(&[&longer, KNOCKOUT]);
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.success(), format!("{KNOCKOUT_ANSWER}Case #2: The first role wins. 100 90\n"));
}

#[test]
fn players_with_a_skill_of_one_name_each_use_their_own() {
    let case = KNOCKOUT.replace("Poke", "Jab").replace("EnergyUp", "Jab");
    assert_eq!(judge(&[&case]).success(), "Case #1: The first role wins. 95 90\n");
}

#[test]
fn a_skill_may_be_named_like_a_word_of_the_language() {
    for name in ["Move", "max", "Skill", "if", "hp", "first"] {
        assert_eq!(judge(&[&KNOCKOUT.replace("Jab", name)]).success(), KNOCKOUT_ANSWER, "{name}");
    }
}

#[test]
fn values_beyond_the_problems_bounds_are_accepted() {
    let skills: String =
        (0..8).map(|index| format!("{}{index} 5000 10 ... .#. ...\n", "Long".repeat(9))).collect();
    let waiting = "Guard ".repeat(6 * 39);
    let case =
        format!("40 8 0 {skills} {waiting} MoveRight {}7 Guard DoubleLeft Guard Guard", "Long".repeat(9));
    assert_eq!(judge(&[&case]).success(), KNOCKOUT_ANSWER);
}

#[test]
fn a_faulty_case_is_pointed_at_and_earlier_answers_are_kept() {
    let faults = [
        (KNOCKOUT.replace("Jab 100", "Jab 1"), "no result", "<stdin>:11:21"),
        (KNOCKOUT.replace("EnergyUp", "Dance"), "`Dance`", "<stdin>:11:12"),
        (KNOCKOUT.replace("EnergyUp", "Jab"), "the other player's skill", "<stdin>:11:12"),
        (KNOCKOUT.replace("EnergyUp Guard", "EnergyUp"), "the input ends", "<stdin>:11:12"),
        (KNOCKOUT.replace("Poke", "Heal"), "`Heal` is already the name of a common action", "<stdin>:9:1"),
        (KNOCKOUT.replace("5 5", "5 five"), "`five`", "<stdin>:9:8"),
    ];
    for (case, problem, place) in faults {
        let ran = judge(&[KNOCKOUT, &case]);
        assert_refused(&ran, &["in case 2", problem, place]);
        assert_eq!(ran.stdout, KNOCKOUT_ANSWER);
    }
}

#[test]
fn rules_without_skills_are_refused() {
    assert_refused(
        &Workspace::new().run_with_input(&["judge", "--rules", "tron"], "0"),
        &["unfit-rules", "Skill"],
    );
}
