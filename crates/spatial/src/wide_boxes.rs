//! Eight boxes side by side, and which boxes a structure accepts.

use throng_math::simd::{LANES, Simd, SimdBase, f32x8};
use throng_math::{Aabb, Point3};

/// No coordinate of a stored box is further from zero than this many metres, so that areas cannot overflow.
pub(crate) const FURTHEST: f32 = 1e12;

/// Whether a point is within [`FURTHEST`], which NaN is not.
pub(crate) fn is_in_range(point: &Point3<f32>) -> bool {
    point.iter().all(|coordinate| coordinate.abs() <= FURTHEST)
}

/// Whether a box holds at least a point, and is within [`FURTHEST`].
pub(crate) fn is_storable(bounds: &Aabb) -> bool {
    !bounds.is_empty() && is_in_range(&bounds.min) && is_in_range(&bounds.max)
}

/// A box in each lane. The rows are the least X, Y and Z, then the greatest.
#[derive(Clone, Copy, Debug)]
pub struct WideBoxes([[f32; LANES]; 6]);

impl WideBoxes {
    /// The row of the greatest X.
    pub(crate) const MAX: usize = 3;

    pub(crate) const EMPTY: Self = {
        let (min, max) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        Self([min, min, min, max, max, max])
    };

    #[inline(always)]
    pub(crate) fn row<S: Simd>(&self, simd: S, row: usize) -> f32x8<S> {
        f32x8::from_slice(simd, &self.0[row])
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Aabb {
        let corner = |row: usize| Point3::new(self.0[row][lane], self.0[row + 1][lane], self.0[row + 2][lane]);
        Aabb::new(corner(0), corner(Self::MAX))
    }

    pub(crate) fn set(&mut self, lane: usize, bounds: &Aabb) {
        for axis in 0..3 {
            self.0[axis][lane] = bounds.min[axis];
            self.0[Self::MAX + axis][lane] = bounds.max[axis];
        }
    }

    pub(crate) fn union(&self) -> Aabb {
        (0..LANES).fold(Aabb::EMPTY, |bounds, lane| bounds.union(&self.get(lane)))
    }
}

/// The lanes whose bits are set, the lowest first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes(pub(crate) u8);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
