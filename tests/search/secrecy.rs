//! No seat's choice may depend on what another chooses in the same round.

use super::play_command::{PlayCommand, share, stats, wins};

/// Rock, paper, scissors for lottery tickets, in which a win with rock is worth two and the others one.
///
/// Against shares r, p and s, rock gains 2s - p, paper r - s, and scissors p - 2r.
/// All three are 0 only for a quarter, a half and a quarter.
const BIASED_HANDS: &str = "
    player a
    player b
    stat hand = 0
    def stake = if hand != (foe.hand + 1) % 3 then 0 else if hand == 0 then 2 else 1
    action Show(shape in 0 to 2) { hand = shape }
    after round { if random(1 to 4) <= 2 + a.stake - b.stake { win a } else { win b } }
";

#[test]
fn biased_hands_are_mixed_as_in_the_equilibrium() {
    for turns in ["turns simultaneous", "turns alternate, 2 steps"] {
        let command = PlayCommand::with_rules(&format!("{turns}{BIASED_HANDS}"));
        let results = command.play("mcts:iterations=10000 mcts:iterations=10000", 100);
        let hands = [stats(&results, "a", "hand"), stats(&results, "b", "hand")].concat();
        for (hand, expected) in [(0, 0.25), (1, 0.5), (2, 0.25)] {
            let found = share(&hands, hand);
            assert!((found - expected).abs() < 0.09, "{turns}: hand {hand} has a share of {found}");
        }
    }
}

/// The thief settles for a 40% chance, in either step, or goes boldly through one of four doors.
///
/// The guard watches one door, so a bold thief wins 75%, but would never win if the guard saw the first step.
const DOORS: &str = "
    player thief
    player guard
    stat door = 0
    stat is_bold = 0
    turns simultaneous, 2 steps
    action Wait for guard { when step == 1 }
    action Watch(number in 1 to 4) for guard {
      when step == 2
      door = number
    }
    action Enter(number in 0 to 4) for thief {
      when step == 1
      door = number
    }
    action Grab(boldness in 0 to 1) for thief {
      when step == 2
      is_bold = boldness
    }
    def odds = if thief.door == 0 or thief.is_bold == 0 then 4 else if thief.door == guard.door then 0 else 10
    after round { if random(1 to 10) <= odds { win thief } else { win guard } }
";

#[test]
fn the_opponent_is_not_thought_to_see_the_first_step_of_a_plan() {
    let results = PlayCommand::with_rules(DOORS).play("mcts:iterations=3000 random", 40);
    let doors = stats(&results, "thief", "door");
    assert!(share(&doors, 0) <= 0.05, "{doors:?}");
    assert!((1..=4).all(|door| share(&doors, door) >= 0.1), "{doors:?}");
    let boldness = stats(&results, "thief", "is_bold");
    assert!(share(&boldness, 1) >= 0.95, "{boldness:?}");
}

#[test]
fn a_long_plan_is_searched_to_its_last_step() {
    let command = PlayCommand::with_rules(
        "player a
         player b
         stat total = 0
         turns simultaneous, 12 steps
         action Add(amount in 0 to 3) { total += amount }
         after round { if a.total % 4 == 3 { win a } else { win b } }",
    );
    assert_eq!(wins(&command.play("mcts:iterations=200 random", 10), "a"), 10);
}

#[test]
fn a_plan_may_turn_out_illegal_or_fall_short() {
    let command = PlayCommand::with_rules(
        "player a
         player b
         player c
         var pile = 9
         turns alternate, 4 steps
         action Take(amount in 1 to 3) {
           when amount <= pile
           pile -= amount
           if random(1 to 3) == 1 { again }
           if pile == 0 { win }
         }",
    );
    for result in command.play("mcts:iterations=200 mcts:iterations=1 mcts:iterations=200", 20) {
        assert_ne!(result["result"], "unfinished");
    }
}
