//! Which values the standings and the page's panels list, and in which words.

use crate::base::diagnostic::wording::counted;
use crate::base::value::{Type, Value};
use crate::engine::{Schema, Variable};

/// Of a table with more keys than this, only the values that are not blank are listed.
pub(super) const MAX_FULL_KEYS: usize = 8;
/// A set of members of a larger kind than this is told by what it lacks, if that is shorter.
const MAX_SPELT_OUT_MEMBERS: usize = 4;

/// A value that never changes is part of the rules, unless it is a member, which says who or what is playing.
pub(super) fn is_listed(variable: &Variable) -> bool {
    !variable.is_layer() && (!variable.is_fixed || matches!(variable.ty, Type::Member(_)))
}

/// The words for the value of a type that is zero, false or empty.
pub(super) fn blank_text(ty: &Type) -> Option<&'static str> {
    match ty {
        Type::Int => Some("0"),
        Type::Bool => Some("false"),
        Type::Cell => Some("nowhere"),
        Type::Member(_) => Some("nothing"),
        Type::Cells | Type::Members(_) => Some("none"),
        _ => None,
    }
}

/// A set of cells is only counted, because the board shows its members.
pub(super) fn in_brief(value: &Value, schema: &Schema) -> String {
    match value {
        Value::Cells(cells) if !cells.is_empty() => counted(cells.len(), "cell"),
        Value::Members(kind, held) if !held.is_empty() => {
            let lacking: Vec<&str> =
                kind.members().iter().filter(|member| !held.contains(member)).map(String::as_str).collect();
            if kind.members().len() <= MAX_SPELT_OUT_MEMBERS || held.len() <= lacking.len() + 1 {
                held.join(", ")
            } else if lacking.is_empty() {
                "all".to_owned()
            } else {
                format!("all but {}", lacking.join(", "))
            }
        }
        _ => value.summary_on(schema.geometry),
    }
}
