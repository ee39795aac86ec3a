//! Random programs, played by the engine and by the model, on boards of every kind.

use std::rc::Rc;

use fastrand::Rng;

use super::model::{Board, Pairs, Type, Value};
use super::operator_table::OPERATORS;
use super::program::{State, Term, Writer};
use crate::support;

/// Under one word, exactly one, two to four, whole words, more than four, and single rows and columns.
const SIZES: [(i64, i64); 12] =
    [(1, 1), (3, 4), (7, 9), (8, 8), (5, 13), (8, 16), (15, 15), (5, 64), (19, 17), (1, 7), (1, 70), (66, 1)];

const STORED: [(Type, &str); 6] = [
    (Type::Int, "0"),
    (Type::Bool, "false"),
    (Type::Cell, "nowhere"),
    (Type::Offset, "stay"),
    (Type::Cells, "none"),
    (Type::Pattern, "sides"),
];

/// A game in the making. `Load` gives each variable its value, and `Run` holds the statements under test.
struct Trial {
    writer: Writer,
    state: State,
    items: Vec<String>,
    loads: Vec<String>,
    statements: Vec<String>,
    /// Each variable to compare, with the text that it came from.
    results: Vec<(String, String)>,
}

impl Trial {
    fn new(board: Board, seed: u64) -> Trial {
        let writer = Writer { rng: Rng::with_seed(seed), board, names: Vec::new() };
        let (items, loads, statements, results) = Default::default();
        let mut trial = Trial { writer, state: State::new(), items, loads, statements, results };
        let mut sets = trial.draw_board();
        for (ty, blank) in STORED {
            for number in 0..3 {
                let (text, value) = if ty == Type::Cells { sets.remove(0) } else { trial.writer.literal(ty) };
                let (constant, variable) = (format!("fixed{ty:?}{number}"), format!("var{ty:?}{number}"));
                trial.items.extend([format!("def {constant} = {text}"), format!("var {variable} = {blank}")]);
                trial.loads.push(format!("{variable} = {constant}"));
                for name in [constant, variable] {
                    trial.state.insert(name.clone(), value.clone());
                    trial.writer.names.push((name, ty));
                }
            }
        }
        trial
    }

    /// Gives three sets that overlap: a sparse one, a middling one and a dense one.
    fn draw_board(&mut self) -> Vec<(String, Value)> {
        let board = self.writer.board;
        let marks: Vec<char> = board
            .cells()
            .map(|_| self.writer.rng.choice("abbbbccddd".as_bytes()).map_or('a', |&mark| mark.into()))
            .collect();
        let rows = marks.chunks(board.cols as usize).map(|row| format!("\"{}\"", String::from_iter(row)));
        self.items.push(format!("board [{}]", rows.collect::<Vec<_>>().join(", ")));
        self.items.extend(board.wraps.then(|| "edges wrap".to_owned()));
        self.items.extend("abcd".chars().map(|mark| format!("terrain {mark} '{mark}'")));
        let set = |text: &str| {
            let drawn = board.cells().zip(&marks).filter(|(_, mark)| text.contains(**mark));
            (text.to_owned(), Value::Cells(drawn.map(|(cell, _)| cell).collect::<Pairs>()))
        };
        vec![set("a"), set("a | b"), set("b | c | d")]
    }

    /// Stores a term in a variable of its own. A term that has no value is left out.
    fn record(&mut self, term: &Term, ty: Type) {
        let Some(value) = (term.evaluate)(&mut self.state) else { return };
        let Some((_, blank)) = STORED.iter().find(|it| it.0 == ty && ty != Type::Pattern) else { return };
        let name = format!("result{}", self.results.len());
        self.items.push(format!("var {name} = {blank}"));
        self.statements.push(format!("{name} = {}", term.text));
        self.state.insert(name.clone(), value);
        self.results.push((name, term.text.clone()));
    }

    fn any_variable(&mut self) -> (String, Type) {
        let types = [Type::Cells, Type::Cells, Type::Cells, Type::Cell, Type::Offset, Type::Int];
        let ty = self.writer.rng.choice(types).unwrap();
        (format!("var{ty:?}{}", self.writer.rng.usize(1..3)), ty)
    }

    fn assign(&mut self) {
        let (name, ty) = self.any_variable();
        let term = self.writer.term(ty, 2);
        let Some(value) = (term.evaluate)(&mut self.state) else { return };
        self.statements.push(format!("{name} = {}", term.text));
        self.state.insert(name.clone(), value);
        let copy = name.clone();
        self.record(&Term { text: name, evaluate: Rc::new(move |state| Some(state[&copy].clone())) }, ty);
    }

    fn bind(&mut self) {
        let (_, ty) = self.any_variable();
        let term = self.writer.term(ty, 1);
        let Some(value) = (term.evaluate)(&mut self.state) else { return };
        let name = format!("kept{}", self.statements.len());
        self.statements.push(format!("let {name} = {}", term.text));
        self.state.insert(name.clone(), value);
        self.writer.names.push((name, ty));
    }

