//! A state of a built graph, and how its clips keep time.

use throng_math::Vector2;

use super::state::Playhead;
use super::stride::Strides;
use super::weights::weights;
use super::{Parameter, Play};
use crate::motion::{Motion, RootMotion};
use crate::{Event, Layer, Pose};

/// A clip counts as at least this long, in seconds, so that a single pose has a pace.
const SHORTEST_CLIP: f64 = 1e-3;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) samples: Vec<Sample>,
    /// Where each sample is in the blend space.
    pub(super) places: Vec<Vector2<f32>>,
    pub(super) axes: Vec<Parameter>,
    pub(super) damping: f32,
    pub(super) play: Play,
    pub(super) rate: f32,
    pub(super) fade: f32,
    /// Whether its phase is that of the feet, and so means the same in every other such node.
    pub(super) is_stepping: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub(super) motion: RootMotion,
    /// `None` for a clip that keeps its own time, as an idle among walks does.
    pub(super) strides: Option<Strides>,
}

impl Sample {
    /// Its time at a playhead, not wrapped.
    fn time(&self, playhead: &Playhead) -> f64 {
        let clip = self.motion.clip();
        let in_step = |strides: Strides| (playhead.phase + strides.offset) / strides.count * f64::from(clip.period());
        f64::from(clip.start()) + self.strides.map_or(playhead.seconds, in_step)
    }
}

impl Node {
    /// The samples that have weight at a playhead.
    fn weighted(&self, playhead: &Playhead) -> impl Iterator<Item = (&Sample, f32)> + Clone + use<'_> {
        self.samples.iter().zip(weights(&self.places, playhead.point)).filter(|(_, weight)| *weight > 0.0)
    }

    /// Moves a playhead on, and reports the events of the clip that has most weight.
    pub(super) fn advance(&self, playhead: &mut Playhead, dt: f32, on_event: impl FnMut(&Event)) -> Motion {
        let (from, samples) = (*playhead, self.weighted(playhead));
        let seconds = f64::from(dt) * f64::from(self.rate);
        let rounds = seconds * pace(samples.clone());
        (playhead.seconds, playhead.phase, playhead.rounds) =
            (from.seconds + seconds, from.phase + rounds, from.rounds + rounds);

        if let Some((heaviest, _)) = samples.clone().max_by(|a, b| a.1.total_cmp(&b.1)) {
            let (clip, start, end) = (heaviest.motion.clip(), heaviest.time(&from), heaviest.time(playhead));
            match self.play {
                Play::Loop => clip.events_in_rounds(start, end).for_each(on_event),
                // The step that ends it passes its last key, even if it lands right on that.
                _ if from.rounds >= 1.0 => {}
                _ if playhead.rounds >= 1.0 => clip.events_in_one_round(start, f64::INFINITY).for_each(on_event),
                _ => clip.events_in_one_round(start, end).for_each(on_event),
            }
        }
        Motion::blend(samples.map(|(sample, weight)| {
            let (start, end) = (sample.time(&from), sample.time(playhead));
            let motion = match self.play {
                Play::Loop => sample.motion.in_rounds(start, end),
                _ => sample.motion.between(start as f32, end as f32),
            };
            (motion, weight)
        }))
    }

    /// Replaces `pose` with its own, and says whether it has one.
    pub(super) fn sample(&self, playhead: &Playhead, spare: &mut Pose, pose: &mut Pose) -> bool {
        let mut total = 0.0;
        for (sample, weight) in self.weighted(playhead) {
            let (clip, time) = (sample.motion.clip(), sample.time(playhead));
            let time = if self.play == Play::Loop { clip.wrap_exactly(time) } else { time } as f32;
            if total == 0.0 {
                clip.sample(time, pose);
            } else {
                clip.sample(time, spare);
                pose.blend(Layer::new(spare, weight / (total + weight)));
            }
            total += weight;
        }
        total > 0.0
    }
}

/// Rounds a second: the weighted mean for the clips that keep in step, or for the others if only those play.
fn pace<'a>(samples: impl Iterator<Item = (&'a Sample, f32)> + Clone) -> f64 {
    let any_in_step = samples.clone().any(|(sample, _)| sample.strides.is_some());
    let (mut sum, mut total) = (0.0, 0.0);
    for (sample, weight) in samples.filter(|(sample, _)| sample.strides.is_some() == any_in_step) {
        let count = sample.strides.unwrap_or(Strides::WHOLE).count;
        sum += f64::from(weight) * count / f64::from(sample.motion.clip().period()).max(SHORTEST_CLIP);
        total += f64::from(weight);
    }
    if total > 0.0 { sum / total } else { 1.0 }
}
