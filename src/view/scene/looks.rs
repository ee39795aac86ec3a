//! How one piece looks: its text in a terminal, its icon on a page, and its colour in both.

use console::measure_text_width;
use serde::Serialize;

use super::player_colours;
use crate::base::value::Kind;
use crate::engine::{Colour, Region, Schema, Subject};

/// The looks of things that belong to no player, in the order of the file.
const NEUTRAL_MARKS: [char; 6] = ['*', '+', '%', '$', '^', '~'];
const NEUTRAL_SHAPES: [Shape; 4] = [Shape::Diamond, Shape::Triangle, Shape::Plus, Shape::Block];
const NEUTRAL_COLOURS: [Colour; 4] = [Colour::Purple, Colour::Orange, Colour::Cyan, Colour::Grey];

/// Filled symbols, and the same in outline at the same place. A white piece is outlined in a terminal.
const FILLED: &str = "●■◆▲▼★♥♠♣♦♚♛♜♝♞♟⛂⛃";
const OUTLINED: &str = "○□◇△▽☆♡♤♧♢♔♕♖♗♘♙⛀⛁";

#[derive(Clone, Serialize)]
pub(in crate::view) struct Look {
    /// What a terminal shows. It tells the players apart without colour.
    #[serde(skip)]
    pub mark: String,
    /// The characters that stand for it in the game's picture. The first is the plain one.
    #[serde(skip)]
    pub characters: Vec<char>,
    pub colour: Colour,
    #[serde(flatten)]
    pub icon: Icon,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "icon", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::view) enum Icon {
    /// A filled cell.
    Wall { is_coloured: bool },
    /// `emblem` is a seat, whose emblem tells its pieces apart without their colour.
    Shape { shape: Shape, emblem: Option<usize> },
    /// A character on a disc.
    Badge { text: char },
    /// A character that fills the cell.
    Symbol { text: char },
    /// A wide character, such as an emoji, which may have colours of its own.
    Picture { text: char },
    /// A small, faint character.
    Label { text: char },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::view) enum Shape {
    Disc,
    Block,
    Diamond,
    Triangle,
    Plus,
    Cross,
    Ring,
}

impl Look {
    pub(super) fn new(mark: char, colour: Colour, icon: Icon) -> Look {
        Look { mark: mark.to_string(), characters: Vec::new(), colour, icon }
    }

    /// The look of a piece that is drawn with a character.
    pub(super) fn of(character: char, colour: Colour, is_owned: bool) -> Look {
        let filled = swapped(character, OUTLINED, FILLED);
        let shape = |shape| Icon::Shape { shape, emblem: None };
        let is_wide = measure_text_width(&character.to_string()) > 1;
        // A page draws the simplest symbols as shapes, because fonts differ in their size and place.
        let icon = match filled {
            '●' => shape(Shape::Disc),
            '■' => shape(Shape::Block),
            '◆' => shape(Shape::Diamond),
            '▲' => shape(Shape::Triangle),
            '✕' | '×' => shape(Shape::Cross),
            '◯' | '◎' => shape(Shape::Ring),
            ' ' => Icon::Label { text: ' ' },
            _ if character.is_alphanumeric() => Icon::Badge { text: character },
            _ if is_owned && (is_wide || character.is_ascii()) => Icon::Badge { text: character },
            _ if is_wide => Icon::Picture { text: character },
            _ => Icon::Symbol { text: if is_owned { filled } else { character } },
        };
        let mark = if colour == Colour::White { swapped(character, FILLED, OUTLINED) } else { character };
        Look::new(mark, colour, icon)
    }

    /// Whether this is a wall that `show` gives no colour.
    pub fn is_grey_wall(&self) -> bool {
        matches!(self.icon, Icon::Wall { is_coloured: false })
    }

    /// The look of the thing that is `number`th among those that belong to no player.
    pub(super) fn neutral(number: usize) -> Look {
        let icon = Icon::Shape { shape: NEUTRAL_SHAPES[number % NEUTRAL_SHAPES.len()], emblem: None };
        Look::new(
            NEUTRAL_MARKS[number % NEUTRAL_MARKS.len()],
            NEUTRAL_COLOURS[number % NEUTRAL_COLOURS.len()],
            icon,
        )
    }
}

fn swapped(character: char, from: &str, to: &str) -> char {
    from.chars().zip(to.chars()).find(|(known, _)| *known == character).map_or(character, |(_, other)| other)
}

/// How each player is marked beside its name.
pub(in crate::view) fn player_looks(schema: &Schema) -> Vec<Look> {
    let stylist = Stylist::new(schema);
    (0..schema.players.len()).map(|seat| stylist.player(seat, None, true)).collect()
}

/// One of a kind's members.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub kind: &'a Kind,
    pub name: &'a str,
}

/// Chooses looks. What `show` says of a member counts over what it says of the variable, and that over the player.
pub(super) struct Stylist<'a> {
    schema: &'a Schema,
    marks: Vec<char>,
    colours: Vec<Colour>,
}

