//! `show`: what is drawn on the board, and how. It is advice to the views, and changes no match.

use serde::Serialize;

use super::Checker;
use super::globals::Summary;
use super::typed::Variable;
use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Help, Span};
use crate::base::value::Type;
use crate::lang::syntax::tree::{Body, ItemKind, Look, Shown};

/// All that a game's `show` items say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Appearance {
    /// The variables and terrains that are named, topmost first.
    pub named: Vec<Subject>,
    /// The variables and terrains that are not drawn. One that is in neither list is drawn as its type suggests.
    pub hidden: Vec<Subject>,
    pub ground: Option<Ground>,
    glyphs: Vec<(Subject, char)>,
    colours: Vec<(Subject, Colour)>,
}

/// Something that a `show` can name. The numbers are places in the lists of `Rules`, and of the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Board,
    Variable(usize),
    Terrain(usize),
    Player(usize),
    Member { kind: usize, member: usize },
}

/// How the empty board is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ground {
    #[default]
    Cells,
    /// Nothing parts the cells.
    Plain,
    Checkered,
    /// The cells are the crossings of lines.
    Lines,
}

const GROUNDS: [(&str, Ground); 4] = [
    ("cells", Ground::Cells),
    ("plain", Ground::Plain),
    ("checkered", Ground::Checkered),
    ("lines", Ground::Lines),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Cyan,
    Blue,
    Purple,
    Pink,
    Brown,
    Grey,
    Black,
    White,
}

const COLOURS: [(&str, Colour); 14] = [
    ("red", Colour::Red),
    ("orange", Colour::Orange),
    ("yellow", Colour::Yellow),
    ("green", Colour::Green),
    ("teal", Colour::Teal),
    ("cyan", Colour::Cyan),
    ("blue", Colour::Blue),
    ("purple", Colour::Purple),
    ("pink", Colour::Pink),
    ("brown", Colour::Brown),
    ("grey", Colour::Grey),
    ("gray", Colour::Grey),
    ("black", Colour::Black),
    ("white", Colour::White),
];

pub(crate) fn colour_names() -> impl Iterator<Item = &'static str> {
    COLOURS.iter().map(|(name, _)| *name)
}

impl Colour {
    pub fn named(name: &str) -> Option<Colour> {
        COLOURS.iter().find(|(known, _)| *known == name).map(|(_, colour)| *colour)
    }

    pub fn name(self) -> &'static str {
        COLOURS.iter().find(|(_, colour)| *colour == self).expect("every colour is listed").0
    }
}

impl Appearance {
    pub fn glyph(&self, subject: Subject) -> Option<char> {
        latest(&self.glyphs, subject)
    }

    pub fn colour(&self, subject: Subject) -> Option<Colour> {
        latest(&self.colours, subject)
    }
}

/// A variant's word counts over its parent's.
fn latest<T: Copy>(looks: &[(Subject, T)], subject: Subject) -> Option<T> {
    looks.iter().rfind(|(known, _)| *known == subject).map(|(_, look)| *look)
}

impl<'a> Checker<'a> {
    pub(super) fn check_show(&mut self) {
        let mut appearance = Appearance::default();
        // The items that list what is drawn. One that only gives glyphs and colours hides nothing.
        let mut lists: Vec<&Span> = Vec::new();
        let mut styled = Vec::new();
        for item in self.definitions_of(ItemKind::Show) {
            let Body::Show(entries) = &item.body else { continue };
            let Some(looks) = self.advice_of(item, |checker| checker.entries(entries)) else { continue };
            lists.extend((!looks.named.is_empty()).then_some(&item.span));
            styled.extend(
                looks.glyphs.iter().map(|look| look.0).chain(looks.colours.iter().map(|look| look.0)),
            );
            for subject in looks.named {
                if !appearance.named.contains(&subject) {
                    appearance.named.push(subject);
                }
            }
            appearance.ground = looks.ground.or(appearance.ground);
            appearance.glyphs.extend(looks.glyphs);
            appearance.colours.extend(looks.colours);
        }
        lists.dedup_by(|one, other| one.source() == other.source());
        if !lists.is_empty() {
            self.hide_the_rest(&mut appearance, &lists, &styled);
        }
        self.rules.appearance = appearance;
    }

    fn hide_the_rest(&mut self, appearance: &mut Appearance, lists: &[&Span], styled: &[Subject]) {
        let variables = self.rules.variables.iter().enumerate().filter(|(_, variable)| has_cells(variable));
        let variables = variables.map(|(index, variable)| (Subject::Variable(index), &variable.name));
        let terrains = self
            .rules
            .terrains
            .iter()
            .enumerate()
            .map(|(index, terrain)| (Subject::Terrain(index), &terrain.name));
        for (subject, name) in variables.chain(terrains) {
            if appearance.named.contains(&subject) || styled.contains(&subject) {
                continue;
            }
            if lists.iter().any(|list| self.book.lineage.inherits(list.source(), name.source())) {
                appearance.hidden.push(subject);
            } else {
                self.advice.drawn_unnamed.push(name.text().to_owned());
            }
        }
    }

    fn entries(&mut self, entries: &[Shown]) -> Option<Appearance> {
        let mut looks = Appearance::default();
        let failures = entries.iter().filter(|entry| self.add_entry(entry, &mut looks).is_none()).count();
        (failures == 0).then_some(looks)
    }

