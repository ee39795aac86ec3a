//! Random well-typed expressions, each as text and as a function of the model's state.

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;

use super::model::{Board, Pair, Type, Value};
use super::operator_table::{AGGREGATES, OPERATORS, Operator};

pub type State = BTreeMap<String, Value>;
type Evaluation = Rc<dyn Fn(&mut State) -> Option<Value>>;

#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub evaluate: Evaluation,
}

pub struct Writer {
    pub rng: Rng,
    pub board: Board,
    /// The constants, variables and loop names in scope.
    pub names: Vec<(String, Type)>,
}

pub fn offset_text((rows, cols): Pair) -> String {
    format!("({rows} * down + {cols} * right)")
}

impl Writer {
    pub fn term(&mut self, ty: Type, depth: u32) -> Term {
        if ty != Type::Range && (depth == 0 || self.rng.u8(..5) == 0) {
            return self.name(ty);
        }
        let forms: Vec<&Operator> = OPERATORS.iter().filter(|operator| operator.gives == ty).collect();
        let operator = self.rng.choice(forms).unwrap();
        self.apply(operator, depth.saturating_sub(1))
    }

    /// The innermost name is favoured, so that a loop's body depends on its element.
    fn name(&mut self, ty: Type) -> Term {
        let fitting: Vec<&String> = self.names.iter().filter(|it| it.1 == ty).map(|it| &it.0).collect();
        let at = if self.rng.u8(..3) == 0 { fitting.len() - 1 } else { self.rng.usize(..fitting.len()) };
        let name = fitting[at].clone();
        Term { text: name.clone(), evaluate: Rc::new(move |state| Some(state[&name].clone())) }
    }

    pub fn apply(&mut self, operator: &'static Operator, depth: u32) -> Term {
        let operands: Vec<Term> = operator.takes.iter().map(|&ty| self.term(ty, depth)).collect();
        let text = operands.iter().fold(operator.text.to_owned(), |text, it| text.replacen('_', &it.text, 1));
        let board = self.board;
        let evaluate = move |state: &mut State| {
            let values: Option<Vec<Value>> = operands.iter().map(|it| (it.evaluate)(state)).collect();
            (operator.meaning)(board, &values?)
        };
        Term { text: format!("({text})"), evaluate: Rc::new(evaluate) }
    }

    pub fn aggregate(&mut self) -> (Term, Type) {
        let operator = self.rng.choice(AGGREGATES).unwrap();
        let domains = [(Type::Cells, Type::Cell), (Type::Range, Type::Int), (Type::Pattern, Type::Offset)];
        let (domain, element) = domains[if operator.text == "cells" { 0 } else { self.rng.usize(..3) }];
        let domain = self.term(domain, 1);
        self.names.push(("x".to_owned(), element));
        let body = self.term(operator.takes[0], 2);
        self.names.pop();
        let text = format!("{}(x in {}: {})", operator.text, domain.text, body.text);
        let board = self.board;
        let evaluate = move |state: &mut State| {
            let mut seen = Vec::new();
            for element in (domain.evaluate)(state)?.elements() {
                state.insert("x".to_owned(), element.clone());
                seen.extend([element, (body.evaluate)(state)?]);
            }
            (operator.meaning)(board, &seen)
        };
        (Term { text, evaluate: Rc::new(evaluate) }, operator.gives)
    }

    /// A value that can be written without a terrain, and its text.
    pub fn literal(&mut self, ty: Type) -> (String, Value) {
        match ty {
            Type::Int => {
                let number = self.rng.i64(-2..9);
                (number.to_string(), Value::Int(number))
            }
            Type::Bool => {
                let truth = self.rng.bool();
                (truth.to_string(), Value::Bool(truth))
            }
            Type::Cell if self.rng.u8(..6) == 0 => ("nowhere".to_owned(), Value::Cell(None)),
            Type::Cell => {
                let (row, col) = (self.coordinate(self.board.rows), self.coordinate(self.board.cols));
                (format!("({row}, {col})"), Value::Cell(Some((row, col))))
            }
            Type::Offset => {
                let way = self.offset();
                (offset_text(way), Value::Offset(way))
            }
            _ => {
                let length = self.rng.choice([1, 3, 5, 25]).unwrap();
                let ways: Vec<Pair> = (0..length).map(|_| self.offset()).collect();
                let texts: Vec<String> = ways.iter().map(|&way| offset_text(way)).collect();
                (format!("[{}]", texts.join(", ")), Value::Pattern(ways.into_iter().collect()))
            }
        }
    }

    /// Faults gather at the edges.
    fn coordinate(&mut self, size: i64) -> i64 {
        let anywhere = self.rng.i64(0..size);
        self.rng.choice([0, size - 1, anywhere, anywhere]).unwrap()
    }

    fn offset(&mut self) -> Pair {
        let is_far = self.rng.u8(..4) == 0;
        let (rows, cols) = if is_far { (self.board.rows + 1, self.board.cols + 1) } else { (1, 1) };
        (self.rng.i64(-rows..=rows), self.rng.i64(-cols..=cols))
    }
}
