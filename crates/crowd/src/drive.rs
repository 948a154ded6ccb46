//! Agents that something else moves: a player, root motion, or the caller's own controller.

use throng_math::{Point3, Vector3};
use throng_nav::NavMesh;
use throng_steering::Body;
use throng_store::StateHasher;

use crate::agents::Agents;
use crate::error::{check_finite, check_range};
use crate::ground::{between, level};
use crate::settings::SPEEDS;
use crate::walker::Footing;
use crate::{AgentId, Crowd, CrowdError};

/// Metres along each axis, well within what avoidance takes.
const FURTHEST: f32 = 1e8;

/// What the crowd keeps of an agent that is driven.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drive {
    /// Where it was at the last step.
    was_at: Point3<f32>,
    offer: Vector3<f32>,
}

impl Crowd {
    /// Tells the crowd where an agent really is, and leaves moving and turning it to the caller until
    /// [`release`](Self::release). Call it before each step. The position may be anywhere within 10⁸ m of the origin.
    /// While no ground is [near](NavMesh::nearest) it, as in a long fall, the agent keeps its last
    /// [`location`](Self::location).
    ///
    /// Others avoid the agent, and it is [offered](Self::offered_velocity) a velocity. The crowd still carries it over
    /// the links of its path, and meanwhile this does nothing.
    pub fn drive(&mut self, navmesh: &NavMesh, id: AgentId, position: Point3<f32>) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        check_finite(position)?;
        check_range("the driven agent's distance from the origin", position.coords.amax(), 0.0..=FURTHEST)?;
        let Agents { walkers, corridors, positions, velocities, drives, .. } = &mut self.agents;
        let (walker, corridor) = (&mut walkers[index], &mut corridors[index]);
        if walker.footing == Footing::OnLink {
            return Ok(());
        }
        drives[index].get_or_insert(Drive { was_at: positions[index], offer: velocities[index] });
        (walker.footing, positions[index]) = (Footing::Driven, position);

        let Some(nearest) = navmesh.nearest(position) else { return Ok(()) };
        walker.slide_to(navmesh, corridor, position);
        let miss = |place: Point3<f32>| (place - position).norm();
        if miss(walker.location.position()) > miss(nearest.position()) + walker.settings.radius {
            walker.relocate(nearest, corridor);
        }
        Ok(())
    }

    /// Hands a [driven](Self::drive) agent back to the crowd. If it is off the navmesh, it goes straight back to its
    /// [`location`](Self::location), at a walk. From far away, [`teleport`](Self::teleport) it too.
    pub fn release(&mut self, id: AgentId) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        self.agents.drives[index] = None;
        if self.agents.walkers[index].footing == Footing::Driven {
            self.agents.walkers[index].footing = Footing::Returning;
        }
        Ok(())
    }

    /// The velocity with which a [driven](Self::drive) agent would follow its path and its steering, and avoid others.
    /// `None` for any other agent.
    pub fn offered_velocity(&self, id: AgentId) -> Option<Vector3<f32>> {
        Some(self.agents.drives[self.index_of(id)?]?.offer)
    }
}

impl Drive {
    /// The velocity with which it has come to a position since the last step.
    pub(crate) fn measure(&mut self, position: Point3<f32>, dt: f32) -> Vector3<f32> {
        let was_at = std::mem::replace(&mut self.was_at, position);
        level((between(was_at, position) / dt).cap_magnitude(*SPEEDS.end()))
    }

    /// Notes a move that was no travel.
    pub(crate) fn leap_to(&mut self, position: Point3<f32>) {
        self.was_at = position;
    }

    /// Changes the offer as avoidance changed the `real` velocity. Avoidance only eases a velocity toward the wanted
    /// one, so its result alone would never set a controller going that lags behind it.
    pub(crate) fn revise_offer(&mut self, real: Vector3<f32>, steered: &Body, response_time: f32, dt: f32) {
        let lead = (self.offer - real) * (response_time / (response_time + dt));
        self.offer = (steered.velocity + lead).cap_magnitude(steered.max_speed);
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.was_at.coords, self.offer]);
    }
}
