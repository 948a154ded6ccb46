//! `pose.size`: the memory that a character's clips take at 1 mm.
//!
//! Import keeps no raw keys, so the clips are compressed anew from its own, which are several times finer, and the
//! error is checked against those. The size is within about 1% of what the file's keys give.

use anyhow::{Result, ensure};
use throng_animation::{Clip, Playback, PoseScratch, Tolerance};
use throng_benches::{Bench, Outcome};
use throng_math::{Affine, Point3, Vector3};

use crate::pose_input::PoseInput;

/// What ozz 0.16 is stated to need for the library's clips at its default tolerance, which is also ours: 1 mm, 10 cm
/// from each joint. It isn't run here.
const OZZ_BYTES_PER_JOINT_SECOND: f64 = 94.0;

/// How often the error is checked, per second of each clip. It shares no factor with the usual frame rates.
const CHECKS_PER_SECOND: f32 = 101.0;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let PoseInput { name: input, character, .. } = PoseInput::load(bench)?;
    let (mut bytes, mut seconds) = (0, 0.0);
    for source in &character.clips {
        let clip = Clip::new(source.name(), source.skeleton(), &source.tracks(), Tolerance::default())?;
        let error = greatest_error(source, &clip);
        ensure!(error <= clip.tolerance().distance, "{} is off by {error} m", clip.name());
        bytes += clip.size_in_bytes();
        seconds += f64::from(clip.period());
    }
    let bones = character.source_nodes.iter().filter(|node| node.is_bone).count();
    let ours = bytes as f64 / bones as f64 / seconds;
    let (peer, theirs) = ("ozz 0.16, as stated for the library", OZZ_BYTES_PER_JOINT_SECOND);
    bench.report(&Outcome { name: "pose.size", input, unit: "B", ours, peer, theirs })
}

/// The furthest apart that two clips put any of six points at the skin's depth around each joint.
fn greatest_error(source: &Clip, clip: &Clip) -> f32 {
    let (skeleton, depth) = (clip.skeleton(), clip.tolerance().skin_depth);
    let (mut scratch, mut matrices) = (PoseScratch::new(), vec![Affine::IDENTITY; 2 * skeleton.len()]);
    let mut greatest = 0.0_f32;
    for check in 0..=(clip.duration() * CHECKS_PER_SECOND) as usize {
        let time = check as f32 / CHECKS_PER_SECOND;
        skeleton.pose(&[Playback::new(source, time), Playback::new(clip, time)], &mut scratch, &mut matrices);
        for (expected, actual) in matrices.iter().zip(&matrices[skeleton.len()..]) {
            for point in (0..3).flat_map(|axis| [-depth, depth].map(|reach| Point3::from(Vector3::ith(axis, reach)))) {
                greatest = greatest.max((expected.transform_point(point) - actual.transform_point(point)).norm());
            }
        }
    }
    greatest
}
