//! Budgets, huge games, and rules that fail.

use super::play_command::{PlayCommand, wins};

#[test]
fn a_number_of_iterations_gives_the_same_match_everywhere() {
    let mut matches = String::new();
    for game in ["connect_four", "battle", "tron"] {
        let command = PlayCommand::shipped(game);
        command.run("mcts:iterations=100 mcts:iterations=50 --max-steps 9 --record out.match", 7).success();
        let recording = std::fs::read_to_string(command.workspace.path().join("out.match")).unwrap();
        let is_plays = |line: &&str| line.split(' ').next().is_some_and(|word| word.ends_with(':'));
        matches.extend(recording.lines().filter(is_plays).map(|line| format!("{game} {line}\n")));
    }
    insta::assert_snapshot!(matches);
}

#[test]
fn nothing_is_searched_that_is_forced_or_proven() {
    // With this budget, any search that went on would outlast the test.
    let forced = PlayCommand::with_rules("player p\nturns alternate\naction Wait { }\nwin when step == 5000");
    assert_eq!(wins(&forced.play("mcts:ms=1000000000", 1), "p"), 1);
    let won = PlayCommand::with_rules("player p\nturns alternate\naction Wait { }\naction Win { win }");
    assert_eq!(wins(&won.play("mcts:ms=1000000000", 1), "p"), 1);
}

#[test]
fn the_clock_stops_a_playout() {
    // A whole playout would come to a rule that fails, after billions of operations.
    // The match itself stops before that, since the person at `b` has no input.
    let command = PlayCommand::with_rules(
        "player a
         player b
         var noise = 1
         turns alternate
         action Begin(way in 1 to 2) for a { }
         action Work for b {
           for i in 1 to 2000 { for j in 1 to 1000 { noise = (noise * 31 + i + j) % 1000003 } }
           noise += 1 / (900 - step)
           again
         }
         win when noise < 0",
    );
    let result = command.run("mcts:ms=5 human", 0).json();
    assert_eq!(result["steps"], 1);
}

#[test]
fn one_good_action_is_found_among_tens_of_thousands() {
    let command = PlayCommand::with_rules(
        "player p
         turns alternate
         action Guess(number in 1 to 30000) { if number == 12345 { win } else { lose } }",
    );
    assert_eq!(wins(&command.play("mcts:iterations=100000", 2), "p"), 2);
    assert_eq!(command.run("mcts:ms=1", 0).json()["steps"], 1);
}

#[test]
fn a_playout_does_not_go_on_for_ever() {
    // `Gamble` decides the match. After `Wait` the match never ends, and a rule fails in step 5,000.
    let command = PlayCommand::with_rules(
        "player p
         stat noise = 0
         turns alternate
         action Gamble {
           when step == 1
           if random(1 to 10) > 1 { win } else { lose }
         }
         action Wait { noise = 1 / (5000 - step) }",
    );
    assert_eq!(command.run("mcts:iterations=100", 0).json()["steps"], 1);
}

#[test]
fn a_rule_that_fails_in_look_ahead_is_reported_as_such() {
    let command = PlayCommand::with_rules(
        "player p
         stat total = 0
         turns alternate
         action Add(amount in 1 to 2) { total += amount / (3 - step) }
         win when step == 5",
    );
    let ran = command.run("mcts", 0);
    assert_eq!(ran.status, 1);
    assert!(ran.stderr.contains("as `mcts` looked ahead: in step 3"), "{}", ran.stderr);
}

#[test]
fn a_rule_that_fails_only_on_a_foreseen_state_is_no_error() {
    // Both players always pay in, so the pot is 1 only in the state that one player foresees while planning.
    let command = PlayCommand::with_rules(
        "player a
         player b
         var pot = 0
         turns simultaneous, 2 steps
         action Pay(coin in 1 to 2) {
           when coin / (pot - 1) < 9
           pot += 1
         }
         on illegal { }
         draw when round == 3",
    );
    assert_eq!(command.run("mcts mcts", 0).json()["result"], "draw");
}
