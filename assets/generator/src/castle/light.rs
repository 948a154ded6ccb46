//! Bakes the sky's occlusion, as a factor on base colour. The sun's shadows are the renderer's.

use std::f32::consts::PI;

use throng_math::heading;

use super::materials::{Material, Role};
use super::shadow_map::ShadowMap;
use super::site::Site;
use crate::curve::{lerp, spread};
use crate::{Point, Vector};

/// The share of the light that is left where the sky is hidden. It stands for bounced light, and keeps the characters,
/// on whom nothing is baked, from glowing in the shade.
const LEFT_WHEN_HIDDEN: f32 = 0.5;

/// Shadows fall within this distance of the centre.
const RADIUS: f32 = 170.0;
/// In texels.
const SKY_MAP_SIZE: usize = 768;
const SKY_DIRECTIONS: usize = 24;

#[derive(Debug)]
pub(super) struct Light {
    sky: Vec<ShadowMap>,
}

impl Light {
    /// The light among everything on a site. The land is too gentle to cast shadows.
    pub(super) fn new(site: &Site) -> Self {
        let batches = site.batches.iter().filter(|((role, it), _)| *it != Material::Land && *role != Role::Barrier);
        let triangles = batches.flat_map(|(_, triangles)| triangles);
        let casters: Vec<_> = triangles.map(|triangle| triangle.map(|vertex| vertex.position)).collect();
        Self { sky: sky_directions().map(|to_sky| ShadowMap::new(&casters, to_sky, RADIUS, SKY_MAP_SIZE)).collect() }
    }

    /// Darkens the site's vertex colours. The land's light is painted into its map instead.
    pub(super) fn bake_into(&self, site: &mut Site) {
        let batches = site.batches.iter_mut().filter(|((_, it), _)| !matches!(it, Material::Land | Material::Flame));
        for vertex in batches.flat_map(|(_, triangles)| triangles.as_flattened_mut()) {
            vertex.color *= self.reaching(vertex.position, vertex.normal);
        }
    }

    /// The light on a surface, as a share of what it would get in the open.
    pub(super) fn reaching(&self, point: Point, normal: Vector) -> f32 {
        lerp(LEFT_WHEN_HIDDEN, 1.0, self.open_sky(point, normal))
    }

    /// The share of the sky in front of a surface that it sees, weighted by the cosine.
    fn open_sky(&self, point: Point, normal: Vector) -> f32 {
        let (mut seen, mut all) = (0.0, 0.0);
        for map in &self.sky {
            let weight = normal.dot(&map.to_light);
            if weight > 0.0 {
                seen += weight * map.visibility(point, normal);
                all += weight;
            }
        }
        if all > 0.0 { seen / all } else { 0.0 }
    }
}

/// An even spread over the upper hemisphere: a spiral that turns by the golden angle.
fn sky_directions() -> impl Iterator<Item = Vector> {
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    spread(0.0, 1.0, SKY_DIRECTIONS).enumerate().map(move |(turn, up)| {
        heading::direction(golden_angle * turn as f32) * (1.0 - up * up).sqrt() + Vector::y() * up
    })
}
