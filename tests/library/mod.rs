//! The library's own API: the schema, numbered actions, observations, agents, batches and explanations.

mod actions;
mod agents;
mod batches;
mod explanations;
mod json_bot;
mod observations;
mod packing;
mod schema;
