//! Random shapes and poses, each with its twin in parry.

use std::f32::consts::TAU;

use throng_math::nalgebra::{Point, SVector};
use throng_math::{Point2, Point3, Rng, scalar};

pub(crate) fn vector<const D: usize>(rng: &mut Rng, reach: f32) -> SVector<f32, D> {
    SVector::from([(); D].map(|()| rng.range(-reach..reach)))
}

pub(crate) fn cloud<const D: usize>(rng: &mut Rng, count: usize) -> Vec<Point<f32, D>> {
    (0..count).map(|_| vector::<D>(rng, 1.0).into()).collect()
}

/// A simple polygon with many reflex corners.
pub(crate) fn star(rng: &mut Rng, corners: u8) -> Vec<Point2<f32>> {
    let corner = |index: u8| {
        let (sine, cosine) = scalar::sin_cos(TAU * f32::from(index) / f32::from(corners));
        Point2::new(cosine, sine) * rng.range(0.4..1.6)
    };
    (0..corners).map(corner).collect()
}

/// The twelve triangles of a box about the origin.
pub(crate) fn box_triangles(half: [f32; 3]) -> Vec<[Point3<f32>; 3]> {
    let corner = |bits: usize| Point3::from([0, 1, 2].map(|axis| [-half[axis], half[axis]][bits >> axis & 1]));
    let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|face| face.map(corner)).collect()
}

/// The kinds of shape that both dimensions have.
macro_rules! either_dimension {
    ($parry:ident, $dimension:literal) => {
        pub(crate) use $parry as parry;
        use $parry::math::{Pose as TheirPose, Vector};
        use $parry::shape::SharedShape;

        pub(crate) type Twins = (Shape<$dimension>, SharedShape);

        pub(crate) fn theirs(vector: SVector<f32, $dimension>) -> Vector {
            Vector::from_slice(vector.as_slice())
        }

        pub(crate) fn twins(kind: &str, rng: &mut Rng) -> Twins {
            let (radius, points) = (rng.range(0.2..0.9), cloud::<$dimension>(rng, 10));
            let their_points: Vec<_> = points.iter().map(|point| theirs(point.coords)).collect();
            let half = points[0].coords.abs().add_scalar(0.1);
            let (ours, theirs) = match kind {
                "ball" => (Shape::ball(radius), SharedShape::ball(radius)),
                "cuboid" => (Shape::cuboid(half * 2.0), SharedShape::new($parry::shape::Cuboid::new(theirs(half)))),
                "segment" => (
                    Shape::capsule([points[0], points[1]], 0.0),
                    SharedShape::segment(their_points[0], their_points[1]),
                ),
                "capsule" => (
                    Shape::capsule([points[0], points[1]], radius),
                    SharedShape::capsule(their_points[0], their_points[1], radius),
                ),
                "hull" => (Shape::convex_hull(&points), SharedShape::new(their_hull(&points))),
                "rounded hull" => (
                    Shape::convex_hull(&points).unwrap().rounded(0.2),
                    SharedShape::new($parry::shape::RoundShape {
                        inner_shape: their_hull(&points),
                        border_radius: 0.2,
                    }),
                ),
                "support function" => (
                    Shape::from_support(move |direction| Point { coords: direction * radius }),
                    SharedShape::ball(radius),
                ),
                "compound" => {
                    let parts = ["ball", "cuboid", "capsule"].map(|kind| (twins(kind, rng), poses(rng, 0.8)));
                    let ours = parts.clone().map(|((shape, _), (pose, _))| (shape, pose));
                    let theirs = parts.map(|((_, shape), (_, pose))| (pose, shape));
                    (Shape::compound(&ours), SharedShape::compound(theirs.to_vec()))
                }
                _ => return own_twins(kind, rng),
            };
            (ours.unwrap(), theirs)
        }
    };
}

pub(crate) mod planar {
    use throng_collision::{Pose, Shape, decompose};

    use super::*;

    either_dimension!(parry2d, 2);

    pub(crate) const CONVEX: &[&str] =
        &["ball", "cuboid", "segment", "capsule", "hull", "rounded hull", "support function", "triangle"];
    pub(crate) const COMPOSITE: &[&str] = &["compound", "polygon", "polyline"];

    pub(crate) fn poses(rng: &mut Rng, reach: f32) -> (Pose<2>, TheirPose) {
        let (position, angle) = (vector::<2>(rng, reach), rng.range(0.0..TAU));
        (Pose::from_angle(position, angle), TheirPose::new(theirs(position), angle))
    }

