//! Where the crowd crawls, as a cost for the searches of those who look for another way.

use throng_math::{Point3, Vector3};

use crate::agents::Agents;
use crate::marked::Marked;
use crate::roll::{Mark, Roll};

/// How far round itself an agent that crawls makes the ground slow, in its radii.
const REACH: f32 = 5.0;

/// The extra cost of a metre, in metres, for each such agent in reach. About fifteen are in the middle of a jam, which
/// goes at a tenth of a walk.
const COST: f32 = 0.6;

/// The places of the agents that have been crawling.
#[derive(Clone, Copy)]
pub(crate) struct Jams<'a> {
    pub(crate) crawlers: &'a Marked,
    /// Half of the box in which they are counted.
    pub(crate) reach: Vector3<f32>,
}

impl Jams<'_> {
    /// Finds the crawlers, and returns their reach.
    pub(crate) fn survey(crawlers: &mut Marked, agents: &Agents, roll: &Roll, floor_height: f32) -> Vector3<f32> {
        let radii = crawlers.choose(roll, Mark::IsCrawling);
        let (count, sum) = (radii.len(), radii.sum::<f32>());
        let reach = if count == 0 { 1.0 } else { REACH * sum / count as f32 };
        crawlers.place(agents, reach);
        Vector3::new(reach, floor_height, reach)
    }

    /// The extra cost of a metre at a point.
    pub(crate) fn cost_at(&self, point: Point3<f32>) -> f32 {
        COST * self.crawlers.count_near(point, self.reach) as f32
    }
}
