//! The native half of the Python package `gridlaw`. It uses the library's public API alone.
//!
//! `python/gridlaw/_native.pyi` gives the types of all that this module exports.

mod agent;
mod arguments;
mod bot;
mod env_config;
mod episodes;
mod errors;
mod game;
mod match_state;
mod observation;
mod reward;
mod shard;
mod single_env;
mod stored_play;
mod values;
mod vector_env;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::bot::PyBot;
    #[pymodule_export]
    use crate::env_config::EnvConfig;
    #[pymodule_export]
    use crate::errors::{ActionError, GridlawError, RulesError};
    #[pymodule_export]
    use crate::game::{PyGame, compile, shipped_games, unpack};
    #[pymodule_export]
    use crate::match_state::{PyMatch, restore_match};
    #[pymodule_export]
    use crate::single_env::PyEpisode;
    #[pymodule_export]
    use crate::vector_env::PyBatch;
}
