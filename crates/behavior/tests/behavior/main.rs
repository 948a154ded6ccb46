//! Behaviours watched from outside, and compared with plain references, the SCXML rules and brute force.

mod explanations;
mod hierarchy;
mod machines;
mod planning;
mod puppet;
mod robustness;
mod scxml;
mod tasks;
mod text;
mod tree_reference;
mod trees;