    /// A loop whose body may well change its own domain.
    fn repeat(&mut self) {
        let domains = [(Type::Cells, Type::Cell), (Type::Range, Type::Int)];
        let (domain, element) = self.writer.rng.choice(domains).unwrap();
        let domain = self.writer.term(domain, 1);
        self.writer.names.push(("x".to_owned(), element));
        let (name, ty) = self.any_variable();
        let (guard, term) = (self.writer.term(Type::Bool, 1), self.writer.term(ty, 2));
        self.writer.names.pop();
        let mut state = self.state.clone();
        let Some(elements) = (domain.evaluate)(&mut state) else { return };
        for element in elements.elements() {
            state.insert("x".to_owned(), element);
            let Some(holds) = (guard.evaluate)(&mut state) else { return };
            if holds.truth() {
                let Some(value) = (term.evaluate)(&mut state) else { return };
                state.insert(name.clone(), value);
            }
        }
        self.state = state;
        self.statements
            .push(format!("for x in {} {{ if {} {{ {name} = {} }} }}", domain.text, guard.text, term.text));
    }

    /// Gives the number of values that were compared.
    fn compare(self) -> usize {
        let (items, loads) = (self.items.join("\n"), self.loads.join("\n"));
        let statements = self.statements.join("\n");
        let rules = format!(
            "game \"Trial\"\nplayer solo\nturns alternate\n{items}\naction Load {{\n{loads}\n}}\naction Run {{\n{statements}\n}}\n"
        );
        let game = support::game(&rules);
        let mut played = game.start(0).unwrap();
        for name in ["Load", "Run"] {
            let action = game.action(0, name).unwrap();
            played.step(&[Some(action)]).unwrap_or_else(|error| panic!("{rules}\n{error}"));
        }
        for (name, text) in &self.results {
            assert_eq!(Value::of(played.var(name).unwrap()), self.state[name], "{rules}\n{name} = {text}");
        }
        self.results.len()
    }
}

/// `GRIDLAW_TRIALS` sets the number of seeds for each board, for a longer search.
fn on_every_board(write: impl Fn(&mut Trial)) {
    let seeds = std::env::var("GRIDLAW_TRIALS").map_or(2, |seeds| seeds.parse().unwrap());
    let boards =
        SIZES.iter().flat_map(|&(rows, cols)| [false, true].map(|wraps| Board { rows, cols, wraps }));
    let mut compared = 0;
    for (seed, board) in (0..).zip(boards.cycle().take(seeds * 2 * SIZES.len())) {
        let mut trial = Trial::new(board, seed);
        write(&mut trial);
        compared += trial.compare();
    }
    assert!(compared > 100 * seeds, "only {compared} terms had a value");
}

#[test]
fn each_form_agrees_with_the_model_on_constants_and_variables() {
    on_every_board(|trial| {
        for operator in OPERATORS.iter().cycle().take(4 * OPERATORS.len()) {
            let term = trial.writer.apply(operator, 0);
            trial.record(&term, operator.gives);
        }
    });
}

#[test]
fn nested_expressions_agree_with_the_model() {
    on_every_board(|trial| {
        for operator in OPERATORS {
            let term = trial.writer.apply(operator, 3);
            trial.record(&term, operator.gives);
        }
    });
}

#[test]
fn aggregates_agree_with_the_model() {
    on_every_board(|trial| {
        for _ in 0..20 {
            let (term, ty) = trial.writer.aggregate();
            trial.record(&term, ty);
        }
    });
}

#[test]
fn testing_each_cell_gives_the_same_set_as_building_it() {
    on_every_board(|trial| {
        // The set is worked out anew for each cell and a step's work is limited, so large boards are sampled.
        let board = trial.writer.board;
        for _ in 0..6 {
            let mut cells: Vec<_> = board.cells().collect();
            trial.writer.rng.shuffle(&mut cells);
            let sample: Pairs = cells.into_iter().take(24).collect();
            let listed: Vec<String> = sample.iter().map(|cell| format!("{cell:?}")).collect();
            let Term { text, evaluate } = trial.writer.term(Type::Cells, 3);
            let term = Term {
                text: format!(
                    "cells(x in {}: x in {text}) - (if nowhere in {text} then board else none)",
                    listed.join(" | ")
                ),
                evaluate: Rc::new(move |state| Some(Value::Cells(evaluate(state)?.set() & &sample))),
            };
            trial.record(&term, Type::Cells);
        }
    });
}

#[test]
fn assignments_lets_and_loops_see_the_right_values() {
    on_every_board(|trial| {
        for _ in 0..10 {
            trial.bind();
            trial.assign();
            trial.repeat();
            trial.assign();
        }
    });
}
