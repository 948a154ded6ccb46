//! Throng's built-in character, castle and props, as ordinary binary glTF 2.0 files.
//!
//! All are in metres with Y up. `cargo xtask assets` generates them; open them in any glTF viewer, or hand the bytes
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
/// | `Throw`, `Shoot`, `Shove` | once | Leaves the feet in place. The stone flies at 0.45 s, the arrow at 0.85 s, and the shove lands at 0.3 s |
pub const CHARACTER: &[u8] = include_bytes!("../character.glb");

/// A moated castle at the origin, with its gate toward +Z, in 176 m square of town and meadow.
///
/// Water, foliage and the country beyond the edge are on a node with the extras `{"throng": {"solid": false}}`: they
/// are to be drawn, but not walked on or collided with. The moat is marked as a mirror, and each torch has a point
/// light. The moat's bed is an area of the type `water`, with two ramps up to the town on each side.
///
/// It is marked up for a game in which the crown is stolen from the top floor of the keep. Each door is one mesh, which
/// is modelled shut but for the drawbridge.
///
/// | Door | Starts | Is |
/// |---|---|---|
/// | `drawbridge` | open | Modelled lowered, on undrawn barriers. Its railings make it high enough to cut the navmesh |
/// | `gate` | open | A portcullis, with room above it to rise by its own height |
/// | `postern` | shut | In the -X wall. Three jumps of 1.4 m lead to it over the moat |
/// | `keep`, `hall` | shut | From the courtyard into the keep's lobby, and on into the hall |
/// | `keep_back` | shut | From behind the keep straight into the hall |
/// | `stair` | shut | From the hall to the stairs |
/// | `treasury` | shut | On the top floor, before the crown |
///
/// Points are where someone can stand, unless the table says otherwise. Numbers count from 1.
///
/// | Points | Are |
/// |---|---|
/// | `start`, `escape`, `market` | In the town |
/// | `bridge_end`, `gate_out`, `gate_in`, `courtyard`, `keep_steps` | On the way to the keep, in order |
/// | `hall`, `upper_hall`, `treasury_door` | On its three floors |
/// | `winch` | Before the winch, inside the gate |
/// | `crown`, `bell`, `drawbridge_hinge` | On top of the pedestal, in the belfry over the gate, and on the hinge's axis |
/// | `ward_N` (4), `hall_N` (3), `upper_N` (3) | Rounds of the courtyard and of the two halls |
/// | `archer_N` (6) | Two over the bridge, then four over the courtyard |
/// | `stall_N` (20), `well_N` (12) | Facing `counter_N` and `wellhead_N`, which are on the counter and the kerb |
/// | `bench_N` (48) | At the feet of a sitter; `seat_N` is 0.4 m behind, under the seat |
/// | `crate_N` (10), `pasture_N` (3) | Free for a crate, and clear for 12 m all round |
/// | `sky_N` (3) | About 30 m up |
pub const CASTLE: &[u8] = include_bytes!("../castle.glb");

/// An eye and a target from which the [`CASTLE`] looks its best: over the market, to the gate.
pub const CASTLE_VIEW: [[f32; 3]; 2] = [[11.0, 13.0, 88.0], [0.0, 4.0, 35.0]];

/// A sheep 0.87 m tall, which stands on y = 0 and faces +Z. Its loops stay in place: `Idle` grazes, and `Walk` suits
/// 0.85 m/s.
pub const SHEEP: &[u8] = include_bytes!("../sheep.glb");

/// A bird with a span of 0.5 m and its origin at its middle, which faces +Z. Its loop `Fly` stays in place.
pub const BIRD: &[u8] = include_bytes!("../bird.glb");

/// A gold crown 0.25 m wide and 0.15 m tall, which stands on y = 0.
pub const CROWN: &[u8] = include_bytes!("../crown.glb");

/// A wooden cube of 1 m, with its origin at its middle.
pub const CRATE: &[u8] = include_bytes!("../crate.glb");

/// An arrow 0.8 m long, which points along +Z and has its tip at the origin.
pub const ARROW: &[u8] = include_bytes!("../arrow.glb");

/// A stone 0.1 m across, with its origin at its middle.
pub const STONE: &[u8] = include_bytes!("../stone.glb");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_are_whole_and_small_enough_to_embed() {
        let files = [CHARACTER, CASTLE, SHEEP, BIRD, CROWN, CRATE, ARROW, STONE];
        for file in files {
            assert_eq!(file[8..12], (file.len() as u32).to_le_bytes(), "the header gives the length");
        }
        assert!(files.iter().map(|file| file.len()).sum::<usize>() < 3_000_000);
    }
}
