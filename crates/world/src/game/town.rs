//! The townspeople's lives: their needs and the objects that meet them, and what they have seen and pass on.

use throng_ai::reputation::{Reputation, ReputationSettings};
use throng_ai::smart_terrain::{Offer, Seeker, SmartTerrain, SmartTerrainSettings, Spot};
use throng_math::{Point3, heading};
use throng_store::StateHasher;

use super::Act;
use super::actor::Doing;
use super::rules::Rules;
use super::setup::{Reader, nearest_to};
use crate::scene::tables::{self, Pose};
use crate::scene::values::or;
use crate::scene::{SceneError, written};
use crate::{Action, WorldError};

pub(super) const MOST_NEEDS: usize = 4;

/// A need that is less urgent than this sends nobody anywhere, and nobody goes further than this many metres.
const IDLE_NEED: f32 = 0.3;
const FURTHEST_ERRAND: f32 = 40.0;

/// How fast one who has reached an object slides into its place: metres and radians a second.
const SETTLING: (f32, f32) = (0.8, 4.0);

/// How far gossip carries, in metres, and to how many at once.
const EARSHOT: f32 = 3.0;
const LISTENERS: usize = 3;

/// The seconds in which a deed comes to count for half.
const FORGIVING: f32 = 600.0;

/// The seconds after which each who bears a grudge weighs it again.
const RECONSIDERING: f32 = 10.0;

#[derive(Clone, Debug)]
pub(super) struct TownPlan {
    /// The seconds in which each need becomes pressing.
    pub(super) needs: Vec<f32>,
    objects: SmartTerrain<Act>,
}

#[derive(Clone, Debug)]
pub(super) struct Town {
    objects: SmartTerrain<Act>,
    /// A doer is a player's number.
    pub(super) reputation: Reputation,
}

impl TownPlan {
    pub(super) fn read(reader: &Reader<'_>) -> Result<Self, SceneError> {
        let (scene, needs) = (reader.scene, &reader.scene.tables.needs);
        if let Some(extra) = needs.keys().nth(MOST_NEEDS) {
            return Err(scene.error(extra.span(), format!("a scene has at most {MOST_NEEDS} needs")));
        }
        let objects = SmartTerrain::new(&reader.navmesh.bounds(), SmartTerrainSettings::default());
        let objects = objects.map_err(|error| scene.error(scene.tables.level.file.span(), error))?;
        let mut plan = Self { needs: needs.values().map(|seconds| seconds.0).collect(), objects };
        scene.tables.object.iter().try_for_each(|table| plan.add_objects(reader, table))?;
        Ok(plan)
    }

    fn add_objects(&mut self, reader: &Reader<'_>, table: &tables::Object) -> Result<(), SceneError> {
        let mut offer = Offer::new(if table.pose == Pose::Sit { Act::Sit } else { Act::Use }, or(table.seconds, 8.0));
        for (need, amount) in &table.gives {
            let need =
                reader.scene.find(written(need), "need", reader.scene.tables.needs.keys().map(|it| &**it.get_ref()))?;
            offer = offer.with_benefit(need as u8, amount.0);
        }
        let sights =
            table.toward.as_ref().or(table.away_from.as_ref()).map(|places| reader.points(places)).transpose()?;
        let sign = if table.toward.is_some() { 1.0 } else { -1.0 };
        for place in reader.ground(&table.at)? {
            let sight = sights.as_deref().map(|sights| nearest_to(sights, place.position()));
            let spot =
                Spot::new(place.position(), sight.map_or(0.0, |sight| heading::of((sight - place.position()) * sign)));
            self.objects.add([spot], [offer.clone()]).map_err(|error| reader.scene.error(table.at.span(), error))?;
        }
        Ok(())
    }
}

impl Town {
    pub(super) fn new(plan: &TownPlan) -> Result<Self, WorldError> {
        Ok(Self {
            objects: plan.objects.clone(),
            reputation: Reputation::new(ReputationSettings::default().with_half_life(FORGIVING))?,
        })
    }

    pub(super) fn forget(&mut self, agent: u64) {
        self.objects.release(agent);
        self.reputation.forget(agent);
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        self.objects.hash_into(hasher);
        self.reputation.hash_into(hasher);
    }
}

