use throng_math::{Aabb, Affine, Point3, Vector3};
use throng_model::{Material, Mesh};
use throng_render::{Batch, Camera, Instance, Purpose, Stereo, StereoLayout};

use crate::characters::puppet;
use crate::studio::*;

fn silver(color: [f32; 3]) -> Material {
    let mut silver = paint(color);
    (silver.mirror, silver.metallic, silver.roughness) = (true, 1.0, 0.0);
    silver
}

/// A square behind the camera that faces its back.
fn behind(x: f32, y: f32, side: f32) -> Mesh {
    rectangle(Point3::new(x, y, 16.0), -Vector3::x() * side / 2.0, Vector3::y() * side / 2.0)
}

#[test]
fn an_image_is_as_far_behind_the_glass_as_its_object_is_before_it() {
    let Some(mut renderer) = renderer() else { return };
    // The image is 64 m away, where two metres are a pixel. What is behind the glass must not show in it.
    let glass = (square([0.0, 0.0, -24.0], 36.0), silver([1.0, 0.5, 1.0]));
    let props = [glass, (behind(20.0, 8.0, 8.0), paint(WHITE)), (square([0.0, 0.0, -30.0], 20.0), paint(RED))];
    renderer.set_level(&level(props, vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame());
    assert_eq!(outline(&picture), Some([8, 2, 12, 6]));
    assert_color(&picture, [10, 4], [1.0, 0.5, 1.0]);

    let mut panelled = frame();
    panelled.view = panelled.view.with_left_covered(10);
    assert_eq!(outline(&shoot(&mut renderer, &panelled)), Some([13, 2, 17, 6]));
    let parallel = frame_of(&Camera::side_on(Point3::new(0.0, 0.0, -99.0), 64.0));
    renderer
        .set_level(&level(
            [(square([0.0, 0.0, -24.0], 60.0), silver(WHITE)), (behind(20.0, 8.0, 8.0), paint(WHITE))],
            vec![],
        ))
        .unwrap();
    assert_eq!(outline(&shoot(&mut renderer, &parallel)), Some([16, 4, 24, 12]));
}

#[test]
fn a_pond_shows_a_wall_upside_down_and_more_brightly_at_a_grazing_angle() {
    let Some(mut renderer) = renderer() else { return };
    let mut water = paint(BLACK);
    (water.mirror, water.specular, water.roughness) = (true, 1.0, 0.0);
    let wall = [(square([0.0, 4.0, STAGE], 16.0), paint(RED)), (square([0.0, 20.0, STAGE], 16.0), paint(GREEN))];
    renderer.set_level(&level(wall.into_iter().chain([(floor([0.0, -4.0, 0.0], 200.0), water)]), vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame());
    for (y, color) in [(-6, RED), (-20, RED), (-21, GREEN), (-32, GREEN)] {
        let away = 1.0 + Vector3::new(0.5, y as f32 + 0.5, STAGE).normalize().y;
        let schlick = 0.04 + 0.96 * away * away * away * away * away;
        assert_color(&picture, [0, y], color.map(|channel| channel * schlick));
    }
}

#[test]
fn characters_are_culled_from_the_mirrored_eye_and_through_the_glass() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, -24.0], 18.0), silver(WHITE))], vec![])).unwrap();
    let id = renderer.add_character(&puppet([(behind(0.0, 0.0, 8.0), paint(WHITE))], 1)).unwrap();
    let views = renderer.view_planner().views(&frame());
    let seen_at = |x| views.seeing(&Aabb::around([Point3::new(x, 0.0, 16.0)]).grown(4.0));
    assert!(!seen_at(16.0).is_direct() && seen_at(40.0).is_nowhere());

    let instances = [Instance::new(Affine::standing(Point3::new(16.0, 0.0, 0.0), 0.0, 1.0)).with_seen(seen_at(16.0))];
    let picture = shoot(&mut renderer, &frame().with_batches(&[Batch::new(id, &instances, &[Affine::IDENTITY])]));
    assert_eq!(outline(&picture), Some([6, -2, 10, 2]));
}

#[test]
fn each_eye_has_its_own_image_of_each_mirror_in_view() {
    let Some(mut renderer) = renderer() else { return };
    let mirrors = [square([-9.0, 0.0, -24.0], 16.0), square([9.0, 0.0, -30.0], 16.0), behind(0.0, 0.0, 9.0)];
    let chunks = renderer.set_level(&level(mirrors.map(|mesh| (mesh, silver(WHITE))), vec![])).unwrap();
    let stereo = frame_of(&Camera::default().with_stereo(Stereo::new(1.0, 9.0, StereoLayout::Anaglyph)));
    let hidden: Vec<_> = chunks.iter().map(|chunk| chunk.bounds.min.x > 0.0).collect();
    for (frame, count) in [(frame(), 2), (stereo, 4), (frame().with_hidden_chunks(&hidden), 1)] {
        let views = renderer.view_planner().views(&frame);
        assert_eq!(views.iter().filter(|(purpose, _)| *purpose == Purpose::Reflection).count(), count);
        assert!(renderer.capture(&frame).unwrap().1.other_draw_calls > count);
    }
}
