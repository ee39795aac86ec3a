//! Completion. The words before the cursor tell which kinds of names fit, and in an expression the checker does.

mod item;
mod queue;

use gen_lsp_types::TextDocumentPositionParams;
use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::Reply;
use super::document::Document;
use super::line::Line;
use super::workspace::Workspace;
use crate::base::diagnostic::Source;
use crate::base::diagnostic::edited;
use crate::base::value::Type;
use crate::engine::catalog::{Options, shipped_games};
use crate::engine::script::analyse_names;
use crate::lang::check::{CURSOR, Candidate, built_in_types, colour_names};
use crate::lang::reference::NameKind;
use crate::lang::syntax::{LineContext, Token, TokenKind, keywords_after};

/// What may finish a half-typed line, after its brackets are closed. The first that parses is taken.
const ENDINGS: [&str; 6] = ["", " { }", " = 0", " then 0 else 0", " else 0", " steps"];

/// The statements that stand only at the top of an action.
const CLAUSES: [&str; 4] = ["priority", "cost", "when", "afterwards"];

#[derive(Default)]
struct Offer {
    keywords: Vec<String>,
    names: Vec<Candidate>,
    /// Names of these types come first.
    wanted: Vec<Type>,
}

struct Completer<'a> {
    document: &'a Document,
    options: &'a Options,
    line: Line<'a>,
    declared: &'a [Candidate],
}

pub(super) fn complete(workspace: &Workspace, at: &TextDocumentPositionParams) -> Reply {
    let ((document, offset), options) = (workspace.cursor(at)?, &workspace.options());
    let Some(line) = Line::at(&document.source, offset) else { return Ok(json!([])) };
    if document.source.original_text()[line.word.clone()].starts_with(|first: char| first.is_ascii_digit()) {
        return Ok(json!([]));
    }
    let range = document.lines.range(line.word.clone());
    let Offer { keywords, names, wanted } =
        Completer { document, options, line, declared: &document.analysis(options).names().declared }.offer();
    let mut seen = FxHashSet::default();
    let names = names.iter().map(|name| item::of_name(name, &wanted));
    let items = names.chain(keywords.iter().map(|keyword| item::of_keyword(keyword)));
    let with_edit = |mut item: Json| {
        item["textEdit"] = json!({"range": range, "newText": item["label"]});
        item
    };
    Ok(items.filter(|item| seen.insert(item["label"].to_string())).map(with_edit).collect())
}

