//! Finds what mistakes it can in scripts without compiling their game.

use rustc_hash::FxHashSet;

use super::plan::Draft;
use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Report, Span};
use crate::base::grid::CellName;
use crate::lang::check::{Setup, check};
use crate::lang::syntax::tree::{Definition, Expectation, Expr, ItemKind, Move, QueueEntry, ScriptLineKind};
use crate::lang::variants::Rulebook;

/// The drafts have the same settings and map.
pub(super) fn check_uncompiled(drafts: &[Draft], book: &Rulebook, report: &mut Report) {
    let setup = Setup {
        probes: drafts.iter().flat_map(|draft| draft.setup.probes.iter().cloned()).collect(),
        arguments: arguments(drafts, book),
        ..drafts[0].setup.clone()
    };
    let mut own_report = Report::default();
    check(book, &setup, &mut own_report);
    if let Err(error) = own_report.or_errors(Some(())) {
        report.add_all(error);
    }
    check_queues(drafts, book, report);
}

/// Each distinct argument in the queues, but for the names of members, rows and cells, which are read leniently.
fn arguments(drafts: &[Draft], book: &Rulebook) -> Vec<Expr> {
    let members = book.definitions.iter().flat_map(Definition::members).map(|member| &member.name);
    let names =
        members.chain(book.definitions.iter().filter_map(|definition| definition.heading.name.as_ref()));
    let mut seen: FxHashSet<String> = names.map(|name| name.text().to_lowercase()).collect();
    let mut arguments = Vec::new();
    for line in drafts.iter().flat_map(|draft| draft.lines) {
        let ScriptLineKind::Queue { moves, .. } = &line.kind else { continue };
        for entry in moves {
            let QueueEntry::Repeated { written: Move::Action(call), .. } = entry else { continue };
            for argument in call.arguments() {
                let text = argument.value.span.text().to_lowercase();
                if CellName::parse(&text).is_none() && seen.insert(text) {
                    arguments.push(argument.value.clone());
                }
            }
        }
    }
    arguments
}

fn check_queues(drafts: &[Draft], book: &Rulebook, report: &mut Report) {
    let headings = book.definitions.iter().map(|definition| &definition.heading);
    let declared: FxHashSet<(ItemKind, String)> = headings
        .clone()
        .filter_map(|heading| Some((heading.kind, heading.name.as_ref()?.text().to_lowercase())))
        .collect();
    let mut check = |name: &Span, kind: ItemKind, code: Code| {
        let known =
            || headings.clone().filter(|heading| heading.kind == kind).map(|heading| heading.span().text());
        let text = name.text();
        if !report.is_full()
            && !declared.contains(&(kind, text.to_lowercase()))
            && !book.damage.may_declare(text)
        {
            let diagnostic =
                Diagnostic::new(code, format!("there is no {} called {}", kind.keyword(), quoted(text)));
            report.add(diagnostic.label(name, "not in this game").with_help(suggest(
                text,
                kind.keyword(),
                known(),
            )));
        }
    };
    for line in drafts.iter().flat_map(|draft| draft.lines) {
        match &line.kind {
            ScriptLineKind::Queue { player, moves } => {
                check(player, ItemKind::Player, Code::UnknownName);
                for queued in moves {
                    if let QueueEntry::Repeated { written: Move::Action(call), .. } = queued {
                        check(&call.name, ItemKind::Action, Code::UnknownAction);
                    }
                }
            }
            ScriptLineKind::Expect(Expectation::Wins(player) | Expectation::Loses(player))
                if !declared.contains(&(ItemKind::Team, player.span.text().to_lowercase())) =>
            {
                check(&player.span, ItemKind::Player, Code::UnknownName);
            }
            _ => {}
        }
    }
}
