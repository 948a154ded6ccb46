//! The insides of polygons, closed meshes and the ground, where a shape may be without touching any surface.

use throng_math::{Aabb, Point3, Ray, Vector3};
use throng_spatial::{HeightField, SpatialQuery};

use super::{Geometry, Mesh, PartsKind, STOP, Site};
use crate::bounds::Bounds;
use crate::convex::{Core, Piece};
use crate::narrow::{Gap, voronoi};
use crate::vector::{Vec3, lift, on_segment, ring};

/// A point that is within this many metres of the surface leaves along the surface's normal.
const ON_SURFACE: f64 = 1e-9;

impl Site<'_> {
    /// Whether it has an inside that its pieces' surfaces don't speak for.
    fn is_solid(&self) -> bool {
        match self.geometry {
            Geometry::Convex(_) => false,
            Geometry::Parts(parts) => parts.kind == PartsKind::Polygon,
            Geometry::Mesh(mesh) => mesh.is_solid,
            Geometry::Ground(_) => true,
        }
    }

    /// Whether the centre of another shape's piece is inside this one.
    pub(crate) fn buries(&self, piece: &Piece<'_>) -> bool {
        self.is_solid() && self.holds(self.frame.point_in(piece.center()))
    }

    /// Visits the pieces of another shape whose centres are inside this one. `visit` says whether to go on.
    pub(crate) fn for_each_buried(&self, other: &Site<'_>, mut visit: impl FnMut(&Piece<'_>) -> bool) {
        if self.is_solid() {
            other.for_each_near(&self.bounds_in(other.frame), 0.0, &mut |piece| {
                if !self.buries(piece) || visit(piece) { 0.0 } else { STOP }
            });
        }
    }

    /// The gap that takes a buried piece out through the surface nearest to its centre, and that surface's piece.
    fn way_out(&self, buried: &Piece<'_>) -> Option<(Gap, usize)> {
        let center = self.frame.point_in(buried.center());
        let (mut exit, mut least) = (None, f64::INFINITY);
        self.for_each_near(&Bounds::at(center), least, &mut |piece| {
            let mut offer = |distance: f64, toward: Vec3, normal: Vec3| {
                if distance < least {
                    (least, exit) =
                        (distance, Some((if distance > 2.0 * ON_SURFACE { toward } else { normal }, piece.index)));
                }
            };
            if let Core::Polygon(polygon) = &piece.convex.core {
                for (edge, normal) in polygon.outer_edges() {
                    let offset = on_segment(center, edge) - center;
                    offer(offset.norm(), offset.normalize(), normal);
                }
            } else if let (Core::Triangle([a, b, c]), Some((distance, away))) =
                (&piece.convex.core, voronoi::nearest(piece.convex, center))
            {
                offer(distance, -away, (b - a).cross(&(c - a)).normalize());
            }
            least
        });
        let (outward, index) = exit?;
        let (normal, point) = (self.frame.vector_out(outward), self.frame.point_out(center + outward * least));
        Some((Gap { distance: -buried.reach(point, -normal), normal, point }, index))
    }

    /// For a point in the shape's own frame.
    fn holds(&self, point: Vec3) -> bool {
        let rounded = Point3::from(point.cast::<f32>());
        match self.geometry {
            Geometry::Mesh(mesh) => mesh.tree.bounds().contains(rounded) && winding(mesh, point) != 0,
            Geometry::Ground(field) => {
                let mut shaft = field.triangles_under(&Bounds::at(point).to_aabb());
                bedrock(field).contains(rounded) && shaft.any(|(_, corners)| crossing(corners, point) != 0)
            }
            Geometry::Convex(_) | Geometry::Parts(_) => {
                let mut is_inside = false;
                self.for_each_near(&Bounds::at(point), 0.0, &mut |part| {
                    is_inside |= voronoi::nearest(part.convex, point).is_some_and(|(distance, _)| distance <= 0.0);
                    0.0
                });
                is_inside
            }
        }
    }
}

/// Visits the gap that frees each piece of one shape that is buried in the other, and the indices of the two pieces.
pub(crate) fn for_each_way_out([a, b]: [Site<'_>; 2], mut visit: impl FnMut(Gap, [usize; 2])) {
    a.for_each_buried(&b, |piece| a.way_out(piece).map(|(gap, index)| visit(gap, [index, piece.index])).is_some());
    b.for_each_buried(&a, |piece| {
        b.way_out(piece).map(|(gap, index)| visit(gap.flipped(), [piece.index, index])).is_some()
    });
}

/// The box around the ground and the rock beneath it, which goes as deep as the field is long.
pub(super) fn bedrock(field: &HeightField) -> Aabb {
    let mut bounds = field.bounds();
    bounds.min.y -= bounds.size().xz().max();
    bounds
}

/// How many more times a ray from a point leaves the mesh than enters it. The ray goes straight up.
fn winding(mesh: &Mesh, point: Vec3) -> i32 {
    let ray = Ray::new(point.cast::<f32>().into(), Vector3::y());
    let mut winding = 0;
    mesh.tree.for_each_on_ray(&ray, f32::INFINITY, ray.origin.coords.amax() * f32::EPSILON, |index, _| {
        winding += crossing(mesh.triangles[index], point);
    });
    winding
}

/// 1 if a ray straight up from a point leaves through a triangle, -1 if it enters, and 0 if it misses.
fn crossing(triangle: [Point3<f32>; 3], point: Vec3) -> i32 {
    // The two triangles at an edge get exactly opposite values, and a tie is broken as if the point had been moved a
    // hair along Z and a lesser hair along X. So a ray through an edge or a corner crosses once.
    let side = |[from, to]: [Vec3; 2]| {
        let area = from.z * to.x - from.x * to.z;
        [area, from.x - to.x, to.z - from.z]
            .into_iter()
            .find(|&value| value != 0.0)
            .map_or(0, |value| value.signum() as i32)
    };
    let [a, b, c] = triangle.map(|corner| lift(corner.coords) - point);
    let (facing, normal) = (side([a, b]), (b - a).cross(&(c - a)));
    // A point on the surface is inside, whichever side rounding has put it on.
    let is_ahead = (normal.dot(&a) + ON_SURFACE * normal.norm()) * f64::from(facing) >= 0.0;
    if side([b, c]) == facing && side([c, a]) == facing && is_ahead { facing } else { 0 }
}

/// A triangle with an edge that no other runs back along, if the mesh is not closed and wound one way.
pub(crate) fn open_edge(triangles: &[[Point3<f32>; 3]]) -> Option<usize> {
    // Adding zero makes -0 the same as 0.
    let key = |corner: Point3<f32>| [corner.x, corner.y, corner.z].map(|value| (value + 0.0).to_bits());
    let mut edges = Vec::new();
    for (index, triangle) in triangles.iter().enumerate() {
        let ends = ring(triangle).map(|edge| edge.map(key));
        edges.extend(ends.map(|[from, to]| ([from.min(to), from.max(to)], index, from.cmp(&to) as i32)));
    }
    edges.sort_unstable();
    let is_open = |uses: &&[(_, _, i32)]| uses.iter().map(|&(_, _, direction)| direction).sum::<i32>() != 0;
    edges.chunk_by(|a, b| a.0 == b.0).filter(is_open).map(|uses| uses[0].1).min()
}
