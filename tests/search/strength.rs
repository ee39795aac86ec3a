//! A few seeded matches of each shipped game against `random`, from every seat.

use super::play_command::{PlayCommand, wins};

/// How many matches the agent wins, when it plays some as each of `players`.
fn wins_as(game: &str, players: &[&str], agent: &str, matches_each: u64) -> usize {
    let wins_in_seat = |seat: usize| {
        let mut agents = vec!["random"; players.len()];
        agents[seat] = agent;
        wins(&PlayCommand::shipped(game).play(&agents.join(" "), matches_each), players[seat])
    };
    (0..players.len()).map(wins_in_seat).sum()
}

#[test]
fn it_wins_at_tron() {
    assert!(wins_as("tron", &["r", "g"], "mcts", 5) >= 9);
}

#[test]
fn it_wins_most_matches_of_four() {
    assert!(wins_as("tron_four", &["r", "g", "b", "y"], "mcts:iterations=300", 2) >= 6);
    assert!(wins_as("snake", &["red", "green", "blue", "yellow"], "mcts:iterations=200", 1) >= 3);
}

#[test]
fn it_wins_the_battle() {
    assert_eq!(wins_as("battle", &["first", "second"], "mcts:iterations=300", 1), 2);
}

#[test]
fn it_wins_the_board_games() {
    assert_eq!(wins_as("connect_four", &["x", "o"], "mcts", 3), 6);
    assert_eq!(wins_as("breakthrough", &["black", "white"], "mcts:iterations=300", 1), 2);
    assert_eq!(wins_as("reversi", &["black", "white"], "mcts:iterations=100", 1), 2);
}

#[test]
fn it_learns_which_stat_to_go_for_where_random_matches_are_long() {
    // A pull is lost in the noise of the hundreds of steps that the rope takes to drift to one end.
    let command = PlayCommand::with_rules(
        "player a { way = 1 }
         player b { way = -1 }
         stat way = 0
         var rope = 0
         turns simultaneous
         action Pull(force in -1 to 1) { rope += force * way }
         win when rope * way >= 25",
    );
    for result in command.play("mcts:iterations=300 random", 4) {
        // Pulling at every step takes 25 steps on average, and random play about 470.
        assert_eq!(result["winner"], "a");
        assert!(result["steps"].as_u64().unwrap() < 50, "{result}");
    }
}
