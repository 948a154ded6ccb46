//! Shares the tolerance among a clip's tracks.
//!
//! An error in a track moves the skin by at most that error times the track's lever, and the errors along a chain of
//! joints at worst add up. Halving a track's error costs a bit a key whichever track it is, so the fewest bits are
//! spent when a track takes `1 / n` of what its ancestors left, where `n` counts the tracks that it passes on to and
//! itself.

use std::collections::BTreeMap;

use super::{Source, Target};
use crate::{Property, Skeleton, Tolerance};

/// A track that moves the skin by less than this share of the tolerance is exporter's noise, and gets no share kept
/// for it.
const NOISE: f32 = 0.01;

/// How far a morph weight may be off. What that is in distance depends on the mesh, which a clip doesn't know.
const MORPH_WEIGHT_ERROR: f32 = 2e-5;

/// In radians. Lighting and attachments show a joint's direction however small its skin is.
const COARSEST_ROTATION: f32 = 0.005;

/// The share of a value's size below which `f32` arithmetic can't tell errors apart.
const FINEST_SHARE: f32 = 1e-6;

/// What to do with a track.
pub(super) enum Treatment {
    /// The rest pose is near enough.
    Drop,
    /// Its first key is near enough.
    Hold,
    /// Keep its keys, to within an error in the track's own units.
    Pack { error: f32 },
}

/// What has been measured of a track. All but the lever are in the track's own units.
struct Need {
    /// How far the skin moves for each unit of error.
    lever: f32,
    from_rest: f32,
    from_first_key: f32,
    finest_error: f32,
}

impl Need {
    fn is_noise(&self, tolerance: f32) -> bool {
        self.from_first_key * self.lever <= tolerance * NOISE
    }
}

pub(super) struct Budget<'a> {
    skeleton: &'a Skeleton,
    tolerance: f32,
    needs: BTreeMap<Target, Need>,
    /// For each joint, the moving tracks on and below it that haven't had their share.
    waiting: Vec<u32>,
    /// For each joint reached so far, what it and its ancestors have left of the tolerance.
    left: Vec<f32>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(skeleton: &'a Skeleton, sources: &BTreeMap<Target, Source<'_>>, tolerance: Tolerance) -> Self {
        let levers = Levers::new(skeleton, sources, tolerance.skin_depth);
        let measure = |(&(joint, property), Source { keys, .. }): (&Target, &Source<'_>)| {
            let need = Need {
                lever: levers.of(joint, property),
                from_rest: keys.greatest(|value| keys.distance(value, skeleton.rest_value(joint, property))),
                from_first_key: keys.greatest(|value| keys.distance(value, keys.value(0))),
                finest_error: FINEST_SHARE * if keys.are_rotations { 1.0 } else { keys.greatest(largest_component) },
            };
            ((joint, property), need)
        };
        let needs: BTreeMap<Target, Need> = sources.iter().map(measure).collect();

        let mut waiting = vec![0; skeleton.len()];
        for (&(joint, _), need) in &needs {
            waiting[joint] += u32::from(!need.is_noise(tolerance.distance));
        }
        for link in skeleton.links().iter().rev() {
            waiting[usize::from(link.parent)] += waiting[usize::from(link.joint)];
        }
        Self { skeleton, tolerance: tolerance.distance, needs, waiting, left: Vec::new() }
    }

    /// Decides about a track. They must be asked about in order.
    pub(super) fn spend(&mut self, target: Target) -> Treatment {
        let ((joint, property), need) = (target, &self.needs[&target]);
        for next in self.skeleton.joints().iter().take(joint + 1).skip(self.left.len()) {
            self.left.push(next.parent.map_or(self.tolerance, |parent| self.left[parent]));
        }
        self.waiting[joint] -= u32::from(!need.is_noise(self.tolerance));

        let share = self.left[joint] / (self.waiting[joint] + 1) as f32;
        let allowed = match property {
            Property::MorphWeights => MORPH_WEIGHT_ERROR,
            Property::Rotation => (share / need.lever).min(COARSEST_ROTATION),
            Property::Translation | Property::Scale => share / need.lever,
        };
        let allowed = allowed.max(need.finest_error);
        let (treatment, error) = if need.from_rest <= allowed {
            (Treatment::Drop, need.from_rest)
        } else if need.from_first_key <= allowed {
            (Treatment::Hold, need.from_first_key)
        } else {
            (Treatment::Pack { error: allowed }, allowed)
        };
        self.left[joint] -= (error * need.lever).min(share);
        treatment
    }
}

/// Upper bounds, over the whole clip, on how much the skeleton magnifies an error at each joint.
struct Levers {
    /// How much a joint's ancestors stretch a length.
    inherited_scale: Vec<f32>,
    own_scale: Vec<f32>,
    /// How far from a joint the skin of it and its descendants goes, before its own scale.
    reach: Vec<f32>,
}

impl Levers {
    fn new(skeleton: &Skeleton, sources: &BTreeMap<Target, Source<'_>>, skin_depth: f32) -> Self {
        // The rest pose counts too, since the clip may be blended with it. A joint that is scaled to nothing
        // throughout may be shown by another clip, so it counts as unscaled.
        let greatest = |joint: usize, property: Property, measure: fn(&[f32]) -> f32| {
            let in_clip = sources.get(&(joint, property)).map_or(0.0, |source| source.keys.greatest(measure));
            in_clip.max(measure(skeleton.rest_value(joint, property)))
        };
        let or_else = |scale: f32, fallback: f32| if scale > 0.0 { scale } else { fallback };
        let own_scale: Vec<f32> = (0..skeleton.len())
            .map(|joint| or_else(greatest(joint, Property::Scale, largest_component), 1.0))
            .collect();

        let (mut inherited_scale, mut scale_at_rest) = (Vec::new(), Vec::new());
        for (index, joint) in skeleton.joints().iter().enumerate() {
            let own_at_rest = or_else(joint.rest.scale.amax(), own_scale[index]);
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

    fn of(&self, joint: usize, property: Property) -> f32 {
        match property {
            Property::Translation => self.inherited_scale[joint],
            Property::Rotation => self.inherited_scale[joint] * self.own_scale[joint] * self.reach[joint],
            Property::Scale => self.inherited_scale[joint] * self.reach[joint],
            Property::MorphWeights => 0.0,
        }
    }
}

fn largest_component(value: &[f32]) -> f32 {
    value.iter().fold(0.0, |largest, component| component.abs().max(largest))
}

fn length(value: &[f32]) -> f32 {
    value.iter().map(|component| component * component).sum::<f32>().sqrt()
}
