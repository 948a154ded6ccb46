//! Which plane to cut by next.

use super::{Face, Space};
use crate::geometry::{Bounds, PARALLEL, Plane, Vec3, winding};

/// How many of the planes with the most area are tried for a structural cut, and for any other.
const STRUCTURAL_CANDIDATES: usize = 24;
const DETAIL_CANDIDATES: usize = 5;
/// With more faces than this, a plane through their middle is tried too: those of a round shape divide nothing.
const MANY_FACES: usize = 24;
/// In metres. Soup that is no longer than this is one tile.
const SMALLEST_TILE: f64 = 2.0;
/// The share of a cut's area that counts as open even if walls cover it all.
const LEAST_OPENNESS: f64 = 0.1;

/// How to cut a level into tiles. Each holds the area of faces, in square metres, that a tile may have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tiling {
    /// No tiles: only the leaves matter.
    Whole,
    /// Along the largest faces, as suits the sides of solids.
    AlongFaces(f64),
    /// Wherever little open area parts much geometry, as suits soup.
    AtBottlenecks(f64),
}

impl Tiling {
    /// The next structural plane, or `None` if the faces make one tile.
    pub(super) fn choose(self, faces: &[Face], hull: &[Plane], space: &Space) -> Option<Plane> {
        let area = Face::total_area(faces);
        let chosen = match self {
            Self::AlongFaces(most) if area > most => along_faces(faces, hull, space),
            Self::AtBottlenecks(most) if area > most => at_bottleneck(faces, hull, space),
            _ => None,
        };
        chosen.or_else(|| plane_of_largest(faces.iter().filter(|face| face.role.needs_portal())))
    }
}

/// What a plane does to some faces.
#[derive(Default)]
struct Tally {
    /// How many are wholly in front and wholly behind.
    counts: [f64; 2],
    /// The area in front and behind. A face that is cut is shared between them.
    areas: [f64; 2],
    cut: f64,
    within: f64,
    area_within: f64,
}

impl Tally {
    fn new(faces: &[Face], plane: &Plane, tolerance: f64) -> Self {
        let mut tally = Self::default();
        for face in faces {
            let (least, greatest) = plane.span(&face.corners);
            match (greatest > tolerance, least < -tolerance) {
                (false, false) => {
                    tally.within += 1.0;
                    tally.area_within += face.area;
                }
                (true, true) => {
                    let share = greatest / (greatest - least);
                    tally.cut += 1.0;
                    tally.areas[0] += face.area * share;
                    tally.areas[1] += face.area * (1.0 - share);
                }
                (_, is_behind) => {
                    tally.counts[usize::from(is_behind)] += 1.0;
                    tally.areas[usize::from(is_behind)] += face.area;
                }
            }
        }
        tally
    }
}

/// The plane that walls off the most area for the faces and the open space that it cuts.
fn along_faces(faces: &[Face], hull: &[Plane], space: &Space) -> Option<Plane> {
    /// What a square metre of open space costs to cut, in faces.
    const OPEN_AREA_COST: f64 = 0.1;
    /// A plane that is off the axes makes awkward cells, and costs this many times more.
    const SLANT_COST: f64 = 3.0;

    let bounds = bounds_of(faces).grown(space.tolerance);
    cheapest(largest_planes(faces, STRUCTURAL_CANDIDATES), |plane| {
        let tally = Tally::new(faces, plane, space.tolerance);
        let open = (section_area(plane, &bounds, hull) - tally.area_within).max(0.0);
        let slant = if plane.normal.abs().greatest() > PARALLEL { 1.0 } else { SLANT_COST };
        slant * (1.0 + tally.cut + OPEN_AREA_COST * open) / tally.area_within
    })
}

/// The sparsest cut: the least open area for the product of the areas that it parts.
fn at_bottleneck(faces: &[Face], hull: &[Plane], space: &Space) -> Option<Plane> {
    let bounds = bounds_of(faces);
    if bounds.size().greatest() <= SMALLEST_TILE {
        return None;
    }
    let padded = bounds.grown(SMALLEST_TILE / 8.0);
    let middles = Vec3::AXES.map(|axis| Plane::through(bounds.center(), axis));
    cheapest(largest_planes(faces, STRUCTURAL_CANDIDATES).chain(middles), |plane| {
        let tally = Tally::new(faces, plane, space.tolerance);
        let section = section_area(plane, &padded, hull);
        ((section - tally.area_within).max(0.0) + LEAST_OPENNESS * section) / (tally.areas[0] * tally.areas[1])
    })
}

/// A plane that makes for a small and shallow tree.
pub(super) fn fewest_cuts(faces: &[Face], tolerance: f64) -> Option<Plane> {
    /// What a face that is cut costs, and one that is done with saves, in faces of imbalance.
    const WEIGHT: f64 = 6.0;

    let middle = (faces.len() > MANY_FACES).then(|| {
        let centers: Vec<Vec3> = faces.iter().map(|face| winding::center(&face.corners)).collect();
        let size = Bounds::around(&centers).size();
        let longest = Vec3::AXES.into_iter().find(|axis| axis.dot(size) == size.greatest());
        longest.map(|axis| Plane::through(winding::center(&centers), axis))
    });
    cheapest(largest_planes(faces, DETAIL_CANDIDATES).chain(middle.flatten()), |plane| {
        let Tally { counts: [front, back], cut, within, .. } = Tally::new(faces, plane, tolerance);
        let gains = within > 0.0 || front.min(back) > cut;
        if gains { WEIGHT * (cut - within) + (front - back).abs() } else { f64::INFINITY }
    })
}

/// The first of the planes with the least cost, if that is finite.
fn cheapest(planes: impl Iterator<Item = Plane>, cost: impl Fn(&Plane) -> f64) -> Option<Plane> {
    let priced = planes.map(|plane| (cost(&plane), plane)).filter(|(cost, _)| cost.is_finite());
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plane)| plane)
}

fn largest_planes(faces: &[Face], count: usize) -> impl Iterator<Item = Plane> {
    Face::largest_planes(faces, count).into_iter().filter_map(|run| plane_of_largest(run.iter()))
}

fn plane_of_largest<'a>(faces: impl Iterator<Item = &'a Face>) -> Option<Plane> {
    faces.max_by(|a, b| a.area.total_cmp(&b.area)).map(|face| face.plane)
}

/// The area of a plane within a box and behind some other planes.
fn section_area(plane: &Plane, bounds: &Bounds, hull: &[Plane]) -> f64 {
    winding::area(&winding::within(plane.square_over(bounds), bounds.sides().iter().chain(hull)))
}

fn bounds_of(faces: &[Face]) -> Bounds {
    Bounds::around(faces.iter().flat_map(|face| &face.corners))
}