impl Completer<'_> {
    fn offer(&self) -> Offer {
        let words = self.line.words();
        if let Some(player) = self.line.queue_owner() {
            return self.in_queue(player);
        }
        if let Some(offer) = self.at_line_start(&words) {
            return offer;
        }
        let mut keywords = keywords_after(&self.line.before, self.line.context);
        match self.names_after(&words) {
            Some(names) => {
                // The grammar would take an expression here, but the checker wants a bare name.
                keywords
                    .retain(|keyword| keyword != "if" && (keyword != "not" || words.last() == Some(&"is")));
                Offer { keywords, names, wanted: Vec::new() }
            }
            None => Offer { keywords, ..self.in_expression() },
        }
    }

    fn at_line_start(&self, words: &[&str]) -> Option<Offer> {
        use NameKind::{Effect, Player, Stat};
        let context = self.line.context;
        let (item, depth) = (self.line.item_keyword(), self.line.depth());
        let mut keywords: Vec<&str> = context.phrases().collect();
        let names = match (context, words) {
            (LineContext::TopLevel, []) => Vec::new(),
            (LineContext::Block, []) => {
                let takes_clauses = item == Some("action") && depth == 1;
                keywords.retain(|keyword| takes_clauses || !CLAUSES.contains(keyword));
                keywords.extend(self.line.item.last().filter(|last| last.text() == "}").map(|_| "else"));
                [self.places(), self.of_kinds(&[Effect])].concat()
            }
            (LineContext::Script | LineContext::Test, []) => self.of_kinds(&[Player]),
            (LineContext::Values, [] | [.., ","]) if self.line.open_brackets().is_empty() => {
                match (item, depth) {
                    (Some("player"), _) => self.of_kinds(&[Stat]),
                    (_, 2) => self.fields_of_kind(),
                    _ => Vec::new(),
                }
            }
            _ => return None,
        };
        Some(Offer { keywords: keywords.into_iter().map(str::to_owned).collect(), names, wanted: Vec::new() })
    }

    /// The names that can follow some words, where no expression can. `None` leaves it to the checker.
    fn names_after(&self, words: &[&str]) -> Option<Vec<Candidate>> {
        use NameKind::{
            Action, Def, Effect, Family, Kind, Layer, Member, Param, Player, Priority, Stat, Team, Terrain,
            Var,
        };
        let is_item = self.line.context == LineContext::TopLevel;
        let has = |word: &str| words.contains(&word);
        // `override def` wants a def's name, but `override show` goes on as `show` does.
        let statement = match words {
            ["override", rest @ ..] if rest.len() > 1 || matches!(rest, ["show" | "remember" | "order"]) => {
                rest
            }
            _ => words,
        };
        let kinds: &[NameKind] = match statement {
            ["game", .., "extends" | ","] | ["play"] => {
                return Some(plain_names(shipped_games(), NameKind::Game));
            }
            ["show", .., "as"] => return Some(plain_names(colour_names(), NameKind::BuiltIn)),
            [.., "is"]
            | [.., "is", "not"]
            | [.., "can", "("]
            | ["override" | "remove" | "extend", "action"] => &[Action, Family],
            ["override" | "remove" | "extend", keyword] => {
                let all = [Param, Terrain, Player, Team, Kind, Stat, Var, Layer, Def, Effect];
                return Some(self.of_kinds(&Vec::from_iter(
                    all.into_iter().filter(|kind| format!("{kind:?}").eq_ignore_ascii_case(keyword)),
                )));
            }
            ["layer", _, ":"] | [.., ":", "set", "of"] => &[Kind],
            [.., ":"] if is_item && !has("=") => {
                return Some(
                    [
                        self.of_kinds(&[Kind]),
                        plain_names(built_in_types().iter().map(String::as_str), NameKind::Type),
                    ]
                    .concat(),
                );
            }
            ["priority"] if !is_item => &[Priority],
            ["after" | "order"] => &[Priority],
            ["cost"] => &[Stat],
            [.., "where", "("] => &[Layer],
            ["given"] => return Some(self.places()),
            ["action", .., "for" | ","]
                if has("for") && !has("=") && self.line.open_brackets().is_empty() =>
            {
                &[Player]
            }
            ["team", .., "=" | ","] | ["agent" | "bot"] => &[Player],
            ["action", .., "="] => &[Family],
            ["show"] | ["show", .., ","] => &[Stat, Var, Layer, Terrain, Player, Team, Kind, Member],
            ["remember"] | ["remember", .., ","] => &[Stat, Var, Layer],
            ["set"] => &[Param, Action, Member],
            ["set", owner, "."] => return Some(self.settable_parts(owner)),
            _ => return None,
        };
        Some(self.of_kinds(kinds))
    }

    fn of_kinds(&self, kinds: &[NameKind]) -> Vec<Candidate> {
        self.declared.iter().filter(|name| kinds.contains(&name.kind)).cloned().collect()
    }

    /// What an assignment can begin with.
    fn places(&self) -> Vec<Candidate> {
        let mut values = self.in_expression().names;
        values.retain(|name| {
            matches!(name.kind, NameKind::Stat | NameKind::Var | NameKind::Layer)
                || name.ty == Some(Type::Player)
        });
        values
    }

    /// The fields that a member of the kind at the cursor must give, which are those of its first member.
    fn fields_of_kind(&self) -> Vec<Candidate> {
        let kind = self.line.item.iter().map(Token::text).skip_while(|word| *word != "kind").nth(1);
        let book = self.document.analysis(self.options).rulebook();
        let definitions = book.into_iter().flat_map(|book| book.definitions.iter());
        let members = definitions
            .filter(|definition| Some(definition.heading.span().text()) == kind)
            .flat_map(|definition| definition.members());
        let fields = members.take(1).flat_map(|first| &first.fields);
        plain_names(fields.map(|(name, _)| name.text()), NameKind::Field)
    }

    /// The arguments of a row, or the fields of a member.
    fn settable_parts(&self, owner: &str) -> Vec<Candidate> {
        let Some(game) = self.document.game(self.options) else { return Vec::new() };
        let arguments =
            game.table().into_iter().filter(|row| row.name == owner).flat_map(|row| row.arguments);
        let fields = game.schema().params.iter().filter_map(|(name, value)| {
            Some((name.strip_prefix(owner)?.strip_prefix('.')?.to_owned(), value.clone()))
        });
        arguments
            .chain(fields)
            .map(|(name, value)| Candidate {
                name,
                kind: NameKind::Field,
                ty: Some(value.ty()),
                declaration: None,
            })
            .collect()
    }

    /// Writes a marker at the cursor, finishes the line so that it parses, and asks the checker about the marker.
    fn in_expression(&self) -> Offer {
        if self.line.before.last().is_some_and(|last| last.kind() == TokenKind::Close) {
            return Offer::default();
        }
        for source in self.finished_lines() {
            let analysis = analyse_names(&source, self.options);
            if let Some(names) = &analysis.names().at_cursor {
                return Offer {
                    names: names.clone(),
                    wanted: analysis.names().wanted.clone(),
                    keywords: Vec::new(),
                };
            }
        }
        Offer::default()
    }

    /// The file with the rest of the line kept, and then with each of the endings in its place.
    fn finished_lines(&self) -> impl Iterator<Item = Source> {
        let Line { word, end, before, .. } = &self.line;
        let closer = |index: usize| if before[index].text() == "(" { ')' } else { ']' };
        let closers: String =
            self.line.open_brackets().iter().rev().map(|bracket| closer(bracket.index)).collect();
        let rest = &self.document.source.original_text()[word.end..*end];
        // Braces in the rest of the line belong with other lines, so they stay.
        let unmatched = rest.matches('}').count() as isize - rest.matches('{').count() as isize;
        let braces = if unmatched < 0 {
            " {".repeat(unmatched.unsigned_abs())
        } else {
            " }".repeat(unmatched.unsigned_abs())
        };
        let finished = ENDINGS.map(|ending| (word.start..*end, format!("{CURSOR}{closers}{ending}{braces}")));
        let edits = std::iter::once((word.clone(), CURSOR.to_owned())).chain(finished);
        edits.map(|edit| edited(&self.document.source, &[edit]))
    }
}

fn plain_names<'a>(names: impl Iterator<Item = &'a str>, kind: NameKind) -> Vec<Candidate> {
    names.map(|name| Candidate { kind, ..Candidate::built_in(name, None) }).collect()
}
