//! Each structure against brute force.

mod bvh;
mod hash_grid;
mod hull;
mod mesh;
mod orthtree;
mod queries;
mod scenes;
