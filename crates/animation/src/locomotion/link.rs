//! Jumps, drops, vaults and climbs, warped to the ends of the link that they cross.

use throng_math::{Point3, Vector3, scalar, setters};

use super::way::{SPANS, Way, without};
use crate::humanoid::Humanoid;
use crate::mask::unit_interval;
use crate::{AnimationError, Clip, Playback};

/// Feet pass this many leg lengths above what they clear.
const CLEARANCE: f32 = 0.14;

/// The share of a move, at either end, over which its clip takes over from what played before.
const FADE: f32 = 0.12;

/// A climb takes over in this share of the height of one round, however long the ladder is.
const CLIMBING_FADE: f32 = 0.3;

/// An agent on its way over a link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// Where it set out from, in world space.
    pub start: Point3<f32>,
    /// Where it will arrive.
    pub end: Point3<f32>,
    /// The share of the move's time that has passed, in `0..=1`.
    pub progress: f32,
    /// Where whatever moves it has its feet now.
    pub position: Point3<f32>,
    /// The height of what is to be cleared, above the higher end. Only a [`LinkClip::over`] heeds it.
    pub obstacle: f32,
}

impl Crossing {
    /// A crossing with nothing to clear, by an agent that is moved along the straight line.
    pub fn new(start: Point3<f32>, end: Point3<f32>, progress: f32) -> Self {
        Self { start, end, progress, position: start.lerp(&end, progress), obstacle: 0.0 }
    }

    setters! {
        with_position: position: Point3<f32>,
        with_obstacle: obstacle: f32,
    }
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
    rise: Option<f32>,
}

#[derive(Clone, Debug)]
enum Timing {
    /// At even steps, how far along it is.
    Warped(Vec<Shares>),
    /// The clip goes nowhere, so the mover's own path is followed.
    InPlace,
    /// A loop that rises by this much in a round, in the model's units.
    Climbing(f32),
}

/// The shares of the way ahead and of the way up or down that have been covered, and of an obstacle's height.
type Shares = Vector3<f32>;

impl LinkClip {
    /// A move that plays once, from standing at one end to standing at the other: a jump, a drop or a vault onto a
    /// ledge. A hop on the spot will do for a jump; it travels while its feet are in the air.
    pub fn once(clip: &Clip, humanoid: &Humanoid) -> Result<Self, AnimationError> {
        Self::warped(clip, &Way::of(clip, humanoid)?, 0.0)
    }

    /// Like [`once`](Self::once), for a move over a wall. Its arch is fitted to the [`Crossing::obstacle`].
    pub fn over(clip: &Clip, humanoid: &Humanoid) -> Result<Self, AnimationError> {
        let way = Way::of(clip, humanoid)?;
        Self::warped(clip, &way, (way.peak() - humanoid.leg_length() * CLEARANCE).max(0.0))
    }

    fn warped(clip: &Clip, way: &Way, obstacle: f32) -> Result<Self, AnimationError> {
        let (level, rise) = (way.level_travel(), Vector3::y() * way.rise());
        let (along, up) = (way.shares_along(level), way.shares_along(rise));
        let Some(ahead) = along.or_else(|| up.clone()).or_else(|| way.shares_of_flight()) else {
            return Ok(Self { clip: clip.clone(), timing: Timing::InPlace, played: [0.0, 1.0], rise: None });
        };
        let over = |step: usize| if obstacle > 0.0 { unit_interval(way.arch(step) / way.peak()) } else { 0.0 };
        let at = |step: usize| Shares::new(ahead[step], up.as_ref().unwrap_or(&ahead)[step], over(step));
        let shares: Vec<Shares> = (0..=SPANS).map(at).collect();

        let taken = shares.iter().map(|share| level * share.x + rise * share.y + Vector3::y() * obstacle * share.z);
        let clip = without(clip, &taken.collect::<Vec<_>>())?;
        Ok(Self { clip, timing: Timing::Warped(shares), played: way.busy_part(), rise: Some(rise.y) })
    }

    /// A loop that climbs, and plays by the height gained or lost so that hands and feet keep to their rungs. One that
    /// stays on the spot is taken to rise by a leg's length in each round.
    pub fn climbing(clip: &Clip, humanoid: &Humanoid) -> Result<Self, AnimationError> {
        let way = Way::of(clip, humanoid)?;
        let travel = way.level_travel() + Vector3::y() * way.rise();
        let taken: Vec<_> = (0..=SPANS).map(|step| travel * (step as f32 / SPANS as f32)).collect();
        let rise = if travel.y == 0.0 { humanoid.leg_length() } else { travel.y };
        Ok(Self { clip: without(clip, &taken)?, timing: Timing::Climbing(rise), played: [0.0, 1.0], rise: Some(rise) })
    }

    /// How much higher the clip as it was made ends than it begins, in the model's units: exactly 0 for a level move,
    /// and negative for a drop. `None` if its feet go nowhere.
    pub fn rise(&self) -> Option<f32> {
        self.rise
    }

    /// What plays at a moment of a crossing, on the spot. `scale` is the size in metres of one of the model's units.
    pub fn playback(&self, crossing: &Crossing, scale: f32) -> Playback<'_> {
        let share = match self.timing {
            Timing::Climbing(rise) => ((crossing.position.y - crossing.start.y) / (rise * scale)).rem_euclid(1.0),
            _ => crossing.progress,
        };
        Playback::new(&self.clip, self.clip.start() + self.clip.period() * self.share_at(share))
    }

    /// How much of that shows over what played before, in `0..=1`: nothing at the crossing's ends.
    pub fn weight(&self, &Crossing { start, end, progress, position, .. }: &Crossing, scale: f32) -> f32 {
        scalar::smoothstep(unit_interval(match self.timing {
            Timing::Climbing(rise) => {
                (position.y - start.y).abs().min((end.y - position.y).abs()) / (rise.abs() * scale * CLIMBING_FADE)
            }
            _ => progress.min(1.0 - progress) / FADE,
        }))
    }

    /// Where the character is to be placed: at the start at first, and at the end at last.
    pub fn position(&self, crossing: &Crossing) -> Point3<f32> {
        let Timing::Warped(shares) = &self.timing else { return crossing.position };
        let at = self.share_at(crossing.progress) * SPANS as f32;
        let share = shares[at as usize].lerp(&shares[(at as usize + 1).min(SPANS)], at.fract());
        let way = crossing.end - crossing.start;
        let arch = (crossing.obstacle + way.y.abs() / 2.0) * share.z;
        crossing.start + Vector3::new(way.x * share.x, way.y * share.y + arch, way.z * share.x)
    }

    fn share_at(&self, progress: f32) -> f32 {
        (self.played[0] + (self.played[1] - self.played[0]) * unit_interval(progress)).min(1.0)
    }
}
