//! Sheep, birds and the like. They steer, and are no part of the crowd.

use std::f32::consts::{PI, TAU};

use throng_jobs::Jobs;
use throng_math::{Point3, Vector3, heading, scalar};
use throng_nav::{Location, NavMesh};
use throng_steering::behavior::{Behavior, Face, Flee, Seek};
use throng_steering::flock::{Flock, FlockSettings};
use throng_steering::{Control, Limits, Mover, combine};
use throng_store::StateHasher;

use super::rules::Rules;
use super::setup::Reader;
use crate::scene::values::or;
use crate::scene::{SceneError, tables};

/// How many spacings a member sees, and from how many it shies away from a player.
const VIEW: f32 = 3.5;
const SHYNESS: f32 = 3.0;

/// The weights of following the lure and of shying, where that of flocking is 1.
const LURE: f32 = 0.5;
const FRIGHT: f32 = 3.0;

/// How many times its speed a frightened one has.
const BOLTING: f32 = 3.0;

/// The share of their speed at which the lure leads flyers, and walkers.
const LURE_PACE: [f32; 2] = [0.8, 0.25];

#[derive(Clone, Debug)]
pub(super) struct HerdPlan {
    pub(super) model: usize,
    pub(super) scale: f32,
    count: u32,
    middle: Point3<f32>,
    radius: f32,
    limits: Limits,
    flocking: FlockSettings,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Herd {
    pub(super) members: Vec<Mover>,
    /// Those of walkers, in step with the members.
    places: Vec<Location>,
}

impl HerdPlan {
    /// There is a herd for each of the table's places.
    pub(super) fn read(reader: &mut Reader<'_>, table: &tables::Flock) -> Result<Vec<Self>, SceneError> {
        let (model, scale, _) = reader.model(&table.model, table.size.map(f32::from))?;
        let (mut limits, mut flocking) = (Limits::default(), FlockSettings::default());
        (limits.max_speed, limits.flies) = (or(table.speed, if table.flies { 8.0 } else { 1.0 }), table.flies);
        limits.max_acceleration = 2.0 * limits.max_speed;
        flocking.spacing = or(table.spacing, 1.5);
        flocking.view_distance = VIEW * flocking.spacing;
        let middles = if table.flies {
            reader.points(&table.at)?
        } else {
            reader.ground(&table.at)?.iter().map(Location::position).collect()
        };
        let (count, radius) = (table.count.0, or(table.radius, 10.0));
        Ok(middles.into_iter().map(|middle| Self { model, scale, count, middle, radius, limits, flocking }).collect())
    }

    /// A point that tours its ground in a figure of eight.
    fn lure(&self, seconds: f64) -> Point3<f32> {
        let rate = self.limits.max_speed * LURE_PACE[usize::from(!self.limits.flies)] / self.radius;
        let turn = ((seconds * f64::from(rate) + f64::from(self.middle.x)) % f64::from(2.0 * TAU)) as f32;
        let swoop = if self.limits.flies { 0.1 * scalar::sin(turn) } else { 0.0 };
        self.middle + Vector3::new(scalar::sin(0.5 * turn), swoop, 0.6 * scalar::sin(turn)) * self.radius
    }
}

impl Herd {
    /// The herds move at the same time, so each takes one thread.
    fn advance(
        &mut self,
        plan: &HerdPlan,
        flock: &mut Flock,
        (navmesh, players): (&NavMesh, &[Point3<f32>]),
        now: f64,
        dt: f32,
    ) {
        let Self { members, places } = self;
        let Ok(flocking) = flock.steer(&plan.flocking, members, dt, &Jobs::serial()) else { return };
        let mut lure = Seek::new(plan.lure(now));
        for (member, &flocking) in members.iter_mut().zip(flocking) {
            let threat =
                players.iter().find(|&player| (player - member.position).norm() < SHYNESS * plan.flocking.spacing);
            member.limits.max_speed = plan.limits.max_speed * if threat.is_some() { BOLTING } else { 1.0 };
            let fright = threat.map_or(Control::NONE, |&threat| Flee::new(threat).steer(member, dt));
            let urges = [
                (1.0, flocking),
                (LURE, lure.steer(member, dt)),
                (FRIGHT, fright),
                (1.0, Face::Travel.steer(member, dt)),
            ];
            _ = member.advance(combine::blend(urges), dt);
        }
        for (member, place) in members.iter_mut().zip(places) {
            *place = navmesh.refresh(*place).map_or(*place, |from| navmesh.slide(from, member.position));
            member.position = place.position();
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        for member in &self.members {
            hasher.write(&[
                member.position.coords,
                member.velocity,
                Vector3::new(member.heading, member.turn_rate, 0.0),
            ]);
        }
        hasher.write_slice(&self.places);
    }
}

impl Rules<'_> {
    pub(super) fn add_herds(&mut self) {
        for (herd, plan) in self.plan.herds.iter().enumerate() {
            self.play.herds.push(Herd::default());
            let spread = (plan.flocking.spacing * (plan.count as f32).sqrt() * 0.6).min(plan.radius);
            for _ in 0..plan.count {
                let (way, facing) = (self.play.rng.range(-PI..PI), self.play.rng.range(-PI..PI));
                let place = plan.middle + heading::direction(way) * spread * self.play.rng.unit().sqrt();
                self.add_to_herd(herd, place, facing);
            }
        }
    }

    /// A walker goes as near to the place as it can get from the middle of its ground.
    pub(super) fn add_to_herd(&mut self, herd: usize, place: Point3<f32>, facing: f32) {
        let (plan, herd, navmesh) = (&self.plan.herds[herd], &mut self.play.herds[herd], self.world.navmesh());
        let mut member = Mover::new(place, plan.limits);
        member.heading = facing;
        if !plan.limits.flies {
            let Some(middle) = navmesh.nearest(plan.middle) else { return };
            let ground = navmesh.slide(middle, place);
            member.position = ground.position();
            herd.places.push(ground);
        }
        herd.members.push(member);
    }

    pub(super) fn move_herds(&mut self) {
        let (dt, now, navmesh) = (self.dt(), self.now(), self.world.navmesh());
        let players = &self.world.crowd().positions()[..self.play.players.len()];
        self.jobs.for_chunks((&self.plan.herds[..], &mut self.play.herds[..]), 1, |_, (plans, herds)| {
            self.scratch.flocks.with(|flock| herds[0].advance(&plans[0], flock, (navmesh, players), now, dt));
        });
    }
}
