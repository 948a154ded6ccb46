//! The scene's groups of people, and how they come into the world.

use std::f32::consts::PI;
use std::ops::Range;

use throng_ai::senses::Senses;
use throng_crowd::{AgentId, CrowdError, scatter};
use throng_math::{Point3, heading};
use throng_nav::Location;

use super::actor::Actor;
use super::gang::March;
use super::rules::Rules;
use super::settings::Odds;
use super::setup::{Plan, Reader, nearest_to};
use crate::mind::{Appearance, Behavior, Deed, Library, Question, Role};
use crate::scene::tables::{self, Places};
use crate::scene::values::or;
use crate::scene::{SceneError, written};
use crate::{Action, Person, Task, WorldError};

const LARGEST_CROWD: u32 = 1_000_000;

/// So many people are let into the smallest level, and no more than so many into the largest.
const ROOM_ANYWHERE: usize = 512;
const LARGEST_CAST: usize = 2_000_000;

/// How many places are drawn for each member of a group that gathers near somewhere, to choose among.
const CHOICE: usize = 6;

/// How near its goal an agent may stop, in its own radii. Another may be standing on the goal itself.
const ARRIVAL_RADII: f32 = 1.5;

/// The priority of all but the crowd, which makes way for them.
const RIGHT_OF_WAY: f32 = 25.0;

/// Some of the scene's people, who look and behave alike.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// What the scene calls it.
    pub name: String,
    /// Whether it is the scene's crowd, whose size can be set from outside.
    pub is_crowd: bool,
    /// The colour of its clothes, in linear red, green and blue. Without one, each has its own.
    pub tint: Option<[f32; 3]>,
    count: u32,
    characters: Vec<u32>,
    start: Option<Start>,
    /// Without a start: the places that it is densest near.
    hubs: Vec<Point3<f32>>,
    /// With none, it only wanders.
    pub(super) behavior: Option<Behavior>,
    pub(super) senses: Senses,
    opens_doors: bool,
    appearance: Appearance,
    /// Metres a second.
    pub(super) speed: f32,
    wariness: f32,
    pub(super) march: Option<March>,
}

/// Places that are taken in turn.
#[derive(Clone, Debug)]
pub(super) struct Start {
    places: Vec<Point3<f32>>,
    /// Each faces the nearest of these.
    sights: Vec<Point3<f32>>,
    /// How far from its place one may stand, in metres.
    radius: f32,
}

impl Start {
    pub(super) fn read(
        reader: &Reader<'_>,
        at: &Places,
        toward: Option<&Places>,
        radius: f32,
    ) -> Result<Self, SceneError> {
        let places = reader.ground(at)?.iter().map(Location::position).collect();
        Ok(Self { places, sights: toward.map_or(Ok(Vec::new()), |toward| reader.points(toward))?, radius })
    }
}

impl Group {
    pub(super) fn read(
        reader: &Reader<'_>,
        library: &Library<Deed, Question>,
        table: &tables::Group,
    ) -> Result<Self, SceneError> {
        let names: Vec<_> = library.names().collect();
        let behavior =
            table.behavior.as_ref().map(|name| reader.scene.find(written(name), "behaviour", names.iter().copied()));
        if table.march.is_some() && behavior.is_none() {
            return Err(reader.scene.error(table.name.span(), "to march, it needs a `behavior` that says `march`"));
        }
        let start = table
            .at
            .as_ref()
            .map(|at| Start::read(reader, at, table.toward.as_ref(), or(table.radius, 0.0)))
            .transpose()?;
        let [kind, fallen_kind] =
            [&table.kind, &table.fallen_kind].map(|kind| kind.as_ref().map(|it| reader.kind(it)).transpose());
        let appearance = Appearance { kind: kind?, fallen_kind: fallen_kind?, ..Appearance::default() };
        Ok(Self {
            name: table.name.get_ref().clone(),
            is_crowd: table.crowd,
            tint: table.tint.map(|tint| tint.map(f32::from)),
            count: table.count.map_or(start.as_ref().map_or(1, |start| start.places.len() as u32), |count| count.0),
            characters: reader.characters(table.character.as_ref())?,
            start,
            hubs: table.near.as_ref().map_or(Ok(Vec::new()), |near| reader.points(near))?,
            behavior: behavior.transpose()?.and_then(|found| library.get(names[found])).cloned(),
            senses: reader.senses(table.senses.as_ref())?,
            opens_doors: table.opens_doors,
            appearance: appearance.with_posture(0.9 * reader.navmesh.settings().agent_height, 1.0),
            speed: or(table.speed, reader.walking_speed),
            wariness: or(table.wariness, 0.0),
            march: table.march.as_ref().map(|march| March::read(reader, march)).transpose()?,
        })
    }

