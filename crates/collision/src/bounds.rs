//! Bounding boxes.

use throng_math::Aabb;

use crate::pose::Frame;
use crate::vector::{Vec3, lift};

/// The spatial trees take no coordinate beyond this many metres.
const FURTHEST_IN_TREE: f32 = 1e12;

/// A box that faces along the axes of some frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

impl Bounds {
    pub(crate) fn at(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn of(aabb: &Aabb) -> Self {
        Self { min: lift(aabb.min.coords), max: lift(aabb.max.coords) }
    }

    pub(crate) fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn half_size(&self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    pub(crate) fn grown(&self, margin: f64) -> Self {
        Self { min: self.min.add_scalar(-margin), max: self.max.add_scalar(margin) }
    }

    pub(crate) fn moved_by(&self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub(crate) fn swept(&self, travel: Vec3) -> Self {
        Self { min: self.min.inf(&(self.min + travel)), max: self.max.sup(&(self.max + travel)) }
    }

    pub(crate) fn distance_to(&self, other: &Self) -> f64 {
        (other.min - self.max).sup(&(self.min - other.max)).sup(&Vec3::zeros()).norm()
    }

    /// Whether it touches another at some time as it moves.
    pub(crate) fn meets_on_sweep(&self, travel: Vec3, other: &Self) -> bool {
        // The separating axes of a segment and a box.
        let (offset, half) = (other.center() - self.center(), other.half_size() + self.half_size());
        let across = [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| axis.cross(&travel));
        self.swept(travel).distance_to(other) == 0.0
            && across.iter().all(|axis| offset.dot(axis).abs() <= half.dot(&axis.abs()))
    }

    /// The box around this one, in the frame that `frame` is given in.
    pub(crate) fn transformed(&self, frame: &Frame) -> Self {
        let (center, reach) = (frame.point_out(self.center()), frame.rotation.abs() * self.half_size());
        Self { min: center - reach, max: center + reach }
    }

    /// Rounded outward.
    pub(crate) fn to_aabb(self) -> Aabb {
        let down = |exact: f64| {
            let rounded = exact as f32;
            if f64::from(rounded) > exact { rounded.next_down() } else { rounded }
                .clamp(-FURTHEST_IN_TREE, FURTHEST_IN_TREE)
        };
        Aabb::new(self.min.map(down).into(), self.max.map(|exact| -down(-exact)).into())
    }
}
