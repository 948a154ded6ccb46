use crate::rotation::{exp, log, signed_log};
use crate::{Matrix4, Quaternion, UnitQuaternion, Vector3, Vector4};

/// A way to mix rotations. None has all three of the properties that one might want:
///
/// | Method | Takes the shortest path | At constant speed | Blends in any order |
/// |---|---|---|---|
/// | [`Lerp`](Self::Lerp) | only if the signs agree | no | yes |
/// | [`Nlerp`](Self::Nlerp) | yes | no | yes |
/// | [`Slerp`](Self::Slerp) | yes | yes | no |
/// | [`ExponentialMap`](Self::ExponentialMap) | no | about one axis; else nearly | yes |
/// | [`LogQuaternion`](Self::LogQuaternion) | about one axis | about one axis; else nearly | yes |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// Mixes the quaternions' components as they are. `q` and `-q` are one rotation, so it may go the long way round.
    Lerp,
    /// Gives the quaternions like signs, mixes their components and normalises. It is cheap, and hurries in the middle:
    /// by 2% over 30°, and by 17% over 90°, beside its speed at the ends.
    #[default]
    Nlerp,
    /// Follows the great arc. A blend of many folds them in one after another.
    Slerp,
    /// Mixes [rotation vectors](super::log) of at most half a turn. It never passes through a half turn, which suits a
    /// joint that must not wind up.
    ExponentialMap,
    /// Gives the quaternions like signs and mixes their logarithms, so that it does pass through a half turn.
    LogQuaternion,
}

impl Interpolation {
    /// The rotation a share `t`, in `0..=1`, of the way from one to another.
    pub fn between(self, from: UnitQuaternion<f32>, to: UnitQuaternion<f32>, t: f32) -> UnitQuaternion<f32> {
        let t = t.clamp(0.0, 1.0);
        let both = [(from, 1.0 - t), (to, t)];
        self.mix(&both, || from.coords + agreeing(to, &from.coords).coords).unwrap_or(from)
    }

    /// The weighted mean of any number of rotations. Weights need not sum to 1, and those not above 0 are left out.
    ///
    /// `None` if nothing has weight, or if the quaternions of a [`Lerp`](Self::Lerp) cancel.
    pub fn blend(self, rotations: &[(UnitQuaternion<f32>, f32)]) -> Option<UnitQuaternion<f32>> {
        self.mix(rotations, || centre(rotations))
    }

    /// `centre` gives a quaternion that the others' signs are made to agree with.
    fn mix(
        self,
        rotations: &[(UnitQuaternion<f32>, f32)],
        centre: impl FnOnce() -> Vector4<f32>,
    ) -> Option<UnitQuaternion<f32>> {
        let normalised = |sum: Vector4<f32>| UnitQuaternion::try_new(sum.into(), f32::EPSILON);
        let shares = shares(rotations)?;
        match self {
            Self::Lerp => normalised(shares.map(|(rotation, share)| rotation.coords * share).sum()),
            Self::Nlerp => {
                let centre = centre();
                normalised(shares.map(|(rotation, share)| agreeing(rotation, &centre).coords * share).sum())
            }
            Self::Slerp => {
                let fold = |(mean, so_far): (UnitQuaternion<f32>, f32), (next, share)| {
                    (mean * exp(log(mean.inverse() * next) * (share / (so_far + share))), so_far + share)
                };
                normalised(shares.reduce(fold)?.0.coords)
            }
            Self::ExponentialMap => Some(exp(shares.map(|(rotation, share)| log(rotation) * share).sum())),
            Self::LogQuaternion => {
                // Logarithms are best behaved near the identity, so the centre takes that side.
                let centre = centre();
                let centre = centre * centre.w.signum();
                let logs = shares.map(|(rotation, share)| signed_log(agreeing(rotation, &centre)) * share);
                Some(exp(logs.sum::<Vector3<f32>>()))
            }
        }
    }
}

/// The rotations that have weight, with weights that sum to 1.
fn shares(rotations: &[(UnitQuaternion<f32>, f32)]) -> Option<impl Iterator<Item = (UnitQuaternion<f32>, f32)>> {
    let weighted = rotations.iter().filter(|(_, weight)| *weight > 0.0);
    let total: f32 = weighted.clone().map(|(_, weight)| weight).sum();
    (total > 0.0 && total.is_finite()).then(|| weighted.map(move |&(rotation, weight)| (rotation, weight / total)))
}

fn agreeing(rotation: UnitQuaternion<f32>, with: &Vector4<f32>) -> Quaternion<f32> {
    if rotation.coords.dot(with) < 0.0 { -*rotation } else { *rotation }
}

/// A multiple of the quaternion that is nearest to all, whatever their signs and order: the main eigenvector of the sum
/// of their outer products (Markley and others, "Averaging quaternions", 2007).
fn centre(rotations: &[(UnitQuaternion<f32>, f32)]) -> Vector4<f32> {
    /// Each squaring doubles the lead of the main eigenvector, which ends up in every column.
    const SQUARINGS: usize = 8;

    let products = shares(rotations).into_iter().flatten().map(|(q, share)| q.coords * q.coords.transpose() * share);
    let power = (0..SQUARINGS).fold(products.sum(), |power: Matrix4<f32>, _| (power * power).normalize());
    power.column(power.diagonal().imax()).into()
}
