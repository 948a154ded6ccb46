use std::f32::consts::{FRAC_PI_2, LN_2};

use throng_math::{Point3, UnitQuaternion, Vector2, Vector3};
use throng_model::Texture;
use throng_render::{Camera, Facing, Picture, Renderer, SheetId, Sprite, SpriteBatch, ToneMap, Transparency};

use crate::studio::*;

/// Red and green over blue and a hole.
fn quarters(renderer: &mut Renderer, pixelated: bool) -> SheetId {
    let mut texture = Texture::new(2, 2, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]].concat());
    texture.sampler.pixelated = pixelated;
    renderer.add_sheet(&texture).unwrap()
}

pub(crate) fn white(renderer: &mut Renderer) -> SheetId {
    renderer.add_sheet(&Texture::new(1, 1, vec![255; 4])).unwrap()
}

pub(crate) fn card(z: f32) -> Sprite {
    Sprite::new(Point3::new(0.0, 0.0, z), Vector2::repeat(20.0))
}

fn shoot_one(renderer: &mut Renderer, sheet: SheetId, sprite: Sprite) -> Picture {
    shoot(renderer, &frame().with_sprites(&[SpriteBatch::new(sheet, &[sprite])]))
}

#[track_caller]
fn assert_quarters(picture: &Picture, colors: [[f32; 3]; 4]) {
    for (place, color) in [[-5, 5], [5, 5], [-5, -5], [5, -5]].into_iter().zip(colors) {
        assert_color(picture, place, color);
    }
}

#[test]
fn a_sprite_covers_its_rectangle() {
    let Some(mut renderer) = renderer() else { return };
    let (sheet, sprite) = (white(&mut renderer), Sprite::new(Point3::new(5.0, -3.0, STAGE), Vector2::new(20.0, 8.0)));
    assert_eq!(outline(&shoot_one(&mut renderer, sheet, sprite)), Some([-5, -7, 15, 1]));
    assert_eq!(outline(&shoot_one(&mut renderer, sheet, sprite.with_rotation(FRAC_PI_2))), Some([1, -13, 9, 7]));
}

#[test]
fn a_sheet_is_upright_until_it_is_turned_or_mirrored() {
    let Some(mut renderer) = renderer() else { return };
    let sheet = quarters(&mut renderer, true);
    let mut mirrored = card(STAGE);
    mirrored.size.x *= -1.0;
    assert_quarters(&shoot_one(&mut renderer, sheet, card(STAGE)), [RED, GREEN, BLUE, BLACK]);
    assert_quarters(&shoot_one(&mut renderer, sheet, mirrored), [GREEN, RED, BLACK, BLUE]);
    assert_quarters(&shoot_one(&mut renderer, sheet, card(STAGE).with_rotation(FRAC_PI_2)), [GREEN, BLACK, RED, BLUE]);
}

#[test]
fn a_smooth_region_takes_nothing_from_its_neighbours() {
    let Some(mut renderer) = renderer() else { return };
    let sheet = quarters(&mut renderer, false);
    let picture = shoot_one(&mut renderer, sheet, card(STAGE).with_region([1, 0, 1, 1]));
    [[-10, -10], [9, -10], [-10, 9], [9, 9]].into_iter().for_each(|corner| assert_color(&picture, corner, GREEN));
}

#[test]
fn a_sprite_faces_the_camera_or_the_way_that_it_is_turned() {
    let Some(mut renderer) = renderer() else { return };
    let sheet = quarters(&mut renderer, true);
    let mut from_the_side = |facing| {
        let sprites = [card(0.0).with_facing(facing)];
        let frame = frame_from(Point3::new(32.0, 0.0, 0.0), -Vector3::x());
        shoot(&mut renderer, &frame.with_sprites(&[SpriteBatch::new(sheet, &sprites)]))
    };
    let quarter_turn = UnitQuaternion::from_scaled_axis(Vector3::y() * FRAC_PI_2);
    assert_eq!(outline(&from_the_side(Facing::Fixed(UnitQuaternion::identity()))), None);
    assert_quarters(&from_the_side(Facing::Fixed(quarter_turn)), [RED, GREEN, BLUE, BLACK]);
    assert_quarters(&from_the_side(Facing::Camera), [RED, GREEN, BLUE, BLACK]);
}

