//! Avoidance, watched from outside.

mod avoidance;
