//! The form in which every clip is kept, and most are played.
//!
//! A property that a clip leaves at rest takes no room, and one that it holds still takes one value. The rest lie on
//! [`Timeline`]s, usually one a clip, in groups of eight that are decoded together. Every key of a group takes the
//! same number of bits, so any time is reached directly: there is no cursor to keep, and no direction is slower.

mod bits;
mod fit;
mod key_times;
mod rotations;
mod scalars;
mod short;
mod slerp;
mod timeline;

use throng_math::simd::*;

pub(crate) use fit::FittedRotation;
pub(crate) use key_times::KeyTimes;
pub(crate) use scalars::FittedScalar;
pub(crate) use short::HeldRotations;
pub(crate) use slerp::WIDEST_TURN;
pub(crate) use timeline::Timeline;

use crate::channels::Channels;

/// What a clip does to the rest pose.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Packed {
    pub(crate) held_rotations: Box<[HeldRotations]>,
    /// Channels and their values.
    pub(crate) held_scalars: Box<[(u32, f32)]>,
    pub(crate) timelines: Box<[Timeline]>,
}

impl Packed {
    /// Overwrites the channels that the clip changes.
    #[inline(always)]
    pub(crate) fn sample<S: Simd>(&self, simd: S, time: f32, channels: &mut Channels) {
        let blocks = channels.blocks_mut();
        for held in &self.held_rotations {
            held.write(simd, blocks);
        }
        let values = channels.values_mut();
        for &(channel, value) in &self.held_scalars {
            values[channel as usize] = value;
        }
        for timeline in &self.timelines {
            timeline.sample(simd, time, channels);
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.held_rotations)
            + size_of_val(&*self.held_scalars)
            + size_of_val(&*self.timelines)
            + self.timelines.iter().map(Timeline::heap_bytes).sum::<usize>()
    }
}