    fn add_entry(&mut self, entry: &Shown, looks: &mut Appearance) -> Option<()> {
        if entry.name.text() == "board" && !self.globals.contains_key("board") {
            return self.add_board_entry(entry, looks);
        }
        let subjects = self.subjects(&entry.name)?;
        match &entry.look {
            Some(Look::Glyph(glyph)) => {
                let character = glyph.text().chars().next()?;
                looks.glyphs.extend(subjects.into_iter().map(|subject| (subject, character)));
            }
            Some(Look::Colour(name)) => {
                let colour = self.colour(name)?;
                looks.colours.extend(subjects.into_iter().map(|subject| (subject, colour)));
            }
            None if matches!(subjects[..], [Subject::Variable(_) | Subject::Terrain(_)]) => {
                looks.named.extend(subjects)
            }
            None => {
                let name = entry.name.text();
                let help = format!(
                    "show the stat or layer that holds the pieces; \
                     to change a look, write `show {name} as blue` or `show {name} as '*'`"
                );
                self.report.add(
                    Diagnostic::new(
                        Code::TypeMismatch,
                        format!("{} is drawn where the state puts it", quoted(name)),
                    )
                    .label(&entry.name, "neither state nor terrain")
                    .with_help(help),
                );
                return None;
            }
        }
        Some(())
    }

    fn add_board_entry(&mut self, entry: &Shown, looks: &mut Appearance) -> Option<()> {
        let word = if let Some(Look::Colour(word)) = &entry.look { Some(word) } else { None };
        let text = word.map_or("", Span::text);
        if let Some((_, ground)) = GROUNDS.iter().find(|(known, _)| *known == text) {
            looks.ground = Some(*ground);
        } else if let Some(colour) = Colour::named(text) {
            looks.colours.push((Subject::Board, colour));
        } else {
            self.report.add(
                Diagnostic::new(
                    Code::TypeMismatch,
                    "the board is shown as `cells`, `plain`, `checkered`, `lines` or a colour",
                )
                .label(word.unwrap_or(&entry.name), "needs one of those")
                .with_help("write `show board as checkered`, or `show board as green`"),
            );
            return None;
        }
        Some(())
    }

    /// A team stands for its players, and a kind for its members.
    fn subjects(&mut self, name: &Span) -> Option<Vec<Subject>> {
        let Some(definition) = self.globals.get(name.text()).map(|global| global.definition) else {
            self.unknown_name(name);
            return None;
        };
        let Summary { index, ty, .. } = self.summary(name)?;
        let subjects = match (definition.heading.kind, ty) {
            (_, Type::Invalid) if definition.heading.kind != ItemKind::Effect => return None,
            (ItemKind::Terrain, _) => vec![Subject::Terrain(index)],
            (ItemKind::Player, _) => self.seat_of(name.text()).into_iter().map(Subject::Player).collect(),
            (ItemKind::Team, _) => self.seats_of(definition).into_iter().map(Subject::Player).collect(),
            (ItemKind::Kind, ty) => {
                let members = Checker::kind_value(name, &ty);
                let kind = ty.kind()?;
                let members = members.members().unwrap_or_else(|| vec![members]);
                let positions = members.iter().filter_map(|member| kind.position(member.name()?));
                positions.map(|member| Subject::Member { kind: index, member }).collect()
            }
            (ItemKind::Stat | ItemKind::Var | ItemKind::Layer, _)
                if can_be_shown(&self.rules.variables[index]) =>
            {
                vec![Subject::Variable(index)]
            }
            _ => {
                let help = "show a terrain, a layer, state that holds cells, \
                            or a stat that holds a number or a member";
                self.report.add(
                    Diagnostic::new(
                        Code::TypeMismatch,
                        format!("{} cannot be drawn on the board", quoted(name.text())),
                    )
                    .label(name, "has no place there")
                    .label(
                        definition.heading.span(),
                        format!("this `{}` is meant", definition.heading.kind.keyword()),
                    )
                    .with_help(help),
                );
                return None;
            }
        };
        Some(subjects)
    }

    fn colour(&mut self, name: &Span) -> Option<Colour> {
        let found = Colour::named(name.text());
        if found.is_none() {
            self.report.add(
                Diagnostic::new(
                    Code::UnknownName,
                    format!("there is no colour called {}", quoted(name.text())),
                )
                .label(name, "not a colour")
                .with_help(match name.text() {
                    glyph if glyph.chars().count() == 1 => {
                        Help::replacing(format!("for a glyph, write `'{glyph}'`"), format!("'{glyph}'"))
                    }
                    word => match suggest(word, "colour", COLOURS.map(|(known, _)| known)) {
                        likely if likely.has_replacement() => likely,
                        all => all.reworded(|all| format!("{all}; to show a stat's number, leave out `as`")),
                    },
                }),
            );
        }
        found
    }
}

fn has_cells(variable: &Variable) -> bool {
    variable.is_layer() || variable.ty.needs_board()
}

/// A number or a member is written beside a piece, so it must belong to a player or to a table's key.
fn can_be_shown(variable: &Variable) -> bool {
    has_cells(variable)
        || (matches!(variable.ty, Type::Int | Type::Member(_)) && !variable.indices.is_empty())
}
