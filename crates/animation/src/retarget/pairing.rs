//! Which of the source's joints each of the target's follows.

use throng_math::rotation::shortest_arc;
use throng_math::{UnitQuaternion, Vector3, rotation};

use crate::humanoid::{Arm, Bone, Humanoid, Side, names};

/// How a joint turns from its stance, in model space: by `alignment`, and then as the source does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    /// Two of the source's joints, and a share of the way from the first's turn to the second's.
    pub(super) sources: [usize; 2],
    pub(super) share: f32,
    /// From the target's stance to the source's.
    pub(super) alignment: UnitQuaternion<f32>,
}

impl Rule {
    fn following(source: usize, alignment: UnitQuaternion<f32>) -> Self {
        Self { sources: [source; 2], share: 0.0, alignment }
    }
}

/// Turns what the source does to the way that the target faces.
pub(super) fn about_face(from: &Humanoid, to: &Humanoid) -> UnitQuaternion<f32> {
    rotation::exp(Vector3::y() * (to.facing() - from.facing()))
}

pub(super) fn rules(from: &Humanoid, to: &Humanoid) -> Vec<Option<Rule>> {
    let mut rules = vec![None; to.skeleton().len()];
    for &bone in Bone::ALL {
        if let (Some(source), Some(target)) = (from.joint(bone), to.joint(bone)) {
            rules[target] = Some(Rule::following(source, UnitQuaternion::identity()));
        }
    }

    // Spines differ in their number of joints, so each takes the turn at its share of the way up.
    let backbone: Vec<usize> = [from.hips()].into_iter().chain(from.spine().iter().copied()).collect();
    for (index, &joint) in to.spine().iter().enumerate() {
        let along = ((index + 1) * from.spine().len()) as f32 / to.spine().len() as f32;
        let sources = [along.floor(), along.ceil()].map(|at| backbone[at as usize]);
        rules[joint] = Some(Rule { sources, share: along.fract(), alignment: UnitQuaternion::identity() });
    }

    for (source, target) in Side::BOTH.into_iter().filter_map(|side| from.arm(side).zip(to.arm(side))) {
        align_arm((from, source), (to, target), &mut rules);
    }
    rules
}

fn align_arm((from, source): (&Humanoid, Arm), (to, target): (&Humanoid, Arm), rules: &mut [Option<Rule>]) {
    let bones = |body: &Humanoid, arm: Arm| {
        let upper = body.place(arm.forearm) - body.place(arm.upper_arm);
        [upper, arm.hand.map_or(upper, |hand| body.place(hand) - body.place(arm.forearm))]
    };
    let (wanted, own) = (bones(from, source).map(|bone| about_face(from, to) * bone), bones(to, target));
    let upper = shortest_arc(own[0], wanted[0]);
    let lower = shortest_arc(upper * own[1], wanted[1]) * upper;
    rules[target.upper_arm] = Some(Rule::following(source.upper_arm, upper));
    rules[target.forearm] = Some(Rule::following(source.forearm, lower));

    let Some((source_hand, target_hand)) = source.hand.zip(target.hand) else { return };
    rules[target_hand] = Some(Rule::following(source_hand, lower));
    let source_fingers = fingers(from, source_hand);
    for (name, joint) in fingers(to, target_hand) {
        let twin = source_fingers.iter().find(|(other, _)| *other == name);
        rules[joint] = twin.map(|&(_, twin)| Rule::following(twin, lower));
    }
}

/// The words of each named joint below a hand.
fn fingers(body: &Humanoid, hand: usize) -> Vec<(Vec<String>, usize)> {
    let skeleton = body.skeleton();
    let below = (hand + 1..skeleton.len()).filter(|&joint| skeleton.ancestry(joint).any(|link| link == hand));
    let named = below.map(|joint| (names::words(&skeleton.joints()[joint].name), joint));
    named.filter(|(words, _)| !words.is_empty()).collect()
}
