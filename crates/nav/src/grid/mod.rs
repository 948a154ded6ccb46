//! Grids of cells.
