use gridlaw::{
    Agent, Code, Error, Forfeit, Game, MatchRunner, Options, Outcome, Play, Reply, Turn, Value, ask,
    built_in_agent, shipped_games,
};

use crate::support::{Workspace, game};

/// Gives the same reply at every turn.
struct Stubborn(Reply);

impl Agent for Stubborn {
    fn choose(&mut self, _: &Turn) -> Result<Reply, Error> {
        Ok(self.0.clone())
    }
}

fn against_random(game: &Game, reply: Reply) -> MatchRunner {
    MatchRunner::new(
        game,
        vec![Box::new(Stubborn(reply)), built_in_agent("random").unwrap()],
        &Options::new(),
    )
    .unwrap()
}

#[test]
fn the_runner_plays_the_match_that_the_command_does() {
    for name in shipped_games() {
        let game = Game::load(name).unwrap();
        let mut written = vec!["random"; game.players().len()];
        written[0] = "mcts:iterations=3";
        let agents = written.iter().map(|text| built_in_agent(text).unwrap()).collect();
        let mut runner = MatchRunner::new(&game, agents, &Options::new().seed(5).max_steps(40)).unwrap();
        let winner = if let Outcome::Win(seat) = runner.play().unwrap() {
            Some(game.players()[seat].as_str())
        } else {
            None
        };
        let result = Workspace::new()
            .shell(&format!("gridlaw play {name} {} --seed 5 --max-steps 40 --json", written.join(" ")))
            .json();
        assert_eq!(
            (result["winner"].as_str(), result["steps"].as_u64()),
            (winner, Some(runner.state().steps())),
            "{name}"
        );
    }
}

#[test]
fn a_round_is_planned_on_a_forecast() {
    struct Spender(Vec<(u64, u64, usize, Value)>);
    impl Agent for Spender {
        fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
            let gold = turn.forecast().values("gold").unwrap().remove(turn.seat());
            self.0.push((turn.observation().steps(), turn.forecast().steps(), turn.planned().len(), gold));
            Ok(Reply::Act(turn.legal_actions().next().unwrap()))
        }
    }
    let game = game(
        "player ann\nplayer bob\nstat gold = 2\nturns simultaneous, 3 steps\naction Buy { cost gold: 1 }\naction Rest { }\nend when round > 1",
    );
    let mut spender = Spender(Vec::new());
    let plan = ask(&mut spender, &game.start(0).unwrap(), 1, &Options::new()).unwrap();
    assert_eq!(plan, ["Buy", "Buy", "Rest"].map(|name| Play::Act(game.action(1, name).unwrap())));
    assert_eq!(spender.0, [(0, 0, 0, Value::Int(2)), (0, 1, 1, Value::Int(1)), (0, 2, 2, Value::Int(0))]);
}

#[test]
fn a_player_who_does_not_act_has_no_plan() {
    let mut state = Game::load("tic_tac_toe").unwrap().start(0).unwrap();
    let mut random = built_in_agent("random").unwrap();
    assert_eq!(ask(random.as_mut(), &state, 1, &Options::new()).unwrap(), []);
    assert!(ask(random.as_mut(), &state, 2, &Options::new()).is_err());
    state.play_randomly(0, 9).unwrap();
    assert_eq!(ask(random.as_mut(), &state, 0, &Options::new()).unwrap(), []);
}

#[test]
fn one_search_can_be_asked_about_several_games() {
    let mut search = built_in_agent("mcts:iterations=20").unwrap();
    for name in ["battle", "reversi", "snake"] {
        let mut state = Game::load(name).unwrap().start(0).unwrap();
        let Play::Act(first) = ask(search.as_mut(), &state, 0, &Options::new()).unwrap()[0] else {
            panic!("it acts")
        };
        assert!(state.legal_actions(0).unwrap().contains(&first), "{name}");
    }
}

#[test]
fn an_agent_that_names_another_games_action_forfeits() {
    let guard = Game::load("battle").unwrap().action(0, "Guard").unwrap();
    let mut runner = against_random(&Game::load("connect_four").unwrap(), Reply::Act(guard));
    assert_eq!(runner.play().unwrap(), Outcome::Win(1));
    assert_eq!((runner.state().forfeit(0), runner.state().forfeit(99)), (Some(Forfeit::Illegal), None));
    assert_eq!(runner.remark(0), "it chose an action that is not one of its own");
}

#[test]
fn an_agent_that_quits_leaves_the_match_unfinished_for_good() {
    let mut runner = against_random(&Game::load("battle").unwrap(), Reply::Quit);
    assert_eq!(runner.play().unwrap(), Outcome::Unfinished);
    assert!(!runner.step().unwrap() && runner.plays().is_empty());
}

#[test]
fn the_wrong_agents_are_refused() {
    let code = |error: Option<Error>| error.unwrap().diagnostics()[0].code();
    for text in ["human", "json:sh", "mcts:iterations=0", "rnadom"] {
        assert_eq!(code(built_in_agent(text).err()), Code::BadAgent, "{text}");
    }
    assert_eq!(
        code(MatchRunner::new(&Game::load("tron").unwrap(), Vec::new(), &Options::new()).err()),
        Code::BadAgent
    );
}
