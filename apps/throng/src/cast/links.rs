//! The clips with which a character crosses links.

use anyhow::{Context, Result};
use throng_animation::humanoid::Humanoid;
use throng_animation::locomotion::{Crossing, LinkClip};
use throng_animation::retarget::Retarget;
use throng_math::Vector3;
use throng_model::Character;
use throng_world::{LinkKind, LinkMove};

/// The share of a vault over a wall that goes to getting on top of it.
const MOUNTING: f32 = 0.6;

/// The built-in character's, on another humanoid. A character's own jump seldom travels, and has no vault to match.
pub(super) struct LinkClips {
    jump: LinkClip,
    drop: LinkClip,
    vault: LinkClip,
    ladder: LinkClip,
}

impl LinkClips {
    pub(super) fn borrow(lender: &Character, humanoid: &Humanoid) -> Result<Self> {
        let retarget = Retarget::new(&lender.humanoid()?, humanoid);
        let clip = |name: &str| -> Result<_> {
            retarget.clip(&lender.clips[lender.find_clip(name)?]).with_context(|| format!("borrowing the clip {name}"))
        };
        let once = |name: &str| -> Result<_> { Ok(LinkClip::once(&clip(name)?, humanoid)?) };
        let ladder = LinkClip::climbing(&clip("Ladder")?, humanoid)?;
        Ok(Self { jump: once("Jump")?, drop: once("Drop")?, vault: once("Vault")?, ladder })
    }

    /// The clip for a moment of a move, and what it is to cross. A game's own kinds of link have none.
    pub(super) fn choose(&self, link: &LinkMove) -> Option<(&LinkClip, Crossing)> {
        let LinkMove { start, end, progress, .. } = *link;
        let whole = Crossing { start, end, progress, position: link.position_at(progress) };
        Some(match link.kind {
            LinkKind::Jump => (&self.jump, whole),
            LinkKind::Ladder => (&self.ladder, whole),
            LinkKind::Vault if link.rise > 0.0 => {
                let top = start.lerp(&end, 0.5) + Vector3::y() * ((end.y - start.y).abs() / 2.0 + link.rise);
                if progress < MOUNTING {
                    (&self.vault, Crossing { end: top, progress: progress / MOUNTING, ..whole })
                } else {
                    (&self.drop, Crossing { start: top, progress: (progress - MOUNTING) / (1.0 - MOUNTING), ..whole })
                }
            }
            LinkKind::Vault | LinkKind::Drop => (if end.y > start.y { &self.vault } else { &self.drop }, whole),
            _ => return None,
        })
    }
}
