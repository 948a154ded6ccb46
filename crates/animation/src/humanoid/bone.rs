use std::fmt;

/// A side of the body, as the character itself would name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// At +X, for a character that faces +Z.
    Left,
    /// At -X.
    Right,
}

impl Side {
    /// Left and right, in the order of every pair in this crate. `side as usize` is the index.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A part of a humanoid. Its joint is the one that it turns about, so that of the shin is the knee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bone {
    /// What carries both the legs and the spine.
    Hips,
    /// The top of the spine, which carries the arms.
    Chest,
    /// The first joint from the chest to the head.
    Neck,
    /// The skull.
    Head,
    /// The collar bone.
    Shoulder(Side),
    /// From the shoulder to the elbow.
    UpperArm(Side),
    /// From the elbow to the wrist.
    Forearm(Side),
    /// From the wrist on.
    Hand(Side),
    /// From the hip to the knee.
    Thigh(Side),
    /// From the knee to the ankle.
    Shin(Side),
    /// From the ankle on.
    Foot(Side),
    /// From the ball of the foot on.
    Toe(Side),
}

impl Bone {
    /// All of them, each after the one that it hangs from in a body.
    #[rustfmt::skip]
    pub const ALL: &[Self] = {
        use {Bone::*, Side::*};
        &[
            Hips, Chest, Neck, Head,
            Shoulder(Left), UpperArm(Left), Forearm(Left), Hand(Left),
            Shoulder(Right), UpperArm(Right), Forearm(Right), Hand(Right),
            Thigh(Left), Shin(Left), Foot(Left), Toe(Left),
            Thigh(Right), Shin(Right), Foot(Right), Toe(Right),
        ]
    };
}

impl fmt::Display for Bone {
    /// As `hips` or `left-upper-arm`.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, part) = match *self {
            Self::Hips => (None, "hips"),
            Self::Chest => (None, "chest"),
            Self::Neck => (None, "neck"),
            Self::Head => (None, "head"),
            Self::Shoulder(side) => (Some(side), "shoulder"),
            Self::UpperArm(side) => (Some(side), "upper-arm"),
            Self::Forearm(side) => (Some(side), "forearm"),
            Self::Hand(side) => (Some(side), "hand"),
            Self::Thigh(side) => (Some(side), "thigh"),
            Self::Shin(side) => (Some(side), "shin"),
            Self::Foot(side) => (Some(side), "foot"),
            Self::Toe(side) => (Some(side), "toe"),
        };
        write!(formatter, "{}{part}", side.map_or("", |side| ["left-", "right-"][side as usize]))
    }
}

/// The joints of a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// At the hip.
    pub thigh: usize,
    /// At the knee. It descends from the thigh, perhaps through twist joints.
    pub shin: usize,
    /// At the ankle. In some rigs it hangs from the root and not from the shin.
    pub foot: usize,
    /// At the ball of the foot or, failing that, at its tip.
    pub toe: Option<usize>,
}

/// The joints of an arm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arm {
    /// The collar bone.
    pub shoulder: Option<usize>,
    /// At the shoulder.
    pub upper_arm: usize,
    /// At the elbow.
    pub forearm: usize,
    /// At the wrist.
    pub hand: Option<usize>,
}
