use std::f32::consts::LN_2;

use throng_math::{Point3, Vector3, scalar};
use throng_render::{Mist, RenderError, ToneMap};

use crate::studio::*;

#[test]
fn sunlight_falls_off_with_the_cosine_and_a_quarter_bounces_back() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 16.0), paint([1.0, 0.5, 0.0]))], vec![])).unwrap();
    for (to_sun, light) in [([0.0, 0.0, 2.0], 1.0), ([0.0, 4.0, 3.0], 0.6), ([0.0, 3.0, -4.0], 0.8 / 4.0)] {
        let picture = shoot(&mut renderer, &frame().with_environment(sun_from(to_sun.into())));
        assert_color(&picture, [0, 0], [light, light / 2.0, 0.0]);
    }
}

#[test]
fn floors_take_the_sky_light_ceilings_the_ground_light_and_walls_half_of_each() {
    let Some(mut renderer) = renderer() else { return };
    let floor = rectangle(Point3::new(0.0, -16.0, 0.0), Vector3::x() * 99.0, -Vector3::z() * 99.0);
    let ceiling = rectangle(Point3::new(0.0, 16.0, 0.0), Vector3::x() * 99.0, Vector3::z() * 99.0);
    let room = [floor, ceiling, square([0.0, 0.0, STAGE], 64.0)];
    renderer.set_level(&level(room.map(|mesh| (mesh, paint(WHITE))), vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame().with_environment(plain_light().with_ambient(BLUE, RED)));
    assert_color(&picture, [0, -24], BLUE);
    assert_color(&picture, [0, 24], RED);
    assert_color(&picture, [0, 0], [0.5, 0.0, 0.5]);
}

#[test]
fn haze_grows_exponentially_with_distance() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 16.0), paint(RED))], vec![])).unwrap();
    let halves_every_16_metres = plain_light().with_sky(BLACK, BLUE).with_haze(LN_2 / 16.0);
    assert_color(&shoot(&mut renderer, &frame().with_environment(halves_every_16_metres)), [0, 0], [0.25, 0.0, 0.75]);
}

#[test]
fn the_sky_runs_from_the_horizon_to_the_zenith() {
    let Some(mut renderer) = renderer() else { return };
    let sky = plain_light().with_sky(BLUE, GREEN);
    assert_color(&shoot(&mut renderer, &frame().with_environment(sky)), [0, -1], GREEN);
    assert_color(
        &shoot(&mut renderer, &frame_from(Point3::origin(), Vector3::y()).with_environment(sky)),
        [0, 0],
        BLUE,
    );
}

#[test]
fn the_grid_marks_whole_metres_wherever_the_eye_is() {
    let Some(mut renderer) = renderer() else { return };
    // The wall lies on a whole metre itself, and a pixel of it is 1/64 m.
    renderer.set_level(&level([(square([0.0, 0.0, -1.0], 16.0), paint(WHITE))], vec![])).unwrap();
    let frame = frame_from(Point3::new(-3.25, 0.5, -0.5), -Vector3::z());
    let picture = shoot(&mut renderer, &frame.with_environment(plain_light().with_grid(1.0)));
    let dark: Vec<u32> = (0..64).filter(|&x| picture.pixel(x, 32).unwrap()[0] < 255).collect();
    assert_eq!(dark, [47, 48]);
}

#[test]
fn a_sun_with_no_direction_is_an_error() {
    let Some(mut renderer) = renderer() else { return };
    let outcome = renderer.capture(&frame().with_environment(sun_from(Vector3::zeros())));
    assert!(matches!(outcome, Err(RenderError::Invalid(_))));
}

#[test]
fn mist_takes_what_a_march_along_the_line_of_sight_does() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 64.0), paint(RED))], vec![])).unwrap();
    for top in [-6.0, 9.0] {
        let mist = Mist::new(0.03, top, 4.0);
        let picture =
            shoot(&mut renderer, &frame().with_environment(plain_light().with_sky(BLACK, BLUE).with_mist(mist)));
        for up in [-25, -3, 0, 25] {
            let end = Vector3::new(0.5, up as f32 + 0.5, STAGE);
            let density =
                |step| mist.density * scalar::exp((top - end.y * (step as f32 + 0.5) / 1e3) / mist.fade).min(1.0);
            let clarity = scalar::exp(-(0..1000).map(density).sum::<f32>() * end.norm() / 1e3);
            assert_color(&picture, [0, up], [clarity, 0.0, 1.0 - clarity]);
        }
    }
}

#[test]
fn light_above_white_is_kept_until_it_is_exposed_and_tone_mapped() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 16.0), paint([1.0, 0.5, 0.0]))], vec![])).unwrap();
    let mut shot = |exposure, tone_map| {
        let light = plain_light().with_ambient([8.0; 3], [8.0; 3]).with_exposure(exposure, tone_map);
        shoot(&mut renderer, &frame().with_environment(light))
    };
    assert_color(&shot(1.0, ToneMap::None), [0, 0], [1.0, 1.0, 0.0]);
    assert_color(&shot(1.0 / 16.0, ToneMap::Soft), [0, 0], [0.5, 0.25, 0.0]);
    let brighter = [0.125, 0.25, 1.0].map(|exposure| shot(exposure, ToneMap::Soft).pixel(32, 32).unwrap());
    assert!(brighter.is_sorted_by(|a, b| (0..3).all(|channel| a[channel] < b[channel])), "{brighter:?}");
    assert!(brighter.iter().all(|[red, green, blue]| 255 > *red && red > green && green > blue), "{brighter:?}");
}
