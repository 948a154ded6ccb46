//! Up to four points, and the point of their hull that is nearest to the origin.
//!
//! The origin's barycentric weights are signed lengths, areas or volumes. A weight that is not positive says that the
//! answer may lie on the opposite side (Montanari, Petrinic and Barbieri, 2017).

use crate::vector::Vec3;

/// A tetrahedron is flat if its volume is under this share of what its edges could span. Its signs are then noise.
const FLAT: f64 = 1e-13;

/// A point of a Minkowski difference, and the point of the first shape that it came from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex {
    pub(super) point: Vec3,
    pub(super) on_first: Vec3,
}

pub(super) struct Simplex {
    vertices: [Vertex; 4],
    /// Each vertex's share in the nearest point, times a common factor.
    weights: [f64; 4],
    len: usize,
}

/// The nearest point of some of the vertices.
#[derive(Clone, Copy)]
struct Nearest {
    point: Vec3,
    squared: f64,
    weights: [f64; 4],
}

impl Nearest {
    const NONE: Self = Self { point: Vec3::new(0.0, 0.0, 0.0), squared: f64::INFINITY, weights: [0.0; 4] };

    #[inline(always)]
    fn new<const N: usize>(point: Vec3, indices: [usize; N], shares: [f64; N]) -> Self {
        let mut weights = [0.0; 4];
        (0..N).for_each(|place| weights[indices[place]] = shares[place]);
        Self { point, squared: point.dot(&point), weights }
    }

    #[inline(always)]
    fn or_nearer(self, other: Self) -> Self {
        if other.squared < self.squared { other } else { self }
    }
}

impl Simplex {
    #[inline]
    pub(super) fn new(vertex: Vertex) -> Self {
        Self { vertices: [vertex; 4], weights: [1.0; 4], len: 1 }
    }

    #[inline]
    pub(super) fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.len]
    }

    /// The point of the first shape that the nearest point came from.
    pub(super) fn point_on_first(&self) -> Vec3 {
        blend(self.vertices(), &self.weights[..self.len])
    }

    /// Adds a vertex, drops those that the nearest point doesn't need, and returns that point. If its square is not
    /// under `to_beat`, nothing changes.
    #[inline]
    pub(super) fn add(&mut self, vertex: Vertex, to_beat: f64) -> Option<Vec3> {
        *self.vertices.get_mut(self.len)? = vertex;
        // Any progress involves the new vertex, so only the features that have it are tried.
        let nearest = match self.len {
            1 => self.on_edge([1, 0]),
            2 => self.on_face([2, 0, 1]),
            _ => self.in_tetrahedron(),
        };
        (nearest.squared < to_beat).then(|| {
            self.len = 0;
            for (index, weight) in nearest.weights.into_iter().enumerate() {
                (self.vertices[self.len], self.weights[self.len]) = (self.vertices[index], weight);
                self.len += usize::from(weight > 0.0);
            }
            nearest.point
        })
    }

    /// Here and below, the new vertex comes first.
    #[inline(always)]
    fn on_edge(&self, indices: [usize; 2]) -> Nearest {
        let (a, b) = (self.vertices[indices[0]].point, self.vertices[indices[1]].point);
        let along = b - a;
        let share = (-a.dot(&along) / along.dot(&along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        Nearest::new(a + along * share, indices, [1.0 - share, share])
    }

    #[inline(always)]
    fn on_face(&self, [new, second, third]: [usize; 3]) -> Nearest {
        let a = self.vertices[new].point;
        let (normal, areas) = projected_areas([a, self.vertices[second].point, self.vertices[third].point]);
        if areas[0] > 0.0 && areas[1] > 0.0 && areas[2] > 0.0 {
            return Nearest::new(normal * (normal.dot(&a) / normal.dot(&normal)), [new, second, third], areas);
        }
        self.on_edge([new, second]).or_nearer(self.on_edge([new, third]))
    }

    fn in_tetrahedron(&self) -> Nearest {
        let apex = self.vertices[3].point;
        let edge = |index: usize| self.vertices[index].point - apex;
        let (u, v, w) = (edge(0), edge(1), edge(2));
        let sides = [v.cross(&w), w.cross(&u), u.cross(&v)];
        let volume = u.dot(&sides[0]);
        let is_flat = volume * volume <= FLAT * FLAT * u.dot(&u) * v.dot(&v) * w.dot(&w);
        let origin = apex * -volume.signum();
        let (first, second, third) = (origin.dot(&sides[0]), origin.dot(&sides[1]), origin.dot(&sides[2]));

        let mut nearest = Nearest::NONE;
        for (weight, face) in [(first, [3, 1, 2]), (second, [3, 2, 0]), (third, [3, 0, 1])] {
            if is_flat || weight <= 0.0 {
                nearest = nearest.or_nearer(self.on_face(face));
            }
        }
        let own = volume.abs() - first - second - third;
        if nearest.squared == f64::INFINITY && own > 0.0 {
            return Nearest::new(Vec3::zeros(), [0, 1, 2, 3], [first, second, third, own]);
        }
        nearest
    }
}

/// A triangle's normal, and the weights of the origin's shadow on it. They add up to the square of the normal.
#[inline(always)]
pub(super) fn projected_areas([a, b, c]: [Vec3; 3]) -> (Vec3, [f64; 3]) {
    let (u, v) = (b - a, c - a);
    let normal = u.cross(&v);
    let across = a.cross(&normal);
    let (second, third) = (v.dot(&across), -u.dot(&across));
    (normal, [normal.dot(&normal) - second - third, second, third])
}

/// The weighted mean of the vertices' points on the first shape.
pub(super) fn blend(vertices: &[Vertex], weights: &[f64]) -> Vec3 {
    let sum: Vec3 = vertices.iter().zip(weights).map(|(vertex, &weight)| vertex.on_first * weight).sum();
    let total: f64 = weights.iter().sum();
    if total > 0.0 { sum / total } else { vertices[0].on_first }
}
