//! Bit masks and the platformer body.
