//! The state that the rules keep beside the world's.

use throng_ai::random::Chance;
use throng_math::Rng;
use throng_physics::BodyId;
use throng_store::StateHasher;

use super::actor::Actor;
use super::captain::Board;
use super::flocks::Herd;
use super::goals::Progress;
use super::lore::Lore;
use super::missiles::Missile;
use super::setup::Plan;
use super::town::Town;
use super::{Door, GameSettings, Player};
use crate::WorldError;

/// The rules' random stream, which no agent's handle can name.
const STREAM: u64 = u64::MAX - 1;

#[derive(Clone, Debug)]
pub(super) struct Play {
    pub(super) settings: GameSettings,
    pub(super) ticks: u64,
    pub(super) rng: Rng,
    /// In step with the crowd, as the players are with its start.
    pub(super) actors: Vec<Actor>,
    pub(super) players: Vec<Player>,
    /// For each group, the place of its march that it is making for.
    pub(super) waypoints: Vec<u32>,
    /// Whether guards' blows land, without streaks that would look rigged.
    pub(super) luck: Chance,
    pub(super) missiles: Vec<Missile>,
    pub(super) doors: Vec<Door>,
    /// In step with the plan's, as the herds are.
    pub(super) props: Vec<BodyId>,
    pub(super) herds: Vec<Herd>,
    /// The captain's, kept for its room. It has no loyalty, so no result depends on what it holds.
    pub(super) board: Board,
    pub(super) town: Town,
    pub(super) lore: Lore,
    pub(super) progress: Progress,
}

impl Play {
    /// With nobody and nothing in it yet.
    pub(super) fn new(plan: &Plan, settings: GameSettings) -> Result<Self, WorldError> {
        let (actors, players, luck, missiles, doors, props, herds) = Default::default();
        let (rng, waypoints) = (Rng::stream(settings.seed, STREAM), vec![0; plan.groups.len()]);
        let (town, lore, progress) = (Town::new(&plan.town)?, plan.lore.clone(), Progress::new(&plan.goals));
        Ok(Self {
            settings,
            ticks: 0,
            rng,
            actors,
            players,
            waypoints,
            luck,
            missiles,
            doors,
            props,
            herds,
            board: Board::new().with_loyalty(0.0),
            town,
            lore,
            progress,
        })
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        // The world hashes the props' bodies, and the other settings.
        let Self {
            settings,
            ticks,
            rng,
            actors,
            players,
            waypoints,
            luck,
            missiles,
            doors,
            props: _,
            herds,
            board: _,
            town,
            lore,
            progress,
        } = self;
        hasher.write(&[*ticks, settings.difficulty as u64, missiles.len() as u64]);
        hasher.write(&rng.to_bits());
        actors.iter().for_each(|actor| actor.hash_into(hasher));
        players.iter().for_each(|player| player.hash_into(hasher));
        hasher.write_slice(waypoints);
        luck.hash_into(hasher);
        missiles.iter().for_each(|missile| missile.hash_into(hasher));
        doors.iter().for_each(|door| door.hash_into(hasher));
        herds.iter().for_each(|herd| herd.hash_into(hasher));
        town.hash_into(hasher);
        lore.hash_into(hasher);
        progress.hash_into(hasher);
    }
}
