//! What is done standing. All but the turn leave the feet alone, so they can be layered over a gait.

use crate::character::keyframes::{Action, HANGING, HIP_HEIGHT, STANDING, UPRIGHT, foot};

/// A quarter turn to the left, in two steps. The head leads.
pub(crate) const TURN: Action = Action {
    duration: 1.0,
    root: &[(0.0, [0.0, 0.0, 0.0]), (0.95, [0.0, 0.0, 90.0])],
    hips: &[(0.0, [HIP_HEIGHT, 0.0]), (0.45, [0.945, 0.0]), (1.0, [HIP_HEIGHT, 0.0])],
    twist: &[(0.0, UPRIGHT), (0.3, [0.0, 12.0, 35.0]), (1.0, UPRIGHT)],
    feet: [
        &[(0.06, foot(0.0, 0.0, 0.0)), (0.26, [0.11, 0.06, -0.08, 52.0, 10.0]), (0.46, [0.0, 0.0, -0.12, 99.0, 0.0])],
        &[(0.5, foot(0.0, 0.0, 0.0)), (0.7, [0.11, 0.06, 0.08, -38.0, 10.0]), (0.92, [0.0, 0.0, 0.12, -81.0, 0.0])],
    ],
    arms: [&[(0.0, HANGING), (0.45, [0.0, 6.0, 12.0, 22.0]), (1.0, HANGING)]; 2],
    ..STANDING
};

/// A cut from above the right shoulder, which lands at 0.45 s.
pub(crate) const ATTACK: Action = Action {
    duration: 1.0,
    hips: &[(0.0, [HIP_HEIGHT, 0.0]), (0.3, [0.95, -0.04]), (0.5, [0.89, 0.03]), (1.0, [HIP_HEIGHT, 0.0])],
    lean: &[(0.0, UPRIGHT), (0.3, [-3.0, -10.0, 0.0]), (0.52, [12.0, 24.0, 8.0]), (1.0, UPRIGHT)],
    twist: &[(0.0, UPRIGHT), (0.28, [-14.0, -35.0, -5.0]), (0.52, [14.0, 32.0, 5.0]), (1.0, UPRIGHT)],
    arms: [
        &[(0.0, HANGING), (0.3, [45.0, 15.0, 25.0, 60.0]), (0.52, [-20.0, 15.0, 20.0, 70.0]), (1.0, HANGING)],
        &[(0.0, HANGING), (0.3, [140.0, 30.0, 0.0, 90.0]), (0.45, [90.0, 18.0, 15.0, 15.0]), (0.57, [45.0, 5.0, 30.0, 12.0]),
          (1.0, HANGING)],
    ],
    ..STANDING
};

/// A blow to the chest from in front.
pub(crate) const HIT: Action = Action {
    duration: 0.8,
    hips: &[(0.0, [HIP_HEIGHT, 0.0]), (0.16, [0.93, -0.08]), (0.4, [0.92, -0.07]), (0.8, [HIP_HEIGHT, 0.0])],
    lean: &[(0.0, UPRIGHT), (0.1, [-5.0, -20.0, 5.0]), (0.2, [-3.0, -16.0, -22.0]), (0.45, [8.0, 16.0, 18.0]), (0.8, UPRIGHT)],
    twist: &[(0.0, UPRIGHT), (0.14, [4.0, 14.0, 8.0]), (0.8, UPRIGHT)],
    arms: [&[(0.0, HANGING), (0.14, [25.0, 22.0, 10.0, 45.0]), (0.42, [18.0, 8.0, 35.0, 75.0]), (0.8, HANGING)]; 2],
    ..STANDING
};

const fn waving(elbow: f32) -> [f32; 4] {
    [20.0, 78.0, -85.0, elbow]
}

/// With the right hand, three times.
pub(crate) const WAVE: Action = Action {
    duration: 2.2,
    lean: &[(0.0, UPRIGHT), (0.4, [0.0, -3.0, -6.0]), (1.7, [0.0, -3.0, -6.0]), (2.2, UPRIGHT)],
    arms: [
        STANDING.arms[0],
        &[(0.0, HANGING), (0.45, waving(100.0)), (0.66, waving(55.0)), (0.87, waving(100.0)), (1.08, waving(55.0)),
          (1.29, waving(100.0)), (1.5, waving(55.0)), (1.7, waving(90.0)), (2.2, HANGING)],
    ],
    ..STANDING
};

