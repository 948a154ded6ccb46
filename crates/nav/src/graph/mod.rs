//! One trait for everything that can be searched, six searches over it, and waypoint graphs.
//!
//! ```
//! use throng_math::Point3;
//! use throng_nav::graph::{GraphSearch, Route, Strategy, WaypointGraph};
//!
//! let mut roads = WaypointGraph::new();
//! let gate = roads.add(Point3::new(0.0, 0.0, 0.0))?;
//! let well = roads.add(Point3::new(3.0, 0.0, 0.0))?;
//! let keep = roads.add(Point3::new(3.0, 0.0, 4.0))?;
//! roads.connect(gate, keep, 1.0)?; // an alley, 1 m wide
//! roads.connect(gate, well, 4.0)?;
//! roads.connect(well, keep, 4.0)?;
//!
//! let (mut search, mut route) = (GraphSearch::new(), Route::new());
//! search.find(&roads.for_width(2.5), Strategy::AStar, gate, keep, &mut route)?;
//! assert_eq!((route.nodes(), route.cost()), (&[gate, well, keep][..], 7.0));
//! # Ok::<(), throng_nav::graph::GraphError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Graphs | [`Graph`], [`WaypointGraph`], [`PolygonGraph`], [`Grid`](crate::grid::Grid) |
//! | Searching | [`GraphSearch`], [`Strategy`], [`Route`] |
//! | Placing waypoints | [`WaypointGraph::in_regions`], [`WaypointGraph::at_corners`] |
//! | Answers with no search | [`Reachability`], [`NextHops`] |
//! | Cycles | [`find_cycle`], [`find_circuit`] |

mod clearance;
mod cycles;
mod placement;
mod polygons;
mod random_trace;
mod search;
mod sets;
mod tables;
mod waypoints;

use thiserror::Error;
use throng_math::{OutOfRange, Point3};

pub use self::cycles::{find_circuit, find_cycle};
pub use self::placement::PlacementSettings;
pub use self::polygons::PolygonGraph;
pub use self::search::{GraphSearch, Route, Strategy};
pub(crate) use self::sets::DisjointSets;
pub use self::tables::{NextHops, Reachability};
pub use self::waypoints::{Waypoint, WaypointEdge, WaypointGraph};

/// Places and the one-way edges between them. Searches know a node by its index, which is below
/// [`node_count`](Self::node_count).
///
/// A method that takes an index may panic unless it is below [`node_count`](Self::node_count).
pub trait Graph {
    /// What callers name a node by.
    type Node: Copy;

    /// How many indices there are; fewer than `u32::MAX`.
    fn node_count(&self) -> usize;

    /// A node's index, or `None` if it is not in the graph.
    fn index_of(&self, node: Self::Node) -> Option<usize>;

    /// The node that has an index.
    fn node_at(&self, index: usize) -> Self::Node;

    /// Where a node is. A graph that is not in space may put every node at the origin.
    fn position(&self, index: usize) -> Point3<f32>;

    /// Tells `visit` the far end and the cost of each edge out of a node. An edge whose cost is negative, infinite or
    /// NaN is never taken.
    fn for_each_edge(&self, index: usize, visit: impl FnMut(usize, f32));

    /// A guess at the cost from one node to another: by default, their distance. A* finds the cheapest route as long
    /// as the guess is never too high.
    fn estimate(&self, from: usize, to: usize) -> f32 {
        (self.position(to) - self.position(from)).norm()
    }
}

/// The edges out of a node that may be taken.
#[inline]
fn usable_edges(graph: &impl Graph, index: usize, mut visit: impl FnMut(usize, f32)) {
    graph.for_each_edge(index, |to, cost| {
        if (0.0..f32::INFINITY).contains(&cost) {
            visit(to, cost);
        }
    });
}

/// Why a graph could not be built or searched.
#[derive(Clone, Copy, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum GraphError {
    /// A node is blocked, stale, or of another graph.
    #[error("the {0} is not a node of this graph")]
    NoSuchNode(&'static str),
    /// A waypoint has a coordinate that is infinite or not a number.
    #[error("the waypoint is not a finite point")]
    NotFinite,
    /// A width, a cost or a setting is negative or NaN.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A table with an entry for each pair of nodes would take too much memory.
    #[error("a table of all pairs holds at most {limit} nodes, but the graph has {nodes}; search it instead")]
    TooLarge {
        /// How many nodes the graph has.
        nodes: usize,
        /// How many the table can hold.
        limit: usize,
    },
}
