//! Agents who are struck: they stagger or fall, get up, and rejoin the crowd.

use throng_crowd::AgentId;
use throng_math::{OutOfRange, Point3, Vector3, closest};
use throng_physics::ragdoll::State as Doll;
use throng_physics::{BodyId, BodyKind, Physics, PhysicsError};

use super::{Physical, PhysicsEvent, Poses, doll_of};
use crate::state::State;
use crate::{Event, WorldError};

/// Metres a second. A slower prop passes agents by, so that one that is shoved along fells nobody.
const HARMLESS_SPEED: f32 = 2.5;
/// Seconds after a blow. A limb that a wall holds off its animation would otherwise keep a stagger going for ever.
const LONGEST_STAGGER: f32 = 3.0;
/// Seconds after a blow. One who is still falling has gone off the level, and gets up on the nearest ground.
const LONGEST_FALL: f32 = 15.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Struck {
    pub(super) agent: AgentId,
    /// Since the last blow.
    pub(super) seconds: f32,
    /// The seconds after that blow before which it doesn't get up.
    pub(super) stunned_for: f32,
}

impl Physical {
    /// With some seconds of `stun`, it falls for certain.
    pub(super) fn strike(
        &mut self,
        state: &State,
        agent: AgentId,
        (impulse, at): (Vector3<f32>, Point3<f32>),
        stun: Option<f32>,
        poses: &mut Poses,
    ) -> Result<(), WorldError> {
        let (index, doll) = (state.index_of(agent)?, doll_of(agent));
        let build = state.content.build(state.kinds[index]).ok_or(WorldError::NoRagdoll(state.kinds[index]))?;
        Physics::check_blow(impulse, at)?;
        OutOfRange::check("the time stunned", stun.unwrap_or(0.0), 0.0..=f32::INFINITY).map_err(PhysicsError::from)?;
        let is_upright = matches!(self.ragdolls.state(doll), Some(Doll::Staggering | Doll::Steady));
        if self.ragdolls.state(doll).is_none() || (is_upright && stun.is_some()) {
            let motion = build.motion(state, index, [0.0, self.physics.settings().step], poses);
            let is_in_the_air = self.player(agent).is_ok_and(|player| player.is_in_the_air());
            if stun.is_some() || is_in_the_air || !self.ragdolls.power(&mut self.physics, doll, &build.plan, motion)? {
                self.ragdolls.go_limp(&mut self.physics, doll, &build.plan, motion)?;
            }
            self.make_room_for_ragdoll(agent);
        }
        let stunned_for = stun.unwrap_or(0.0);
        match self.struck.iter_mut().find(|struck| struck.agent == agent) {
            Some(struck) => {
                *struck =
                    Struck { agent, seconds: 0.0, stunned_for: stunned_for.max(struck.stunned_for - struck.seconds) }
            }
            None => self.struck.push(Struck { agent, seconds: 0.0, stunned_for }),
        }
        Ok(self.ragdolls.strike(&mut self.physics, doll, impulse, at)?)
    }

    /// Lets each fast prop strike the first agent that it would pass through in the coming step.
    pub(super) fn meet_props(&mut self, state: &State, poses: &mut Poses) {
        let is_fast = |&prop: &BodyId| {
            self.physics
                .body(prop)
                .is_some_and(|body| body.kind == BodyKind::Dynamic && body.velocity.norm() > HARMLESS_SPEED)
        };
        for prop in self.props.ids().filter(is_fast).collect::<Vec<_>>() {
            if let Some((agent, impulse, at)) = self.blow_from(prop, state)
                && self.strike(state, agent, (impulse, at), None, poses).is_ok()
            {
                self.physics
                    .apply_impulse(prop, -impulse, None)
                    .expect("the prop is dynamic, and the impulse was checked");
            }
        }
    }

    /// Whom a prop is about to hit, how hard and where. It counts as a ball, and an agent as an upright capsule.
    fn blow_from(&self, prop: BodyId, state: &State) -> Option<(AgentId, Vector3<f32>, Point3<f32>)> {
        let (body, bounds, crowd) = (self.physics.body(prop)?, self.physics.bounds(prop)?, &state.crowd);
        let way = [bounds.center(), bounds.center() + body.velocity * self.physics.settings().step];
        let (size, height) = (bounds.size().mean() / 2.0, state.ground.navmesh().settings().agent_height);
        let reach = (way[1] - way[0]).norm() + size + 2.0 * height;
        let near = (0..crowd.len()).filter(|&index| (crowd.positions()[index] - way[0]).norm_squared() < reach * reach);
        let blows = near.filter_map(|index| {
            let (agent, feet) = (crowd.ids()[index], crowd.positions()[index]);
            let (radius, build) = (crowd.agent_settings(agent)?.radius, state.content.build(state.kinds[index])?);
            let spine = [radius, height - radius].map(|rise| feet + Vector3::y() * rise);
            let [on_way, at] = closest::between_segments(way, spine);
            let toward = (at - way[0]).try_normalize(0.0)?;
            let closing = (body.velocity - crowd.velocities()[index]).dot(&toward);
            let is_hit = (on_way - at).norm() < size + radius && closing > HARMLESS_SPEED;
            let reduced_mass = body.mass * build.plan.mass() / (body.mass + build.plan.mass());
            (is_hit && self.ragdolls.state(doll_of(agent)).is_none())
                .then(|| (agent, toward * closing * reduced_mass, at))
        });
        blows.min_by(|a, b| (a.2 - way[0]).norm().total_cmp(&(b.2 - way[0]).norm()))
    }

