//! The dimensions that several parts must agree on. The ground beside the moat is at y = 0.

/// A place on the map: x and z.
pub(super) type Spot = throng_math::Vector2<f32>;

/// From the centre to each side of the square that can be walked on.
pub(super) const EDGE: f32 = 88.0;
/// From the centre to each side of the square of scenery.
pub(super) const HORIZON: f32 = 440.0;

/// From the centre to the inner and outer faces of the curtain wall, and to the moat's far bank.
pub(super) const WALL_INSIDE: f32 = 23.5;
pub(super) const WALL_OUTSIDE: f32 = 28.0;
pub(super) const MOAT_BANK: f32 = 39.0;

/// The heights of the wall walk, of the paving and the bridge, of the water, and of the foot of what stands in it.
pub(super) const WALL_WALK: f32 = 7.0;
pub(super) const PAVING: f32 = 0.12;
pub(super) const WATER_LEVEL: f32 = -1.3;
pub(super) const FOOTING: f32 = -2.0;

pub(super) const GATE_HALF_WIDTH: f32 = 3.5;
/// The z of the gatehouse's front, and of the end of the bridge.
pub(super) const GATE_FRONT: f32 = WALL_OUTSIDE + 3.0;
pub(super) const BRIDGE_END: f32 = MOAT_BANK + 2.0;

pub(super) const MARKET_CENTER: [f32; 2] = [0.0, 65.0];
pub(super) const MARKET_HALF_SIZE: [f32; 2] = [19.0, 12.0];
pub(super) const WINDMILL: [f32; 2] = [-66.0, -60.0];

/// Each field's centre and half size.
pub(super) const FIELDS: [([f32; 2], [f32; 2]); 3] =
    [([67.0, 24.0], [12.0, 14.0]), ([-67.0, 22.0], [12.0, 13.0]), ([30.0, -68.0], [16.0, 11.0])];

/// The middles of the meadows that are kept open for flocks, and how far from each nothing stands.
pub(super) const PASTURES: [[f32; 2]; 3] = [[70.0, 68.0], [-70.0, 58.0], [68.0, -36.0]];
pub(super) const PASTURE_RADIUS: f32 = 12.0;

/// How far buildings reach into the ground, so that no slope shows a gap under them.
pub(super) const FOUNDATION: f32 = 0.8;
