//! Bakes generated levels, and checks the navmeshes against closed forms and brute force.

mod any_angle;
mod baking;
mod graph;
mod grid;
mod ground;
mod levels;
mod links;
mod moves;
mod oracle;
mod paths;
mod refusals;
mod storage;
mod surface;
mod terrain;
