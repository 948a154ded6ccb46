//! The navmesh as it is now, and the commands that change it.

use std::sync::Arc;

use throng_math::Point3;
use throng_nav::{EditError, NavMesh, VolumeId};
use throng_store::StateHasher;

/// A clone shares the navmesh until one of the two changes it.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    navmesh: Arc<NavMesh>,
    /// A hash of every change so far, which stands for the navmesh in the world's own.
    history: u64,
}

impl Ground {
    pub(crate) fn new(navmesh: Arc<NavMesh>) -> Self {
        Self { navmesh, history: 0 }
    }

    pub(crate) fn navmesh(&self) -> &NavMesh {
        &self.navmesh
    }

    pub(crate) fn add_obstacle(&mut self, points: &[Point3<f32>]) -> Result<VolumeId, EditError> {
        let obstacle = Arc::make_mut(&mut self.navmesh).add_obstacle(points)?;
        self.record_obstacle(obstacle, points);
        Ok(obstacle)
    }

    pub(crate) fn move_obstacle(&mut self, obstacle: VolumeId, points: &[Point3<f32>]) -> Result<(), EditError> {
        Arc::make_mut(&mut self.navmesh).move_volume(obstacle, points)?;
        self.record_obstacle(obstacle, points);
        Ok(())
    }

    pub(crate) fn remove_obstacle(&mut self, obstacle: VolumeId) -> Result<(), EditError> {
        Arc::make_mut(&mut self.navmesh).remove_volume(obstacle)?;
        self.record_obstacle(obstacle, &[]);
        Ok(())
    }

    pub(crate) fn set_door_open(&mut self, door: u32, is_open: bool) -> Result<(), EditError> {
        Arc::make_mut(&mut self.navmesh).set_door_open(door, is_open)?;
        self.record(|hasher| hasher.write(&[door, u32::from(is_open)]));
        Ok(())
    }

    fn record_obstacle(&mut self, obstacle: VolumeId, points: &[Point3<f32>]) {
        self.record(|hasher| {
            hasher.write(&obstacle);
            hasher.write_slice(points);
        });
    }

    fn record(&mut self, change: impl FnOnce(&mut StateHasher)) {
        let mut hasher = StateHasher::new();
        hasher.write(&self.history);
        change(&mut hasher);
        self.history = hasher.finish();
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.write(&self.history);
    }
}
