//! A base mesh from the user's own polygons.

use std::sync::Arc;

use throng_math::{Aabb, Point3, Vector3};

use super::{Face, Source};
use crate::ground::Ground;
use crate::mesh::{NavMesh, Side, WALL};
use crate::plan::{self, Vector};
use crate::tile::{Grid, MAX_CELLS_FROM_ORIGIN};
use crate::{BakeSettings, PolygonError};

/// The most corners of a polygon. Checking one takes their square.
const MAX_GIVEN_CORNERS: usize = 1024;

impl NavMesh {
    /// A navmesh of the caller's own polygons, each a list of indices into `vertices`.
    ///
    /// They must be convex seen from above, and may be wound either way. They are where the agent's centre may be, so
    /// nothing is eroded, and every coordinate is kept. Two are joined where both have an edge between the same two
    /// positions. The settings tell queries and volumes how large the agent is.
    pub fn from_polygons(
        vertices: &[Point3<f32>],
        polygons: &[impl AsRef<[u32]>],
        settings: &BakeSettings,
    ) -> Result<Self, PolygonError> {
        settings.check()?;
        let ring = |(polygon, indices): (usize, &[u32])| {
            let corner = |&index: &u32| {
                let missing = PolygonError::NoSuchVertex { polygon, index, vertices: vertices.len() };
                vertices.get(index as usize).copied().ok_or(missing)
            };
            indices.iter().map(corner).collect()
        };
        let rings = polygons.iter().map(AsRef::as_ref).enumerate().map(ring).collect::<Result<_, _>>()?;
        let given = GivenPolygons::new(rings, settings)?;
        let corner = Aabb::around(given.rings.iter().flatten().copied()).min;
        Ok(Self::new(settings.clone(), Grid::new(plan::flatten(corner), settings), Source::Given(given)))
    }
}

/// Polygons that have been checked.
#[derive(Clone)]
pub(crate) struct GivenPolygons {
    /// Convex, and counter-clockwise seen from above.
    pub rings: Vec<Vec<Point3<f32>>>,
    /// The polygon behind each edge of each ring.
    neighbors: Vec<u32>,
}

impl GivenPolygons {
    pub(crate) fn new(mut rings: Vec<Vec<Point3<f32>>>, settings: &BakeSettings) -> Result<Self, PolygonError> {
        if rings.is_empty() {
            return Err(PolygonError::Empty);
        }
        for (polygon, ring) in rings.iter_mut().enumerate() {
            tidy(ring, polygon, settings.effective_cell_size())?;
        }
        Ok(Self { neighbors: neighbors(&rings)?, rings })
    }

    pub(super) fn join(&self, settings: &BakeSettings) -> (Vec<Face>, Vec<Side>) {
        let (mut faces, mut sides) = (Vec::new(), Vec::new());
        for ring in &self.rings {
            let first = sides.len();
            let edges = plan::ring_pairs(ring).zip(&self.neighbors[first..]);
            sides.extend(edges.map(|((&a, &b), &behind)| Side::new(plan::flatten(a), plan::flatten(b), behind)));
            let corners = ring.iter().copied().map(plan::flatten);
            let ground = ground_of(ring, settings.effective_cell_height());
            faces.push(Face::new(first as u32..sides.len() as u32, ground, corners));
        }
        (faces, sides)
    }
}

/// Checks a ring, drops repeated corners, and winds it counter-clockwise.
fn tidy(ring: &mut Vec<Point3<f32>>, polygon: usize, cell_size: f32) -> Result<(), PolygonError> {
    let limit = MAX_CELLS_FROM_ORIGIN * cell_size;
    if !ring.iter().all(|corner| corner.iter().all(|along| along.abs() <= limit)) {
        return Err(PolygonError::TooFar { polygon, limit });
    }
    // Adding zero leaves no negative zero, whose bits would differ.
    ring.iter_mut().for_each(|corner| *corner += Vector3::zeros());
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() > MAX_GIVEN_CORNERS {
        return Err(PolygonError::TooManyCorners { polygon, limit: MAX_GIVEN_CORNERS });
    }
    if normal_of(ring).y < 0.0 {
        ring.reverse();
    }
    // Measured as it will be stored, since an area that is only rounding depends on which corner is first.
    if normal_of(ring).y <= 0.0 {
        return Err(PolygonError::NoArea { polygon });
    }

    let farthest = ring.iter().fold(0.0, |farthest: f32, corner| farthest.max(corner.xz().coords.amax()));
    let slack = plan::rounding_at(farthest, cell_size);
    let is_convex = plan::ring_pairs(ring).all(|(&start, &end)| {
        let [start, end] = [start, end].map(plan::flatten);
        let corners = ring.iter().copied().map(plan::flatten);
        let least = -slack * plan::distance(start, end);
        corners.clone().filter(|&corner| corner == start).count() == 1
            && corners.clone().all(|corner| plan::side(start, end, corner) >= least)
    });
    if is_convex { Ok(()) } else { Err(PolygonError::NotConvex { polygon }) }
}

fn neighbors(rings: &[Vec<Point3<f32>>]) -> Result<Vec<u32>, PolygonError> {
    let mut edges = Vec::new();
    for (polygon, ring) in rings.iter().enumerate() {
        for (start, end) in plan::ring_pairs(ring) {
            let [start, end] = [start, end].map(|corner| [corner.x, corner.y, corner.z].map(f32::to_bits));
            edges.push(([start.min(end), start.max(end)], start < end, polygon, edges.len()));
        }
    }
    edges.sort_unstable();
    let mut neighbors = vec![WALL; edges.len()];
    for (a, b) in edges.iter().zip(&edges[1..]).filter(|(a, b)| a.0 == b.0) {
        if a.1 == b.1 {
            return Err(PolygonError::Overlap { polygons: [a.2, b.2] });
        }
        (neighbors[a.3], neighbors[b.3]) = (b.2 as u32, a.2 as u32);
    }
    Ok(neighbors)
}

/// As long as twice the area.
fn normal_of(ring: &[Point3<f32>]) -> Vector3<f64> {
    let spoke = |corner: &Point3<f32>| corner.cast::<f64>() - ring[0].cast::<f64>();
    plan::ring_pairs(ring).map(|(start, end)| spoke(start).cross(&spoke(end))).sum()
}

fn ground_of(ring: &[Point3<f32>], flatness: f32) -> Ground {
    let normal = normal_of(ring);
    let gradient = Vector::new((-normal.x / normal.y) as f32, (-normal.z / normal.y) as f32);
    let plane = Ground::Plane { anchor: plan::flatten(ring[0]), height: ring[0].y, gradient };
    let fits = ring.iter().all(|&corner| (plane.height_at(plan::flatten(corner)) - corner.y).abs() <= flatness);
    if fits { plane } else { Ground::Fan(Arc::from(ring)) }
}
