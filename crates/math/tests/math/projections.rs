use std::f32::consts::FRAC_PI_2;

use throng_math::projection::{dimetric, isometric, orthographic, perspective, stereo, trimetric};
use throng_math::{Matrix4, Point3, UnitQuaternion, Vector2, Vector3};

#[track_caller]
fn assert_maps(matrix: &Matrix4<f32>, from: [f32; 3], to: [f32; 3]) {
    let mapped = matrix.transform_point(&from.into());
    assert!((mapped - Point3::from(to)).norm() < 1e-5, "{mapped}");
}

/// How the unit axes look to a camera.
fn axes_seen_by(camera: UnitQuaternion<f32>) -> [Vector2<f32>; 3] {
    [0, 1, 2].map(|axis| (camera.inverse() * Vector3::ith(axis, 1.0)).xy())
}

#[test]
fn the_corners_of_the_view_go_to_the_corners_of_clip_space() {
    let cone = perspective(FRAC_PI_2, 2.0, 0.5, 40.0).unwrap();
    assert_maps(&cone, [1.0, 0.5, -0.5], [1.0, 1.0, 1.0]);
    assert_maps(&cone, [-80.0, -40.0, -40.0], [-1.0, -1.0, 0.0]);
    assert_maps(&perspective(FRAC_PI_2, 2.0, 0.5, f32::INFINITY).unwrap(), [0.0, 25.0, -50.0], [0.0, 0.5, 0.01]);

    let slab = orthographic(10.0, 2.0, -5.0, 40.0).unwrap();
    assert_maps(&slab, [10.0, 5.0, 5.0], [1.0, 1.0, 1.0]);
    assert_maps(&slab, [-10.0, -5.0, -40.0], [-1.0, -1.0, 0.0]);
}

#[test]
fn arguments_out_of_range_give_nothing() {
    for [fov, aspect, near, far] in
        [[0.0, 1.0, 1.0, 2.0], [4.0, 1.0, 1.0, 2.0], [1.0, f32::NAN, 1.0, 2.0], [1.0, 1.0, 2.0, 2.0]]
    {
        assert_eq!(perspective(fov, aspect, near, far), None);
    }
    assert_eq!(orthographic(1.0, 1.0, 0.0, f32::INFINITY), None);
    assert_eq!(stereo(&Matrix4::identity(), 0.06, 0.0), None);
    assert_eq!([trimetric(Vector3::new(1.0, 0.5, 0.5)), trimetric(Vector3::zeros())], [None, None]);
}

#[test]
fn isometric_axes_are_equal_and_120_degrees_apart() {
    let axes = axes_seen_by(isometric());
    for (axis, next) in axes.iter().zip(axes.iter().cycle().skip(1)) {
        assert!((axis.norm_squared() - 2.0 / 3.0).abs() < 1e-6 && (axis.angle(next).to_degrees() - 120.0).abs() < 1e-3);
    }
}

#[test]
fn dimetric_ground_lines_run_two_across_for_one_down() {
    let [x, y, z] = axes_seen_by(dimetric());
    assert!((x.x / x.y + 2.0).abs() < 1e-5 && (z.x / z.y - 2.0).abs() < 1e-5);
    assert!(y.x.abs() < 1e-6 && y.y > 0.0);
}

#[test]
fn trimetric_axes_have_the_proportions_asked_for() {
    let [x, y, z] = axes_seen_by(trimetric(Vector3::new(0.9, 1.0, 0.6)).unwrap());
    assert!((x.norm() / y.norm() - 0.9).abs() < 1e-5 && (z.norm() / y.norm() - 0.6).abs() < 1e-5);
    assert!(y.x.abs() < 1e-6 && y.y > 0.0);
}

#[test]
fn stereo_disparity_is_that_of_two_eyes_behind_a_window() {
    // The window is 4 m wide and 2 m away, so a unit of clip space is 2 m.
    let eyes = stereo(&perspective(FRAC_PI_2, 1.0, 0.1, 100.0).unwrap(), 0.06, 2.0).unwrap();
    for (distance, on_the_window) in [(1.0, -0.06), (2.0, 0.0), (6.0, 0.04)] {
        let [left, right] = eyes.map(|eye| eye.transform_point(&Point3::new(0.4, 0.3, -distance)));
        assert!(((right.x - left.x) * 2.0 - on_the_window).abs() < 1e-6);
        assert_eq!((left.y, left.z), (right.y, right.z));
    }
}
