//! Splits a clip into a path over the ground and the poses that ride on it.

use std::sync::Arc;

use throng_math::rotation::exp;
use throng_math::{Affine, Vector3, heading, scalar};

use super::carriers::{carriers, guide};
use super::{Motion, frames, mend_loop};
use crate::{AnimationError, Clip, Pose, Property, Track};

/// How often a path is sampled between a clip's keys, in frames a second.
const FRAME_RATE: f32 = 60.0;

/// A body that is more nearly upside down than this, as twice the squared cosine of half its tilt, keeps its heading.
const UPSIDE_DOWN: f32 = 0.1;

/// What to take out of a clip.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExtractionSettings {
    /// The joint whose path is the character's. Left out, it is the root or the hips, whichever travels.
    pub joint: Option<usize>,
    /// Whether to take out rising and falling too, as for a ladder. Otherwise they stay in the poses.
    pub vertical: bool,
}

impl ExtractionSettings {
    /// These settings following one joint.
    pub fn with_joint(self, joint: usize) -> Self {
        Self { joint: Some(joint), ..self }
    }

    /// These settings with or without rising and falling.
    pub fn with_vertical(self, vertical: bool) -> Self {
        Self { vertical, ..self }
    }
}

/// A clip that stays in place, and the motion that was taken out of it. Clones share their data.
///
/// Placing the [`clip`](Self::clip)'s pose [`at`](Self::at) its time puts every moving joint where the original had it.
/// Joints that never moved, such as a root that the hips walked away from, now go along with the character.
#[derive(Clone, Debug)]
pub struct RootMotion {
    clip: Clip,
    /// Times in order, never none, and where the character is at each.
    path: Arc<[(f32, Motion)]>,
}

impl RootMotion {
    /// Takes out the travel from the first frame to the last, as a steady velocity. Surges, sway and turning stay in
    /// the poses. It suits a loop that goes straight, for a character that the game moves.
    pub fn linear(clip: &Clip, extraction: ExtractionSettings) -> Result<Self, AnimationError> {
        Self::extract(clip, extraction, |guide, _| {
            let [first, last] = [clip.start(), clip.duration()].map(|time| clip.model_space(time)[guide]);
            let mut translation = last.translation() - first.translation();
            translation.y = if extraction.vertical { translation.y } else { 0.0 };
            vec![(clip.start(), Motion::NONE), (clip.duration(), Motion { translation, turn: 0.0 })]
        })
    }

    /// Takes out all travel and turning, frame by frame. The guiding joint stays over its place at rest, and faces as
    /// it does in the first frame. It suits turns, lunges and curves, for a character that the clip moves.
    pub fn composite(clip: &Clip, extraction: ExtractionSettings) -> Result<Self, AnimationError> {
        Self::extract(clip, extraction, |guide, times| follow(clip, guide, times, extraction.vertical))
    }

    /// Takes nothing out.
    pub(crate) fn none(clip: &Clip) -> Self {
        Self { clip: clip.clone(), path: [(clip.start(), Motion::NONE)].into() }
    }

    fn extract(
        clip: &Clip,
        extraction: ExtractionSettings,
        path_of: impl FnOnce(usize, &[f32]) -> Vec<(f32, Motion)>,
    ) -> Result<Self, AnimationError> {
        extraction.joint.map_or(Ok(()), |joint| clip.skeleton().check_joint(joint))?;
        let mut tracks = clip.tracks();
        let carriers = carriers(clip, &tracks);
        let Some(guide) = extraction.joint.or_else(|| guide(clip, &carriers)) else { return Ok(Self::none(clip)) };
        let leads: Vec<usize> = clip.skeleton().ancestry(guide).chain(carriers.iter().copied()).collect();
        let times = frames(clip, tracks.iter().filter(|track| leads.contains(&track.joint)), FRAME_RATE);

        let mut extracted = Self { clip: clip.clone(), path: path_of(guide, &times).into() };
        if extracted.path.iter().any(|(_, place)| *place != Motion::NONE) {
            // Of two tracks for one property, the later counts.
            tracks.extend(extracted.residue(&carriers, &times));
            extracted.clip = clip.with_tracks(clip.skeleton(), &tracks)?;
        }
        Ok(extracted)
    }

