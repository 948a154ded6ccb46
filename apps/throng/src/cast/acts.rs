//! The clips with which a character fights, talks, sits, sneaks and jumps.

use anyhow::{Context, Result};
use throng_animation::detail::Gesture;
use throng_animation::humanoid::{Bone, Humanoid, Side};
use throng_animation::motion::{ExtractionSettings, RootMotion};
use throng_animation::retarget::Retarget;
use throng_animation::{Clip, JointMask};
use throng_model::Character;
use throng_world::game::Act;

use super::manner::{Manner, RISING};

/// The acts that leave the legs to the gait, and their clips.
const GESTURES: [(Act, &str); 5] =
    [(Act::Strike, "Attack"), (Act::Shove, "Shove"), (Act::Throw, "Throw"), (Act::Shoot, "Shoot"), (Act::Talk, "Wave")];

/// The seconds over which an act takes over from the gait, and gives way to it.
const FADE: f32 = 0.12;

/// The metres a second at which the lender creeps, and from which nothing of a still crouch shows.
const CREEPING_SPEED: f32 = 0.8;
const FULL_CREEP: f32 = 0.5;

/// The shares of the jump's clip at which the feet have left the ground and reach for it again, and the seconds
/// between.
const FLIGHT: [f32; 2] = [0.35, 0.6];
const FLIGHT_TIME: f32 = 0.7;

pub(super) struct ActClips {
    /// In the order of [`GESTURES`].
    gestures: Vec<Clip>,
    upper_body: JointMask,
    sit_down: Clip,
    sit: Clip,
    stand_up: Clip,
    crouch: Clip,
    creep: Clip,
    jump: Clip,
    vault: Clip,
}

impl ActClips {
    /// A gesture is the character's own if it has one of the name. The rest are lent, since they must fit the game's
    /// seats and speeds.
    pub(super) fn new(character: &Character, humanoid: &Humanoid, lender: &Character) -> Result<Self> {
        let (retarget, is_alike) =
            (Retarget::new(&lender.humanoid()?, humanoid), character.skeleton == lender.skeleton);
        let own = |name: &str| character.clips.iter().find(|clip| clip.name().eq_ignore_ascii_case(name)).cloned();
        let lent = |name: &str| match own(name).filter(|_| is_alike) {
            Some(clip) => Ok(clip),
            None => retarget.clip(&lender.clips[lender.find_clip(name)?]).with_context(|| format!("borrowing {name}")),
        };
        let on_the_spot = |name: &str, extraction: ExtractionSettings| -> Result<Clip> {
            Ok(RootMotion::composite(&lent(name)?, extraction.with_vertical(true))?.clip().clone())
        };
        let legs = Side::BOTH.into_iter().filter_map(|side| humanoid.joint(Bone::Thigh(side)));
        let body = JointMask::uniform(&character.skeleton, 0.0).with_branch(humanoid.hips(), 1.0);
        Ok(Self {
            gestures: GESTURES
                .iter()
                .map(|(_, name)| own(name).map_or_else(|| lent(name), Ok))
                .collect::<Result<_>>()?,
            upper_body: legs.fold(body.with_joint(humanoid.hips(), 0.0), |mask, thigh| mask.with_branch(thigh, 0.0)),
            sit_down: lent("SitDown")?,
            sit: lent("Sit")?,
            stand_up: lent("StandUp")?,
            crouch: lent("Crouch")?,
            creep: RootMotion::linear(&lent("CrouchWalk")?, ExtractionSettings::default())?.clip().clone(),
            // The arc of a leap is on the hips, and the game has one of its own.
            jump: on_the_spot("Jump", ExtractionSettings::default().with_joint(humanoid.hips()))?,
            vault: on_the_spot("Vault", ExtractionSettings::default())?,
        })
    }

    /// What shows over the gait of an agent who goes at some metres a second.
    pub(super) fn gestures(&self, manner: &Manner, speed: f32) -> [Option<Gesture<'_>>; 3] {
        let gesture = manner.act.and_then(|(act, seconds)| {
            let clip = &self.gestures[GESTURES.iter().position(|&(other, _)| other == act)?];
            Some(once(clip, act, seconds).with_mask(&self.upper_body))
        });
        let [posture, motion] = self.whole_body(manner, speed);
        [posture, motion, gesture].map(|gesture| gesture.filter(|gesture| gesture.weight > 0.0))
    }

    fn whole_body(&self, manner: &Manner, speed: f32) -> [Option<Gesture<'_>>; 2] {
        let crouch = Some(at_share(&self.crouch, 0.0, manner.crouch));
        match (manner.act, manner.rising) {
            (Some((Act::Vault, seconds)), _) => [crouch, Some(once(&self.vault, Act::Vault, seconds))],
            (Some((Act::Sit, seconds)), _) => match seconds - self.sit_down.period() {
                seated @ 0.0.. => [Some(looped(&self.sit, seated, 1.0)), None],
                _ => [Some(looped(&self.sit_down, seconds, seconds / FADE)), None],
            },
            (_, Some(seconds)) => {
                [Some(at_share(&self.stand_up, seconds / RISING, 2.0 * (1.0 - seconds / RISING))), None]
            }
            _ if manner.leap > 0.0 => {
                let flown = if manner.airborne > 0.0 { (manner.airborne / FLIGHT_TIME).min(1.0) } else { 1.0 };
                [crouch, Some(at_share(&self.jump, FLIGHT[0] + (FLIGHT[1] - FLIGHT[0]) * flown, manner.leap))]
            }
            _ => {
                let weight = manner.crouch * (speed / FULL_CREEP).min(1.0);
                [crouch, Some(looped(&self.creep, manner.crept / CREEPING_SPEED, weight))]
            }
        }
    }
}

fn looped(clip: &Clip, seconds: f32, weight: f32) -> Gesture<'_> {
    Gesture::new(clip, clip.wrap(clip.start() + seconds), weight.min(1.0))
}

fn at_share(clip: &Clip, share: f32, weight: f32) -> Gesture<'_> {
    Gesture::new(clip, clip.start() + clip.period() * share, weight.min(1.0))
}

/// A clip that is stretched over an act.
fn once(clip: &Clip, act: Act, seconds: f32) -> Gesture<'_> {
    at_share(clip, seconds / act.duration(), seconds.min(act.duration() - seconds) / FADE)
}
