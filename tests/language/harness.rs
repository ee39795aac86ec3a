//! Runs rule text that carries its own `test` blocks.

use gridlaw::{Backend, Code, Diagnostic, Game, Options, Source};

use crate::support;

pub const BACKENDS: [Backend; 3] = [Backend::Reference, Backend::Interpreter, Backend::Native];

/// Adds what the text leaves out: a title, the players `a` and `b`, simultaneous turns, and `Pass`.
pub fn completed(rules: &str) -> String {
    let defaults = [
        ("game ", "game \"Trial\""),
        ("player ", "player a\nplayer b"),
        ("turns ", "turns simultaneous"),
        ("action Pass", "action Pass { }"),
    ];
    let is_missing = |start: &str| !rules.lines().any(|line| line.trim_start().starts_with(start));
    let added: Vec<&str> = defaults.iter().filter(|it| is_missing(it.0)).map(|it| it.1).collect();
    format!("{}\n{rules}\n", added.join("\n"))
}

pub fn game(rules: &str) -> Game {
    support::game(&completed(rules))
}

pub fn game_on(backend: Backend, rules: &str) -> Game {
    Game::from_source(&Source::new("game.rules", &completed(rules)), &Options::new().backend(backend))
        .unwrap()
}

/// Every diagnostic from loading the source and running its tests.
pub fn findings(source: &Source) -> Vec<Diagnostic> {
    findings_on(Backend::Auto, source)
}

fn findings_on(backend: Backend, source: &Source) -> Vec<Diagnostic> {
    match gridlaw::test(source, &Options::new().backend(backend)) {
        Ok(results) => {
            assert!(!results.is_empty(), "there is no test to run");
            results.into_iter().flat_map(|result| result.diagnostics).collect()
        }
        Err(error) => error.diagnostics().to_vec(),
    }
}

#[track_caller]
pub fn assert_errors(source: &Source, expected: &[Code]) {
    for backend in BACKENDS {
        let errors: Vec<Diagnostic> =
            findings_on(backend, source).into_iter().filter(|it| !it.is_warning()).collect();
        let codes: Vec<Code> = errors.iter().map(Diagnostic::code).collect();
        assert_eq!(
            codes,
            expected,
            "{backend:?}\n{}",
            errors.iter().map(ToString::to_string).collect::<String>()
        );
    }
}

#[track_caller]
pub fn passes(rules: &str) {
    assert_errors(&Source::new("game.rules", &completed(rules)), &[]);
}

#[track_caller]
pub fn fails(code: Code, rules: &str) {
    assert_errors(&Source::new("game.rules", &completed(rules)), &[code]);
}

/// Each line of `conditions` is true at the start of a match.
#[track_caller]
pub fn holds(items: &str, conditions: &str) {
    let lines: String = conditions.trim().lines().map(|condition| format!("expect {condition}\n")).collect();
    passes(&format!("{items}\ntest \"conditions\" {{\n{lines}}}"));
}

/// Plays a script. Its statements are separated by `;` to keep the cases short.
#[track_caller]
pub fn plays(items: &str, script: &str) {
    passes(&with_script(items, script));
}

#[track_caller]
pub fn stops(code: Code, items: &str, script: &str) {
    fails(code, &with_script(items, script));
}

pub fn with_script(items: &str, script: &str) -> String {
    format!("{items}\ntest \"script\" {{\n{}\n}}", script.replace(';', "\n"))
}
