//! The navmesh as it is now, and the commands that change it.

use std::collections::VecDeque;
use std::sync::Arc;

use throng_math::Point3;
use throng_nav::{EditError, NavMesh, VolumeId};
use throng_store::StateHasher;

use crate::rebake::PendingBake;
use crate::{Event, WorldError};

/// A clone shares the navmesh until one of the two changes it.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    navmesh: Arc<NavMesh>,
    /// A hash of every change so far, which stands for the navmesh in the world's own.
    history: u64,
    /// In the order that they were asked for.
    bakes: VecDeque<PendingBake>,
}

impl Ground {
    pub(crate) fn new(navmesh: Arc<NavMesh>) -> Self {
        Self { navmesh, history: 0, bakes: VecDeque::new() }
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

    pub(crate) fn expect(&mut self, bake: PendingBake) {
        self.bakes.push_back(bake);
    }

    /// Swaps in the ground that was asked for on some tick or before it.
    pub(crate) fn swap_in_bakes(&mut self, asked_by: u64, events: &mut Vec<Event>) {
        while let Some(bake) = self.bakes.pop_front_if(|bake| bake.tick <= asked_by) {
            events.push(Event::Rebaked { tick: bake.tick, command: bake.command, result: self.swap_in(&bake) });
        }
    }

    fn swap_in(&mut self, bake: &PendingBake) -> Result<(), WorldError> {
        let (tiles, links) = bake.outcome()?;
        Arc::make_mut(&mut self.navmesh).swap_in(tiles)?;
        self.record(|hasher| hasher.write(&bake.input));
        if !links.is_empty() {
            Arc::make_mut(&mut self.navmesh).add_links(&links)?;
        }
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

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.history, self.bakes.len() as u64]);
        self.bakes.iter().for_each(|bake| hasher.write(&[bake.tick, bake.input]));
    }
}
