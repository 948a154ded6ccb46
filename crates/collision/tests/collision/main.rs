//! The crate against parry, closed forms and brute force.

mod sprites;
