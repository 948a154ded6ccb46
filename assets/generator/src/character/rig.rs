//! The skeleton. At rest the character stands with its arms hanging, and no joint is rotated.

use crate::{Point, Vector};
use Joint::*;
use Side::{Left, Right};

/// How far the back of the heel is behind the ankle, in metres.
pub(super) const HEEL_LENGTH: f32 = 0.07;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Left, Right];

    /// The sign of x on this side.
    pub(super) fn sign(self) -> f32 {
        if self == Left { 1.0 } else { -1.0 }
    }
}

/// A joint, named for the bone that starts at it: `Shin` is at the knee, and `Foot` at the ankle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Joint {
    Root,
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    Shoulder(Side),
    UpperArm(Side),
    Forearm(Side),
    Hand(Side),
    Thigh(Side),
    Shin(Side),
    Foot(Side),
    Toe(Side),
}

impl Joint {
    /// Parents come before their children.
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 22] = [
        Root, Hips, Spine, Chest, Neck, Head,
        Shoulder(Left), UpperArm(Left), Forearm(Left), Hand(Left),
        Shoulder(Right), UpperArm(Right), Forearm(Right), Hand(Right),
        Thigh(Left), Shin(Left), Foot(Left), Toe(Left),
        Thigh(Right), Shin(Right), Foot(Right), Toe(Right),
    ];

    /// The name, the side, the parent, and the place at rest in metres (that of the left one, for a pair).
    fn definition(self) -> (&'static str, Option<Side>, Option<Self>, [f32; 3]) {
        match self {
            Root => ("root", None, None, [0.0, 0.0, 0.0]),
            Hips => ("hips", None, Some(Root), [0.0, 0.97, 0.0]),
            Spine => ("spine", None, Some(Hips), [0.0, 1.08, 0.0]),
            Chest => ("chest", None, Some(Spine), [0.0, 1.25, 0.0]),
            Neck => ("neck", None, Some(Chest), [0.0, 1.48, -0.01]),
            Head => ("head", None, Some(Neck), [0.0, 1.57, 0.0]),
            Shoulder(side) => ("shoulder", Some(side), Some(Chest), [0.04, 1.43, 0.0]),
            UpperArm(side) => ("upper_arm", Some(side), Some(Shoulder(side)), [0.195, 1.41, -0.01]),
            Forearm(side) => ("forearm", Some(side), Some(UpperArm(side)), [0.255, 1.14, -0.02]),
            Hand(side) => ("hand", Some(side), Some(Forearm(side)), [0.285, 0.9, 0.0]),
            Thigh(side) => ("thigh", Some(side), Some(Hips), [0.095, 0.94, 0.0]),
            Shin(side) => ("shin", Some(side), Some(Thigh(side)), [0.095, 0.51, 0.02]),
            Foot(side) => ("foot", Some(side), Some(Shin(side)), [0.095, 0.09, 0.0]),
            Toe(side) => ("toe", Some(side), Some(Foot(side)), [0.095, 0.02, 0.14]),
        }
    }

    pub(super) fn index(self) -> usize {
        Self::ALL.iter().position(|&joint| joint == self).expect("every joint is listed")
    }

    /// Its name in the file, after the pattern of Blender's Rigify.
    pub(super) fn name(self) -> String {
        match self.definition() {
            (name, None, ..) => name.into(),
            (name, Some(Left), ..) => format!("{name}.L"),
            (name, Some(Right), ..) => format!("{name}.R"),
        }
    }

    pub(super) fn parent(self) -> Option<Self> {
        self.definition().2
    }

    /// Where it is at rest, in model space.
    pub(super) fn rest(self) -> Point {
        let (_, side, _, [x, y, z]) = self.definition();
        Point::new(x * side.map_or(1.0, Side::sign), y, z)
    }

    /// Where it is at rest, from its parent.
    pub(super) fn offset(self) -> Vector {
        self.rest() - self.parent().map_or(Point::origin(), Self::rest)
    }
}
