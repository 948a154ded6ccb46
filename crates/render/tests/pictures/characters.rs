use throng_animation::{Joint, Skeleton, Skin};
use throng_math::{Affine, Matrix3, Point3, Vector3};
use throng_model::{Character, Influences, Material, Mesh, MorphTarget};
use throng_render::{Batch, ContactShadow, Instance, RenderError};

use crate::studio::*;

/// A character whose parts follow the first of its joints, unless they say otherwise.
pub(crate) fn puppet(parts: impl IntoIterator<Item = (Mesh, Material)>, joint_count: usize) -> Character {
    let (mut meshes, materials) = unzip(parts);
    for mesh in &mut meshes {
        mesh.influences.resize(mesh.positions.len(), Influences::rigid(0));
    }

    let skeleton = Skeleton::new(vec![Joint::default(); joint_count]).unwrap();
    let skin = Skin::bound_at_rest(&skeleton).unwrap();
    Character::new(skeleton, skin, Vec::new(), meshes, materials, Vec::new())
}

pub(crate) fn shift(x: f32, y: f32) -> Affine {
    Affine::new(Matrix3::identity(), Vector3::new(x, y, 0.0))
}

pub(crate) fn on_stage(x: f32, y: f32) -> Instance {
    Instance::new(Affine::standing(Point3::new(x, y, STAGE), 0.0, 1.0))
}

fn stretch(factors: [f32; 3]) -> Affine {
    Affine::new(Matrix3::from_diagonal(&factors.into()), Vector3::zeros())
}

#[test]
fn a_vertex_lands_at_the_weighted_mean_of_up_to_eight_of_three_hundred_joints() {
    let Some(mut renderer) = renderer() else { return };
    for count in 1..=8 {
        let mut card = square([0.0; 3], 4.0);
        card.influences = vec![Influences::new((300 - count..300).map(|joint| (joint, 1.0))).unwrap(); 4];
        let id = renderer.add_character(&puppet([(card, paint(WHITE))], 300)).unwrap();
        // Each of its joints adds two pixels to the mean, and any other would throw it out of the picture.
        let mut joints = vec![shift(1000.0, 0.0); 300];
        joints[300 - usize::from(count)..].fill(shift(2.0 * f32::from(count), -3.0));
        let picture = shoot(&mut renderer, &frame().with_batches(&[Batch::new(id, &[on_stage(0.0, 10.0)], &joints)]));
        let x = 2 * i32::from(count);
        assert_eq!(outline(&picture), Some([x - 2, 5, x + 2, 9]), "{count} joints");
    }
}

#[test]
fn each_instance_of_each_kind_has_its_own_pose_place_and_tint() {
    let Some(mut renderer) = renderer() else { return };
    let mut cloth = paint([0.5; 3]);
    cloth.tinted = true;
    let clothed = [(square([0.0; 3], 4.0), cloth), (square([0.0, 4.0, 0.0], 4.0), paint(WHITE))];
    let clothed = renderer.add_character(&puppet(clothed, 2)).unwrap();
    let plain = renderer.add_character(&puppet([(square([0.0; 3], 4.0), paint(GREEN))], 1)).unwrap();

    let instances = [on_stage(-20.0, 0.0).with_tint(RED), on_stage(0.0, 0.0).with_tint(BLUE), on_stage(20.0, 0.0)];
    let joints = [10.0, 99.0, -10.0, 99.0, 20.0].map(|y| shift(0.0, y));
    let batches =
        [Batch::new(clothed, &instances[..2], &joints[..4]), Batch::new(plain, &instances[2..], &joints[4..])];
    let (picture, drawn) = renderer.capture(&frame().with_batches(&batches)).unwrap();
    assert_color(&picture, [-20, 10], [0.5, 0.0, 0.0]);
    assert_color(&picture, [-20, 14], WHITE);
    assert_color(&picture, [0, -10], [0.0, 0.0, 0.5]);
    assert_color(&picture, [20, 20], GREEN);
    // Plain colours merge, so there is one for each kind, and the sky.
    assert_eq!((drawn.characters, drawn.draw_calls), (3, 3));
}