/// Overarm with the right hand, which lets go at 0.45 s.
pub(crate) const THROW: Action = Action {
    duration: 1.0,
    hips: &[(0.0, [HIP_HEIGHT, 0.0]), (0.28, [0.945, -0.06]), (0.52, [0.92, 0.04]), (1.0, [HIP_HEIGHT, 0.0])],
    lean: &[(0.0, UPRIGHT), (0.28, [-4.0, -14.0, -6.0]), (0.55, [8.0, 20.0, 0.0]), (1.0, UPRIGHT)],
    twist: &[(0.0, UPRIGHT), (0.28, [-16.0, -48.0, -5.0]), (0.55, [14.0, 30.0, 4.0]), (1.0, UPRIGHT)],
    arms: [
        &[(0.0, HANGING), (0.28, [80.0, 30.0, 10.0, 20.0]), (0.55, [-15.0, 15.0, 20.0, 70.0]), (1.0, HANGING)],
        &[(0.0, HANGING), (0.28, [150.0, 45.0, -20.0, 100.0]), (0.45, [120.0, 20.0, 0.0, 20.0]), (0.62, [50.0, 0.0, 30.0, 15.0]),
          (1.0, HANGING)],
    ],
    ..STANDING
};

const fn on_bow(weight: f32) -> [f32; 5] {
    [0.06, 1.45, 0.62, 90.0, weight]
}

const fn on_string(out: f32, ahead: f32, weight: f32) -> [f32; 5] {
    [out, 1.5, ahead, 90.0, weight]
}

/// Side on, with a bow in the left hand. The right draws to the cheek, and looses at 0.85 s.
pub(crate) const SHOOT: Action = Action {
    duration: 1.25,
    hips: &[(0.0, [HIP_HEIGHT, 0.0]), (0.3, [0.95, 0.0]), (0.95, [0.95, 0.0]), (1.25, [HIP_HEIGHT, 0.0])],
    twist: &[(0.0, UPRIGHT), (0.3, [-12.0, -35.0, -5.0]), (0.7, [-18.0, -58.0, -8.0]), (0.95, [-18.0, -58.0, -8.0]), (1.25, UPRIGHT)],
    hands: [
        &[(0.0, on_bow(0.0)), (0.3, on_bow(1.0)), (0.95, on_bow(1.0)), (1.25, on_bow(0.0))],
        &[(0.0, on_string(0.0, 0.33, 0.0)), (0.32, on_string(0.0, 0.33, 1.0)), (0.7, on_string(0.13, 0.03, 1.0)),
          (0.85, on_string(0.13, 0.03, 1.0)), (0.94, on_string(0.26, -0.03, 1.0)), (1.25, on_string(0.26, -0.03, 0.0))],
    ],
    ..STANDING
};

const fn pushing(ahead: f32, weight: f32) -> [f32; 5] {
    [0.2, 1.28, ahead, 150.0, weight]
}

/// With both hands, at the height of a chest. It lands at 0.3 s.
pub(crate) const SHOVE: Action = Action {
    duration: 0.8,
    hips: &[(0.0, [HIP_HEIGHT, 0.0]), (0.16, [0.94, -0.04]), (0.34, [0.91, 0.06]), (0.8, [HIP_HEIGHT, 0.0])],
    lean: &[(0.0, UPRIGHT), (0.16, [0.0, -4.0, 0.0]), (0.34, [12.0, 22.0, 4.0]), (0.8, UPRIGHT)],
    hands: [&[(0.0, pushing(0.2, 0.0)), (0.17, pushing(0.2, 1.0)), (0.3, pushing(0.66, 1.0)), (0.42, pushing(0.66, 1.0)),
              (0.8, pushing(0.4, 0.0))]; 2],
    ..STANDING
};
