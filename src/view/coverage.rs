//! What `test --coverage` prints.

use serde_json::json;

use super::columns;
use super::style::{BOLD, paint, plain};
use crate::base::diagnostic::wording::counted;
use crate::engine::script::{Finding, TargetKind};

/// Each kind's name, and its plural.
const KINDS: [(&str, &str); 3] = [("action", "actions"), ("branch", "branches"), ("ending", "endings")];

fn kind_name(finding: &Finding) -> &'static str {
    match finding.kind {
        TargetKind::Action => "action",
        TargetKind::Branch { .. } => "branch",
        TargetKind::Ending => "ending",
    }
}

/// How many of the tested games' own targets of a kind are reached, and how many there are.
fn tally(findings: &[Finding], kind: &str) -> (usize, usize) {
    let own = findings.iter().filter(|finding| !finding.is_inherited && kind_name(finding) == kind);
    (own.clone().filter(|finding| finding.is_reached).count(), own.count())
}

/// Lists what is missed in the tested games' own files. A parent has tests of its own, so it gets only a count.
pub(crate) fn coverage_text(findings: &[Finding]) -> String {
    let (inherited, own): (Vec<&Finding>, Vec<&Finding>) =
        findings.iter().filter(|finding| !finding.is_reached).partition(|finding| finding.is_inherited);
    let row = |finding: &&Finding| {
        let place = &finding.location;
        let place = format!("{}:{}:{}", place.file, place.line, place.column);
        vec![plain(&place), kind_name(finding).to_owned(), plain(&finding.text)]
    };
    let mut text = String::from("\n");
    if !own.is_empty() {
        let rows: Vec<Vec<String>> = own.iter().map(row).collect();
        text += &format!("{}\n{}\n", paint(BOLD, "no test reaches"), columns(&rows, "  "));
    }
    let counts = KINDS.map(|(kind, plural)| {
        let (reached, total) = tally(findings, kind);
        format!("{plural} {reached} of {total}")
    });
    text += &format!("reached: {}\n", counts.join(", "));
    for in_file in inherited.chunk_by(|one, next| one.location.file == next.location.file) {
        let (missed, file) = (counted(in_file.len(), "inherited part"), plain(&in_file[0].location.file));
        text += &format!("not counted: {missed} of {file} that no test here reaches\n");
    }
    text
}

pub(crate) fn coverage_json(findings: &[Finding]) -> serde_json::Value {
    let mut coverage = serde_json::Map::new();
    for (kind, plural) in KINDS {
        let (reached, total) = tally(findings, kind);
        coverage.insert(plural.to_owned(), json!({"reached": reached, "total": total}));
    }
    let unreached = findings.iter().filter(|finding| !finding.is_reached).map(|finding| {
        let place = &finding.location;
        json!({
            "kind": kind_name(finding), "text": finding.text,
            "file": place.file, "line": place.line, "column": place.column, "inherited": finding.is_inherited,
        })
    });
    coverage.insert("unreached".to_owned(), unreached.collect());
    json!({"coverage": coverage})
}
