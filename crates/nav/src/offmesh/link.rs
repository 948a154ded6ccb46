use bytemuck::NoUninit;
use throng_math::{Point3, setters};

use crate::mesh::Location;

/// Names a link. None is given out twice, none is all zeros, and it outlives saving and loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, NoUninit)]
#[repr(C)]
pub struct LinkId(pub(crate) u32);

/// How an agent gets along a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// Across a gap.
    Jump,
    /// Off a ledge.
    Drop,
    /// Up a ledge, or over something low.
    Vault,
    /// Up or down a ladder.
    Ladder,
    /// A move of the game's own, such as a lift or a teleporter. What stands between its ends doesn't block it.
    Custom(u16),
}

/// A way from one place on a navmesh to another that is not walked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it is taken.
    pub start: Point3<f32>,
    /// Where it leads.
    pub end: Point3<f32>,
    /// How.
    pub kind: LinkKind,
    /// How many metres of walking it is worth: finite, and not negative. A mesh on which some link costs less than the
    /// distance between its ends, seen from above, is slower to search.
    pub cost: f32,
    /// How far above the higher end the feet must pass, as over a fence. Metres: finite, and not negative.
    pub rise: f32,
    /// Whether it can be taken from its end too.
    pub is_two_way: bool,
    /// Whether it was worked out from the level's shape, as those of a [`LinkFinder`](crate::links::LinkFinder) are.
    /// [`swap_in`](crate::NavMesh::swap_in) removes such a link if the level has changed near it.
    pub is_automatic: bool,
}

impl Link {
    /// A one-way link that costs the distance between its ends.
    pub fn new(start: Point3<f32>, end: Point3<f32>, kind: LinkKind) -> Self {
        Self { start, end, kind, cost: (end - start).norm(), rise: 0.0, is_two_way: false, is_automatic: false }
    }

    /// Sets [`is_two_way`](Self::is_two_way).
    #[must_use]
    pub fn two_way(self) -> Self {
        Self { is_two_way: true, ..self }
    }

    setters! {
        with_cost: cost: f32,
        with_rise: rise: f32,
    }
}

/// A link in one direction, between the places where it meets the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leap {
    /// Which link.
    pub link: LinkId,
    /// Its kind.
    pub kind: LinkKind,
    /// The take-off.
    pub from: Location,
    /// The landing.
    pub to: Location,
    /// The link's cost, and any distance that moving its ends onto the mesh has added.
    pub cost: f32,
    /// The link's [`rise`](Link::rise).
    pub rise: f32,
}
