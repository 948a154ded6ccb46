//! What each kind of query makes of a box. A structure knows how to search, and a probe what to search for.

use throng_math::simd::{Simd, SimdBase, SimdMask, f32x8};
use throng_math::{Aabb, Frustum, Point3, Ray, Vector3};

use crate::wide_boxes::WideBoxes;

/// A bound on the relative error of a few `f32` operations in a row.
pub(crate) const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// Gives a box a key, such as its distance. A search takes low keys first, and drops those past a limit.
///
/// Even after rounding, a box's key is never more than that of a box inside it. So dropping a group never drops an
/// answer, and all structures give exactly the same ones.
pub trait Probe {
    /// A box's key, unless it is missed or the key is past `limit`.
    fn key(&self, bounds: &Aabb, limit: f32) -> Option<f32>;

    /// The keys of eight boxes, and a bit for each that has one.
    #[inline(always)]
    fn keys<S: Simd>(&self, simd: S, boxes: &WideBoxes, limit: f32) -> (f32x8<S>, u8) {
        let keys = f32x8::from_fn(simd, |lane| self.key(&boxes.get(lane), limit).unwrap_or(f32::NAN));
        (keys, keys.simd_le(limit).to_bitmask() as u8)
    }
}

/// Finds what touches a box. Every key is zero.
pub(crate) struct Overlap(pub(crate) Aabb);

impl Probe for Overlap {
    #[inline(always)]
    fn key(&self, bounds: &Aabb, _limit: f32) -> Option<f32> {
        self.0.intersects(bounds).then_some(0.0)
    }

    #[inline(always)]
    fn keys<S: Simd>(&self, simd: S, boxes: &WideBoxes, _limit: f32) -> (f32x8<S>, u8) {
        let mut hits = u8::MAX;
        for axis in 0..3 {
            let (min, max) = (boxes.row(simd, axis), boxes.row(simd, WideBoxes::MAX + axis));
            hits &= (min.simd_le(self.0.max[axis]) & max.simd_ge(self.0.min[axis])).to_bitmask() as u8;
        }
        (f32x8::splat(simd, 0.0), hits)
    }
}

/// The key is the square of the distance from a box, which may be a point.
pub(crate) struct Gap(pub(crate) Aabb);

impl Gap {
    /// `None` if the point is not finite.
    #[inline]
    pub(crate) fn from_point(point: Point3<f32>) -> Option<Self> {
        point.iter().all(|coordinate| coordinate.is_finite()).then_some(Self(Aabb::new(point, point)))
    }
}

impl Probe for Gap {
    #[inline(always)]
    fn key(&self, bounds: &Aabb, limit: f32) -> Option<f32> {
        let mut squared = 0.0;
        for axis in 0..3 {
            let gap = (bounds.min[axis] - self.0.max[axis]).max(self.0.min[axis] - bounds.max[axis]).max(0.0);
            squared += gap * gap;
        }
        (squared <= limit).then_some(squared)
    }

    #[inline(always)]
    fn keys<S: Simd>(&self, simd: S, boxes: &WideBoxes, limit: f32) -> (f32x8<S>, u8) {
        let mut squared = f32x8::splat(simd, 0.0);
        for axis in 0..3 {
            let (min, max) = (boxes.row(simd, axis), boxes.row(simd, WideBoxes::MAX + axis));
            let gap = (min - self.0.max[axis]).max(f32x8::splat(simd, self.0.min[axis]) - max).max(0.0);
            squared += gap * gap;
        }
        (squared, squared.simd_le(limit).to_bitmask() as u8)
    }
}

/// Finds what a frustum may see, and a little more: the frustum's own test can keep a box, and through rounding drop a
/// larger one around it. Every key is zero.
pub(crate) struct View<'a>(pub(crate) &'a Frustum);