    /// The difficulty leaves the crowd as it is.
    pub(super) fn role(&self, odds: Odds) -> Option<Role> {
        let (own, [vigilance, slowness]) =
            (&self.senses, if self.is_crowd { [1.0; 2] } else { [odds.vigilance, odds.slowness] });
        let senses = own.clone().with_temper(own.vigilance * vigilance, own.calming);
        let senses = senses.with_reactions(
            own.sight_reaction * slowness,
            own.hearing_reaction * slowness,
            own.telling_reaction * slowness,
        );
        Some(Role::new(self.behavior.clone()?, senses).with_opens_doors(self.opens_doors))
    }
}

impl Plan {
    /// The size that the scene gives its crowd.
    pub(super) fn crowd_count(&self) -> u32 {
        self.groups[self.groups.len() - 1].count
    }

    pub(super) fn is_crowd(&self, actor: &Actor) -> bool {
        actor.group.is_some_and(|group| self.groups[group as usize].is_crowd)
    }
}

impl Rules<'_> {
    /// The indices of a group's agents.
    pub(super) fn members(&self, group: usize) -> Range<usize> {
        let start_of = |group: usize| self.play.actors.partition_point(|actor| actor.group < Some(group as u32));
        start_of(group)..start_of(group + 1)
    }

    /// The index of the first agent of the scene's crowd.
    pub(super) fn crowd_start(&self) -> usize {
        self.play.actors.partition_point(|actor| !self.plan.is_crowd(actor))
    }

    pub(super) fn add_groups(&mut self) -> Result<(), WorldError> {
        for (number, group) in self.plan.groups.iter().enumerate() {
            match group.is_crowd {
                true => self.resize_crowd(self.play.settings.crowd.unwrap_or(group.count))?,
                false => self.add_members(number, group.count as usize)?,
            }
        }
        Ok(())
    }

    pub(super) fn resize_crowd(&mut self, count: u32) -> Result<(), WorldError> {
        if count > LARGEST_CROWD {
            return Err(WorldError::TooMany { what: "agents in the crowd", count, limit: LARGEST_CROWD });
        }
        let wanted = self.crowd_start() + count as usize;
        while self.play.actors.len() > wanted {
            let agent = self.id(self.play.actors.len() - 1);
            self.try_to(Action::Remove(agent))?;
            self.play.town.forget(agent.to_bits());
            self.play.actors.pop();
        }
        self.add_members(self.plan.groups.len() - 1, wanted - self.play.actors.len())?;
        self.play.settings.crowd = Some(count);
        Ok(())
    }

    fn add_members(&mut self, number: usize, count: usize) -> Result<(), WorldError> {
        let group = &self.plan.groups[number];
        let body = self.plan.body.with_speed(group.speed).with_wariness(group.wariness);
        let body = body.with_priority(if group.is_crowd { 1.0 } else { RIGHT_OF_WAY });
        let role = self.plan.groups[..number].iter().filter(|earlier| earlier.behavior.is_some()).count() as u32;
        let task = if group.behavior.is_some() { Task::Play(role) } else { Task::Wander };
        let person = Person::default().with_body(body.with_arrival_radius(ARRIVAL_RADII * body.radius));
        let person = person.with_task(task).with_appearance(group.appearance);
        let places = if group.start.is_some() || count == 0 { Vec::new() } else { self.spread(group, count)? };
        if count > 0 {
            self.check_room(count)?;
        }
        self.world.state.reserve(count);
        self.play.actors.reserve(count);

        for member in 0..count {
            // Each character takes an unbroken run, which is animated as one batch.
            let person = person.with_kind(group.characters[member * group.characters.len() / count]);
            match &group.start {
                Some(start) => _ = self.add_at(start, member, person)?,
                None => self.world.state.spawn(&places[member..=member], person, drop)?,
            }
            let mut actor = Actor { group: Some(number as u32), ..Actor::default() };
            for (sated, &seconds) in actor.sated.iter_mut().zip(&self.plan.town.needs) {
                *sated = self.now() - f64::from(self.play.rng.unit() * seconds);
            }
            self.play.actors.push(actor);
        }
        Ok(())
    }

    /// Groups are placed with no regard to each other, and a pile costs the square of its size. So nobody is added past
    /// one to each square of a radius's width, which is three times as many as can stand on open ground.
    fn check_room(&self, count: usize) -> Result<(), CrowdError> {
        let (navmesh, radius) = (self.world.navmesh(), self.plan.body.radius);
        let area: f32 = navmesh.regions().map(|region| navmesh.region_area(region)).sum();
        let fit = ((area / (radius * radius)) as usize).clamp(ROOM_ANYWHERE, LARGEST_CAST);
        let wanted = self.play.actors.len() + count;
        if wanted > fit { Err(CrowdError::NoRoom { wanted, fit }) } else { Ok(()) }
    }

    /// Adds the `nth` of those who share a start. Any who would stand on another's place stand round it.
    pub(super) fn add_at(&mut self, start: &Start, nth: usize, person: Person) -> Result<AgentId, WorldError> {
        let (navmesh, point) = (self.world.navmesh(), start.places[nth % start.places.len()]);
        let elbow_room = 2.0 * person.body.radius * ((nth / start.places.len()) as f32).sqrt();
        let distance = (start.radius * self.play.rng.unit().sqrt()).max(elbow_room);
        let offset = heading::direction(self.play.rng.range(-PI..PI)) * distance;
        let place = navmesh.slide(navmesh.nearest(point).ok_or(CrowdError::OffMesh(point))?, point + offset);
        self.world.state.spawn(&[place], person, drop)?;
        let agent = self.id(self.world.crowd().len() - 1);
        if !start.sights.is_empty() {
            self.world
                .state
                .crowd
                .set_heading(agent, heading::of(nearest_to(&start.sights, point) - place.position()))?;
        }
        Ok(agent)
    }

    /// Places on dry ground in the largest connected area, which thin out with the distance from the group's hubs.
    fn spread(&mut self, group: &Group, count: usize) -> Result<Vec<Location>, CrowdError> {
        let (navmesh, radius, rng) = (self.world.navmesh(), self.plan.body.radius, &mut self.play.rng);
        let draw = |count| scatter(navmesh, navmesh.largest_region(), count, radius, &mut rng.clone());
        let mut places = match draw(count * if group.hubs.is_empty() { 2 } else { CHOICE }) {
            Err(CrowdError::NoRoom { fit, .. }) => draw(fit.max(count))?,
            places => places?,
        };
        places.retain(|&place| !self.plan.liquids.cover(navmesh, place));
        if places.len() < count {
            return Err(CrowdError::NoRoom { wanted: count, fit: places.len() });
        }
        places.sort_by_cached_key(|place| {
            let distances = group.hubs.iter().map(|hub| (hub - place.position()).norm() * rng.unit());
            distances.reduce(f32::min).unwrap_or_else(|| rng.unit()).to_bits()
        });
        places.truncate(count);
        places.sort_by_cached_key(|_| rng.next_u32());
        Ok(places)
    }
}
