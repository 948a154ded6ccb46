//! Two bones in closed form, as plain geometry.

use throng_math::nalgebra::Rotation3;
use throng_math::rotation::shortest_arc;
use throng_math::{Point3, UnitQuaternion, Vector3, scalar};

use super::space::{across, any_perpendicular, unit};

/// A limb whose bend has a smaller sine than this is too straight to show which way it bends.
const NEARLY_STRAIGHT: f32 = 0.1;

/// How quickly, below that, the kneecap takes over from the bend.
const KNEECAP_GAIN: f32 = 4.0;

/// A pole within this sine of the line to the target picks no side, and has less and less say.
const POLE_NEAR_LINE: f32 = 0.05;

/// A limb folds no shorter than this share of its length, so that its end keeps a direction.
const TIGHTEST_FOLD: f32 = 1e-3;

/// An arm or a leg as three points, in any one space. It needs no skeleton, so it suits joints from another animator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limb {
    /// The hip, the knee and the ankle; or the shoulder, the elbow and the wrist.
    pub joints: [Point3<f32>; 3],
    /// Roughly the way that the kneecap faces now. It says which way a straight limb bends.
    pub kneecap: Vector3<f32>,
}

/// How a [`Limb`] gets to a target, in the limb's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bend {
    /// Where the three joints end up.
    pub joints: [Point3<f32>; 3],
    /// How the upper bone turns: its new orientation is this times its old.
    pub upper: UnitQuaternion<f32>,
    /// How the lower bone turns in all, with what it inherits from the upper.
    pub lower: UnitQuaternion<f32>,
}

impl Limb {
    /// Bends the limb so that its end gets to `target`, or as near as it can.
    ///
    /// The knee points toward `pole`, a direction; the upper bone twists to allow that, so the knee never bends
    /// backwards. Without a pole the limb swings by the least angle, and keeps the twist that it has.
    ///
    /// Past the share `soften_from` of its length, in `0..=1`, the limb lags behind the target and eases toward
    /// straight, so that the knee doesn't snap; 1 follows exactly. `None` if a bone has no length or a point is not
    /// finite.
    pub fn bend(&self, target: Point3<f32>, pole: Option<Vector3<f32>>, soften_from: f32) -> Option<Bend> {
        let [hip, knee, ankle] = self.joints;
        let (upper, lower) = (unit(knee - hip)?, unit(ankle - knee)?);
        let (upper_length, lower_length) = ((knee - hip).norm(), (ankle - knee).norm());
        let distance = Some((target - hip).norm()).filter(|distance| distance.is_finite())?;
        let old_line = unit(ankle - hip).unwrap_or(upper);
        let line = unit(target - hip).unwrap_or(old_line);

        let old_hinge = self.hinge(upper, lower);
        let hinge = hinge_for(line, shortest_arc(old_line, line) * old_hinge, pole);

        // The law of cosines, as the knee's place along the line to the target and out from it.
        let length = upper_length + lower_length;
        let shortest = (upper_length - lower_length).abs().max(length * TIGHTEST_FOLD);
        let span = softened(distance, length, soften_from).max(shortest);
        let along = span.midpoint((upper_length - lower_length) * length / span);
        let out = ((upper_length - along) * (upper_length + along)).max(0.0).sqrt();
        let (to_knee, to_ankle) = (line * along + line.cross(&hinge) * out, line * span);

        Some(Bend {
            joints: [hip, hip + to_knee, hip + to_ankle],
            upper: frame(unit(to_knee)?, hinge) * frame(upper, old_hinge).inverse(),
            lower: frame(unit(to_ankle - to_knee)?, hinge) * frame(lower, old_hinge).inverse(),
        })
    }

    /// The axis that the lower bone turns about as the limb bends.
    fn hinge(&self, upper: Vector3<f32>, lower: Vector3<f32>) -> Vector3<f32> {
        let shown = upper.cross(&lower);
        let expected = unit(self.kneecap.cross(&upper)).or(unit(shown)).unwrap_or_else(|| any_perpendicular(upper));
        let doubt = (NEARLY_STRAIGHT - shown.dot(&expected)).max(0.0);
        unit(shown + expected * (doubt * KNEECAP_GAIN)).unwrap_or(expected)
    }
}

/// The hinge of a limb that lies along `line`: the one that points its knee at the pole, or else the one it `carried`.
fn hinge_for(line: Vector3<f32>, carried: Vector3<f32>, pole: Option<Vector3<f32>>) -> Vector3<f32> {
    let carried = unit(across(carried, line)).unwrap_or_else(|| any_perpendicular(line));
    let Some(picked) = pole.and_then(unit).map(|pole| pole.cross(&line)) else { return carried };
    unit(across(picked, line) + carried * (POLE_NEAR_LINE - picked.norm()).max(0.0)).unwrap_or(carried)
}

/// How far a limb stretches toward a target at some distance. It nears its full length exponentially, which keeps the
/// knee's speed finite.
fn softened(distance: f32, length: f32, soften_from: f32) -> f32 {
    let slack = length * (1.0 - soften_from.clamp(0.0, 1.0));
    let excess = distance - (length - slack);
    if excess > 0.0 && slack > 0.0 { length - slack * scalar::exp(-excess / slack) } else { distance.min(length) }
}

/// The orientation whose X is along a bone and whose Y is along its hinge.
fn frame(bone: Vector3<f32>, hinge: Vector3<f32>) -> UnitQuaternion<f32> {
    let hinge = unit(across(hinge, bone)).unwrap_or_else(|| any_perpendicular(bone));
    UnitQuaternion::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[bone, hinge, bone.cross(&hinge)]))
}
