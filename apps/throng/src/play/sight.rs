//! How far one can see through a level, for placing the camera.

use throng_math::{Aabb, Point3, Ray};
use throng_model::{Level, Mesh};
use throng_spatial::TriangleMesh;

type Triangle = [Point3<f32>; 3];

/// Triangles that block sight from both sides.
#[derive(Debug)]
pub(super) struct Occluders(TriangleMesh);

impl Occluders {
    /// Everything that is drawn, solid or not.
    pub(super) fn of(level: &Level) -> Self {
        Self::new(&level.meshes.iter().flat_map(Mesh::triangle_corners).collect::<Vec<_>>())
    }

    pub(super) fn new(triangles: &[Triangle]) -> Self {
        Self(TriangleMesh::new(triangles).expect("import's limits are within a mesh's"))
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.0.bvh().bounds()
    }

    /// The share of the way from one point to another that is clear, in `0..=1`.
    pub(super) fn clear_share(&self, from: Point3<f32>, to: Point3<f32>) -> f32 {
        self.0.cast_ray(&Ray::new(from, to - from), 1.0).map_or(1.0, |hit| hit.t)
    }
}

#[cfg(test)]
mod tests {
    use throng_math::{Rng, Vector3};

    use super::*;

    #[test]
    fn a_floor_blocks_sight_from_both_sides_and_not_beside_it() {
        let floor = Occluders::new(&[[[0.0, 1.0, 0.0], [4.0, 1.0, 0.0], [0.0, 1.0, 4.0]].map(Point3::from)]);
        let (below, above) = (Point3::new(1.0, 0.0, 1.0), Point3::new(1.0, 4.0, 1.0));
        assert_eq!((floor.clear_share(below, above), floor.clear_share(above, below)), (0.25, 0.75));
        assert_eq!(floor.clear_share(Point3::new(3.0, 0.0, 3.0), Point3::new(3.0, 4.0, 3.0)), 1.0);
        assert_eq!(Occluders::new(&[]).clear_share(below, above), 1.0);
    }

    #[test]
    fn the_hierarchy_finds_what_trying_every_triangle_does() {
        let mut rng = Rng::new(3);
        let mut near = |place: Point3<f32>, reach: f32| place + Vector3::from_fn(|_, _| rng.range(-reach..reach));
        let places: Vec<_> = (0..500).map(|_| near(Point3::origin(), 10.0)).collect();
        let triangles: Vec<Triangle> = places.iter().map(|&place| [(); 3].map(|()| near(place, 2.0))).collect();
        let occluders = Occluders::new(&triangles);
        let singles: Vec<_> = triangles.chunks(1).map(Occluders::new).collect();
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| near(Point3::origin(), 10.0));
            let crossings = singles.iter().map(|single| single.clear_share(from, to));
            assert_eq!(occluders.clear_share(from, to), crossings.fold(1.0, f32::min));
        }
    }
}
