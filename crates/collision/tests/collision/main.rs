//! The crate against parry, closed forms and brute force.

mod against_parry;
mod broad_phase;
mod convex;
mod degenerate;
mod ground;
mod impact;
mod levels;
mod polygons;
mod solids;
mod specimens;
mod sprites;
mod world;
