//! What is drawn on a game's board, in which order, and how it looks.
//!
//! A scene follows from the types of the state and from the game's `show` items. The terminal draws it, and the
//! replay page gets it as JSON, which `html/replay/types.d.ts` describes. Neither decides a look for itself.

mod colours;
mod figures;
mod looks;

pub(crate) use colours::player_colours;
pub(super) use looks::{Look, player_looks};

use serde::Serialize;

use crate::engine::{Colour, Ground, Match, Subject};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene {
    pub ground: Ground,
    pub ground_colour: Option<Colour>,
    /// Lowest first.
    pub figures: Vec<Figure>,
}

/// A terrain, a layer, or one value of a variable that holds cells.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Figure {
    /// What the legend calls it. Figures with the same name share an entry.
    pub name: String,
    /// A figure that is not shown is still in the page's legend, where a reader can turn it on.
    pub is_shown: bool,
    #[serde(flatten)]
    pub form: Form,
}

#[derive(Serialize)]
#[serde(tag = "form", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Form {
    /// A terrain that is only the background. The terminal draws its character, and the page nothing.
    Floor {
        cells: Vec<usize>,
        mark: char,
    },
    Terrain {
        cells: Vec<usize>,
        look: Look,
        is_tinted: bool,
        has_glyph: bool,
    },
    /// A layer of numbers, with a colour for those above zero and one for those below.
    /// One that `show` names is drawn as tiles, and any other as a heat map.
    Numbers {
        variable: usize,
        colours: [Colour; 2],
        is_tiled: bool,
    },
    /// A layer of numbers that has a glyph: each cell holds that many of it. A hole is a cell that shows even a zero,
    /// with the colour of the player whose home it is. The holes are in ascending order.
    Counters {
        variable: usize,
        holes: Vec<(usize, Colour)>,
        look: Look,
    },
    /// A player's set that never changes.
    Zone {
        cells: Vec<usize>,
        look: Look,
        is_named: bool,
    },
    /// A zone that is exactly one edge of the board. It is drawn outside that edge.
    Border {
        edge: Edge,
        colour: Colour,
    },
    /// A set of cells, without those on which one of the layers `beneath` has a member.
    Set {
        place: Place,
        seat: Option<usize>,
        look: Look,
        beneath: Vec<usize>,
        /// The token that leaves this set behind it, as a trail.
        trail_of: Option<Place>,
    },
    /// A layer of members. A member belongs to the first of the `owners` whose set holds its cell.
    Members {
        variable: usize,
        owners: Vec<Owner>,
        members: Vec<MemberLooks>,
    },
    /// A single cell.
    Token {
        place: Place,
        seat: Option<usize>,
        look: Look,
        is_small: bool,
        notes: Vec<Note>,
    },
}

/// A variable, and an index among its values.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Place {
    pub variable: usize,
    pub index: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Serialize)]
pub(super) struct Owner {
    pub place: Place,
    pub seat: usize,
}

#[derive(Serialize)]
pub(super) struct MemberLooks {
    pub name: String,
    pub unowned: Look,
    /// By seat.
    pub owned: Vec<Look>,
}

/// A number or a member that is written beside a token.
#[derive(Serialize)]
pub(super) struct Note {
    pub place: Place,
    pub prefix: Option<char>,
    pub colour: Option<Colour>,
    /// The members that are written as one character. Any other is written by its name.
    pub marks: Vec<(String, char)>,
}

impl Scene {
    /// The scene is the same for every state of a game. `state` supplies the values that never change.
    pub fn of(state: &Match) -> Scene {
        let appearance = &state.game().schema().appearance;
        let ground = appearance.ground.unwrap_or_default();
        Scene {
            ground,
            ground_colour: appearance.colour(Subject::Board).or(matches!(
                ground,
                Ground::Checkered | Ground::Lines
            )
            .then_some(Colour::Brown)),
            figures: figures::figures(state),
        }
    }
}
