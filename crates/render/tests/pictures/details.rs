//! Detail levels and impostors.

use std::f32::consts::FRAC_PI_2;

use throng_math::{Affine, Point3, Vector3};
use throng_model::{Character, DetailLevel, Mesh};
use throng_render::{Batch, Camera, Impostor, Instance, RenderSettings, Renderer};

use crate::characters::{puppet, shift};
use crate::studio::*;

/// A square whose coarse level is one of its triangles. At 0.75 pixels, that is used from 42.7 m.
fn halving(middle: [f32; 3]) -> Mesh {
    let mut mesh = square(middle, 16.0);
    mesh.detail_levels = vec![DetailLevel { triangles: vec![mesh.triangles[0]], error: 1.0 }];
    mesh
}

#[test]
fn a_detail_level_is_used_once_its_error_is_too_small_to_see() {
    let Some(mut renderer) = renderer() else { return };
    let id = renderer.add_character(&puppet([(halving([0.0; 3]), paint(WHITE))], 1)).unwrap();
    for (z, scale, triangles) in [(-42.0, 1.0, 2), (-44.0, 1.0, 1), (-84.0, 2.0, 2)] {
        let instances = [Instance::new(Affine::standing(Point3::new(0.0, 0.0, z), 0.0, scale))];
        let (picture, drawn) =
            renderer.capture(&frame().with_batches(&[Batch::new(id, &instances, &[Affine::IDENTITY])])).unwrap();
        assert_eq!(drawn.character_triangles, triangles);
        assert_color(&picture, [-4, 3], if triangles == 2 { WHITE } else { BLACK });
    }

    let terrain =
        level([halving([0.0, 0.0, -42.0]), halving([0.0, 0.0, -44.0])].map(|mesh| (mesh, paint(WHITE))), vec![]);
    let mut exact = Renderer::new(renderer.gpu(), RenderSettings::default().with_full_detail(true)).unwrap();
    for (renderer, triangles) in [(&mut renderer, 3), (&mut exact, 4)] {
        renderer.set_level(&terrain).unwrap();
        assert_eq!(renderer.capture(&frame()).unwrap().1.level_triangles, triangles);
    }
}

/// A box with no bottom: tinted in front, green on its left, and blue behind and on its right.
fn booth() -> Character {
    let side =
        |normal: Vector3<f32>| rectangle((normal * 5.0).into(), Vector3::y().cross(&normal) * 5.0, Vector3::y() * 5.0);
    let mut cloth = paint(WHITE);
    cloth.tinted = true;
    let colored = [(Vector3::x(), GREEN), (-Vector3::z(), BLUE), (-Vector3::x(), BLUE)];
    let sides = colored.map(|(normal, color)| (side(normal), paint(color)));
    puppet(sides.into_iter().chain([(side(Vector3::z()), cloth), (floor([0.0, 5.0, 0.0], 10.0), paint(WHITE))]), 1)
}

#[test]
fn an_impostor_looks_like_its_mesh_in_any_pose_heading_tint_and_light() {
    let Some(mut renderer) = renderer() else { return };
    let poses = [shift(0.0, -3.0), shift(0.0, 3.0)];
    let id = renderer.add_character_with_impostors(&booth(), &poses).unwrap();
    let light = plain_light().with_ambient([0.2; 3], [0.2; 3]).with_sun(Vector3::new(0.3, 0.8, 0.5), [0.7; 3]);
    for (pose, heading, height) in
        [(0, 0.0, 0.0), (1, 0.0, 0.0), (0, -FRAC_PI_2, 0.0), (1, FRAC_PI_2 * 2.0, 0.0), (0, 0.0, 1.12)]
    {
        let frame = frame_of(&Camera::parallel(Point3::origin(), -Vector3::new(0.0, height, 1.0), 64.0))
            .with_environment(light);
        let instance = Instance::new(Affine::standing(Point3::new(9.0, 0.0, 0.0), heading, 1.2)).with_tint(RED);
        let mesh = shoot(&mut renderer, &frame.with_batches(&[Batch::new(id, &[instance], &poses[pose..=pose])]));
        let impostors = [Impostor::new(instance, pose)];
        let (card, drawn) =
            renderer.capture(&frame.with_batches(&[Batch::new(id, &[], &[]).with_impostors(&impostors)])).unwrap();
        assert_eq!((drawn.characters, drawn.impostors, drawn.character_triangles), (1, 1, 0));

        let [edges, expected] = [&card, &mesh].map(|picture| outline(picture).unwrap());
        assert!(
            edges.iter().zip(expected).all(|(edge, expected)| edge.abs_diff(expected) <= 1),
            "{edges:?} {expected:?}"
        );
        for y in [expected[1] + 2, expected[3] - 3].map(|up| (31 - up) as u32) {
            let [color, expected] = [&card, &mesh].map(|picture| picture.pixel(41, y).unwrap());
            assert!(color.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4), "{color:?} {expected:?}");
        }
    }
}

