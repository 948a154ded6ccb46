//! Each structure against brute force.

mod hash_grid;
