//! Agents who are moved by a character controller.

use throng_crowd::AgentId;
use throng_math::{Vector3, heading};
use throng_physics::{Controller, ControllerSettings};
use throng_store::StateHasher;

use super::{Physical, doll_of};
use crate::WorldError;
use crate::state::State;

/// Radians a second.
const TURN_RATE: f32 = 10.0;

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub(super) agent: AgentId,
    settings: ControllerSettings,
    /// `None` while it is a ragdoll, which its own capsule would be in the way of.
    pub(super) controller: Option<Controller>,
    wanted: Vector3<f32>,
    jumps: bool,
    pub(super) crouches: bool,
    /// Whether its controller is low.
    is_low: bool,
    /// How far the ground has turned it in this tick.
    turn: f32,
}

impl Player {
    pub(super) fn want(&mut self, velocity: Vector3<f32>) -> Result<(), WorldError> {
        Controller::check_velocity(velocity)?;
        self.wanted = Vector3::new(velocity.x, 0.0, velocity.z);
        Ok(())
    }

    pub(super) fn is_in_the_air(&self) -> bool {
        self.controller.as_ref().is_some_and(|controller| controller.ground().is_none())
    }

    pub(super) fn jump(&mut self) {
        self.jumps = true;
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        // A jump and a turn are used up within their tick.
        let Self { agent, settings: own, controller, wanted, jumps: _, crouches, is_low, turn: _ } = self;
        let ground = controller.as_ref().and_then(Controller::ground);
        hasher.write(&[agent.to_bits(), ground.map_or(u64::MAX, |ground| ground.to_bits())]);
        hasher.write(&[*crouches, *is_low].map(u8::from));
        hasher.write(&[own.radius, own.height, own.step_height, own.max_slope]);
        hasher.write(&[own.jump_height, own.air_control, own.push_force]);
        hasher.write(&[*wanted, controller.as_ref().map(Controller::velocity).unwrap_or_default()]);
    }
}

impl Physical {
    pub(super) fn embody(
        &mut self,
        state: &State,
        agent: AgentId,
        settings: ControllerSettings,
    ) -> Result<(), WorldError> {
        let feet = state.crowd.positions()[state.index_of(agent)?];
        settings.check()?;
        let is_whole = self.ragdolls.state(doll_of(agent)).is_none();
        let controller = is_whole.then(|| Controller::new(&mut self.physics, feet, settings)).transpose()?;
        self.disembody(agent);
        let (wanted, jumps, crouches, is_low, turn) = Default::default();
        self.players.push(Player { agent, settings, controller, wanted, jumps, crouches, is_low, turn });
        Ok(())
    }

    /// If an agent is embodied, has it go back to its task.
    pub(crate) fn release(&mut self, agent: AgentId, state: &mut State) {
        if self.player(agent).is_ok() {
            self.disembody(agent);
            state.resume_task(agent);
        }
    }

    pub(super) fn disembody(&mut self, agent: AgentId) {
        self.make_room_for_ragdoll(agent);
        self.players.retain(|player| player.agent != agent);
    }

    /// Starts an agent's bodies afresh where the crowd has put it.
    pub(crate) fn teleport(&mut self, agent: AgentId, state: &State) {
        self.ragdolls.remove(&mut self.physics, doll_of(agent));
        self.make_room_for_ragdoll(agent);
        self.take_back_from_ragdoll(agent, state);
    }

    pub(super) fn player(&mut self, agent: AgentId) -> Result<&mut Player, WorldError> {
        self.players.iter_mut().find(|player| player.agent == agent).ok_or(WorldError::NotEmbodied(agent))
    }

    pub(super) fn make_room_for_ragdoll(&mut self, agent: AgentId) {
        if let Some(controller) = self.player(agent).ok().and_then(|player| player.controller.take()) {
            self.physics.remove(controller.body()).expect("a controller's body lasts as long as it does");
        }
    }

    pub(super) fn take_back_from_ragdoll(&mut self, agent: AgentId, state: &State) {
        let player = self.players.iter_mut().find(|player| player.agent == agent && player.controller.is_none());
        if let (Some(player), Some(index)) = (player, state.crowd.index_of(agent)) {
            player.is_low = false;
            player.controller =
                Controller::new(&mut self.physics, state.crowd.positions()[index], player.settings).ok();
        }
    }

    pub(super) fn walk_players(&mut self) {
        for player in &mut self.players {
            let (jumps, Some(controller)) = (std::mem::take(&mut player.jumps), &mut player.controller) else {
                continue;
            };
            if player.crouches != player.is_low {
                let ControllerSettings { height, step_height, radius, .. } = player.settings;
                let height = if player.crouches { step_height + 2.0 * radius } else { height };
                player.is_low ^= controller.set_height(&mut self.physics, height) == Ok(true);
            }
            // It is refused only when it has fallen a thousand kilometres, and then it may as well stay there.
            player.turn += controller.walk(&mut self.physics, player.wanted, jumps).map_or(0.0, |stride| stride.turn);
        }
    }

    pub(super) fn place_players(&mut self, state: &mut State) {
        let most_turn = TURN_RATE * state.dt();
        for Player { agent, controller, wanted, turn, .. } in &mut self.players {
            let (Some(controller), Some(index)) = (controller, state.crowd.index_of(*agent)) else { continue };
            super::halt(&mut state.crowd, index);
            let carried = state.crowd.headings()[index] + std::mem::take(turn);
            let lacking = if *wanted == Vector3::zeros() { 0.0 } else { heading::wrap(heading::of(*wanted) - carried) };
            let driven = state.crowd.drive(state.ground.navmesh(), *agent, controller.feet());
            let turned = state.crowd.set_heading(*agent, carried + lacking.clamp(-most_turn, most_turn));
            driven.and(turned).expect("the agent is in the crowd, and a controller's feet are finite");
        }
    }
}
