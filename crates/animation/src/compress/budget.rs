//! Shares the tolerance among a clip's tracks.
//!
//! An error in a track moves the skin by at most that error times the track's lever, and the errors along a chain of
//! joints at worst add up. Tracks that hold still go first and take only what they need. Of the others, halving any
//! one's error costs a bit a key, so the fewest bits are spent when each takes `1 / n` of what its ancestors left,
//! where `n` counts itself and the moving tracks below it.

use std::collections::BTreeMap;

use super::levers::{Levers, largest_component};
use super::{Source, Target};
use crate::packed::HeldRotations;
use crate::{Property, Skeleton, Tolerance};

/// A track that moves the skin by less than this share of the tolerance is still, but for an exporter's noise.
const NOISE: f32 = 0.02;

/// The most of the tolerance that the still tracks of one chain may take...
const STILL_SHARE: f32 = 0.5;

/// ...and the most that one of them may take of what is left of that.
const STILL_TRACK_SHARE: f32 = 0.35;

/// How far a morph weight may be off. What that is in distance depends on the mesh, which a clip doesn't know.
const MORPH_WEIGHT_ERROR: f32 = 2e-5;

/// In radians. Lighting and attachments show a joint's direction however small its skin is.
const COARSEST_ROTATION: f32 = 0.005;

/// The share of a value's size below which `f32` arithmetic can't tell errors apart.
const FINEST_SHARE: f32 = 1e-6;

/// What to do with a track.
#[derive(Clone, Copy)]
pub(super) enum Treatment {
    /// The rest pose is near enough.
    Drop,
    /// Its first key is near enough even in 16 bits. Only for rotations.
    HoldRounded,
    /// Its first key is near enough.
    Hold,
    /// Keep its keys, to within an error in the track's own units.
    Pack { error: f32 },
}

/// What has been measured of a track. All but the lever are in the track's own units.
struct Need {
    target: Target,
    /// How far the skin moves for each unit of error.
    lever: f32,
    from_rest: f32,
    from_first_key: f32,
    finest_error: f32,
}

impl Need {
    fn measure(
        skeleton: &Skeleton,
        levers: &Levers,
        (joint, property): Target,
        Source { keys, .. }: &Source<'_>,
    ) -> Self {
        Self {
            target: (joint, property),
            lever: levers.of(joint, property),
            from_rest: keys.greatest(|value| keys.distance(value, skeleton.rest_value(joint, property))),
            from_first_key: keys.greatest(|value| keys.distance(value, keys.value(0))),
            finest_error: FINEST_SHARE * if keys.are_rotations { 1.0 } else { keys.greatest(largest_component) },
        }
    }

    /// The smallest form that moves the skin by no more than `offer`, and how much of that it takes.
    fn settle(&self, offer: f32) -> (Treatment, f32) {
        let (_, property) = self.target;
        let allowed = match property {
            Property::MorphWeights => MORPH_WEIGHT_ERROR,
            Property::Rotation => (offer / self.lever).min(COARSEST_ROTATION),
            Property::Translation | Property::Scale => offer / self.lever,
        };
        let (allowed, when_rounded) = (allowed.max(self.finest_error), self.from_first_key + HeldRotations::ERROR);
        let (treatment, error) = if self.from_rest <= allowed {
            (Treatment::Drop, self.from_rest)
        } else if property == Property::Rotation && when_rounded <= allowed {
            (Treatment::HoldRounded, when_rounded)
        } else if self.from_first_key <= allowed {
            (Treatment::Hold, self.from_first_key)
        } else {
            (Treatment::Pack { error: allowed }, allowed)
        };
        (treatment, (error * self.lever).min(offer))
    }
}

/// Decides about every track.
pub(super) fn plan(
    skeleton: &Skeleton,
    sources: &BTreeMap<Target, Source<'_>>,
    Tolerance { distance, skin_depth }: Tolerance,
) -> BTreeMap<Target, Treatment> {
    let levers = Levers::new(skeleton, sources, skin_depth);
    let needs = sources.iter().map(|(&target, source)| Need::measure(skeleton, &levers, target, source));
    let (still, moving): (Vec<_>, Vec<_>) =
        needs.partition(|need| need.from_first_key * need.lever <= distance * NOISE);
    let mut treatments = BTreeMap::new();

    let mut kept_for_still = spend_along_chains(skeleton, &still, &mut treatments, |_, spent| {
        (distance * STILL_SHARE - spent) * STILL_TRACK_SHARE
    });
    let mut waiting = vec![0_u32; skeleton.len()];
    moving.iter().for_each(|need| waiting[need.target.0] += 1);
    for link in skeleton.links().iter().rev() {
        let (joint, parent) = (usize::from(link.joint), usize::from(link.parent));
        kept_for_still[parent] = kept_for_still[parent].max(kept_for_still[joint]);
        waiting[parent] += waiting[joint];
    }

    spend_along_chains(skeleton, &moving, &mut treatments, |joint, spent| {
        waiting[joint] -= 1;
        (distance - kept_for_still[joint] - spent) / (waiting[joint] + 1) as f32
    });
    treatments
}

/// Settles tracks, which are in order, on what `offer(joint, spent so far on its chain)` gives each. Returns what each
/// joint and its ancestors have spent.
fn spend_along_chains(
    skeleton: &Skeleton,
    needs: &[Need],
    treatments: &mut BTreeMap<Target, Treatment>,
    mut offer: impl FnMut(usize, f32) -> f32,
) -> Vec<f32> {
    let (mut spent_by_joint, mut needs) = (Vec::with_capacity(skeleton.len()), needs.iter().peekable());
    for (index, joint) in skeleton.joints().iter().enumerate() {
        let mut spent = joint.parent.map_or(0.0, |parent| spent_by_joint[parent]);
        while let Some(need) = needs.next_if(|need| need.target.0 == index) {
            let (treatment, cost) = need.settle(offer(index, spent));
            treatments.insert(need.target, treatment);
            spent += cost;
        }
        spent_by_joint.push(spent);
    }
    spent_by_joint
}
