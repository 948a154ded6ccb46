//! Solvers are judged by forward kinematics of the poses that they leave.

mod aim;
mod chain;
mod two_bone;

use throng_animation::{Joint, Pose, Skeleton};
use throng_math::{Affine, Point3, Rng, Transform, Vector3};

use crate::rigs::random_rotation;

/// Joints with these parents and places in model space, but whose own axes, units and handedness are arbitrary.
fn awkward_rig(rng: &mut Rng, joints: &[(Option<usize>, [f32; 3])]) -> Skeleton {
    let mut matrices: Vec<Affine> = Vec::new();
    let mut built = Vec::new();
    for &(parent, place) in joints {
        let above = parent.map_or(Affine::IDENTITY, |parent| matrices[parent]);
        let rest = Transform {
            translation: above.inverse().unwrap().transform_point(place.into()).coords,
            rotation: random_rotation(rng),
            scale: Vector3::new(if rng.chance(0.3) { -1.0 } else { 1.0 }, 1.0, 1.0) * rng.range(0.5..2.0),
        };
        matrices.push(above * rest.to_affine());
        built.push(Joint { name: String::new(), parent, rest });
    }
    Skeleton::new(built).unwrap()
}

/// Where a joint now points a direction that it had in model space at rest.
fn carried(pose: &Pose, joint: usize, direction: Vector3<f32>) -> Vector3<f32> {
    let from_rest = pose.skeleton().rest_matrices()[joint].inverse().unwrap();
    (pose.model_matrix(joint) * from_rest).transform_vector(direction).normalize()
}

fn random_direction(rng: &mut Rng) -> Vector3<f32> {
    random_rotation(rng) * (random_rotation(rng) * Vector3::x())
}

const NOWHERE: Point3<f32> = Point3::new(f32::NAN, 0.0, 0.0);
