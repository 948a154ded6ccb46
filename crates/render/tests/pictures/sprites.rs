use std::f32::consts::{FRAC_PI_2, LN_2};

use throng_math::{Point3, UnitQuaternion, Vector2, Vector3};
use throng_model::Texture;
use throng_render::{Facing, Picture, Renderer, SheetId, Sprite, SpriteBatch, Transparency};

use crate::studio::*;

/// Red and green over blue and a hole.
fn quarters(renderer: &mut Renderer, pixelated: bool) -> SheetId {
    let mut texture = Texture::new(2, 2, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]].concat());
    texture.sampler.pixelated = pixelated;
    renderer.add_sheet(&texture).unwrap()
}

fn white(renderer: &mut Renderer) -> SheetId {
    renderer.add_sheet(&Texture::new(1, 1, vec![255; 4])).unwrap()
}

fn card(z: f32) -> Sprite {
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
