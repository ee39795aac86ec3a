//! Well-typed expressions: their text for the engine, and their value in the model.

use std::collections::BTreeMap;

use proptest::sample::Index;

use super::model::{Board, Pair, Pairs, Type, Value};
use super::operator_table::Operator;

/// The name that every loop and aggregate gives to its element.
pub const ELEMENT: &str = "x";

#[derive(Clone, Debug)]
pub enum Expression {
    /// The latest name of this type in scope.
    InnermostName(Type),
    /// One of the names of this type in scope.
    Name(Type, Index),
    Apply(&'static Operator, Vec<Expression>),
    Aggregate {
        aggregate: &'static Operator,
        domain: Box<Expression>,
        body: Box<Expression>,
    },
    /// The part of `sample` that is in `set`, found by testing each cell with `in`.
    MembersOf {
        set: Box<Expression>,
        sample: Vec<Pair>,
    },
}

/// The model's state at one point of a program.
#[derive(Clone)]
pub struct Scope {
    pub board: Board,
    /// The constants, variables, `let` names and elements that an expression may use, outermost first.
    pub names: Vec<(String, Type)>,
    pub values: BTreeMap<String, Value>,
}

impl Expression {
    pub fn ty(&self) -> Type {
        match self {
            Expression::InnermostName(ty) | Expression::Name(ty, _) => *ty,
            Expression::Apply(operator, _) => operator.gives,
            Expression::Aggregate { aggregate, .. } => aggregate.gives,
            Expression::MembersOf { .. } => Type::Cells,
        }
    }

    pub fn text(&self, scope: &mut Scope) -> String {
        match self {
            Expression::InnermostName(ty) => scope.innermost_name(*ty).to_owned(),
            Expression::Name(ty, index) => scope.name(*ty, *index).to_owned(),
            Expression::Apply(operator, operands) => {
                let fill = |text: String, operand: &Expression| text.replacen('_', &operand.text(scope), 1);
                format!("({})", operands.iter().fold(operator.text.to_owned(), fill))
            }
            Expression::Aggregate { aggregate, domain, body } => {
                let body = scope.with_element_of(domain, |scope| body.text(scope));
                format!("{}({ELEMENT} in {}: {body})", aggregate.text, domain.text(scope))
            }
            Expression::MembersOf { set, sample } => {
                let sample: Vec<String> = sample.iter().map(|cell| format!("{cell:?}")).collect();
                let (sample, set) = (sample.join(" | "), set.text(scope));
                format!("cells(x in {sample}: x in {set}) - (if nowhere in {set} then board else none)")
            }
        }
    }

    /// Gives `None` where the language has a run-time error, or where a number grows too large for the model.
    pub fn value(&self, scope: &mut Scope) -> Option<Value> {
        match self {
            Expression::InnermostName(ty) => Some(scope.values[scope.innermost_name(*ty)].clone()),
            Expression::Name(ty, index) => Some(scope.values[scope.name(*ty, *index)].clone()),
            Expression::Apply(operator, operands) => {
                let values: Option<Vec<Value>> =
                    operands.iter().map(|operand| operand.value(scope)).collect();
                (operator.meaning)(scope.board, &values?)
            }
            Expression::Aggregate { aggregate, domain, body } => {
                let mut elements_and_bodies = Vec::new();
                for element in domain.value(scope)?.elements() {
                    scope.values.insert(ELEMENT.to_owned(), element.clone());
                    let body = scope.with_element_of(domain, |scope| body.value(scope))?;
                    elements_and_bodies.extend([element, body]);
                }
                (aggregate.meaning)(scope.board, &elements_and_bodies)
            }
            Expression::MembersOf { set, sample } => {
                Some(Value::Cells(set.value(scope)?.set() & &Pairs::from_iter(sample.iter().copied())))
            }
        }
    }
}

impl Scope {
    pub fn declare(&mut self, name: String, ty: Type, value: Value) {
        self.names.push((name.clone(), ty));
        self.values.insert(name, value);
    }

    /// Calls `body` with [`ELEMENT`] in scope, as an element of `domain`.
    pub fn with_element_of<T>(&mut self, domain: &Expression, body: impl FnOnce(&mut Scope) -> T) -> T {
        self.names.push((ELEMENT.to_owned(), domain.ty().element()));
        let result = body(self);
        self.names.pop();
        result
    }

    fn innermost_name(&self, ty: Type) -> &str {
        self.names_of_type(ty).pop().unwrap()
    }

    fn name(&self, ty: Type, index: Index) -> &str {
        let names = self.names_of_type(ty);
        names[index.index(names.len())]
    }

    fn names_of_type(&self, wanted: Type) -> Vec<&str> {
        self.names.iter().filter(|(_, ty)| *ty == wanted).map(|(name, _)| name.as_str()).collect()
    }
}
