//! No input crashes the engine: what is too large is refused, and what is garbage is explained.

mod garbage;
mod limits;
mod mutation;
mod mutator;
mod regressions;
mod work;

/// A small valid game, for a test to add its one fault to.
const SMALL_GAME: &str = "game \"Small\"
board 8 by 8
player ann
player bob
turns simultaneous
stat n = 0
action Wait { n += 1 }
end when step > 3
";

/// `line(0)` to `line(count - 1)`, each on a line of its own.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}
