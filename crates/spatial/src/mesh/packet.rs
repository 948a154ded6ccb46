//! One ray against eight triangles, after Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013.
//!
//! Space is sheared so that the ray is an axis. A corner lands on the same spot for every triangle that has it, and
//! which side of an edge the ray passes is then decided exactly, so two neighbours cannot both turn it away.

use throng_math::simd::{LANES, Simd, SimdBase, SimdMask, f32x8};
use throng_math::{Point3, Ray, Vector3};

use super::Triangle;
use crate::wide_boxes::Lanes;

/// The edge that faces each corner.
const EDGES: [(usize, usize); 3] = [(1, 2), (2, 0), (0, 1)];

/// The space in which a ray runs from the origin along the third axis.
pub(super) struct RaySpace {
    /// The world's axes, with the one that the ray goes fastest along last.
    axes: [usize; 3],
    origin: [f32; 3],
    slopes: [f32; 2],
    /// The direction's part along the last axis.
    speed: f32,
}

impl RaySpace {
    /// `None` if the ray has no direction.
    #[inline(always)]
    pub(super) fn new(ray: &Ray) -> Option<Self> {
        let z = ray.direction.iamax();
        let (x, y, speed) = ((z + 1) % 3, (z + 2) % 3, ray.direction[z]);
        (speed != 0.0).then_some(Self {
            axes: [x, y, z],
            origin: [ray.origin[x], ray.origin[y], ray.origin[z]],
            slopes: [ray.direction[x] / speed, ray.direction[y] / speed],
            speed,
        })
    }
}

/// The triangles of one leaf, in five cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Packet {
    /// By corner, axis and lane. Spare lanes hold NaN, which no ray hits.
    corners: [[[f32; LANES]; 3]; 3],
    indices: [u32; LANES],
}

impl Packet {
    pub(super) fn new(triangles: &[Triangle], indices: &[u32]) -> Self {
        let mut packet = Self { corners: [[[f32::NAN; LANES]; 3]; 3], indices: [0; LANES] };
        for (lane, &index) in indices.iter().enumerate() {
            packet.indices[lane] = index;
            for ([x, y, z], corner) in packet.corners.iter_mut().zip(triangles[index as usize]) {
                (x[lane], y[lane], z[lane]) = (corner.x, corner.y, corner.z);
            }
        }
        packet
    }

    #[inline(always)]
    pub(super) fn index(&self, lane: usize) -> usize {
        self.indices[lane] as usize
    }

    #[inline(always)]
    pub(super) fn normal(&self, lane: usize) -> Vector3<f32> {
        let corner = |[x, y, z]: &[[f32; LANES]; 3]| Point3::new(x[lane], y[lane], z[lane]).cast::<f64>();
        let [a, b, c] = self.corners.each_ref().map(corner);
        (b - a).cross(&(c - a)).try_normalize(0.0).unwrap_or_default().cast()
    }

    #[inline(always)]
    pub(super) fn seen_from<S: Simd>(&self, simd: S, space: &RaySpace) -> View<S> {
        let zeros = [f32x8::splat(simd, 0.0); 3];
        let (mut x, mut y, mut z) = (zeros, zeros, zeros);
        for (corner, rows) in self.corners.iter().enumerate() {
            z[corner] = f32x8::from_slice(simd, &rows[space.axes[2]]) - space.origin[2];
            x[corner] = f32x8::from_slice(simd, &rows[space.axes[0]]) - space.origin[0] - z[corner] * space.slopes[0];
            y[corner] = f32x8::from_slice(simd, &rows[space.axes[1]]) - space.origin[1] - z[corner] * space.slopes[1];
        }
        // Rounding can make two products equal but cannot swap them, so no hit is lost here.
        let (mut all_left, mut all_right) = (u8::MAX, u8::MAX);
        for (from, to) in EDGES {
            let (left, right) = (x[from] * y[to], y[from] * x[to]);
            all_left &= left.simd_ge(right).to_bitmask() as u8;
            all_right &= left.simd_le(right).to_bitmask() as u8;
        }
        View { x, y, z, candidates: Lanes(all_left | all_right) }
    }
}

/// A packet's corners in a ray's space.
pub(super) struct View<S: Simd> {
    x: [f32x8<S>; 3],
    y: [f32x8<S>; 3],
    z: [f32x8<S>; 3],
    /// The triangles that the ray's line may pass through.
    pub(super) candidates: Lanes,
}

impl<S: Simd> View<S> {
    /// Where the ray hits a triangle within `limit`, and the corners' weights. In `f64` the products are exact.
    #[inline(always)]
    pub(super) fn hit(&self, lane: usize, space: &RaySpace, limit: f32) -> Option<(f32, [f32; 3])> {
        let at = |row: &[f32x8<S>; 3], corner: usize| f64::from(row[corner].as_slice()[lane]);
        let side = |(from, to)| at(&self.x, from) * at(&self.y, to) - at(&self.y, from) * at(&self.x, to);
        let (u, v, w) = (side(EDGES[0]), side(EDGES[1]), side(EDGES[2]));
        // For a triangle seen edge on, the weights are NaN.
        let scale = (u + v + w).recip();
        let (u, v, w) = (u * scale, v * scale, w * scale);
        let t = ((u * at(&self.z, 0) + v * at(&self.z, 1) + w * at(&self.z, 2)) / f64::from(space.speed)) as f32;
        let is_hit = u >= 0.0 && v >= 0.0 && w >= 0.0 && t >= 0.0 && t <= limit;
        is_hit.then_some((t.abs(), [u as f32, v as f32, w as f32]))
    }
}
