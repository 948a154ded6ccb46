use std::collections::BTreeMap;
use std::sync::Arc;

use throng_math::simd::*;
use throng_math::{Affine, OutOfRange};

use crate::channels::Channels;
use crate::compress::{Source, compress};
use crate::keys::Keys;
use crate::packed::Packed;
use crate::unpacked::Unpacked;
use crate::{AnimationError, Event, Playback, Pose, PoseScratch, Property, Skeleton, Tolerance, Track};

/// A motion of one skeleton, compressed. It never changes, and clones share their data.
///
/// Sampling costs the same forwards, backwards and at random times, and keeps no state.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Arc<Shared>);

#[derive(Clone, Debug, PartialEq)]
struct Shared {
    name: Box<str>,
    skeleton: Skeleton,
    start: f32,
    end: f32,
    tolerance: Tolerance,
    packed: Packed,
    /// What is played, if it is there.
    unpacked: Option<Box<Unpacked>>,
    /// For each joint, a bit for each property that had a track. One that matched the rest pose left no other trace,
    /// but still matters on a skeleton that rests otherwise.
    driven: Box<[u8]>,
    events: Box<[Event]>,
}

impl Clip {
    /// Compresses tracks. What none of them moves stays at rest; of two for one property, the later counts.
    pub fn new(
        name: impl Into<String>,
        skeleton: &Skeleton,
        tracks: &[Track],
        tolerance: Tolerance,
    ) -> Result<Self, AnimationError> {
        let name: String = name.into();
        let blame = |(track, fault)| AnimationError::Track { clip: name.clone(), track, fault };
        tolerance.check()?;
        let mut sources = BTreeMap::new();
        let mut driven = vec![0; skeleton.len()];
        for (index, track) in tracks.iter().enumerate() {
            skeleton.check_joint(track.joint)?;
            let keys = Keys::of(track, skeleton.rest_value(track.joint, track.property).len());
            keys.check().map_err(|fault| blame((index, fault)))?;
            sources.insert((track.joint, track.property), Source { index, keys });
            driven[track.joint] |= 1 << track.property as u8;
        }
        Ok(Self(Arc::new(Shared {
            packed: compress(skeleton, &sources, tolerance).map_err(blame)?,
            unpacked: None,
            name: name.into(),
            skeleton: skeleton.clone(),
            start: tracks.iter().map(|track| track.times[0]).reduce(f32::min).unwrap_or(0.0),
            end: tracks.iter().map(|track| track.times[track.times.len() - 1]).reduce(f32::max).unwrap_or(0.0),
            tolerance,
            driven: driven.into(),
            events: Box::default(),
        })))
    }

    /// This clip with these events, each of which must lie within its keys.
    pub fn with_events(mut self, events: impl IntoIterator<Item = Event>) -> Result<Self, AnimationError> {
        let mut events: Box<[Event]> = events.into_iter().collect();
        for event in &events {
            OutOfRange::check_in("an event's time", event.time, self.start()..=self.duration(), "s")?;
        }
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        Arc::make_mut(&mut self.0).events = events;
        Ok(self)
    }

    /// This clip with its keys also kept uncompressed, for one that thousands play at once. It is then sampled about
    /// three times as fast, and alike to within 10⁻⁵ radians. That takes 16 bytes or more for a joint at a key, with
    /// more keys where a joint turns fast; a clip that would need over 2 MiB stays as it is.
    #[must_use]
    pub fn unpacked(mut self) -> Self {
        if self.0.unpacked.is_none()
            && let Some(unpacked) = Unpacked::of(&self)
        {
            Arc::make_mut(&mut self.0).unpacked = Some(Box::new(unpacked));
        }
        self
    }

    /// May be empty or repeated.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The skeleton that it moves.
    #[inline]
    pub fn skeleton(&self) -> &Skeleton {
        &self.0.skeleton
    }

    /// The time of its first key, in seconds. Times are never shifted, so this may be after 0.
    #[inline]
    pub fn start(&self) -> f32 {
        self.0.start
    }

