//! The methods that `search` picks for each shape of game.

use gridlaw::{Backend, Game, MatchRunner, Options, Play, Source, ask, built_in_agent, shipped_games};

use super::play_command::{PlayCommand, wins};
use crate::support::game;

fn plays(game: &Game, agent: &str, steps: u64) -> Vec<Play> {
    let agents = game.players().iter().map(|_| built_in_agent(agent).unwrap()).collect();
    let mut runner = MatchRunner::new(game, agents, &Options::new().seed(3).max_steps(steps)).unwrap();
    runner.play().unwrap();
    runner.plays().iter().map(|played| played.play).collect()
}

#[test]
fn a_number_of_nodes_gives_the_same_match_on_every_back_end() {
    for name in shipped_games() {
        // The battle's plans are solved as a matrix game only with a large budget.
        let agent = if name == "battle" { "search:nodes=30000" } else { "search:nodes=100" };
        let [reference, others @ ..] =
            [Backend::Reference, Backend::Interpreter, Backend::Native].map(|backend| {
                plays(&Game::load_with(name, &Options::new().backend(backend)).unwrap(), agent, 6)
            });
        assert!(!reference.is_empty() && others.iter().all(|other| *other == reference), "{name}");
    }
}

#[test]
fn without_an_estimate_it_plays_as_mcts_does() {
    for name in ["hex", "snake", "twenty48"] {
        let game = Game::load(name).unwrap();
        assert_eq!(plays(&game, "search:nodes=50", 6), plays(&game, "mcts:iterations=50", 6), "{name}");
    }
}

/// Two rooks walk the king to the edge. A rook to the seventh rank mates in two.
#[test]
fn a_mate_in_two_is_found() {
    let map = "....k...\n........\nR.......\n.R......\n........\n........\n........\n....K...\n";
    let game = Game::load_with("chess", &Options::new().map(Source::new("map", map))).unwrap();
    let agents =
        vec![built_in_agent("search:nodes=20000").unwrap(), built_in_agent("search:nodes=2000").unwrap()];
    let mut runner = MatchRunner::new(&game, agents, &Options::new().max_steps(3)).unwrap();
    assert_eq!(runner.play().unwrap(), gridlaw::Outcome::Win(0));
}

/// The names of what `search` plans for the first seat, with each of many seeds.
fn plans(game: &Game, seeds: u64) -> Vec<String> {
    let plan = |seed| {
        let mut agent = built_in_agent("search:nodes=2000").unwrap();
        agent.start(seed);
        let plays = ask(agent.as_mut(), &game.start(0).unwrap(), 0, &Options::new()).unwrap();
        let name = |play| if let Play::Act(action) = play { game.action_name(action) } else { String::new() };
        plays.into_iter().map(name).collect::<Vec<_>>().join(" ")
    };
    (0..seeds).map(plan).collect()
}

/// `a` wins by matching `b`'s side. Heads against tails is only a draw, and tails against heads a loss.
/// With heads at the share h, `a` gains h - (1 - h) against heads and 1 - h against tails. Both are 1/3 at h = 2/3.
#[test]
fn a_choice_that_could_be_exploited_is_mixed_as_in_the_equilibrium() {
    let pennies = game(
        "game \"Pennies\"
        player a
        player b
        stat side = 0
        action Heads { side = 1 }
        action Tails { side = 2 }
        after round { if a.side == b.side { win a } else if a.side == 1 { draw } else { win b } }
        estimate 0",
    );
    let heads = plans(&pennies, 600).iter().filter(|plan| *plan == "Heads").count();
    assert!((360..=440).contains(&heads), "{heads} of 600");
}

/// A guard who saw the thief's first step would always watch the right door, and the thief would then do better to stay.
#[test]
fn a_round_is_planned_blind_and_as_a_whole() {
    let doors = game(
        "game \"Doors\"
        player thief
        player guard
        stat door = 0
        stat loot = 0
        turns simultaneous, 2 steps
        action Wait for guard { when step == 1 }
        action Watch(number in 1 to 3) for guard {
          when step == 2
          door = number
        }
        action Enter(number in 0 to 3) for thief {
          when step == 1
          door = number
        }
        action Grab(at in 0 to 3) for thief {
          when step == 2
          loot = at
        }
        after round {
          if thief.door == 0 { draw } else if thief.door == guard.door or thief.loot != thief.door { win guard } else { win thief }
        }
        estimate 0",
    );
    let plans = plans(&doors, 300);
    let counts = [1, 2, 3]
        .map(|door| plans.iter().filter(|plan| **plan == format!("Enter({door}) Grab({door})")).count());
    assert!(counts.iter().sum::<usize>() == 300 && counts.iter().all(|&count| count > 70), "{counts:?}");
}

#[test]
fn a_seat_gives_itself_up_for_its_team() {
    let command = PlayCommand::with_rules(
        "player a
        player b
        player c
        team us = a, c
        team them = b
        turns alternate
        stat points = 0
        action Hoard { points += 1 }
        action Give for a {
          points -= 1
          c.points += 5
        }
        end when step == 4
        score if me == b then 3 * points else points
        estimate points",
    );
    for result in command.play("search:nodes=500 random", 5) {
        assert!(result["players"]["c"]["stats"]["points"].as_i64().unwrap() > 5, "{result}");
    }
}

#[test]
fn it_beats_a_weak_mcts_in_both_founding_games() {
    let tron = PlayCommand::shipped("tron").play("search:nodes=1000 mcts:iterations=100", 6);
    let battle = PlayCommand::shipped("battle").play("search:nodes=40000 mcts:iterations=100", 6);
    assert!(wins(&tron, "r") >= 5 && wins(&battle, "first") >= 5, "{tron:?}\n{battle:?}");
}