#[test]
fn draw_calls_do_not_grow_with_the_crowd() {
    let Some(mut renderer) = renderer() else { return };
    let id = renderer.add_character(&puppet([(square([0.0; 3], 1.0), paint(WHITE))], 1)).unwrap();
    for count in [1, 4096] {
        let place = |index: usize| on_stage((index % 64) as f32 - 31.5, (index / 64) as f32 - 31.5);
        let instances: Vec<_> = (0..count).map(place).collect();
        let shadows = vec![ContactShadow::new(Point3::new(0.0, -9.0, STAGE), 0.5); count];
        let joints = vec![Affine::IDENTITY; count];
        let batches = [Batch::new(id, &instances, &joints)];
        let (picture, drawn) =
            renderer.capture(&frame().with_batches(&batches).with_contact_shadows(&shadows)).unwrap();
        assert_eq!(picture.pixels.chunks(4).filter(|pixel| pixel[0] == 255).count(), count);
        assert_eq!((drawn.characters, drawn.draw_calls), (count, 3));
    }
}

#[test]
fn a_mirrored_part_keeps_its_front_and_its_light() {
    let Some(mut renderer) = renderer() else { return };
    let turned_away = rectangle(Point3::new(0.0, 10.0, 0.0), -Vector3::x() * 2.0, Vector3::y() * 2.0);
    let parts = [square([10.0, 0.0, 0.0], 4.0), turned_away].map(|mesh| (mesh, paint(WHITE)));
    let id = renderer.add_character(&puppet(parts, 1)).unwrap();
    let (same, mirror) = (Affine::IDENTITY, stretch([-1.0, 1.0, 1.0]));
    for (joint, placement, x) in [(same, same, 10), (mirror, same, -10), (same, mirror, -10), (mirror, mirror, 10)] {
        let (instances, joints) = ([Instance::new(on_stage(0.0, 0.0).placement * placement)], [joint]);
        let batches = [Batch::new(id, &instances, &joints)];
        let picture = shoot(&mut renderer, &frame().with_batches(&batches).with_environment(sun_from(Vector3::z())));
        assert_eq!(outline(&picture), Some([x - 2, -2, x + 2, 2]));
        assert_color(&picture, [x, 0], WHITE);
    }
}

#[test]
fn a_part_that_rests_mirrored_is_wound_as_it_is_shown() {
    let Some(mut renderer) = renderer() else { return };
    let (mut left_glove, mirror) = (square([10.0, 0.0, 0.0], 4.0), stretch([-1.0, 1.0, 1.0]));
    left_glove.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    let mut character = puppet([(left_glove, paint(WHITE))], 1);
    character.skin = Skin::new(&character.skeleton, [(0, mirror)]).unwrap();
    let id = renderer.add_character(&character).unwrap();
    let (instances, joints) = ([on_stage(0.0, 0.0)], [mirror]);
    let batches = [Batch::new(id, &instances, &joints)];
    let picture = shoot(&mut renderer, &frame().with_batches(&batches).with_environment(sun_from(Vector3::z())));
    assert_color(&picture, [-10, 0], WHITE);
}

#[test]
fn a_stretched_slope_is_lit_by_its_true_normal() {
    let Some(mut renderer) = renderer() else { return };
    let slope = rectangle(Point3::origin(), Vector3::x() * 4.0, Vector3::new(0.0, 1.0, -1.0));
    let id = renderer.add_character(&puppet([(slope, paint(WHITE))], 1)).unwrap();
    // It now rises 4 in 3, so its normal is (0, 0.6, 0.8).
    let (instances, joints) = ([on_stage(0.0, 0.0)], [stretch([1.0, 4.0, 3.0])]);
    let batches = [Batch::new(id, &instances, &joints)];
    let picture = shoot(&mut renderer, &frame().with_batches(&batches).with_environment(sun_from(Vector3::y())));
    assert_color(&picture, [0, 0], [0.6; 3]);
}

