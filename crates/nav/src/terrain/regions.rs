//! The pieces that the walls across the chokes cut the ground into.

use throng_math::{Aabb, Point3, Vector3};
use throng_spatial::{Bvh, SpatialQuery};

use super::ears::side;
use super::triangulation::{Triangulation, edges_of};
use super::voronoi::Voronoi;
use super::{Choke, TerrainRegion};

pub(super) fn divide(voronoi: &Voronoi<'_>, mut walls: Vec<usize>) -> (Vec<TerrainRegion>, Vec<Choke>, Locator) {
    let ground = voronoi.ground;
    let mut is_border: Vec<bool> = ground.twins.iter().map(Option::is_none).collect();
    let both_sides = |wall: usize| [wall, ground.twin(wall).unwrap_or(wall)];
    walls.iter().copied().flat_map(both_sides).for_each(|edge| is_border[edge] = true);

    let pieces = pieces(ground, &is_border);
    let mut owners = vec![0; voronoi.nodes.len()];
    for (region, (_, triangles)) in pieces.iter().enumerate() {
        triangles.iter().for_each(|&triangle| owners[triangle] = region);
    }
    let beside = |wall| both_sides(wall).map(|edge| owners[edge / 3]);
    // A wall that can be walked round is no choke.
    for wall in walls.extract_if(.., |&mut wall| beside(wall)[0] == beside(wall)[1]) {
        both_sides(wall).into_iter().for_each(|edge| is_border[edge] = false);
    }
    let chokes: Vec<Choke> =
        walls.iter().map(|&wall| Choke { ends: ground.ends(wall), regions: beside(wall) }).collect();

    let mut regions: Vec<_> = pieces.iter().map(|(area, triangles)| region(voronoi, *area, triangles)).collect();
    let mut rings = ground.rings(|edge| is_border[edge]);
    rings.sort_by_cached_key(|ring| ground.area_within(ring) < 0.0);
    rings.iter().for_each(|ring| regions[owners[ring[0] / 3]].outlines.push(ground.outline(ring)));
    for (index, choke) in chokes.iter().enumerate() {
        choke.regions.into_iter().for_each(|region| regions[region].chokes.push(index));
    }
    (regions, chokes, Locator::new(ground, owners))
}

/// The area and the triangles of each piece, the largest first.
fn pieces(ground: &Triangulation, is_border: &[bool]) -> Vec<(f32, Vec<usize>)> {
    let (mut pieces, mut is_taken) = (Vec::new(), vec![false; ground.triangles().len()]);
    for seed in ground.triangles() {
        let (mut piece, mut waiting) = (Vec::new(), vec![seed]);
        while let Some(triangle) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[triangle], true) {
                piece.push(triangle);
                let open = edges_of(triangle).into_iter().filter(|&edge| !is_border[edge]);
                waiting.extend(open.filter_map(|edge| Some(ground.twin(edge)? / 3)));
            }
        }
        let area: f64 = piece.iter().map(|&triangle| f64::from(ground.area(triangle))).sum();
        pieces.extend((!piece.is_empty()).then_some((area as f32, piece)));
    }
    pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
    pieces
}

fn region(voronoi: &Voronoi<'_>, area: f32, triangles: &[usize]) -> TerrainRegion {
    let nodes = triangles.iter().map(|&triangle| voronoi.nodes[triangle]);
    let widest = nodes.max_by(|a, b| a.radius.total_cmp(&b.radius)).expect("a piece has a triangle");
    TerrainRegion { center: widest.center, radius: widest.radius, area, outlines: Vec::new(), chokes: Vec::new() }
}

/// Finds the region of a point.
#[derive(Clone, Debug)]
pub(super) struct Locator {
    triangles: Vec<[Point3<f32>; 3]>,
    owners: Vec<usize>,
    /// Over the triangles' shadows on the plane of height 0. `None` if they are too far out for one.
    tree: Option<Bvh>,
}

impl Locator {
    fn new(ground: &Triangulation, owners: Vec<usize>) -> Self {
        let triangles: Vec<_> = ground.triangles().map(|triangle| ground.corners(triangle)).collect();
        let shadows: Vec<_> = triangles.iter().map(|corners| Aabb::around(corners.map(shadow))).collect();
        Self { triangles, owners, tree: Bvh::new(&shadows).ok() }
    }

    pub(super) fn region_at(&self, point: Point3<f32>) -> Option<usize> {
        let mut nearest = (f32::INFINITY, None);
        self.tree.as_ref()?.for_each_in_box(&Aabb::around([shadow(point)]), |index| {
            let [a, b, c] = self.triangles[index];
            let weights = Vector3::new(side(b, c, point), side(c, a, point), side(a, b, point));
            let height = (weights / weights.sum()).cast::<f32>().dot(&Vector3::new(a.y, b.y, c.y));
            if weights.min() >= 0.0 && (height - point.y).abs() < nearest.0 {
                nearest = ((height - point.y).abs(), Some(self.owners[index]));
            }
        });
        nearest.1
    }
}

fn shadow(point: Point3<f32>) -> Point3<f32> {
    Point3::new(point.x, 0.0, point.z)
}
