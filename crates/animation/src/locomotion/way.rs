//! Where a humanoid's feet go in a clip that crosses a link.

use throng_math::{Transform, Vector3};

use crate::humanoid::{Humanoid, Side};
use crate::mask::unit_interval;
use crate::{AnimationError, Clip, Pose, Property, Track};

/// A clip's way is followed through this many spans.
pub(super) const SPANS: usize = 96;

/// A clip that goes less than this many leg lengths ahead, or up or down, doesn't go that way.
const LEAST_TRAVEL: f32 = 0.1;

/// Feet within this many leg lengths of where they begin or end are standing there.
const STANDING: f32 = 0.02;

/// Of the standing before and after, so much is played, as a share of the time between: the push-off and the landing.
const LEAD: f32 = 0.25;

/// The way of the point between the ankles, in the model's units.
pub(super) struct Way {
    /// How far it is from where it began, at each step.
    moves: Vec<Vector3<f32>>,
    leg: f32,
}

impl Way {
    pub(super) fn of(clip: &Clip, humanoid: &Humanoid) -> Result<Self, AnimationError> {
        if clip.skeleton() != humanoid.skeleton() {
            return Err(AnimationError::ForeignClip { clip: clip.name().to_owned() });
        }
        let between_ankles = |step: usize| {
            let matrices = clip.model_space(time_of(clip, step));
            Side::BOTH.iter().map(|&side| matrices[humanoid.leg(side).foot].translation() / 2.0).sum::<Vector3<f32>>()
        };
        let start = between_ankles(0);
        Ok(Self { moves: (0..=SPANS).map(|step| between_ankles(step) - start).collect(), leg: humanoid.leg_length() })
    }

    /// From its start to its end over the ground, or zero if that is too short to count.
    pub(super) fn level_travel(&self) -> Vector3<f32> {
        let level = Vector3::new(self.moves[SPANS].x, 0.0, self.moves[SPANS].z);
        if self.counts(level.norm()) { level } else { Vector3::zeros() }
    }

    /// Likewise upward.
    pub(super) fn rise(&self) -> f32 {
        if self.counts(self.moves[SPANS].y.abs()) { self.moves[SPANS].y } else { 0.0 }
    }

    /// How far it is above the higher of its ends.
    pub(super) fn arch(&self, step: usize) -> f32 {
        self.moves[step].y - self.moves[SPANS].y.max(0.0)
    }

    pub(super) fn peak(&self) -> f32 {
        (0..=SPANS).map(|step| self.arch(step)).fold(0.0, f32::max)
    }

    /// At each step, the share of a move that it has made. `None` for no move.
    pub(super) fn shares_along(&self, travel: Vector3<f32>) -> Option<Vec<f32>> {
        let shares = self.moves.iter().scan(0.0, |furthest: &mut f32, moved| {
            *furthest = unit_interval(moved.dot(&travel) / travel.norm_squared()).max(*furthest);
            Some(*furthest)
        });
        self.counts(travel.norm()).then(|| shares.collect())
    }

    /// At each step, the share of its time in the air that has passed. `None` if it stays on the ground.
    pub(super) fn shares_of_flight(&self) -> Option<Vec<f32>> {
        let flying = || (0..=SPANS).filter(|&step| self.counts(self.arch(step)));
        let (first, last) = (flying().next()? as f32 - 1.0, flying().next_back()? as f32 + 1.0);
        Some((0..=SPANS).map(|step| unit_interval((step as f32 - first) / (last - first))).collect())
    }

    /// The shares of the clip between which the feet are away from its ends, and the lead around that.
    pub(super) fn busy_part(&self) -> [f32; 2] {
        let is_away = |end: usize| move |moved: &Vector3<f32>| (moved - self.moves[end]).norm() > self.leg * STANDING;
        let first = self.moves.iter().position(is_away(0)).map_or(0, |step| step.saturating_sub(1));
        let last = self.moves.iter().rposition(is_away(SPANS)).map_or(SPANS, |step| step + 1);
        let [first, last] = [first, last].map(|step| step as f32 / SPANS as f32);
        let lead = (last - first) * LEAD;
        [(first - lead).max(0.0), (last + lead).min(1.0)]
    }

    fn counts(&self, length: f32) -> bool {
        length >= self.leg * LEAST_TRAVEL
    }
}

fn time_of(clip: &Clip, step: usize) -> f32 {
    clip.start() + clip.period() * step as f32 / SPANS as f32
}

/// The clip, moved back by a vector in model space at each step.
pub(super) fn without(clip: &Clip, taken: &[Vector3<f32>]) -> Result<Clip, AnimationError> {
    // That includes a clip of no length, which has no room for keys.
    if taken.iter().all(|taken| *taken == Vector3::zeros()) {
        return Ok(clip.clone());
    }
    let (mut tracks, mut pose) = (clip.tracks(), Pose::rest(clip.skeleton()));
    let roots = clip.skeleton().joints().iter().enumerate().filter(|(_, joint)| joint.parent.is_none());
    for (root, _) in roots {
        let key = |(step, taken): (usize, &Vector3<f32>)| {
            clip.sample(time_of(clip, step), &mut pose);
            let Transform { translation, .. } = pose.transform(root);
            (time_of(clip, step), translation - taken)
        };
        tracks.retain(|track| (track.joint, track.property) != (root, Property::Translation));
        tracks.push(Track::translation(root, taken.iter().enumerate().map(key)));
    }
    clip.with_tracks(clip.skeleton(), &tracks)
}
