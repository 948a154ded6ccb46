//! The players: where they start, and what their moves do.

use throng_ai::senses::Signal;
use throng_math::{Point3, Vector2, Vector3, heading};
use throng_physics::ControllerSettings;
use throng_store::StateHasher;

use super::actor::{Actor, Doing};
use super::groups::Start;
use super::rules::Rules;
use super::setup::Reader;
use super::vault::Vault;
use super::{Act, Game, Move, Pace};
use crate::mind::Appearance;
use crate::physical::PhysicsAction;
use crate::scene::values::or;
use crate::scene::{SceneError, tables};
use crate::{Action, Person, WorldError};
use throng_crowd::AgentId;

pub(super) const MOST_PLAYERS: u32 = 256;

/// At each pace: the share of its height that its head is at, how much it draws the eye, and how far its steps carry.
const BEARINGS: [(f32, f32, f32); 3] = [(0.55, 0.45, 0.0), (0.9, 1.0, 2.0), (0.9, 1.2, 9.0)];

/// The seconds between two footfalls that can be heard, and the suspicion that each adds.
const STRIDE: f32 = 0.4;
const FOOTFALL_STARTLE: f32 = 0.2;

/// How much more a player draws the eye while it carries something or fights.
const BRAZEN: f32 = 2.0;

/// The share of its speed that it keeps while its hands are busy.
const HAMPERED: f32 = 0.5;

/// One who plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Player {
    /// Its agent, whose index in the crowd is the player's number.
    pub agent: AgentId,
    /// The blows that it can still take. At 0 it is out.
    pub health: u32,
    /// Those that it could take at first.
    pub full_health: u32,
    /// What it was last told by [`Move::Go`], as is the next.
    pub way: Vector2<f32>,
    /// How it goes.
    pub pace: Pace,
    /// The time until which nothing harms it, since it has just got up.
    pub(super) safe_until: f64,
    pub(super) vault: Option<Vault>,
}

/// What [`Move::Use`] would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt<'a> {
    /// Take the pickup of this name.
    Take(&'a str),
    /// Open the door of this name, or lower the bridge.
    Open(&'a str),
    /// Shut it, or raise it.
    Shut(&'a str),
}

#[derive(Clone, Debug)]
pub(super) struct PlayerPlan {
    start: Start,
    pub(super) kind: Option<u8>,
    character: u32,
    pub(super) tint: Option<[f32; 3]>,
    /// Metres a second, at each pace.
    pub(super) speeds: [f32; 3],
}

impl PlayerPlan {
    pub(super) fn read(reader: &Reader<'_>, table: &tables::Player) -> Result<Self, SceneError> {
        Ok(Self {
            start: Start::read(reader, &table.at, table.toward.as_ref(), 0.0)?,
            kind: table.kind.as_ref().map(|kind| reader.kind(kind)).transpose()?,
            character: reader.characters(table.character.as_ref())?[0],
            tint: table.tint.map(|tint| tint.map(f32::from)),
            speeds: [or(table.sneak, 1.0), or(table.walk, 1.7), or(table.run, 4.6)],
        })
    }
}

impl Player {
    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { agent: _, health, full_health: _, way, pace, safe_until, vault } = self;
        hasher.write(&[u64::from(*health), *pace as u64, safe_until.to_bits()]);
        hasher.write(way);
        hasher.write_slice(vault.as_ref().map_or(&[], |vault| &vault.0[..]));
    }
}

impl Game {
    /// The players, by number.
    pub fn players(&self) -> &[Player] {
        &self.play.players
    }

    /// What a player has in reach.
    pub fn prompt(&self, player: u32) -> Option<Prompt<'_>> {
        let feet = self.world.crowd().positions()[..self.play.players.len()].get(player as usize)?;
        let plan = self.setup.plan();
        if let Some(pickup) = self.play.progress.pickup_near(&plan.goals, &self.world, *feet) {
            return Some(Prompt::Take(&plan.goals.pickups[pickup].name));
        }
        let door = plan.door_near(*feet)?;
        Some([Prompt::Open, Prompt::Shut][usize::from(self.play.doors[door].is_opening)](&plan.doors[door].name))
    }
}

