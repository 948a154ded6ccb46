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
/// The material `Clothes` is pale, and marked to take a tint with the extras `{"throng": {"tint": true}}`.
///
/// Every clip starts at the origin, and leaves its travel on the joint `root`. Gaits start as the left heel strikes.
///
/// | Clip | Plays | What it does |
/// |---|---|---|
/// | `Idle`, `Crouch`, `Sit` | as a loop | Stays in place; the seat is 0.45 m high and 0.4 m behind the feet |
/// | `Walk`, `Run`, `CrouchWalk` | as a loop | Goes along +Z at 1.4, 3.8 and 0.8 m/s |
/// | `Ladder` | as a loop | Climbs 0.6 m, on rungs 0.3 m apart and 0.3 m ahead |
/// | `TurnLeft`, `TurnRight` | once | Makes a quarter turn on the spot |
/// | `Jump` | once | Leaps 1.8 m |
/// | `Drop` | once | Hops off an edge 0.3 m ahead, and ends 1.5 m lower and 1 m on |
/// | `Vault` | once | Climbs a ledge 0.45 m ahead, and ends 1 m higher and 1 m on |
/// | `VaultOver` | once | Clears a wall 1 m high and 0.5 m ahead, and ends 1 m on |
/// | `Attack`, `Hit`, `Wave` | once | Leaves the feet in place, so it can be layered over a gait |
/// | `GetUpBack`, `GetUpFront` | once | Rises from lying with the hips over the origin; the head is toward -Z, or +Z |
/// | `SitDown`, `StandUp` | once | Leads into `Sit`, and out of it |
pub const CHARACTER: &[u8] = include_bytes!("../character.glb");

/// A moated castle at the origin, with its gate toward +Z, in 176 m square of town and meadow.
///
/// Water, foliage and the country beyond the edge are on a node with the extras `{"throng": {"solid": false}}`: they
/// are to be drawn, but not walked on or collided with. The moat is marked as a mirror, and each torch has a point light.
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
        assert!(CHARACTER.len() + CASTLE.len() < 2_500_000);
    }
}