#[test]
fn the_nearest_solid_pixel_shows_in_any_order() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([-3.0, 3.0, -20.0], 4.0), paint([0.5; 3]))], Vec::new())).unwrap();
    let (near, far) = ([card(STAGE)], [card(-40.0)]);
    let mut batches =
        [SpriteBatch::new(quarters(&mut renderer, true), &near), SpriteBatch::new(white(&mut renderer), &far)];
    for _ in 0..2 {
        assert_quarters(&shoot(&mut renderer, &frame().with_sprites(&batches)), [[0.5; 3], GREEN, BLUE, WHITE]);
        batches.reverse();
    }
}

#[test]
fn blended_sprites_are_painted_from_far_to_near_across_batches() {
    let Some(mut renderer) = renderer() else { return };
    let pane = |z, [red, green, blue]: [f32; 3]| card(z).with_tint([red, green, blue, 0.5]);
    let (outer, between) = ([pane(-20.0, RED), pane(-40.0, BLUE)], [pane(-30.0, GREEN)]);
    let batches = [&outer[..], &between]
        .map(|sprites| SpriteBatch::new(white(&mut renderer), sprites).with_transparency(Transparency::Blend));
    assert_color(&shoot(&mut renderer, &frame().with_sprites(&batches)), [0, 0], [0.5, 0.25, 0.125]);
}

#[test]
fn haze_dims_a_sprite_and_light_does_not() {
    let Some(mut renderer) = renderer() else { return };
    let (sheet, dark) = (white(&mut renderer), plain_light().with_ambient(BLACK, BLACK).with_haze(LN_2 / 32.0));
    let sprites = [card(STAGE)];
    let picture =
        shoot(&mut renderer, &frame().with_environment(dark).with_sprites(&[SpriteBatch::new(sheet, &sprites)]));
    assert_color(&picture, [0, 0], [0.5; 3]);
}

#[test]
fn thousands_take_one_call_and_those_out_of_view_are_skipped() {
    let Some(mut renderer) = renderer() else { return };
    let sheet = white(&mut renderer);
    let sprites = [STAGE, -STAGE].map(|z| Sprite::new(Point3::new(0.0, 0.0, z), Vector2::repeat(1.0))).repeat(3000);
    let (_, without) = renderer.capture(&frame()).unwrap();
    let (_, with) = renderer.capture(&frame().with_sprites(&[SpriteBatch::new(sheet, &sprites)])).unwrap();
    assert_eq!((with.sprites, with.draw_calls), (3000, without.draw_calls + 1));
}

#[test]
fn bad_sheets_and_sprites_are_named() {
    let Some(mut renderer) = renderer() else { return };
    for texture in [Texture::new(0, 0, Vec::new()), Texture::new(2, 2, vec![0; 15])] {
        assert!(renderer.add_sheet(&texture).unwrap_err().to_string().contains("four bytes"));
    }
    let (sheet, good) = (quarters(&mut renderer, true), card(STAGE));
    let error = |renderer: &mut Renderer, sprite| {
        renderer.capture(&frame().with_sprites(&[SpriteBatch::new(sheet, &[good, sprite])])).unwrap_err().to_string()
    };
    let regions = [[1, 0, 2, 1], [0, 0, 0, 1], [0, u32::MAX, 1, 2]].map(|region| good.with_region(region));
    for bad in regions.into_iter().chain([card(f32::NAN), good.with_rotation(f32::INFINITY)]) {
        assert!(error(&mut renderer, bad).starts_with("in sprite batch 0, sprite 1 has"));
    }
    renderer.remove_sheet(sheet);
    assert!(error(&mut renderer, good).contains("doesn't hold"));
}

