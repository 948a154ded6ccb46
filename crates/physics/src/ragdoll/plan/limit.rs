//! How far a part turns on its parent.

use throng_math::{UnitQuaternion, Vector3, rotation};

use super::rotation_with;

/// A joint's range. In its frame a bone lies along Y: it bends about X toward Z, twists about Y, and leans about Z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    /// The frame at the middle of the range, in the parent's space. Angles are measured from the middle, because the
    /// solver's idea of an axis is less true the further a joint has turned about the others.
    pub(crate) in_parent: UnitQuaternion<f32>,
    /// The frame that turns with the part, in its space.
    pub(crate) in_part: UnitQuaternion<f32>,
    /// Radians to either side of the middle, about each axis.
    pub(crate) reach: Vector3<f32>,
}

/// The least and the most degrees of bend, twist and lean.
pub(super) type Ranges = [[f32; 2]; 3];

impl Limit {
    /// For a bone that lies `along` in the stance, and bends about `axis`. Its angles are zero when it lies `neutral`.
    pub(super) fn new(along: Vector3<f32>, axis: Vector3<f32>, neutral: Vector3<f32>, ranges: Ranges) -> Self {
        let in_part = rotation_with(axis, along);
        let middle = ranges.map(|[least, most]| f32::midpoint(least, most).to_radians());
        Self {
            in_parent: rotation::shortest_arc(along, neutral) * in_part * rotation::exp(middle.into()),
            in_part,
            reach: ranges.map(|[least, most]| (most - least).to_radians() / 2.0).into(),
        }
    }

    /// Whether it only bends, as a knee does.
    pub(crate) fn is_hinge(&self) -> bool {
        self.reach.y == 0.0
    }
}
