//! The world, and the bodies in it.

use std::fmt;

use rapier3d::math::{Pose, Vector};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBody, RigidBodyBuilder};
use throng_math::Aabb;
use throng_store::StateHasher;

use crate::contacts::Contacts;
use crate::convert::{point, to_pose, to_rapier};
use crate::error::{PhysicsError, check_placement};
use crate::{Body, BodyId, BodyKind, BodyState, PhysicsSettings, Placement};

/// A world of rigid bodies. The same calls give the same states; on every CPU, with the `deterministic` feature.
pub struct Physics {
    pub(crate) rapier: PhysicsWorld,
    pub(crate) ledger: Ledger,
}

/// All of the state that rapier doesn't hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) settings: PhysicsSettings,
    /// By a body's slot.
    pub(crate) records: Vec<Record>,
    pub(crate) contacts: Contacts,
    /// The bodies that have been given a force or a torque since the last step.
    pub(crate) forced: Vec<BodyId>,
    /// Scratch space for a step.
    pub(crate) fast: Vec<BodyId>,
    /// Seconds that have passed and that no step has covered yet.
    pub(crate) owed: f64,
    pub(crate) steps: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    /// Before the last step.
    pub(crate) pose: Pose,
    pub(crate) velocity: Vector,
    pub(crate) reports_contacts: bool,
}

impl Physics {
    /// An empty world.
    pub fn new(settings: PhysicsSettings) -> Result<Self, PhysicsError> {
        settings.check()?;
        let mut rapier = PhysicsWorld { gravity: to_rapier(settings.gravity), ..PhysicsWorld::new() };
        rapier.integration_parameters.dt = settings.step;
        rapier.integration_parameters.num_solver_iterations = settings.substeps.into();
        Ok(Self { rapier, ledger: Ledger { settings, ..Ledger::default() } })
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &PhysicsSettings {
        &self.ledger.settings
    }

    /// Adds a body. Casts find it at once.
    pub fn add(&mut self, body: &Body) -> Result<BodyId, PhysicsError> {
        body.check()?;
        let (builder, collider) = body.builders();
        Ok(self.insert(builder, collider, body.reports_contacts))
    }

    pub(crate) fn insert(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder, reports: bool) -> BodyId {
        let id = BodyId::of(self.rapier.insert(body, collider).0);
        let records = &mut self.ledger.records;
        records.resize(records.len().max(id.slot() + 1), Record::default());
        records[id.slot()].reports_contacts = reports;
        self.note_jump(id);
        id
    }

    /// Removes a body, and wakes whatever leant on it.
    pub fn remove(&mut self, id: BodyId) -> Result<(), PhysicsError> {
        self.rapier.remove_body(id.handle()).map(drop).ok_or(PhysicsError::NoSuchBody)
    }

    /// A body's state, or `None` if it has been removed.
    pub fn body(&self, id: BodyId) -> Option<BodyState> {
        self.rapier.bodies.get(id.handle()).map(BodyState::of)
    }

    /// Every body, in the order of their handles.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, BodyState)> {
        self.rapier.bodies.iter().map(|(handle, body)| (BodyId::of(handle), BodyState::of(body)))
    }

    /// The box around a body, or `None` if it has been removed.
    pub fn bounds(&self, id: BodyId) -> Option<Aabb> {
        let collider = *self.rapier.bodies.get(id.handle())?.colliders().first()?;
        let bounds = self.rapier.colliders[collider].compute_aabb();
        Some(Aabb::new(point(bounds.mins), point(bounds.maxs)))
    }

    /// Puts a body of any kind somewhere else at once, without passing through what lies between.
    pub fn teleport(&mut self, id: BodyId, placement: &Placement) -> Result<(), PhysicsError> {
        check_placement(placement)?;
        self.rapier.bodies.get_mut(id.handle()).ok_or(PhysicsError::NoSuchBody)?.set_position(to_pose(placement), true);
        self.note_jump(id);
        Ok(())
    }

    /// Has a kinematic body reach a placement by the end of the next step, carrying and shoving what it touches.
    pub fn move_to(&mut self, id: BodyId, placement: &Placement) -> Result<(), PhysicsError> {
        self.check_move(id, placement)?;
        self.rapier.bodies[id.handle()].set_next_kinematic_position(to_pose(placement));
        Ok(())
    }

    /// Whether [`move_to`](Self::move_to) would be refused.
    #[doc(hidden)]
    pub fn check_move(&self, id: BodyId, placement: &Placement) -> Result<(), PhysicsError> {
        check_placement(placement).and(self.check_kind(id, BodyKind::Kinematic))
    }

    /// A hash of every body's handle, size, material, placement, velocities and sleep, to compare two runs by.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        for (id, body) in self.bodies() {
            hasher.write(&[id.to_bits(), body.is_asleep.into()]);
            hasher.write_slice(body.placement.rotation.coords.as_slice());
            [body.position().coords, body.velocity, body.spin].iter().for_each(|v| hasher.write_slice(v.as_slice()));
        }
        for (_, collider) in self.rapier.colliders.iter() {
            hasher.write(&collider.shape().compute_local_aabb().extents().to_array());
            hasher.write(&[collider.mass(), collider.friction(), collider.restitution()]);
        }
        hasher.finish()
    }

    /// A body to change, if it is of a kind. rapier takes note of every such borrow, so it comes after all checks.
    pub(crate) fn body_mut(&mut self, id: BodyId, needed: BodyKind) -> Result<&mut RigidBody, PhysicsError> {
        self.check_kind(id, needed)?;
        Ok(&mut self.rapier.bodies[id.handle()])
    }

    pub(crate) fn check_kind(&self, id: BodyId, needed: BodyKind) -> Result<(), PhysicsError> {
        match self.rapier.bodies.get(id.handle()).map(BodyKind::of) {
            None => Err(PhysicsError::NoSuchBody),
            Some(found) if found != needed => Err(PhysicsError::WrongKind { found, needed }),
            Some(_) => Ok(()),
        }
    }

    /// Lets casts and interpolation see a body where it now is, which rapier would leave to the next step.
    fn note_jump(&mut self, id: BodyId) {
        // It may now be deep in something.
        self.correct_briskly(false);
        let PhysicsWorld { bodies, colliders, broad_phase, integration_parameters, .. } = &mut self.rapier;
        let body = &bodies[id.handle()];
        self.ledger.records[id.slot()].pose = *body.position();
        for &handle in body.colliders() {
            let collider = &mut colliders[handle];
            collider.set_position(body.position() * collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY));
            let bounds = collider.compute_broad_phase_aabb(integration_parameters, bodies);
            broad_phase.set_aabb(integration_parameters, handle, bounds);
        }
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut physics = formatter.debug_struct("Physics");
        physics.field("bodies", &self.rapier.bodies.len()).field("steps", &self.ledger.steps).finish_non_exhaustive()
    }
}
