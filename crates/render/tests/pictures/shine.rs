//! Metallic-roughness materials and their maps.

use std::f32::consts::PI;

use throng_math::{Point3, Vector3, scalar};
use throng_model::{Material, Mesh, Texture};
use throng_render::{Environment, Picture, Renderer};

use crate::studio::*;

fn shoot_wall(renderer: &mut Renderer, wall: Mesh, material: Material, texel: [u8; 4], light: Environment) -> Picture {
    renderer.set_level(&level([(wall, material)], vec![Texture::new(1, 1, texel.into())])).unwrap();
    shoot(renderer, &frame().with_environment(light))
}

fn wall() -> Mesh {
    square([0.0, 0.0, STAGE], 64.0)
}

/// The glTF specification's appendix B, for a surface that faces +Z, times the cosine and π.
fn reference(color: f32, metallic: f32, roughness: f32, to_light: Vector3<f32>, to_eye: Vector3<f32>) -> f32 {
    let (half, alpha_squared) = ((to_light + to_eye).normalize(), scalar::pow(roughness, 4.0));
    let distribution = alpha_squared / (PI * scalar::pow(half.z * half.z * (alpha_squared - 1.0) + 1.0, 2.0));
    let root = |cosine: f32| (alpha_squared + (1.0 - alpha_squared) * cosine * cosine).sqrt();
    let visibility = 0.5 / (to_light.z * root(to_eye.z) + to_eye.z * root(to_light.z));
    let fresnel = |head_on: f32| head_on + (1.0 - head_on) * scalar::pow(1.0 - to_eye.dot(&half), 5.0);
    let dielectric = (1.0 - fresnel(0.04)) * color / PI + fresnel(0.04) * distribution * visibility;
    let metal = fresnel(color) * distribution * visibility;
    (dielectric * (1.0 - metallic) + metal * metallic) * to_light.z * PI
}

#[test]
fn metal_and_plastic_reflect_the_sun_as_the_specification_has_it_from_factors_or_a_map() {
    let Some(mut renderer) = renderer() else { return };
    // A sun straight ahead has no level part to bounce toward these pixels' reflections.
    let (to_sun, color) = (Vector3::new(0.0, 0.6, 0.8), [0.5, 0.2, 0.05]);
    for (metallic, roughness, is_mapped) in [(0.0, 0.4, false), (1.0, 0.6, false), (0.0, 0.4, true), (1.0, 0.6, true)] {
        let mut material = paint(color);
        (material.specular, material.metallic, material.roughness) = (1.0, metallic, roughness);
        if is_mapped {
            (material.metallic, material.roughness, material.metallic_roughness_texture) = (1.0, 1.0, Some(0));
        }
        let texel = [0.0, roughness, metallic, 1.0].map(|share| (share * 255.0) as u8);
        let picture = shoot_wall(&mut renderer, wall(), material, texel, sun_from(to_sun));
        for [x, y] in [[0, 24], [10, 15], [0, 0], [-20, -20]] {
            let to_eye = -Vector3::new(x as f32 + 0.5, y as f32 + 0.5, STAGE).normalize();
            assert_color(&picture, [x, y], color.map(|it| reference(it, metallic, roughness, to_sun, to_eye).min(1.0)));
        }
    }
}

#[test]
fn a_normal_map_leans_right_and_up_the_picture_however_the_texture_lies() {
    let Some(mut renderer) = renderer() else { return };
    let mut bumpy = paint(WHITE);
    bumpy.normal_texture = Some(0);
    let mut mirrored = wall();
    mirrored.uvs.iter_mut().for_each(|uv| uv[0] = 1.0 - uv[0]);
    let turned = rectangle(Point3::new(0.0, 0.0, STAGE), Vector3::y() * 32.0, -Vector3::x() * 32.0);
    // (0.6, 0, 0.8) and (0, 0.6, 0.8).
    let [rightward, upward] = [[204, 128, 230, 255], [128, 204, 230, 255]];
    let cases = [
        (wall(), rightward, [0.6, 0.0]),
        (wall(), upward, [0.0, 0.6]),
        (mirrored, rightward, [-0.6, 0.0]),
        (turned, upward, [-0.6, 0.0]),
    ];
    for (mesh, texel, [x, y]) in cases {
        let picture = shoot_wall(&mut renderer, mesh, bumpy.clone(), texel, sun_from(Vector3::new(x, y, 0.8)));
        assert_color(&picture, [3, 0], WHITE);
    }
}

#[test]
fn an_emissive_map_is_srgb_and_an_occlusion_map_dims_only_ambient_light() {
    let Some(mut renderer) = renderer() else { return };
    let (mut lamp, mut corner) = (paint(BLACK), paint(WHITE));
    (lamp.emissive, lamp.emissive_texture) = ([1.0, 2.0, 1.0], Some(0));
    assert_color(&shoot_wall(&mut renderer, wall(), lamp, [188, 137, 0, 255], plain_light()), [0, 0], [0.5, 0.5, 0.0]);

    (corner.occlusion_texture, corner.occlusion_strength) = (Some(0), 0.5);
    let light = plain_light().with_ambient(RED, RED).with_sun(Vector3::z(), GREEN);
    assert_color(&shoot_wall(&mut renderer, wall(), corner, [51, 0, 0, 255], light), [0, 0], [0.6, 1.0, 0.0]);
}
