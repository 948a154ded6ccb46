//! Limbs and the trunk, from the bones that are known by name and else from the shape.

use std::collections::BTreeMap;

use super::shape::Shape;
use super::{Arm, Bone, Leg, Side};

pub(super) type Named = BTreeMap<Bone, usize>;

/// Both legs, if the names give two that hang together.
pub(super) fn named_legs(shape: &Shape<'_>, named: &Named) -> Option<[Leg; 2]> {
    let [left, right] = Side::BOTH.map(|side| {
        let joint = |bone: fn(Side) -> Bone| named.get(&bone(side)).copied();
        let (thigh, shin) = (joint(Bone::Thigh)?, joint(Bone::Shin)?);
        let foot = joint(Bone::Foot).or_else(|| shape.furthest_child(shin))?;
        let toe = joint(Bone::Toe).filter(|&toe| shape.descends(toe, foot)).or_else(|| shape.furthest_child(foot));
        Some(Leg { thigh, shin, foot, toe }).filter(|leg| is_leg(shape, leg))
    });
    Some([left?, right?])
}

pub(super) fn is_leg(shape: &Shape<'_>, &Leg { thigh, shin, foot, .. }: &Leg) -> bool {
    let has_length = |from, to| shape.span(from, to).norm().is_normal();
    shape.descends(shin, thigh) && !shape.descends(shin, foot) && has_length(thigh, shin) && has_length(shin, foot)
}

pub(super) fn named_arms(shape: &Shape<'_>, named: &Named) -> Option<[Arm; 2]> {
    let [left, right] = Side::BOTH.map(|side| {
        let joint = |bone: fn(Side) -> Bone| named.get(&bone(side)).copied();
        // Some rigs name each joint for where it is: shoulder, elbow, wrist.
        let (upper_arm, forearm) = (joint(Bone::UpperArm).or(joint(Bone::Shoulder))?, joint(Bone::Forearm)?);
        shape.descends(forearm, upper_arm).then(|| Arm {
            shoulder: joint(Bone::Shoulder).filter(|&shoulder| shape.descends(upper_arm, shoulder)),
            upper_arm,
            forearm,
            hand: joint(Bone::Hand).filter(|&hand| shape.descends(hand, forearm)),
        })
    });
    Some([left?, right?])
}

/// From the hips to the head.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trunk {
    pub(super) hips: usize,
    /// From above the hips to the chest.
    pub(super) spine: Vec<usize>,
    pub(super) neck: Option<usize>,
    pub(super) head: Option<usize>,
}

impl Trunk {
    /// The hips are where the legs and the spine part, and the chest is where the arms do, whatever they are called.
    pub(super) fn find(
        shape: &Shape<'_>,
        legs: &[Leg; 2],
        arms: Option<&[Arm; 2]>,
        named_head: Option<usize>,
        given: &Named,
    ) -> Option<Self> {
        let given = |bone: Bone| given.get(&bone).copied();
        let pelvis = shape.common_ancestor(legs[0].thigh, legs[1].thigh)?;
        let between_arms = arms.and_then(|arms| shape.common_ancestor(arms[0].upper_arm, arms[1].upper_arm));
        let chest = given(Bone::Chest).or(between_arms);

        let mut limbs = vec![legs[0].thigh, legs[1].thigh];
        limbs.extend(arms.into_iter().flatten().map(|arm| arm.upper_arm));
        let base = chest.unwrap_or(pelvis);
        let rising = shape.rising_chain(base, &limbs);
        let by_shape = if chest.is_some() { rising.get(1).or(rising.first()) } else { rising.last() };
        let named_head = named_head.filter(|&head| shape.descends(head, base));
        let head = given(Bone::Head).or(named_head).or(by_shape.copied());

        let hips = given(Bone::Hips).or_else(|| shape.common_ancestor(pelvis, base))?;
        let up_to = |from: usize, to: usize| if shape.descends(to, from) { shape.chain(from, to) } else { Vec::new() };
        let mut above = head.map_or_else(Vec::new, |head| up_to(base, head));
        above.pop();
        let (spine, neck) = match chest {
            Some(chest) => (up_to(hips, chest), above.first().copied()),
            None => {
                let neck = if above.len() > 1 { above.pop() } else { None };
                (above, neck)
            }
        };
        Some(Self { hips, spine, neck: given(Bone::Neck).or(neck), head })
    }
}
