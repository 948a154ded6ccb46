//! Where the listener and the sources are, and what follows from that: distance, direction and Doppler shift.

use throng_math::{Point3, Vector2, Vector3, setters};

use crate::AudioError;
use crate::error::{FARTHEST, check, check_vector};

/// In metres. Nearer than this a sound loses its direction, so one that passes through the listener doesn't jump.
const HEAD_RADIUS: f32 = 0.25;
/// Speeds count for no more than this share of the speed of sound, which keeps the shift within a factor of 3.
const MAX_MACH: f32 = 0.5;

/// Who hears. The default stands at the origin and looks down -Z, as a camera does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listener {
    /// In metres.
    pub position: Point3<f32>,
    /// The way it faces, of any length but zero.
    pub forward: Vector3<f32>,
    /// Roughly where the top of its head points. The default is +Y.
    pub up: Vector3<f32>,
    /// In metres a second, for Doppler shift. The default is none.
    pub velocity: Vector3<f32>,
}

impl Default for Listener {
    fn default() -> Self {
        Self::new(Point3::origin(), -Vector3::z())
    }
}

impl Listener {
    /// One that stands upright and still.
    pub fn new(position: Point3<f32>, forward: Vector3<f32>) -> Self {
        Self { position, forward, up: Vector3::y(), velocity: Vector3::zeros() }
    }

    setters! {
        with_up: up: Vector3<f32>,
        with_velocity: velocity: Vector3<f32>,
    }

    pub(crate) fn ears(&self) -> Result<Ears, AudioError> {
        check_vector("a coordinate of the listener's position", self.position.coords)?;
        check_vector("a part of the listener's velocity", self.velocity)?;
        check_vector("a part of the listener's forward direction", self.forward)?;
        check_vector("a part of the listener's up direction", self.up)?;
        let unit = |vector: Vector3<f32>| vector.try_normalize(1e-6).ok_or(AudioError::NoOrientation);
        let forward = unit(self.forward)?;
        let right = unit(forward.cross(&unit(self.up)?))?;
        Ok(Ears { position: self.position, velocity: self.velocity, forward, right })
    }
}

/// A listener that has been checked, with unit directions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ears {
    position: Point3<f32>,
    velocity: Vector3<f32>,
    forward: Vector3<f32>,
    right: Vector3<f32>,
}

/// Where a sound comes from, and by what way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// With none, it is at the listener.
    heard_from: Option<Point3<f32>>,
    /// With none, the way is straight.
    distance: Option<f32>,
    pub(crate) muffling: f32,
    velocity: Vector3<f32>,
}

impl Source {
    /// At a point, with a straight and open way to the listener.
    pub fn at(position: Point3<f32>) -> Self {
        Self { heard_from: Some(position), ..Self::everywhere() }
    }

    /// At the end of a way round corners and through doors. Its `distance` in metres sets level and delay, `muffling`
    /// in `0..=1` makes it dull and quiet, and it is panned toward `heard_from`.
    pub fn routed(distance: f32, muffling: f32, heard_from: Point3<f32>) -> Self {
        Self { distance: Some(distance), muffling, ..Self::at(heard_from) }
    }

    /// In no place, as for music or a menu: at full level from all round, with no delay, shift or echo.
    pub fn everywhere() -> Self {
        Self { heard_from: None, distance: None, muffling: 0.0, velocity: Vector3::zeros() }
    }

    /// Gives it a velocity in metres a second, for Doppler shift. That doesn't move it.
    #[must_use]
    pub fn with_velocity(self, velocity: Vector3<f32>) -> Self {
        Self { velocity, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), AudioError> {
        check_vector("a coordinate of the source's position", self.heard_from.unwrap_or_default().coords)?;
        check_vector("a part of the source's velocity", self.velocity)?;
        check("the source's distance", self.distance.unwrap_or(0.0), 0.0..=FARTHEST)?;
        check("the muffling", self.muffling, 0.0..=1.0)
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.heard_from.is_some()
    }

    fn offset(&self, ears: &Ears) -> Vector3<f32> {
        self.heard_from.map_or_else(Vector3::zeros, |point| point - ears.position)
    }

    /// Toward it from the listener. Within the head it is shorter than 1.
    fn direction(&self, ears: &Ears) -> Vector3<f32> {
        let offset = self.offset(ears);
        offset / offset.norm().max(HEAD_RADIUS)
    }

    pub(crate) fn distance(&self, ears: &Ears) -> f32 {
        self.distance.unwrap_or_else(|| self.offset(ears).norm())
    }

    /// How far its direction points to the listener's right, and ahead. Overhead, both are zero.
    pub(crate) fn bearing(&self, ears: &Ears) -> Vector2<f32> {
        let direction = self.direction(ears);
        Vector2::new(direction.dot(&ears.right), direction.dot(&ears.forward))
    }

    /// The factor on its pitch.
    pub(crate) fn doppler(&self, ears: &Ears, speed_of_sound: f32) -> f32 {
        let direction = self.direction(ears);
        let mach = |velocity: Vector3<f32>| (velocity.dot(&direction) / speed_of_sound).clamp(-MAX_MACH, MAX_MACH);
        (1.0 + mach(ears.velocity)) / (1.0 + mach(self.velocity))
    }
}
