//! The crate against closed forms, conservation laws and its own promises.

mod contacts;
mod controller;
mod fracture;
mod laws;
mod particles;
mod queries;
mod ragdolls;
mod refusals;
mod scene;
mod stepping;
