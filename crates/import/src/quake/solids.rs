//! Brushes as convex solids.

use throng_math::Aabb;
use throng_spatial::{Bvh, SpatialQuery};

use super::burial::Fragment;
use super::contents::{Contents, Surface};
use super::parse::{Brush, Map, Side};
use super::polygon::{self, Lie, ON_PLANE, Plane, Point, Polygon, WORLD_EDGE};
use crate::context::Context;
use crate::error::{Fault, Result, fault};

pub(super) struct Solids<'a> {
    /// In the order of the file.
    pub(super) all: Vec<Solid<'a>>,
    index: Bvh,
}

pub(super) struct Solid<'a> {
    pub(super) entity: usize,
    pub(super) brush: &'a Brush<'a>,
    pub(super) contents: Contents,
    pub(super) faces: Vec<Face<'a>>,
    pub(super) bounds: Aabb,
}

pub(super) struct Face<'a> {
    pub(super) side: &'a Side<'a>,
    pub(super) surface: Surface,
    pub(super) plane: Plane,
    pub(super) corners: Polygon,
}

impl<'a> Solids<'a> {
    /// A brush that is no solid is left out with a warning.
    pub(super) fn new(map: &'a Map<'a>, context: &mut Context<'_>) -> Result<Self> {
        let mut all = Vec::new();
        for (index, entity) in map.entities.iter().enumerate() {
            let Some(allowed) = Contents::allowed_by(entity) else { continue };
            let first = all.len();
            for brush in &entity.brushes {
                let surfaces: Vec<_> = brush.sides.iter().map(|side| Surface::of(side, map.is_quake_3)).collect();
                let Some(contents) = Contents::of(&brush.sides, &surfaces, allowed) else { continue };
                match faces(brush, &surfaces) {
                    Ok(faces) => {
                        let bounds = polygon::loose_box(faces.iter().flat_map(|face| &face.corners));
                        all.push(Solid { entity: index, brush, contents, faces, bounds });
                    }
                    Err(cause) => context.warn(fault!("this brush {cause}, and is left out").on_line(brush.line)),
                }
            }
            make_hatches_floors(&mut all[first..]);
        }
        let boxes: Vec<Aabb> = all.iter().map(|solid| solid.bounds).collect();
        Ok(Self { index: Bvh::new(&boxes).map_err(Fault::new)?, all })
    }

    pub(super) fn face(&self, fragment: &Fragment) -> &Face<'a> {
        &self.all[fragment.solid].faces[fragment.face]
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.index.bounds()
    }

    /// The solids that may touch a box, in order.
    pub(super) fn near(&self, area: &Aabb) -> Vec<usize> {
        let mut found = Vec::new();
        self.index.for_each_in_box(area, |solid| found.push(solid));
        found.sort_unstable();
        found
    }

    /// Whether a point is in or on a structural brush.
    pub(super) fn is_in_structure(&self, point: Point) -> bool {
        self.near(&polygon::loose_box([&point])).into_iter().map(|index| &self.all[index]).any(|solid| {
            solid.contents == Contents::Structure && solid.planes().all(|it| polygon::distance(it, point) <= ON_PLANE)
        })
    }
}

impl Solid<'_> {
    pub(super) fn planes(&self) -> impl Iterator<Item = &Plane> {
        self.faces.iter().map(|face| &face.plane)
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Point> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }
}

/// Each side's plane, cut down by all the others. A side that has no plane, repeats one or misses the solid has no
/// face.
fn faces<'a>(brush: &'a Brush<'a>, surfaces: &[Surface]) -> Result<Vec<Face<'a>>, &'static str> {
    let planes: Vec<Option<Plane>> = brush.sides.iter().map(|side| polygon::plane_through(side.points)).collect();
    let mut faces: Vec<Face<'_>> = Vec::new();
    for ((side, &surface), plane) in brush.sides.iter().zip(surfaces).zip(&planes) {
        let Some(plane) = *plane else { continue };
        let Some(corners) = polygon::behind(polygon::covering(&plane), planes.iter().flatten().copied()) else {
            continue;
        };
        let repeats =
            |it: &Face<'_>| it.plane.xyz().dot(&plane.xyz()) > 0.0 && polygon::lie(&corners, &it.plane) == Lie::On;
        if !faces.iter().any(repeats) {
            faces.push(Face { side, surface, plane, corners });
        }
    }

    let corners: Vec<Point> = faces.iter().flat_map(|face| face.corners.iter().copied()).collect();
    if !corners.iter().flat_map(|corner| corner.iter()).all(|number| number.abs() < WORLD_EDGE) {
        let lacks_a_plane = planes.contains(&None);
        return Err(if lacks_a_plane { "has a face whose points make no plane" } else { "is open on one side" });
    }
    if faces.len() < 4 || faces.iter().any(|face| polygon::lie(&corners, &face.plane) == Lie::On) {
        return Err("has no volume");
    }
    Ok(faces)
}

/// A door that is wider both ways than it is tall is a hatch, a lift or a bridge: something to stand on.
fn make_hatches_floors(of_one_entity: &mut [Solid<'_>]) {
    let leaves = of_one_entity.iter().filter(|solid| solid.contents == Contents::Door).map(|solid| solid.bounds);
    let size = leaves.reduce(|all, leaf| all.union(&leaf)).map(|bounds| bounds.size());
    if size.is_some_and(|size| size.z < size.x.min(size.y)) {
        let leaves = of_one_entity.iter_mut().filter(|solid| solid.contents == Contents::Door);
        leaves.for_each(|solid| solid.contents = Contents::Fixture);
    }
}
