use throng_math::{Aabb, Point3};
use throng_spatial::{Bvh, SpatialQuery};

use super::ground::Ground;
use super::seams::Seams;
use super::{Lens, Triangle};

/// Of more triangles than this, the largest are kept.
const MOST_KEPT: usize = 1 << 17;
/// Metres. A triangle that is further from the origin is dropped.
const FURTHEST: f32 = 1e9;
/// Boxes are grown by this many metres, to cover the rounding of a frustum's planes kilometres from the origin.
const MARGIN: f32 = 0.02;

/// Opaque triangles, prepared for a [`DepthBuffer`](super::DepthBuffer). They hide from both sides.
#[derive(Clone, Debug)]
pub struct Occluders {
    pub(super) triangles: Vec<Triangle>,
    pub(super) seams: Seams,
    /// Each triangle's middle and area.
    sizes: Vec<(Point3<f32>, f32)>,
    boxes: Bvh,
    /// The terrain that the triangles stand in for, if they do.
    ground: Option<Ground>,
}

/// A triangle in view, and the solid angle that it would fill if it faced the eye.
///
/// Its slant is left out so that a slope stays in one piece up to its crest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) triangle: usize,
    pub(super) solid_angle: f32,
}

impl Occluders {
    /// Finds how the triangles join. Those with no area, or that are not finite, are dropped.
    ///
    /// Of more than 131,072, the largest are kept; unless they are a rectangle of terrain with no holes, as from a
    /// heightmap. That gets a coarse stand-in under its surface, which hides things from any eye above the terrain.
    pub fn new(triangles: &[[Point3<f32>; 3]]) -> Self {
        let in_range = |triangle: &&Triangle| triangle.iter().flat_map(|at| at.iter()).all(|at| at.abs() < FURTHEST);
        let mut triangles: Vec<Triangle> = triangles.iter().filter(in_range).copied().collect();
        triangles.retain(|triangle| area(triangle) > 0.0);
        let mut ground = None;
        if triangles.len() > MOST_KEPT
            && let Some((terrain, stand_in)) = Ground::of(&triangles)
        {
            (ground, triangles) = (Some(terrain), stand_in);
        }
        if triangles.len() > MOST_KEPT {
            triangles.select_nth_unstable_by(MOST_KEPT, |a, b| area(b).total_cmp(&area(a)));
            triangles.truncate(MOST_KEPT);
        }
        let boxes: Vec<_> = triangles.iter().map(|&triangle| Aabb::around(triangle).grown(MARGIN)).collect();
        Self {
            seams: Seams::of(&triangles),
            sizes: boxes.iter().zip(&triangles).map(|(bounds, triangle)| (bounds.center(), area(triangle))).collect(),
            boxes: Bvh::new(&boxes).expect("the boxes are few, and in range"),
            triangles,
            ground,
        }
    }

    pub(super) fn list_in_view(&self, lens: &Lens, found: &mut Vec<Candidate>) {
        found.clear();
        if self.ground.as_ref().is_some_and(|ground| !ground.is_below(&lens.near_bounds().grown(MARGIN))) {
            return;
        }
        self.boxes.for_each_in_frustum(&lens.frustum(), |triangle| {
            let (middle, area) = self.sizes[triangle];
            found.push(Candidate { triangle, solid_angle: area / (middle - lens.eye).norm_squared() });
        });
    }
}

fn area([a, b, c]: &Triangle) -> f32 {
    ((b - a).cast::<f64>().cross(&(c - a).cast()).norm() / 2.0) as f32
}
