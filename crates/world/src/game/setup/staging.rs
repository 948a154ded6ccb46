//! The level as a world has it: what is lit, what blocks sight, and what is solid.

use throng_ai::AiError;
use throng_ai::senses::Scenery;
use throng_math::{Point3, Vector3};
use throng_model::{Level, Light, LightKind};
use throng_nav::NavMesh;
use throng_physics::Shape;

use super::loading::Log;
use super::{Member, Reader};
use crate::game::door_plan::DoorPlan;
use crate::scene::values::or;
use crate::scene::{SceneError, tables};
use crate::{Content, WorldError};

/// The reach of a lamp that has none, in metres.
const LAMP_REACH: f32 = 8.0;

pub(super) fn lights(reader: &Reader<'_>, table: &tables::Light) -> Result<Vec<Light>, SceneError> {
    let light = |place| {
        Light::new(LightKind::Point, place + Vector3::y() * or(table.height, 2.0), or(table.intensity, 2400.0))
            .with_color(table.color.map_or([1.0, 0.6, 0.3], |color| color.map(f32::from)))
            .with_range(or(table.range, LAMP_REACH))
    };
    Ok(reader.points(&table.at)?.into_iter().map(light).collect())
}

pub(super) fn scenery(level: &Level, doors: &[DoorPlan], daylight: f32) -> Result<Scenery, AiError> {
    let bare = Scenery::new(&level.occluding_triangles())?.with_ambient_light(daylight)?;
    let hung = doors.iter().zip(0..).try_fold(bare, |scenery, (door, number)| scenery.with_door(number, &door.leaf))?;
    let mut lamps = level.lights.iter().filter(|light| light.kind != LightKind::Sun);
    lamps.try_fold(hung, |scenery, lamp| {
        scenery.with_lamp(lamp.position, lamp.range.unwrap_or(LAMP_REACH).clamp(0.01, 1e4))
    })
}

pub(super) fn content(
    mut navmesh: NavMesh,
    solid: &[[Point3<f32>; 3]],
    doors: &[DoorPlan],
    cast: &[Member],
    log: &mut Log,
) -> Result<Content, WorldError> {
    doors.iter().zip(0..).try_for_each(|(door, number)| navmesh.set_door_open(number, door.is_open))?;
    let latches = doors.iter().zip(0..).filter(|(door, _)| door.lever.is_none()).map(|(_, number)| number);
    let mut content = Content::new(navmesh).with_latches(latches)?.with_solid_ground(Shape::mesh(solid)?);
    for Member { name, character, fit } in cast {
        content = content.clone().with_ragdoll_character(character, fit).unwrap_or_else(|error| {
            log.warnings.push(format!("{name}: it won't fall when it is struck, since {error}"));
            content.with_character(fit.locomotion.clone())
        });
    }
    Ok(content)
}
