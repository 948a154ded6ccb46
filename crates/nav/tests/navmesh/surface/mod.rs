//! Rays, distances and flow along a navmesh.
