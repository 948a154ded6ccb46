//! A player's climb onto a ledge or over a low wall. It is found by rays, so it needs no link.

use throng_math::{Point3, Ray, Vector3, heading};
use throng_physics::Filter;

use super::rules::Rules;
use crate::Action;

/// All in a player's heights: how far ahead a wall may be, and the least and the most that it may rise.
const REACH: f32 = 0.6;
const LOWEST: f32 = 0.3;
const HIGHEST: f32 = 0.86;
/// The room that is needed over it, how far past its face the player lands, and how far down.
const HEADROOM: f32 = 0.3;
const BEYOND: f32 = 0.5;
const DEEPEST: f32 = 1.7;

/// The least upward share of the normal of ground that can be landed on.
const LEVEL_ENOUGH: f32 = 0.7;

/// Where it starts, the top of the wall, and where it lands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vault(pub(super) [Point3<f32>; 3]);

impl Rules<'_> {
    /// Returns whether there is something to vault.
    pub(super) fn begin_vault(&mut self, player: usize) -> bool {
        self.play.players[player].vault = self.find_vault(player);
        let is_found = self.play.players[player].vault.is_some();
        if is_found {
            self.act(Action::Release(self.id(player)));
        }
        is_found
    }

    fn find_vault(&self, player: usize) -> Option<Vault> {
        let (agent, feet, height) = (self.id(player), self.position(player), self.plan.height);
        let (ahead, up) = (heading::direction(self.heading(player)) * height, Vector3::y() * height);
        let filter = Filter::default().with_except(self.world.body_of(agent));
        let cast = |from, way, reach| self.physics().cast_ray(&Ray::new(from, way), reach, filter).ok().flatten();

        let wall = cast(feet + up * LOWEST, ahead, REACH).filter(|_| self.world.is_on_the_ground(agent))?;
        let top = cast(feet + ahead * (wall.t + 0.05) + up * HIGHEST, -up, HIGHEST - LOWEST)?;
        let over = Point3::new(feet.x, top.point.y, feet.z) + up * HEADROOM;
        let has_room = top.normal.y > LEVEL_ENOUGH && cast(over, ahead, wall.t + BEYOND + LOWEST).is_none();
        let landing = cast(over + ahead * (wall.t + BEYOND), -up, DEEPEST).filter(|hit| hit.normal.y > LEVEL_ENOUGH)?;
        let can_stand = cast(landing.point + up * 0.05, up, 0.95).is_none();
        (has_room && can_stand).then_some(Vault([feet, top.point, landing.point]))
    }

    /// Puts a player a share of the way over, and hands it back to its controller at the end.
    pub(super) fn carry_over(&mut self, player: usize, share: f32) {
        let Some(Vault([start, top, end])) = self.play.players[player].vault else { return };
        let (from, to, t) =
            if share < 0.5 { (start, top, 2.0 * share) } else { (top, end, (2.0 * share - 1.0).min(1.0)) };
        // It rises before it goes forward, and goes forward before it drops.
        let rise = if share < 0.5 { t * (2.0 - t) } else { t * t };
        let mut feet = from.lerp(&to, t);
        feet.y = from.y + (to.y - from.y) * rise;
        let (agent, state) = (self.id(player), &mut self.world.state);
        _ = state.crowd.drive(state.ground.navmesh(), agent, feet);
        if share >= 1.0 {
            self.end_vault(player);
        }
    }

    pub(super) fn end_vault(&mut self, player: usize) {
        if self.play.players[player].vault.take().is_some() {
            _ = self.embody(player);
        }
    }
}
