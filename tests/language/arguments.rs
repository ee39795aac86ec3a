//! The arguments of played actions are constant expressions.

use gridlaw::{Game, Options, Source};

const RULES: &str = r#"
game "Arguments"
board [
    "a.#"
    "..."
]
terrain floor '.'
terrain wall '#'
player ann 'a'
player bob
param far = 4
stat left = 0
var rows = 0
def twice(n: int) = 2 * n
def farther = far + 1
def corner = only(wall)
def spent = ann.left
action Go(n in -9 to 20) {
    left += n
    rows += 1
}
action Put(at in board) { }
action Turn(way in sides) { }
action Pick(who in players) { }
end when rows > 5
"#;

fn read(options: Options, text: &str) -> Result<String, String> {
    let game = Game::from_source(&Source::new("arguments.rules", RULES), &options).unwrap();
    match game.action(0, text) {
        Ok(action) => Ok(game.action_name(action)),
        Err(error) => Err(error.diagnostics()[0].message().to_owned()),
    }
}

#[test]
fn any_constant_expression_is_an_argument() {
    for (written, meant) in [
        ("Go(6 / 2)", "Go(3)"),
        ("Go(7 % 4 - max(1, 5))", "Go(-2)"),
        ("Go(if far > 3 then twice(farther) else 0)", "Go(10)"),
        ("Go(sum(n in 1 to 4: n) + count(floor))", "Go(14)"),
        ("Put(corner + down)", "Put((1, 2))"),
        ("Put((far / 4, cols - 1))", "Put((1, 2))"),
        ("Turn(2 * up + down)", "Turn(up)"),
        ("Pick(bob.foe)", "Pick(ann)"),
    ] {
        assert_eq!(read(Options::new(), written).as_deref(), Ok(meant), "{written}");
    }
}

#[test]
fn an_argument_sees_the_settings_and_the_map() {
    assert_eq!(read(Options::new().set("far=8"), "Go(farther)").as_deref(), Ok("Go(9)"));
    let map = Source::new("map", "a.\n..\n#.\n");
    assert_eq!(read(Options::new().map(map), "Put(corner)").as_deref(), Ok("Put((2, 0))"));
}

#[test]
fn a_variable_does_not_hide_the_words_that_recordings_use() {
    assert_eq!(read(Options::new(), "Turn(left)").as_deref(), Ok("Turn(left)"));
    assert_eq!(read(Options::new(), "Turn(LEFT)").as_deref(), Ok("Turn(left)"));
    assert_eq!(read(Options::new(), "Go(rows)").as_deref(), Ok("Go(2)"));
}

#[test]
fn an_argument_that_is_no_constant_is_refused() {
    for (written, message) in [
        ("Go(spent)", "`spent` can change during a match, but a constant is needed here"),
        ("Go(random(1 to 3))", "`random(1 to 3)` draws at random, which is not allowed here"),
        ("Go(fra)", "there is nothing called `fra`"),
        ("Go(1 / 0)", "division by zero"),
        ("Put((7, 7))", "`Put((7, 7))` is never legal: (7, 7) is not in `board`"),
    ] {
        assert_eq!(read(Options::new(), written), Err(message.to_owned()), "{written}");
    }
}