    /// Parry's usual way would drop the corners that bend little.
    fn their_hull(points: &[Point2<f32>]) -> parry::shape::ConvexPolygon {
        let points: Vec<_> = points.iter().map(|point| theirs(point.coords)).collect();
        parry::shape::ConvexPolygon::from_convex_polyline_unmodified(parry::transformation::convex_hull(&points))
            .unwrap()
    }

    fn own_twins(kind: &str, rng: &mut Rng) -> Twins {
        let outline = star(rng, if kind == "triangle" { 3 } else { 9 });
        let convert = |points: &[Point2<f32>]| points.iter().map(|point| theirs(point.coords)).collect::<Vec<_>>();
        let points = convert(&outline);
        let (ours, theirs) = match kind {
            "triangle" => (Shape::convex_hull(&outline), SharedShape::triangle(points[0], points[1], points[2])),
            "polyline" => (Shape::polyline(&outline), SharedShape::polyline(points, None)),
            "polygon" => {
                let parts = decompose(&outline).unwrap().into_iter();
                let hulls = parts.map(|part| SharedShape::new(their_hull(&part.corners)));
                (
                    Shape::polygon(&outline),
                    SharedShape::compound(hulls.map(|hull| (TheirPose::IDENTITY, hull)).collect()),
                )
            }
            _ => panic!("no such shape as {kind}"),
        };
        (ours.unwrap(), theirs)
    }
}

pub(crate) mod solid {
    use throng_collision::{Pose, Shape};
    use throng_math::rotation;
    use throng_spatial::HeightField;

    use super::*;

    either_dimension!(parry3d, 3);

    pub(crate) const CONVEX: &[&str] = &[
        "ball",
        "cuboid",
        "segment",
        "capsule",
        "hull",
        "rounded hull",
        "support function",
        "triangle",
        "cylinder",
        "cone",
    ];
    pub(crate) const COMPOSITE: &[&str] = &["compound", "mesh", "height field"];

    pub(crate) fn poses(rng: &mut Rng, reach: f32) -> (Pose<3>, TheirPose) {
        let (position, turn) = (vector::<3>(rng, reach), vector(rng, 2.0));
        (Pose::from_rotation(position, rotation::exp(turn)), TheirPose::new(theirs(position), theirs(turn)))
    }

    fn their_hull(points: &[Point3<f32>]) -> parry::shape::ConvexPolyhedron {
        let points: Vec<_> = points.iter().map(|point| theirs(point.coords)).collect();
        parry::shape::ConvexPolyhedron::from_convex_hull(&points).unwrap()
    }

    fn their_mesh(triangles: &[[Point3<f32>; 3]]) -> SharedShape {
        let corners = triangles.as_flattened().iter().map(|corner| theirs(corner.coords)).collect();
        let indices = (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
        SharedShape::trimesh(corners, indices).unwrap()
    }

    fn own_twins(kind: &str, rng: &mut Rng) -> Twins {
        let (half_height, radius, points) = (rng.range(0.2..1.0), rng.range(0.2..1.0), cloud(rng, 12));
        let (ours, theirs) = match kind {
            "cylinder" => (Shape::cylinder(half_height * 2.0, radius), SharedShape::cylinder(half_height, radius)),
            "cone" => (Shape::cone(half_height * 2.0, radius), SharedShape::cone(half_height, radius)),
            "triangle" => {
                let [a, b, c] = [0, 1, 2].map(|index| theirs(points[index].coords));
                (Shape::triangle([points[0], points[1], points[2]]), SharedShape::triangle(a, b, c))
            }
            "mesh" => {
                let strip: Vec<_> = points.windows(3).map(|face| [face[0], face[1], face[2]]).collect();
                (Shape::mesh(&strip), their_mesh(&strip))
            }
            // As a mesh, since parry has no distance to a field. The tests of the ground use its own.
            "height field" => {
                let heights = (0..16).map(|_| rng.range(-0.3..0.3)).collect();
                let field = HeightField::new(Point2::new(-1.2, -1.2), 0.8, 4, heights).unwrap();
                let triangles: Vec<_> = field.triangles_under(&field.bounds()).map(|(_, corners)| corners).collect();
                (Ok(Shape::height_field(field)), their_mesh(&triangles))
            }
            _ => panic!("no such shape as {kind}"),
        };
        (ours.unwrap(), theirs)
    }
}