#[test]
fn impostors_cast_shadows_and_take_one_draw_call() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(floor([0.0; 3], 400.0), paint(WHITE))], vec![])).unwrap();
    let id = renderer.add_character_with_impostors(&booth(), &[Affine::IDENTITY]).unwrap();
    let impostor = |z| Impostor::new(Instance::new(Affine::standing(Point3::new(40.0, 40.0, z), 0.0, 1.0)), 0);
    let impostors = [-20.0, 0.0, 20.0].map(impostor);
    let sun = sun_from(Vector3::new(3.0, 4.0, 0.0)).with_shadow_distance(300.0);
    let frame = frame_from(Point3::new(0.0, 32.0, 0.0), -Vector3::y()).with_environment(sun);
    let (picture, drawn) =
        renderer.capture(&frame.with_batches(&[Batch::new(id, &[], &[]).with_impostors(&impostors)])).unwrap();
    for (y, color) in [(-20, BLACK), (-10, [0.8; 3]), (0, BLACK), (20, BLACK)] {
        assert_color(&picture, [10, y], color);
    }
    // With the level's two and the sky's.
    assert_eq!(drawn.draw_calls, 4);
}

#[test]
fn a_wall_hides_the_legs_of_an_impostor_behind_it_from_above() {
    let Some(mut renderer) = renderer() else { return };
    let pole = rectangle(Point3::origin(), Vector3::x() * 3.0, Vector3::y() * 10.0);
    let id = renderer.add_character_with_impostors(&puppet([(pole, paint(RED))], 1), &[Affine::IDENTITY]).unwrap();
    renderer.set_level(&level([(square([0.0, -14.0, 4.0], 28.0), paint(GREEN))], vec![])).unwrap();
    let frame = frame_of(&Camera::parallel(Point3::origin(), -Vector3::new(0.0, 0.6, 0.8), 64.0));
    let impostors = [Impostor::new(Instance::new(Affine::IDENTITY), 0)];
    let picture = shoot(&mut renderer, &frame.with_batches(&[Batch::new(id, &[], &[]).with_impostors(&impostors)]));
    assert_color(&picture, [0, 3], RED);
    assert_color(&picture, [0, -6], GREEN);
}

#[test]
fn an_impostor_needs_a_pose_that_was_filmed() {
    let Some(mut renderer) = renderer() else { return };
    let two_joints = puppet([(square([0.0; 3], 1.0), paint(WHITE))], 2);
    for palettes in [&[][..], &[Affine::IDENTITY; 3], &[shift(f32::NAN, 0.0); 2]] {
        assert!(
            renderer.add_character_with_impostors(&two_joints, palettes).unwrap_err().to_string().contains("poses")
        );
    }
    let filmed = renderer.add_character_with_impostors(&two_joints, &[Affine::IDENTITY; 2]).unwrap();
    for (id, pose) in [(filmed, 1), (renderer.add_character(&two_joints).unwrap(), 0)] {
        let impostors = [Impostor::new(Instance::new(Affine::IDENTITY), pose)];
        let outcome = renderer.capture(&frame().with_batches(&[Batch::new(id, &[], &[]).with_impostors(&impostors)]));
        assert!(outcome.unwrap_err().to_string().contains("filmed"));
    }
}
