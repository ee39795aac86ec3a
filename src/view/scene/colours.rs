//! The players' colours.

use crate::engine::{Colour, Schema, Subject};

/// In the order in which seats get them.
const SEAT_COLOURS: [Colour; 8] = [
    Colour::Red,
    Colour::Blue,
    Colour::Green,
    Colour::Yellow,
    Colour::Purple,
    Colour::Cyan,
    Colour::Orange,
    Colour::Grey,
];

/// A colour for each seat: the one that `show` gives, or the one that the player is named after, as `green` and
/// `g` are, or else one that nobody has.
pub(crate) fn player_colours(schema: &Schema) -> Vec<Colour> {
    let named_after = |player: &str| {
        let name = player.to_lowercase();
        let by_initial = SEAT_COLOURS[..4].iter().copied().find(|colour| colour.name()[..1] == name);
        by_initial.or(Colour::named(&name))
    };
    let mut colours: Vec<Option<Colour>> =
        (0..schema.players.len()).map(|seat| schema.appearance.colour(Subject::Player(seat))).collect();
    for (seat, player) in schema.players.iter().enumerate() {
        colours[seat] =
            colours[seat].or(named_after(player).filter(|&colour| !colours.contains(&Some(colour))));
    }
    let mut unused = SEAT_COLOURS.into_iter().filter(|&colour| !colours.contains(&Some(colour)));
    colours.iter().filter_map(|colour| colour.or_else(|| unused.next())).collect()
}