    /// The time of its last key, in seconds.
    #[inline]
    pub fn duration(&self) -> f32 {
        self.0.end
    }

    /// How long one round of it takes as a loop: from its first key to its last.
    #[inline]
    pub fn period(&self) -> f32 {
        self.0.end - self.0.start
    }

    /// The time within its keys that any other time comes to when it loops.
    #[inline]
    pub fn wrap(&self, time: f32) -> f32 {
        self.wrap_exactly(time.into()) as f32
    }

    #[inline]
    pub(crate) fn wrap_exactly(&self, time: f64) -> f64 {
        let (start, end) = (f64::from(self.start()), f64::from(self.duration()));
        start + (time - start).rem_euclid(end - start).max(0.0)
    }

    /// The tolerance that it was compressed to.
    pub fn tolerance(&self) -> Tolerance {
        self.0.tolerance
    }

    /// Its events, earliest first.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// All the memory that it takes, apart from the skeleton that it shares.
    pub fn size_in_bytes(&self) -> usize {
        let Shared { name, packed, unpacked, driven, events, .. } = &*self.0;
        let events: usize = events.iter().map(|event| size_of::<Event>() + event.name.len()).sum();
        let keys = packed.heap_bytes() + unpacked.as_ref().map_or(0, |it| size_of::<Unpacked>() + it.heap_bytes());
        size_of::<Self>() + size_of::<Shared>() + name.len() + keys + driven.len() + events
    }

    /// Replaces `pose` with the clip's at a time in seconds. Outside its keys, it holds the first or the last; see
    /// [`wrap`](Self::wrap) for looping.
    pub fn sample(&self, time: f32, pose: &mut Pose) {
        let channels = pose.channels_for(self.skeleton());
        dispatch!(Level::new(), simd => self.sample_channels(simd, time, channels));
    }

    /// Compiled once for each level, however many kernels call it.
    #[inline(never)]
    pub(crate) fn sample_channels<S: Simd>(&self, simd: S, time: f32, channels: &mut Channels) {
        let Shared { skeleton, packed, unpacked, .. } = &*self.0;
        simd.vectorize(
            #[inline(always)]
            || match unpacked {
                Some(unpacked) => unpacked.sample(simd, time, channels),
                None => {
                    channels.copy_from(skeleton.rest());
                    packed.sample(simd, time, channels);
                }
            },
        );
    }

    /// A clip of other tracks, with this one's name, tolerance and events, and at least its length.
    pub(crate) fn with_tracks(&self, skeleton: &Skeleton, tracks: &[Track]) -> Result<Self, AnimationError> {
        let mut clip = Self::new(self.name(), skeleton, tracks, self.tolerance())?;
        let shared = Arc::make_mut(&mut clip.0);
        (shared.start, shared.end, shared.events) =
            (self.start(), self.duration().max(shared.end), self.events().into());
        Ok(clip)
    }

    /// This clip on a skeleton that equals its own, so that checks need compare only pointers.
    pub(crate) fn sharing(mut self, skeleton: &Skeleton) -> Self {
        Arc::make_mut(&mut self.0).skeleton = skeleton.clone();
        self
    }

    /// Every joint's matrix at a time. It allocates, so it is for studying a clip and not for playing it.
    pub(crate) fn model_space(&self, time: f32) -> Vec<Affine> {
        let mut matrices = vec![Affine::IDENTITY; self.skeleton().len()];
        self.skeleton().pose(&[Playback::new(self, time)], &mut PoseScratch::new(), &mut matrices);
        matrices
    }

    /// How many spans its busiest timeline has between keys.
    pub(crate) fn frame_count(&self) -> usize {
        self.0.packed.timelines.iter().map(|timeline| timeline.times().len() - 1).max().unwrap_or(0)
    }

    pub(crate) fn packed(&self) -> &Packed {
        &self.0.packed
    }

    pub(crate) fn drives(&self, joint: usize, property: Property) -> bool {
        self.0.driven[joint] & 1 << property as u8 != 0
    }
}
