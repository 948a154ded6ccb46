use std::collections::BTreeMap;

use super::{Source, Target};
use crate::{Property, Skeleton};

/// Upper bounds, over the whole clip, on how much the skeleton magnifies an error at each joint.
pub(super) struct Levers {
    /// How much a joint's ancestors stretch a length.
    inherited_scale: Vec<f32>,
    own_scale: Vec<f32>,
    /// How far from a joint the skin of it and its descendants goes, before its own scale.
    reach: Vec<f32>,
}

impl Levers {
    pub(super) fn new(skeleton: &Skeleton, sources: &BTreeMap<Target, Source<'_>>, skin_depth: f32) -> Self {
        // The rest pose counts too, since the clip may be blended with it. A joint that is scaled to nothing
        // throughout may be shown by another clip, so it counts as unscaled.
        let greatest = |joint: usize, property: Property, measure: fn(&[f32]) -> f32| {
            let in_clip = sources.get(&(joint, property)).map_or(0.0, |source| source.keys.greatest(measure));
            in_clip.max(measure(skeleton.rest_value(joint, property)))
        };
        let own_scale: Vec<f32> = (0..skeleton.len())
            .map(|joint| greatest(joint, Property::Scale, largest_component))
            .map(|scale| if scale > 0.0 { scale } else { 1.0 })
            .collect();

        let (mut inherited_scale, mut scale_at_rest) = (Vec::new(), Vec::new());
        for (index, joint) in skeleton.joints().iter().enumerate() {
            // The skin is furthest out, in the joint's own units, along the axis that is squeezed most.
            let squeezed = joint.rest.scale.abs().iter().copied().filter(|&scale| scale > 0.0).reduce(f32::min);
            let own_at_rest = squeezed.unwrap_or(own_scale[index]);
            inherited_scale.push(joint.parent.map_or(1.0, |parent| inherited_scale[parent] * own_scale[parent]));
            scale_at_rest.push(joint.parent.map_or(1.0, |parent| scale_at_rest[parent]) * own_at_rest);
        }

        let mut reach: Vec<f32> = scale_at_rest.iter().map(|scale| skin_depth / scale).collect();
        for link in skeleton.links().iter().rev() {
            let (joint, parent) = (usize::from(link.joint), usize::from(link.parent));
            let through_child = greatest(joint, Property::Translation, length) + own_scale[joint] * reach[joint];
            reach[parent] = reach[parent].max(through_child);
        }
        Self { inherited_scale, own_scale, reach }
    }

    pub(super) fn of(&self, joint: usize, property: Property) -> f32 {
        match property {
            Property::Translation => self.inherited_scale[joint],
            Property::Rotation => self.inherited_scale[joint] * self.own_scale[joint] * self.reach[joint],
            Property::Scale => self.inherited_scale[joint] * self.reach[joint],
            Property::MorphWeights => 0.0,
        }
    }
}

pub(super) fn largest_component(value: &[f32]) -> f32 {
    value.iter().fold(0.0, |largest, component| component.abs().max(largest))
}

fn length(value: &[f32]) -> f32 {
    value.iter().map(|component| component * component).sum::<f32>().sqrt()
}
