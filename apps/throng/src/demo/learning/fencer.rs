//! Poses a character for its part in an exchange.

use anyhow::{Context, Result};
use throng_animation::ik::TwoBoneIk;
use throng_animation::{Clip, Layer, Pose};
use throng_math::rotation::shortest_arc;
use throng_math::{Point3, Vector3, scalar};

use super::bout::{Exchange, IMPACT};
use crate::demo::townsperson::Townsperson;

/// Where the sword hand is, in metres in the character's own space, and which way the blade points.
type Hold = [[f32; 3]; 2];

const READY: Hold = [[-0.2, 1.1, 0.3], [0.1, 0.7, 0.7]];
/// For each line.
const WIND_UPS: [Hold; 3] = [
    [[-0.25, 1.85, 0.0], [0.0, 0.7, -0.7]],
    [[-0.3, 1.15, -0.15], [0.1, 0.05, 1.0]],
    [[-0.4, 0.9, -0.1], [-0.6, -0.7, -0.3]],
];
const STRIKES: [Hold; 3] = [
    [[-0.1, 1.6, 0.5], [0.1, 0.1, 1.0]],
    [[-0.1, 1.25, 0.52], [0.1, 0.0, 1.0]],
    [[-0.15, 1.0, 0.35], [0.1, -0.45, 1.0]],
];
const PARRIES: [Hold; 3] = [
    [[-0.25, 1.5, 0.35], [0.7, 0.7, 0.2]],
    [[-0.05, 1.0, 0.35], [0.0, 1.0, 0.15]],
    [[-0.1, 1.05, 0.3], [0.2, -1.0, 0.3]],
];
/// The shares of an exchange at which the wind-up is complete, and at which the blow leaves it.
const WOUND_UP: [f32; 2] = [0.25, 0.5];
/// The share of an exchange that a blade rests for after the impact.
const FOLLOW_THROUGH: f32 = 0.1;

/// A pose, and the sword in its hand.
pub(super) struct Stance {
    pub(super) pose: Pose,
    pub(super) grip: Point3<f32>,
    pub(super) blade: Vector3<f32>,
}

pub(super) struct Fencer {
    idle: Clip,
    hit: Clip,
    arm: TwoBoneIk,
}

impl Fencer {
    pub(super) fn new(person: &Townsperson) -> Result<Self> {
        let clip = |name: &str| {
            let found = person.character.clips.iter().find(|clip| clip.name() == name);
            found.cloned().with_context(|| format!("the built-in character has no clip \"{name}\""))
        };
        let joints = [person.joint("upper_arm.R")?, person.joint("forearm.R")?, person.joint("hand.R")?];
        Ok(Self {
            idle: clip("Idle")?,
            hit: clip("Hit")?,
            arm: TwoBoneIk::new(person.skeleton(), joints, -Vector3::z())?,
        })
    }

    /// `time` is in seconds.
    pub(super) fn stance(&self, exchange: Option<Exchange>, is_guard: bool, time: f32) -> Stance {
        let mut pose = Pose::rest(self.idle.skeleton());
        self.idle.sample(self.idle.wrap(time), &mut pose);
        if let Some(blow) =
            exchange.filter(|it| it.is_riposte != is_guard && !it.is_parried() && it.progress() > IMPACT)
        {
            let (share, mut reeling) = ((blow.progress() - IMPACT) / (1.0 - IMPACT), pose.clone());
            self.hit.sample(share * self.hit.duration(), &mut reeling);
            pose.blend(Layer::new(&reeling, (8.0 * share * (1.0 - share)).min(1.0)));
        }
        let [place, blade] = exchange.map_or(READY.map(Vector3::from), |exchange| hold(exchange, is_guard));
        let (hand, blade) = (self.arm.joints()[2], blade.normalize());
        self.arm.solve(&mut pose, place.into(), Some(Vector3::new(-1.0, -1.0, -0.3)), 1.0);
        pose.turn_in_model_space(hand, shortest_arc(pose.model_matrix(hand).transform_vector(Vector3::z()), blade));
        Stance { grip: pose.model_matrix(hand).transform_point(Point3::new(0.0, -0.06, 0.0)), blade, pose }
    }
}

fn hold(exchange: Exchange, is_guard: bool) -> [Vector3<f32>; 2] {
    let [drawn_back, landed] = if exchange.is_riposte == is_guard {
        [WIND_UPS[exchange.line], STRIKES[exchange.line]]
    } else {
        [exchange.parry.map_or(READY, |line| PARRIES[line]); 2]
    };
    let keys = [
        (0.0, READY),
        (WOUND_UP[0], drawn_back),
        (WOUND_UP[1], drawn_back),
        (IMPACT, landed),
        (IMPACT + FOLLOW_THROUGH, landed),
        (1.0, READY),
    ];
    let next = keys.partition_point(|key| key.0 <= exchange.progress()).min(keys.len() - 1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    let share = (exchange.progress() - start) / (end - start);
    [0, 1].map(|part| Vector3::from(from[part]).lerp(&to[part].into(), scalar::smoothstep(share)))
}
