//! The state of every agent, one array a field.

use throng_math::{Point3, Vector3};
use throng_nav::Location;
use throng_store::StateHasher;

use crate::corridor::Corridor;
use crate::drive::Drive;
use crate::goal::Goal;
use crate::walker::Walker;
use crate::{AgentId, AgentSettings, LinkMove, Status};

/// Arrays of one length.
#[derive(Clone, Debug, Default)]
pub(crate) struct Agents {
    pub(crate) ids: Vec<AgentId>,
    pub(crate) positions: Vec<Point3<f32>>,
    pub(crate) velocities: Vec<Vector3<f32>>,
    pub(crate) headings: Vec<f32>,
    pub(crate) statuses: Vec<Status>,
    pub(crate) link_moves: Vec<Option<LinkMove>>,
    pub(crate) drives: Vec<Option<Drive>>,
    /// Read on every step.
    pub(crate) walkers: Vec<Walker>,
    /// Large, and read a few times a second.
    pub(crate) corridors: Vec<Corridor>,
}

impl Agents {
    pub(crate) fn reserve(&mut self, more: usize) {
        let Self { ids, positions, velocities, headings, statuses, link_moves, drives, walkers, corridors } = self;
        ids.reserve(more);
        positions.reserve(more);
        velocities.reserve(more);
        headings.reserve(more);
        statuses.reserve(more);
        link_moves.reserve(more);
        drives.reserve(more);
        walkers.reserve(more);
        corridors.reserve(more);
    }

    pub(crate) fn push(&mut self, id: AgentId, location: Location, settings: AgentSettings) {
        self.ids.push(id);
        self.positions.push(location.position());
        self.velocities.push(Vector3::zeros());
        self.headings.push(0.0);
        self.statuses.push(Status::Idle);
        self.link_moves.push(None);
        self.drives.push(None);
        self.walkers.push(Walker::new(id, location, settings));
        self.corridors.push(Corridor::new(Goal::at(location)));
    }

    pub(crate) fn swap_remove(&mut self, index: usize) {
        let Self { ids, positions, velocities, headings, statuses, link_moves, drives, walkers, corridors } = self;
        ids.swap_remove(index);
        positions.swap_remove(index);
        velocities.swap_remove(index);
        headings.swap_remove(index);
        statuses.swap_remove(index);
        link_moves.swap_remove(index);
        drives.swap_remove(index);
        walkers.swap_remove(index);
        corridors.swap_remove(index);
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { ids, positions, velocities, headings, statuses, link_moves, drives, walkers, corridors } = self;
        hasher.write_slice(positions);
        hasher.write_slice(velocities);
        hasher.write_slice(headings);
        for index in 0..ids.len() {
            hasher.write(&[ids[index].to_bits(), statuses[index] as u64]);
            hasher.write(&[u32::from(link_moves[index].is_some()), u32::from(drives[index].is_some())]);
            link_moves[index].inspect(|link_move| link_move.hash_into(hasher));
            drives[index].inspect(|drive| drive.hash_into(hasher));
            walkers[index].hash_into(hasher);
            corridors[index].hash_into(hasher);
        }
    }
}
