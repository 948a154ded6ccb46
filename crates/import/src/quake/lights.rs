//! Lamps and the sun, as the light compilers read them.

use std::collections::BTreeMap;

use throng_math::{Point3, Vector3, scalar};
use throng_model::{Light, LightKind};

use super::entity::Entity;
use super::polygon::Point;
use crate::textures::srgb_to_linear;

/// What a lamp has if it doesn't say: a level, which falls by one with each unit, and a cone's width in degrees.
const USUAL_LEVEL: f64 = 300.0;
const USUAL_CONE: f64 = 40.0;
const STARTS_OFF: u32 = 1;

pub(super) fn lights(entities: &[Entity<'_>]) -> Vec<Light> {
    let targets = entities.iter().filter_map(|entity| Some((entity.get("targetname")?, entity.origin()?))).collect();
    let sun = entities.iter().find(|entity| entity.class() == "worldspawn").and_then(sun);
    let lamps = entities.iter().filter(|entity| entity.class().starts_with("light"));
    sun.into_iter().chain(lamps.filter_map(|entity| lamp(entity, &targets))).collect()
}

fn sun(world: &Entity<'_>) -> Option<Light> {
    let level = world.number("_sunlight").filter(|&level| level > 0.0)?;
    Some(
        Light::new(LightKind::Sun, Point3::origin(), level as f32)
            .with_direction(aim(world, "_sun_mangle").or(aim(world, "_sunlight_mangle")).unwrap_or(-Vector3::z()))
            .with_color(color(world, "_sunlight_color")),
    )
}

/// A lamp fades in a straight line, and a real one with the square. They agree halfway, with a level taken for a lux.
fn lamp(entity: &Entity<'_>, targets: &BTreeMap<&str, Point>) -> Option<Light> {
    let origin = entity.origin()?;
    let level = entity.number("light").or(entity.numbers("_light").map(|[_, _, _, level]| level));
    let level = level.filter(|&level| level != 0.0).unwrap_or(USUAL_LEVEL);
    if level < 0.0 || (entity.has_flags(STARTS_OFF) && entity.get("targetname").is_some()) {
        return None;
    }
    let range = level / entity.number("wait").filter(|&rate| rate > 0.01).unwrap_or(1.0);
    let target = entity.get("target").and_then(|name| targets.get(name));
    let direction = target.and_then(|target| (target - origin).cast().try_normalize(1e-3)).or(aim(entity, "mangle"));
    let half_angle = |degrees: f64| (degrees.clamp(0.0, 180.0) / 2.0).to_radians() as f32;
    let outer = half_angle(entity.number("angle").filter(|&degrees| degrees > 0.0).unwrap_or(USUAL_CONE));
    let inner = entity.number("_softangle").map_or(0.0, half_angle).min(outer);
    let color = color(entity, if entity.get("_color").is_some() { "_color" } else { "_light" });
    let kind = if direction.is_some() { LightKind::Spot { inner, outer } } else { LightKind::Point };
    Some(
        Light::new(kind, origin.cast(), (level / 2.0 * (range / 2.0) * (range / 2.0)) as f32)
            .with_direction(direction.unwrap_or(-Vector3::z()))
            .with_color(color)
            .with_range(range as f32),
    )
}

/// A direction that is given as degrees round from +X and up from level.
fn aim(entity: &Entity<'_>, key: &str) -> Option<Vector3<f32>> {
    let [yaw, pitch] = entity.numbers(key)?.map(|degrees| scalar::sin_cos(degrees.to_radians() as f32));
    Some(Vector3::new(yaw.1 * pitch.1, yaw.0 * pitch.1, pitch.0))
}

/// A colour from 0 to either 1 or 255.
fn color(entity: &Entity<'_>, key: &str) -> [f32; 3] {
    let channels = entity.numbers(key).unwrap_or([1.0; 3]);
    let full = if channels.iter().any(|&channel| channel > 1.0) { 255.0 } else { 1.0 };
    channels.map(|channel| srgb_to_linear((channel / full).clamp(0.0, 1.0) as f32))
}