    /// Has those who stagger follow their gaits through a tick's `step`th step.
    pub(super) fn follow_animations(&mut self, state: &State, step: f32, poses: &mut Poses) {
        let times = [step - 1.0, step].map(|steps| steps * self.physics.settings().step);
        for &Struck { agent, .. } in &self.struck {
            if let (Some(Doll::Staggering | Doll::Steady), Some(index)) =
                (self.ragdolls.state(doll_of(agent)), state.crowd.index_of(agent))
                && let Some(build) = state.content.build(state.kinds[index])
            {
                // An agent's pose is finite, and a ragdoll that can't follow it falls.
                _ = self.ragdolls.power(
                    &mut self.physics,
                    doll_of(agent),
                    &build.plan,
                    build.motion(state, index, times, poses),
                );
            }
        }
    }

    pub(super) fn place_struck(&mut self, state: &mut State, events: &mut Vec<Event>) {
        let mut struck = std::mem::take(&mut self.struck);
        struck.retain_mut(|struck| self.tend(struck, state, events));
        self.struck = struck;
    }

    /// Tells the crowd where a ragdoll is, and moves it on to its next state. Returns whether it is still one.
    fn tend(&mut self, struck: &mut Struck, state: &mut State, events: &mut Vec<Event>) -> bool {
        let (agent, doll) = (struck.agent, doll_of(struck.agent));
        let Ok(index) = state.index_of(agent) else { return false };
        let is_down = state.minds.is_down(index);
        struck.seconds += state.dt();
        match self.ragdolls.state(doll) {
            Some(Doll::Staggering) if struck.seconds < LONGEST_STAGGER => return true,
            Some(Doll::Falling | Doll::Resting | Doll::Rising) if !is_down => {
                state.minds.set_down(index, true);
                events.push(PhysicsEvent::Fell(agent).into());
            }
            Some(Doll::Falling | Doll::Resting) if struck.seconds < struck.stunned_for => {}
            Some(Doll::Resting) => self.begin_to_rise(agent, state),
            Some(Doll::Falling) if struck.seconds > LONGEST_FALL => self.begin_to_rise(agent, state),
            Some(Doll::Falling | Doll::Rising) => {}
            _ => {
                self.ragdolls.remove(&mut self.physics, doll);
                if is_down {
                    state.minds.set_down(index, false);
                    state.resume_task(agent);
                    events.push(PhysicsEvent::GotUp(agent).into());
                }
                self.take_back_from_ragdoll(agent, state);
                return false;
            }
        }
        self.hold(agent, state);
        true
    }

    /// Keeps a fallen agent from walking off, and has others avoid it where it lies.
    fn hold(&self, agent: AgentId, state: &mut State) {
        let (navmesh, Some(index)) = (state.ground.navmesh(), state.crowd.index_of(agent)) else { return };
        super::halt(&mut state.crowd, index);
        let is_rising = self.ragdolls.state(doll_of(agent)) == Some(Doll::Rising);
        let under =
            self.ragdolls.position(doll_of(agent)).filter(|_| !is_rising).and_then(|hips| navmesh.nearest(hips));
        // Far from any ground, it stays where it last had some.
        _ = state.crowd.drive(navmesh, agent, under.map_or(state.crowd.positions()[index], |place| place.position()));
    }

    /// Has an agent get up on the walkable ground nearest to where it lies.
    fn begin_to_rise(&mut self, agent: AgentId, state: &mut State) {
        let navmesh = state.ground.navmesh();
        let Some(mut footing) = self.ragdolls.footing(&self.physics, doll_of(agent)) else { return };
        let Some(place) = navmesh.nearest_within(footing.position, f32::INFINITY) else { return };
        footing.position = place.position();
        if self.ragdolls.get_up(&mut self.physics, doll_of(agent), footing).is_ok() {
            _ = state
                .crowd
                .teleport(navmesh, agent, footing.position)
                .and(state.crowd.set_heading(agent, footing.heading));
        }
    }
}
