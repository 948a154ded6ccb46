//! Throng's built-in character and castle, as ordinary binary glTF 2.0 files.
//!
//! Both are in metres with Y up. `cargo xtask assets` generates them; open them in any glTF viewer, or hand the bytes
//! to an importer.
//!
//! ```
//! assert!(throng_assets::CHARACTER.starts_with(b"glTF"));
//! assert!(throng_assets::CASTLE.starts_with(b"glTF"));
//! ```

#![no_std]
#![forbid(unsafe_code)]

/// A low-poly townsperson, 1.8 m tall, who stands on y = 0 and faces +Z.
///
/// The clips `Idle`, `Walk` (1.4 m/s) and `Run` (3.8 m/s) loop. In the last two the joint `root` travels along +Z,
/// starting as the left heel strikes. The material `Clothes` is pale, and marked to take a tint with the extras
/// `{"throng": {"tint": true}}`.
pub const CHARACTER: &[u8] = include_bytes!("../character.glb");

/// A moated castle at the origin, with its gate toward +Z, in 176 m square of town and meadow.
///
/// Water, foliage and the country beyond the edge are on a node with the extras `{"throng": {"solid": false}}`: they
/// are to be drawn, but not walked on or collided with.
pub const CASTLE: &[u8] = include_bytes!("../castle.glb");

/// An eye and a target from which the [`CASTLE`] looks its best: over the market, to the gate.
pub const CASTLE_VIEW: [[f32; 3]; 2] = [[11.0, 13.0, 88.0], [0.0, 4.0, 35.0]];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_are_whole_and_small_enough_to_embed() {
        for file in [CHARACTER, CASTLE] {
            assert_eq!(file[8..12], (file.len() as u32).to_le_bytes(), "the header gives the length");
        }
        assert!(CHARACTER.len() + CASTLE.len() < 2_000_000);
    }
}
