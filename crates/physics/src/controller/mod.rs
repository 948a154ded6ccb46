//! A player who walks, climbs steps, jumps, rides and pushes.

mod senses;
mod settings;

use rapier3d::parry::shape::SharedShape;
use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};
use throng_math::{Point3, Vector3, heading};

use self::senses::{SKIN, Senses, level, trunk};
pub use self::settings::ControllerSettings;
use crate::convert::{to_rapier, vector};
use crate::error::{PhysicsError, check_point, check_velocity};
use crate::{BodyId, BodyKind, Hit, Physics, Placement};

/// Metres a second.
const FASTEST_FALL: f32 = 55.0;

/// An upright character that goes where it is told, as far as the world allows. Other bodies bump into it, and casts
/// hit it. It is plain data, so clone it along with a [`Snapshot`](crate::Snapshot).
///
/// ```
/// use throng_math::{Point3, Vector3};
/// use throng_physics::{Body, Controller, ControllerSettings, Physics, PhysicsSettings, Shape};
///
/// let mut physics = Physics::new(PhysicsSettings::default())?;
/// physics.add(&Body::fixed(Shape::cuboid(Vector3::new(20.0, 2.0, 20.0))?))?;
/// let mut player = Controller::new(&mut physics, Point3::new(0.0, 1.0, 0.0), ControllerSettings::default())?;
/// for tick in 0..120 {
///     player.walk(&mut physics, Vector3::x() * 2.0, tick == 10)?;
///     physics.step();
/// }
/// assert!((player.feet() - Point3::new(4.0, 1.0, 0.0)).norm() < 0.01);
/// # Ok::<(), throng_physics::PhysicsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Controller {
    settings: ControllerSettings,
    body: BodyId,
    feet: Point3<f32>,
    /// Relative to the ground while it stands on some.
    velocity: Vector3<f32>,
    /// What it stands on, and where that was.
    ground: Option<(BodyId, Placement)>,
}

/// What came of one step of a [`Controller`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// How far the ground under it turned about Y, in radians. Add it to the character's heading.
    pub turn: f32,
    /// Whether it jumped.
    pub jumped: bool,
    /// The speed of the fall that has just ended, in metres a second.
    pub landed: Option<f32>,
    /// The last thing that it walked into.
    pub bumped: Option<Hit>,
}

impl Controller {
    /// Puts a character in a world. It stands if there is ground within a step of its feet, and otherwise falls.
    pub fn new(physics: &mut Physics, feet: Point3<f32>, settings: ControllerSettings) -> Result<Self, PhysicsError> {
        settings.check()?;
        check_point(feet)?;
        let body = RigidBodyBuilder::kinematic_position_based().translation(to_rapier(feet.coords));
        let collider = ColliderBuilder::new(SharedShape::new(trunk(&settings))).density(0.0).friction(0.0);
        let body = physics.insert(body, collider, true);
        let mut controller = Self { settings, body, feet, velocity: Vector3::zeros(), ground: None };
        controller.teleport(physics, feet)?;
        Ok(controller)
    }

    /// Its kinematic body. Remove that to take it out of the world.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Where it stands.
    pub fn feet(&self) -> Point3<f32> {
        self.feet
    }

