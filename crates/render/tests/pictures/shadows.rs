use throng_math::{Aabb, Affine, Point3, Vector3};
use throng_model::{AlphaMode, Texture};
use throng_render::{Batch, Camera, Environment, Frame, Instance, Purpose};

use crate::characters::puppet;
use crate::studio::*;

/// A floor gets 0.8 of it, and a shadow falls 0.75 m toward -X for each metre of height.
fn high_sun() -> Environment {
    sun_from(Vector3::new(3.0, 4.0, 0.0)).with_shadow_distance(300.0)
}

const LIT: [f32; 3] = [0.8; 3];

/// Straight down on the origin, where a metre is a pixel.
fn from_above<'a>() -> Frame<'a> {
    frame_from(Point3::new(0.0, 32.0, 0.0), -Vector3::y()).with_environment(high_sun())
}

#[track_caller]
fn assert_shadow_spans(picture: &throng_render::Picture, [left, right]: [i32; 2]) {
    for (x, color) in [(left - 1, LIT), (left, BLACK), (right - 1, BLACK), (right, LIT)] {
        assert_color(picture, [x, 0], color);
    }
}

#[test]
fn a_shadow_falls_where_the_sun_points_from_a_roof_that_is_out_of_view_and_hidden() {
    let Some(mut renderer) = renderer() else { return };
    let props = [floor([0.0; 3], 400.0), floor([40.0, 40.0, 0.0], 12.0)].map(|mesh| (mesh, paint(WHITE)));
    let chunks = renderer
        .set_level(&level(
            props.into_iter().zip([false, true]).map(|((mesh, mut paint), is_roof)| {
                paint.emissive[0] = f32::from(is_roof);
                (mesh, paint)
            }),
            vec![],
        ))
        .unwrap();
    let hidden: Vec<_> = chunks.iter().map(|chunk| chunk.bounds.min.y > 1.0).collect();
    assert!(hidden.contains(&true));
    let parallel = frame_of(&Camera::parallel(Point3::origin(), -Vector3::y(), 64.0)).with_environment(high_sun());
    let unshaded = from_above().with_environment(high_sun().with_level_shadows(false));
    assert_color(&shoot(&mut renderer, &unshaded), [10, 0], LIT);
    for frame in [from_above(), from_above().with_hidden_chunks(&hidden)] {
        assert_shadow_spans(&shoot(&mut renderer, &frame), [4, 16]);
    }
    assert_shadow_spans(&shoot(&mut renderer, &parallel), [4, 16]);
    let none = from_above().with_environment(high_sun().with_shadow_distance(0.0));
    assert_color(&shoot(&mut renderer, &none), [10, 0], LIT);
}

#[test]
fn every_cascade_shades_what_is_under_a_roof_and_nothing_else() {
    let Some(mut renderer) = renderer() else { return };
    // A long strip of roof shades x in -2000..0, five kilometres out.
    let origin = Vector3::new(5000.0, 0.0, -5000.0);
    let roof = rectangle(Point3::new(-970.0, 40.0, 0.0) + origin, Vector3::x() * 1000.0, -Vector3::z() * 400.0);
    renderer.set_level(&level([floor(origin.into(), 800.0), roof].map(|mesh| (mesh, paint(WHITE))), vec![])).unwrap();
    let frame = frame_from(Point3::new(0.0, 7.0, 0.0) + origin, -Vector3::z()).with_environment(high_sun());
    assert_eq!(
        renderer.view_planner().views(&frame).iter().filter(|(purpose, _)| *purpose == Purpose::Shadow).count(),
        4
    );
    let picture = shoot(&mut renderer, &frame);
    // From 7 m ahead to 150.
    for [x, y] in (-32..-1).flat_map(|y| (-32..32).map(move |x| [x, y])) {
        assert_color(&picture, [x, y], if x < 0 { BLACK } else { LIT });
    }
}

#[test]
fn sunlight_passes_through_the_holes_of_a_cut_out() {
    let Some(mut renderer) = renderer() else { return };
    let (mut leaves, mut half) = (paint(WHITE), Texture::new(2, 1, vec![255, 255, 255, 255, 0, 0, 0, 0]));
    (leaves.alpha, leaves.texture, half.sampler.pixelated) = (AlphaMode::Mask { cutoff: 0.5 }, Some(0), true);
    let props = [(floor([0.0; 3], 400.0), paint(WHITE)), (floor([40.0, 40.0, 0.0], 12.0), leaves)];
    renderer.set_level(&level(props, vec![half])).unwrap();
    assert_shadow_spans(&shoot(&mut renderer, &from_above()), [4, 10]);
}

#[test]
fn a_character_out_of_view_is_seen_by_the_sun_only_if_its_shadow_can_show() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(floor([0.0; 3], 400.0), paint(WHITE))], vec![])).unwrap();
    let bird = renderer.add_character(&puppet([(floor([0.0; 3], 12.0), paint(WHITE))], 1)).unwrap();
    let views = renderer.view_planner().views(&from_above());
    let seen_at = |x| views.seeing(&Aabb::around([Point3::new(x, 40.0, 0.0)]).grown(6.0));
    assert!(!seen_at(40.0).is_direct() && seen_at(-60.0).is_nowhere());

    let joints = [Affine::standing(Point3::new(0.0, 40.0, 0.0), 0.0, 1.0)];
    let instances = [Instance::new(Affine::standing(Point3::new(40.0, 0.0, 0.0), 0.0, 1.0)).with_seen(seen_at(40.0))];
    let (picture, drawn) =
        renderer.capture(&from_above().with_batches(&[Batch::new(bird, &instances, &joints)])).unwrap();
    assert_shadow_spans(&picture, [4, 16]);
    assert_eq!(drawn.characters, 0);
}
