//! What each signal of the IR means in terms of the rules.

use super::Layout;
use super::branching::too_many_draws;
use crate::base::diagnostic::wording::{brief, counted, quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::grid::{CellSet, Offset};
use crate::base::value::Type;
use crate::vm::ir::work::MAX_WORK;
use crate::vm::ir::{Array, Op};

pub(crate) struct Site {
    pub span: Span,
    /// The player whose rule this is, if it is one player's.
    pub seat: Option<usize>,
    /// The calls that led here, if this is in a named effect.
    pub calls: Vec<Span>,
    pub kind: SiteKind,
}

#[derive(Clone)]
pub(crate) enum SiteKind {
    Fault(Fault),
    Note(TraceEvent),
}

/// A run-time error. The comments say what the signal's two words are.
#[derive(Clone)]
pub(crate) enum Fault {
    /// The operands of this operator.
    Overflow(&'static str),
    /// The dividend.
    DivisionByZero,
    /// The size of the set.
    NotOne(Type),
    Nowhere,
    NothingToDraw,
    /// The outcomes of the earlier draws in the step, and of this one.
    TooManyDraws,
    NothingToCompare,
    /// The offset.
    TooFar,
    TooMuchWork,
    /// The words of a key that this table does not have.
    NoSuchKey {
        table: Span,
        ty: Type,
    },
    NoMember,
    /// The changes of actions that ran together add up to more than 64 bits hold.
    SumOverflow,
    /// The site of the other action's statement, and the index of the value.
    Conflict {
        variable: usize,
    },
}

#[derive(Clone)]
pub(crate) enum TraceEvent {
    /// The words of a value in a condition. A set's are in `Layout::watched`.
    Watched(Type),
    Refused(Refusal),
    /// The words of what `random` gave.
    Drew(Type),
    /// Just before and just after a variable is written: the index of the value.
    Changing {
        variable: usize,
    },
    Changed {
        variable: usize,
        is_cost: bool,
    },
    /// The seat.
    Marked(Mark),
    /// The seat, for a rule that is asked of each player.
    Held(ResultRule),
    Area(AreaStep),
    /// A `can` in this clause has found an action of the row. A `Chosen` follows for each of its chosen values.
    Found {
        clause: Span,
        row: usize,
    },
    /// The words of the value.
    Chosen(Type),
    /// The key by which an `order` sorts the action.
    Ordered,
    /// Whether the condition of an `if` holds. Only rules that report coverage have this.
    Decided,
}

/// One step of the recipe for a set of cells that an action tests. The steps work on a stack of sets.
#[derive(Clone)]
pub(crate) enum AreaStep {
    Known(CellSet),
    /// All of a set, on a board of at most 64 cells.
    Word,
    /// Where the set starts in the array.
    Stored(Array),
    /// A cell, and whether it belongs to the set.
    Single,
    /// The centre.
    Around(Vec<Offset>),
    /// The centre, and the pattern's handle.
    AroundStored,
    /// The offset by which the top set moves.
    Shift,
    /// Joins the top two sets.
    Combine(Op),
    /// The top set is the area.
    Finish,
}

#[derive(Clone)]
pub(crate) enum Refusal {
    When,
    Afterwards,
    /// The cost, and what the player has.
    Cost {
        stat: usize,
    },
    /// The words of the chosen value.
    Domain(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Lose,
    Win,
    Draw,
    Cancel,
    Again,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ResultRule {
    Lose,
    Win,
    End,
    Draw,
}

impl Site {
    /// The error that this site raises with `words`.
    pub fn error(&self, words: [i64; 2], layout: &Layout) -> Diagnostic {
        self.calls
            .iter()
            .fold(self.error_in_place(words, layout), |error, call| error.label(call, "in this call"))
    }

    fn error_in_place(&self, [first, second]: [i64; 2], layout: &Layout) -> Diagnostic {
        let text = quoted(self.span.text());
        let (message, label, help) = match &self.kind {
            SiteKind::Fault(Fault::Overflow(operator)) => (
                "a number grew too large".to_owned(),
                format!("{first} {operator} {second} does not fit in 64 bits"),
                "keep it in bounds with `min` and `max`",
            ),
            SiteKind::Fault(Fault::DivisionByZero) => (
                "division by zero".to_owned(),
                format!("divides {first} by 0"),
                "test the divisor first, as in `if b != 0 then a / b else 0`",
            ),
            SiteKind::Fault(Fault::NotOne(ty)) => (
                format!("`only` needs exactly one {}, but has {first}", ty.name()),
                counted(first, ty.name()),
                if self.span.text().contains("home") {
                    "`home` is where the board or map shows the player's character; draw it exactly once"
                } else {
                    "test the size first, with `count(…) == 1`"
                },
            ),
            SiteKind::Fault(Fault::Nowhere) => (
                format!("{text} is off the board"),
                "this is `nowhere`".to_owned(),
                "test it first, with `… in board`",
            ),
            SiteKind::Fault(Fault::NothingToDraw) => (
                "there is nothing to draw from".to_owned(),
                "this is empty".to_owned(),
                "test it first, with `count(…) > 0`",
            ),
            SiteKind::Fault(Fault::TooManyDraws) => return too_many_draws(&self.span, first, second),
            SiteKind::Fault(Fault::NothingToCompare) => (
                "there is no smallest or largest of nothing".to_owned(),
                "this is empty".to_owned(),
                "test it first, with `count(…) > 0`",
            ),
            SiteKind::Fault(Fault::TooFar) => (
                "a choice that depends on the state must be an offset that fits on the board".to_owned(),
                format!("this holds {}", layout.geometry.tiling.offset_name(Offset::new(first, second))),
                "choose from a constant pattern, and narrow it with `when`",
            ),
            SiteKind::Fault(Fault::NoSuchKey { table, ty }) => {
                let key = layout.decode(ty, &[first, second], &[]).text_on(layout.geometry);
                return Diagnostic::new(Code::RunTime, format!("this table has no entry for {key}"))
                    .label(&self.span, format!("this is {key}"))
                    .label(table, "the table's keys")
                    .with_help(format!("test it first, with `… in {}`", brief(table.text())));
            }
            SiteKind::Fault(Fault::SumOverflow) => (
                "a number grew too large".to_owned(),
                "the changes of these actions add up to more than fits in 64 bits".to_owned(),
                "make the changes smaller",
            ),
            SiteKind::Fault(Fault::NoMember) => (
                format!("{text} is `nothing`, which has no fields"),
                "this is `nothing`".to_owned(),
                "test it first, with `… != nothing`",
            ),
            SiteKind::Fault(Fault::Conflict { .. }) => (
                "two actions that run together write different values to one place".to_owned(),
                "written here".to_owned(),
                "only `+=` and `-=` on a number add up; say which action comes first, with `order … by` or two priorities",
            ),
            SiteKind::Fault(Fault::TooMuchWork) | SiteKind::Note(_) => return too_much_work(&self.span),
        };
        Diagnostic::new(Code::RunTime, message).label(&self.span, label).with_help(help)
    }
}

fn too_much_work(span: &Span) -> Diagnostic {
    Diagnostic::new(
        Code::LimitWork,
        format!("this passes the work limit of {} operations in a step", thousands(MAX_WORK)),
    )
    .label(span, "repeats too often")
    .with_help("loop over less, or work on whole sets with `&`, `|` and `-`")
}
