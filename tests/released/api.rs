//! A program written against the first release. It names every public item of that release.
//!
//! It must compile and pass as it stands, so a change to the library never changes this file.

use std::collections::{BTreeSet, HashSet};

use gridlaw::{
    Action, Backend, Cell, Code, Diagnostic, Error, Game, Location, Match, Offset, Options, Outcome,
    Playthrough, Position, Script, Source, TableRow, TestResult, Value, check, judge, shipped_games, test,
};

const HEAT: &str = "game \"Heat\"\nboard 1 by 3\nplayer ann\nplayer bob\nstat gold = 0\nvar pot = 7\nlayer heat = 0\n\
    turns alternate\naction Warm(c in board) {\n heat[c] += 2\n gold += 1\n}\nend when step == 3\nscore gold\n";
const TRAPPED: &str = "r\n1 2 3 3\n5 5\n#####\n#rr##\n#---#\n#--g#\n#####\n";

fn shareable<T: Send + Sync + Clone + 'static>() {}

#[test]
fn the_main_types_cross_threads() {
    shareable::<Game>();
    shareable::<Match>();
    shareable::<Error>();
}

#[test]
fn matches_by_hand() -> Result<(), Error> {
    assert!(shipped_games().any(|name| name == "tron_torus"));
    for backend in [Backend::Auto, Backend::Native, Backend::Interpreter, Backend::Reference] {
        let game = Game::load_with(
            "battle",
            &Options::new().set("block=20").seed(1).max_steps(50).backend(backend),
        )?;
        assert_eq!((game.title(), game.board_size()), ("The Battle of Inuyasha", Some((3, 4))));
        assert_eq!(game.players(), ["first", "second"]);
        assert_eq!(game.param("block"), Some(&Value::Int(20)));
        let rows: Vec<TableRow> = game.table();
        let scar = rows.iter().find(|row| row.name == "WindScar").unwrap();
        assert_eq!((scar.family.as_str(), scar.priority.as_deref()), ("Skill", Some("attack")));
        assert_eq!(
            (&scar.costs[0], scar.owners.len(), scar.choices.len()),
            (&("mp".to_owned(), Ok(50)), 1, 0)
        );
        assert!(scar.arguments[0] == ("damage".to_owned(), Value::Int(50)) && scar.location.line > 0);

        let mut fight: Match = game.start(0)?;
        let legal: Vec<Action> = fight.legal_actions(0)?;
        assert_eq!(legal.iter().copied().collect::<HashSet<_>>().len(), 12);
        assert!(legal.iter().collect::<BTreeSet<_>>().into_iter().eq(&legal));
        assert_eq!((game.action_name(legal[0]), fight.perft(1)?), ("Guard".to_owned(), 120u128));
        for (first, second) in [("MoveRight", "DoubleLeft"), ("BladeStrike", "Guard")] {
            fight.step(&[Some(game.action(0, first)?), Some(game.action(1, second)?)])?;
        }
        assert_eq!(fight.stat(1, "hp"), Some(Value::Int(90)));
        assert_eq!(fight.stat(0, "pos"), Some(Value::Cell(Some(Cell { row: 1, col: 1 }))));
        assert_eq!(
            (fight.outcome(), fight.is_over(), fight.steps(), fight.rounds()),
            (Outcome::Unfinished, false, 2, 1)
        );
        assert!(
            fight.alive().eq([0, 1]) && fight.acting().eq([0, 1]) && fight.game().title() == game.title()
        );
        fight.play_randomly(5, 100_000)?;
        assert!(
            matches!(fight.outcome(), Outcome::Win(_) | Outcome::Draw) && fight.outcome() != Outcome::Loss
        );
    }
    let tron = Game::load_with("tron", &Options::new().map(Source::new("map", "r-g\n")))?;
    assert_eq!(tron.table()[0].arguments[0].1, Value::Offset(Offset { rows: 0, cols: -1 }));
    Ok(())
}

#[test]
fn variables() -> Result<(), Error> {
    let game = Game::from_source(&Source::new("heat.rules", HEAT), &Options::new())?;
    let mut state = game.start(0)?;
    let warm = game.action(0, "Warm((0, 2))")?;
    assert_eq!(game.action_arguments(warm), [Value::Cell(Some(Cell { row: 0, col: 2 }))]);
    state.step(&[Some(warm)])?;
    assert_eq!(state.layer("heat", Cell { row: 0, col: 2 }), Some(Value::Int(2)));
    assert_eq!(state.var("pot").map(|value| value.to_string()).as_deref(), Some("7"));
    state.play_randomly(0, 10)?;
    assert_eq!(
        (state.scores()?, state.ranks()?, state.outcome()),
        (Some(vec![2, 1]), vec![1, 2], Outcome::Win(0))
    );
    let _ = [Value::Bool(true), Value::Pattern(vec![]), Value::Cells(vec![]), Value::Range(1, 2)];
    let _ = [Value::Player(String::new()), Value::Players(vec![])];
    Ok(())
}

#[test]
fn scripts_and_diagnostics() -> Result<(), Error> {
    let script = Script::from_source(&Source::new("a.match", "play tron\nr: UP\ng: UP\n"), &Options::new())?;
    let played: Playthrough = script.run()?;
    assert_eq!((played.state().outcome(), script.game().title()), (Outcome::Win(1), "Tron"));
    assert!(played.warnings().is_empty() && played.into_state().is_over());
    assert!(
        Script::load("missing.match", &Options::new()).is_err() && Source::read("missing.rules").is_err()
    );

    let results: Vec<TestResult> = test(&Source::of_game("tron")?, &Options::new())?;
    assert!(
        results
            .iter()
            .all(|result| result.passed() && !result.title.is_empty() && result.diagnostics.is_empty())
    );

    let typo = Source::new("typo.rules", "game \"Typo\" extends battle\nwin when foe.hpp < 50\n");
    assert!(typo.name() == "typo.rules" && typo.text().starts_with("game"));
    let found: Vec<Diagnostic> = check(&typo, &Options::new());
    let Location { line, column, .. } = found[0].location().unwrap();
    assert_eq!((found.len(), found[0].code(), line, column), (1, Code::UnknownName, 2, 14));
    assert!(!found[0].is_warning() && found[0].message().contains("hpp") && found[0].help().is_some());
    assert!(Code::ALL.iter().any(|code| code.name() == "limit-work"));
    let error = Game::load("no_such_game").err().unwrap();
    assert_eq!(error.diagnostics().len(), 1);
    let _: Box<dyn std::error::Error + Send + Sync> = Box::new(error);
    Ok(())
}

#[test]
fn formats() -> Result<(), Error> {
    let mut answers = Vec::new();
    let case = "1 1 1 0 Cleave 100 40 ... ### ... MoveRight Cleave Guard DoubleLeft EnergyUp Guard";
    assert!(judge(&Game::load("battle")?, case.as_bytes(), &mut answers)?.is_empty());
    assert_eq!(answers, b"Case #1: The first role wins. 100 60\n");

    let mut position =
        Position::read(&Source::of_game("tron")?, &Source::new("p", TRAPPED), &Options::new())?;
    let legal = position.legal_actions()?;
    assert_eq!((position.mover(), position.state().game().action_name(legal[0])), (0, "DOWN".to_owned()));
    position.play(&[(0, legal[0])])?;
    assert!(position.to_string().contains("#-r-#"));
    Ok(())
}
