//! A hillside with a wall across it: a navmesh to walk on, and triangles for feet to find.

use bevy::prelude::*;
use throng::animation::planting::Ground;
use throng::jobs::Jobs;
use throng::math::{Aabb, Point3, Ray};
use throng::nav::{BakeSettings, NavMesh};
use throng::spatial::TriangleMesh;

use crate::pool::BevyPools;

/// Metres of height for each metre along x.
const SLOPE: f32 = 0.25;

#[derive(Resource)]
pub struct Level {
    pub jobs: Jobs,
    pub navmesh: NavMesh,
    triangles: TriangleMesh,
}

pub fn on_the_hill(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, x * SLOPE, z)
}

pub fn bake(mut commands: Commands) -> Result {
    let [a, b, c, d] = [(-9.0, -9.0), (-9.0, 9.0), (9.0, 9.0), (9.0, -9.0)].map(|(x, z)| on_the_hill(x, z).into());
    let (hill, jobs) = ([[a, b, c], [a, c, d]], Jobs::from_executor(BevyPools));
    let mut navmesh = NavMesh::bake(&hill, &BakeSettings::default(), &jobs)?;
    let wall = Aabb::new(Vec3::new(-3.0, -2.0, -0.2).into(), Vec3::new(3.0, 3.0, 0.2).into());
    navmesh.add_obstacle(&wall.corners())?;
    commands.insert_resource(Level { jobs, navmesh, triangles: TriangleMesh::new(&hill)? });
    Ok(())
}

impl Level {
    /// What lies within a metre above or below a point. A physics engine's ray cast serves as well.
    pub fn ground_at(&self, point: Point3<f32>) -> Option<Ground> {
        let ray = Ray::new((Vec3::from(point) + Vec3::Y).into(), Vec3::NEG_Y.into());
        self.triangles.cast_ray(&ray, 2.0).map(|hit| Ground::new(ray.at(hit.t).y, hit.normal))
    }
}
