//! How a controller meets the world. Its trunk is a capsule that floats a step above its feet, and so passes over
//! steps; its legs are a probe that finds the ground under the trunk.

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::shape::{Capsule, Cylinder};
use throng_math::{Point3, Ray, Vector3, scalar};

use super::ControllerSettings;
use crate::convert::to_rapier;
use crate::{BodyId, Filter, Hit, Physics};

/// Metres kept between the trunk and what it meets, so that the next sweep starts clear.
pub(super) const SKIN: f32 = 0.01;
/// The most surfaces that one move slides along.
const SLIDES: usize = 4;
/// The radius of the sole that bridges gaps and holds on to edges, as a share of the trunk's.
const SOLE: f32 = 0.6;

pub(super) struct Senses<'a> {
    physics: &'a Physics,
    settings: &'a ControllerSettings,
    trunk: Capsule,
    filter: Filter,
}

pub(super) fn trunk(settings: &ControllerSettings) -> Capsule {
    let ControllerSettings { radius, height, step_height, .. } = *settings;
    let (low, high) = (step_height + SKIN + radius, height - radius);
    Capsule::new(Vector::Y * low, Vector::Y * high.max(low), radius)
}

pub(super) fn level(vector: Vector3<f32>) -> Vector3<f32> {
    Vector3::new(vector.x, 0.0, vector.z)
}

fn at(point: Point3<f32>) -> Pose {
    Pose::from_translation(to_rapier(point.coords))
}

impl<'a> Senses<'a> {
    pub(super) fn new(physics: &'a Physics, settings: &'a ControllerSettings, own: BodyId) -> Self {
        Self { physics, settings, trunk: trunk(settings), filter: Filter::default().with_except(Some(own)) }
    }

    /// Moves the feet so that the trunk is out of whatever has moved into it.
    pub(super) fn step_clear(&self, feet: &mut Point3<f32>) {
        for _ in 0..SLIDES {
            let mut deepest: Option<(Vector3<f32>, f32)> = None;
            self.physics.for_each_near((&self.trunk, &at(*feet)), SKIN / 2.0, self.filter, |_, out, gap| {
                deepest = deepest.filter(|&(_, least)| least <= gap).or(Some((out, gap)));
            });
            let Some((out, gap)) = deepest else { return };
            *feet += out * (SKIN - gap);
        }
    }

    /// Whether a trunk of these settings is clear of everything.
    pub(super) fn fits(&self, feet: Point3<f32>) -> bool {
        let mut is_clear = true;
        self.physics.for_each_near((&self.trunk, &at(feet)), 0.0, self.filter, |_, _, _| is_clear = false);
        is_clear
    }

    /// Moves the feet, sliding along what the trunk meets, and tells `touch` of each such thing. A level move stays
    /// level, so that a leaning wall is neither climbed nor ducked under.
    pub(super) fn slide(&self, feet: &mut Point3<f32>, wanted: Vector3<f32>, mut touch: impl FnMut(&Hit)) {
        let (mut motion, mut last_wall) = (wanted, None::<Vector3<f32>>);
        for _ in 0..SLIDES {
            let Some(direction) = motion.try_normalize(1e-6).filter(|_| motion.dot(&wanted) > 0.0) else { return };
            let reach = motion.norm() + SKIN;
            let Some(hit) = self.physics.sweep(&self.trunk, &at(*feet), direction * reach, self.filter) else {
                *feet += motion;
                return;
            };
            touch(&hit);
            let gone = direction * (hit.t * reach - SKIN).max(0.0);
            *feet += gone;
            let wall =
                if wanted.y == 0.0 { level(hit.normal) } else { hit.normal }.try_normalize(1e-3).unwrap_or(-direction);
            let left = motion - gone;
            motion = left - wall * left.dot(&wall).min(0.0);
            if let Some(other) = last_wall.filter(|other| motion.dot(other) < 0.0) {
                let crease = wall.cross(&other).try_normalize(1e-3).unwrap_or_default();
                motion = crease * left.dot(&crease);
            }
            last_wall = Some(wall);
        }
    }

    /// The ground from a step above the feet to `below` metres under them: that which can be stood on, if any is.
    pub(super) fn ground(&self, feet: Point3<f32>, below: f32) -> Option<Hit> {
        let (top, reach) =
            (feet + Vector3::y() * (self.settings.step_height + SKIN), self.settings.step_height + SKIN + below);
        let underfoot = self.physics.ray(&Ray::new(top, -Vector3::y()), reach, self.filter).filter(|hit| hit.t > 0.0);
        underfoot.or_else(|| {
            // The sole starts inside the trunk, where nothing else can be.
            let (sole, lift) = (Cylinder::new(SKIN, self.settings.radius * SOLE), self.settings.radius);
            let start = top + Vector3::y() * (lift + SKIN);
            let edge = self.physics.sweep(&sole, &at(start), Vector3::y() * -(reach + lift), self.filter)?;
            (self.is_walkable(&edge) && edge.point.y <= top.y).then_some(edge)
        })
    }

    /// Whether a face that is too steep ends within a step above a point of it, as a bevelled kerb or rubble does.
    pub(super) fn is_only_a_step(&self, face: &Hit) -> bool {
        let rise = self.settings.step_height + SKIN;
        let Some(uphill) = level(-face.normal).try_normalize(1e-3) else { return false };
        // Any slope that is too steep and goes on would have risen further within this run.
        let run = rise / scalar::tan(self.settings.max_slope).max(0.01);
        self.physics.ray(&Ray::new(face.point + Vector3::y() * rise, uphill), run, self.filter).is_none()
    }

    pub(super) fn is_walkable(&self, ground: &Hit) -> bool {
        ground.normal.y >= scalar::cos(self.settings.max_slope) - 1e-3
    }
}
