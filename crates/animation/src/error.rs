use throng_math::OutOfRange;

/// Why a skeleton, clip, skin, solver, graph or locomotion could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AnimationError {
    /// Joints are numbered with 16 bits.
    #[error("the skeleton has {count} joints, but at most {max} are supported", max = crate::Skeleton::MAX_JOINTS)]
    TooManyJoints {
        /// How many there are.
        count: usize,
    },
    /// A joint comes before its parent, or is its own.
    #[error("joint {joint} has joint {parent} as its parent; list every parent before its children")]
    ParentOrder {
        /// The child.
        joint: usize,
        /// The parent that it names.
        parent: usize,
    },
    /// Something refers to a joint that the skeleton lacks.
    #[error("joint {joint} is asked for, but the skeleton has {count}")]
    NoSuchJoint {
        /// The index asked for.
        joint: usize,
        /// How many joints there are.
        count: usize,
    },
    /// A number that belongs to a joint is NaN or infinite.
    #[error("the {what} of joint {joint} is not finite")]
    NotFinite {
        /// Which of the joint's data.
        what: &'static str,
        /// The joint.
        joint: usize,
    },
    /// A track's keys are unusable.
    #[error("clip \"{clip}\", track {track}: {fault}")]
    Track {
        /// The clip's name.
        clip: String,
        /// The track's place in the list.
        track: usize,
        /// What is wrong with it.
        fault: KeyError,
    },
    /// A clip was handed in with a skeleton that it was not made for.
    #[error("clip \"{clip}\" was made for another skeleton; bind it to this one with `Clip::bind`")]
    ForeignClip {
        /// The clip's name.
        clip: String,
    },
    /// A joint can't play the part that an IK solver gives it.
    #[error("joint {joint} can't be solved for: {fault}")]
    Chain {
        /// The joint.
        joint: usize,
        /// What is wrong.
        fault: &'static str,
    },
    /// An animation graph's description is wrong, or it lacks what is asked for.
    #[error("animation graph: {fault}")]
    Graph {
        /// Where in the description, and what is wrong there.
        fault: String,
    },
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

impl AnimationError {
    pub(crate) fn unless_positive(name: &'static str, value: f32) -> Result<(), Self> {
        Ok(OutOfRange::check(name, value, OutOfRange::POSITIVE)?)
    }
}

/// What is wrong with the keys of a [`Track`](crate::Track) or a [`Curve`](crate::Curve).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    /// There is nothing to play.
    #[error("it has no keys")]
    Empty,
    /// The values don't fit the times.
    #[error("its keys need {expected} numbers, but there are {found}")]
    ValueCount {
        /// How many numbers the times, the property and the interpolation call for.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// A time or a value is NaN, infinite, or too large to compute with.
    #[error("key {key} holds NaN, infinity or a number beyond ±1e15")]
    NotFinite {
        /// The first such key.
        key: usize,
    },
    /// Time runs backwards.
    #[error("key {key} is earlier than the one before it; sort the keys by time")]
    OutOfOrder {
        /// The first such key.
        key: usize,
    },
    /// A spline can't be followed within the tolerance in a sensible amount of memory.
    #[error("its spline bends too sharply for the tolerance; check its tangents, or allow more error")]
    TooDetailed,
}
