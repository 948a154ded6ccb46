use bytemuck::NoUninit;
use throng_math::Point3;

/// Names a polygon of a navmesh, and goes stale when that polygon's own outline changes.
///
/// It outlives saving and loading, unless the polygon was cut by a volume or the mesh was rebaked: then it may be
/// stale. It never names another polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, NoUninit)]
#[repr(C)]
pub struct PolygonId {
    pub(crate) index: u32,
    /// Never zero in a handle that a navmesh gave out.
    pub(crate) generation: u32,
}

impl PolygonId {
    /// Names no polygon.
    #[doc(hidden)]
    pub const NONE: Self = Self { index: 0, generation: 0 };
}

/// A place on a navmesh. It knows its polygon, and so its floor, which spares every query a search.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Location {
    pub(crate) polygon: PolygonId,
    pub(crate) position: Point3<f32>,
}

impl Location {
    /// The polygon that it is in, or on the edge of.
    #[inline]
    pub fn polygon(&self) -> PolygonId {
        self.polygon
    }

    /// Where it is, at the height of the ground.
    #[inline]
    pub fn position(&self) -> Point3<f32> {
        self.position
    }
}

/// A side of a polygon, which is on its left when seen from above.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Where it starts, at the height of the ground.
    pub start: Point3<f32>,
    /// Where it ends.
    pub end: Point3<f32>,
    /// The polygon behind the whole of it, or `None` at a wall or a ledge.
    pub neighbor: Option<PolygonId>,
}

/// The opening from one polygon into the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Portal {
    /// The end on the left of one who walks through.
    pub left: Point3<f32>,
    /// The other end.
    pub right: Point3<f32>,
}
