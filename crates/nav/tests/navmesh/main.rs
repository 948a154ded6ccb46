//! Bakes generated levels, and checks the navmeshes against closed forms and brute force.

mod baking;
mod ground;
mod levels;
mod moves;
mod oracle;
mod paths;
mod refusals;
mod storage;
