//! The studio: its server over a socket, and its page in a headless browser.

mod access;
mod client;
mod editing;
mod files;
mod matches;
mod page;
mod playing;
mod saving;
mod tuning;

/// A variant with a value of its own, and a test.
const GLASS: &str = r#"game "Glass" extends battle

override stat hp = 30, max 30
override param regen = 10

// The shortest win.
test "one hit is enough" {
  first: MoveRight BladeStrike
  second: DoubleLeft EnergyUp
  expect first wins
}
"#;
