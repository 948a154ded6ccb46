//! Movement: a state and a control in, the next state out.

use throng_math::{Point3, Vector3, heading, scalar, setters};

use crate::error::{SteeringError, check_finite, check_time_step};
use crate::vector::{level, unit_or};
use crate::{Control, Limits};

/// Seconds. A longer step is taken in parts, because air drag and the limits change along it.
const LONGEST_PART: f32 = 1.0 / 50.0;
/// Below this product of drag and time, the closed form loses its digits, and its series takes over.
const SLIGHT_DRAG: f32 = 0.05;
/// Metres a second. A slower course is too uncertain to face along.
const CRAWL: f32 = 1e-3;

/// Something that moves under its own power, on the ground or in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// Where it is.
    pub position: Point3<f32>,
    /// Metres a second.
    pub velocity: Vector3<f32>,
    /// Which way it faces, in radians about +Y from +Z.
    pub heading: f32,
    /// How fast its heading changes, in radians a second.
    pub turn_rate: f32,
    /// What it can do. They may change at any time, as when it wades into mud.
    pub limits: Limits,
}

impl Mover {
    /// A mover at rest that faces +Z.
    pub fn new(position: Point3<f32>, limits: Limits) -> Self {
        Self { position, velocity: Vector3::zeros(), heading: 0.0, turn_rate: 0.0, limits }
    }

    setters! {
        with_velocity: velocity: Vector3<f32>,
        with_heading: heading: f32,
    }

    /// Applies a control for `dt` seconds, in `0..=60`. Cutting the time into more steps gives the same motion.
    pub fn advance(&mut self, control: Control, dt: f32) -> Result<(), SteeringError> {
        self.check(dt)?;
        check_finite("control", control.acceleration.iter().chain([&control.turn_acceleration]))?;
        let acceleration = self.confine(control.acceleration).cap_magnitude(self.limits.max_acceleration);
        let parts = (dt / LONGEST_PART).ceil();
        for _ in 0..parts as u32 {
            self.advance_briefly(acceleration, control.turn_acceleration, dt / parts);
        }
        Ok(())
    }

    /// Moves at a velocity for `dt` seconds, with no inertia or drag, and turns to face along it: how the
    /// [`kinematic`](crate::kinematic) behaviours are applied. The limits on speed and turn rate hold.
    pub fn glide(&mut self, velocity: Vector3<f32>, dt: f32) -> Result<(), SteeringError> {
        self.check(dt)?;
        check_finite("velocity", &velocity)?;
        let velocity = self.confine(velocity).cap_magnitude(self.limits.max_speed);
        self.turn_toward(velocity, dt);
        self.velocity = if self.limits.sidesteps { velocity } else { self.along_heading(velocity) };
        self.position += self.velocity * dt;
        Ok(())
    }

    /// From the mover to a point, as it reckons it: level, unless it flies.
    pub fn offset_to(&self, point: Point3<f32>) -> Vector3<f32> {
        self.confine(point - self.position)
    }

    /// The unit vector along which it goes or, at rest, faces.
    pub fn forward(&self) -> Vector3<f32> {
        unit_or(self.confine(self.velocity), heading::direction(self.heading))
    }

    /// The control that takes up a velocity and holds it against drag. `dt` is the coming time step, so that a long
    /// one doesn't overshoot. Most behaviours end in this.
    pub fn match_velocity(&self, velocity: Vector3<f32>, dt: f32) -> Control {
        let wanted = self.confine(velocity).cap_magnitude(self.limits.max_speed);
        let correction = (wanted - self.confine(self.velocity)) / self.limits.response_time.max(dt);
        let against_drag = wanted * self.limits.drag_at(wanted.norm());
        Control::accelerate((correction + against_drag).cap_magnitude(self.limits.max_acceleration))
    }

    pub(crate) fn confine(&self, vector: Vector3<f32>) -> Vector3<f32> {
        if self.limits.flies { vector } else { level(vector) }
    }

    pub(crate) fn check_state(&self) -> Result<(), SteeringError> {
        let angles = [&self.heading, &self.turn_rate];
        check_finite("mover's state", self.position.iter().chain(&self.velocity).chain(angles))
    }

    fn check(&self, dt: f32) -> Result<(), SteeringError> {
        check_time_step(dt)?;
        self.limits.check()?;
        self.check_state()
    }

    fn advance_briefly(&mut self, acceleration: Vector3<f32>, turn_acceleration: f32, dt: f32) {
        let before = self.confine(self.velocity).cap_magnitude(self.limits.max_speed);
        let (guess, _) = against_drag(before, acceleration, self.limits.drag_at(before.norm()), dt);
        let drag = self.limits.drag_at(f32::midpoint(before.norm(), guess.norm()));
        let (velocity, travel) = against_drag(before, acceleration, drag, dt);
        self.velocity = velocity.cap_magnitude(self.limits.max_speed);
        if self.limits.sidesteps {
            self.position += travel.cap_magnitude(self.limits.max_speed * dt);
            self.spin(turn_acceleration, dt);
            return;
        }
        if level(self.velocity).norm() > CRAWL {
            self.turn_toward(self.velocity, dt);
        } else {
            self.spin(turn_acceleration, dt);
        }
        self.velocity = self.along_heading(self.velocity);
        self.position += (before + self.velocity) * (0.5 * dt);
    }

    fn spin(&mut self, turn_acceleration: f32, dt: f32) {
        let Limits { max_turn_rate, max_turn_acceleration, .. } = self.limits;
        let before = self.turn_rate.clamp(-max_turn_rate, max_turn_rate);
        let change = turn_acceleration.clamp(-max_turn_acceleration, max_turn_acceleration) * dt;
        self.turn_rate = (before + change).clamp(-max_turn_rate, max_turn_rate);
        self.heading = heading::wrap(self.heading + f32::midpoint(before, self.turn_rate) * dt);
    }

    fn turn_toward(&mut self, course: Vector3<f32>, dt: f32) {
        let wanted = if level(course).norm() > CRAWL { heading::wrap(heading::of(course) - self.heading) } else { 0.0 };
        let most = self.limits.max_turn_rate * dt;
        let turn = wanted.clamp(-most, most);
        self.heading = heading::wrap(self.heading + turn);
        self.turn_rate = if dt > 0.0 { turn / dt } else { 0.0 };
    }

    /// What is left of a velocity for one that can go only forward, up and down.
    fn along_heading(&self, velocity: Vector3<f32>) -> Vector3<f32> {
        let ahead = heading::direction(self.heading);
        ahead * velocity.dot(&ahead).max(0.0) + Vector3::y() * velocity.y
    }
}

/// Solves `v' = acceleration - drag * v` over a time, and gives the velocity at its end and the way travelled.
fn against_drag(
    velocity: Vector3<f32>,
    acceleration: Vector3<f32>,
    drag: f32,
    dt: f32,
) -> (Vector3<f32>, Vector3<f32>) {
    let x = drag * dt;
    // The first and second integrals of the decay, as shares of `dt` and of its square.
    let (first, second) = if x < SLIGHT_DRAG {
        let second = 0.5 - x * (1.0 / 6.0 - x / 24.0);
        (1.0 - x * second, second)
    } else {
        let first = (1.0 - scalar::exp(-x)) / x;
        (first, (1.0 - first) / x)
    };
    let net = acceleration - velocity * drag;
    (velocity + net * (first * dt), (velocity + net * (second * dt)) * dt)
}
