//! The clips with which a character crosses links, and where it is seen meanwhile.

use anyhow::{Context, Result};
use throng_animation::humanoid::Humanoid;
use throng_animation::retarget::Retarget;
use throng_animation::{AnimationError, Clip, Crossing, LinkClip};
use throng_crowd::LinkMove;
use throng_math::{Point3, Vector3};
use throng_model::Character;
use throng_nav::LinkKind;

/// A move sets off a stride early. To get its hands on a wall, a character walks that stride in this many seconds,
/// or...
const RUN_UP_TIME: f32 = 0.35;

/// ...in this share of the move, if that is less.
const RUN_UP_SHARE: f32 = 0.2;

/// Getting over the top of a ladder takes as long as climbing this many times its height would.
const TOP_EFFORT: f32 = 1.5;

/// A character's own where it has them, and else a lender's.
pub(super) struct LinkClips {
    jump: LinkClip,
    drop: LinkClip,
    vault: LinkClip,
    vault_over: LinkClip,
    ladder: LinkClip,
    /// How high a ledge the vault was made for, in metres.
    ledge: f32,
}

/// What is seen at a moment of a move.
pub(super) struct Passage<'a> {
    pub(super) feet: Point3<f32>,
    pub(super) link: Option<(&'a LinkClip, Crossing)>,
    pub(super) sequel: Option<(&'a LinkClip, Crossing)>,
}

type Fitting = fn(&Clip, &Humanoid) -> Result<LinkClip, AnimationError>;

impl LinkClips {
    /// `scale` is the size in metres of one of the character's units.
    pub(super) fn new(character: &Character, humanoid: &Humanoid, scale: f32, lender: &Character) -> Result<Self> {
        let retarget = Retarget::new(&lender.humanoid()?, humanoid);
        // The first name is the lender's. A clip of the character's own must also rise or fall as the move does: many a
        // "Jump" is only the take-off, or a pose to hold in the air.
        let find = |names: &[&str], fit: Fitting, suits: fn(f32) -> bool| -> Result<LinkClip> {
            let own = names.iter().flat_map(|name| character.clips_called(name));
            let mut fitted = own.filter_map(|clip| fit(clip, humanoid).ok());
            fitted.find(|link| link.rise().is_some_and(suits)).map(Ok).unwrap_or_else(|| {
                let clip = retarget.clip(&lender.clips[lender.find_clip(names[0])?]);
                clip.and_then(|clip| fit(&clip, humanoid)).with_context(|| format!("borrowing the clip {}", names[0]))
            })
        };
        let vault = find(&["Vault", "Mantle"], LinkClip::once, |rise| rise > 0.0)?;
        Ok(Self {
            jump: find(&["Jump", "Leap"], LinkClip::once, |rise| rise == 0.0)?,
            drop: find(&["Drop", "JumpDown"], LinkClip::once, |rise| rise < 0.0)?,
            vault_over: find(&["VaultOver", "Vault", "Hurdle"], LinkClip::over, |rise| rise == 0.0)?,
            ladder: find(&["Ladder", "ClimbLadder", "ClimbingLadder", "LadderClimb"], LinkClip::climbing, |_| true)?,
            ledge: vault.rise().unwrap_or(0.0) * scale,
            vault,
        })
    }

    /// `None` for a game's own kinds of link.
    pub(super) fn passage(&self, link: &LinkMove) -> Option<Passage<'_>> {
        let LinkMove { kind, start, take_off, end, progress, rise, duration, .. } = *link;
        let clip = match kind {
            LinkKind::Jump => &self.jump,
            LinkKind::Ladder => &self.ladder,
            LinkKind::Vault if rise > 0.0 => &self.vault_over,
            LinkKind::Vault | LinkKind::Drop if end.y > start.y => &self.vault,
            LinkKind::Vault | LinkKind::Drop => &self.drop,
            _ => return None,
        };
        let run_up = if kind == LinkKind::Jump { 0.0 } else { (RUN_UP_TIME / duration).min(RUN_UP_SHARE) };
        if progress < run_up {
            return Some(Passage { feet: start.lerp(&take_off, progress / run_up), link: None, sequel: None });
        }
        let progress = (progress - run_up) / (1.0 - run_up);
        Some(match kind {
            LinkKind::Ladder if end.y > take_off.y => self.climb(take_off, end, progress),
            LinkKind::Ladder => self.climb(end, take_off, 1.0 - progress),
            _ => {
                let crossing = Crossing::new(take_off, end, progress).with_obstacle(rise);
                Passage { feet: clip.position(&crossing), link: Some((clip, crossing)), sequel: None }
            }
        })
    }

    /// Straight up the rungs, and over the top as onto a ledge. Coming down is the same backwards.
    fn climb(&self, foot: Point3<f32>, top: Point3<f32>, progress: f32) -> Passage<'_> {
        let rungs = (top.y - foot.y - self.ledge).max(0.0);
        let last_rung = foot + Vector3::y() * rungs;
        let on_rungs = rungs / (rungs + self.ledge * TOP_EFFORT).max(f32::MIN_POSITIVE);
        let (feet, sequel) = if progress < on_rungs {
            (foot.lerp(&last_rung, progress / on_rungs), None)
        } else {
            let crossing =
                Crossing::new(last_rung, top, (progress - on_rungs) / (1.0 - on_rungs).max(f32::MIN_POSITIVE));
            (self.vault.position(&crossing), Some((&self.vault, crossing)))
        };
        Passage { feet, link: Some((&self.ladder, Crossing::new(foot, top, progress).with_position(feet))), sequel }
    }
}
