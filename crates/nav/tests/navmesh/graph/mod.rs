//! Graphs and the searches over them.
