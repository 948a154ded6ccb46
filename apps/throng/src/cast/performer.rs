//! From an agent in the world to what its character is to do.

use anyhow::{Context, Result};
use throng_animation::Gait;
use throng_animation::detail::{Cue, Poser};
use throng_crowd::{AgentId, LinkMove};
use throng_math::Point3;
use throng_model::Fit;
use throng_world::World;
use throng_world::game::Member;

use super::acts::ActClips;
use super::links::{LinkClips, Passage};
use super::{LENDER, Manner};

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
    pub(crate) manner: Manner,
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
            manner: Manner::default(),
        }
    }
}

/// A kind of character, ready to be posed.
pub(crate) struct Performer {
    pub(crate) poser: Poser,
    fit: Fit,
    /// Any other creature keeps to its gait on a link.
    links: Option<LinkClips>,
    /// And through whatever a game has it do.
    acts: Option<ActClips>,
}

impl Performer {
    /// Only one that is `in_a_game` learns the clips that a [`Manner`] needs.
    pub(crate) fn new(Member { character, fit, name, .. }: &Member, in_a_game: bool) -> Result<Self> {
        let body = fit.humanoid.as_ref();
        let links = body.map(|body| LinkClips::new(character, body, fit.scale, &LENDER)).transpose();
        let acts = body.filter(|_| in_a_game).map(|body| ActClips::new(character, body, &LENDER)).transpose();
        Ok(Self {
            poser: character.poser(fit).with_context(|| name.clone())?,
            fit: fit.clone(),
            links: links.with_context(|| name.clone())?,
            acts: acts.with_context(|| name.clone())?,
        })
    }

    /// Which of its locomotion's stills is most like an agent.
    pub(crate) fn still(&self, stance: &Stance) -> usize {
        self.fit.locomotion.still_of(stance.gait)
    }

    pub(crate) fn cue(&self, stance: &Stance) -> Cue<'_> {
        let passage = self.links.as_ref().zip(stance.link.as_ref()).and_then(|(clips, link)| clips.passage(link));
        let Passage { feet, link, sequel } = passage.unwrap_or(Passage { feet: stance.feet, link: None, sequel: None });
        let placement = self.fit.placement(feet, stance.heading);
        let acts = self.acts.as_ref().filter(|_| !stance.manner.is_plain());
        let gestures = acts.map(|acts| acts.gestures(&stance.manner, stance.speed)).unwrap_or_default();
        let cue = Cue::new(stance.gait, stance.speed, placement);
        let cue = link.map_or(cue, |(clip, crossing)| cue.with_link(clip, crossing));
        let cue = sequel.map_or(cue, |(clip, crossing)| cue.with_sequel(clip, crossing));
        gestures.into_iter().flatten().fold(cue, Cue::with_gesture)
    }
}
