//! `KHR_lights_punctual`. A light that makes no sense costs a warning, and not the level.

use std::f32::consts::FRAC_PI_4;

use serde::Deserialize;
use serde_json::Value;
use throng_math::{Affine, Vector3};
use throng_model::{Light, LightKind};

use super::scene::Scene;
use super::schema::{self, Root};
use crate::context::Context;
use crate::error::{Fault, Result, Within, fault};

/// The lights of the default scene, in the file's world space.
pub(super) fn read(root: &Root, scene: &Scene, context: &mut Context<'_>) -> Vec<Light> {
    let defined = root.extensions["KHR_lights_punctual"]["lights"].as_array().map_or(&[][..], Vec::as_slice);
    let shown = root.nodes.iter().enumerate().filter(|&(index, _)| scene.is_shown[index]);
    let lights = shown.filter_map(|(index, node)| {
        let light = placed(node.extensions.light.as_ref()?, defined, &scene.worlds[index]).within("node", index);
        light.map_err(|fault| context.warn(fault!("{}; its light is left out", fault.cause))).ok()
    });
    lights.collect()
}

/// A light shines along its node's -Z, and takes no notice of the node's scale.
fn placed(usage: &Value, defined: &[Value], world: &Affine) -> Result<Light> {
    let index = usize::deserialize(&usage["light"]).map_err(Fault::new)?;
    let source = schema::Light::deserialize(schema::item(defined, "light", index)?).map_err(Fault::new)?;
    let kind = match source.kind.as_str() {
        "directional" => LightKind::Sun,
        "point" => LightKind::Point,
        "spot" => {
            let outer = source.spot.outer_cone_angle.unwrap_or(FRAC_PI_4);
            LightKind::Spot { inner: source.spot.inner_cone_angle.min(outer), outer }
        }
        other => return Err(fault!("light {index} is of the unknown type {other:?}")),
    };
    Ok(Light::new(kind, world.translation().into(), source.intensity.unwrap_or(1.0))
        .with_direction(world.transform_vector(-Vector3::z()).try_normalize(0.0).unwrap_or(-Vector3::z()))
        .with_color(source.color.unwrap_or([1.0; 3]))
        .with_range(source.range.filter(|&range| range > 0.0 && kind != LightKind::Sun)))
}
