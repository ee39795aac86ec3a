//! The board, and the characters that draw it.

use rustc_hash::FxHashMap;

use super::Checker;
use super::scope::{Need, Place};
use super::settings::Map;
use super::typed::{Board, Legend};
use crate::base::diagnostic::wording::series;
use crate::base::diagnostic::{Code, Diagnostic, Span, duplicate};
use crate::base::grid::{Picture, read_map};
use crate::base::value::Type;
use crate::lang::syntax::tree::{Body, ItemKind};

impl Checker<'_> {
    pub(super) fn check_board(&mut self) {
        self.check_characters();
        if let Some(edges) = self.definitions_of(ItemKind::Edges).next() {
            let span = &edges.heading.keyword;
            self.rules.wraps =
                self.within(Place::Constant, |checker| checker.require(Need::Board, span, span)).0;
        }
        self.rules.board = match self.definitions_of(ItemKind::Board).next().map(|board| &board.body) {
            Some(Body::BoardSize { rows, cols }) => Some(Board::Size {
                rows: self.standalone(Place::BoardSize, rows, Type::Int),
                cols: self.standalone(Place::BoardSize, cols, Type::Int),
            }),
            Some(Body::BoardPicture(rows)) => self.drawn_board(Picture::new(rows.clone()), Code::BadPicture),
            Some(_) => unreachable!("a board has a size or a picture"),
            None => None,
        };
        let map = match &self.setup.map {
            Some(Map::File(source)) => {
                read_map(source, self.legends().any(|legend| legend.characters.contains(&' ')))
            }
            Some(Map::Rows(rows)) => Picture::new(rows.clone()),
            None => return,
        };
        self.rules.board = self.drawn_board(map, Code::BadMap);
    }

    fn legends(&self) -> impl Iterator<Item = &Legend> {
        self.rules.terrains.iter().chain(&self.rules.seats)
    }

    fn check_characters(&mut self) {
        let mut first_uses: FxHashMap<&str, &Span> = FxHashMap::default();
        for definition in self.book.definitions.iter() {
            let (Body::Terrain { characters } | Body::Player { characters, .. }) = &definition.body else {
                continue;
            };
            for character in characters {
                if let Some(first) = first_uses.insert(character.text(), character) {
                    self.report.add(duplicate(
                        &format!("the character '{}'", character.text()),
                        character,
                        first,
                    ));
                } else if character.text() == "\"" {
                    self.report.add(
                        Diagnostic::new(
                            Code::BadPicture,
                            "`\"` ends a picture's row, so it cannot draw a cell",
                        )
                        .label(character, "cannot be drawn")
                        .with_help("choose another character"),
                    );
                }
            }
        }
    }

    fn drawn_board(&mut self, picture: Result<Picture, Diagnostic>, code: Code) -> Option<Board> {
        let picture = picture.map_err(|diagnostic| self.report.add(diagnostic)).ok()?;
        let known: Vec<char> = self.legends().flat_map(|legend| legend.characters.clone()).collect();
        if let Some((character, span)) = picture.first_unknown_character(&known) {
            let entry = |legend: &Legend| {
                let characters: Vec<String> =
                    legend.characters.iter().map(|character| format!("{character:?}")).collect();
                format!("{} for `{}`", characters.join(" "), legend.name.text())
            };
            let drawn = self.legends().filter(|legend| !legend.characters.is_empty());
            let entries: Vec<String> = drawn.map(entry).collect();
            let legend = if entries.is_empty() { "empty".to_owned() } else { series(entries, "and") };
            let help = format!("the legend is {legend}; add to it with `terrain NAME {character:?}`");
            let diagnostic =
                Diagnostic::new(code, format!("nothing in this game is drawn with {character:?}"));
            self.report_missing(diagnostic.label(&span, "not in the legend").with_help(help));
        }
        Some(Board::Picture(picture))
    }
}
