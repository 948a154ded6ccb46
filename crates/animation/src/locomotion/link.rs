//! Jumps, drops, vaults and climbs, warped to the ends of the link that they cross.

use throng_math::{Point3, Transform, Vector3};

use crate::humanoid::{Humanoid, Side};
use crate::mask::unit_interval;
use crate::{AnimationError, Clip, Playback, Pose, Property, Track};

/// A clip's way is followed through this many spans.
const SPANS: usize = 96;

/// A clip that goes less than this many leg lengths ahead, or up or down, doesn't go that way.
const LEAST_TRAVEL: f32 = 0.1;

/// Feet within this many leg lengths of where they begin or end are standing there.
const STANDING: f32 = 0.02;

/// Of the standing before and after, so much is played, as a share of the time between: the push-off and the landing.
const LEAD: f32 = 0.25;

/// An agent on its way over a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// Where it set out from, in world space.
    pub start: Point3<f32>,
    /// Where it will arrive.
    pub end: Point3<f32>,
    /// The share of the move's time that has passed, in `0..=1`.
    pub progress: f32,
    /// Where whatever moves it has its feet now.
    pub position: Point3<f32>,
}

/// A clip that crosses a link, and fits one of any length and height.
///
/// The clip's travel is taken out, and the link's put in at the moments when the clip's feet travel: ahead when they
/// go ahead, and up when they go up. So feet that push off or land stay put, and the clip keeps its own arc. Most
/// of the standing at its ends is skipped, since an agent comes to a link at speed.
#[derive(Clone, Debug)]
pub struct LinkClip {
    /// On the spot.
    clip: Clip,
    timing: Timing,
    /// The shares of the clip at which a crossing begins and ends.
    played: [f32; 2],
}

#[derive(Clone, Debug)]
enum Timing {
    /// At even steps, the shares of the way ahead and of the way up or down that have been covered.
    Warped(Vec<[f32; 2]>),
    /// The clip goes nowhere, so the mover's own path is followed.
    InPlace,
    /// A loop that rises by this much in a round, in the model's units.
    Climbing(f32),
}

impl LinkClip {
    /// A move that plays once, from standing at one end to standing at the other: a jump, a drop or a vault.
    pub fn once(clip: &Clip, humanoid: &Humanoid) -> Result<Self, AnimationError> {
        let (way, least) = (way_of_feet(clip, humanoid)?, humanoid.leg_length() * LEAST_TRAVEL);
        let travel = way[SPANS];
        let level = Vector3::new(travel.x, 0.0, travel.z);
        if level.norm() < least && travel.y.abs() < least {
            return Ok(Self { clip: clip.clone(), timing: Timing::InPlace, played: [0.0, 1.0] });
        }
        let shares_along = |axis: Vector3<f32>| {
            let shares = way.iter().scan(0.0, |furthest: &mut f32, moved| {
                *furthest = unit_interval(moved.dot(&axis) / axis.norm_squared()).max(*furthest);
                Some(*furthest)
            });
            (axis.norm() >= least).then(|| shares.collect::<Vec<_>>())
        };
        let (ahead, up) = (shares_along(level), shares_along(travel - level));
        let each = ahead.as_ref().or(up.as_ref()).into_iter().flatten().zip(up.iter().chain(&ahead).flatten());
        let shares: Vec<[f32; 2]> = each.map(|(&ahead, &up)| [ahead, up]).collect();
        let taken = shares.iter().map(|&[ahead, up]| level * ahead + (travel - level) * up);
        let clip = without(clip, &taken.collect::<Vec<_>>())?;
        Ok(Self { clip, timing: Timing::Warped(shares), played: busy_part(&way, humanoid.leg_length() * STANDING) })
    }

    /// A loop that climbs, and plays by the height gained or lost so that hands and feet keep to their rungs. One that
    /// stays on the spot is taken to rise by a leg's length in each round.
    pub fn climbing(clip: &Clip, humanoid: &Humanoid) -> Result<Self, AnimationError> {
        let (travel, leg) = (way_of_feet(clip, humanoid)?[SPANS], humanoid.leg_length());
        let taken: Vec<_> = (0..=SPANS).map(|step| travel * (step as f32 / SPANS as f32)).collect();
        let rise = if travel.y.abs() < leg * LEAST_TRAVEL { leg } else { travel.y };
        Ok(Self { clip: without(clip, &taken)?, timing: Timing::Climbing(rise), played: [0.0, 1.0] })
    }

    /// What plays at a moment of a crossing, on the spot. `scale` is the size in metres of one of the model's units.
    pub fn playback(&self, crossing: &Crossing, scale: f32) -> Playback<'_> {
        let share = match self.timing {
            Timing::Climbing(rise) => ((crossing.position.y - crossing.start.y) / (rise * scale)).rem_euclid(1.0),
            _ => crossing.progress,
        };
        Playback::new(&self.clip, self.clip.start() + self.clip.period() * self.share_at(share))
    }

    /// Where the character is to be placed for that: at the start at first, and at the end at last.
    pub fn position(&self, crossing: &Crossing) -> Point3<f32> {
        let Timing::Warped(shares) = &self.timing else { return crossing.position };
        let at = self.share_at(crossing.progress) * SPANS as f32;
        let (before, after) = (shares[at as usize], shares[(at as usize + 1).min(SPANS)]);
        let [ahead, up] = [0, 1].map(|axis| before[axis] + (after[axis] - before[axis]) * at.fract());
        crossing.start + (crossing.end - crossing.start).component_mul(&Vector3::new(ahead, up, ahead))
    }

    fn share_at(&self, progress: f32) -> f32 {
        (self.played[0] + (self.played[1] - self.played[0]) * unit_interval(progress)).min(1.0)
    }
}

/// The shares of a way between which the feet are further than `standing` from its ends, and the lead around that.
fn busy_part(way: &[Vector3<f32>], standing: f32) -> [f32; 2] {
    let first = way.iter().position(|moved| moved.norm() > standing).map_or(0, |step| step.saturating_sub(1));
    let last = way.iter().rposition(|moved| (moved - way[SPANS]).norm() > standing).map_or(SPANS, |step| step + 1);
    let [first, last] = [first, last].map(|step| step as f32 / SPANS as f32);
    let lead = (last - first) * LEAD;
    [(first - lead).max(0.0), (last + lead).min(1.0)]
}

fn time_of(clip: &Clip, step: usize) -> f32 {
    clip.start() + clip.period() * step as f32 / SPANS as f32
}

/// How far the point between the ankles is from where it began, at each step.
fn way_of_feet(clip: &Clip, humanoid: &Humanoid) -> Result<Vec<Vector3<f32>>, AnimationError> {
    if clip.skeleton() != humanoid.skeleton() {
        return Err(AnimationError::ForeignClip { clip: clip.name().to_owned() });
    }
    let between_ankles = |step: usize| {
        let matrices = clip.model_space(time_of(clip, step));
        Side::BOTH.iter().map(|&side| matrices[humanoid.leg(side).foot].translation() / 2.0).sum::<Vector3<f32>>()
    };
    let start = between_ankles(0);
    Ok((0..=SPANS).map(|step| between_ankles(step) - start).collect())
}

/// The clip, moved back by a vector in model space at each step.
fn without(clip: &Clip, taken: &[Vector3<f32>]) -> Result<Clip, AnimationError> {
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
