//! A clip's keys laid out as the sampler's output is, so that a sample is a plain mix of two.

use throng_math::scalar;
use throng_math::simd::*;

use crate::channels::{Block, Channels};
use crate::keys::merged_times;
use crate::lanes::{Quaternions, Row};
use crate::packed::KeyTimes;
use crate::{Clip, Pose};

/// The most that a joint turns from one frame to the next, in radians. Nlerp is then within 10⁻⁵ of slerp.
const WIDEST_TURN: f32 = 0.125;

/// A clip that would take more stays packed: it would only push the others out of the cache.
const MOST_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unpacked {
    keys: KeyTimes,
    /// The frame of each key. Where a joint turns far, more frames are spread evenly between two.
    key_frames: Box<[u32]>,
    /// For what never changes.
    first: Channels,
    /// Each frame's rotations, a block of joints at a time. Each is the nearer of its two quaternions to the last.
    rotations: Box<[[Row; 4]]>,
    /// The numbers of the other rows that change, and each frame's values for those.
    moving: Box<[u32]>,
    values: Box<[Row]>,
}

impl Unpacked {
    /// `None` for a clip that is too large, or never moves.
    pub(crate) fn of(clip: &Clip) -> Option<Self> {
        let rest = clip.skeleton().rest();
        let keys = merged_times(clip.packed().timelines.iter().flat_map(|line| line.times()).copied());
        let moving = moving_rows(clip);
        let most_frames = MOST_BYTES / size_of::<Row>() / (4 * rest.blocks().len() + moving.len()).max(1);
        let key_frames = (2..=most_frames).contains(&keys.len()).then(|| key_frames(clip, &keys))?;
        if key_frames[keys.len() - 1] as usize >= most_frames {
            return None;
        }

        let spans = keys.windows(2).zip(key_frames.windows(2).map(|frames| frames[1] - frames[0]));
        let times = spans.flat_map(|(span, parts)| {
            (0..parts).map(move |part| span[0] + (span[1] - span[0]) * (part as f32 / parts as f32))
        });
        let (mut rotations, mut values) = (Vec::new(), Vec::new());
        for pose in times.chain(keys.last().copied()).map(|time| pose_at(clip, time)) {
            for block in pose.channels().blocks() {
                let before = rotations.len().checked_sub(rest.blocks().len()).map(|before| rotations[before]);
                rotations.push(nearest(block.rotation, &before.unwrap_or(block.rotation)));
            }
            values.extend(moving.iter().map(|&row| pose.channels().rows()[row as usize]));
        }
        let (first, keys) = (pose_at(clip, keys[0]).channels().clone(), KeyTimes::new(keys));
        Some(Self { keys, key_frames, first, rotations: rotations.into(), moving, values: values.into() })
    }

    #[inline(always)]
    pub(crate) fn sample<S: Simd>(&self, simd: S, time: f32, channels: &mut Channels) {
        let (frame, t) = self.locate(time);
        let t = f32x8::splat(simd, t);
        let blocks = channels.like(&self.first);
        let (from, to) = self.rotations[frame * blocks.len()..].split_at(blocks.len());
        for (((block, first), from), to) in blocks.iter_mut().zip(self.first.blocks()).zip(from).zip(to) {
            (block.translation, block.scale) = (first.translation, first.scale);
            let mixed = Quaternions::load(simd, from).scaled(1.0 - t) + Quaternions::load(simd, to).scaled(t);
            mixed.shrunk_to_unit(1.0).store(&mut block.rotation);
        }
        let (rows, (from, to)) =
            (channels.rows_mut(), self.values[frame * self.moving.len()..].split_at(self.moving.len()));
        for ((&row, from), to) in self.moving.iter().zip(from).zip(to) {
            rows[row as usize].store(from.load(simd) + (to.load(simd) - from.load(simd)) * t);
        }
    }

    /// The frame before a time, and how far the time is toward the next.
    #[inline(always)]
    fn locate(&self, time: f32) -> (usize, f32) {
        let (key, t) = self.keys.locate(time);
        let (first, parts) = (self.key_frames[key], self.key_frames[key + 1] - self.key_frames[key]);
        let part = ((t * parts as f32) as u32).min(parts - 1);
        ((first + part) as usize, t * parts as f32 - part as f32)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let Self { keys, key_frames, first, rotations, moving, values } = self;
        let numbers = keys.as_slice().len() + key_frames.len() + moving.len();
        4 * numbers + size_of_val(first.rows()) + size_of_val(&**rotations) + size_of_val(&**values)
    }
}

fn pose_at(clip: &Clip, time: f32) -> Pose {
    let mut pose = Pose::rest(clip.skeleton());
    clip.sample(time, &mut pose);
    pose
}

/// The rows that a clip changes, but for its rotations.
fn moving_rows(clip: &Clip) -> Box<[u32]> {
    let joint_rows = clip.skeleton().rest().blocks().len() * Block::ROWS;
    let rows = clip.packed().timelines.iter().flat_map(|line| line.channels()).map(|channel| channel / LANES);
    let mut rows: Vec<_> = rows.filter(|&row| row >= joint_rows || row % Block::ROWS != Block::ROTATION_ROW).collect();
    rows.sort_unstable();
    rows.dedup();
    rows.into_iter().map(|row| row as u32).collect()
}

fn key_frames(clip: &Clip, keys: &[f32]) -> Box<[u32]> {
    let (mut frame, mut before) = (0, pose_at(clip, keys[0]));
    let later = keys[1..].iter().map(|&time| {
        let after = pose_at(clip, time);
        let cosine = |joint| before.transform(joint).rotation.dot(&after.transform(joint).rotation).abs();
        let turn = 2.0 * scalar::acos((0..clip.skeleton().len()).map(cosine).fold(1.0, f32::min));
        (frame, before) = (frame + 1 + (turn / WIDEST_TURN) as u32, after);
        frame
    });
    [0].into_iter().chain(later).collect()
}

/// Eight quaternions, each negated if that is nearer to another.
fn nearest(mut rotations: [Row; 4], others: &[Row; 4]) -> [Row; 4] {
    for lane in 0..LANES {
        let dot: f32 = rotations.iter().zip(others).map(|(own, other)| own.0[lane] * other.0[lane]).sum();
        rotations.iter_mut().for_each(|row| row.0[lane] *= dot.signum());
    }
    rotations
}
