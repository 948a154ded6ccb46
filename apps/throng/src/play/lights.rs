//! How a level is lit: by its own sun and lamps, if it has any, under a fair sky.

use throng_math::{Aabb, Point3, Ray, Rng, Vector3};
use throng_model::{AlphaMode, Level, Light, LightKind};
use throng_nav::NavMesh;
use throng_render::{Cone, Environment, Frame, Lamp, View};
use throng_spatial::TriangleMesh;

/// How dark the metre grid is on a level that has no colours of its own.
const GRID_ON_BARE_LEVELS: f32 = 0.3;

/// The lightest that such a level is drawn, since the sun on pure white leaves no shading.
const LIGHTEST_BARE_LEVEL: f32 = 0.5;

/// The lux that a lamp must give to show a white wall as white. A real sun would drown every lamp, so a level's own
/// gives only its direction and its colour.
const WHITE_LUX: f32 = 1000.0;

/// A lamp with no range of its own ends where its light falls to this, or at the next, in metres.
const FAINTEST: f32 = 0.01;
const LONGEST_RANGE: f32 = 100.0;

/// A level is indoors if more than half of so many places on its ground are under a ceiling.
const ROOF_SAMPLES: usize = 64;
/// Indoors, the sun stands for the lamps in the ceiling: high, and softer.
const TO_CEILING_LIGHT: Vector3<f32> = Vector3::new(0.35, 0.8, 0.5);
const CEILING_LIGHT: [f32; 3] = [0.95, 0.82, 0.62];

/// The share of the day's light that the moon gives, in red, green and blue.
const MOONLIGHT: [f32; 3] = [0.02, 0.035, 0.08];

pub(super) struct Lights {
    environment: Environment,
    lamps: Vec<Lamp>,
}

impl Lights {
    /// A bare level is toned down and given a grid, so that its shape and size can be read. One that is mostly
    /// indoors, and has no sun of its own, is lit through its roof.
    pub(super) fn stage(level: &mut Level, navmesh: &NavMesh) -> Self {
        let mut environment = Environment::default();
        if let Some(sun) = level.lights.iter().find(|light| light.kind == LightKind::Sun && light.direction.y < 0.0) {
            let brightness = environment.sunlight.into_iter().fold(0.0, f32::max);
            environment =
                environment.with_sun(-sun.direction, sun.color.map(|share| share.clamp(0.0, 1.0) * brightness));
        } else if is_indoors(level, navmesh) {
            environment = environment.with_sun(TO_CEILING_LIGHT, CEILING_LIGHT).with_level_shadows(false);
        }
        if is_bare(level) {
            environment.grid = GRID_ON_BARE_LEVELS;
            for [red, green, blue, _] in level.materials.iter_mut().map(|material| &mut material.base_color) {
                let excess = (red.max(*green).max(*blue) / LIGHTEST_BARE_LEVEL).max(1.0);
                [red, green, blue].into_iter().for_each(|channel| *channel /= excess);
            }
        }
        Self { environment, lamps: level.lights.iter().filter_map(lamp).collect() }
    }

    /// Dims the sun and the sky, from 1 for the full day to 0 for moonlight.
    pub(super) fn with_daylight(mut self, daylight: f32) -> Self {
        let Environment { sunlight, sky_light, ground_light, zenith, horizon, .. } = &mut self.environment;
        for light in [sunlight, sky_light, ground_light, zenith, horizon] {
            // The eye sees half the light as far more than half as bright.
            let dim = |(channel, moon): (&mut f32, f32)| *channel *= 1.0 - (1.0 - moon) * (1.0 - daylight * daylight);
            light.iter_mut().zip(MOONLIGHT).for_each(dim);
        }
        self
    }

    /// The level alone, in this light.
    pub(super) fn frame(&self, view: View) -> Frame<'_> {
        Frame::new(view).with_environment(self.environment).with_lamps(&self.lamps)
    }
}

fn lamp(light: &Light) -> Option<Lamp> {
    let cone = match light.kind {
        LightKind::Sun => return None,
        LightKind::Point => None,
        LightKind::Spot { inner, outer } => Some(Cone::new(light.direction, inner, outer)),
    };
    let strength = (light.intensity / WHITE_LUX).clamp(0.0, FAINTEST.recip() * LONGEST_RANGE * LONGEST_RANGE);
    let range = light.range.unwrap_or((strength / FAINTEST).sqrt()).min(LONGEST_RANGE);
    let color = light.color.map(|share| share.clamp(0.0, 1.0) * strength);
    (strength > 0.0 && range > 0.0).then(|| Lamp::new(light.position, color, range).with_cone(cone))
}

fn is_indoors(level: &Level, navmesh: &NavMesh) -> bool {
    let meshes = level.meshes.iter().map(|mesh| (mesh, &level.materials[mesh.material]));
    let shading = meshes.filter(|(_, material)| !material.unlit && material.alpha == AlphaMode::Opaque);
    let ceilings = shading.flat_map(|(mesh, material)| {
        mesh.triangle_corners().filter(|[a, b, c]| material.double_sided || (b - a).cross(&(c - a)).y < 0.0)
    });
    let mut rng = Rng::new(0);
    let places = (0..ROOF_SAMPLES).filter_map(|_| navmesh.random_point(navmesh.largest_region(), &mut rng));
    let places: Vec<_> = places.map(|place| place.position()).collect();
    let may_cover_one = |corners: &[Point3<f32>; 3]| {
        let Aabb { min, max } = Aabb::around(*corners);
        places.iter().any(|place| (min.x..=max.x).contains(&place.x) && (min.z..=max.z).contains(&place.z))
    };
    let Ok(ceilings) = TriangleMesh::new(&ceilings.filter(may_cover_one).collect::<Vec<_>>()) else { return false };
    let rays = places.iter().map(|place| Ray::new(place + Vector3::y(), Vector3::y()));
    rays.filter(|ray| ceilings.any_hit(ray, f32::MAX).is_some()).count() > ROOF_SAMPLES / 2
}

/// Whether a level is one colour all over, so that nothing on it shows its scale.
fn is_bare(level: &Level) -> bool {
    let mut materials = level.meshes.iter().map(|mesh| &level.materials[mesh.material]);
    let first = materials.clone().next().map(|material| material.base_color);
    materials.all(|material| material.texture.is_none() && Some(material.base_color) == first)
        && level.meshes.iter().all(|mesh| mesh.colors.is_empty())
}

#[cfg(test)]
mod tests {
    use throng_jobs::Jobs;
    use throng_math::Point3;
    use throng_model::{Material, Mesh};
    use throng_nav::BakeSettings;

    use super::*;

    #[test]
    fn the_sun_shines_through_a_roof_that_covers_most_of_the_ground() {
        let slab = |width: f32, height: f32, triangles| {
            let corners = [[0.0, 0.0], [0.0, 10.0], [width, 10.0], [width, 0.0]];
            Mesh::new(corners.map(|[x, z]| Point3::new(x, height, z)).into(), triangles)
        };
        for (roof_width, casts_shadows) in [(2.0, true), (9.0, false)] {
            let meshes =
                vec![slab(10.0, 0.0, vec![[0, 1, 2], [0, 2, 3]]), slab(roof_width, 3.0, vec![[2, 1, 0], [3, 2, 0]])];
            let mut level = Level::new(meshes, vec![Material::default()], Vec::new());
            let navmesh = NavMesh::bake(&level.solid_triangles(), &BakeSettings::default(), &Jobs::serial()).unwrap();
            assert_eq!(Lights::stage(&mut level, &navmesh).environment.level_shadows, casts_shadows);
        }
    }
}