impl<'a> Stylist<'a> {
    pub fn new(schema: &'a Schema) -> Stylist<'a> {
        Stylist { schema, marks: seat_marks(schema), colours: player_colours(schema) }
    }

    /// By seat: the look of a player's piece in a variable. A piece that stands for a single cell is a token.
    pub fn owned(&self, variable: usize, member: Option<Member>, is_token: bool) -> Vec<Look> {
        let look = |seat: usize| match member {
            Some(member) => self.member(variable, member, Some(seat), self.colours[seat]),
            None => self.player(seat, Some(Subject::Variable(variable)), is_token),
        };
        let mut looks: Vec<Look> = (0..self.marks.len()).map(look).collect();
        if !are_distinct(looks.iter().map(|look| &look.mark)) {
            looks.iter_mut().zip(&self.marks).for_each(|(look, &owner)| look.mark.insert(0, owner));
        }
        looks
    }

    /// The look of a piece that belongs to no player. `plain` is its look if nothing is said of it.
    pub fn unowned(&self, variable: usize, member: Option<Member>, plain: &Look) -> Look {
        if let Some(member) = member {
            return self.member(variable, member, None, plain.colour);
        }
        let (appearance, subject) = (&self.schema.appearance, Subject::Variable(variable));
        let colour = appearance.colour(subject).unwrap_or(plain.colour);
        appearance
            .glyph(subject)
            .map_or(Look { colour, ..plain.clone() }, |glyph| Look::of(glyph, colour, false))
    }

    /// The colour of the player whose home holds a cell.
    pub fn home_colour(&self, cell: usize) -> Option<Colour> {
        Some(self.colours[self.schema.homes.iter().position(|home| home.indices.contains(cell))?])
    }

    /// A member's glyph or character, if it has either.
    pub fn member_mark(&self, member: Member, owner: Option<usize>) -> Option<char> {
        let (subject, home) = self.declaration(member)?;
        self.schema.appearance.glyph(subject).or(self.character(home, owner))
    }

    fn player(&self, seat: usize, variable: Option<Subject>, is_token: bool) -> Look {
        let appearance = &self.schema.appearance;
        let colour = variable.and_then(|subject| appearance.colour(subject)).unwrap_or(self.colours[seat]);
        let glyph = variable.into_iter().chain([Subject::Player(seat)]).find_map(|of| appearance.glyph(of));
        // Colour-blind readers can tell black from white, so those pieces need no emblem.
        let emblem = (!matches!(colour, Colour::Black | Colour::White)).then_some(seat);
        let mut look = match glyph {
            Some(glyph) => Look::of(glyph, colour, true),
            None if is_token => {
                let text = capital(self.marks[seat]);
                Look::new(text, colour, Icon::Badge { text })
            }
            None => Look { mark: self.marks[seat].to_string(), ..Look::of('●', colour, true) },
        };
        if let Icon::Shape { shape: shape @ (Shape::Disc | Shape::Block), .. } = look.icon {
            look.icon = Icon::Shape { shape, emblem };
        }
        Look { characters: self.schema.homes[seat].characters.clone(), ..look }
    }

    fn member(&self, variable: usize, member: Member, owner: Option<usize>, plain: Colour) -> Look {
        let (appearance, declaration) = (&self.schema.appearance, self.declaration(member));
        let subjects =
            declaration.map(|(subject, _)| subject).into_iter().chain([Subject::Variable(variable)]);
        let colour = subjects.clone().find_map(|subject| appearance.colour(subject)).unwrap_or(plain);
        let glyph = subjects.clone().find_map(|subject| appearance.glyph(subject));
        let character = glyph.or_else(|| self.character(declaration?.1, owner));
        Look::of(character.unwrap_or(initial(member.name)), colour, owner.is_some())
    }

    /// The character that a member shares with its owner, or else its first.
    fn character(&self, member: &Region, owner: Option<usize>) -> Option<char> {
        let is_shared = |character: &&char| {
            owner.is_some_and(|seat| self.schema.homes[seat].characters.contains(character))
        };
        member.characters.iter().find(is_shared).or(member.characters.first()).copied()
    }

    /// The members of the built-in kind `action` have no declaration.
    fn declaration(&self, member: Member) -> Option<(Subject, &'a Region)> {
        let kind = self.schema.kinds.iter().position(|legend| legend.kind == *member.kind)?;
        let member = member.kind.position(member.name)?;
        Some((Subject::Member { kind, member }, &self.schema.kinds[kind].homes[member]))
    }
}

/// Each player's own character, or else an initial, or the seat's number if those clash.
fn seat_marks(schema: &Schema) -> Vec<char> {
    let is_a_members = |character: &char| {
        schema.kinds.iter().flat_map(|kind| &kind.homes).any(|member| member.characters.contains(character))
    };
    let mark = |player: &Region| {
        player.characters.iter().copied().find(|own| !is_a_members(own)).unwrap_or(initial(&player.name))
    };
    let preferred: Vec<char> = schema.homes.iter().map(mark).collect();
    if are_distinct(preferred.iter()) { preferred } else { ('1'..).take(preferred.len()).collect() }
}

fn are_distinct<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> bool {
    items.clone().enumerate().all(|(at, item)| items.clone().take(at).all(|earlier| earlier != item))
}

fn initial(name: &str) -> char {
    name.chars().flat_map(char::to_lowercase).next().unwrap_or('?')
}

fn capital(mark: char) -> char {
    mark.to_uppercase().next().unwrap_or(mark)
}
