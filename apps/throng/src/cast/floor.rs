//! The ground that feet are set on: the level's own triangles, which have the stairs that the navmesh smooths over.

use anyhow::Result;
use throng_animation::planting::Ground;
use throng_math::{Point3, Ray, Vector3};
use throng_model::Level;
use throng_spatial::TriangleMesh;

/// How far above and below an agent the ground is looked for, in its own heights.
const REACH: f32 = 0.35;

pub(crate) struct Floor {
    triangles: TriangleMesh,
    /// In metres.
    reach: f32,
}

impl Floor {
    pub(crate) fn of(level: &Level, agent_height: f32) -> Result<Self> {
        Ok(Self { triangles: TriangleMesh::new(&level.solid_triangles())?, reach: agent_height * REACH })
    }

    pub(crate) fn near(&self, point: Point3<f32>) -> Option<Ground> {
        let top = point + Vector3::y() * self.reach;
        let hit = self.triangles.cast_ray(&Ray::new(top, -Vector3::y()), self.reach * 2.0)?;
        Some(Ground::new(top.y - hit.t, hit.normal))
    }
}
