//! What the agents of a game do with their bodies besides walking, eased from one tick to the next.

use throng_crowd::AgentId;
use throng_world::game::{Act, Game, Pace};

/// The seconds that it takes to crouch or straighten, and to take up or leave the pose of a jump.
const CROUCHING: f32 = 0.2;
const LEAPING: f32 = 0.15;

/// The seconds that a player may be off the ground, as on the way down stairs, before it is seen to be.
const HANG_TIME: f32 = 0.08;

/// The seconds that getting off a seat takes. It is brisk, since the agent is already on its way.
pub(super) const RISING: f32 = 0.5;

/// The default is an agent who only stands or walks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Manner {
    /// With the seconds for which it has lasted.
    pub(super) act: Option<(Act, f32)>,
    /// The seconds since it left a seat, while it is getting up.
    pub(super) rising: Option<f32>,
    /// How far it crouches, and how far it has the pose of a jump, in `0..=1`.
    pub(crate) crouch: f32,
    pub(super) leap: f32,
    /// The metres that it has gone while crouched.
    pub(super) crept: f32,
    /// The seconds since it left the ground.
    pub(super) airborne: f32,
}

impl Manner {
    /// Whether its gait is all that shows.
    pub(crate) fn is_plain(&self) -> bool {
        self.act.is_none_or(|(act, _)| act == Act::Use) && self.rising.is_none() && self.crouch + self.leap == 0.0
    }

    /// Whether its feet are off the ground.
    pub(crate) fn is_aloft(&self) -> bool {
        self.airborne > HANG_TIME || matches!(self.act, Some((Act::Vault, _)))
    }

    fn follow(&mut self, game: &Game, index: usize, dt: f32) {
        let before = std::mem::replace(&mut self.act, game.act_of(index));
        let has_left_a_seat = matches!(before, Some((Act::Sit, _))) && self.act.is_none();
        let rising = self.rising.map(|seconds| seconds + dt).filter(|&seconds| seconds < RISING);
        self.rising = has_left_a_seat.then_some(0.0).or(rising);

        let Some(player) = game.players().get(index) else { return };
        let world = game.world();
        let is_carried = world.is_down(player.agent) || matches!(self.act, Some((Act::Vault, _)));
        self.airborne = if is_carried || world.is_on_the_ground(player.agent) { 0.0 } else { self.airborne + dt };
        let ease = |share: f32, is_on: bool, step: f32| (share + if is_on { step } else { -step }).clamp(0.0, 1.0);
        self.leap = ease(self.leap, self.airborne > HANG_TIME, dt / LEAPING);
        self.crouch = ease(self.crouch, player.pace == Pace::Sneak, dt / CROUCHING);
        self.crept = if self.crouch > 0.0 { self.crept + world.crowd().velocities()[index].norm() * dt } else { 0.0 };
    }
}

/// One for each place in the crowd.
#[derive(Debug, Default)]
pub(crate) struct Manners(Vec<(Option<AgentId>, Manner)>);

impl Manners {
    /// Call it after each tick.
    pub(crate) fn follow(&mut self, game: &Game) {
        let (agents, dt) = (game.world().crowd().ids(), 1.0 / game.settings().tick_rate as f32);
        self.0.resize_with(agents.len(), Default::default);
        for (index, ((holder, manner), &agent)) in self.0.iter_mut().zip(agents).enumerate() {
            if holder.replace(agent) != Some(agent) {
                *manner = Manner::default();
            }
            manner.follow(game, index, dt);
        }
    }

    /// That of the agent at an index, some seconds before the end of the last tick.
    pub(crate) fn of(&self, index: usize, earlier: f32) -> Manner {
        let Some(&(_, manner)) = self.0.get(index) else { return Manner::default() };
        let rewound = |seconds: f32| (seconds - earlier).max(0.0);
        Manner {
            act: manner.act.map(|(act, seconds)| (act, rewound(seconds))),
            rising: manner.rising.map(rewound),
            ..manner
        }
    }
}
