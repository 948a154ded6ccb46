//! Lets agents whose goal is taken settle round it, where they would otherwise push each other off it for ever.

use throng_jobs::Jobs;
use throng_math::{Point3, Vector3};

use crate::agents::Agents;
use crate::corridor::Corridor;
use crate::ground::between;
use crate::marked::Marked;
use crate::roll::{Mark, Roll};
use crate::walker::Walker;

/// Agents who ask, for each job.
const CHUNK: usize = 32;

/// The share of the ground that those who stand together cover.
const COVER: f32 = 0.55;

/// One who stands is at hand within this multiple of the distance at which the two touch.
const AT_HAND: f32 = 1.5;

/// Scratch space.
#[derive(Debug, Default)]
pub(crate) struct Gathering {
    /// Those who ask in this step, and whether each may stop.
    asking: Vec<u32>,
    answers: Vec<bool>,
}

/// What one who asks can see of the others.
struct Scene<'a> {
    agents: &'a Agents,
    radii: &'a [f32],
    /// Those who have got as far as they will.
    settled: &'a Marked,
    largest_radius: f32,
    floor_height: f32,
}

struct Settled {
    agent: usize,
    position: Point3<f32>,
    radius: f32,
}

impl Gathering {
    /// Ends the trips of those who can get no nearer to their goals for others who have arrived. Each agent asks only
    /// in the steps in which it reviews its path.
    pub(crate) fn settle(
        &mut self,
        agents: &mut Agents,
        roll: &Roll,
        settled: &mut Marked,
        floor_height: f32,
        jobs: &Jobs,
    ) {
        let Self { asking, answers } = self;
        roll.list(Mark::MaySettle, asking);
        answers.resize(agents.ids.len(), false);
        let Some(largest_radius) = settled.choose(roll, Mark::HasSettled).reduce(f32::max) else { return };
        settled.place(agents, 4.0 * largest_radius);

        let scene = Scene { agents, radii: &roll.radii, settled, largest_radius, floor_height };
        jobs.for_chunks((&asking[..], &mut answers[..asking.len()]), CHUNK, |_, (asking, answers)| {
            for (&agent, answer) in asking.iter().zip(answers) {
                *answer =
                    scene.is_as_near_as_it_gets(&agents.walkers[agent as usize], &agents.corridors[agent as usize]);
            }
        });
        for agent in asking.iter().zip(&*answers).filter(|&(_, &may_stop)| may_stop).map(|(&agent, _)| agent as usize) {
            agents.walkers[agent].finish(&mut agents.corridors[agent], &mut agents.statuses[agent]);
        }
    }
}

impl Scene<'_> {
    /// In the open, a gathering is a disc, and an agent stops at its edge. Where walls give it another shape, an agent
    /// stops when it is held up by one that had the same goal.
    fn is_as_near_as_it_gets(&self, walker: &Walker, corridor: &Corridor) -> bool {
        if !walker.is_held_up() && !walker.sees_end() {
            return false;
        }
        let (position, radius, end) = (walker.location.position(), walker.settings.radius, corridor.end());
        let (mut is_at_edge, mut meets_its_own) = (false, false);
        self.each_near(position, AT_HAND * (radius + self.largest_radius), |other| {
            let touching = radius + other.radius;
            if between(position, other.position).norm() <= AT_HAND * touching {
                is_at_edge = true;
                meets_its_own |= (self.agents.corridors[other.agent].end() - end).norm() < touching;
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
        self.settled.for_each_near(point, Vector3::new(reach, self.floor_height, reach), |agent| {
            let other = Settled { agent, position: self.agents.positions[agent], radius: self.radii[agent] };
            if between(point, other.position).norm_squared() <= reach * reach {
                visit(&other);
            }
        });
    }
}
