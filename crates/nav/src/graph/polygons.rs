use throng_math::{Point3, Vector3};

use super::Graph;
use crate::{NavMesh, PolygonId};

/// A navmesh's polygons as a [`Graph`]. An edge goes from the middle of a polygon through the middle of an opening to
/// the middle of the next, and costs that length.
///
/// It is a copy of the navmesh as it was, for walking only. [`NavMesh::corners`] straightens a route through it.
#[derive(Clone, Debug, PartialEq)]
pub struct PolygonGraph {
    /// Sorted.
    polygons: Vec<PolygonId>,
    middles: Vec<Point3<f32>>,
    edges: Vec<Vec<(u32, f32)>>,
}

impl PolygonGraph {
    /// The graph of a navmesh.
    pub fn new(navmesh: &NavMesh) -> Self {
        let mut polygons: Vec<PolygonId> = navmesh.polygons().collect();
        polygons.sort_unstable();
        let middles: Vec<_> = polygons.iter().map(|&polygon| middle(navmesh, polygon)).collect();
        let edges_of = |(&polygon, &from): (&PolygonId, &Point3<f32>)| {
            let edges = navmesh.edges(polygon).filter_map(|edge| {
                let to = polygons.binary_search(&edge.neighbor?).ok()?;
                let opening = edge.start.lerp(&edge.end, 0.5);
                Some((to as u32, (opening - from).norm() + (middles[to] - opening).norm()))
            });
            edges.collect()
        };
        let edges = polygons.iter().zip(&middles).map(edges_of).collect();
        Self { polygons, middles, edges }
    }
}

/// The mean of a polygon's corners.
fn middle(navmesh: &NavMesh, polygon: PolygonId) -> Point3<f32> {
    let corners = navmesh.edges(polygon).map(|edge| edge.start.coords.cast::<f64>());
    let (sum, count) = corners.fold((Vector3::zeros(), 0.0), |(sum, count), corner| (sum + corner, count + 1.0));
    (sum / count).cast::<f32>().into()
}

impl Graph for PolygonGraph {
    type Node = PolygonId;

    fn node_count(&self) -> usize {
        self.polygons.len()
    }

    fn index_of(&self, polygon: PolygonId) -> Option<usize> {
        self.polygons.binary_search(&polygon).ok()
    }

    fn node_at(&self, index: usize) -> PolygonId {
        self.polygons[index]
    }

    fn position(&self, index: usize) -> Point3<f32> {
        self.middles[index]
    }

    fn for_each_edge(&self, index: usize, mut visit: impl FnMut(usize, f32)) {
        self.edges[index].iter().for_each(|&(to, cost)| visit(to as usize, cost));
    }
}