impl Probe for View<'_> {
    #[inline]
    fn key(&self, bounds: &Aabb, _limit: f32) -> Option<f32> {
        let magnitude = bounds.min.coords.amax().max(bounds.max.coords.amax());
        let may_overflow = magnitude > f32::MAX / 8.0;
        (may_overflow || self.0.intersects_aabb(&bounds.grown(magnitude * 2.0 * ROUNDING))).then_some(0.0)
    }
}

/// The key is where a ray enters a box that is grown by a margin. The limit must be finite.
///
/// A ray that runs along a face makes `0 * inf`. That NaN is passed over, so the face counts as inside.
pub(crate) struct Slabs {
    /// For each axis, whether the ray meets the greater face first.
    backward: [bool; 3],
    entry: Crossing,
    exit: Crossing,
}

/// A ray crosses the plane at `x` after `(x - origin) * pace`.
struct Crossing {
    origin: Point3<f32>,
    pace: Vector3<f32>,
}

impl Slabs {
    /// `None` if anything is not finite, or the margin is negative.
    #[inline(always)]
    pub(crate) fn new(ray: &Ray, margin: f32) -> Option<Self> {
        let is_finite = ray.origin.iter().chain(&ray.direction).all(|value| value.is_finite());
        let pace = ray.direction.map(f32::recip);
        let shift = pace.map(|pace| margin.copysign(pace));
        (is_finite && (0.0..f32::INFINITY).contains(&margin)).then(|| Self {
            backward: [pace.x < 0.0, pace.y < 0.0, pace.z < 0.0],
            entry: Crossing { origin: ray.origin + shift, pace },
            // Leaving late keeps a ray that only touches an edge (Ize, "Robust BVH Ray Traversal", 2013).
            exit: Crossing { origin: ray.origin - shift, pace: pace * (1.0 + ROUNDING) },
        })
    }

    /// For a box in place of a ray's origin. `None` if it is empty, or anything is not finite.
    #[inline]
    pub(crate) fn swept(area: &Aabb, travel: Vector3<f32>) -> Option<Self> {
        let mut slabs = Self::new(&Ray::new(area.min, travel), 0.0)?;
        for axis in 0..3 {
            let (min, max) = (area.min[axis], area.max[axis]);
            (slabs.entry.origin[axis], slabs.exit.origin[axis]) =
                if slabs.backward[axis] { (min, max) } else { (max, min) };
        }
        (!area.is_empty() && area.max.iter().all(|value| value.is_finite())).then_some(slabs)
    }
}

impl Probe for Slabs {
    #[inline(always)]
    fn key(&self, bounds: &Aabb, limit: f32) -> Option<f32> {
        let (mut entry, mut exit) = (0.0_f32, limit);
        for axis in 0..3 {
            let (min, max) = (bounds.min[axis], bounds.max[axis]);
            let (near, far) = if self.backward[axis] { (max, min) } else { (min, max) };
            entry = entry.max((near - self.entry.origin[axis]) * self.entry.pace[axis]);
            exit = exit.min((far - self.exit.origin[axis]) * self.exit.pace[axis]);
        }
        // Which zero `max` picks depends on the CPU.
        (entry <= exit).then_some(entry.abs())
    }

    #[inline(always)]
    fn keys<S: Simd>(&self, simd: S, boxes: &WideBoxes, limit: f32) -> (f32x8<S>, u8) {
        let (mut entry, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for axis in 0..3 {
            let near_side = usize::from(self.backward[axis]) * WideBoxes::MAX;
            let (near, far) = (boxes.row(simd, near_side + axis), boxes.row(simd, WideBoxes::MAX - near_side + axis));
            entry = ((near - self.entry.origin[axis]) * self.entry.pace[axis]).max_precise(entry);
            exit = ((far - self.exit.origin[axis]) * self.exit.pace[axis]).min_precise(exit);
        }
        (entry.abs(), entry.simd_le(exit).to_bitmask() as u8)
    }
}

/// The limit for a ray that goes no further than `reach`; `None` if that is negative or NaN.
#[inline]
pub(crate) fn ray_limit(reach: f32) -> Option<f32> {
    (reach >= 0.0).then_some(reach.min(f32::MAX))
}
