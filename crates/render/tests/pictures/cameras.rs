use std::f32::consts::FRAC_PI_2;

use throng_math::{Point3, Rng, Vector3};
use throng_render::{Camera, Frame, Projection, RenderError, Stereo, StereoLayout, View};

use crate::studio::*;

fn two_eyes(layout: StereoLayout) -> Camera {
    Camera::default().with_field_of_view(FRAC_PI_2).with_stereo(Stereo::new(8.0, 32.0, layout))
}

#[test]
fn a_parallel_view_shows_one_size_at_any_depth_and_the_nearer_in_front() {
    let Some(mut renderer) = renderer() else { return };
    // The red one is behind the eye.
    let squares = [(square([0.0, 0.0, 900.0], 8.0), paint(RED)), (square([4.0, 0.0, -900.0], 8.0), paint(GREEN))];
    renderer.set_level(&level(squares, vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame_of(&Camera::side_on(Point3::origin(), 32.0)));
    assert_eq!(outline(&picture), Some([-8, -8, 16, 8]));
    assert_color(&picture, [7, 0], RED);
}

#[test]
fn a_parallel_view_of_kilometres_still_holds_its_target() {
    let view = View::new(&Camera::isometric(Point3::origin(), 9000.0), [64, 64]).unwrap();
    assert!(view.frustum().intersects_sphere(Point3::new(-900.0, 0.0, -900.0), 0.0));
}

#[test]
fn a_square_of_ground_is_a_diamond_of_the_textbook_proportions() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(floor([0.0; 3], 40.0), paint(WHITE))], vec![])).unwrap();
    for (camera, ratio) in
        [(Camera::isometric(Point3::origin(), 64.0), 3_f32.sqrt()), (Camera::dimetric(Point3::origin(), 64.0), 2.0)]
    {
        let [_, _, right, top] = outline(&shoot(&mut renderer, &frame_of(&camera))).unwrap().map(|edge| edge as f32);
        let half_diagonal = 20.0 * 2_f32.sqrt();
        assert!((right - half_diagonal).abs() < 1.5 && (top - half_diagonal / ratio).abs() < 1.0, "{right} {top}");
    }

    let lengths = Vector3::new(0.9, 0.8, 0.6);
    let view = View::new(&Camera::trimetric(Point3::origin(), 2.0, lengths).unwrap(), [2, 2]).unwrap();
    let ends = [0, 1, 2].map(|axis| view.project(Vector3::ith(axis, 1.0).into()).unwrap());
    let seen = Vector3::from(ends.map(|[x, y]| Vector3::new(x - 1.0, y - 1.0, 0.0).norm()));
    assert!((seen.normalize() - lengths.normalize()).norm() < 1e-4, "{seen}");
}

#[test]
fn disparity_is_nothing_at_the_convergence_and_crossed_before_it() {
    let Some(mut renderer) = renderer() else { return };
    let view = View::new(&two_eyes(StereoLayout::SideBySide), [128, 64]).unwrap();
    // The focal length times the separation, times the difference of the inverse distances.
    for (distance, disparity) in [(32.0, 0.0), (16.0, 8.0), (64.0, -4.0)] {
        renderer.set_level(&level([(square([0.0, 0.0, -distance], distance / 8.0), paint(WHITE))], vec![])).unwrap();
        let picture = shoot(&mut renderer, &Frame::new(view).with_environment(plain_light()));
        let lit: Vec<f32> = (0..128).filter(|&x| picture.pixel(x, 31) != Some([0; 3])).map(|x| x as f32).collect();
        let expected =
            [32.0 + disparity / 2.0, 96.0 - disparity / 2.0].map(|middle| [-2.0, -1.0, 0.0, 1.0].map(|x| middle + x));
        assert_eq!(lit, expected.as_flattened());
    }
}

#[test]
fn an_anaglyph_has_the_left_eye_in_red_and_the_right_in_cyan() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, -16.0], 6.0), paint(WHITE))], vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame_of(&two_eyes(StereoLayout::Anaglyph)));
    assert_color(&picture, [6, 0], RED);
    assert_color(&picture, [0, 0], WHITE);
    assert_color(&picture, [-6, 0], [0.0, 1.0, 1.0]);
}

#[test]
fn culling_spares_triangles_and_changes_no_pixel_for_any_camera() {
    let Some(mut renderer) = renderer() else { return };
    let mut rng = Rng::new(6);
    let speck = |_| (square([(); 3].map(|()| rng.range(-90.0..90.0)), 3.0), paint([rng.range(0.1..1.0), 0.5, 0.5]));
    renderer.set_level(&level((0..4000).map(speck), vec![])).unwrap();
    let middle = Point3::origin();
    let trimetric = Camera::trimetric(middle, 40.0, Vector3::new(0.9, 0.8, 0.6)).unwrap();
    let parallel =
        [Camera::isometric(middle, 40.0), Camera::dimetric(middle, 40.0), trimetric, Camera::side_on(middle, 40.0)];
    for camera in parallel.into_iter().chain([StereoLayout::SideBySide, StereoLayout::Anaglyph].map(two_eyes)) {
        let [(culled, few), (whole, all)] =
            [true, false].map(|culls| renderer.capture(&frame_of(&camera).with_cull_level(culls)).unwrap());
        assert!(culled == whole && outline(&culled).is_some(), "{camera:?}");
        assert!(few.level_triangles < all.level_triangles / 2, "{camera:?}");
    }
}

#[test]
fn the_frustum_of_two_eyes_holds_what_either_sees() {
    let (view, mut rng) =
        (View::new(&two_eyes(StereoLayout::Anaglyph), [64, 64]).unwrap().with_left_covered(20), Rng::new(1));
    let points = (0..4000).map(|_| Point3::from([(); 3].map(|()| rng.range(-60.0..60.0))));
    let seen: Vec<_> =
        points.filter(|&point| view.eyes().any(|eye| eye.frustum().intersects_sphere(point, 0.0))).collect();
    assert!(seen.len() > 400 && seen.iter().all(|&point| view.frustum().intersects_sphere(point, 0.0)));
}

#[test]
fn two_eyes_need_a_perspective() {
    let camera = two_eyes(StereoLayout::Anaglyph).with_projection(Projection::PARALLEL);
    assert!(matches!(View::new(&camera, [8, 8]), Err(RenderError::Invalid(cause)) if cause.contains("stereo")));
}
