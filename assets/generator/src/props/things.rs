//! What is carried, pushed, shot and thrown.

use std::f32::consts::{SQRT_2, TAU};

use throng_math::{Aabb, Affine, Matrix3, Rng};

use super::model::{Model, spindle};
use crate::color::Srgb;
use crate::solid::Solid;
use crate::{Point, Vector};

const GOLD: Srgb = Srgb(0xffcc40);
const CRIMSON: Srgb = Srgb(0xb82e2e);
const SAPPHIRE: Srgb = Srgb(0x2c58d0);
const BOARDS: [Srgb; 2] = [Srgb(0xb48e60), Srgb(0xa07c50)];
const TIMBER: Srgb = Srgb(0x74543a);
const IRON: Srgb = Srgb(0x55585e);
const FLINT: Srgb = Srgb(0x8e8c86);

/// Copies of some solids, evenly round the Y axis.
fn around(count: usize, solids: &[(Srgb, Solid)]) -> Vec<(Srgb, Solid)> {
    let turns = (0..count).map(|copy| Affine::standing(Point::origin(), TAU * copy as f32 / count as f32, 1.0));
    turns.flat_map(|turn| solids.iter().map(move |(color, solid)| (*color, solid.clone().placed(&turn)))).collect()
}

/// Eight pointed plates, each with a gem, round a cap.
pub(super) fn crown() -> Model {
    /// From the axis to the face of a gem, and to the two faces of a plate.
    const GEM: f32 = 0.125;
    const PLATE: [f32; 2] = [0.108, 0.118];
    const BAND_HEIGHT: f32 = 0.06;
    const HEIGHT: f32 = 0.15;
    // The tangent of a sixteenth of a turn.
    let half = PLATE[1] * (SQRT_2 - 1.0);
    let plate = [[-half, 0.0], [half, 0.0], [half, BAND_HEIGHT], [0.0, HEIGHT], [-half, BAND_HEIGHT]];
    let gem = [[0.0, 0.015], [0.016, 0.038], [0.0, 0.061], [-0.016, 0.038]];
    let side = [(GOLD, Solid::prism(&plate, PLATE[0], PLATE[1])), (SAPPHIRE, Solid::prism(&gem, PLATE[1], GEM))];
    let mut solids = around(8, &side);
    solids.push((CRIMSON, Solid::lathe(8, &[[0.114, 0.01], [0.09, 0.09], [0.0, 0.12]])));
    Model::still("crown", 0.3, solids)
}

/// Boards in a frame, with a brace across each side.
pub(super) fn wooden_crate() -> Model {
    const HALF: f32 = 0.5;
    const BOARD_COUNT: usize = 5;
    /// From the middle to the boards, and to the inner edge of the frame.
    const PANEL: f32 = 0.46;
    const OPENING: f32 = 0.39;
    let side = [
        Solid::block([OPENING, -HALF, OPENING], [HALF; 3]),
        Solid::block([-OPENING, OPENING, OPENING], [OPENING, HALF, HALF]),
        Solid::block([-OPENING, -HALF, OPENING], [OPENING, -OPENING, HALF]),
        Solid::beam([-OPENING, -OPENING, 0.44], [OPENING, OPENING, 0.44], 0.1),
    ];
    let mut solids = around(4, &side.map(|solid| (TIMBER, solid)));
    let joint = |board: usize| PANEL * (2.0 * board as f32 / BOARD_COUNT as f32 - 1.0);
    for board in 0..BOARD_COUNT {
        solids
            .push((BOARDS[board % 2], Solid::block([-PANEL, joint(board), -PANEL], [PANEL, joint(board + 1), PANEL])));
    }
    Model::still("crate", 0.9, solids)
}

/// Stouter than a real one, so that it shows in flight.
pub(super) fn arrow() -> Model {
    const LENGTH: f32 = 0.8;
    const HEAD: f32 = 0.08;
    const SHAFT_RADIUS: f32 = 0.009;
    /// The `[y, z]` of two opposite feathers.
    const FLETCHING: [[f32; 2]; 5] = [[0.0, -0.62], [0.035, -0.69], [0.035, -0.78], [-0.035, -0.78], [-0.035, -0.69]];
    let feathers = Solid::molding(&FLETCHING, -0.002, 0.002);
    let roll = Matrix3::from_columns(&[Vector::y(), Vector::x(), Vector::z()]);
    let solids = vec![
        (IRON, spindle(4, 0.0, &[[0.024, -HEAD], [0.0, 0.0]])),
        (BOARDS[0], spindle(4, 0.0, &[[SHAFT_RADIUS, -LENGTH], [SHAFT_RADIUS, -HEAD]])),
        (CRIMSON, feathers.clone().placed(&Affine::new(roll, Vector::zeros()))),
        (CRIMSON, feathers),
    ];
    Model::still("arrow", 0.8, solids)
}

pub(super) fn stone() -> Model {
    const SIZE: [f32; 3] = [0.1, 0.075, 0.09];
    /// As a share of its radius.
    const LUMPINESS: f32 = 0.14;
    let (mut lump, mut rng) = (Solid::lathe(6, &[[0.0, -1.0], [0.9, -0.5], [0.9, 0.5], [0.0, 1.0]]), Rng::new(5));
    for point in &mut lump.points {
        *point += Vector::from_fn(|_, _| rng.range(-LUMPINESS..LUMPINESS));
    }
    let bounds = Aabb::around(lump.points.iter().copied());
    let scale = Matrix3::from_diagonal(&Vector::from(SIZE).component_div(&bounds.size()));
    Model::still("stone", 0.9, vec![(FLINT, lump.placed(&Affine::new(scale, -scale * bounds.center().coords)))])
}
