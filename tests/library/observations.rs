use gridlaw::{Code, Value};

use crate::support::game;

const DICE: &str = "board 2 by 2\nplayer ann\nplayer bob { gold = 5 }\nstat gold = 1\nvar roll = 0\nlayer heat = 0\n\
    turns alternate\naction Roll {\n roll = random(1 to 1_000_000)\n heat[(1, 0)] += 4\n}\nend when ann.gold + roll < 0\n";

#[test]
fn values_are_listed_along_their_dimensions() {
    let mut state = game(DICE).start(0).unwrap();
    state.step_numbers(&[Some(0)]).unwrap();
    let seen = state.observe(1).unwrap();
    assert_eq!(seen.values("gold").unwrap(), [1, 5].map(Value::Int));
    assert_eq!(seen.values("heat").unwrap(), [0, 0, 4, 0].map(Value::Int));
    assert_eq!(
        (seen.values("roll").unwrap(), seen.values("silver")),
        (vec![state.var("roll").unwrap()], None)
    );
    assert_eq!((seen.seat(), seen.steps(), seen.acting().collect::<Vec<_>>()), (1, 1, vec![1]));
    assert_eq!(state.observe(2).unwrap_err().diagnostics()[0].code(), Code::UnknownName);
}

#[test]
fn a_match_made_from_an_observation_does_not_foretell_the_draws() {
    let game = game(DICE);
    let next_roll = |mut state: gridlaw::Match| {
        state.step_numbers(&[Some(0)]).unwrap();
        state.var("roll")
    };
    let (one, other) = (game.start(1).unwrap(), game.start(2).unwrap());
    let imagined = [&one, &other].map(|state| next_roll(state.observe(0).unwrap().to_match(9)));
    assert_eq!(imagined[0], imagined[1]);
    assert_ne!(next_roll(one), next_roll(other));
}
