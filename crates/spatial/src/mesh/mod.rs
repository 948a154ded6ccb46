//! Rays against triangles.

mod packet;

use throng_math::simd::{Level, Simd, dispatch};
use throng_math::{Aabb, Point3, Ray, Vector3};

use self::packet::{Packet, RaySpace};
use crate::bvh::check;
use crate::probe::{ROUNDING, Slabs, ray_limit};
use crate::wide_boxes::is_in_range;
use crate::{Bvh, BvhError};

type Triangle = [Point3<f32>; 3];

/// A limit that no key is within, which ends a search.
const STOP: f32 = -1.0;

/// Where a ray meets a [`TriangleMesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshHit {
    /// The index of the triangle.
    pub triangle: usize,
    /// How far along the ray, in lengths of its direction.
    pub t: f32,
    /// The share of each corner in the point. They add up to one.
    pub weights: [f32; 3],
    /// The unit vector to the side from which the corners run counter-clockwise; zero if the triangle has no area.
    pub normal: Vector3<f32>,
}

/// Triangles in a [`Bvh`], for casting rays.
///
/// Both sides of a triangle are hit. It is watertight: no ray slips between triangles whose shared corners have the
/// same coordinates. A ray that holds NaN, has no direction or has a negative reach hits nothing.
#[derive(Clone, Debug)]
pub struct TriangleMesh {
    bvh: Bvh,
    bounds: Aabb,
    /// One for each of the tree's leaves.
    packets: Vec<Packet>,
}

impl TriangleMesh {
    /// Builds the tree over some triangles, which need not be joined or have any area.
    pub fn new(triangles: &[[Point3<f32>; 3]]) -> Result<Self, BvhError> {
        check(triangles, is_storable)?;
        let bvh = Bvh::new(&triangles.iter().map(bounds_of).collect::<Vec<_>>())?;
        let mut mesh = Self { bvh, bounds: Aabb::EMPTY, packets: Vec::new() };
        mesh.pack(triangles);
        Ok(mesh)
    }

    /// Moves every triangle, as [`Bvh::refit`] moves boxes.
    pub fn refit(&mut self, triangles: &[[Point3<f32>; 3]]) -> Result<(), BvhError> {
        check(triangles, is_storable)?;
        self.bvh.refit_with(triangles, bounds_of)?;
        self.pack(triangles);
        Ok(())
    }

    fn pack(&mut self, triangles: &[Triangle]) {
        self.bounds = self.bvh.bounds();
        self.packets.clear();
        self.packets.extend(self.bvh.leaves().map(|indices| Packet::new(triangles, indices)));
    }

    /// The tree of the triangles' boxes, for other queries than rays.
    pub fn bvh(&self) -> &Bvh {
        &self.bvh
    }

    /// The first hit within `reach` lengths of the ray's direction. A tie goes to the lower index.
    pub fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<MeshHit> {
        dispatch!(self.bvh.level(), simd => self.cast::<_, false>(simd, ray, reach))
    }

    /// Whichever hit within `reach` is found first. It is the quicker way to ask whether a line of sight is blocked.
    pub fn any_hit(&self, ray: &Ray, reach: f32) -> Option<MeshHit> {
        dispatch!(self.bvh.level(), simd => self.cast::<_, true>(simd, ray, reach))
    }

    #[inline(always)]
    fn cast<S: Simd, const ANY: bool>(&self, simd: S, ray: &Ray, reach: f32) -> Option<MeshHit> {
        let (slabs, space) = (Slabs::new(ray, self.margin(ray))?, RaySpace::new(ray)?);
        let mut first: Option<(MeshHit, &Packet, usize)> = None;
        self.bvh.descend(
            simd,
            &slabs,
            ray_limit(reach)?,
            #[inline(always)]
            |leaf, mut limit| {
                let packet = &self.packets[leaf];
                let view = packet.seen_from(simd, &space);
                for lane in view.candidates {
                    let Some((t, weights)) = view.hit(lane, &space, limit) else { continue };
                    let triangle = packet.index(lane);
                    if first.is_none_or(|(first, ..)| (t, triangle) < (first.t, first.triangle)) {
                        first = Some((MeshHit { triangle, t, weights, normal: Vector3::zeros() }, packet, lane));
                        limit = if ANY { STOP } else { t };
                    }
                }
                limit
            },
        );
        first.map(|(hit, packet, lane)| MeshHit { normal: packet.normal(lane), ..hit })
    }

    /// How far rounding can move a corner in a ray's space. Boxes are grown by as much, or a ray could miss the box of
    /// the one triangle that claims it.
    #[inline(always)]
    fn margin(&self, ray: &Ray) -> f32 {
        let furthest = (self.bounds.max - ray.origin).sup(&(ray.origin - self.bounds.min)).amax();
        furthest * ROUNDING + ray.origin.coords.amax() * f32::EPSILON
    }

    /// The same mesh, searched with other instructions, so that a test can show that they agree.
    #[doc(hidden)]
    pub fn with_level(self, level: Level) -> Self {
        Self { bvh: self.bvh.with_level(level), ..self }
    }
}

fn is_storable(triangle: &Triangle) -> bool {
    triangle.iter().all(is_in_range)
}

fn bounds_of(triangle: &Triangle) -> Aabb {
    Aabb::around(*triangle)
}
