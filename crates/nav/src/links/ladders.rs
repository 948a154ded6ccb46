//! Joins the floors at the foot and the top of a ladder.

use std::f32::consts::FRAC_1_SQRT_2;

use throng_math::{Aabb, Point3, Vector3};

use super::body::Body;
use super::moves::{Move, Sweep};
use super::profile::Solids;
use super::thinning::Crossing;
use crate::{Link, LinkKind, Location, NavMesh};

/// What getting on and off costs, as a walk of so many of the agent's heights, and what each metre of rungs adds to
/// its own length.
const MOUNTING_EFFORT: f32 = 1.0;
const EFFORT_PER_METRE: f32 = 1.5;
/// How much of a ladder's height, from each end, tells where that end is.
const END_SHARE: f32 = 0.1;

/// A ladder, by the middles of its ends. It may lean, and its rails may reach up to an agent's height above the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ladder {
    /// Where it stands.
    pub foot: Point3<f32>,
    /// Where it ends.
    pub top: Point3<f32>,
}

impl Ladder {
    /// A ladder between two points.
    pub fn new(foot: Point3<f32>, top: Point3<f32>) -> Self {
        Self { foot, top }
    }

    /// The ladder that has some points, such as the vertices of its model.
    pub fn around(points: &[Point3<f32>]) -> Self {
        let bounds = Aabb::around(points.iter().copied());
        let [foot, top] = [bounds.min.y, bounds.max.y].map(|height| {
            let is_near = |point: &Point3<f32>| (point.y - height).abs() <= END_SHARE * bounds.size().y;
            let middle = Aabb::around(points.iter().copied().filter(is_near)).center();
            Point3::new(middle.x, height, middle.z)
        });
        Self { foot, top }
    }

    /// Whether a link is one that was found for it.
    #[doc(hidden)]
    pub fn joins(&self, navmesh: &NavMesh, link: &Link) -> bool {
        let reach = reach(navmesh) + navmesh.settings.agent_radius + 2.0 * navmesh.grid.cell_size;
        (link.start - self.top).norm() <= reach && (link.end - self.foot).norm() <= reach
    }

    /// Nothing says which side a ladder is climbed from, so it tries eight, and takes the shortest that is clear.
    pub(super) fn crossing(&self, navmesh: &NavMesh, solids: &Solids<'_>, body: &Body) -> Option<Crossing> {
        const SLANT: f32 = FRAC_1_SQRT_2;
        let axes = [(1.0, 0.0), (0.0, 1.0), (SLANT, SLANT), (SLANT, -SLANT)].map(|(x, z)| Vector3::new(x, 0.0, z));
        let sides = axes.into_iter().flat_map(|axis| [axis, -axis]);
        let ends = sides.filter_map(|side| {
            let (aside, reach) = (side * (body.radius + 2.0 * body.inset), reach(navmesh));
            Some([navmesh.nearest_within(self.top - aside, reach)?, navmesh.nearest_within(self.foot + aside, reach)?])
        });
        let clear = ends.filter(|[top, foot]| {
            top.position.y - foot.position.y > body.step
                && Sweep::new(body, &solids.profile(body, top.position, foot.position)).is_clear_over(0)
        });
        let length = |[top, foot]: &[Location; 2]| (top.position - foot.position).norm();
        let ends = clear.min_by(|a, b| length(a).total_cmp(&length(b)))?;
        let effort = MOUNTING_EFFORT * body.height + EFFORT_PER_METRE * length(&ends);
        Some(Crossing { ends, moves: [Some(Move { kind: LinkKind::Ladder, effort, rise: 0.0 }); 2] })
    }
}

/// How far from where one would stand at an end of a ladder the floor may be, in metres.
fn reach(navmesh: &NavMesh) -> f32 {
    navmesh.settings.agent_height.max(2.0 * navmesh.settings.agent_radius)
}