    /// How it moves, in metres a second: over the ground while it stands on some, for animation to match.
    pub fn velocity(&self) -> Vector3<f32> {
        self.velocity
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<BodyId> {
        self.ground.map(|(body, _)| body)
    }

    /// Puts it somewhere else, at rest.
    pub fn teleport(&mut self, physics: &mut Physics, feet: Point3<f32>) -> Result<(), PhysicsError> {
        physics.teleport(self.body, &feet.into())?;
        let senses = Senses::new(physics, &self.settings, self.body);
        let ground = senses.ground(feet, SKIN).filter(|ground| senses.is_walkable(ground));
        (self.feet, self.velocity) = (feet, Vector3::zeros());
        self.stand_on(ground, physics);
        Ok(())
    }

    /// Changes its height, to crouch or to stand up. It returns `false`, and stays as it is, if there is no room.
    pub fn set_height(&mut self, physics: &mut Physics, height: f32) -> Result<bool, PhysicsError> {
        let settings = self.settings.with_height(height);
        settings.check()?;
        let collider = physics.rapier.bodies.get(self.body.handle()).ok_or(PhysicsError::NoSuchBody)?.colliders()[0];
        let has_room = height <= self.settings.height || Senses::new(physics, &settings, self.body).fits(self.feet);
        if has_room {
            physics.rapier.colliders[collider].set_shape(SharedShape::new(trunk(&settings)));
            self.settings = settings;
        }
        Ok(has_room)
    }

    /// Moves for one step of the world; call it once before each. `wanted` is a velocity over the ground, whose height
    /// is ignored. A `jump` counts only when it stands on something.
    pub fn walk(&mut self, physics: &mut Physics, wanted: Vector3<f32>, jump: bool) -> Result<Stride, PhysicsError> {
        check_velocity(wanted)?;
        physics.body(self.body).ok_or(PhysicsError::NoSuchBody)?;
        let (mut next, settings, mut stride) = (self.clone(), self.settings, Stride::default());
        let senses = Senses::new(physics, &settings, self.body);
        let (dt, gravity) = (physics.settings().step, physics.settings().gravity.y.min(0.0));

        let carried = next.ride(physics, &senses, &mut stride);
        senses.step_clear(&mut next.feet);
        if next.ground.is_none() {
            next.velocity += level(wanted - next.velocity).cap_magnitude(settings.air_control * dt);
        } else if jump {
            next.velocity = level(wanted) + carried + Vector3::y() * (-2.0 * gravity * settings.jump_height).sqrt();
            (next.ground, stride.jumped) = (None, true);
        } else {
            next.velocity = level(wanted);
        }

        let (start, was_standing) = (next.feet, next.ground.is_some());
        senses.slide(&mut next.feet, level(next.velocity) * dt, |hit| stride.bumped = Some(*hit));
        let ground = if was_standing { next.follow_ground(&senses, start) } else { next.fall(&senses, gravity, dt) };
        let moved = level(next.feet - start) / dt;
        next.velocity = moved.cap_magnitude(level(next.velocity).norm()) + Vector3::y() * next.velocity.y;
        match ground {
            Some(_) if !was_standing => stride.landed = Some(-std::mem::take(&mut next.velocity.y).min(0.0)),
            None if was_standing => next.velocity += carried,
            _ => {}
        }
        next.stand_on(ground, physics);

        physics.move_to(self.body, &next.feet.into())?;
        *self = next;
        stride.bumped.map_or(Ok(()), |hit| self.push(physics, &hit, level(wanted)))?;
        Ok(stride)
    }

    /// Whether [`walk`](Self::walk) would refuse a velocity.
    #[doc(hidden)]
    pub fn check_velocity(wanted: Vector3<f32>) -> Result<(), PhysicsError> {
        check_velocity(wanted)
    }

    fn stand_on(&mut self, ground: Option<Hit>, physics: &Physics) {
        self.ground = ground.and_then(|ground| Some((ground.body, physics.body(ground.body)?.placement)));
    }

    /// Moves as the ground has since the last step, and returns the ground's velocity.
    fn ride(&mut self, physics: &Physics, senses: &Senses<'_>, stride: &mut Stride) -> Vector3<f32> {
        let ground = self.ground.and_then(|(body, then)| Some((physics.body(body)?.placement, then)));
        let Some((now, then)) = ground.filter(|(now, then)| now != then) else { return Vector3::zeros() };
        let carried = now * then.inverse_transform_point(&self.feet) - self.feet;
        senses.slide(&mut self.feet, carried, |_| {});
        stride.turn = heading::of(now.rotation * then.rotation.inverse() * Vector3::z());
        carried / physics.settings().step
    }

    /// Keeps the feet on the ground after a level move from `start`, up or down a step.
    fn follow_ground(&mut self, senses: &Senses<'_>, start: Point3<f32>) -> Option<Hit> {
        let ground = self.footing(senses, self.settings.step_height + SKIN)?;
        let rise = ground.point.y - self.feet.y;
        let mut lifted = self.feet;
        senses.slide(&mut lifted, Vector3::y() * rise, |_| {});
        if lifted.y < ground.point.y - 2.0 * SKIN {
            // There is no room for its head up there.
            self.feet = start;
            return senses.ground(start, SKIN);
        }
        self.feet = lifted;
        Some(ground)
    }

    fn fall(&mut self, senses: &Senses<'_>, gravity: f32, dt: f32) -> Option<Hit> {
        let before = self.velocity.y;
        self.velocity.y = (before + gravity * dt).max(-FASTEST_FALL);
        let (rise, height, mut blocked) = (f32::midpoint(before, self.velocity.y) * dt, self.feet.y, None);
        senses.slide(&mut self.feet, Vector3::y() * rise, |hit| blocked = Some(*hit));
        if rise > 0.0 && self.feet.y < height + rise / 2.0 {
            self.velocity.y = 0.0;
        }
        // A trunk that is wedged between steep faces stands too, so that it can jump out.
        let wedged = blocked.filter(|_| rise < 0.0 && self.feet.y > height + rise * 0.01);
        let Some(ground) = self.footing(senses, 0.0) else { return wedged };
        let lift = ground.point.y - self.feet.y;
        (self.velocity.y <= 0.0).then(|| {
            senses.slide(&mut self.feet, Vector3::y() * lift, |_| {});
            ground
        })
    }

    /// Ground to stand on. Feet that are in a slope too steep for that are first moved out of it, downhill.
    fn footing(&mut self, senses: &Senses<'_>, below: f32) -> Option<Hit> {
        let ground = senses.ground(self.feet, below)?;
        if senses.is_walkable(&ground) || senses.is_only_a_step(&ground) {
            return Some(ground);
        }
        let (depth, downhill) = (ground.point.y - self.feet.y, level(ground.normal));
        if depth > 0.0 {
            let out = depth * ground.normal.y / downhill.norm() + SKIN;
            senses.slide(&mut self.feet, downhill.normalize() * out, |_| {});
        }
        senses.ground(self.feet, below).filter(|ground| senses.is_walkable(ground))
    }

    /// Speeds a dynamic body up toward the walker's pace. It pushes at the centre, so that a crate slides and doesn't
    /// topple.
    fn push(&self, physics: &mut Physics, hit: &Hit, wanted: Vector3<f32>) -> Result<(), PhysicsError> {
        let Some(body) = physics.rapier.bodies.get(hit.body.handle()) else { return Ok(()) };
        let Some(into) = level(-hit.normal).try_normalize(1e-3).filter(|_| BodyKind::of(body) == BodyKind::Dynamic)
        else {
            return Ok(());
        };
        let lacking = (wanted - vector(body.linvel())).dot(&into).max(0.0) * body.mass();
        physics.apply_impulse(hit.body, into * lacking.min(self.settings.push_force * physics.settings().step), None)
    }
}