#[test]
fn a_billboard_turns_about_its_axis_or_toward_the_eye_or_a_point() {
    let Some(mut renderer) = renderer() else { return };
    // From 60° above and 60° round, along parallel lines, at a metre to a pixel.
    let from = Vector3::new(0.75_f32.sqrt() * 0.5, 0.75_f32.sqrt(), 0.25);
    let (sheet, frame) = (white(&mut renderer), frame_of(&Camera::parallel(Point3::origin(), -from, 64.0)));
    let level = Point3::new(from.x, 0.0, from.z);
    for (facing, height) in [
        (Facing::Eye, 10),
        (Facing::Axis(Vector3::y()), 5),
        (Facing::Point(level), 5),
        (Facing::Point(from.into()), 10),
    ] {
        let sprites = [card(0.0).with_facing(facing)];
        let picture = shoot(&mut renderer, &frame.with_sprites(&[SpriteBatch::new(sheet, &sprites)]));
        assert_eq!(outline(&picture), Some([-10, -height, 10, height]), "{facing:?}");
    }
}

#[test]
fn a_sprite_that_faces_the_eye_is_square_to_its_own_line_of_sight() {
    let Some(mut renderer) = renderer() else { return };
    // It is 16 m right and 32 m ahead, so its edges are at (16, 32) ± 10 (2, -1) / √5: pixels 6.2 and 29.0.
    let sprite = Sprite::new(Point3::new(16.0, 0.0, STAGE), Vector2::repeat(20.0)).with_facing(Facing::Eye);
    let sheet = white(&mut renderer);
    let [left, _, right, _] = outline(&shoot_one(&mut renderer, sheet, sprite)).unwrap();
    assert_eq!([left, right], [6, 29]);
}

#[test]
fn a_glow_adds_its_light_and_can_be_brought_out_of_a_wall() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, STAGE + 1.0], 99.0), paint([0.25, 0.5, 0.0]))], vec![])).unwrap();
    let (sheet, glow) = (white(&mut renderer), card(STAGE).with_tint([1.0, 0.0, 1.0, 0.5]));
    for (nearer, color) in [(0.0, [0.25, 0.5, 0.0]), (8.0, [0.75, 0.5, 0.5])] {
        let sprites = [glow.with_nearer(nearer)];
        let batches = [SpriteBatch::new(sheet, &sprites).with_transparency(Transparency::Glow)];
        let picture = shoot(&mut renderer, &frame().with_sprites(&batches));
        assert_color(&picture, [9, 9], color);
        assert_color(&picture, [10, 9], [0.25, 0.5, 0.0]);
    }
}

#[test]
fn a_colour_key_makes_a_hole_and_leaves_no_fringe() {
    let Some(mut renderer) = renderer() else { return };
    let art = Texture::new(2, 1, vec![0, 255, 0, 255, 255, 0, 255, 255]).with_color_key([255, 0, 255]);
    let sheet = renderer.add_sheet(&art).unwrap();
    let picture = shoot_one(&mut renderer, sheet, card(STAGE));
    assert_eq!(outline(&picture), Some([-10, -10, 0, 10]));
    assert_color(&picture, [-1, 0], GREEN);
}

#[test]
fn a_sprite_on_the_screen_is_placed_in_pixels_over_everything_and_is_not_exposed() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, -0.1], 9.0), paint(BLACK))], vec![])).unwrap();
    let (sheet, sprites) =
        (quarters(&mut renderer, true), [Sprite::new(Point3::new(12.0, 6.0, 0.0), Vector2::new(8.0, 4.0))]);
    let dim = frame().with_environment(plain_light().with_exposure(0.1, ToneMap::Soft));
    let picture = shoot(&mut renderer, &dim.with_sprites(&[SpriteBatch::new(sheet, &sprites).with_on_screen(true)]));
    assert_eq!(outline(&picture), Some([-24, 24, -16, 28]));
    assert_color(&picture, [-24, 27], RED);
}
