//! The shape of a part.

use std::f32::consts::PI;

use throng_math::{Point3, UnitQuaternion, Vector3, closest};

use crate::Placement;

/// This share of a part's skin may stick out at each side, so that a strap or a spike doesn't swell it.
const STRAY: f32 = 0.03;
/// The least radius, as a share of the character's size.
const THINNEST: f32 = 0.018;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub(crate) ends: [Point3<f32>; 2],
    pub(crate) radius: f32,
}

impl Capsule {
    /// Fills the box that weighted points take up along some axes. `span` overrules the ends of that box along Y.
    pub(super) fn around(
        points: &[(Point3<f32>, f32)],
        axes: UnitQuaternion<f32>,
        span: [Option<f32>; 2],
        size: f32,
    ) -> Self {
        let mut sides = [0, 1, 2].map(|axis| extent(points, axes * Vector3::ith(axis, 1.0)));
        sides[1] = [0, 1].map(|end| span[end].unwrap_or(sides[1][end]));
        let centre = Point3::from(sides.map(|[low, high]| f32::midpoint(low, high)));
        let half = Vector3::from(sides.map(|[low, high]| (high - low).abs() / 2.0));
        let radius = ((half.sum() - half.max()) / 2.0).max(THINNEST * size);
        let reach = Vector3::ith(half.imax(), (half.max() - radius).max(THINNEST * size / 4.0));
        Self { ends: [axes * (centre - reach), axes * (centre + reach)], radius }
    }

    pub(crate) fn at(&self, placement: &Placement) -> Self {
        Self { ends: self.ends.map(|end| placement * end), radius: self.radius }
    }

    pub(crate) fn centre(&self) -> Point3<f32> {
        self.ends[0].lerp(&self.ends[1], 0.5)
    }

    pub(super) fn volume(&self) -> f32 {
        PI * self.radius * self.radius * (self.length() + self.radius * 4.0 / 3.0)
    }

    /// About the moment of inertia of a kilogram of it, end over end, in square metres.
    pub(crate) fn gyration(&self) -> f32 {
        let length = self.length() + self.radius;
        length * length / 12.0 + self.radius * self.radius / 3.0
    }

    /// How deep two are in each other; negative if they are apart.
    pub(super) fn overlap(&self, other: &Self) -> f32 {
        let [here, there] = closest::between_segments(self.ends, other.ends);
        self.radius + other.radius - (here - there).norm()
    }

    fn length(&self) -> f32 {
        (self.ends[1] - self.ends[0]).norm()
    }
}

/// The least and the greatest distance along an axis, but for strays.
fn extent(points: &[(Point3<f32>, f32)], axis: Vector3<f32>) -> [f32; 2] {
    let mut along: Vec<(f32, f32)> = points.iter().map(|(point, weight)| (point.coords.dot(&axis), *weight)).collect();
    along.sort_by(|a, b| a.0.total_cmp(&b.0));
    let whole: f32 = along.iter().map(|(_, weight)| weight).sum();
    [STRAY, 1.0 - STRAY].map(|share| {
        let mut passed = 0.0;
        let reached = along.iter().find(|(_, weight)| {
            passed += weight;
            passed >= share * whole
        });
        reached.map_or(0.0, |&(distance, _)| distance)
    })
}
