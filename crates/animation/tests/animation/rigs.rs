//! Skeletons and tracks to test with.

use throng_animation::{Clip, Interpolation, Joint, Pose, Property, Skeleton, Tolerance, Track};
use throng_math::{Rng, Transform, UnitQuaternion, Vector3};

pub(crate) fn joint(name: &str, parent: Option<usize>, offset: [f32; 3]) -> Joint {
    Joint { name: name.into(), parent, rest: Transform::from_translation(offset.into()) }
}

/// Joints a metre apart along X.
pub(crate) fn chain(names: &[&str]) -> Skeleton {
    let link = |(index, name): (usize, &&str)| joint(name, index.checked_sub(1), [index.min(1) as f32, 0.0, 0.0]);
    Skeleton::new(names.iter().enumerate().map(link).collect()).unwrap()
}

pub(crate) fn about_z(angle: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::z_axis(), angle)
}

/// A joint's angle about Z, in `-π..=π`.
pub(crate) fn angle_of(pose: &Pose, joint: usize) -> f32 {
    pose.transform(joint).rotation.scaled_axis().z
}

/// A track that turns a joint about Z through `(time, angle)` keys.
pub(crate) fn swing(joint: usize, keys: &[(f32, f32)]) -> Track {
    Track::rotation(joint, keys.iter().map(|&(time, angle)| (time, about_z(angle))))
}

pub(crate) fn clip(skeleton: &Skeleton, tracks: &[Track]) -> Clip {
    Clip::new("test", skeleton, tracks, Tolerance::default()).unwrap()
}

pub(crate) fn random_vector(rng: &mut Rng, size: f32) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.range(-size..size))
}

pub(crate) fn random_rotation(rng: &mut Rng) -> UnitQuaternion<f32> {
    UnitQuaternion::from_scaled_axis(random_vector(rng, 3.0))
}

/// Uneven, and now and then mirrored.
fn random_scale(rng: &mut Rng) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.range(0.8..1.2) * if rng.chance(0.1) { -1.0 } else { 1.0 })
}

/// A bushy tree, or a few, with bones about `unit / 4` long.
pub(crate) fn random_skeleton(rng: &mut Rng, count: usize, unit: f32) -> Skeleton {
    let joint = |index: usize| Joint {
        name: format!("joint {index}"),
        parent: (index > 0 && rng.chance(0.95)).then(|| rng.below(index as u32) as usize),
        rest: Transform {
            translation: random_vector(rng, unit / 4.0),
            rotation: random_rotation(rng),
            scale: random_scale(rng),
        },
    };
    Skeleton::new((0..count).map(joint).collect()).unwrap()
}

/// Tracks within `0..3` s on about half of all properties. Each has its own times, and rotations are far apart, of
/// either sign, and not quite of unit length.
pub(crate) fn random_tracks(rng: &mut Rng, skeleton: &Skeleton, unit: f32, kinds: &[Interpolation]) -> Vec<Track> {
    let mut tracks = Vec::new();
    for joint in 0..skeleton.len() {
        for property in [Property::Translation, Property::Rotation, Property::Scale] {
            if rng.chance(0.5) {
                let interpolation = kinds[rng.below(kinds.len() as u32) as usize];
                tracks.push(random_track(rng, joint, property, interpolation, unit));
            }
        }
    }
    tracks
}

fn random_track(rng: &mut Rng, joint: usize, property: Property, interpolation: Interpolation, unit: f32) -> Track {
    let mut times: Vec<f32> = (0..1 + rng.below(6)).map(|_| rng.range(0.0..3.0)).collect();
    times.sort_by(f32::total_cmp);
    let is_spline = interpolation == Interpolation::CubicSpline;
    let mut values = Vec::new();
    for _ in 0..times.len() * if is_spline { 3 } else { 1 } {
        match property {
            Property::Translation => values.extend(&random_vector(rng, unit / 4.0)),
            // A spline through flipped keys passes near zero, where the rotation has no meaning.
            Property::Rotation if is_spline => values.extend(&UnitQuaternion::new(random_vector(rng, 1.0)).coords),
            Property::Rotation => {
                values.extend(&(random_rotation(rng).coords * if rng.chance(0.5) { -0.98 } else { 1.0 }));
            }
            _ => values.extend(&random_scale(rng)),
        }
    }
    Track { joint, property, interpolation, times, values }
}

pub(crate) const EVERY_KIND: [Interpolation; 3] =
    [Interpolation::Step, Interpolation::Linear, Interpolation::CubicSpline];

/// Clips as different as two can be, on one skeleton.
pub(crate) fn random_clips<const N: usize>(rng: &mut Rng, skeleton: &Skeleton) -> [Clip; N] {
    [(); N].map(|()| clip(skeleton, &random_tracks(rng, skeleton, 1.0, &[Interpolation::Linear])))
}
