//! Lets agents whose goal is taken settle round it, where they would otherwise push each other off it for ever.

use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Vector3};
use throng_spatial::HashGrid;

use crate::Status;
use crate::agents::Agents;
use crate::corridor::Corridor;
use crate::ground::between;
use crate::walker::Walker;

/// Agents for each job. Most have nothing to decide.
const CHUNK: usize = 1024;

/// The share of the ground that those who stand together cover.
const COVER: f32 = 0.55;

/// One who stands is at hand within this multiple of the distance at which the two touch.
const AT_HAND: f32 = 1.5;

/// The agents that have got as far as they will. It is scratch space.
#[derive(Debug)]
pub(crate) struct Gathering {
    settled: Vec<Settled>,
    grid: HashGrid,
    largest_radius: f32,
    floor_height: f32,
}

#[derive(Debug)]
struct Settled {
    position: Point3<f32>,
    radius: f32,
    /// Where it was going.
    end: Point3<f32>,
}

impl Default for Gathering {
    fn default() -> Self {
        let grid = HashGrid::new(1.0).expect("a metre is a valid cell size");
        Self { settled: Vec::new(), grid, largest_radius: 0.0, floor_height: 0.0 }
    }
}

impl Gathering {
    /// Ends the trips of those who can get no nearer to their goals for others who have arrived. Each agent asks only in
    /// the steps in which it reviews its path.
    pub(crate) fn settle(&mut self, agents: &mut Agents, floor_height: f32, dt: f32, jobs: &Jobs) {
        self.survey(agents, floor_height);
        if self.settled.is_empty() {
            return;
        }
        let arrays = (&mut agents.walkers[..], &mut agents.corridors[..], &mut agents.statuses[..]);
        jobs.for_chunks(arrays, CHUNK, |_, (walkers, corridors, statuses)| {
            for ((walker, corridor), status) in walkers.iter_mut().zip(corridors).zip(statuses) {
                if walker.may_settle_within(dt) && self.is_as_near_as_it_gets(walker, corridor) {
                    walker.finish(corridor, status);
                }
            }
        });
    }

    fn survey(&mut self, agents: &Agents, floor_height: f32) {
        self.settled.clear();
        if self.settled.capacity() < agents.ids.len() {
            // Room for everyone, so that later arrivals allocate nothing.
            self.settled.reserve(agents.ids.len());
            self.grid.rebuild(agents.positions.iter().copied()).expect("positions are finite");
        }
        for (index, status) in agents.statuses.iter().enumerate() {
            if matches!(status, Status::Arrived | Status::Unreachable) && agents.walkers[index].has_finished() {
                let (radius, end) = (agents.walkers[index].settings.radius, agents.corridors[index].end());
                self.settled.push(Settled { position: agents.positions[index], radius, end });
            }
        }
        self.largest_radius = self.settled.iter().map(|other| other.radius).fold(f32::MIN_POSITIVE, f32::max);
        self.floor_height = floor_height;
        if !self.settled.is_empty() {
            self.grid.set_cell_size(4.0 * self.largest_radius).expect("radii are positive");
            self.grid.rebuild(self.settled.iter().map(|other| other.position)).expect("positions are finite");
        }
    }

    /// In the open, a gathering is a disc, and an agent stops at its edge. Where walls give it another shape, an agent
    /// stops when it is held up by one that had the same goal.
    fn is_as_near_as_it_gets(&self, walker: &Walker, corridor: &Corridor) -> bool {
        let (position, radius, end) = (walker.location.position(), walker.settings.radius, corridor.end());
        let (mut is_at_edge, mut meets_its_own) = (false, false);
        self.each_near(position, AT_HAND * (radius + self.largest_radius), |other| {
            let touching = radius + other.radius;
            if between(position, other.position).norm() <= AT_HAND * touching {
                is_at_edge = true;
                meets_its_own |= (other.end - end).norm() < touching;
            }
        });
        (meets_its_own && walker.is_held_up())
            || (is_at_edge && walker.sees_end() && self.is_full(end, between(position, end).norm(), radius))
    }

    /// Whether someone stands on a goal, and there is no room for one more nearer to it than `distance`.
    fn is_full(&self, goal: Point3<f32>, distance: f32, radius: f32) -> bool {
        let mut is_taken = false;
        self.each_near(goal, radius + self.largest_radius, |other| {
            is_taken |= between(goal, other.position).norm() < radius + other.radius;
        });
        let mut squared_radii = 0.0;
        if is_taken {
            self.each_near(goal, distance, |other| squared_radii += other.radius * other.radius);
        }
        is_taken && distance <= radius + (squared_radii / COVER).sqrt()
    }

    /// Visits those on the same floor that are within `reach` of a point, seen from above.
    fn each_near(&self, point: Point3<f32>, reach: f32, mut visit: impl FnMut(&Settled)) {
        let half = Vector3::new(reach, self.floor_height, reach);
        self.grid.for_each_in_box(&Aabb::new(point - half, point + half), |index| {
            if between(point, self.settled[index].position).norm_squared() <= reach * reach {
                visit(&self.settled[index]);
            }
        });
    }
}
