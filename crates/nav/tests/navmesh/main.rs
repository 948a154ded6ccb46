//! Bakes generated levels, and checks the navmeshes against closed forms and brute force.

mod any_angle;
mod baking;
mod carving;
mod costs;
mod doors;
mod edits;
mod given;
mod graph;
mod grid;
mod ground;
mod leaps;
mod levels;
mod links;
mod moves;
mod oracle;
mod paths;
mod rebaking;
mod refusals;
mod slices;
mod storage;
mod surface;
mod terrain;
