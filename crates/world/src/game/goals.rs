//! Pickups, triggers, and the win and the loss.

use std::sync::Arc;

use throng_ai::senses::{Report, Signal, Subject};
use throng_math::{Point3, Vector3};
use throng_store::StateHasher;
use toml::Spanned;

use super::rules::Rules;
use super::setup::Reader;
use super::{Game, GameEvent, Noise, Outcome};
use crate::World;
use crate::scene::SceneError;
use crate::scene::tables::{self, Ending};
use crate::scene::values::{Names, or};

/// In a person's heights: how far from its middle a pickup can be taken.
const REACH: f32 = 1.1;

/// What witnesses think of a theft.
const THEFT_WORTH: f32 = -1.0;

/// Metres. A player this far under the lowest ground has fallen off the level.
const ABYSS: f32 = 30.0;

#[derive(Clone, Debug)]
pub(super) struct Goals {
    pub(super) pickups: Vec<Pickup>,
    /// The win is the last, if there is one.
    triggers: Vec<Trigger>,
    /// What is said at a loss, and the seconds after which it comes.
    loss: (Option<Arc<str>>, f32),
}

#[derive(Clone, Debug)]
pub(super) struct Pickup {
    pub(super) name: String,
    pub(super) model: usize,
    pub(super) scale: f32,
    pub(super) place: Point3<f32>,
    message: Option<Arc<str>>,
}

/// It fires once, when a player is near one of its places and so are all the pickups that it asks for.
#[derive(Clone, Debug)]
struct Trigger {
    places: Vec<Point3<f32>>,
    radius: f32,
    carrying: Vec<usize>,
    message: Option<Arc<str>>,
    /// Each with whether it opens.
    doors: Vec<(usize, bool)>,
    /// How many metres an alarm carries.
    alarm: Option<f32>,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub(super) struct Progress {
    pub(super) outcome: Option<Outcome>,
    /// The player who has each pickup.
    pub(super) carriers: Vec<Option<u32>>,
    /// For each trigger.
    pub(super) has_fired: Vec<bool>,
}

impl Goals {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, SceneError> {
        let (tables, mut pickups) = (&reader.scene.tables, Vec::<Pickup>::new());
        for table in &tables.pickup {
            let (model, scale, _) = reader.model(&table.model, table.size.map(f32::from))?;
            let (name, message) = (table.name.get_ref().clone(), table.message.as_deref().map(Arc::from));
            if pickups.iter().any(|other| other.name == name) {
                return Err(reader.scene.error(table.name.span(), "another pickup has this name already"));
            }
            pickups.push(Pickup { name, model, scale, place: reader.only(&table.at, Reader::points)?, message });
        }
        let triggers = tables
            .trigger
            .iter()
            .map(|table| (table, None))
            .chain(tables.win.iter().map(|table| (table, Some(Outcome::Won))));
        let triggers =
            triggers.map(|(table, outcome)| Trigger::read(reader, table, outcome)).collect::<Result<_, _>>()?;
        let lose = tables.lose.as_ref();
        let loss =
            (lose.and_then(|it| it.message.as_deref()).map(Arc::from), or(lose.and_then(|it| it.after), f32::INFINITY));
        Ok(Self { pickups, triggers, loss })
    }

    /// What a save knows each trigger by.
    pub(super) fn trigger_places(&self) -> impl Iterator<Item = [f32; 3]> {
        self.triggers.iter().map(|trigger| trigger.places[0].into())
    }
}

impl Trigger {
    fn read(reader: &Reader<'_>, table: &tables::Trigger, outcome: Option<Outcome>) -> Result<Self, SceneError> {
        let pickups: Vec<_> = reader.scene.tables.pickup.iter().map(|it| &**it.name.get_ref()).collect();
        let doors: Vec<_> = reader.level.doors().map(|door| &*door.name).collect();
        let find = |names: &Option<Spanned<Names>>, sort, known| {
            names.as_ref().map_or(Ok(Vec::new()), |it| reader.find_all(it, sort, known))
        };
        let [opened, shut] = [(&table.open, true), (&table.shut, false)].map(|(names, opens)| {
            find(names, "door", &doors).map(|found| found.into_iter().map(move |door| (door, opens)))
        });
        Ok(Self {
            places: reader.points(&table.at)?,
            radius: or(table.radius, 2.0),
            carrying: find(&table.carrying, "pickup", &pickups)?,
            message: table.message.as_deref().map(Arc::from),
            doors: opened?.chain(shut?).collect(),
            alarm: table.alarm.map(f32::from),
            outcome: outcome
                .or(table.ends.map(|ending| if ending == Ending::Win { Outcome::Won } else { Outcome::Lost })),
        })
    }
}

impl Progress {
    pub(super) fn new(goals: &Goals) -> Self {
        Self { outcome: None, carriers: vec![None; goals.pickups.len()], has_fired: vec![false; goals.triggers.len()] }
    }

