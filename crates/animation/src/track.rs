use throng_math::{UnitQuaternion, Vector3};

/// What a [`Track`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    /// Three numbers a key.
    Translation,
    /// A quaternion a key, as `x, y, z, w`, of any length and either sign.
    Rotation,
    /// Three numbers a key, along the joint's own axes.
    Scale,
    /// A number a key for each of the joint's [morph weights](crate::Skeleton::with_morph_weights).
    MorphWeights,
}

impl Property {
    pub(crate) const ALL: [Self; 4] = [Self::Translation, Self::Rotation, Self::Scale, Self::MorphWeights];
}

/// How a value gets from one key to the next. The three mean what they do in glTF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// It jumps when the next key is reached.
    Step,
    /// At a steady rate; a rotation takes the short arc.
    #[default]
    Linear,
    /// Along a Hermite spline. Each key holds an in-tangent, a value and an out-tangent; tangents are per second.
    CubicSpline,
}

/// The keys of one property of one joint, from which a [`Clip`](crate::Clip) is made.
///
/// It holds its first value before its first key, and its last after its last.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The joint's index in the skeleton.
    pub joint: usize,
    /// What it moves.
    pub property: Property,
    /// How it gets from key to key.
    pub interpolation: Interpolation,
    /// In seconds, in order. Two keys at one time are a jump.
    pub times: Vec<f32>,
    /// The numbers of every key, one key after another.
    pub values: Vec<f32>,
}

impl Track {
    /// A linear track through `(time, translation)` keys.
    pub fn translation(joint: usize, keys: impl IntoIterator<Item = (f32, Vector3<f32>)>) -> Self {
        Self::linear::<3>(joint, Property::Translation, keys.into_iter().map(|(time, value)| (time, value.into())))
    }

    /// A linear track through `(time, rotation)` keys.
    pub fn rotation(joint: usize, keys: impl IntoIterator<Item = (f32, UnitQuaternion<f32>)>) -> Self {
        Self::linear::<4>(joint, Property::Rotation, keys.into_iter().map(|(time, value)| (time, value.coords.into())))
    }

    /// A linear track through `(time, scale)` keys.
    pub fn scale(joint: usize, keys: impl IntoIterator<Item = (f32, Vector3<f32>)>) -> Self {
        Self { property: Property::Scale, ..Self::translation(joint, keys) }
    }

    fn linear<const N: usize>(joint: usize, property: Property, keys: impl Iterator<Item = (f32, [f32; N])>) -> Self {
        let (times, values): (Vec<f32>, Vec<[f32; N]>) = keys.unzip();
        Self { joint, property, interpolation: Interpolation::Linear, times, values: values.into_flattened() }
    }
}
