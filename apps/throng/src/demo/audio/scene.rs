//! What the audio demo sounds like. A horn swings from a yard into a hall and back, past a listener in the hall.

use std::f32::consts::TAU;

use anyhow::Result;
use throng_audio::{Effect, Listener, MixSettings, Mixer, Playback, Room, Sound, Source, Stage, Voice};
use throng_math::{Aabb, Point3, Vector3, scalar};

/// In metres, as are the places.
pub(super) const HALL: Aabb = Aabb { min: Point3::new(0.0, 0.0, -6.0), max: Point3::new(20.0, 7.0, 6.0) };
pub(super) const DOOR: Point3<f32> = Point3::new(0.0, 0.0, 0.0);
pub(super) const LISTENER: Point3<f32> = Point3::new(7.0, 0.0, 3.0);
pub(super) const CROWD: Point3<f32> = Point3::new(-7.0, 0.0, -5.0);
pub(super) const BELL: Point3<f32> = Point3::new(-13.0, 0.0, 5.0);
/// How far the horn goes to each side of the door.
pub(super) const SWING: f32 = 18.0;
/// The seconds in which it goes there and back.
pub(super) const PERIOD: f32 = 8.0;
/// The door is open while the horn is this near.
const DOOR_REACH: f32 = 10.0;
/// The seconds between strokes of the bell. Some find the door open, and some shut.
const BELL_INTERVAL: f32 = 3.0;
/// The share of a sound's clarity that passes the shut door, and that is left after a right-angled turn.
const DOOR_CLARITY: f32 = 0.3;
const CORNER_CLARITY: f32 = 0.7;

pub(super) struct Scene {
    pub(super) stage: Stage,
    /// In seconds.
    pub(super) time: f32,
    horn: Voice,
    crowd: Voice,
    stroke: Option<Voice>,
    bell: Sound,
    door: Sound,
}

impl Scene {
    pub(super) fn new(settings: &MixSettings, time: f32) -> Result<(Self, Mixer)> {
        let (mut stage, mixer) = Stage::new(*settings)?;
        stage.set_listener(&Listener::new(LISTENER, -Vector3::z()))?;
        stage.set_room(&Room::cuboid(HALL.size()))?;
        let looping = Playback::default().with_looping(true).with_reference_distance(4.0);
        let horn = stage.play(&horn()?, &horn_source(time), &looping)?;
        let crowd = stage.play(&Sound::generate(Effect::Murmur, 1), &route(CROWD, time), &looping.with_gain(2.0))?;
        let [bell, door] = [Effect::Bell, Effect::Door].map(|effect| Sound::generate(effect, 1));
        Ok((Self { stage, time, horn, crowd, stroke: None, bell, door }, mixer))
    }

    pub(super) fn advance(&mut self, seconds: f32) -> Result<()> {
        let (before, now) = (self.time, self.time + seconds);
        self.time = now;
        if is_open(before) != is_open(now) {
            self.stage.play(&self.door, &Source::at(DOOR), &Playback::default().with_reference_distance(4.0))?;
        }
        if (before / BELL_INTERVAL).floor() < (now / BELL_INTERVAL).floor() {
            let far_carrying = Playback::default().with_reference_distance(12.0);
            self.stroke = Some(self.stage.play(&self.bell, &route(BELL, now), &far_carrying)?);
        }
        self.stage.set_source(self.horn, &horn_source(now))?;
        self.stage.set_source(self.crowd, &route(CROWD, now))?;
        if let Some(stroke) = self.stroke {
            self.stage.set_source(stroke, &route(BELL, now))?;
        }
        Ok(())
    }
}

/// A steady note, in which a shift of pitch is easy to hear: one cycle of 400 Hz, with overtones for the door to take.
fn horn() -> Result<Sound> {
    const CYCLE: u8 = 120;
    let partial = |phase: f32, number: f32| 0.2 * scalar::sin(TAU * phase * number) / number;
    let sample = |index| (1..=8_u8).map(|number| partial(f32::from(index) / f32::from(CYCLE), number.into())).sum();
    Ok(Sound::from_samples((0..CYCLE).map(sample).collect(), 400 * u32::from(CYCLE))?)
}

pub(super) fn horn_at(time: f32) -> Point3<f32> {
    DOOR - Vector3::x() * SWING * scalar::cos(TAU * time / PERIOD)
}

pub(super) fn horn_velocity(time: f32) -> Vector3<f32> {
    Vector3::x() * SWING * TAU / PERIOD * scalar::sin(TAU * time / PERIOD)
}

fn horn_source(time: f32) -> Source {
    let (place, velocity) = (horn_at(time), horn_velocity(time));
    if is_in_hall(place) {
        return Source::at(place).with_velocity(velocity);
    }
    // It is heard from the door, and its way shortens as fast as it nears that.
    route(place, time).with_velocity((LISTENER - DOOR).normalize() * velocity.x)
}

pub(super) fn is_open(time: f32) -> bool {
    (horn_at(time) - DOOR).norm() < DOOR_REACH
}

pub(super) fn is_in_hall(place: Point3<f32>) -> bool {
    (HALL.min.x..HALL.max.x).contains(&place.x) && (HALL.min.z..HALL.max.z).contains(&place.z)
}

/// The way from a place in the yard, through the door.
fn route(place: Point3<f32>, time: f32) -> Source {
    let (outside, inside) = (DOOR - place, LISTENER - DOOR);
    let turn = outside.try_normalize(1e-3).map_or(0.0, |along| 1.0 - along.dot(&inside.normalize())).clamp(0.0, 1.0);
    let clarity = (1.0 - turn * (1.0 - CORNER_CLARITY)) * if is_open(time) { 1.0 } else { DOOR_CLARITY };
    Source::routed(outside.norm() + inside.norm(), 1.0 - clarity, DOOR)
}
