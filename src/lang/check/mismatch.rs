//! The errors for values whose types do not fit, and what to write instead.

use super::builtins::Signature;
use super::typed::{Builtin, Expr, ExprKind};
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

/// The error for `(a, b)` where both are things that a list holds.
pub(super) fn list_in_round_brackets(span: &Span, [first, second]: &[Expr; 2]) -> Diagnostic {
    let list = format!("[{}, {}]", first.span.text(), second.span.text());
    Diagnostic::new(Code::TypeMismatch, "round brackets with a comma make a cell, from two numbers")
        .label(span, format!("each part is {}", first.ty.described()))
        .with_help(Help::replacing(format!("for a set, write {}", quoted(&list)), list))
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
        let assigns = if written.text() == "+=" { "=" } else { "" };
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
        ("and" | "or", [Type::Bool, other]) if is_compared_with(&operands[0], other) => {
            let (subject, first) = (&operands[0].operands[0].span, &operands[0].operands[1].span);
            let repeated = &operands[0].span.text()[..first.range().start - subject.range().start];
            let comparison = format!("{repeated}{}", operands[1].span.text());
            Help::from(format!("repeat the comparison: {}", quoted(&comparison))).with_edit(&operands[1].span, comparison)
        }
        ("and", [Type::Bool, _]) if is_followed_by_or(&operands[1].span) => {
            "to pick one of two values, write `if a then b else c`; to join conditions, compare each, as in `b > 0`".into()
        }
        ("and" | "or" | "not", _) => conversion_hint(not_a_condition, &Type::Bool),
        ("&" | "|", [Type::Bool, _] | [_, Type::Bool]) => join_conditions(written),
        ("|" | "+", [Type::Pattern, Type::Cell | Type::Cells]) if written.text().ends_with('=') => {
            "`[]` is a pattern with no offsets; for a set with no cells, start it as `none`".into()
        }
        ("+", [Type::Cell, Type::Cell]) => {
            "`(1, 0)` is a cell, not a move; add an offset such as `down` or `2 * left`, or join cells with `|`".into()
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
        (
            "==" | "!=" | "in" | "not in" | "+" | "-",
            [Type::Player, Type::Cell | Type::Cells | Type::Offset | Type::Pattern],
        ) => conversion_hint(&operands[0], &Type::Cell),
        ("-" | "in" | "not in", [Type::Cell | Type::Cells, Type::Player]) => {
            conversion_hint(&operands[1], &Type::Cell)
        }
        ("in" | "not in", [Type::Cell, Type::Pattern]) => conversion_hint(&operands[1], &Type::Cells),
        ("in" | "not in", [Type::Offset, Type::Cells]) => conversion_hint(&operands[0], &Type::Cell),
        ("==" | "!=", [left, right]) if right.element().as_ref() == Some(left) => instead(
            "to ask whether it is one of them, write `in` or `not in`",
            if symbol == "==" { "in" } else { "not in" },
        ),
        ("in" | "not in", [left, right]) if left == right => {
            instead("to compare two values, write `==` or `!=`", if symbol == "in" { "==" } else { "!=" })
        }
        ("in" | "not in", [left, right]) if left.element().as_ref() == Some(right) => {
            let [set, one] = [&operands[0].span, &operands[1].span];
            Help::from(format!("write the set last: `{} {symbol} {}`", brief(one.text()), brief(set.text())))
                .with_edit(set, one.text())
                .with_edit(one, set.text())
        }
        ("==" | "!=", [Type::Player | Type::Member(_) | Type::Cell, Type::Int]) => {
            conversion_hint(&operands[0], &Type::Int)
        }
        ("==" | "!=", [left, _]) => conversion_hint(&operands[1], left),
        ("+" | "-" | "*" | "/" | "<" | "<=" | ">" | ">=", [Type::Int, other] | [other, Type::Int])
            if other.is_set() || matches!(other, Type::Bool | Type::Player | Type::Member(_) | Type::Cell | Type::Offset) =>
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

/// Lua picks a value with `a and b or c`.
fn is_followed_by_or(operand: &Span) -> bool {
    operand.source().text()[operand.range().end..].starts_with(" or ")
}

/// Whether a condition is `a == b` or `a != b` without brackets, for values of that type, as in `a == 1 or 2`.
fn is_compared_with(condition: &Expr, ty: &Type) -> bool {
    matches!(condition.kind, ExprKind::Builtin(Builtin::Equal | Builtin::NotEqual))
        && matches!(&condition.operands[..], [left, right] if right.ty == *ty
            && left.span.range().start == condition.span.range().start
            && condition.span.range().contains(&right.span.range().start))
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
        (Type::Players, Type::Bool) if text == "alive" => write("it is the set of living players, so write {}", "me in {}"),
        (Type::Member(_), Type::Bool) => write("compare it, as in {}", "{} != nothing"),
        (Type::Members(_) | Type::Players, Type::Bool) => {
            write("ask whether it has any member: {}", "{} != none")
        }
        (Type::Cells | Type::Players | Type::Members(_), Type::Int) => write("count it with {}", "count({})"),
        (Type::Player, Type::Cell | Type::Cells) => write("name the stat that holds the player's place, as in {}", "{}.pos"),
        (Type::Int, Type::Range) => write("write a range, such as {}", "1 to {}"),
        (Type::Member(_), Type::Cell | Type::Cells) => {
            format!("write `where(LAYER, {text})` for the cells that hold it, or `{text}.home` for those drawn with it").into()
        }
        (Type::Cell, Type::Int) => format!("take a part of it, as in `{text}.row` or `{text}.col`").into(),
        (Type::Member(_), Type::Player) if let Some(player) = text.strip_suffix(".action") => {
            Help::from(format!("name just the player: `{player}`")).with_edit(&found.span, player)
        }
        (Type::Pattern, Type::Cells) if text == "[]" => write("for no cells, write {}", "none"),
        (Type::Pattern, Type::Cells) => write("add the pattern to a cell, as in {}", "pos + {}"),
        (Type::Offset, Type::Cell | Type::Cells) => write("add the offset to a cell, as in {}", "pos + {}"),
        (Type::Offset, Type::Int) if text.contains('-') => {
            "for how far apart two cells are, write `distance(a, b)`; for a part of an offset, `.row` or `.col`".into()
        }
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