impl Rules<'_> {
    pub(super) fn add_players(&mut self) -> Result<(), WorldError> {
        let Some(plan) = &self.plan.player else { return Ok(()) };
        let count = self.play.settings.players;
        if count > MOST_PLAYERS {
            return Err(WorldError::TooMany { what: "players", count, limit: MOST_PLAYERS });
        }
        for number in 0..count as usize {
            let person = Person::default().with_kind(plan.character).with_body(self.plan.body);
            let (agent, health) = (self.add_at(&plan.start, number, person)?, self.odds().health);
            let (way, pace, safe_until, vault) = Default::default();
            self.play.players.push(Player { agent, health, full_health: health, way, pace, safe_until, vault });
            self.play.actors.push(Actor::default());
            self.try_to(Action::Observe(agent, true))?;
            self.embody(number)?;
        }
        Ok(())
    }

    pub(super) fn embody(&mut self, player: usize) -> Result<(), WorldError> {
        let (baked, mut body) = (self.world.navmesh().settings(), ControllerSettings::default());
        (body.radius, body.step_height) = (baked.agent_radius.max(0.05), baked.agent_climb.max(0.05));
        body.height = baked.agent_height.max(body.step_height + 2.0 * body.radius);
        self.try_to(PhysicsAction::Embody(self.id(player), body))
    }

    pub(super) fn obey(&mut self, player: u32, action: Move) -> Result<(), WorldError> {
        let (index, may_act) = (player as usize, self.play.progress.outcome.is_none());
        let agent = self.play.players.get(index).ok_or(WorldError::NoSuchPlayer(player))?.agent;
        let check =
            |vector: Vector3<f32>| if vector.norm().is_finite() { Ok(()) } else { Err(WorldError::BadMove(player)) };
        let doing = match action {
            Move::Go(way, pace) => {
                check(way.push(0.0))?;
                (self.play.players[index].way, self.play.players[index].pace) = (way, pace);
                return Ok(());
            }
            _ if !(may_act && self.is_free(index)) => return Ok(()),
            Move::Jump if self.begin_vault(index) => Some(Doing::new(Act::Vault)),
            Move::Jump => {
                self.act(PhysicsAction::Jump(agent));
                None
            }
            Move::Use => {
                self.use_what_is_near(index);
                None
            }
            Move::Throw(direction) => {
                check(direction)?;
                Some(Doing { direction, ..Doing::new(Act::Throw) })
            }
            Move::Shove => Some(Doing::new(Act::Shove)),
            Move::Strike => Some(Doing::new(Act::Strike)),
        };
        if let Some(Doing { act: Act::Throw, direction, .. }) = doing {
            _ = self.world.state.crowd.set_heading(agent, heading::of(direction));
        }
        self.play.actors[index].doing = doing;
        Ok(())
    }

    fn use_what_is_near(&mut self, player: usize) {
        let feet = self.position(player);
        if let Some(pickup) = self.play.progress.pickup_near(&self.plan.goals, self.world, feet) {
            self.take_pickup(player, pickup);
        } else if let Some(door) = self.plan.door_near(feet) {
            self.work_door(door, !self.play.doors[door].is_opening, feet);
        }
    }

    /// Tells each player's body where to go, and the others how it looks and sounds.
    pub(super) fn move_players(&mut self) {
        let Some(plan) = &self.plan.player else { return };
        for index in 0..self.play.players.len() {
            let (Player { agent, way, pace, .. }, is_busy) = (self.play.players[index], !self.is_free(index));
            let share = if self.play.progress.outcome.is_some() {
                0.0
            } else if is_busy {
                HAMPERED
            } else {
                1.0
            };
            let way = way.cap_magnitude(1.0) * plan.speeds[pace as usize] * share;
            self.act(PhysicsAction::Walk(agent, Vector3::new(way.x, 0.0, way.y)));
            self.act(PhysicsAction::Crouch(agent, pace == Pace::Sneak));

            let (head, stance, carries) = BEARINGS[pace as usize];
            let is_brazen = is_busy || self.play.progress.carriers.contains(&Some(index as u32));
            let stance = if is_brazen { stance * BRAZEN } else { stance };
            let appearance = Appearance { kind: plan.kind, ..Appearance::default() };
            self.act(Action::Appear(agent, appearance.with_posture(head * self.plan.height, stance)));
            if way != Vector2::zeros()
                && carries > 0.0
                && self.world.is_on_the_ground(agent)
                && self.is_time_for(STRIDE)
            {
                self.player_noise(self.position(index), carries, FOOTFALL_STARTLE);
            }
        }
    }

    /// Lets agents hear something that suggests a player.
    pub(super) fn player_noise(&mut self, place: Point3<f32>, carries: f32, startle: f32) {
        if let Some(kind) = self.plan.player_kind() {
            self.act(Action::Signal(Signal::noise(place, kind, carries, startle)));
        }
    }
}
