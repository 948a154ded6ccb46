use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use throng_math::{Affine, Transform};

use crate::channels::{Block, Channels};
use crate::noise::{rotation_without_noise, without_noise};
use crate::{AnimationError, Property};

/// One node of a [`Skeleton`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joint {
    /// May be empty or repeated: tracks and skins go by index.
    pub name: String,
    /// The index of an earlier joint, or `None` for a root. A skeleton may have several roots.
    pub parent: Option<usize>,
    /// Where it is, relative to its parent, when no clip moves it. This need not be the bind pose.
    pub rest: Transform,
}

/// A hierarchy of joints and their rest pose. It never changes, and clones share their data.
#[derive(Clone, Debug)]
pub struct Skeleton(Arc<Shared>);

#[derive(Clone, Debug, PartialEq)]
struct Shared {
    joints: Vec<Joint>,
    rest: Channels,
    /// The joints that have morph weights, and which channels those are.
    morphs: BTreeMap<usize, Range<usize>>,
    links: Vec<Link>,
}

/// A joint that has a parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub(crate) joint: u16,
    pub(crate) parent: u16,
}

impl Skeleton {
    /// The most joints that a skeleton can have.
    pub const MAX_JOINTS: usize = u16::MAX as usize;

    /// A skeleton of these joints, in which every parent comes before its children. Rest rotations are normalised.
    pub fn new(mut joints: Vec<Joint>) -> Result<Self, AnimationError> {
        if joints.len() > Self::MAX_JOINTS {
            return Err(AnimationError::TooManyJoints { count: joints.len() });
        }
        let mut rest = Channels::new(joints.len());
        for (index, joint) in joints.iter_mut().enumerate() {
            if let Some(parent) = joint.parent.filter(|&parent| parent >= index) {
                return Err(AnimationError::ParentOrder { joint: index, parent });
            }
            if !joint.rest.is_finite() {
                return Err(AnimationError::NotFinite { what: "rest transform", joint: index });
            }
            joint.rest.translation = joint.rest.translation.map(without_noise);
            joint.rest.rotation = rotation_without_noise(joint.rest.rotation.coords.as_slice());
            rest.set_transform(index, &joint.rest);
        }
        Ok(Self(Arc::new(Shared { rest, morphs: BTreeMap::new(), links: links_by_depth(&joints), joints })))
    }

    /// This skeleton with morph weights on a joint, and their values at rest. Call it before making clips.
    pub fn with_morph_weights(mut self, joint: usize, rest: &[f32]) -> Result<Self, AnimationError> {
        self.check_joint(joint)?;
        if !rest.iter().all(|weight| weight.is_finite()) {
            return Err(AnimationError::NotFinite { what: "morph weight", joint });
        }
        let shared = Arc::make_mut(&mut self.0);
        shared.morphs.insert(joint, shared.rest.append(rest));
        Ok(self)
    }

    /// The joints, parents first.
    pub fn joints(&self) -> &[Joint] {
        &self.0.joints
    }

    /// How many joints there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.joints.len()
    }

    /// Whether there are no joints.
    pub fn is_empty(&self) -> bool {
        self.0.joints.is_empty()
    }

    /// The first joint with exactly this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.joints().iter().position(|joint| joint.name == name)
    }

    /// A joint, its parent, and so on up to a root. Empty if there is no such joint.
    pub fn ancestry(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors((joint < self.len()).then_some(joint), |&joint| self.joints()[joint].parent)
    }

    /// Each joint's model-space matrix in the rest pose.
    pub fn rest_matrices(&self) -> Vec<Affine> {
        let mut matrices: Vec<Affine> = Vec::with_capacity(self.len());
        for joint in self.joints() {
            let local = joint.rest.to_affine();
            matrices.push(joint.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }

    pub(crate) fn check_joint(&self, joint: usize) -> Result<(), AnimationError> {
        (joint < self.len()).then_some(()).ok_or(AnimationError::NoSuchJoint { joint, count: self.len() })
    }

    /// Whether the two are clones of one another, which is quicker to tell than whether they are equal.
    #[inline]
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub(crate) fn rest(&self) -> &Channels {
        &self.0.rest
    }

    pub(crate) fn morph_channels(&self, joint: usize) -> Range<usize> {
        self.0.morphs.get(&joint).cloned().unwrap_or_default()
    }

    /// Every morph weight, as its joint and its channel.
    #[inline]
    pub(crate) fn morphs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.morphs.iter().flat_map(|(&joint, channels)| channels.clone().map(move |channel| (joint, channel)))
    }

    /// A property of a joint at rest, as a track's key would hold it.
    pub(crate) fn rest_value(&self, joint: usize, property: Property) -> &[f32] {
        let rest = &self.joints()[joint].rest;
        match property {
            Property::Translation => rest.translation.as_slice(),
            Property::Rotation => rest.rotation.coords.as_slice(),
            Property::Scale => rest.scale.as_slice(),
            Property::MorphWeights => &self.rest().values()[self.morph_channels(joint)],
        }
    }

    /// The channel that holds one number of a property.
    pub(crate) fn channel(&self, joint: usize, property: Property, component: usize) -> usize {
        match property {
            Property::Translation => Channels::index(joint, Block::TRANSLATION_ROW + component),
            Property::Rotation => Channels::index(joint, Block::ROTATION_ROW + component),
            Property::Scale => Channels::index(joint, Block::SCALE_ROW + component),
            Property::MorphWeights => self.morph_channels(joint).start + component,
        }
    }

    #[inline]
    pub(crate) fn links(&self) -> &[Link] {
        &self.0.links
    }
}

impl PartialEq for Skeleton {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other) || self.0 == other.0
    }
}

/// Joints of one depth don't wait for each other, so in this order the CPU works on several limbs at once.
fn links_by_depth(joints: &[Joint]) -> Vec<Link> {
    let mut depths = vec![0_u16; joints.len()];
    let mut links = Vec::new();
    for (index, joint) in joints.iter().enumerate() {
        if let Some(parent) = joint.parent {
            depths[index] = depths[parent] + 1;
            links.push(Link { joint: index as u16, parent: parent as u16 });
        }
    }
    links.sort_by_key(|link| depths[usize::from(link.joint)]);
    links
}