    /// One that nobody has, and that no wall is in the way of.
    pub(super) fn pickup_near(&self, goals: &Goals, world: &World, feet: Point3<f32>) -> Option<usize> {
        let (navmesh, scenery) = (world.navmesh(), world.content().scenery());
        let height = navmesh.settings().agent_height;
        let is_shut = |door| navmesh.is_door_open(door) == Some(false);
        goals.pickups.iter().zip(&self.carriers).position(|(pickup, carrier)| {
            let [middle, eye] = [0.5, 0.9].map(|share| feet + Vector3::y() * share * height);
            let is_near = (pickup.place - middle).norm() < REACH * height;
            carrier.is_none() && is_near && scenery.is_clear(eye, pickup.place + Vector3::y() * 0.1, is_shut)
        })
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&self.outcome.map_or(2, |outcome| outcome as u8));
        self.carriers.iter().for_each(|carrier| hasher.write(&carrier.unwrap_or(u32::MAX)));
        self.has_fired.iter().for_each(|&has_fired| hasher.write(&u8::from(has_fired)));
    }
}

impl Game {
    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.play.progress.outcome
    }

    /// The names of the pickups that a player has.
    pub fn carried(&self, player: u32) -> impl Iterator<Item = &str> {
        let pickups = self.setup.plan().goals.pickups.iter().zip(&self.play.progress.carriers);
        pickups.filter(move |&(_, &carrier)| carrier == Some(player)).map(|(pickup, _)| &*pickup.name)
    }

    /// Where a player must go next to win: to a pickup that the win asks for and nobody has, or to the win itself.
    pub fn objective(&self) -> Option<Point3<f32>> {
        let goals = &self.setup.plan().goals;
        let win = goals.triggers.iter().rfind(|trigger| trigger.outcome == Some(Outcome::Won))?;
        let lacking = win.carrying.iter().find(|&&pickup| self.play.progress.carriers[pickup].is_none());
        Some(lacking.map_or(win.places[0], |&pickup| goals.pickups[pickup].place))
    }
}

impl Rules<'_> {
    pub(super) fn take_pickup(&mut self, player: usize, pickup: usize) {
        self.play.progress.carriers[pickup] = Some(player as u32);
        self.tell(player, self.plan.goals.pickups[pickup].message.as_ref());
        self.witness(player, THEFT_WORTH, None);
    }

    fn tell(&mut self, player: usize, message: Option<&Arc<str>>) {
        self.events.extend(message.map(|message| GameEvent::Message(player as u32, Arc::clone(message))));
    }

    pub(super) fn judge(&mut self) {
        let (goals, players) = (&self.plan.goals, 0..self.play.players.len());
        if self.play.progress.outcome.is_some() || players.is_empty() {
            return;
        }
        for player in players.clone() {
            if self.position(player).y < self.plan.lowest_ground - ABYSS {
                self.play.players[player].health = 0;
            }
        }
        // What one who is out had goes back to its place, so that the others can still win.
        for carrier in &mut self.play.progress.carriers {
            carrier.take_if(|player| self.play.players[*player as usize].health == 0);
        }
        for (number, trigger) in goals.triggers.iter().enumerate() {
            let is_there = |&player: &usize| {
                let is_near = |place: &Point3<f32>| (place - self.position(player)).norm() < trigger.radius;
                self.play.players[player].health > 0 && trigger.places.iter().any(is_near)
            };
            let Progress { carriers, has_fired, .. } = &self.play.progress;
            let is_brought = |&pickup: &usize| carriers[pickup].is_some_and(|player| is_there(&(player as usize)));
            let is_armed = !has_fired[number] && trigger.carrying.iter().all(is_brought);
            if let Some(player) = players.clone().find(|player| is_armed && is_there(player)) {
                self.play.progress.has_fired[number] = true;
                self.fire(trigger, player);
            }
        }
        if self.play.players.iter().all(|player| player.health == 0) || self.now() > f64::from(goals.loss.1) {
            players.for_each(|player| self.tell(player, goals.loss.0.as_ref()));
            self.end(Outcome::Lost);
        }
    }

    fn fire(&mut self, trigger: &Trigger, player: usize) {
        self.tell(player, trigger.message.as_ref());
        trigger.doors.iter().for_each(|&(door, opens)| self.work_door(door, opens, self.position(player)));
        if let Some((carries, kind)) = trigger.alarm.zip(self.plan.player_kind()) {
            let report = Report::new(Subject { kind, id: Some(self.id(player).to_bits()) }, self.position(player), 1.0);
            self.make_heard(Noise::Bell, Signal::shout(self.chest(player), report, carries));
        }
        trigger.outcome.into_iter().for_each(|outcome| self.end(outcome));
    }

    fn end(&mut self, outcome: Outcome) {
        if self.play.progress.outcome.is_none() {
            self.play.progress.outcome = Some(outcome);
            self.events.push(GameEvent::Ended(outcome));
        }
    }
}
