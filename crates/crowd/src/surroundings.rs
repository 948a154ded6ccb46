use std::fmt;

use throng_math::Point3;
use throng_nav::NavMesh;

/// What a crowd walks on in a step: a navmesh, and perhaps a danger that changes over time. A `&NavMesh` converts to
/// one.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub(crate) navmesh: &'a NavMesh,
    pub(crate) danger: Option<&'a (dyn Fn(Point3<f32>) -> f32 + Sync)>,
}

impl<'a> Surroundings<'a> {
    /// A navmesh with a danger at each point, such as an influence map gives. To an agent that plans a path, a metre
    /// costs the danger times its [`wariness`](crate::AgentSettings::wariness) more.
    pub fn with_danger(navmesh: &'a NavMesh, danger: &'a (dyn Fn(Point3<f32>) -> f32 + Sync)) -> Self {
        Self { navmesh, danger: Some(danger) }
    }
}

impl<'a> From<&'a NavMesh> for Surroundings<'a> {
    fn from(navmesh: &'a NavMesh) -> Self {
        Self { navmesh, danger: None }
    }
}

impl fmt::Debug for Surroundings<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Surroundings").field("has_danger", &self.danger.is_some()).finish_non_exhaustive()
    }
}
