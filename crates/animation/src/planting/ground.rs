//! The ground under a foot.

use throng_math::{Point3, Vector3, scalar};

/// Ground whose normal has less y than this is a wall: about 55°.
const LEAST_UPWARD: f32 = 0.57;

/// The time constant, in seconds, with which a sole follows the slope.
const TILT_LAG: f32 = 0.06;

/// What a ground query finds, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Its y.
    pub height: f32,
    /// The way that it faces. Its length and its sign don't matter.
    pub normal: Vector3<f32>,
}

impl Ground {
    /// Ground at a height that faces some way.
    pub fn new(height: f32, normal: Vector3<f32>) -> Self {
        Self { height, normal }
    }

    /// Level ground at a height.
    pub fn level(height: f32) -> Self {
        Self { height, normal: Vector3::y() }
    }

    /// How much higher it is after a level move.
    fn rise(&self, by: Vector3<f32>) -> f32 {
        -self.normal.xz().dot(&by.xz()) / self.normal.y
    }

    /// The highest plane under an ankle and a point `ahead` of it, as it is at the ankle. On a slope the two agree, and
    /// on stairs the higher tread wins. `below` is at the floor that the character is placed on.
    pub(super) fn under(
        below: Point3<f32>,
        ahead: Vector3<f32>,
        reach: f32,
        query: &mut impl FnMut(Point3<f32>) -> Option<Self>,
    ) -> Self {
        let found = [Vector3::zeros(), ahead].map(|offset| {
            let Self { height, normal } = query(below + offset)?;
            let normal = normal.try_normalize(0.0)? * normal.y.signum();
            let ground = Some(Self { height, normal }).filter(|_| normal.y > LEAST_UPWARD)?;
            Some(Self { height: height - ground.rise(offset), normal }).filter(|it| (it.height - below.y).abs() < reach)
        });
        found.into_iter().flatten().max_by(|a, b| a.height.total_cmp(&b.height)).unwrap_or(Self::level(below.y))
    }

    /// Goes along with a slope exactly, and over a step by at most `climb`.
    pub(super) fn follow(&mut self, found: Self, moved: Vector3<f32>, climb: f32, dt: f32) {
        let along_slope = self.height + found.rise(moved);
        self.height = along_slope + (found.height - along_slope).clamp(-climb, climb);
        self.normal = found.normal.lerp(&self.normal, scalar::exp(-dt / TILT_LAG)).normalize();
    }
}
