//! `mcts` plays for its team.

use super::play_command::{PlayCommand, stats, wins};

const TWO_TEAMS: &str = "
    player a
    player b
    player c
    player d
    team west = a, c
    team east = b, d
";

#[test]
fn it_strikes_its_foes_and_never_its_partner() {
    let command = PlayCommand::with_rules(&format!(
        "{TWO_TEAMS}
         stat hp = 3
         stat betrayals = 0
         turns alternate
         action Strike(target in alive - [me]) {{
           target.hp -= 1
           if target in allies {{ betrayals += 1 }}
         }}
         lose when hp <= 0"
    ));
    for result in command.play("mcts:iterations=2000 mcts:iterations=2000", 3) {
        // Once the match is lost, any blow is as good as another. The winners had no such excuse.
        for winner in result["winners"].as_array().unwrap() {
            assert_eq!(result["players"][winner.as_str().unwrap()]["stats"]["betrayals"], 0, "{result}");
        }
        assert_eq!(result["result"], "win");
    }
    let results = command.play("mcts random", 8);
    assert_eq!([stats(&results, "a", "betrayals"), stats(&results, "c", "betrayals")], [[0; 8]; 2]);
    assert_eq!(wins(&results, "west"), 8);
}

#[test]
fn in_the_battle_it_holds_back_a_skill_that_would_hit_its_partner() {
    // The partners share a cell, and the foes are out of reach. A blow can only fell the partner.
    let command = PlayCommand::shipped("friendly_fire.rules");
    command.workspace.write(
        "friendly_fire.rules",
        "game \"Friendly fire\" extends battle_teams
         override player third { pos = (1, 0) }
         stat betrayals = 0
         extend action Skill {
           for friend in allies {
             if friend.pos in pos + range {
               friend.hp -= 100
               betrayals += 1
             }
           }
         }
         remove action MoveUp
         remove action MoveDown
         remove action MoveLeft
         remove action MoveRight
         remove action DoubleLeft
         remove action DoubleRight
         score hp
         end when step == 3",
    );
    let betrayals = |agents: &str| {
        let results = command.play(agents, 5);
        stats(&results, "first", "betrayals")
            .iter()
            .chain(&stats(&results, "third", "betrayals"))
            .sum::<i64>()
    };
    assert_eq!(betrayals("mcts random"), 0);
    assert!(betrayals("random random") >= 5);
}

#[test]
fn it_gives_itself_up_for_its_team() {
    let command = PlayCommand::with_rules(&format!(
        "{TWO_TEAMS}
         turns alternate
         action Wait {{ }}
         action Martyr for a {{
           lose
           lose b
           lose d
         }}
         lose when me == c and step == 3
         lose when me == a and step == 9"
    ));
    for result in command.play("mcts:iterations=50 random", 3) {
        assert_eq!((&result["winner"], &result["steps"]), (&"west".into(), &1.into()));
    }
}

#[test]
fn scores_add_up_by_team() {
    // Keeping makes `a` the best player, but only giving makes its team the best.
    let command = PlayCommand::with_rules(&format!(
        "{TWO_TEAMS}
         stat gold = if me in east then 4 else 0
         turns simultaneous
         action Wait for b, c, d {{ }}
         action Keep for a {{ gold += 7 }}
         action Give for a {{ c.gold += 9 }}
         end when round > 1
         score gold"
    ));
    assert_eq!(wins(&command.play("mcts:iterations=100 random", 5), "west"), 5);
}

#[test]
fn a_cooperative_game_is_played_for_the_total_score_but_not_lost_for_it() {
    let command = PlayCommand::with_rules(
        "player a
         player b
         team crew = a, b
         stat load = 0
         turns alternate
         action Pass(amount in 1 to 6) { for friend in allies { friend.load += amount } }
         lose when a.load + b.load > 21
         end when step >= 4
         score load",
    );
    let results = command.play("mcts", 3);
    let loads = stats(&results, "a", "load").into_iter().zip(stats(&results, "b", "load"));
    assert_eq!(loads.map(|(one, other)| one + other).collect::<Vec<_>>(), [21; 3]);
    assert_eq!(wins(&results, "crew"), 3);
}

#[test]
fn teammates_do_not_see_each_others_plans() {
    // A partner who saw the first plan would guess right every time, and one who cannot does so once in eight.
    let command = PlayCommand::with_rules(
        "player a
         player b
         team crew = a, b
         stat door = 0
         turns simultaneous, 2 steps
         action Wait { when step != (if me == a then 1 else 2) }
         action Pick(number in 1 to 8) {
           when step == (if me == a then 1 else 2)
           door = number
         }
         win when round > 1 and a.door == b.door
         lose when round > 1 and a.door != b.door",
    );
    let results = command.play("mcts:iterations=200", 24);
    assert!(wins(&results, "crew") <= 9, "{}", wins(&results, "crew"));
    assert!(!stats(&results, "b", "door").contains(&0));
}

#[test]
fn it_learns_from_a_table_behind_a_larger_one_and_a_layer_of_members() {
    // Random matches take about 470 steps, so only the evaluator can tell that a pull is worth something.
    let command = PlayCommand::with_rules(
        "kind cord { rope, string }
         board 2 by 2
         player a { way = 1 }
         player b { way = -1 }
         stat way = 0
         layer knot: cord
         var noise[i in 0 to 39] = 0
         var taut[c in cord] = 0
         turns simultaneous
         action Pull(force in -1 to 1) {
           taut[rope] += force * way
           noise[step % 40] = force
           knot[(0, 0)] = random(cord)
         }
         win when taut[rope] * way >= 25",
    );
    for result in command.play("mcts:iterations=300 random", 2) {
        assert_eq!(result["winner"], "a");
        assert!(result["steps"].as_u64().unwrap() < 60, "{result}");
    }
}

#[test]
fn it_wins_with_squads() {
    let command = PlayCommand::shipped("squads");
    assert_eq!(wins(&command.play("mcts:iterations=100 random", 2), "red"), 2);
    assert_eq!(wins(&command.play("random mcts:iterations=100", 2), "blue"), 2);
}
