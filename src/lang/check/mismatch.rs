//! The errors for values whose types do not fit, and what to write instead.

use super::builtins::Signature;
use super::typed::Expr;
use crate::base::diagnostic::wording::{brief, quoted, series};
use crate::base::diagnostic::{Code, Diagnostic, Help, Span};
use crate::base::value::Type;
use crate::lang::syntax::tree::{self, Operator};

/// The error for `left operator right`, where `left` is a comparison that ends with `middle`.
pub(super) fn chained(
    left: &tree::Expr,
    middle: &tree::Expr,
    operator: &Operator,
    right: &tree::Expr,
) -> Diagnostic {
    let help = match &middle.kind {
        // `&` and `|` bind more tightly than a comparison, so `a > 1 & b > 2` reads as a chain.
        tree::ExprKind::Infix(_, joiner, _) if matches!(joiner.symbol, "&" | "|") => {
            join_conditions(&joiner.span)
        }
        _ => {
            let second =
                format!("{} {} {}", brief(middle.span.text()), operator.symbol, brief(right.span.text()));
            Help::from(format!("write `{} and {second}`", brief(left.span.text())))
                .with_edit(&middle.span, format!("{0} and {0}", middle.span.text()))
        }
    };
    Diagnostic::new(Code::Syntax, "comparisons cannot be chained")
        .label(&operator.span, "a second comparison")
        .with_help(help)
}

fn join_conditions(symbol: &Span) -> Help {
    let word = if symbol.text().starts_with('&') { "and" } else { "or" };
    Help::from(format!("join conditions with `{word}`")).with_edit(symbol, word)
}

pub(super) fn misapplied(
    symbol: &str,
    written: &Span,
    operands: &[Expr],
    forms: impl Iterator<Item = Signature>,
) -> Diagnostic {
    let types: Vec<Type> = operands.iter().map(|operand| operand.ty.clone()).collect();
    let message = format!("{} does not work on {}", quoted(written.text()), Type::describe_all(&types));
    let mut diagnostic = Diagnostic::new(Code::TypeMismatch, message);
    for operand in operands {
        diagnostic = diagnostic.label(&operand.span, operand.ty.described());
    }
    let not_a_condition = operands.iter().find(|operand| operand.ty != Type::Bool).unwrap_or(&operands[0]);
    let instead = |advice: &str, symbol: &str| {
        let assigns = if written.text().ends_with('=') { "=" } else { "" };
        Help::from(advice).with_edit(written, format!("{symbol}{assigns}"))
    };
    let help = match (symbol, &types[..]) {
        ("and" | "or", [Type::Cells, Type::Cells]) => instead(
            "for sets, write `&` for the cells in both, or `|` for those in either",
            if symbol == "and" { "&" } else { "|" },
        ),
        ("not", [Type::Int]) => {
            let text = operands[0].span.text();
            Help::from(format!("compare it, as in `{} == 0`", brief(text)))
                .with_edit(&written.to(&operands[0].span), format!("{text} == 0"))
        }
        ("and" | "or" | "not", _) => conversion_hint(not_a_condition, &Type::Bool),
        ("&" | "|", [Type::Bool, _] | [_, Type::Bool]) => join_conditions(written),
        ("|" | "+", [Type::Pattern, Type::Cell | Type::Cells]) if written.text().ends_with('=') => {
            "`[]` is a pattern with no offsets; for a set with no cells, start it as `none`".into()
        }
        ("+", [Type::Cell, Type::Cell]) => {
            "move a cell by an offset, such as `up` or `2 * left`, or join cells with `|`".into()
        }
        ("+", [left, right]) if left.is_set() && left.widened() == right.widened() => {
            instead("join sets with `|`, or add to one with `|=`", "|")
        }
        ("+", [Type::Cell, Type::Cells]) => instead("join cells with `|`", "|"),
        ("+" | "-", [Type::Cell | Type::Cells, Type::Int]) => {
            "move by an offset, such as `right`, `way` or `2 * up`".into()
        }
        ("+", [Type::Offset | Type::Pattern, Type::Cell | Type::Cells]) => {
            let [way, cell] = [&operands[0].span, &operands[1].span];
            Help::from("write the cell first, as in `pos + up`")
                .with_edit(way, cell.text())
                .with_edit(cell, way.text())
        }
        ("in" | "not in", [Type::Cells, Type::Cells]) => {
            "write `a & b != none` for \"some of a is in b\", or `a - b == none` for \"all of it\"; \
             if `a` is meant to be one cell, make it so with `only(…)`"
                .into()
        }
        ("==" | "!=" | "<" | "<=" | ">" | ">=", [left, Type::Int]) if left.is_set() => {
            conversion_hint(&operands[0], &Type::Int)
        }
        ("==" | "!=", [left, _]) => conversion_hint(&operands[1], left),
        ("+" | "-" | "*" | "/" | "<" | "<=" | ">" | ">=", [Type::Int, other] | [other, Type::Int])
            if other.is_set() || matches!(other, Type::Bool | Type::Player | Type::Member(_)) =>
        {
            conversion_hint(&operands[usize::from(types[0] == Type::Int)], &Type::Int)
        }
        _ => {
            let written_out = |form: Signature| match &form.takes[..] {
                [only] => format!("`{symbol}{}`", only.name()),
                types => format!("`{} {symbol} {}`", types[0].name(), types[1].name()),
            };
            format!("it can be used as {}", series(forms.map(written_out), "or")).into()
        }
    };
    diagnostic.with_help(help)
}

