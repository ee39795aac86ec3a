//! Games of chance.

use std::collections::HashMap;

use super::{assert_value, solve, strategy};
use crate::support::Workspace;

const GOAL: usize = 10;

/// The chance that the mover wins Pig, by the two scores and the turn's total, found by value iteration.
fn pig_chances() -> HashMap<[usize; 3], f64> {
    let mut chances: HashMap<[usize; 3], f64> = HashMap::new();
    for _ in 0..100 {
        for (own, other) in (0..GOAL * GOAL).map(|pair| (pair / GOAL, pair % GOAL)) {
            for total in 0..GOAL - own {
                let chance = |key: [usize; 3]| {
                    if key[0] + key[2] >= GOAL { 1.0 } else { *chances.get(&key).unwrap_or(&0.5) }
                };
                let safe: f64 = (2..=6).map(|die| chance([own, other, total + die])).sum();
                let roll = (safe + 1.0 - chance([other, own, 0])) / 6.0;
                let hold = if total > 0 { 1.0 - chance([other, own + total, 0]) } else { 0.0 };
                chances.insert([own, other, total], roll.max(hold));
            }
        }
    }
    chances
}

#[test]
fn pig_agrees_with_value_iteration() {
    let pig = format!(
        "game \"Pig\"
        player a
        player b
        turns alternate
        stat points = 0
        var total = 0
        action Roll {{
          let die = random(1 to 6)
          total = if die == 1 then 0 else total + die
          if points + total >= {GOAL} {{ win }}
          if die > 1 {{ again }}
        }}
        action Hold {{
          when total > 0
          points += total
          total = 0
        }}"
    );
    assert_value(&solve(&pig), 2.0 * pig_chances()[&[0, 0, 0]] - 1.0);
}

/// The second die is thrown only after a 1 of 2, so the four outcomes are not equally likely.
#[test]
fn outcomes_are_weighed_by_their_probabilities() {
    let solution = solve(
        "game \"Dice\"
        player solo
        action Risk { if random(1 to 2) == 2 or random(1 to 3) == 3 { win } else { lose } }
        action Pass { draw }",
    );
    assert_value(&solution, 1.0 / 3.0);
    assert_eq!(strategy(&solution, "solo"), [("Risk".to_owned(), 1.0)]);
}

const CARD: &str = "game \"Card\"
    player solo
    var card = random(1 to 4)
    action Play { if card == 4 { win } else { lose } }
    action Fold { draw }";

#[test]
fn a_random_start_is_averaged_unless_a_script_fixes_it() {
    let solution = solve(CARD);
    assert_value(&solution, 0.25);
    assert_eq!((solution["starts"].as_u64(), solution["strategy"].to_string()), (Some(4), "{}".to_owned()));

    let workspace = Workspace::new();
    workspace.write("card.rules", CARD);
    workspace.write("four.match", "play \"card.rules\"\ngiven card = 4\n");
    assert_value(&workspace.run(&["solve", "card.rules", "--from", "four.match", "--json"]).json(), 1.0);
}

/// A player who saw the coin before the second step would always win.
#[test]
fn a_plan_cannot_depend_on_a_draw_within_its_round() {
    let solution = solve(
        "game \"Blind\"
        player solo
        turns simultaneous, 2 steps
        var coin = 0
        action Toss {
          when step == 1
          coin = min(random(1 to 3), 2)
        }
        action Call(side in 1 to 2) {
          when step == 2
          if side == coin { win } else { lose }
        }",
    );
    assert_value(&solution, 1.0 / 3.0);
    assert_eq!(strategy(&solution, "solo"), [("Toss Call(2)".to_owned(), 1.0)]);
}
