//! Shortest paths across a navmesh, at any angle.
