use throng_math::{Point3, Vector3};
use throng_model::{AlphaMode, Material, Texture, Wrap};
use throng_render::{RenderSettings, Renderer};

use crate::studio::*;

fn textured(alpha: AlphaMode) -> Material {
    let mut material = Material::default();
    (material.texture, material.alpha) = (Some(0), alpha);
    material
}

/// Red and green over blue and a clear white.
fn four_squares() -> Texture {
    let pixels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 0]];
    let mut texture = Texture::new(2, 2, pixels.concat());
    texture.sampler.pixelated = true;
    texture
}

#[test]
fn a_texture_is_upright_and_multiplies_material_and_vertex_colours() {
    let Some(mut renderer) = renderer() else { return };
    let (mut wall, mut material) = (square([0.0, 0.0, STAGE], 32.0), textured(AlphaMode::Opaque));
    wall.colors = vec![[0.5, 1.0, 0.5, 1.0]; 4];
    material.base_color = [1.0, 0.25, 0.2, 1.0];
    renderer.set_level(&level([(wall, material)], vec![four_squares()])).unwrap();
    let picture = shoot(&mut renderer, &frame());
    assert_color(&picture, [-8, 8], [0.5, 0.0, 0.0]);
    assert_color(&picture, [8, 8], [0.0, 0.25, 0.0]);
    assert_color(&picture, [-8, -8], [0.0, 0.0, 0.1]);
    assert_color(&picture, [8, -8], [0.5, 0.25, 0.1]);
}

#[test]
fn a_texture_repeats_mirrors_or_clamps_past_its_edge() {
    let Some(mut renderer) = renderer() else { return };
    let mut wall = square([0.0, 0.0, STAGE], 32.0);
    wall.uvs.iter_mut().for_each(|uv| uv[0] *= 2.0);
    for (wrap, beyond) in [(Wrap::Repeat, [RED, GREEN]), (Wrap::Mirror, [GREEN, RED]), (Wrap::Clamp, [GREEN, GREEN])] {
        let mut texture = four_squares();
        texture.sampler.wrap_u = wrap;
        renderer.set_level(&level([(wall.clone(), textured(AlphaMode::Opaque))], vec![texture])).unwrap();
        let picture = shoot(&mut renderer, &frame());
        assert_color(&picture, [4, 8], beyond[0]);
        assert_color(&picture, [12, 8], beyond[1]);
    }
}

#[test]
fn distant_stripes_fade_to_half_the_light() {
    let Some(mut renderer) = renderer() else { return };
    let stripes = Texture::new(256, 256, [0, 0, 0, 255, 255, 255, 255, 255].repeat(128 * 256));
    let wall = (square([0.0, 0.0, STAGE], 22.0), textured(AlphaMode::Opaque));
    renderer.set_level(&level([wall], vec![stripes])).unwrap();
    let picture = shoot(&mut renderer, &frame());
    (-10..10).for_each(|x| assert_color(&picture, [x, 0], [0.5; 3]));
}

#[test]
fn a_cut_out_shows_what_is_behind_its_holes() {
    let Some(mut renderer) = renderer() else { return };
    let fence = (square([0.0, 0.0, STAGE], 32.0), textured(AlphaMode::Mask { cutoff: 0.5 }));
    let wall = (square([0.0, 0.0, STAGE * 2.0], 64.0), paint([0.3; 3]));
    renderer.set_level(&level([fence, wall], vec![four_squares()])).unwrap();
    let picture = shoot(&mut renderer, &frame());
    assert_color(&picture, [-8, -8], BLUE);
    assert_color(&picture, [8, -8], [0.3; 3]);
}

#[test]
fn glass_mixes_with_the_wall_and_the_sky_behind_it() {
    let Some(mut renderer) = renderer() else { return };
    let mut glass = Material::plain([1.0, 0.0, 0.0, 0.25]);
    glass.alpha = AlphaMode::Blend;
    let props = [(square([0.0, 0.0, STAGE], 32.0), glass), (square([0.0, 0.0, STAGE * 2.0], 16.0), paint(GREEN))];
    renderer.set_level(&level(props, vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame().with_environment(plain_light().with_sky(BLUE, BLUE)));
    assert_color(&picture, [0, 0], [0.25, 0.75, 0.0]);
    assert_color(&picture, [10, 0], [0.25, 0.0, 0.75]);
    assert!(picture.pixels.chunks(4).all(|pixel| pixel[3] == 255));
}

#[test]
fn only_a_face_that_is_double_sided_or_blocks_sight_has_a_back_and_it_is_lit_as_one() {
    let Some(mut renderer) = renderer() else { return };
    let mut turned_away = rectangle(Point3::new(0.0, 0.0, STAGE), -Vector3::x() * 8.0, Vector3::y() * 8.0);
    for (double_sided, occludes, expected) in [(false, false, BLACK), (true, false, WHITE), (false, true, WHITE)] {
        let mut material = paint(WHITE);
        (material.double_sided, turned_away.occludes) = (double_sided, occludes);
        renderer.set_level(&level([(turned_away.clone(), material)], vec![])).unwrap();
        assert_color(&shoot(&mut renderer, &frame().with_environment(sun_from(Vector3::z()))), [0, 0], expected);
    }
}

#[test]
fn unlit_and_glowing_surfaces_show_in_the_dark() {
    let Some(mut renderer) = renderer() else { return };
    let (mut unlit, mut glowing) = (paint(GREEN), paint(GREEN));
    (unlit.unlit, glowing.emissive) = (true, RED);
    let props = [(square([-8.0, 0.0, STAGE], 8.0), unlit), (square([8.0, 0.0, STAGE], 8.0), glowing)];
    renderer.set_level(&level(props, vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame().with_environment(plain_light().with_ambient(BLACK, BLACK)));
    assert_color(&picture, [-8, 0], GREEN);
    assert_color(&picture, [8, 0], RED);
}

#[test]
fn a_smoothed_sliver_takes_no_colour_from_beyond_its_edges() {
    let Some(gpu) = gpu() else { return };
    let mut renderer = Renderer::new(&gpu, RenderSettings::default().with_anti_aliasing(true)).unwrap();
    // It holds one sample of each pixel in a column, but not their middles, where it would be green and far brighter.
    let mut sliver = rectangle(Point3::new(0.125, 0.0, STAGE), Vector3::x() * 0.1, Vector3::y() * 8.0);
    sliver.uvs = [0.4, 0.46, 0.46, 0.4].map(|u| [u, 0.25]).to_vec();
    sliver.colors = [0.2, 0.6, 0.6, 0.2].map(|light| [light, light, light, 1.0]).to_vec();
    renderer.set_level(&level([(sliver, textured(AlphaMode::Opaque))], vec![four_squares()])).unwrap();
    assert_color(&shoot(&mut renderer, &frame()), [0, 0], [0.4 / 4.0, 0.0, 0.0]);
}