/// What to write to turn `found` into the `wanted` type.
pub(super) fn conversion_hint(found: &Expr, wanted: &Type) -> Help {
    let text = brief(found.span.text());
    // The advice has `{}` where the `code` is shown, and the code has it for the expression.
    let write = |advice: &str, code: &str| {
        let shown = format!("`{}`", code.replace("{}", &text));
        Help::from(advice.replace("{}", &shown)).with_edit(&found.span, code.replace("{}", found.span.text()))
    };
    match (&found.ty, wanted) {
        (Type::Int, Type::Bool) if text == "0" => write("write {}", "false"),
        (Type::Int, Type::Bool) if text == "1" => write("write {}", "true"),
        (Type::Int, Type::Bool) => write("compare it, as in {}", "{} > 0"),
        (Type::Cells, Type::Bool) => write("ask whether it has any cell: {}", "{} != none"),
        (_, Type::Member(_)) if text == "none" => write("for no member, write {}", "nothing"),
        (_, Type::Cell) if text == "none" || text == "nothing" => write("for no cell, write {}", "nowhere"),
        (Type::Cells, Type::Cell) if let Some(parts) = found.span.text().strip_prefix('[') => {
            format!("write one cell, without `[` and `]`: `{}`", brief(parts.trim_end_matches(']'))).into()
        }
        (Type::Cells, Type::Cell) => {
            write("take its one cell with {}, or declare the other as `cells`", "only({})")
        }
        (Type::Players, Type::Player) => {
            write("go through them with `for`, or take the only one with {}", "only({})")
        }
        (Type::Members(_), Type::Member(_)) if found.ty.kind() == wanted.kind() => write(
            &format!("take its one member with {{}}, or declare the other as `{}`", found.ty.name()),
            "only({})",
        ),
        (Type::Member(_), Type::Bool) => write("compare it, as in {}", "{} != nothing"),
        (Type::Members(_) | Type::Players, Type::Bool) => {
            write("ask whether it has any member: {}", "{} != none")
        }
        (Type::Cells | Type::Players | Type::Members(_), Type::Int) => write("count it with {}", "count({})"),
        (Type::Player, Type::Int) => format!("name one of the player's stats, as in `{text}.points`").into(),
        (Type::Member(_), Type::Int) => {
            format!("name one of the member's fields, as in `{text}.worth`").into()
        }
        (Type::Bool, Type::Int) if text == "true" || text == "false" => {
            "write a number, such as 1 or 0".into()
        }
        (Type::Bool, Type::Int) => write("write {}", "(if {} then 1 else 0)"),
        (Type::Cell, Type::Bool) => format!("ask whether it is in a set, as in `{text} in board`").into(),
        (Type::Offset, Type::Pattern) => write("put it in a list: {}", "[{}]"),
        (Type::Cell, Type::Offset) => {
            "build an offset from `up`, `down`, `left` and `right`, as in `2 * up + left`".into()
        }
        _ => format!("write {}, such as {}", wanted.described(), wanted.example()).into(),
    }
}
