//! Columns line up whatever the script of the names in them.
//!
//! Each test runs a command twice: with names in CJK, with combining marks or with emoji, and with ASCII
//! names that take as many columns of a terminal. The outputs must differ in nothing but the names.

use crate::support::Workspace;

/// Each name, and its ASCII stand-in.
const NAMES: [(&str, &str); 8] = [
    ("红方大将军", "Redgeneral"),
    ("q\u{308}x\u{302}", "Qx"),
    ("体力值", "Health"),
    ("全力攻击", "Strikeit"),
    ("ぼうぎょ", "Guarding"),
    ("威力", "Powr"),
    ("🐍🐍🐍", "Snakes"),
    ("👩\u{200d}🚀", "Zz"),
];

const RULES: &str = "game \"🐍🐍🐍\"
param 威力 = 2
param mana = 9
board 2 by 3
player 红方大将军 'a' { pos = (0, 0) }
player q\u{308}x\u{302} 'b' { pos = (1, 2) }
turns alternate
stat pos: cell
stat 体力值 = 6
stat mp = mana
action 全力攻击 {
  cost mp: 1
  foe.体力值 -= 威力
}
action ぼうぎょ {
  cost 体力值: 1
  mp += 1
}
lose when 体力值 <= 0
";

const SCRIPT: &str =
    "play \"🐍🐍🐍.rules\"\n红方大将军: 全力攻击 ぼうぎょ\nq\u{308}x\u{302}: ぼうぎょ 全力攻击\n";

fn in_ascii(text: &str) -> String {
    NAMES.iter().fold(text.to_owned(), |text, (name, stand_in)| text.replace(name, stand_in))
}

/// The output of `command`, with every name in the command and its files written by `spell`.
fn output(command: &str, spell: fn(&str) -> String) -> String {
    let workspace = Workspace::new();
    workspace.write(&spell("🐍🐍🐍.rules"), spell(RULES));
    workspace.write("m.match", spell(SCRIPT));
    let ran = workspace.shell(&spell(command));
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.stdout + &ran.stderr
}

#[track_caller]
fn assert_lines_up(command: &str) {
    let (wide, ascii) = (output(command, str::to_owned), output(command, in_ascii));
    assert_ne!(wide, ascii, "`{command}` shows no name");
    assert_eq!(in_ascii(&wide), ascii, "`{command}` gave\n{wide}");
}

#[test]
fn in_the_action_table() {
    assert_lines_up("gridlaw table 🐍🐍🐍.rules");
}

#[test]
fn in_the_summary_explanation_and_animation_of_a_match() {
    assert_lines_up("gridlaw run m.match --explain");
    assert_lines_up("gridlaw run m.match --animate");
    assert_lines_up("gridlaw play 🐍🐍🐍.rules random random --seed 1");
}

#[test]
fn on_the_screen_of_a_human_player() {
    assert_lines_up("yes 1 | gridlaw play 🐍🐍🐍.rules human human --seed 1");
}

#[test]
fn in_the_standings_of_a_tournament() {
    assert_lines_up(
        "gridlaw arena 🐍🐍🐍.rules 👩\u{200d}🚀=random 红方大将军=random plain=random --games 4",
    );
}

#[test]
fn in_balance_reports() {
    for arguments in ["", "tic_tac_toe", "--sweep 威力=1..3", "--sweep 威力=1..2 --sweep mana=8..9"] {
        assert_lines_up(&format!("gridlaw balance 🐍🐍🐍.rules {arguments} --games 50 --no-bias-check"));
    }
}

#[test]
fn in_the_results_of_a_benchmark() {
    // The figures vary from run to run, so only the labels and the padding after them are compared.
    assert_lines_up("gridlaw bench 🐍🐍🐍.rules --seconds 0.01 | grep ' wins' | tr -d '0-9'");
}

#[test]
fn in_a_recording() {
    // The digest depends on the names, so only the lines of actions are compared.
    assert_lines_up(
        "gridlaw play 🐍🐍🐍.rules random random --seed 1 --record r.match > summary && grep ': ' r.match",
    );
}

/// A mark is one character, so a wide one has no ASCII stand-in, and this test states the board itself.
#[test]
fn on_a_board_with_wide_marks() {
    let workspace = Workspace::new();
    workspace.write(
        "wide.rules",
        r#"game "Wide"
board [
  "将.山"
  ".山b"
]
terrain hill '山'
terrain plain '.'
player red '将'
player blue 'b'
stat pos = only(home)
action Wait {}
"#,
    );
    workspace.write("m.match", "play \"wide.rules\"\nred: Wait\nblue: Wait\n");
    let board = ["      0  1  2", "   0  将 .  山", "   1  .  山 B", ""].join("\n");
    let summary = workspace.run(&["run", "m.match"]).success();
    assert!(summary.contains(&board), "{summary}");
}
