//! What the agent plays for: wins, ranks, scores and speed.

use super::play_command::{PlayCommand, stats, wins};

#[test]
fn a_solitaire_game_is_played_for_score_but_not_lost_for_it() {
    let command = PlayCommand::with_rules(
        "param unit = 1
         player p
         stat total = 0
         turns alternate
         action Add(amount in 1 to 6) { total += amount }
         lose when total > 21
         end when step >= 4
         score total * unit - 500",
    );
    for unit in [1, 1_000_000] {
        assert_eq!(stats(&command.play(&format!("mcts --set unit={unit}"), 5), "p", "total"), [21; 5]);
    }
}

#[test]
fn a_score_counts_where_every_match_is_lost() {
    let command = PlayCommand::with_rules(
        "player p
         stat total = 0
         turns alternate
         action Add(amount in 0 to 3) { total += amount }
         lose when step >= 8
         score total",
    );
    // The best possible total is 24, and random play makes 12 on average.
    let totals = stats(&command.play("mcts:iterations=5000", 10), "p", "total");
    assert!(totals.iter().all(|&total| total >= 23), "{totals:?}");
}

#[test]
fn a_sure_win_is_not_put_off() {
    let command = PlayCommand::with_rules(
        "player a
         player b
         stat way = 0, min 0
         turns alternate
         action Walk(pace in -1 to 1) for a { way += pace }
         action Wait for b { }
         win when way == 4",
    );
    let results = command.play("mcts random", 30);
    assert_eq!(wins(&results, "a"), 30);
    // The quickest win takes 7 steps, and a random walk 59 on average. A proven win need not be the quickest.
    let steps: u64 = results.iter().map(|result| result["steps"].as_u64().unwrap()).sum();
    assert!(steps <= 10 * 30, "{steps}");
}

#[test]
fn extra_turns_are_counted_on() {
    // Taking one brings another turn, so whoever starts can take the whole pile, one at a time.
    let command = PlayCommand::with_rules(
        "player a
         player b
         var pile = 8
         turns alternate
         action Take(amount in 1 to 3) {
           when amount <= pile
           pile -= amount
           if pile == 0 { win } else if amount == 1 { again }
         }",
    );
    assert_eq!(wins(&command.play("mcts mcts", 10), "a"), 10);
}

#[test]
fn one_of_eight_who_cannot_win_plays_for_rank() {
    let players: String = (1..=8).map(|number| format!("player p{number}\n")).collect();
    let command = PlayCommand::with_rules(&format!(
        "{players}
         turns simultaneous
         action Stay {{ if me == p1 and step == 5 {{ win }} }}
         action Leave for p8 {{ lose }}
         lose when me == p2 and step == 4"
    ));
    for result in command.play(&["mcts:iterations=300"; 8].join(" "), 5) {
        assert_eq!(result["players"]["p8"]["rank"], 2);
    }
}

#[test]
fn the_step_limit_is_part_of_the_game() {
    // A loan scores at once, and loses the match in its sixth step.
    let command = PlayCommand::with_rules(
        "player a
         player b
         stat debt = 0
         turns alternate
         action Borrow for a { debt = 1 }
         action Wait { }
         lose when debt == 1 and step >= 6
         score debt",
    );
    assert_eq!(stats(&command.play("mcts random --max-steps 4", 3), "a", "debt"), [1; 3]);
    assert_eq!(stats(&command.play("mcts random --max-steps 8", 3), "a", "debt"), [0; 3]);
}
