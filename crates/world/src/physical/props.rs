//! Props: they block the navmesh while they rest, and break when they are hit hard.

use std::collections::BTreeMap;

use throng_math::{OutOfRange, Point3, Vector3};
use throng_nav::VolumeId;
use throng_physics::{BodyId, BodyKind, ContactEvent, Physics, PhysicsError, Placement};
use throng_store::StateHasher;

use super::{Physical, PhysicsEvent, Prop};
use crate::state::State;
use crate::{Event, WorldError};

/// Metres and radians. A prop that is woken but moves less than this goes on blocking the ground where it lay.
const NUDGE: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct Props {
    all: BTreeMap<BodyId, Held>,
    /// Where kinematic props are to be at the end of the tick.
    moves: Vec<(BodyId, Placement)>,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    breaks_at: f32,
    pieces: u16,
    is_obstacle: bool,
    /// Where it came to rest, and the obstacle that it is, unless the navmesh refused its shape.
    rest: Option<(Placement, Option<VolumeId>)>,
}

impl Props {
    pub(super) fn add(&mut self, physics: &mut Physics, prop: &Prop) -> Result<BodyId, PhysicsError> {
        OutOfRange::check("the breaking speed", prop.breaks_at, 1.0..=f32::INFINITY)?;
        OutOfRange::check("the number of pieces", prop.pieces.into(), 1.0..=256.0)?;
        let id = physics.add(&prop.body)?;
        let Prop { breaks_at, pieces, is_obstacle, .. } = *prop;
        self.all.insert(id, Held { breaks_at, pieces, is_obstacle, rest: None });
        Ok(id)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = BodyId> {
        self.all.keys().copied()
    }

    pub(super) fn steer(&mut self, physics: &Physics, prop: BodyId, placement: Placement) -> Result<(), PhysicsError> {
        self.held(prop)?;
        physics.check_move(prop, &placement)?;
        self.moves.retain(|(other, _)| *other != prop);
        self.moves.push((prop, placement));
        Ok(())
    }

    /// Takes each kinematic prop an even share of its way.
    pub(super) fn move_kinematic(&mut self, physics: &mut Physics, steps_left: u32) {
        self.moves.retain(|&(prop, end)| {
            let Some(body) = physics.body(prop) else { return false };
            let next = body.placement.try_lerp_slerp(&end, 1.0 / steps_left as f32, 0.0).filter(|_| steps_left > 1);
            physics.move_to(prop, &next.unwrap_or(end)).is_ok() && steps_left > 1
        });
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        for (id, Held { breaks_at, pieces, is_obstacle, rest }) in &self.all {
            hasher.write(&[id.to_bits(), breaks_at.to_bits().into(), (*pieces).into()]);
            hasher.write(&[*is_obstacle, rest.is_some()].map(u8::from));
            if let Some((rest, _)) = rest {
                hasher.write(&rest.translation.vector);
                hasher.write(&rest.rotation.coords);
            }
        }
    }

    fn held(&self, prop: BodyId) -> Result<Held, PhysicsError> {
        self.all.get(&prop).copied().ok_or(PhysicsError::NoSuchBody)
    }
}

impl Held {
    fn unblock(&mut self, state: &mut State) {
        if let Some((_, Some(obstacle))) = self.rest.take() {
            // It fails only if a command has removed the obstacle already.
            _ = state.ground.remove_obstacle(obstacle);
        }
    }
}

impl Physical {
    pub(super) fn remove_prop(&mut self, state: &mut State, prop: BodyId) -> Result<(), WorldError> {
        self.props.all.remove(&prop).ok_or(PhysicsError::NoSuchBody)?.unblock(state);
        Ok(self.physics.remove(prop)?)
    }

    pub(super) fn push_prop(
        &mut self,
        state: &mut State,
        prop: BodyId,
        impulse: Vector3<f32>,
        at: Point3<f32>,
        events: &mut Vec<Event>,
    ) -> Result<(), WorldError> {
        self.props.held(prop)?;
        self.physics.apply_impulse(prop, impulse, Some(at))?;
        self.strain(state, prop, impulse.norm(), events);
        Ok(())
    }

    /// Reports the last step's contacts, and breaks what they break.
    pub(super) fn take_contacts(&mut self, state: &mut State, events: &mut Vec<Event>) {
        for index in 0..self.physics.events().len() {
            let event = self.physics.events()[index];
            events.push(PhysicsEvent::Contact(event).into());
            if let ContactEvent::Hit(hit) = event {
                hit.bodies.into_iter().for_each(|body| self.strain(state, body, hit.impulse, events));
            }
        }
    }

    /// Breaks a body, if it is a prop for which this impulse is too much.
    fn strain(&mut self, state: &mut State, prop: BodyId, impulse: f32, events: &mut Vec<Event>) {
        let (Ok(mut held), Some(body)) = (self.props.held(prop), self.physics.body(prop)) else { return };
        if impulse >= held.breaks_at * body.mass
            && let Ok(pieces) = self.physics.shatter(prop, held.pieces.into(), &mut state.rng)
        {
            held.unblock(state);
            self.props.all.remove(&prop);
            self.props.all.extend(pieces.iter().map(|&piece| (piece, Held { breaks_at: f32::INFINITY, ..held })));
            events.push(PhysicsEvent::Broke(prop, pieces).into());
        }
    }

    /// Makes an obstacle of each prop that has come to rest, and takes away that of each that has moved.
    pub(super) fn settle_props(&mut self, state: &mut State) {
        for (&prop, held) in self.props.all.iter_mut().filter(|(_, held)| held.is_obstacle) {
            let Some(body) = self.physics.body(prop) else { continue };
            let has_left = |rest: Placement| {
                let shift = rest.translation.vector - body.placement.translation.vector;
                shift.norm() > NUDGE || rest.rotation.angle_to(&body.placement.rotation) > NUDGE
            };
            match held.rest {
                Some((rest, _)) if !body.is_asleep && has_left(rest) => held.unblock(state),
                None if body.is_asleep || body.kind == BodyKind::Fixed => {
                    let mut corners = Vec::new();
                    let hull = self.physics.corners(prop, &mut corners).ok();
                    held.rest = Some((body.placement, hull.and_then(|()| state.ground.add_obstacle(&corners).ok())));
                }
                _ => {}
            }
        }
    }
}
