//! Variants with several parents, and `games --merged`.

mod commands;
mod items;
mod merged;
mod parents;
mod shipped_pairs;
mod show;

use gridlaw::{Diagnostic, Game, Options, Source};

use crate::support::Workspace;

/// The game that the variants in these tests extend. `log` gains a digit from each rule that runs.
const BASE: &str = r#"game "Base"
param bonus = 1
player a 'a' { hp = 5, mp = 6 }
player b
stat hp = 9
stat mp = 0
var log = 0
turns simultaneous
action Pass { }
action Note { log = log % 1000 * 10 + bonus }
action Add(n: int) { hp += n + mp }
action Own for a = Add(2)
action Own for b = Add(3)
after step { log = log % 1000 * 10 + 9 }
lose when hp <= 0
"#;

/// Writes `base.rules`, and its variants `one.rules` and `two.rules` with the given items.
fn siblings(one: &str, two: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("base.rules", BASE);
    variant(&workspace, "one", &["base"], one);
    variant(&workspace, "two", &["base"], two);
    workspace
}

fn variant(workspace: &Workspace, name: &str, parents: &[&str], items: &str) -> Source {
    let parents: Vec<String> = parents.iter().map(|parent| format!("\"{parent}.rules\"")).collect();
    let text = format!("game \"{name}\" extends {}\n{items}\n", parents.join(", "));
    Source::read(workspace.write(&format!("{name}.rules"), text)).unwrap()
}

fn load(source: &Source) -> Game {
    Game::from_source(source, &Options::new()).unwrap_or_else(|error| panic!("{error}{}", source.text()))
}

fn errors(source: &Source) -> Vec<Diagnostic> {
    gridlaw::check(source, &Options::new()).into_iter().filter(|found| !found.is_warning()).collect()
}

/// Plays seeded random matches of both games, and compares the legal actions and the state at every step.
#[track_caller]
fn assert_same_matches(one: &Game, other: &Game) {
    const MATCHES: u64 = 20;
    const MOST_STEPS: u64 = 120;
    let transcript = |game: &Game, seed: u64| {
        let (mut state, mut random) = (game.start(seed).unwrap(), fastrand::Rng::with_seed(seed));
        let mut lines = Vec::new();
        while !state.is_over() && state.steps() < MOST_STEPS {
            let mut actions = Vec::new();
            for seat in state.acting() {
                let legal = state.legal_actions(seat).unwrap();
                lines.push(legal.iter().map(|&action| game.action_name(action)).collect::<String>());
                actions.push(random.choice(legal));
            }
            state.step(&actions).unwrap();
            let seen = state.observe(0).unwrap();
            let names = game.schema().variables.iter().map(|variable| &variable.name);
            lines.extend(names.map(|name| format!("{name} = {:?}", seen.values(name))));
        }
        lines.push(format!("{:?} {:?}", state.outcome(), state.scores().unwrap()));
        lines
    };
    for seed in 0..MATCHES {
        assert_eq!(transcript(one, seed), transcript(other, seed), "{}, seed {seed}", one.title());
    }
}
