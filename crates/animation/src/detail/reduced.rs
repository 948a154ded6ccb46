//! A skeleton without the joints whose motion can't be seen from afar.

use throng_math::{Aabb, Affine, Vector3};

use crate::{AnimationError, Clip, Joint, Locomotion, Pose, Property, Skeleton, Skin};

/// A joint is left out if holding it still moves no skin by more than this share of the character's height.
const UNSEEN: f32 = 0.03;

/// How far skin is taken to lie beyond the last joint of a chain, as a share of the character's height.
const SKIN_DEPTH: f32 = 0.04;

/// Moments of each clip that are looked at.
const MOMENTS: usize = 16;

/// A locomotion and a skin on fewer joints. The skin has the same entries, so its palette fits the same meshes.
#[derive(Clone, Debug)]
pub(super) struct Reduced {
    pub(super) locomotion: Locomotion,
    pub(super) skin: Skin,
}

impl Reduced {
    pub(super) fn new(locomotion: &Locomotion, skin: &Skin) -> Result<Self, AnimationError> {
        let (full, clips) = (skin.skeleton(), locomotion.clips());
        let mut held = Pose::rest(full);
        clips[1].sample(clips[1].start(), &mut held);
        let is_kept = joints_that_show(&held, &clips, skin);

        // For each joint: the kept one that carries it, and where it is held in that one's space.
        let (mut joints, mut carriers) = (Vec::new(), Vec::<(usize, Affine)>::new());
        for (index, joint) in full.joints().iter().enumerate() {
            match joint.parent.map(|parent| carriers[parent]) {
                Some((carrier, offset)) if !is_kept[index] => {
                    carriers.push((carrier, offset * held.transform(index).to_affine()));
                }
                parent => {
                    carriers.push((joints.len(), Affine::IDENTITY));
                    joints.push(Joint { parent: parent.map(|(parent, _)| parent), ..joint.clone() });
                }
            }
        }
        let skeleton = Skeleton::new(joints)?;
        let entries = skin.entries().map(|(joint, inverse_bind)| (carriers[joint].0, carriers[joint].1 * inverse_bind));
        let reduce = |clip: &Clip| {
            let mut tracks = clip.tracks();
            tracks.retain(|track| is_kept[track.joint] && track.property != Property::MorphWeights);
            tracks.iter_mut().for_each(|track| track.joint = carriers[track.joint].0);
            clip.with_tracks(&skeleton, &tracks)
        };
        Ok(Self { locomotion: locomotion.with_clips(reduce)?, skin: Skin::new(&skeleton, entries)? })
    }
}

/// Whether each joint is a root, or it or one below it moves the skin visibly from where `held` has it.
fn joints_that_show(held: &Pose, clips: &[&Clip], skin: &Skin) -> Vec<bool> {
    let (skeleton, mut frames) = (held.skeleton(), Vec::new());
    for clip in clips {
        let time = |moment: usize| clip.start() + clip.period() * moment as f32 / MOMENTS as f32;
        frames.extend((0..MOMENTS).map(|moment| clip.model_space(time(moment))));
    }
    let place = |joint: usize| frames[0][joint].translation();
    let height = Aabb::around(skin.entries().map(|(joint, _)| place(joint).into())).size().y.max(0.0);

    // How far out from each joint the skin that it carries lies, if it carries any.
    let mut reaches: Vec<Option<f32>> = vec![None; skeleton.len()];
    skin.entries().for_each(|(joint, _)| reaches[joint] = Some(height * SKIN_DEPTH));
    let (mut errors, mut is_kept) = (vec![0.0; skeleton.len()], vec![false; skeleton.len()]);
    for (index, joint) in skeleton.joints().iter().enumerate().rev() {
        let Some(parent) = joint.parent else {
            is_kept[index] = true;
            continue;
        };
        let Some(reach) = reaches[index] else { continue };
        // Where a chain ends at the elbow or the neck, the skin goes on for about another bone's length.
        let bone = (place(index) - place(parent)).norm();
        let local = held.transform(index).to_affine();
        let error = |matrices: &Vec<Affine>| distance(&matrices[index], &(matrices[parent] * local), reach.max(bone));
        errors[index] += frames.iter().map(error).fold(0.0, f32::max);
        is_kept[index] |= errors[index] > height * UNSEEN;
        is_kept[parent] |= is_kept[index];
        errors[parent] = f32::max(errors[parent], errors[index]);
        reaches[parent] = Some(reaches[parent].unwrap_or(0.0).max(reach + bone));
    }
    is_kept
}

/// About the furthest apart that two matrices put a point within `reach` of a joint.
fn distance(a: &Affine, b: &Affine, reach: f32) -> f32 {
    let apart = |axis: Vector3<f32>| {
        let (a, b) = (a.transform_vector(axis), b.transform_vector(axis));
        (a - b).norm() / a.norm().max(b.norm())
    };
    let turn = [Vector3::x(), Vector3::y(), Vector3::z()].map(apart).into_iter().fold(0.0, f32::max);
    (a.translation() - b.translation()).norm() + turn * reach
}
