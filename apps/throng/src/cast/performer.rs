//! From an agent in the world to what its character is to do.

use anyhow::Result;
use throng_animation::Gait;
use throng_animation::detail::{Cue, Poser};
use throng_math::Point3;
use throng_model::Fit;
use throng_world::{AgentId, World};

use super::Member;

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
        }
    }
}

/// A kind of character, ready to be posed.
pub(crate) struct Performer {
    pub(crate) poser: Poser,
    fit: Fit,
}

impl Performer {
    pub(crate) fn new(Member { character, fit, .. }: &Member) -> Result<Self> {
        Ok(Self { poser: character.poser(fit)?, fit: fit.clone() })
    }

    pub(crate) fn cue(&self, stance: &Stance) -> Cue<'_> {
        Cue::new(stance.gait, stance.speed, self.fit.placement(stance.feet, stance.heading))
    }
}
