//! Binary space partitions of polygons.

mod box_tree;
mod build;
mod cell;
mod choice;
mod order;
mod outer_shape;
mod piece;
mod query;
#[cfg(test)]
mod tests;

use std::ops::Range;

use throng_math::{Aabb, Point3};

use crate::solids::Facet;
use box_tree::BoxTrees;
use piece::Divider;

pub use order::BspLayer;
pub use outer_shape::OuterShape;

/// Why a [`BspTree`] could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BspError {
    /// The polygon with this index has a corner that is NaN or infinite.
    #[error("polygon {0} has a coordinate that is NaN or infinite; repair or remove it")]
    NotFinite(usize),
    /// The polygon with this index has a dent, or crosses itself.
    #[error("polygon {0} is not convex; cut it into triangles")]
    NotConvex(usize),
    /// The polygons cut each other so often that the tree would be of no use.
    #[error("the polygons cut each other into too many pieces; simplify them, or use a bounding volume hierarchy")]
    TooTangled,
}

/// A polygon, or a part that the tree's planes have cut from one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BspFragment<'a> {
    /// Its own number, below the tree's [`fragment_count`](BspTree::fragment_count).
    pub index: usize,
    /// The index of the polygon.
    pub polygon: usize,
    /// A convex outline that runs the same way as the polygon's.
    pub corners: &'a [Point3<f32>],
}

/// Space cut by planes until no polygon crosses a cell.
///
/// Rays, sweeps and ordering work on any polygons. [`contains`](Self::contains) needs closed surfaces whose corners
/// run counter-clockwise from outside; they may touch and overlap. No query allocates.
///
/// ```
/// use throng_math::{Point3, Ray, Vector3};
/// use throng_spatial::BspTree;
///
/// let wall = [[0.0, 0.0], [4.0, 0.0], [4.0, 3.0], [0.0, 3.0]].map(|[x, y]| Point3::new(x, y, 0.0));
/// let tree = BspTree::new([wall])?;
///
/// let throw = Ray::new(Point3::new(2.0, 1.0, 5.0), -Vector3::z());
/// assert_eq!(tree.sweep_sphere(&throw, 0.5, f32::INFINITY).map(|hit| hit.t), Some(4.5));
/// # Ok::<(), throng_spatial::BspError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BspTree {
    root: Link,
    nodes: Vec<Node>,
    fragments: Vec<Fragment>,
    /// The corners of all fragments.
    corners: Vec<Point3<f32>>,
    /// The polygons as uncut fans. Queries test these, so that the rounding of cuts never shows in an answer.
    triangles: Vec<Triangle>,
    /// One tree over the fragments of each node, since a floor may put thousands in one plane.
    fragment_boxes: BoxTrees,
    /// One tree over all triangles, which meets each only once, as counting crossings needs.
    triangle_boxes: BoxTrees,
    bounds: Aabb,
    /// How far a polygon may stick out of the cells that hold its fragments, in metres.
    margin: f64,
    depth: usize,
}

/// What lies on one side of a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Link {
    Node(u32),
    Empty,
    Solid,
    /// A cell so thin that it has no point safely away from its walls.
    Sliver,
}

#[derive(Clone, Debug)]
struct Node {
    divider: Divider,
    front: Link,
    back: Link,
    /// The fragments that lie in the plane.
    fragments: Range<usize>,
    /// Their tree in `fragment_boxes`.
    boxes: Range<usize>,
}

#[derive(Clone, Debug)]
struct Fragment {
    corners: Range<usize>,
    /// The triangles that it was cut from.
    triangles: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Triangle {
    corners: [Point3<f32>; 3],
    polygon: usize,
}

impl Triangle {
    fn facet(&self) -> Facet {
        Facet(self.corners.map(Point3::cast))
    }
}

impl BspTree {
    /// Builds the tree of some convex polygons; answers name them by their place in this sequence. Those with no area
    /// are left out, and one that is not flat counts as the fan of triangles round its first corner.
    pub fn new(polygons: impl IntoIterator<Item: AsRef<[Point3<f32>]>>) -> Result<Self, BspError> {
        build::build(&polygons.into_iter().collect::<Vec<_>>(), build::FREE_CUTS)
    }

    /// The box around the polygons.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The most planes between the root and a leaf. It is at most 256.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The number of fragments that the polygons were cut into.
    pub fn fragment_count(&self) -> usize {
        self.fragments.len()
    }
}
