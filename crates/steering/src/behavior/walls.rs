//! Keeping off walls, by casting feelers.

use throng_math::{Point3, Ray, Vector3, setters};
use throng_spatial::TriangleMesh;

use super::Behavior;
use crate::vector::{level, right_of, unit, unit_or};
use crate::{Control, Mover};

/// Each feeler: how far it leans to the right and up for each unit ahead, and its share of the full length. Those
/// that lean up or down are a flyer's.
const FEELERS: [(f32, f32, f32); 9] = [
    (0.0, 0.0, 1.0),
    (0.6, 0.0, 0.6),
    (-0.6, 0.0, 0.6),
    (4.0, 0.0, 0.0),
    (-4.0, 0.0, 0.0),
    (0.0, 0.6, 0.6),
    (0.0, -0.6, 0.6),
    (0.0, 4.0, 0.0),
    (0.0, -4.0, 0.0),
];

/// Where a feeler meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// Metres along the feeler.
    pub distance: f32,
    /// A vector square to the wall, to either side and of any length.
    pub normal: Vector3<f32>,
}

impl WallHit {
    /// A hit at a distance along the feeler.
    pub fn new(distance: f32, normal: Vector3<f32>) -> Self {
        Self { distance, normal }
    }
}

/// Anything that a feeler can be cast at.
pub trait Walls {
    /// The first wall within `reach` metres along a ray whose direction is a unit vector.
    fn feel(&self, ray: &Ray, reach: f32) -> Option<WallHit>;
}

impl Walls for TriangleMesh {
    fn feel(&self, ray: &Ray, reach: f32) -> Option<WallHit> {
        self.cast_ray(ray, reach).map(|hit| WallHit { distance: hit.t, normal: hit.normal })
    }
}

/// Upright walls of endless height, each between two points.
impl Walls for [[Point3<f32>; 2]] {
    fn feel(&self, ray: &Ray, reach: f32) -> Option<WallHit> {
        let hits = self.iter().filter_map(|&[start, end]| {
            let (along, normal) = (level(end - start), (end - start).cross(&Vector3::y()));
            let distance = (start - ray.origin).dot(&normal) / ray.direction.dot(&normal);
            let share = (ray.at(distance) - start).dot(&along) / along.norm_squared();
            ((0.0..=reach).contains(&distance) && (0.0..=1.0).contains(&share)).then_some(WallHit { distance, normal })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Casts a long feeler ahead and shorter ones to the sides, and turns along the walls that they touch.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AvoidWalls<'a, W: ?Sized> {
    /// What to keep off.
    pub walls: &'a W,
    /// The gap to keep from the mover's position, in metres. The default is 0.5.
    pub clearance: f32,
    /// The longest feeler's length past the clearance, in seconds of travel. The default is 0.8.
    pub look_ahead: f32,
    /// How far above the mover's position the feelers start, in metres, so that they pass over steps and ramps. The
    /// default is 0.
    pub height: f32,
}

impl<'a, W: Walls + ?Sized> AvoidWalls<'a, W> {
    /// Avoids some walls.
    pub fn new(walls: &'a W) -> Self {
        Self { walls, clearance: 0.5, look_ahead: 0.8, height: 0.0 }
    }

    setters! {
        with_clearance: clearance: f32,
        with_look_ahead: look_ahead: f32,
        with_height: height: f32,
    }

    /// For each feeler that touches, the unit vector off the wall and the share of the feeler that is through it.
    fn touches(&self, mover: &Mover) -> impl Iterator<Item = (Vector3<f32>, f32)> {
        let (ahead, right) = (mover.forward(), right_of(mover.forward()));
        let feelers = FEELERS.into_iter().filter(|&(_, up, _)| mover.limits.flies || up == 0.0);
        feelers.filter_map(move |(aside, up, share)| {
            let direction = unit(ahead + right * aside + right.cross(&ahead) * up);
            let reach = self.clearance + mover.velocity.norm() * self.look_ahead * share;
            let hit = self.walls.feel(&Ray::new(mover.position + Vector3::y() * self.height, direction), reach)?;
            let normal = unit(mover.confine(hit.normal));
            let depth = 1.0 - hit.distance / reach;
            (depth > 0.0).then_some((if normal.dot(&direction) > 0.0 { -normal } else { normal }, depth))
        })
    }
}

impl<W: Walls + ?Sized> Behavior for AvoidWalls<'_, W> {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        // In a corner the two walls' pushes add up to one that points out of it, where each alone would turn the
        // mover into the other wall.
        let (push, urgency) = self
            .touches(mover)
            .fold((Vector3::zeros(), 0.0_f32), |(push, most), (off, depth)| (push + off * depth, most.max(depth)));
        if urgency == 0.0 {
            return Control::NONE;
        }
        let ahead = mover.forward();
        let off = unit_or(push, -ahead);
        let along = unit_or(ahead - off * ahead.dot(&off).min(0.0), right_of(ahead));
        mover.match_velocity((along * (1.0 - urgency) + off * urgency) * mover.limits.max_speed, dt)
    }
}
