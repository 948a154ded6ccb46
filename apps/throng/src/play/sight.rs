//! How far one can see through a level, for placing the camera.

use throng_math::{Aabb, Point3, Vector3};
use throng_model::{Level, Mesh};

type Triangle = [Point3<f32>; 3];

const LEAF_TRIANGLES: usize = 16;

/// A bounding volume hierarchy over triangles that block sight from both sides.
#[derive(Debug)]
pub(super) struct Occluders {
    pub(super) bounds: Aabb,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    Triangles(Vec<Triangle>),
    Halves(Box<[Occluders; 2]>),
}

impl Occluders {
    /// Everything that is drawn, solid or not.
    pub(super) fn of(level: &Level) -> Self {
        Self::new(&mut level.meshes.iter().flat_map(Mesh::triangle_corners).collect::<Vec<_>>())
    }

    pub(super) fn new(triangles: &mut [Triangle]) -> Self {
        let bounds = Aabb::around(triangles.as_flattened().iter().copied());
        if triangles.len() <= LEAF_TRIANGLES {
            return Self { bounds, contents: Contents::Triangles(triangles.to_vec()) };
        }
        let axis = Aabb::around(triangles.iter().map(|triangle| triangle[0])).size().imax();
        let median = triangles.len() / 2;
        triangles.select_nth_unstable_by(median, |a, b| a[0][axis].total_cmp(&b[0][axis]));
        let (low, high) = triangles.split_at_mut(median);
        Self { bounds, contents: Contents::Halves(Box::new([low, high].map(Self::new))) }
    }

    /// The share of the way from one point to another that is clear, in `0..=1`.
    pub(super) fn clear_share(&self, from: Point3<f32>, to: Point3<f32>) -> f32 {
        self.shorten(from, to - from, 1.0)
    }

    fn shorten(&self, from: Point3<f32>, way: Vector3<f32>, share: f32) -> f32 {
        match &self.contents {
            _ if !enters(&self.bounds, from, way * share) => share,
            Contents::Triangles(triangles) => {
                triangles.iter().filter_map(|triangle| crossing(triangle, from, way)).fold(share, f32::min)
            }
            Contents::Halves(halves) => halves.iter().fold(share, |share, half| half.shorten(from, way, share)),
        }
    }
}

/// Whether a segment touches a box: it is between each pair of sides at once.
fn enters(bounds: &Aabb, from: Point3<f32>, way: Vector3<f32>) -> bool {
    let (mut first, mut last) = (0.0_f32, 1.0_f32);
    for axis in 0..3 {
        let [a, b] = [bounds.min, bounds.max].map(|corner| (corner[axis] - from[axis]) / way[axis]);
        (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
    }
    first <= last
}

/// The multiple of `way` at which a ray meets a triangle (Möller and Trumbore).
fn crossing(&[a, b, c]: &Triangle, from: Point3<f32>, way: Vector3<f32>) -> Option<f32> {
    let (to_b, to_c, offset) = (b - a, c - a, from - a);
    let (across_c, across_b) = (way.cross(&to_c), offset.cross(&to_b));
    let volume = to_b.dot(&across_c);
    let [u, v, share] = [offset.dot(&across_c), way.dot(&across_b), to_c.dot(&across_b)].map(|part| part / volume);
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && share >= 0.0).then_some(share)
}

#[cfg(test)]
mod tests {
    use throng_math::Rng;

    use super::*;

    #[test]
    fn a_floor_blocks_sight_from_both_sides_and_not_beside_it() {
        let floor = Occluders::new(&mut [[[0.0, 1.0, 0.0], [4.0, 1.0, 0.0], [0.0, 1.0, 4.0]].map(Point3::from)]);
        let (below, above) = (Point3::new(1.0, 0.0, 1.0), Point3::new(1.0, 4.0, 1.0));
        assert_eq!((floor.clear_share(below, above), floor.clear_share(above, below)), (0.25, 0.75));
        assert_eq!(floor.clear_share(Point3::new(3.0, 0.0, 3.0), Point3::new(3.0, 4.0, 3.0)), 1.0);
        assert_eq!(Occluders::new(&mut []).clear_share(below, above), 1.0);
    }

    #[test]
    fn the_hierarchy_finds_what_trying_every_triangle_does() {
        let mut rng = Rng::new(3);
        let mut near = |place: Point3<f32>, reach: f32| place + Vector3::from_fn(|_, _| rng.range(-reach..reach));
        let places: Vec<_> = (0..500).map(|_| near(Point3::origin(), 10.0)).collect();
        let mut triangles: Vec<Triangle> = places.iter().map(|&place| [(); 3].map(|()| near(place, 2.0))).collect();
        let occluders = Occluders::new(&mut triangles);
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| near(Point3::origin(), 10.0));
            let crossings = triangles.iter().filter_map(|triangle| crossing(triangle, from, to - from));
            assert_eq!(occluders.clear_share(from, to), crossings.fold(1.0, f32::min));
        }
    }
}
