//! Posing far characters cheaply.
