use throng_math::{Affine, Point3, Rng, Vector3, heading};
use throng_model::{Level, Texture};
use throng_render::{Camera, ContactShadow, Frame, RenderError, RenderSettings, Renderer, View};

use crate::studio::*;

/// 4,000 upright squares of many colours and two textures around the origin, on a lattice that survives being moved.
fn forest() -> Level {
    let mut rng = Rng::new(5);
    let tree = |index: usize| {
        let [x, y, z] = [60.0, 5.0, 60.0].map(|reach| (rng.range(-reach..reach) * 64.0).round() / 64.0);
        let mut material = paint([(); 3].map(|()| rng.range(0.1..1.0)));
        (material.texture, material.double_sided) = (Some(index % 2), true);
        (square([x, y, z], 1.0), material)
    };
    level((0..4000).map(tree), vec![Texture::new(1, 1, vec![255; 4]), Texture::new(1, 1, vec![200; 4])])
}

#[test]
fn the_nearer_surface_wins_in_either_order_even_far_away() {
    let Some(mut renderer) = renderer() else { return };
    for distance in [1.0, 5000.0] {
        let near = (square([0.0, 0.0, -distance], distance / 2.0), paint(RED));
        let far = (square([0.0, 0.0, -distance * 1.000_01], distance), paint(GREEN));
        for props in [[near.clone(), far.clone()], [far, near]] {
            renderer.set_level(&level(props, vec![])).unwrap();
            let picture = shoot(&mut renderer, &frame());
            assert_color(&picture, [7, 7], RED);
            assert_color(&picture, [8, 7], GREEN);
            assert_eq!(outline(&picture), Some([-16, -16, 16, 16]));
        }
    }
}

#[test]
fn culling_saves_triangles_and_leaves_the_picture_alone() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&forest()).unwrap();
    let mut rng = Rng::new(6);
    for _ in 0..12 {
        let eye = Point3::new(rng.range(-10.0..10.0), 0.0, rng.range(-10.0..10.0));
        let frame = frame_from(eye, heading::direction(rng.range(-3.0..3.0)));
        let (culled, some) = renderer.capture(&frame).unwrap();
        let (whole, all) = renderer.capture(&frame.with_cull_level(false)).unwrap();
        assert!(culled == whole && outline(&whole).is_some());
        assert!(all.level_triangles == 8000 && some.level_triangles < 5000, "{some:?}");
        // One for depth, one for each texture, and the sky.
        assert_eq!((some.draw_calls, all.draw_calls), (4, 4));
    }
}

#[test]
fn the_chunks_that_are_hidden_are_those_that_were_described() {
    let Some(mut renderer) = renderer() else { return };
    let chunks = renderer.set_level(&forest()).unwrap();
    let hidden: Vec<bool> = chunks.iter().map(|chunk| chunk.bounds.min.x < 0.0).collect();
    let (picture, drawn) = renderer.capture(&frame().with_cull_level(false).with_hidden_chunks(&hidden)).unwrap();
    let shown = chunks.iter().filter(|chunk| chunk.bounds.min.x >= 0.0);
    assert_eq!(drawn.level_triangles, shown.map(|chunk| chunk.triangles.len()).sum());
    assert!(matches!(outline(&picture), Some([left, _, 32, _]) if left >= 0));
}

#[test]
fn a_shadow_falls_with_no_character_over_it() {
    let Some(mut renderer) = renderer() else { return };
    let center = Point3::new(0.0, STAGE, 0.0);
    let ground = rectangle(center, Vector3::x() * 32.0, -Vector3::z() * 32.0);
    renderer.set_level(&level([(ground, paint(WHITE))], vec![])).unwrap();
    let from_above = frame_from(Point3::origin(), -Vector3::y());
    let (picture, drawn) =
        renderer.capture(&from_above.with_contact_shadows(&[ContactShadow::new(center, 8.0)])).unwrap();
    assert!(picture.pixel(32, 32).unwrap()[1] < 190 && drawn.characters == 0);
    assert_color(&picture, [9, 0], WHITE);
    assert!(renderer.capture(&from_above.with_contact_shadows(&[ContactShadow::new(center, f32::NAN)])).is_err());
}

#[test]
fn a_level_five_kilometres_out_looks_as_it_does_at_the_origin() {
    let Some(mut renderer) = renderer() else { return };
    let (direction, far_out) = (Vector3::new(0.3, -0.1, -1.0), Point3::new(5000.0, 0.0, -5000.0));
    let mut forest = forest();
    renderer.set_level(&forest).unwrap();
    let at_home = shoot(&mut renderer, &frame_from(Point3::origin(), direction));

    forest.meshes.iter_mut().for_each(|mesh| mesh.transform(&Affine::standing(far_out, 0.0, 1.0)));
    renderer.set_level(&forest).unwrap();
    assert_eq!(shoot(&mut renderer, &frame_from(far_out, direction)), at_home);
}

#[test]
fn a_picture_does_not_depend_on_the_frames_before_it() {
    let Some(gpu) = gpu() else { return };
    let mut renderer = Renderer::new(&gpu, RenderSettings::default().with_anti_aliasing(true)).unwrap();
    renderer.set_level(&forest()).unwrap();
    let first = shoot(&mut renderer, &frame());
    let behind = View::new(&Camera::looking_at(Point3::origin(), Point3::new(0.0, 0.0, 1.0)), [37, 5]).unwrap();
    assert_eq!(shoot(&mut renderer, &Frame::new(behind)).pixels.len(), 37 * 5 * 4);
    assert_eq!(shoot(&mut renderer, &frame()), first);
}

#[test]
fn anti_aliasing_gives_a_half_covered_pixel_half_the_light() {
    let Some(gpu) = gpu() else { return };
    let mut renderer = Renderer::new(&gpu, RenderSettings::default().with_anti_aliasing(true)).unwrap();
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 17.0), paint(WHITE))], vec![])).unwrap();
    assert_color(&shoot(&mut renderer, &frame()), [8, 0], [0.5; 3]);
}

#[test]
fn an_empty_level_is_sky() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&Level::default()).unwrap();
    let (picture, drawn) = renderer.capture(&frame()).unwrap();
    assert_eq!((outline(&picture), drawn.level_triangles, drawn.draw_calls), (None, 0, 1));
}

#[test]
fn a_broken_level_is_refused_and_the_old_one_stays() {
    let Some(mut renderer) = renderer() else { return };
    let mut wall = level([(square([0.0, 0.0, STAGE], 8.0), paint(RED))], vec![]);
    renderer.set_level(&wall).unwrap();
    wall.meshes[0].triangles.push([0, 1, 9]);
    assert!(matches!(renderer.set_level(&wall), Err(RenderError::Model(_))));
    assert_color(&shoot(&mut renderer, &frame()), [0, 0], RED);
}

#[test]
fn a_picture_too_large_for_the_device_is_an_error() {
    let Some(mut renderer) = renderer() else { return };
    let view = View::new(&Camera::default(), [u32::MAX, 1]).unwrap();
    assert!(matches!(renderer.capture(&Frame::new(view)), Err(RenderError::PictureSize { .. })));
}
