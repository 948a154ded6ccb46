//! How deep the origin is in a convex set: the expanding polytope algorithm (van den Bergen, 2001).
//!
//! A polytope inside the set is pushed outward at its nearest face, until that face lies on the set's surface.

use super::Gap;
use super::polish::polish;
use super::simplex::{Simplex, Vertex, blend, projected_areas};
use crate::vector::{Vec3, perpendicular};

/// Only round shapes that are nearly concentric use them all, and for those every direction is nearly as good.
const MOST_VERTICES: usize = 64;
const MOST_FACES: usize = 2 * MOST_VERTICES;
/// A point is in a face's plane if it is within this share of the tolerance.
const COPLANAR: f64 = 1e-3;
/// Two faces belong to one flat side if the cosine between their normals is within this of one.
const SAME_SIDE: f64 = 1e-4;
/// A point is on a face if no corner's weight is further below zero than this.
const ON_FACE: f64 = 1e-6;

/// The overlap of two shapes, from a simplex of their difference that holds the origin. Moving by it always separates
/// them, and it is the least such move to within `tolerance` metres unless the vertices run out.
pub(super) fn depth(support: &impl Fn(Vec3) -> Vertex, simplex: &Simplex, tolerance: f64, is_planar: bool) -> Gap {
    let mut seed = [Vertex::default(); 4];
    let mut len = simplex.vertices().len();
    seed[..len].copy_from_slice(simplex.vertices());
    // Across a flat simplex, the set either ends at the origin or gives the vertex that is missing.
    while len < if is_planar { 3 } else { 4 } {
        let normal = across(&seed[..len]);
        seed[len] = support(normal);
        if (seed[len].point - seed[0].point).dot(&normal) <= tolerance {
            return Gap { distance: -seed[len].point.dot(&normal).max(0.0), normal, point: simplex.point_on_first() };
        }
        len += 1;
    }
    let first = across(&seed[..len - 1]);
    let is_inverted = (seed[len - 1].point - seed[0].point).dot(&first) > 0.0;
    if is_inverted {
        seed.swap(0, 1);
    }
    let mut polytope = Polytope::EMPTY;
    polytope.start_from(&seed[..len]);
    polytope.expand(support, tolerance)
}

/// A unit vector at right angles to a point, a segment or a triangle.
fn across(vertices: &[Vertex]) -> Vec3 {
    let edge = |index: usize| vertices[index].point - vertices[0].point;
    match vertices.len() {
        1 => Vec3::y(),
        2 => perpendicular(edge(1)),
        _ => edge(1).cross(&edge(2)).try_normalize(0.0).unwrap_or_else(|| perpendicular(edge(1))),
    }
}

/// A triangle or, in 2D, an edge whose last corner is repeated. It runs counter-clockwise.
#[derive(Clone, Copy)]
struct Face {
    normal: Vec3,
    distance: f64,
    corners: [u8; 3],
}

struct Polytope {
    vertices: [Vertex; MOST_VERTICES],
    vertex_count: usize,
    faces: [Face; MOST_FACES],
    face_count: usize,
    is_planar: bool,
}

impl Polytope {
    const EMPTY: Self = {
        let zero = Vec3::new(0.0, 0.0, 0.0);
        let (vertex, face) =
            (Vertex { point: zero, on_first: zero }, Face { normal: zero, distance: 0.0, corners: [0; 3] });
        Self {
            vertices: [vertex; MOST_VERTICES],
            vertex_count: 0,
            faces: [face; MOST_FACES],
            face_count: 0,
            is_planar: false,
        }
    };

