//! What the rules know of each agent, and the acts that take it some time.

use throng_ai::aim::Aim;
use throng_math::Vector3;
use throng_store::StateHasher;

use super::rules::Rules;
use super::town::MOST_NEEDS;

/// Agents for each job. Few of them are doing anything.
const CHUNK: usize = 512;

/// Something that an agent does with its body, besides walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Act {
    /// It swings at someone.
    Strike,
    /// It pushes with both hands.
    Shove,
    /// It throws a stone.
    Throw,
    /// It draws a bow and looses it.
    Shoot,
    /// It passes on some news.
    Talk,
    /// It climbs a ledge or clears a low wall, and is carried along meanwhile.
    Vault,
    /// It stands at an object.
    Use,
    /// It sits on one.
    Sit,
}

impl Act {
    /// The seconds that it takes; infinite if it lasts until the agent leaves.
    pub fn duration(self) -> f32 {
        match self {
            Self::Strike | Self::Throw | Self::Vault => 0.8,
            Self::Shove => 0.6,
            Self::Shoot | Self::Talk => 1.3,
            Self::Use | Self::Sit => f32::INFINITY,
        }
    }

    /// The seconds into it at which it has its effect.
    fn climax(self) -> f32 {
        match self {
            Self::Strike | Self::Shove => 0.3,
            Self::Throw => 0.45,
            Self::Shoot => 0.85,
            Self::Talk | Self::Vault | Self::Use | Self::Sit => f32::INFINITY,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Actor {
    /// `None` for a player.
    pub(super) group: Option<u32>,
    pub(super) doing: Option<Doing>,
    /// The time at which each of its needs was nothing.
    pub(super) sated: [f64; MOST_NEEDS],
    /// Once it has shot.
    pub(super) aim: Option<Box<Aim>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Doing {
    pub(super) act: Act,
    pub(super) seconds: f32,
    /// The kind of thing that it shoots at.
    pub(super) kind: u8,
    /// The way that it throws.
    pub(super) direction: Vector3<f32>,
}

impl Doing {
    pub(super) fn new(act: Act) -> Self {
        Self { act, seconds: 0.0, kind: 0, direction: Vector3::zeros() }
    }
}

impl Actor {
    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { group, doing, sated, aim } = self;
        hasher.write(&[group.unwrap_or(u32::MAX), doing.map_or(u32::MAX, |it| it.act as u32), aim.is_some().into()]);
        hasher.write(sated);
        if let Some(Doing { seconds, kind, direction, .. }) = *doing {
            hasher.write(&[direction.x, direction.y, direction.z, seconds, kind.into()]);
        }
        aim.iter().for_each(|aim| aim.hash_into(hasher));
    }
}

impl Rules<'_> {
    /// Whether an agent is on its feet, with its hands free.
    pub(super) fn is_free(&self, index: usize) -> bool {
        !self.is_down(index) && self.play.actors[index].doing.is_none_or(|doing| doing.act == Act::Talk)
    }

    pub(super) fn begin_attack(&mut self, index: usize, act: Act, kind: u8) {
        if self.is_free(index) {
            self.play.actors[index].doing = Some(Doing { kind, ..Doing::new(act) });
        }
    }

    pub(super) fn carry_on_acts(&mut self) {
        let mut busy = std::mem::take(&mut self.scratch.busy);
        busy.resize(self.play.actors.len(), false);
        self.jobs.for_chunks((&mut busy[..], &self.play.actors[..]), CHUNK, |_, (busy, actors)| {
            busy.iter_mut().zip(actors).for_each(|(is_busy, actor)| *is_busy = actor.doing.is_some());
        });
        for index in (0..busy.len()).filter(|&index| busy[index]) {
            let Some(before) = self.play.actors[index].doing else { continue };
            let doing = Doing { seconds: before.seconds + self.dt(), ..before };
            self.play.actors[index].doing = Some(doing).filter(|doing| doing.seconds < doing.act.duration());
            let is_climax = before.seconds < doing.act.climax() && doing.act.climax() <= doing.seconds;
            match doing.act {
                Act::Strike if is_climax => self.strike(index),
                Act::Shove if is_climax => self.shove(index),
                Act::Throw if is_climax => self.throw(index, doing.direction),
                Act::Shoot if is_climax => self.loose_arrow(index, doing.kind),
                Act::Vault => self.carry_over(index, doing.seconds / Act::Vault.duration()),
                Act::Use | Act::Sit => self.keep_in_place(index),
                _ => {}
            }
        }
        self.scratch.busy = busy;
    }
}
