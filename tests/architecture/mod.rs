//! The invariants of `docs/architecture.md` that can be read off the source.

mod game_words;
mod layers;
