//! The board, and the characters that draw it.

use rustc_hash::FxHashMap;

use super::Checker;
use super::globals::legend;
use super::scope::{Need, Place};
use super::settings::Map;
use super::typed::{Board, Legend};
use crate::base::diagnostic::wording::series;
use crate::base::diagnostic::{Code, Diagnostic, Span, duplicate};
use crate::base::grid::{CellName, Notation, Tiling};
use crate::base::grid::{Picture, doubt_about};
use crate::base::value::Type;
use crate::lang::syntax::tree::{Body, Definition, ItemKind};

impl Checker<'_> {
    /// Reads `grid` and `coordinates`, which decide what the names of directions and cells mean.
    pub(super) fn read_grid(&mut self) {
        for definition in self.book.definitions.iter() {
            if let Body::Grid(tiling) = definition.body {
                self.rules.tiling = tiling;
            } else if let Body::Coordinates(notation) = definition.body {
                self.rules.notation = notation;
            }
        }
    }

    /// The cell that a name such as `e2` stands for, if the game has `coordinates`.
    pub(super) fn cell_name(&self, name: &str) -> Option<CellName> {
        CellName::parse(name).filter(|_| self.rules.notation != Notation::Numbers)
    }

    /// Whether `name` is a cell or a direction that a statement lost to a syntax error may have brought in.
    pub(super) fn may_come_from_lost_grid(&self, name: &Span) -> bool {
        let damage = &self.book.damage;
        (CellName::parse(name.text()).is_some() && damage.may_declare("coordinates"))
            || (self.other_grids_word(name).is_some() && damage.may_declare("grid"))
    }

    /// The error for a direction that only the other grid has.
    pub(super) fn other_grids_word(&self, name: &Span) -> Option<Diagnostic> {
        let word = name.text();
        let (message, help) = match (self.rules.tiling, word) {
            (Tiling::Hex, "up" | "down") => {
                (format!("a hex grid has no `{word}`"), format!("write `{word}_left` or `{word}_right`"))
            }
            (Tiling::Hex, "diagonals") => (
                "a hex grid has no `diagonals`".to_owned(),
                "the six `sides` are `left`, `right`, `up_left`, `up_right`, `down_left` and `down_right`"
                    .to_owned(),
            ),
            (Tiling::Square, "up_left" | "up_right" | "down_left" | "down_right") => (
                format!("there is nothing called `{word}`"),
                format!(
                    "on a square grid, write `{}`; for hexagons, declare `grid hex`",
                    word.replace('_', " + ")
                ),
            ),
            _ => return None,
        };
        Some(
            Diagnostic::new(Code::UnknownName, message)
                .label(name, "not a direction on this grid")
                .with_help(help),
        )
    }

    /// Reads the board's picture, or the map that replaces it. That comes first, since it decides who has a seat.
    pub(super) fn read_picture(&mut self) {
        let legends = self.legends();
        if let Some(Body::BoardPicture(rows)) =
            self.definitions_of(ItemKind::Board).next().map(|board| &board.body)
        {
            self.rules.board = self.drawn_board(Picture::new(rows.clone()), &legends, Code::BadPicture);
        }
        let map = match &self.setup.map {
            Some(Map::File(file)) => file.picture(&characters_of(&legends)).inspect(|picture| {
                doubt_about(picture).into_iter().for_each(|doubt| self.report.add(doubt));
            }),
            Some(Map::Rows(rows)) => Picture::new(rows.clone()),
            None => return,
        };
        self.rules.board = self.drawn_board(map, &legends, Code::BadMap);
    }

    pub(super) fn check_board(&mut self) {
        self.check_characters();
        for item in self.definitions_of(ItemKind::Grid).chain(self.definitions_of(ItemKind::Coordinates)) {
            self.within(Place::Constant, |checker| checker.require(Need::Board, &item.span, &item.span));
        }
        if let Some(edges) = self.definitions_of(ItemKind::Edges).next() {
            let span = &edges.heading.keyword;
            self.rules.wraps =
                self.within(Place::Constant, |checker| checker.require(Need::Board, span, span)).0;
        }
        if let Some(Body::BoardSize { rows, cols }) =
            self.definitions_of(ItemKind::Board).next().map(|board| &board.body)
        {
            let rows = self.standalone(Place::BoardSize, rows, Type::Int);
            let cols = self.standalone(Place::BoardSize, cols, Type::Int);
            if self.setup.map.is_none() {
                self.rules.board = Some(Board::Size { rows, cols });
            }
        }
    }

    /// All that has characters: terrains, then players, then members.
    fn legends(&self) -> Vec<Legend> {
        let plain = self.definitions_of(ItemKind::Terrain).chain(self.definitions_of(ItemKind::Player));
        let members = self.definitions_of(ItemKind::Kind).flat_map(Definition::members);
        let plain = plain.map(|definition| legend(definition.heading.span(), definition.characters()));
        let all = plain.chain(members.map(|member| legend(&member.name, &member.characters)));
        all.filter(|legend| !legend.characters.is_empty()).collect()
    }

    /// A character may belong to one player, to one member of each kind, and to any number of terrains.
    fn check_characters(&mut self) {
        for terrain in self.definitions_of(ItemKind::Terrain) {
            self.check_distinct(terrain.characters().iter());
        }
        self.check_distinct(self.definitions_of(ItemKind::Player).flat_map(Definition::characters));
        for kind in self.definitions_of(ItemKind::Kind) {
            self.check_distinct(kind.members().iter().flat_map(|member| &member.characters));
        }
    }

    fn check_distinct<'s>(&mut self, characters: impl Iterator<Item = &'s Span>) {
        let mut first_uses: FxHashMap<&str, &Span> = FxHashMap::default();
        for character in characters {
            if let Some(first) = first_uses.insert(character.text(), character) {
                self.report.add(duplicate(
                    &format!("the character '{}'", character.text()),
                    character,
                    first,
                ));
            } else if character.text() == "\"" {
                self.report.add(
                    Diagnostic::new(Code::BadPicture, "`\"` ends a picture's row, so it cannot draw a cell")
                        .label(character, "cannot be drawn")
                        .with_help("choose another character"),
                );
            }
        }
    }

    fn drawn_board(
        &mut self,
        picture: Result<Picture, Diagnostic>,
        legends: &[Legend],
        code: Code,
    ) -> Option<Board> {
        let picture = picture.map_err(|diagnostic| self.report.add(diagnostic)).ok()?;
        let known = characters_of(legends);
        if let Some((character, span)) = picture.first_unknown_character(&known) {
            let entry = |legend: &Legend| {
                let characters: Vec<String> =
                    legend.characters.iter().map(|character| format!("{character:?}")).collect();
                format!("{} for `{}`", characters.join(" "), legend.name.text())
            };
            let legend = if legends.is_empty() {
                "empty".to_owned()
            } else {
                series(legends.iter().map(entry), "and")
            };
            let mut help = format!("the legend is {legend}; add to it with `terrain NAME {character:?}`");
            let unknown_letters =
                span.whole_lines().chars().filter(|c| c.is_alphabetic() && !known.contains(c));
            if code == Code::BadMap
                && matches!(self.setup.map, Some(Map::File(_)))
                && unknown_letters.count() > 2
            {
                help += "\nif this line is a remark, set it apart from the rows with an empty line";
            }
            let diagnostic =
                Diagnostic::new(code, format!("nothing in this game is drawn with {character:?}"));
            self.report_missing(diagnostic.label(&span, "not in the legend").with_help(help));
        }
        Some(Board::Picture(picture))
    }
}

fn characters_of(legends: &[Legend]) -> Vec<char> {
    legends.iter().flat_map(|legend| legend.characters.clone()).collect()
}
