use gridlaw::{Cell, Dimension, Type, Value};

use crate::support::game;

const MINE: &str = r##"
game "Mine"
param depth = 2
terrain rock '#'
terrain floor '.'
player ann 'a'
player bob 'b'
board ["a.#" "#.b"]
stat pos = only(home)
stat gold = 0, min 0, max 9
stat facing = up
var pot = 7
layer heat = 0, max 3
priority quick > slow
turns simultaneous, 3 steps
action Dig(at in board, times in 1 to depth) {
  priority slow
  heat[at] += times
  gold += 1
  pot -= 1
}
action Walk(way: offset) {
  priority quick
  pos += way
}
action Ahead for bob = Walk(left)
end when pot == 0
score gold
"##;

#[test]
fn variables_have_types_dimensions_and_bounds() {
    let game = game(MINE);
    let described: Vec<_> = game
        .schema()
        .variables
        .iter()
        .map(|variable| {
            (
                variable.name.as_str(),
                &variable.ty,
                &variable.dimensions[..],
                variable.count,
                variable.min,
                variable.max,
                variable.is_fixed,
            )
        })
        .collect();
    let (seat, cell) = (&[Dimension::Seat][..], &[Dimension::Cell][..]);
    assert_eq!(
        described,
        [
            ("pos", &Type::Cell, seat, 2, None, None, false),
            ("gold", &Type::Int, seat, 2, Some(0), Some(9), false),
            ("facing", &Type::Offset, seat, 2, None, None, true),
            ("pot", &Type::Int, &[], 1, None, None, false),
            ("heat", &Type::Int, cell, 6, None, Some(3), false),
        ]
    );
}

#[test]
fn rows_have_owners_priorities_choices_and_numbers() {
    let game = game(MINE);
    let [dig, ahead] = &game.schema().rows[..] else { panic!("the game has two rows") };
    assert_eq!((&dig.owners[..], dig.priority, dig.numbers.clone()), (&[0, 1][..], 1, 0..12));
    assert_eq!(dig.choices, [("at".to_owned(), Type::Cell), ("times".to_owned(), Type::Int)]);
    assert_eq!(
        (ahead.family.as_str(), &ahead.owners[..], ahead.priority, ahead.numbers.clone()),
        ("Walk", &[1][..], 0, 12..13)
    );
    assert_eq!(game.schema().action_count(), 13);
}

#[test]
fn the_board_and_the_turns_are_described() {
    let game = game(MINE);
    let schema = game.schema();
    assert_eq!((schema.board_size(), schema.edges_wrap()), (Some((2, 3)), false));
    assert_eq!(schema.terrains[0].cells(), [Cell { row: 0, col: 2 }, Cell { row: 1, col: 0 }]);
    assert_eq!(
        (&schema.homes[1].characters[..], schema.homes[1].cells()),
        (&['b'][..], vec![Cell { row: 1, col: 2 }])
    );
    assert_eq!(schema.params, [("depth".to_owned(), Value::Int(2))]);
    assert_eq!(schema.priorities, ["quick", "slow"]);
    assert_eq!(
        (schema.turns_alternate, schema.steps_per_round, schema.has_score, schema.has_on_illegal),
        (false, 3, true, false)
    );
}
