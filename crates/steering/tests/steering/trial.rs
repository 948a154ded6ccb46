//! Runs a mover under a behaviour.

use throng_math::Point3;
use throng_steering::behavior::Behavior;
use throng_steering::{Limits, Mover};

pub(crate) const DT: f32 = 1.0 / 60.0;

pub(crate) fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

pub(crate) fn walker(x: f32, z: f32) -> Mover {
    Mover::new(at(x, z), Limits::default())
}

/// The mover after each step.
pub(crate) fn run_at(dt: f32, mut mover: Mover, seconds: f32, behavior: &mut impl Behavior) -> Vec<Mover> {
    let step = |_| {
        mover.advance(behavior.steer(&mover, dt), dt).unwrap();
        mover
    };
    (0..(seconds / dt).round() as usize).map(step).collect()
}

pub(crate) fn run(mover: Mover, seconds: f32, behavior: &mut impl Behavior) -> Vec<Mover> {
    run_at(DT, mover, seconds, behavior)
}

pub(crate) fn end(track: &[Mover]) -> Mover {
    track[track.len() - 1]
}

pub(crate) fn least(track: &[Mover], measure: impl Fn(&Mover) -> f32) -> f32 {
    track.iter().map(measure).fold(f32::INFINITY, f32::min)
}

pub(crate) fn most(track: &[Mover], measure: impl Fn(&Mover) -> f32) -> f32 {
    -least(track, |mover| -measure(mover))
}

#[track_caller]
pub(crate) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