impl Rules<'_> {
    /// Reserves a place for an agent at what it needs most, of what it can walk to.
    pub(super) fn book(&mut self, index: usize) {
        let (agent, navmesh, mut needs) = (self.id(index), self.world.navmesh(), [0.0; MOST_NEEDS]);
        for ((need, sated), seconds) in needs.iter_mut().zip(self.play.actors[index].sated).zip(&self.plan.town.needs) {
            *need = Some(((self.now() - sated) as f32 / seconds).min(1.0)).filter(|&it| it > IDLE_NEED).unwrap_or(0.0);
        }
        let region_at = |point: Point3<f32>| navmesh.region(navmesh.nearest(point)?);
        let (objects, feet) = (&mut self.play.town.objects, self.world.crowd().positions()[index]);
        let seeker = Seeker::new(agent.to_bits(), feet, &needs).with_reach(FURTHEST_ERRAND);
        let pick =
            objects.pick_with(&seeker, |pick| (region_at(pick.spot.position)? == region_at(feet)?).then_some(0.0));
        let reserved = pick.ok().flatten().and_then(|pick| objects.reserve(agent.to_bits(), &pick).ok());
        let booking = reserved.map(|it| (it.spot, it.offer.duration));
        self.briefing(index).into_iter().for_each(|briefing| briefing.booking = booking);
        self.world.state.minds.wake(index, self.world.state.ticks);
    }

    pub(super) fn settle(&mut self, index: usize) {
        if let Some(reserved) = self.play.town.objects.reservation(self.id(index).to_bits()) {
            self.play.actors[index].doing = Some(Doing::new(reserved.offer.action));
        }
    }

    /// Holds an agent at its object, so that passers-by don't push it off.
    pub(super) fn keep_in_place(&mut self, index: usize) {
        let (agent, dt, feet, facing) = (self.id(index), self.dt(), self.position(index), self.heading(index));
        let Some(Spot { position, facing: wanted, .. }) =
            self.play.town.objects.reservation(agent.to_bits()).map(|it| it.spot)
        else {
            return;
        };
        let turn = heading::wrap(wanted - facing).clamp(-SETTLING.1 * dt, SETTLING.1 * dt);
        let state = &mut self.world.state;
        let driven =
            state.crowd.drive(state.ground.navmesh(), agent, feet + (position - feet).cap_magnitude(SETTLING.0 * dt));
        _ = driven.and(state.crowd.set_heading(agent, facing + turn));
    }

    pub(super) fn leave_object(&mut self, index: usize, has_finished: bool) {
        let (agent, now) = (self.id(index), self.now());
        let (actor, objects) = (&mut self.play.actors[index], &mut self.play.town.objects);
        let used = if has_finished { objects.finish(agent.to_bits()) } else { None };
        for benefit in used.iter().flat_map(|used| &used.offer.benefits) {
            let (sated, seconds) =
                (&mut actor.sated[usize::from(benefit.need)], self.plan.town.needs[usize::from(benefit.need)]);
            *sated = (sated.max(now - f64::from(seconds)) + f64::from(benefit.delivered * seconds)).min(now);
        }
        objects.release(agent.to_bits());
        if actor.doing.take_if(|doing| matches!(doing.act, Act::Use | Act::Sit)).is_some() && !self.is_down(index) {
            self.act(Action::Release(agent));
        }
        self.briefing(index).into_iter().for_each(|briefing| briefing.booking = None);
    }

    /// Tells of a player's deed its victim and all who have the player in sight.
    pub(super) fn witness(&mut self, player: usize, worth: f32, victim: Option<usize>) {
        let saw = |&index: &usize| Some(index) == victim || self.sighting(index, player).is_some();
        self.record_deed(player, worth, (0..self.play.actors.len()).filter(saw).map(|index| (index, 1.0)).collect());
    }

    /// Each who knows of it comes with how certain it is.
    pub(super) fn record_deed(&mut self, player: usize, worth: f32, knowers: Vec<(usize, f32)>) {
        let ids = self.world.crowd().ids();
        _ = self.play.town.reputation.record(
            player as u64,
            worth,
            knowers.iter().map(|&(index, certainty)| (ids[index].to_bits(), certainty)),
        );
        knowers.into_iter().for_each(|(index, _)| self.form_opinion(index));
    }

    pub(super) fn gossip(&mut self, speaker: usize) {
        if self.briefing(speaker).is_none_or(|briefing| briefing.opinion == 0.0) {
            return;
        }
        self.form_opinion(speaker);
        let (feet, mut told) = (self.position(speaker), 0);
        for listener in self.play.players.len()..self.play.actors.len() {
            let is_near = (self.position(listener) - feet).norm_squared() < EARSHOT * EARSHOT;
            if is_near
                && told < LISTENERS
                && !self.is_down(listener)
                && self.is_clear(self.chest(speaker), self.chest(listener))
            {
                let [from, to] = [speaker, listener].map(|index| self.id(index).to_bits());
                told += usize::from(matches!(self.play.town.reputation.talk(from, to), Ok(Some(_))));
                self.form_opinion(listener);
            }
        }
        if told > 0 && self.is_free(speaker) {
            self.play.actors[speaker].doing = Some(Doing::new(Act::Talk));
        }
    }

    /// Lets deeds fade. A few agents in each tick take note of that.
    pub(super) fn forgive(&mut self) {
        let (dt, round) = (self.dt(), self.world.settings().ticks_in(RECONSIDERING));
        self.play.town.reputation.advance(dt).expect("a tick lasts a second at most");
        for index in ((self.world.next_tick() % round) as usize..self.play.actors.len()).step_by(round as usize) {
            if self.briefing(index).is_some_and(|briefing| briefing.opinion != 0.0) {
                self.form_opinion(index);
            }
        }
    }

    fn form_opinion(&mut self, index: usize) {
        let (holder, players) = (self.id(index).to_bits(), 0..self.play.players.len() as u64);
        let opinion = players.map(|player| self.play.town.reputation.opinion(holder, player)).fold(0.0, f32::min);
        self.briefing(index).into_iter().for_each(|briefing| briefing.opinion = opinion);
    }
}
