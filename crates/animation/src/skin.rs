use throng_math::Affine;
use throng_math::simd::*;

use crate::noise::without_noise;
use crate::{AnimationError, Skeleton, cascade};

/// The list that a mesh's vertices index. Each entry is a joint and its inverse bind matrix, which takes a vertex into
/// that joint's space. A joint may have several entries, or none.
///
/// Posing a skin gives its *palette*: for each entry, the matrix from the mesh as it is stored to model space.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    skeleton: Skeleton,
    joints: Vec<u16>,
    inverse_binds: Vec<Affine>,
}

impl Skin {
    /// A skin with these `(joint, inverse bind matrix)` entries.
    pub fn new(
        skeleton: &Skeleton,
        entries: impl IntoIterator<Item = (usize, Affine)>,
    ) -> Result<Self, AnimationError> {
        let mut skin = Self { skeleton: skeleton.clone(), joints: Vec::new(), inverse_binds: Vec::new() };
        for (joint, inverse_bind) in entries {
            skeleton.check_joint(joint)?;
            if !inverse_bind.is_finite() {
                return Err(AnimationError::NotFinite { what: "inverse bind matrix", joint });
            }
            skin.joints.push(joint as u16);
            skin.inverse_binds.push(Affine { rows: inverse_bind.rows.map(|row| row.map(without_noise)) });
        }
        Ok(skin)
    }

    /// The skin of a mesh that was modelled around the rest pose, with an entry for each joint in order. Fails if a
    /// joint rests at a scale of zero.
    pub fn bound_at_rest(skeleton: &Skeleton) -> Result<Self, AnimationError> {
        let invert = |(joint, rest): (usize, &Affine)| {
            let fault = AnimationError::NotFinite { what: "inverse bind matrix", joint };
            rest.inverse().map(|inverse| (joint, inverse)).ok_or(fault)
        };
        Self::new(skeleton, skeleton.rest_matrices().iter().enumerate().map(invert).collect::<Result<Vec<_>, _>>()?)
    }

    /// The skeleton that it hangs on.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// How many entries it has, and so how long its palette is.
    pub fn len(&self) -> usize {
        self.joints.len()
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    /// Each entry's joint and inverse bind matrix.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (usize, Affine)> {
        self.joints.iter().map(|&joint| usize::from(joint)).zip(self.inverse_binds.iter().copied())
    }

    /// Writes the palette for the joints' matrices in model space.
    ///
    /// # Panics
    /// Unless there is exactly a matrix for each joint, and a place for each entry.
    pub fn palette(&self, model_space: &[Affine], palette: &mut [Affine]) {
        assert_eq!(model_space.len(), self.skeleton.len(), "there must be a matrix for each joint");
        assert_eq!(palette.len(), self.len(), "the palette must have a place for each entry");
        dispatch!(Level::new(), simd => self.write_palette(simd, model_space, palette));
    }

    #[inline(always)]
    pub(crate) fn write_palette<S: Simd>(&self, simd: S, model_space: &[Affine], palette: &mut [Affine]) {
        for ((matrix, &joint), inverse_bind) in palette.iter_mut().zip(&self.joints).zip(&self.inverse_binds) {
            *matrix = cascade::multiply(simd, &model_space[usize::from(joint)], inverse_bind);
        }
    }
}