    /// The carriers' tracks as seen from the path.
    fn residue(&self, carriers: &[usize], times: &[f32]) -> Vec<Track> {
        let mut tracks: Vec<Track> =
            carriers.iter().flat_map(|&joint| [Track::translation(joint, []), Track::rotation(joint, [])]).collect();
        let mut pose = Pose::rest(self.clip.skeleton());
        for &time in times {
            self.clip.sample(time, &mut pose);
            let back = self.at(time).inverse();
            for &joint in carriers {
                pose.set_model_position(joint, back.to_affine().transform_point(pose.model_position(joint)));
                pose.turn_in_model_space(joint, exp(Vector3::y() * back.turn));
            }
            tracks.iter_mut().for_each(|track| track.append_key(time, &pose));
        }
        let turns = self.path.iter().any(|(_, place)| place.turn != 0.0);
        tracks.retain(|track| turns || track.property == Property::Translation);
        tracks
    }

    /// This motion with the ends of its clip made to agree, by [`mend_loop`].
    pub fn with_mended_loop(self, window: f32) -> Result<Self, AnimationError> {
        Ok(Self { clip: mend_loop(&self.clip, window)?, ..self })
    }

    /// The clip without its motion.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// Where the original clip has the character at a time, in its model space. Outside the clip, it holds still.
    pub fn at(&self, time: f32) -> Motion {
        let next = self.path.partition_point(|(key, _)| *key <= time);
        let (start, from) = self.path[next.saturating_sub(1)];
        let Some(&(end, to)) = self.path.get(next).filter(|_| next > 0) else { return from };
        let share = (time - start) / (end - start);
        Motion {
            translation: from.translation.lerp(&to.translation, share),
            turn: from.turn + (to.turn - from.turn) * share,
        }
    }

    /// How the character moves from one time to another, which may be earlier, in a clip that plays once.
    pub fn between(&self, from: f32, to: f32) -> Motion {
        self.at(from).inverse().then(self.at(to))
    }

    /// As [`between`](Self::between) for a loop, with times that are not [wrapped](Clip::wrap). Each round goes on from
    /// the place and heading at which the one before ended, and a step may span any number of them.
    pub fn looping_between(&self, from: f32, to: f32) -> Motion {
        self.in_rounds(from.into(), to.into())
    }

    pub(crate) fn in_rounds(&self, from: f64, to: f64) -> Motion {
        let (start, end) = (self.clip.start(), self.clip.duration());
        let [(first_round, from), (last_round, to)] = [from, to].map(|time| {
            let (time, period) = (time - f64::from(start), f64::from(end) - f64::from(start));
            (time.div_euclid(period), (f64::from(start) + time.rem_euclid(period)) as f32)
        });
        match last_round - first_round {
            0.0 => self.between(from, to),
            rounds if rounds.is_finite() => {
                let whole_rounds = self.between(start, end).repeated(rounds as i64);
                self.between(from, start).then(whole_rounds).then(self.between(start, to))
            }
            _ => Motion::NONE,
        }
    }

    /// The travel from the first frame to the last, in the model's units a second; zero for a clip of no length.
    pub fn mean_velocity(&self) -> Vector3<f32> {
        let travel = self.between(self.clip.start(), self.clip.duration()).translation;
        if self.clip.period() > 0.0 { travel / self.clip.period() } else { Vector3::zeros() }
    }
}

/// The path under a joint.
fn follow(clip: &Clip, joint: usize, times: &[f32], vertical: bool) -> Vec<(f32, Motion)> {
    let mut pose = Pose::rest(clip.skeleton());
    let home = pose.model_matrix(joint).translation();
    clip.sample(clip.start(), &mut pose);
    let first = pose.model_matrix(joint);
    let from_first = first.inverse().unwrap_or_default();

    let mut turn = 0.0;
    let place_at = |&time: &f32| {
        clip.sample(time, &mut pose);
        let matrix = pose.model_matrix(joint);
        turn += yaw(&(matrix * from_first)).map_or(0.0, |yaw| heading::wrap(yaw - turn));
        let mut translation =
            matrix.translation() - Affine::standing(Default::default(), turn, 1.0).transform_vector(home);
        translation.y = if vertical { matrix.translation().y - first.translation().y } else { 0.0 };
        (time, Motion { translation, turn })
    };
    times.iter().map(place_at).collect()
}

/// A rotation's twist about Y. Unlike the heading of any one axis, it isn't misled by a body that leans or lies down.
fn yaw(Affine { rows }: &Affine) -> Option<f32> {
    let (sin, cos) = (rows[0][2] - rows[2][0], rows[0][0] + rows[2][2]);
    (sin * sin + cos * cos > UPSIDE_DOWN * UPSIDE_DOWN).then(|| scalar::atan2(sin, cos))
}
