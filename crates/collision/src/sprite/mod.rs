//! Sprites: bit masks and a platformer body.