    /// From a triangle or a tetrahedron whose first face looks away from its last vertex.
    fn start_from(&mut self, seed: &[Vertex]) {
        self.vertices[..seed.len()].copy_from_slice(seed);
        (self.vertex_count, self.is_planar) = (seed.len(), seed.len() == 3);
        let (triangle, tetrahedron) = ([[0, 1, 1], [1, 2, 2], [2, 0, 0]], [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]]);
        let faces: &[[u8; 3]] = if self.is_planar { &triangle } else { &tetrahedron };
        faces.iter().for_each(|&corners| self.add_face(corners));
    }

    fn expand(&mut self, support: &impl Fn(Vec3) -> Vertex, tolerance: f64) -> Gap {
        let (mut best, mut least) = (self.faces[0], f64::INFINITY);
        loop {
            let face = self.nearest_face();
            let vertex = support(face.normal);
            let depth = vertex.point.dot(&face.normal);
            if depth - face.distance <= tolerance {
                (best, least) = (face, depth);
                break;
            }
            if depth < least {
                (best, least) = (face, depth);
            }
            if !self.add_vertex(vertex, tolerance * COPLANAR) {
                break;
            }
        }
        let (point, is_on_face) = self.point_on_first(&best, tolerance);
        let gap = Gap { distance: -least.max(0.0), normal: best.normal, point };
        if is_on_face && least - best.distance <= tolerance { gap } else { polish(support, gap, tolerance) }
    }

    #[inline]
    fn nearest_face(&self) -> Face {
        let (mut nearest, mut least) = (0, f64::INFINITY);
        for (index, face) in self.faces[..self.face_count].iter().enumerate() {
            nearest = std::hint::select_unpredictable(face.distance < least, index, nearest);
            least = if face.distance < least { face.distance } else { least };
        }
        self.faces[nearest]
    }

    #[inline(always)]
    fn vertex(&self, index: u8) -> &Vertex {
        &self.vertices[usize::from(index) % MOST_VERTICES]
    }

    #[inline(always)]
    fn points(&self, [a, b, c]: [u8; 3]) -> [Vec3; 3] {
        [self.vertex(a).point, self.vertex(b).point, self.vertex(c).point]
    }

    #[inline(always)]
    fn add_face(&mut self, corners: [u8; 3]) {
        let [a, b, c] = self.points(corners);
        let outward = (b - a).cross(&if self.is_planar { Vec3::z() } else { c - a });
        let length = outward.dot(&outward).sqrt();
        let normal = if length > 0.0 { outward * length.recip() } else { perpendicular(b - a) };
        self.faces[self.face_count] = Face { normal, distance: normal.dot(&a), corners };
        self.face_count += 1;
    }

    /// Replaces the faces that a vertex sees with a fan from it. `false` if there is no room.
    fn add_vertex(&mut self, vertex: Vertex, coplanar: f64) -> bool {
        let Some(slot) = self.vertices.get_mut(self.vertex_count) else { return false };
        *slot = vertex;
        let apex = self.vertex_count as u8;
        self.vertex_count += 1;

        let (mut seen, mut seen_count) = ([0_u8; MOST_FACES], 0);
        for (face, index) in self.faces[..self.face_count].iter().zip(0..) {
            seen[seen_count % MOST_FACES] = index;
            seen_count += usize::from(face.normal.dot(&vertex.point) - face.distance > coplanar);
        }
        let mut gone = [[0; 3]; MOST_FACES];
        for (&index, corners) in seen[..seen_count].iter().rev().zip(&mut gone) {
            self.face_count -= 1;
            let last = self.faces[self.face_count];
            *corners = std::mem::replace(&mut self.faces[usize::from(index)], last).corners;
        }
        if self.is_planar {
            self.close_polygon(&gone[..seen_count], apex)
        } else {
            self.close_solid(&gone[..seen_count], apex)
        }
    }

    /// The edges that went are a chain, and the apex is joined to its ends.
    fn close_polygon(&mut self, gone: &[[u8; 3]], apex: u8) -> bool {
        let first = gone.iter().map(|edge| edge[0]).find(|&corner| gone.iter().all(|edge| edge[1] != corner));
        let last = gone.iter().map(|edge| edge[1]).find(|&corner| gone.iter().all(|edge| edge[0] != corner));
        let Some((first, last)) = first.zip(last) else { return false };
        self.add_face([first, apex, apex]);
        self.add_face([apex, last, last]);
        true
    }

    /// The apex is joined to each edge of the faces that went whose reverse stays.
    fn close_solid(&mut self, gone: &[[u8; 3]], apex: u8) -> bool {
        let mut leads_to = [0_u64; MOST_VERTICES];
        for &[a, b, c] in gone {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                leads_to[usize::from(from) % MOST_VERTICES] |= 1 << to;
            }
        }
        let (mut horizon, mut len) = ([[0; 2]; MOST_FACES], 0);
        for &[a, b, c] in gone {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                horizon[len % MOST_FACES] = [from, to];
                len += usize::from(leads_to[usize::from(to) % MOST_VERTICES] >> from & 1 == 0);
            }
        }
        let fits = len > 0 && self.face_count + len < MOST_FACES;
        if fits {
            horizon[..len].iter().for_each(|&[from, to]| self.add_face([from, to, apex]));
        }
        fits
    }

    /// A flat side may be several faces, of which only one holds the origin's shadow. Also says whether one did.
    fn point_on_first(&self, best: &Face, tolerance: f64) -> (Vec3, bool) {
        let least = |weights: [f64; 3]| weights[0].min(weights[1]).min(weights[2]);
        let shadow = best.normal * best.distance;
        let (mut corners, mut weights) = (best.corners, self.weights(best, shadow));
        for face in &self.faces[..self.face_count] {
            if least(weights) >= 0.0 {
                break;
            }
            if face.distance <= best.distance + tolerance && face.normal.dot(&best.normal) > 1.0 - SAME_SIDE {
                let other = self.weights(face, shadow);
                if least(other) > least(weights) {
                    (corners, weights) = (face.corners, other);
                }
            }
        }
        let point = blend(&corners.map(|index| *self.vertex(index)), &weights.map(|weight| weight.max(0.0)));
        (point, least(weights) >= -ON_FACE)
    }

    /// The barycentric weights of a point's shadow on a face.
    fn weights(&self, face: &Face, point: Vec3) -> [f64; 3] {
        let [a, b, c] = self.points(face.corners).map(|corner| corner - point);
        let weights =
            if self.is_planar { [b.dot(&(b - a)), a.dot(&(a - b)), 0.0] } else { projected_areas([a, b, c]).1 };
        let total = weights[0] + weights[1] + weights[2];
        weights.map(|weight| weight / total)
    }
}
