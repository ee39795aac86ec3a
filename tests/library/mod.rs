//! The library's own API: the schema, numbered actions, observations, agents and explanations.

mod actions;
mod agents;
mod explanations;
mod observations;
mod schema;
