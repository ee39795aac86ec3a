//! Completion. The words before the cursor tell which kinds of names fit, and in an expression the checker does.

use gen_lsp_types::{CompletionItemKind, TextDocumentPositionParams};
use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::Reply;
use super::document::Document;
use super::hover::{fenced, from_manual, with_comment};
use super::line::Line;
use super::positions::edited;
use super::workspace::Workspace;
use crate::base::diagnostic::Source;
use crate::base::value::Type;
use crate::engine::Game;
use crate::engine::catalog::{Options, shipped_games};
use crate::engine::script::analyse_names;
use crate::lang::check::{CURSOR, Candidate, built_in_types, colour_names};
use crate::lang::reference::NameKind;
use crate::lang::syntax::{LineContext, TokenKind, keywords_after};

/// What may finish a half-typed line, after its brackets are closed. The first that parses is taken.
const ENDINGS: [&str; 6] = ["", " { }", " = 0", " then 0 else 0", " else 0", " steps"];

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
    let range = document.lines.range(line.word.clone());
    let Offer { keywords, names, wanted } =
        Completer { document, options, line, declared: &document.analysis(options).names().declared }.offer();
    let mut seen = FxHashSet::default();
    let names = names.iter().map(|name| name_item(name, &wanted));
    let items = names.chain(keywords.iter().map(|keyword| json!({"label": keyword, "kind": CompletionItemKind::Keyword, "sortText": format!("3{keyword}")})));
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
        let keywords = keywords_after(&self.line.before, self.line.context);
        match self.names_after(&words) {
            Some(names) => Offer { keywords, names, wanted: Vec::new() },
            None => Offer { keywords, ..self.in_expression() },
        }
    }

    fn at_line_start(&self, words: &[&str]) -> Option<Offer> {
        use NameKind::{Effect, Layer, Player, Stat, Var};
        let context = self.line.context;
        let is_player = self.line.item.iter().take(2).any(|token| token.text() == "player");
        let names = match (context, words) {
            (LineContext::TopLevel, [] | ["override" | "remove"]) => Vec::new(),
            (LineContext::Block, []) => {
                let values = self.in_expression().names.into_iter();
                let places = values
                    .filter(|name| matches!(name.kind, Stat | Var | Layer) || name.ty == Some(Type::Player));
                places.chain(self.of_kinds(&[Effect])).collect()
            }
            (LineContext::Script | LineContext::Test, []) => self.of_kinds(&[Player]),
            (LineContext::Values, [] | [.., ","]) if is_player && self.line.open_brackets().is_empty() => {
                self.of_kinds(&[Stat])
            }
            _ => return None,
        };
        Some(Offer { keywords: context.phrases().map(str::to_owned).collect(), names, wanted: Vec::new() })
    }

    /// The names that can follow some words, where no expression can. `None` leaves it to the checker.
    fn names_after(&self, words: &[&str]) -> Option<Vec<Candidate>> {
        use NameKind::{
            Action, Def, Effect, Family, Kind, Layer, Member, Param, Player, Priority, Stat, Team, Terrain,
            Var,
        };
        let is_item = self.line.context == LineContext::TopLevel;
        let has = |word: &str| words.contains(&word);
        let kinds: &[NameKind] =
            match words.strip_prefix(&["override"]).filter(|rest| rest.len() > 1).unwrap_or(words) {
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
                [.., ":"] | [.., ":", "set", "of"] if is_item && !has("=") => {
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

    /// A player's actions, or the values of the argument that is being written.
    fn in_queue(&self, player: &str) -> Offer {
        let game = self.document.game(self.options);
        if let Some((action, argument)) = self.line.open_call() {
            let names = game.and_then(|game| argument_values(&game, action, argument)).unwrap_or_default();
            return Offer { names, ..Offer::default() };
        }
        let is_owned = |action: &Candidate| {
            game.as_ref().map(Game::schema).and_then(|schema| {
                let seat = schema.seat(player)?;
                schema
                    .rows
                    .iter()
                    .filter(|row| row.name == action.name)
                    .map(|row| row.owners.contains(&seat))
                    .max()
            })
        };
        let mut names = self.of_kinds(&[NameKind::Action]);
        names.retain(|action| is_owned(action) != Some(false));
        Offer { names, ..Offer::default() }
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

fn argument_values(game: &Game, action: &str, argument: usize) -> Option<Vec<Candidate>> {
    let schema = game.schema();
    let (_, ty) = schema.rows.iter().find(|row| row.name == action)?.choices.get(argument)?;
    Some(match ty {
        Type::Member(kind) => plain_names(kind.members().iter().map(String::as_str), NameKind::Member),
        Type::Player => plain_names(schema.players.iter().map(String::as_str), NameKind::Player),
        Type::Offset => {
            plain_names(schema.geometry.tiling.directions().iter().map(|(name, _)| *name), NameKind::BuiltIn)
        }
        _ => Vec::new(),
    })
}

fn plain_names<'a>(names: impl Iterator<Item = &'a str>, kind: NameKind) -> Vec<Candidate> {
    names.map(|name| Candidate { kind, ..Candidate::built_in(name, None) }).collect()
}

fn name_item(name: &Candidate, wanted: &[Type]) -> Json {
    let fits = name.ty.as_ref().is_some_and(|ty| wanted.iter().any(|wanted| ty.fits(wanted)));
    let rank = match (fits, name.kind == NameKind::BuiltIn) {
        (true, _) => 0,
        (false, false) => 1,
        (false, true) => 2,
    };
    let documentation = match &name.declaration {
        Some(declared) => fenced("gridlaw", &with_comment(declared)),
        None if name.kind == NameKind::BuiltIn => from_manual(&name.name).join("\n\n"),
        None => String::new(),
    };
    json!({
        "label": name.name,
        "kind": icon(name.kind),
        "detail": name.ty.as_ref().map_or("", Type::name),
        "documentation": {"kind": "markdown", "value": documentation},
        "sortText": format!("{rank}{}{}", u8::from(name.declaration.is_none()), name.name),
    })
}

fn icon(kind: NameKind) -> CompletionItemKind {
    match kind {
        NameKind::Game => CompletionItemKind::Module,
        NameKind::Param | NameKind::Terrain | NameKind::Player | NameKind::Team => {
            CompletionItemKind::Constant
        }
        NameKind::Kind | NameKind::Type => CompletionItemKind::Enum,
        NameKind::Member | NameKind::Priority | NameKind::Forfeit => CompletionItemKind::EnumMember,
        NameKind::Stat | NameKind::Field => CompletionItemKind::Field,
        NameKind::Def | NameKind::Effect | NameKind::BuiltIn => CompletionItemKind::Function,
        NameKind::Action | NameKind::Family => CompletionItemKind::Event,
        NameKind::Var | NameKind::Layer | NameKind::Parameter | NameKind::Local | NameKind::Unknown => {
            CompletionItemKind::Variable
        }
    }
}
