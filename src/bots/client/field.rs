//! A part of a JSON message, with its path for error messages.

use serde_json::Value as Json;

use crate::base::diagnostic::wording::{brief, quoted};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::json_list;

const HELP: &str = "send the messages as `gridlaw play` does; docs/bots.md describes them";

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub json: &'a Json,
    line: &'a Span,
    /// The field names that lead from the message to this field.
    path: Vec<&'a str>,
}

/// Parses one line.
pub(super) fn parse(line: &Span) -> Result<Json, Diagnostic> {
    let text = line.text();
    let refusal = |span: &Span, label: &str| {
        Diagnostic::new(Code::BadMessage, "this line is not a JSON object").label(span, label)
    };
    if !text.trim_start().starts_with('{') {
        return Err(refusal(line, "no `{` begins it")
            .with_help("for a Tron position, add `--protocol hackerrank` or `--protocol waterloo`"));
    }
    serde_json::from_str(text).map_err(|cause| {
        let at = text.floor_char_boundary(cause.column().saturating_sub(1));
        let complaint = cause.to_string();
        refusal(
            &line.part(at..text.ceil_char_boundary((at + 1).min(text.len()))),
            complaint.split(" at line").next().unwrap_or_default(),
        )
        .with_help("write each message as one JSON object, all on one line")
    })
}

impl<'a> Field<'a> {
    pub fn message(json: &'a Json, line: &'a Span) -> Field<'a> {
        Field { json, line, path: Vec::new() }
    }

    /// The required field `name` of this object.
    pub fn get(&self, name: &'a str) -> Result<Field<'a>, Diagnostic> {
        let object = self.json.as_object().ok_or_else(|| self.is_not("an object"))?;
        let json = object.get(name).ok_or_else(|| self.error(&format!("has no field {}", quoted(name))))?;
        Ok(Field { json, line: self.line, path: [&self.path[..], &[name]].concat() })
    }

    /// The items of a list that must have `length` of them.
    pub fn list(&self, length: usize) -> Result<Vec<Field<'a>>, Diagnostic> {
        let items = self.read(&format!("a list of {length} values"), |json| {
            json_list(json, Some).filter(|items| items.len() == length)
        })?;
        Ok(items.into_iter().map(|json| Field { json, ..self.clone() }).collect())
    }

    /// The items of a list of rows, row by row.
    pub fn grid(&self, rows: usize, cols: usize) -> Result<Vec<Field<'a>>, Diagnostic> {
        let row = |json| json_list(json, Some).filter(|items| items.len() == cols);
        let grid = self.read(&format!("{rows} rows of {cols} values"), |json| {
            json_list(json, row).filter(|grid| grid.len() == rows)
        })?;
        Ok(grid.into_iter().flatten().map(|json| Field { json, ..self.clone() }).collect())
    }

    /// This field, or `None` if it is null.
    pub fn given(self) -> Option<Field<'a>> {
        (!self.json.is_null()).then_some(self)
    }

    /// Converts the field. `what` describes the expected value, for the error.
    pub fn read<T>(&self, what: &str, convert: impl FnOnce(&'a Json) -> Option<T>) -> Result<T, Diagnostic> {
        convert(self.json).ok_or_else(|| self.is_not(what))
    }

    pub fn text(&self) -> Result<&'a str, Diagnostic> {
        self.read("a string", Json::as_str)
    }

    pub fn texts(&self) -> Result<Vec<&'a str>, Diagnostic> {
        self.read("a list of strings", |json| json_list(json, Json::as_str))
    }

    pub fn is_not(&self, what: &str) -> Diagnostic {
        self.error(&format!("should be {what}, but is {}", brief(&self.json.to_string())))
    }

    /// An error whose message is the field's name followed by `problem`.
    pub fn error(&self, problem: &str) -> Diagnostic {
        let name =
            if self.path.is_empty() { "this message".to_owned() } else { quoted(&self.path.join(".")) };
        Diagnostic::new(Code::BadMessage, format!("{name} {problem}"))
            .label(&self.span(), "here")
            .with_help(HELP)
    }

    /// The JSON parser keeps no positions, so the field is located by searching for each name of its path in
    /// turn.
    fn span(&self) -> Span {
        let text = self.line.text();
        let mut found = 0..1;
        for name in &self.path {
            let key = format!("\"{name}\"");
            let mut places = text[found.start..].match_indices(&key).map(|(at, _)| found.start + at);
            let Some(at) = places.find(|at| text[at + key.len()..].trim_start().starts_with(':')) else {
                break;
            };
            found = at..at + key.len();
        }
        self.line.part(found)
    }
}
