//! The glTF specification's animation, in `f64`, with no regard for speed.

use throng_animation::{Clip, Interpolation, Pose, Property, Skeleton, Track};
use throng_math::nalgebra::{DVector, Matrix4, Point3, Quaternion, UnitQuaternion, Vector3};
use throng_math::{Affine, Transform};

pub(crate) fn evaluate(track: &Track, time: f32) -> DVector<f64> {
    let parts = if track.interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    let width = track.values.len() / track.times.len() / parts;
    let part = |key: usize, part: usize| {
        DVector::from_row_slice(&track.values[(key * parts + part) * width..][..width]).cast()
    };
    let value = |key: usize| -> DVector<f64> { part(key, parts / 2) };

    let Some(key) = track.times.iter().rposition(|&key_time| key_time <= time) else { return value(0) };
    let Some(&next_time) = track.times.get(key + 1) else { return value(key) };
    let span = f64::from(next_time) - f64::from(track.times[key]);
    let t = (f64::from(time) - f64::from(track.times[key])) / span;
    match (track.interpolation, track.property) {
        (Interpolation::Step, _) => value(key),
        (Interpolation::Linear, Property::Rotation) => {
            let (from, to) = (rotation(&value(key)), rotation(&value(key + 1)));
            DVector::from_row_slice((from * (from.inverse() * to).powf(t)).coords.as_slice())
        }
        (Interpolation::Linear, _) => value(key) * (1.0 - t) + value(key + 1) * t,
        (Interpolation::CubicSpline, _) => {
            let (t2, t3) = (t * t, t * t * t);
            value(key) * (2.0 * t3 - 3.0 * t2 + 1.0)
                + part(key, 2) * span * (t3 - 2.0 * t2 + t)
                + value(key + 1) * (3.0 * t2 - 2.0 * t3)
                + part(key + 1, 0) * span * (t3 - t2)
        }
    }
}

fn rotation(value: &DVector<f64>) -> UnitQuaternion<f64> {
    UnitQuaternion::new_normalize(Quaternion::new(value[3], value[0], value[1], value[2]))
}

pub(crate) fn model_space(skeleton: &Skeleton, tracks: &[Track], time: f32) -> Vec<Matrix4<f64>> {
    let rest = |Transform { translation, rotation, scale }| (translation.cast(), rotation.cast(), scale.cast());
    let mut locals: Vec<(Vector3<f64>, UnitQuaternion<f64>, Vector3<f64>)> =
        skeleton.joints().iter().map(|joint| rest(joint.rest)).collect();
    for track in tracks {
        let (local, value) = (&mut locals[track.joint], evaluate(track, time));
        match track.property {
            Property::Translation => local.0 = Vector3::from_row_slice(value.as_slice()),
            Property::Rotation => local.1 = rotation(&value),
            Property::Scale => local.2 = Vector3::from_row_slice(value.as_slice()),
            Property::MorphWeights => {}
        }
    }
    let mut matrices: Vec<Matrix4<f64>> = Vec::new();
    for (joint, (translation, rotation, scale)) in skeleton.joints().iter().zip(locals) {
        let local = Matrix4::new_translation(&translation)
            * rotation.to_homogeneous()
            * Matrix4::new_nonuniform_scaling(&scale);
        matrices.push(joint.parent.map_or(local, |parent| matrices[parent] * local));
    }
    matrices
}

/// The furthest that a clip puts any of six points around each joint from where its tracks do, as a share of its
/// tolerance.
pub(crate) fn share_of_tolerance(clip: &Clip, tracks: &[Track], times: impl IntoIterator<Item = f32>) -> f64 {
    let (skeleton, tolerance) = (clip.skeleton(), clip.tolerance());
    let rest = model_space(skeleton, &[], 0.0);
    let mut worst = 0.0_f64;
    for time in times {
        let pairs = posed(clip, time).into_iter().zip(model_space(skeleton, tracks, time));
        for ((actual, expected), rest) in pairs.zip(&rest) {
            let difference = actual.to_matrix().cast::<f64>() - expected;
            for direction in (0..3).flat_map(|axis| [-1.0, 1.0].map(|side| Vector3::ith(axis, side))) {
                let depth = f64::from(tolerance.skin_depth) / rest.transform_vector(&direction).norm();
                let point = Point3::from(direction * depth);
                let gap = (difference * point.to_homogeneous()).norm();
                assert!(gap.is_finite(), "the pose at {time} is not finite");
                worst = worst.max(gap);
            }
        }
    }
    worst / f64::from(tolerance.distance)
}

/// What the crate makes of a clip at a time.
pub(crate) fn posed(clip: &Clip, time: f32) -> Vec<Affine> {
    matrices_of(&sampled(clip, time))
}

pub(crate) fn sampled(clip: &Clip, time: f32) -> Pose {
    let mut pose = Pose::rest(clip.skeleton());
    clip.sample(time, &mut pose);
    pose
}

pub(crate) fn matrices_of(pose: &Pose) -> Vec<Affine> {
    let mut matrices = vec![Affine::IDENTITY; pose.skeleton().len()];
    pose.to_model_space(&mut matrices);
    matrices
}

/// The largest difference between any two matching numbers.
pub(crate) fn difference(a: &[Affine], b: &[Affine]) -> f32 {
    assert!(a.len() == b.len() && a.iter().chain(b).all(Affine::is_finite));
    a.iter().zip(b).map(|(a, b)| (a.to_matrix() - b.to_matrix()).amax()).fold(0.0, f32::max)
}