#[test]
fn morph_targets_mix_by_each_instances_weights_or_else_by_their_rest_weights() {
    let Some(mut renderer) = renderer() else { return };
    let slide = |offset, rest_weight| MorphTarget::new(vec![offset; 4]).with_rest_weight(rest_weight);
    let (mut red, mut green) = (square([0.0; 3], 2.0), square([0.0; 3], 2.0));
    red.morph_targets = vec![slide(Vector3::x() * 8.0, 0.5), slide(Vector3::y() * 8.0, 0.0)];
    green.morph_targets = vec![slide(Vector3::y() * -8.0, 1.0)];
    let id = renderer.add_character(&puppet([(red, paint(RED)), (green, paint(GREEN))], 1)).unwrap();
    let (instances, joints) = ([on_stage(-16.0, 0.0), on_stage(16.0, 0.0)], [Affine::IDENTITY; 2]);

    let at_rest = Batch::new(id, &instances, &joints);
    let picture = shoot(&mut renderer, &frame().with_batches(&[at_rest]));
    for x in [-16, 16] {
        assert_color(&picture, [x + 4, 0], RED);
        assert_color(&picture, [x, -8], GREEN);
    }
    let weighted = at_rest.with_morph_weights(&[1.0, 0.5, 0.0, -0.5, 2.0, 1.5]);
    let picture = shoot(&mut renderer, &frame().with_batches(&[weighted]));
    for (place, color) in [([-8, 4], RED), ([-16, 0], GREEN), ([12, 16], RED), ([16, -12], GREEN)] {
        assert_color(&picture, place, color);
    }
}

#[test]
fn a_contact_shadow_darkens_the_ground_even_where_it_slopes_and_not_the_character() {
    let Some(mut renderer) = renderer() else { return };
    let feet = Point3::new(0.0, STAGE, 0.0);
    let ground = rectangle(feet, Vector3::new(32.0, 8.0, 0.0), -Vector3::z() * 32.0);
    renderer.set_level(&level([(ground, paint(WHITE))], vec![])).unwrap();
    let shoe = rectangle(Point3::new(0.0, 0.1, 3.0), Vector3::x(), -Vector3::z());
    let id = renderer.add_character(&puppet([(shoe, paint(RED))], 1)).unwrap();
    let instances = [Instance::new(Affine::standing(feet, 0.0, 1.0))];
    let shadows = [ContactShadow::new(feet, 8.0)];
    let batches = [Batch::new(id, &instances, &[Affine::IDENTITY])];
    let frame = frame_from(Point3::origin(), -Vector3::y()).with_batches(&batches).with_contact_shadows(&shadows);
    let picture = shoot(&mut renderer, &frame);

    let [downhill, middle, uphill] = [28, 32, 35].map(|x| picture.pixel(x, 32).unwrap()[1]);
    assert!(middle < 190 && middle < uphill && uphill < 240 && uphill.abs_diff(downhill) <= 1, "{middle} {uphill}");
    assert_color(&picture, [9, 0], WHITE);
    assert_color(&picture, [-1, -3], RED);
}

#[test]
fn batches_that_make_no_sense_are_errors_and_the_next_frame_is_drawn() {
    let Some(mut renderer) = renderer() else { return };
    let card = puppet([(square([0.0; 3], 4.0), paint(WHITE))], 1);
    let [removed, id] = [(); 2].map(|()| renderer.add_character(&card).unwrap());
    renderer.remove_character(removed);
    let (instances, joints, nowhere) = ([on_stage(0.0, 0.0)], [Affine::IDENTITY], [shift(f32::NAN, 0.0)]);
    let good = Batch::new(id, &instances, &joints);
    let bad = [
        Batch::new(removed, &instances, &joints),
        Batch::new(id, &instances, &[]),
        Batch::new(id, &instances, &nowhere),
        good.with_morph_weights(&[1.0]),
    ];
    for batch in bad {
        assert!(matches!(renderer.capture(&frame().with_batches(&[batch])), Err(RenderError::Invalid(_))), "{batch:?}");
    }
    let picture = shoot(&mut renderer, &frame().with_batches(&[Batch::new(id, &[], &[]), good]));
    assert_eq!(outline(&picture), Some([-2, -2, 2, 2]));
}
