//! Crouching, sitting, and getting up off the ground.

use crate::character::keyframes::{Action, HANGING, HIP_HEIGHT, STANDING, UPRIGHT, foot};

pub(crate) const CROUCH: Action = Action {
    duration: 3.0,
    loops: true,
    hips: &[(0.0, [0.68, -0.1]), (1.5, [0.67, -0.105]), (3.0, [0.68, -0.1])],
    lean: &[(0.0, [22.0, 38.0, 8.0]), (1.5, [22.0, 41.0, 10.0]), (3.0, [22.0, 38.0, 8.0])],
    twist: &[(0.0, UPRIGHT), (0.75, [0.0, 2.0, 14.0]), (2.25, [0.0, -2.0, -14.0]), (3.0, UPRIGHT)],
    arms: [&[(0.0, [28.0, 8.0, 18.0, 60.0])]; 2],
    ..STANDING
};

/// On a seat 0.45 m high and 0.4 m behind the feet, with the hands on the thighs.
const SEATED_HIPS: [f32; 2] = [0.56, -0.4];
const SEATED_LEAN: [f32; 3] = [-4.0, 6.0, 2.0];
const ON_THIGH: [f32; 5] = [0.16, 0.64, -0.2, 80.0, 1.0];

pub(crate) const SIT_DOWN: Action = Action {
    duration: 1.4,
    hips: &[(0.0, [HIP_HEIGHT, 0.0]), (0.5, [0.8, -0.2]), (1.0, SEATED_HIPS)],
    lean: &[(0.0, UPRIGHT), (0.7, [28.0, 42.0, 20.0]), (1.4, SEATED_LEAN)],
    arms: [&[(0.0, HANGING), (0.6, [30.0, 5.0, 15.0, 30.0])]; 2],
    hands: [&[(0.3, [0.2, 0.8, 0.05, 50.0, 0.0]), (1.1, ON_THIGH)]; 2],
    ..STANDING
};

pub(crate) const SIT: Action = Action {
    duration: 4.0,
    loops: true,
    hips: &[(0.0, SEATED_HIPS)],
    lean: &[(0.0, SEATED_LEAN), (2.0, [-4.0, 3.0, 0.0]), (4.0, SEATED_LEAN)],
    twist: &[(0.0, UPRIGHT), (0.8, UPRIGHT), (1.5, [0.0, 3.0, 20.0]), (2.6, [0.0, 3.0, 20.0]), (3.4, UPRIGHT), (4.0, UPRIGHT)],
    arms: [&[(0.0, [30.0, 5.0, 15.0, 30.0])]; 2],
    hands: [&[(0.0, ON_THIGH)]; 2],
    ..STANDING
};

/// From lying face up, with the hips over the root and the head behind it: sit up, draw the feet in, and rise over
/// them.
pub(crate) const GET_UP_BACK: Action = Action {
    duration: 2.6,
    root: &[(1.0, [0.0, 0.0, 0.0]), (2.3, [0.0, 0.4, 0.0])],
    hips: &[(0.0, [0.14, 0.0]), (0.7, [0.16, 0.0]), (1.0, [0.16, 0.0]), (1.45, [0.38, 0.16]), (1.85, [0.6, 0.26]), (2.6, [HIP_HEIGHT, 0.4])],
    lean: &[
        (0.0, [-90.0, -90.0, -90.0]), (0.3, [-80.0, -60.0, -30.0]), (0.75, [-40.0, -10.0, 10.0]), (1.05, [-25.0, 12.0, 15.0]),
        (1.5, [22.0, 52.0, 25.0]), (1.9, [36.0, 50.0, 20.0]), (2.6, UPRIGHT),
    ],
    feet: [
        &[(0.25, foot(0.0, 0.95, -50.0)), (0.52, foot(0.06, 0.68, -20.0)), (0.8, foot(0.0, 0.4, 0.0))],
        &[(0.45, foot(0.0, 0.95, -50.0)), (0.72, foot(0.06, 0.68, -20.0)), (1.0, foot(0.0, 0.4, 0.0))],
    ],
    arms: [&[(0.0, [-6.0, 8.0, 12.0, 8.0]), (1.1, [0.0, 15.0, 10.0, 20.0]), (1.65, [70.0, 12.0, 15.0, 30.0]), (2.6, HANGING)]; 2],
    hands: [&[
        (0.0, [0.33, 0.06, 0.02, 90.0, 1.0]), (0.25, [0.33, 0.08, -0.04, 90.0, 1.0]), (0.55, [0.3, 0.05, -0.14, 90.0, 1.0]),
        (1.1, [0.3, 0.05, -0.14, 90.0, 1.0]), (1.5, [0.3, 0.3, 0.2, 60.0, 0.0]),
    ]; 2],
    ..STANDING
};

/// From lying face down, with the hips over the root and the head ahead of it: onto all fours, one foot forward, and
/// up.
pub(crate) const GET_UP_FRONT: Action = Action {
    duration: 2.8,
    root: &[(0.3, [0.0, 0.0, 0.0]), (1.0, [0.0, -0.25, 0.0])],
    hips: &[
        (0.15, [0.15, 0.0]), (0.6, [0.33, -0.09]), (1.0, [0.49, -0.27]), (1.4, [0.58, -0.36]), (1.8, [0.68, -0.35]),
        (2.25, [0.88, -0.29]), (2.8, [HIP_HEIGHT, -0.25]),
    ],
    lean: &[
        (0.0, [90.0, 90.0, 75.0]), (0.55, [72.0, 66.0, 45.0]), (1.0, [82.0, 88.0, 60.0]), (1.35, [82.0, 100.0, 60.0]),
        (1.85, [40.0, 52.0, 25.0]), (2.8, UPRIGHT),
    ],
    feet: [
        &[(1.0, foot(0.0, -1.02, 68.0)), (1.25, foot(0.08, -0.62, 50.0)), (1.5, foot(0.0, -0.25, 0.0))],
        &[(1.85, foot(0.0, -1.02, 68.0)), (2.1, foot(0.1, -0.62, 35.0)), (2.4, foot(0.0, -0.25, 0.0))],
    ],
    arms: [&[(1.5, [55.0, 10.0, 12.0, 25.0]), (2.8, HANGING)]; 2],
    hands: [&[(1.35, [0.32, 0.05, 0.22, 90.0, 1.0]), (1.8, [0.3, 0.4, 0.1, 60.0, 0.0])]; 2],
    ..STANDING
};
