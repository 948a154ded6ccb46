//! From an agent in the world to what its character is to do.

use anyhow::{Context, Result};
use throng_animation::Gait;
use throng_animation::detail::{Cue, Poser};
use throng_math::Point3;
use throng_model::Fit;
use throng_world::{AgentId, LinkMove, World};

use super::links::{LinkClips, Passage};
use super::{LENDER, Member};

/// An agent at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    pub(crate) agent: AgentId,
    pub(crate) kind: usize,
    pub(crate) feet: Point3<f32>,
    pub(crate) heading: f32,
    /// In metres a second.
    pub(crate) speed: f32,
    pub(crate) gait: Gait,
    pub(crate) link: Option<LinkMove>,
}

impl Stance {
    /// The agent at an index of the crowd, as the last tick left it.
    pub(crate) fn of(world: &World, index: usize) -> Self {
        let crowd = world.crowd();
        Self {
            agent: crowd.ids()[index],
            kind: world.kinds()[index] as usize,
            feet: crowd.positions()[index],
            heading: crowd.headings()[index],
            speed: crowd.velocities()[index].norm(),
            gait: world.gaits()[index],
            link: crowd.link_moves()[index],
        }
    }
}

/// A kind of character, ready to be posed.
pub(crate) struct Performer {
    pub(crate) poser: Poser,
    fit: Fit,
    /// Any other creature keeps to its gait on a link.
    links: Option<LinkClips>,
}

impl Performer {
    pub(crate) fn new(Member { character, fit, name }: &Member) -> Result<Self> {
        let links = fit.humanoid.as_ref().map(|body| LinkClips::new(character, body, fit.scale, &LENDER)).transpose();
        let poser = character.poser(fit).with_context(|| name.clone())?;
        Ok(Self { poser, fit: fit.clone(), links: links.with_context(|| name.clone())? })
    }

    /// Which of its locomotion's stills is most like an agent.
    pub(crate) fn still(&self, stance: &Stance) -> usize {
        self.fit.locomotion.still_of(stance.gait)
    }

    pub(crate) fn cue(&self, stance: &Stance) -> Cue<'_> {
        let passage = self.links.as_ref().zip(stance.link.as_ref()).and_then(|(clips, link)| clips.passage(link));
        let Passage { feet, link, sequel } = passage.unwrap_or(Passage { feet: stance.feet, link: None, sequel: None });
        let placement = self.fit.placement(feet, stance.heading);
        Cue::new(stance.gait, stance.speed, placement).with_link(link).with_sequel(sequel)
    }
}
