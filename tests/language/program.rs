//! A generated program: a one-player game, and the values that the model expects after playing it.
//!
//! The action `Load` gives each variable its value, so that the compiler cannot fold it as a constant.
//! The action `Run` holds the statements under test, and stores each result in a variable of its own.

use std::fmt;

use super::expression::{ELEMENT, Expression, Scope};
use super::model::{Board, Type, Value};

/// The types that a variable can have, each with the value that it is declared with.
pub const VARIABLE_TYPES: [(Type, &str); 6] = [
    (Type::Int, "0"),
    (Type::Bool, "false"),
    (Type::Cell, "nowhere"),
    (Type::Offset, "stay"),
    (Type::Cells, "none"),
    (Type::Pattern, "sides"),
];

/// A program has this many constants of each type, and as many variables.
pub const NAMES_PER_TYPE: usize = 3;

#[derive(Clone, Debug)]
pub struct Literal {
    pub ty: Type,
    pub text: String,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// Stores the expression in a new variable, to be compared with the model.
    Check(Expression),
    Let(Expression),
    /// Changes a variable, and checks its new value.
    Assign(Assignment),
    /// `for x in domain { if guard { assignment } }`. The assignment may change the loop's own domain.
    Loop {
        domain: Expression,
        guard: Expression,
        assignment: Assignment,
    },
}

#[derive(Clone, Debug)]
pub struct Assignment {
    /// Which of the variables of the value's type is assigned.
    pub variable: usize,
    pub value: Expression,
}

pub struct Program {
    scope: Scope,
    items: Vec<String>,
    loads: Vec<String>,
    statements: Vec<String>,
    /// The name of each variable to compare, and its value in the model.
    pub expected: Vec<(String, Value)>,
}

impl Program {
    /// `terrain` has a letter from `a` to `d` for each cell. Statements that the model cannot run are left out.
    pub fn new(board: Board, terrain: &[char], literals: &[Literal], statements: &[Statement]) -> Program {
        let scope = Scope { board, names: Vec::new(), values: Default::default() };
        let (items, loads, expected) = Default::default();
        let mut program = Program { scope, items, loads, statements: Vec::new(), expected };
        let sets = program.declare_board(terrain);
        for (ty, initial) in VARIABLE_TYPES {
            let of_this_type = literals.iter().chain(&sets).filter(|literal| literal.ty == ty);
            for (number, literal) in of_this_type.enumerate() {
                let (constant, variable) = (format!("fixed{ty:?}{number}"), variable_name(ty, number));
                program.items.push(format!("def {constant} = {}", literal.text));
                program.items.push(format!("var {variable} = {initial}"));
                program.loads.push(format!("{variable} = {constant}"));
                program.scope.declare(constant, ty, literal.value.clone());
                program.scope.declare(variable, ty, literal.value.clone());
            }
        }
        for statement in statements {
            _ = match statement {
                Statement::Check(expression) => program.add_check(expression),
                Statement::Let(expression) => program.add_let(expression),
                Statement::Assign(assignment) => program.add_assignment(assignment),
                Statement::Loop { domain, guard, assignment } => program.add_loop(domain, guard, assignment),
            };
        }
        program
    }

    pub fn rules(&self) -> String {
        let [items, loads, statements] =
            [&self.items, &self.loads, &self.statements].map(|lines| lines.join("\n"));
        format!(
            "game \"Generated\"\nplayer solo\nturns alternate\n{items}\n\
             action Load {{\n{loads}\n}}\naction Run {{\n{statements}\n}}\n"
        )
    }

    /// Gives three unions of terrains that overlap: a sparse one, a medium one and a dense one.
    fn declare_board(&mut self, terrain: &[char]) -> [Literal; NAMES_PER_TYPE] {
        let board = self.scope.board;
        let rows = terrain.chunks(board.cols as usize).map(|row| format!("\"{}\"", String::from_iter(row)));
        self.items.push(format!("board [{}]", rows.collect::<Vec<_>>().join(", ")));
        self.items.extend(board.wraps.then(|| "edges wrap".to_owned()));
        self.items.extend("abcd".chars().map(|letter| format!("terrain {letter} '{letter}'")));
        ["a", "a | b", "b | c | d"].map(|text| {
            let members = board.cells().zip(terrain).filter(|(_, letter)| text.contains(**letter));
            let value = Value::Cells(members.map(|(cell, _)| cell).collect());
            Literal { ty: Type::Cells, text: text.to_owned(), value }
        })
    }

    fn add_check(&mut self, expression: &Expression) -> Option<()> {
        let (text, value) = (expression.text(&mut self.scope), expression.value(&mut self.scope)?);
        self.store_result(expression.ty(), &text, value)
    }

    /// Patterns and ranges are not stored. They are checked as the operands of other operators.
    fn store_result(&mut self, ty: Type, text: &str, value: Value) -> Option<()> {
        let (_, initial) = VARIABLE_TYPES.iter().find(|(own, _)| *own == ty && ty != Type::Pattern)?;
        let name = format!("result{}", self.expected.len());
        self.items.push(format!("var {name} = {initial}"));
        self.statements.push(format!("{name} = {text}"));
        self.expected.push((name, value));
        Some(())
    }

    fn add_let(&mut self, expression: &Expression) -> Option<()> {
        let value = expression.value(&mut self.scope)?;
        let name = format!("local{}", self.statements.len());
        self.statements.push(format!("let {name} = {}", expression.text(&mut self.scope)));
        self.scope.declare(name, expression.ty(), value);
        Some(())
    }

    fn add_assignment(&mut self, assignment: &Assignment) -> Option<()> {
        assignment.run(&mut self.scope)?;
        self.statements.push(assignment.text(&mut self.scope));
        let name = assignment.target();
        self.store_result(assignment.value.ty(), &name, self.scope.values[&name].clone())
    }

    fn add_loop(&mut self, domain: &Expression, guard: &Expression, assignment: &Assignment) -> Option<()> {
        let mut scope = self.scope.clone();
        for element in domain.value(&mut scope)?.elements() {
            scope.values.insert(ELEMENT.to_owned(), element);
            scope.with_element_of(domain, |scope| {
                if guard.value(scope)?.truth() { assignment.run(scope) } else { Some(()) }
            })?;
        }
        let body = scope.with_element_of(domain, |scope| {
            format!("if {} {{ {} }}", guard.text(scope), assignment.text(scope))
        });
        self.statements.push(format!("for {ELEMENT} in {} {{ {body} }}", domain.text(&mut scope)));
        self.scope = scope;
        Some(())
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rules())
    }
}

impl Assignment {
    fn target(&self) -> String {
        variable_name(self.value.ty(), self.variable)
    }

    fn text(&self, scope: &mut Scope) -> String {
        format!("{} = {}", self.target(), self.value.text(scope))
    }

    fn run(&self, scope: &mut Scope) -> Option<()> {
        let value = self.value.value(scope)?;
        scope.values.insert(self.target(), value);
        Some(())
    }
}

fn variable_name(ty: Type, number: usize) -> String {
    format!("var{ty:?}{number}")
}
