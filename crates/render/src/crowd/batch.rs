//! Characters, as a frame hands them over.

use throng_math::{Affine, Point3, setters};

use crate::{CharacterId, Seen};

/// Any number of one kind of character, each in its own pose. In each view, it takes a draw call for each distinct
/// material at each detail level, and one for all its impostors.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// Which kind.
    pub character: CharacterId,
    /// Where each one is.
    pub instances: &'a [Instance],
    /// The skinning matrices of each instance in turn, one for each entry of the character's skin.
    pub joints: &'a [Affine],
    /// For each instance in turn, a weight for each morph target of each mesh. If empty, the rest weights are used.
    pub morph_weights: &'a [f32],
    /// How the joints that move a vertex are mixed.
    pub skinning: Skinning,
    /// More of them, who are far away and need no joints.
    pub impostors: &'a [Impostor],
}

impl<'a> Batch<'a> {
    /// Instances that are skinned by linear blending, with their morph targets at rest.
    pub fn new(character: CharacterId, instances: &'a [Instance], joints: &'a [Affine]) -> Self {
        Self { character, instances, joints, morph_weights: &[], skinning: Skinning::Linear, impostors: &[] }
    }

    setters! {
        with_morph_weights: morph_weights: &'a [f32],
        with_skinning: skinning: Skinning,
        with_impostors: impostors: &'a [Impostor],
    }

    pub(super) fn everyone(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().chain(self.impostors.iter().map(|impostor| &impostor.instance))
    }
}

/// How the joints that move a vertex are mixed. Both give what [`throng_animation::skinning`] does on the CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skinning {
    /// As matrices. It is the cheaper, and what glTF files are made for, but a twisted limb pinches.
    #[default]
    Linear,
    /// As dual quaternions, which keep a limb's volume. Each joint is taken apart on the CPU, every frame.
    DualQuaternion,
}

/// One character of a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// From the space that its joints are posed in to the world.
    pub placement: Affine,
    /// Linear red, green and blue, which multiply the materials that are marked as tinted.
    pub tint: [f32; 3],
    /// The views that it is drawn in.
    pub seen: Seen,
}

impl Instance {
    /// An instance with no tint, which is drawn in every view.
    pub fn new(placement: Affine) -> Self {
        Self { placement, tint: [1.0; 3], seen: Seen::EVERYWHERE }
    }

    setters! {
        with_tint: tint: [f32; 3],
        with_seen: seen: Seen,
    }

    /// The most metres that one of the model's units becomes.
    pub(super) fn scale(&self) -> f32 {
        self.placement.linear().column_iter().map(|axis| axis.norm_squared()).fold(0.0, f32::max).sqrt()
    }

    pub(super) fn is_finite(&self) -> bool {
        self.placement.is_finite() && self.tint.iter().sum::<f32>().is_finite()
    }
}

/// A far character, drawn as one of the pictures that
/// [`Renderer::add_character_with_impostors`](crate::Renderer::add_character_with_impostors) took of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impostor {
    /// Where it is, and its tint.
    pub instance: Instance,
    /// Which of the filmed poses it is in.
    pub pose: usize,
}

impl Impostor {
    /// An instance in one of the filmed poses.
    pub fn new(instance: Instance, pose: usize) -> Self {
        Self { instance, pose }
    }
}

/// A soft dark disc on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactShadow {
    /// Its middle.
    pub center: Point3<f32>,
    /// In metres.
    pub radius: f32,
}

impl ContactShadow {
    /// A disc about a point of the ground.
    pub fn new(center: Point3<f32>, radius: f32) -> Self {
        Self { center, radius }
    }
}
