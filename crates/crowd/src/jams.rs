//! Where the crowd crawls, as a cost for the searches of those who look for another way.

use throng_math::{Aabb, Point3, Vector3};
use throng_spatial::HashGrid;

use crate::agents::Agents;

/// How far round itself an agent that crawls makes the ground slow, in its radii.
const REACH: f32 = 5.0;

/// The extra cost of a metre, in metres, for each such agent in reach. About fifteen are in the middle of a jam, which
/// goes at a tenth of a walk.
const COST: f32 = 0.6;

/// The places of the agents that have been crawling. It is scratch space.
#[derive(Debug)]
pub(crate) struct Jams {
    grid: HashGrid,
    /// Half of the box in which agents are counted.
    reach: Vector3<f32>,
    capacity: usize,
}

impl Default for Jams {
    fn default() -> Self {
        Self { grid: HashGrid::new(1.0).expect("a metre is a valid cell size"), reach: Vector3::zeros(), capacity: 0 }
    }
}

impl Jams {
    /// Makes room for everyone, so that a later survey allocates nothing.
    pub(crate) fn reserve(&mut self, agents: &Agents) {
        if self.capacity < agents.positions.len() {
            self.capacity = agents.positions.len();
            self.grid.rebuild(agents.positions.iter().copied()).expect("positions are finite");
        }
    }

    pub(crate) fn survey(&mut self, agents: &Agents, floor_height: f32) {
        let crawlers = agents.walkers.iter().filter(|walker| walker.is_crawling());
        let (count, radii) = crawlers.clone().fold((0, 0.0), |(count, sum), it| (count + 1, sum + it.settings.radius));
        let reach = if count == 0 { 1.0 } else { REACH * radii / count as f32 };
        self.reach = Vector3::new(reach, floor_height, reach);
        self.grid.set_cell_size(reach).expect("radii are positive");
        self.grid.rebuild(crawlers.map(|walker| walker.location.position())).expect("positions are finite");
    }

    /// The extra cost of a metre at a point.
    pub(crate) fn cost_at(&self, point: Point3<f32>) -> f32 {
        let mut cost = 0.0;
        self.grid.for_each_in_box(&Aabb::new(point - self.reach, point + self.reach), |_| cost += COST);
        cost
    }
}
