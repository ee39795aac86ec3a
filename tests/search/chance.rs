//! The search weighs random draws by their odds, reacts to those that it has seen, and cannot foresee any.

use super::play_command::{PlayCommand, share, stats, wins};

#[test]
fn the_gamble_with_the_better_odds_is_taken() {
    // Two dice make 7 or more in 21 of 36 throws, and 8 or more in 15. A coin lies between.
    let command = PlayCommand::with_rules(
        "param needed = 7
         player p
         stat throws = 0
         turns alternate
         action Coin { if random(0 to 1) == 1 { win } else { lose } }
         action Throw {
           throws = 1
           if random(1 to 6) + random(1 to 6) >= needed { win } else { lose }
         }",
    );
    for (needed, throws) in [(7, 1), (8, 0)] {
        let results = command.play(&format!("mcts:iterations=5000 --set needed={needed}"), 10);
        assert_eq!(stats(&results, "p", "throws"), [throws; 10]);
    }
}

#[test]
fn each_outcome_of_a_draw_gets_its_own_answer() {
    // `Look` always leads to a win. A search that mixed up the cards would rate it at one in four, and gamble.
    let command = PlayCommand::with_rules(
        "player p
         var card = 0
         turns alternate
         action Gamble {
           when card == 0
           if random(1 to 10) <= 6 { win } else { lose }
         }
         action Look {
           when card == 0
           card = random(1 to 4)
         }
         action Name(guess in 1 to 4) {
           when card != 0
           if guess == card { win } else { lose }
         }",
    );
    assert_eq!(wins(&command.play("mcts", 20), "p"), 20);
}

#[test]
fn a_coin_cannot_be_foretold() {
    for turns in ["turns alternate", "turns simultaneous, 2 steps"] {
        let command = PlayCommand::with_rules(&format!(
            "player p
             stat right = 0
             {turns}
             action Guess(side in 0 to 1) {{ if random(0 to 1) == side {{ right += 1 }} }}
             end when step >= 20
             score right"
        ));
        // Of the 400 guesses, 200 are expected to be right, with a standard deviation of 10.
        let right: i64 = stats(&command.play("mcts:iterations=50", 20), "p", "right").iter().sum();
        assert!((165..=235).contains(&right), "{turns}: {right}");
    }
}

#[test]
fn a_draw_within_a_round_is_not_known_to_the_plan() {
    // A blind guess at the card wins 25%, and so the sure 50% is better.
    let command = PlayCommand::with_rules(
        "player p
         stat guesses = 0
         var card = 0
         turns simultaneous, 2 steps
         action Deal {
           when step == 1
           card = random(1 to 4)
         }
         action Toss {
           when step == 1
           if random(0 to 1) == 1 { win } else { lose }
         }
         action Name(guess in 1 to 4) {
           when step == 2
           guesses += 1
           if guess == card { win } else { lose }
         }",
    );
    assert_eq!(share(&stats(&command.play("mcts", 20), "p", "guesses"), 0), 1.0);
}
