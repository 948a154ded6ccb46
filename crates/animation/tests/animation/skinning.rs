use throng_animation::skinning::{self, DualTransform, Envelope, Envelopes};
use throng_animation::{Skin, SkinBounds};
use throng_math::{Affine, Matrix3, Point3, Rng, Vector3, scalar};

use crate::reference::{difference, posed};
use crate::rigs::*;

fn shifted(x: f32) -> Affine {
    Affine::new(Matrix3::identity(), Vector3::x() * x)
}

fn dual_blend(palette: &[Affine], influences: &[(usize, f32)]) -> Affine {
    let palette: Vec<DualTransform> = palette.iter().map(|&matrix| matrix.into()).collect();
    skinning::dual_quaternion_blend(&palette, influences.iter().copied())
}

#[test]
fn weights_past_the_fourth_count_and_need_not_sum_to_one() {
    let palette = [0, 1, 2, 3, 4, 5, 6, 7].map(|entry| shifted(entry as f32));
    let influences = [0, 1, 2, 3, 4, 5, 6, 7].map(|entry| (entry, 0.5));
    let both = [skinning::linear_blend(&palette, influences), dual_blend(&palette, &influences)];
    assert!(difference(&both, &[shifted(3.5); 2]) < 1e-6);
    assert_eq!([skinning::linear_blend(&palette, [(99, 0.0)]), dual_blend(&palette, &[])], [Affine::IDENTITY; 2]);
}

#[test]
fn a_twisted_limb_pinches_under_linear_blending_and_not_under_dual_quaternions() {
    let pivot = Vector3::new(2.0, 1.0, 0.0);
    let about_pivot = |angle| Affine::new(about_z(angle).to_rotation_matrix().into(), pivot - about_z(angle) * pivot);
    let (vertex, halfway) = (Point3::from(pivot + Vector3::x()), [(0, 0.5), (1, 0.5)]);
    for (from, twist) in [(0.0, 1.0), (0.0, 3.0), (2.5, 2.0), (-2.0, -2.8)] {
        let palette = [about_pivot(from), about_pivot(from + twist)];
        let radius = (skinning::linear_blend(&palette, halfway).transform_point(vertex) - pivot).coords.norm();
        assert!((radius - scalar::cos(twist / 2.0)).abs() < 1e-5);
        assert!(difference(&[dual_blend(&palette, &halfway)], &[about_pivot(from + twist / 2.0)]) < 1e-5);
    }
}

#[test]
fn dual_quaternions_keep_scale_shear_mirrors_and_collapse() {
    let rng = &mut Rng::new(1);
    let mut maps = random_skeleton(rng, 50, 1.0).rest_matrices();
    maps.extend([0.0, 0.01, 100.0].map(|scale| Affine::standing(Point3::new(1.0, 2.0, 3.0), 1.0, scale)));
    maps.push(Affine::new(Matrix3::from_diagonal(&Vector3::new(1.0, 0.0, 2.0)), Vector3::x()));
    for map in maps {
        assert!(difference(&[dual_blend(&[map, map], &[(0, 0.3), (1, 0.7)])], &[map]) < 1e-4, "{map:?}");
    }
    let small = [0.0, 2.0, 1.0].map(|heading| Affine::standing(Point3::origin(), heading, 0.01));
    assert!(difference(&[dual_blend(&small, &[(0, 0.5), (1, 0.5)])], &small[2..]) < 1e-7);
}

#[test]
fn normals_match_the_inverse_transpose() {
    let rng = &mut Rng::new(2);
    for map in random_skeleton(rng, 50, 1.0).rest_matrices() {
        let normal = random_vector(rng, 1.0).normalize();
        let expected = (map.linear().try_inverse().unwrap().transpose() * normal).normalize();
        assert!((skinning::transform_normal(&map, normal) - expected).norm() < 1e-5);
    }
}

#[test]
fn morph_targets_add_their_weighted_offsets() {
    let mut vertices = [Point3::origin(), Point3::new(1.0, 1.0, 1.0)];
    skinning::morph(&mut vertices, [&[Vector3::x(); 2][..], &[Vector3::y()], &[Vector3::z(); 2]], &[0.5, -2.0]);
    assert_eq!(vertices, [Point3::new(0.5, -2.0, 0.0), Point3::new(1.5, 1.0, 1.0)]);
}

#[test]
fn culling_bounds_follow_the_pose() {
    let rng = &mut Rng::new(3);
    let skeleton = random_skeleton(rng, 12, 4.0);
    let ([clip], skin) = (random_clips(rng, &skeleton), Skin::bound_at_rest(&skeleton).unwrap());
    let mut vertex = || (Point3::from(random_vector(rng, 1.0)), [(); 3].map(|()| (rng.below(12) as usize, rng.unit())));
    let vertices = [(); 200].map(|()| vertex());
    let mut bounds = SkinBounds::new(&skin);
    vertices.iter().for_each(|&(position, influences)| bounds.include(position, influences));

    let mut palette = [Affine::IDENTITY; 12];
    for time in [0.0, 1.0, 2.0, 3.0] {
        skin.palette(&posed(&clip, time), &mut palette);
        let posed = bounds.posed(&palette).grown(1e-5);
        assert!(
            vertices.iter().all(|&(at, by)| posed.contains(skinning::linear_blend(&palette, by).transform_point(at)))
        );
    }
}

#[test]
fn envelopes_share_a_joint_evenly_and_leave_no_vertex_behind() {
    let on_axis = |x: f32| Point3::new(x, 0.0, 0.0);
    let bone = |entry: usize| Envelope {
        entry,
        ends: [0.0, 1.0].map(|end| on_axis(entry as f32 + end)),
        radius: 0.1,
        falloff: 0.2,
    };
    let envelopes = Envelopes::new(vec![bone(0), bone(1)]).unwrap();
    assert_eq!(envelopes.influences(Point3::new(1.0, 0.2, 0.0)), [(0, 0.5), (1, 0.5)]);
    assert_eq!(envelopes.influences(on_axis(0.5)), [(0, 1.0)]);
    assert_eq!(envelopes.influences(on_axis(40.0)), [(1, 1.0)]);
    let [(1, near), (0, far)] = envelopes.influences(on_axis(1.2))[..] else { panic!("both bones have a say") };
    assert!((near - 2.0 / 3.0).abs() < 1e-5 && (far - 1.0 / 3.0).abs() < 1e-5);

    let crowded = Envelopes::new((0..12).map(|entry| Envelope { entry, ..bone(0) }).collect()).unwrap();
    assert_eq!(crowded.influences(on_axis(0.5)), (0..8).map(|entry| (entry, 0.125)).collect::<Vec<_>>());
}
