use gridlaw::{Cell, Explanation, Game, MatchRunner, Options, Play, Script, Source, Value, built_in_agent};

use crate::support::game;

const DUEL: &str = "player monk
player thief
stat life = 3
stat breath = 2
priority quick > slow
action Strike {
  priority slow
  cost breath: 2
  foe.life -= 3
}
action Trip {
  priority quick
  cancel foe
}
on illegal { }
after step { monk.breath += 1 }
lose when life <= 0
";

#[test]
fn parts_follow_the_order_of_a_step_and_cite_their_rules() {
    let game = game(DUEL);
    let (strike, trip) = (game.action(0, "Strike").unwrap(), game.action(1, "Trip").unwrap());
    let mut state = game.start_explained(0).unwrap();
    state.step(&[Some(strike), Some(trip)]).unwrap();

    let explanation = Explanation::of(&state);
    let outline: Vec<_> = explanation
        .parts
        .iter()
        .map(|part| (part.seat, part.play, part.has_run, part.label.as_str()))
        .collect();
    assert_eq!(
        outline,
        [
            (Some(1), Some(Play::Act(trip)), true, "Trip"),
            (Some(0), Some(Play::Act(strike)), false, "Strike"),
            (None, None, false, "after step"),
        ]
    );
    let paid = &explanation.parts[1].lines[0];
    let change = paid.change.as_ref().unwrap();
    assert_eq!((change.variable, change.index, change.is_cost), (1, 0, true));
    assert_eq!(
        (&change.before, &change.after, paid.rule().unwrap().line),
        (&Value::Int(2), &Value::Int(0), 8)
    );
}

#[test]
fn each_step_replaces_the_last_ones_explanation() {
    let game = game(DUEL);
    let mut state = game.start_explained(0).unwrap();
    state.step_numbers(&[Some(0), Some(1)]).unwrap();
    state.step_numbers(&[Some(0), Some(0)]).unwrap();
    let explanation = Explanation::of(&state);
    let labels: Vec<&str> = explanation.parts.iter().map(|part| part.label.as_str()).collect();
    assert_eq!((explanation.step, labels), (2, vec!["Strike", "Strike", "after step", "result"]));
    assert!(explanation.parts[0].lines[0].text.starts_with("is refused: it costs 2 breath"));
}

#[test]
fn scripts_and_refereed_matches_are_explained_only_on_request() {
    let script = Script::from_source(
        &Source::new("a.match", "play tron\nmap [\"r--g\"]\nr: RIGHT\ng: LEFT\n"),
        &Options::new(),
    )
    .unwrap();
    let mut joined = Vec::new();
    let watch = |state: &gridlaw::Match| {
        let lines = Explanation::of(state).parts.into_iter().flat_map(|part| part.lines);
        joined.extend(lines.filter_map(|line| line.change).map(|change| change.after));
    };
    script.watch(watch).unwrap();
    assert!(joined.contains(&Value::Cells(vec![Cell { row: 0, col: 2 }])), "{joined:?}");

    for explains in [false, true] {
        let agents = vec![built_in_agent("random").unwrap(), built_in_agent("random").unwrap()];
        let mut runner =
            MatchRunner::new(&Game::load("tron").unwrap(), agents, &Options::new().explain(explains))
                .unwrap();
        runner.step().unwrap();
        assert_eq!(Explanation::of(runner.state()).parts.is_empty(), !explains);
    }
}
