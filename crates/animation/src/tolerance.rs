use throng_math::setters;

use crate::AnimationError;

/// How far compression may move a character's skin. Both lengths are in the model's own units.
///
/// The bound holds at all times, not only at keys, and counts the errors of all of a joint's ancestors. It can't be
/// tighter than `f32` arithmetic, which is good to about a millionth of the model's size, or of its travel, for each
/// joint in a chain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tolerance {
    /// The furthest that any point of the skin may be from where the clip's tracks would put it.
    pub distance: f32,
    /// How far the skin lies from the joint that carries it, at rest. Skin that lies twice as far out, such as the tip
    /// of a sword, may be off by up to twice `distance`.
    pub skin_depth: f32,
}

impl Tolerance {
    /// An error that can't be seen on a model of any shape and unit, given the diagonal of its bounds: a
    /// five-thousandth of that, at a depth of a quarter of it. A model with no size counts as one unit across.
    pub fn for_extent(extent: f32) -> Self {
        let extent = if extent.is_normal() { extent.abs() } else { 1.0 };
        Self { distance: extent / 5000.0, skin_depth: extent / 4.0 }
    }

    setters! {
        with_distance: distance: f32,
        with_skin_depth: skin_depth: f32,
    }

    pub(crate) fn check(&self) -> Result<(), AnimationError> {
        AnimationError::unless_positive("the tolerance's distance", self.distance)?;
        AnimationError::unless_positive("the tolerance's skin depth", self.skin_depth)
    }
}

impl Default for Tolerance {
    /// 1 mm at a depth of 10 cm, which suits a person modelled in metres.
    fn default() -> Self {
        Self { distance: 0.001, skin_depth: 0.1 }
    }
}
