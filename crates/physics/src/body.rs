//! What a body is made from, and what can be read of it.

use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};
use throng_math::{Point3, Vector3, setters};

use crate::convert::{placement, to_pose, to_rapier, vector};
use crate::error::{PhysicsError, check_mass, check_placement, check_range, check_velocity};
use crate::fast_bodies::FORESIGHT;
use crate::{Placement, Shape};

/// Names a body for as long as it is in its world. After it is removed, the handle names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    slot: u32,
    generation: u32,
}

impl BodyId {
    /// A number that no other body of the same world has had.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    pub(crate) fn of(handle: RigidBodyHandle) -> Self {
        let (slot, generation) = handle.into_raw_parts();
        Self { slot, generation }
    }

    pub(crate) fn handle(self) -> RigidBodyHandle {
        RigidBodyHandle::from_raw_parts(self.slot, self.generation)
    }

    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, forces and contacts.
    Dynamic,
    /// The caller alone, with [`Physics::move_to`](crate::Physics::move_to). It shoves dynamic bodies aside.
    Kinematic,
    /// Nothing.
    Fixed,
}

impl BodyKind {
    pub(crate) fn of(body: &RigidBody) -> Self {
        match body.body_type() {
            RigidBodyType::Dynamic => Self::Dynamic,
            RigidBodyType::Fixed => Self::Fixed,
            _ => Self::Kinematic,
        }
    }
}

/// A body to be added to a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Its form. A dynamic body's mass is spread evenly through it.
    pub shape: Shape,
    /// Where it starts, within 1,000 km of the origin.
    pub placement: Placement,
    /// Kilograms, in `0.0001..=1e9`. It counts only for a dynamic body, as do its velocities and damping.
    pub mass: f32,
    /// Metres a second. Speeds are held to 400.
    pub velocity: Vector3<f32>,
    /// Its angular velocity, in radians a second.
    pub spin: Vector3<f32>,
    /// The coefficient of friction, in `0..=100`. A contact has the mean of its two. The default is 0.6.
    pub friction: f32,
    /// The share of its speed that a bounce gives back, in `0..=1`. A contact has the greater. The default is 0.
    pub restitution: f32,
    /// The rate at which it loses speed, per second, in `0..=1000`.
    pub linear_damping: f32,
    /// The same for its spin.
    pub angular_damping: f32,
    /// Whether it is swept against moving bodies too. No dynamic body passes through a fixed one, however fast.
    pub is_bullet: bool,
    /// Whether a contact of its is reported, as at first. One is, if either of its bodies asks.
    pub reports_contacts: bool,
}

impl Body {
    /// A body that falls and is knocked about.
    pub fn dynamic(shape: Shape, mass: f32) -> Self {
        Self {
            kind: BodyKind::Dynamic,
            shape,
            placement: Placement::identity(),
            mass,
            velocity: Vector3::zeros(),
            spin: Vector3::zeros(),
            friction: 0.6,
            restitution: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            is_bullet: false,
            reports_contacts: true,
        }
    }

    /// A platform, a door or a drawbridge.
    pub fn kinematic(shape: Shape) -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic(shape, 1.0) }
    }

    /// A part of the level. It leaves the reporting of contacts to what touches it.
    pub fn fixed(shape: Shape) -> Self {
        Self { kind: BodyKind::Fixed, reports_contacts: false, ..Self::dynamic(shape, 1.0) }
    }

    /// Sets where its origin starts.
    #[must_use]
    pub fn at(mut self, position: Point3<f32>) -> Self {
        self.placement.translation = position.into();
        self
    }

    setters! {
        with_placement: placement: Placement,
        with_velocity: velocity: Vector3<f32>,
        with_spin: spin: Vector3<f32>,
        with_friction: friction: f32,
        with_restitution: restitution: f32,
        with_linear_damping: linear_damping: f32,
        with_angular_damping: angular_damping: f32,
        with_bullet: is_bullet: bool,
        with_reports_contacts: reports_contacts: bool,
    }

    /// Whether every field is in its range.
    pub fn check(&self) -> Result<(), PhysicsError> {
        check_placement(&self.placement)?;
        check_mass(self.mass)?;
        [self.velocity, self.spin].into_iter().try_for_each(check_velocity)?;
        check_range("the friction", self.friction, 0.0..=100.0)?;
        check_range("the restitution", self.restitution, 0.0..=1.0)?;
        check_range("the linear damping", self.linear_damping, 0.0..=1e3)?;
        check_range("the angular damping", self.angular_damping, 0.0..=1e3)?;
        if self.kind == BodyKind::Dynamic { self.shape.check_solid() } else { Ok(()) }
    }

    pub(crate) fn builders(&self) -> (RigidBodyBuilder, ColliderBuilder) {
        let collider = ColliderBuilder::new(self.shape.form.clone())
            .position(self.shape.offset)
            .friction(self.friction)
            .restitution(self.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let (body, collider) = match self.kind {
            BodyKind::Fixed => (RigidBodyBuilder::fixed(), collider.density(0.0)),
            BodyKind::Kinematic => (RigidBodyBuilder::kinematic_position_based(), collider.density(0.0)),
            BodyKind::Dynamic => {
                let moving = RigidBodyBuilder::dynamic().linvel(to_rapier(self.velocity)).angvel(to_rapier(self.spin));
                let damped = moving.linear_damping(self.linear_damping).angular_damping(self.angular_damping);
                (damped.ccd_enabled(self.is_bullet).soft_ccd_prediction(FORESIGHT), collider.mass(self.mass))
            }
        };
        (body.pose(to_pose(&self.placement)), collider)
    }
}

/// A body as the last step left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// What moves it.
    pub kind: BodyKind,
    /// Where it is.
    pub placement: Placement,
    /// The velocity of its centre of mass, in metres a second.
    pub velocity: Vector3<f32>,
    /// Its angular velocity, in radians a second.
    pub spin: Vector3<f32>,
    /// Kilograms; zero unless it is dynamic.
    pub mass: f32,
    /// Whether it has come to rest. It then costs nothing until it is disturbed.
    pub is_asleep: bool,
}

impl BodyState {
    /// Where its origin is.
    pub fn position(&self) -> Point3<f32> {
        self.placement.translation.vector.into()
    }

    pub(crate) fn of(body: &RigidBody) -> Self {
        Self {
            kind: BodyKind::of(body),
            placement: placement(body.position()),
            velocity: vector(body.linvel()),
            spin: vector(body.angvel()),
            mass: body.mass(),
            is_asleep: body.is_sleeping(),
        }
    }
}
