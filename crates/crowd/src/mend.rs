//! Brings agents up to date with a navmesh that has changed. Only those whose paths it touched search again.

use std::f32::consts::TAU;

use throng_jobs::Jobs;
use throng_math::{Point3, heading};
use throng_nav::{Location, NavMesh};

use crate::Status;
use crate::agents::Agents;
use crate::corridor::Corridor;
use crate::ground::between;
use crate::walker::{Footing, Walker};

/// Agents for each job.
const CHUNK: usize = 256;

/// The rings that are searched for ground on an agent's own floor, and the directions on each.
const RINGS: u32 = 16;
const DIRECTIONS: u32 = 12;

/// The steepest way to ground that counts as the same floor: metres of height for each metre along.
const SAME_FLOOR_SLOPE: f32 = 0.4;

impl Agents {
    pub(crate) fn mend(&mut self, navmesh: &NavMesh, jobs: &Jobs) {
        let arrays = (&mut self.walkers[..], &mut self.corridors[..], &self.statuses[..]);
        jobs.for_chunks(arrays, CHUNK, |_, (walkers, corridors, statuses)| {
            for ((walker, corridor), status) in walkers.iter_mut().zip(corridors).zip(statuses) {
                regain_ground(navmesh, walker, corridor);
                if !matches!(status, Status::Idle | Status::Arrived) {
                    mend_path(navmesh, walker, corridor, *status);
                }
            }
        });
    }
}

fn regain_ground(navmesh: &NavMesh, walker: &mut Walker, corridor: &mut Corridor) {
    if navmesh.contains(walker.location.polygon()) {
        return;
    }
    let position = walker.location.position();
    let place = navmesh.way_out_from(position).or_else(|| free_ground(navmesh, position));
    let Some(place) = place else { return walker.relocate(walker.location, corridor) };
    walker.relocate(place, corridor);
    // One whose polygon was only cut differently walks on.
    if walker.footing == Footing::Walking
        && (place.position() - position).norm() > navmesh.settings().effective_cell_size()
    {
        walker.footing = Footing::Returning;
    }
}

fn mend_path(navmesh: &NavMesh, walker: &mut Walker, corridor: &mut Corridor, status: Status) {
    let is_damaged = corridor.mend(navmesh);
    let goal = corridor.goal();
    let regions = navmesh.region(walker.location).zip(navmesh.region(goal.place));
    let may_be_open = || goal.is_walkable && regions.is_some_and(|(from, to)| navmesh.can_reach(from, to));
    if is_damaged || (status == Status::Unreachable && may_be_open()) {
        corridor.outdate();
        walker.search_again();
    }
}

/// The nearest ground to a point that has no way out, as when a rebake has built on it. That may be a floor below, so
/// the point's own floor is searched first.
fn free_ground(navmesh: &NavMesh, point: Point3<f32>) -> Option<Location> {
    let (climb, pitch) = (navmesh.settings().agent_climb, 0.5 * navmesh.settings().agent_height);
    let distance = |place: &Location| between(point, place.position()).norm();
    let is_same_floor =
        |place: &Location| (place.position().y - point.y).abs() <= climb + SAME_FLOOR_SLOPE * distance(place);
    let nearest = navmesh.nearest_within(point, f32::INFINITY)?;
    if is_same_floor(&nearest) {
        return Some(nearest);
    }
    let on_ring = |ring: u32| {
        let probes = (0..DIRECTIONS).map(|step| heading::direction(TAU * step as f32 / DIRECTIONS as f32));
        let places = probes.filter_map(|way| navmesh.nearest_within(point + way * (ring as f32 * pitch), pitch));
        places.filter(is_same_floor).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    (1..=RINGS).find_map(on_ring).or(Some(nearest))
}
