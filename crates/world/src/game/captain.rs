//! What the garrison has learnt of the ground, and the captain who posts guards by it.

use std::collections::VecDeque;

use throng_ai::influence::{Falloff, InfluenceMap, LayerId};
use throng_ai::senses::{Alertness, Belief};
use throng_ai::smart_terrain::Spot;
use throng_behavior::TaskBoard;
use throng_math::{Point3, heading, scalar};
use throng_nav::terrain::{Choke, Terrain, TerrainSettings};
use throng_nav::{NavMesh, Path, PathSearch};
use throng_store::StateHasher;

use super::Game;
use super::rules::Rules;
use super::setup::Reader;
use crate::scene::values::or;
use crate::scene::{SceneError, tables};

/// The seconds between two reports of where a player has been seen, and between two rounds of orders.
const REPORTING: f32 = 1.0;
const ORDERING: f32 = 3.0;

/// How far a sighting and a fall colour the ground, in metres, and the seconds in which they halve.
const SIGHTING: (f32, f32) = (12.0, 600.0);
const FALL: (f32, f32) = (7.0, 90.0);

/// The map's cells are this many metres wide, or more so that there are no more than this many to a side.
const CELLS: (f32, f32) = (2.0, 256.0);

/// The steps of the map's pass that are done in a second.
const MAP_BUDGET: f32 = 12_000.0;

/// The most marks that are kept for a save or a restart.
const MOST_MARKS: usize = 256;

/// A choke's importance: what one sighting on it adds, and what each metre of detour by it takes.
const PER_SIGHTING: f32 = 10.0;
const PER_METRE: f32 = 1.0;

/// Metres. Of posts that are nearer to each other than this, only the best is kept.
const POST_SPACING: f32 = 4.0;

/// The metres that a guard would rather walk to stay at its post.
const LOYALTY: f32 = 15.0;

/// Where players have been seen, and where guards have fallen.
#[derive(Clone, Debug)]
pub(super) struct Lore {
    map: InfluenceMap,
    /// Of sightings, and of falls.
    layers: [LayerId; 2],
    marks: VecDeque<Mark>,
    /// Seconds.
    time: f64,
}

/// Something that happened, with the share of it that was left at some time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) is_fall: bool,
    pub(super) place: Point3<f32>,
    pub(super) strength: f32,
    pub(super) time: f64,
}

#[derive(Clone, Debug)]
pub(super) struct CaptainPlan {
    /// Groups.
    captain: usize,
    troops: usize,
    /// Beside each choke, with the metres that it adds to the way that an enemy would come by. Its width counts too.
    posts: Vec<(Spot, f32)>,
}

impl Lore {
    pub(super) fn new(navmesh: &NavMesh) -> Result<Self, throng_ai::AiError> {
        let mut map = InfluenceMap::on_navmesh(navmesh, (navmesh.bounds().size().max() / CELLS.1).max(CELLS.0))?;
        let [sightings, falls] =
            [SIGHTING, FALL].map(|(reach, half_life)| map.add_lasting_layer(Falloff::Linear { reach }, half_life));
        Ok(Self { map, layers: [sightings?, falls?], marks: VecDeque::new(), time: 0.0 })
    }

    /// What the wary keep away from, once there is any.
    pub(super) fn danger(&self) -> Option<impl Fn(Point3<f32>) -> f32 + Sync> {
        self.marks.iter().any(|mark| mark.is_fall).then_some(|point| self.map.value(self.layers[1], point))
    }

    /// The marks, as faint as they are by now.
    pub(super) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.marks.iter().map(|mark| {
            let half_life = if mark.is_fall { FALL.1 } else { SIGHTING.1 };
            Mark { strength: mark.strength * scalar::pow(0.5, (self.time - mark.time) as f32 / half_life), ..*mark }
        })
    }

    pub(super) fn sightings(&self) -> impl Iterator<Item = Mark> {
        self.marks().filter(|mark| !mark.is_fall)
    }

    fn mark(&mut self, is_fall: bool, place: Point3<f32>, strength: f32) {
        if self.map.mark(self.layers[usize::from(is_fall)], place, strength).is_ok() {
            self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS - 1));
            self.marks.push_back(Mark { is_fall, place, strength, time: self.time });
        }
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        self.map.hash(hasher);
        for &Mark { is_fall, place, strength, time } in &self.marks {
            hasher.write(&[place.x, place.y, place.z, strength, is_fall.into()]);
            hasher.write(&time);
        }
    }
}

impl CaptainPlan {
    pub(super) fn read(reader: &Reader<'_>, table: &tables::Captain) -> Result<Self, SceneError> {
        let (navmesh, defended, approach) =
            (reader.navmesh, reader.ground(&table.defends)?[0], reader.ground(&table.from)?[0]);
        let (within, widest) = (or(table.within, 50.0), or(table.widest, 8.0));
        let settings = TerrainSettings::default().with_min_obstacle_size(3.0).with_min_region_radius(1.5);
        let terrain = Terrain::of_navmesh(navmesh, &settings).expect("the settings are valid");
        let (mut search, mut path) = (PathSearch::new(), Path::new());
        let mut walk = |from, to| {
            search
                .find_between(navmesh, from, to, &mut path)
                .ok()
                .filter(|()| !path.is_partial())
                .map(|()| path.clone())
        };
        let direct = walk(approach, defended).map_or(0.0, |path| path.length());

        let is_of_use =
            |choke: &&Choke| choke.width() <= widest && (choke.center() - defended.position()).norm() <= within;
        let post_at = |choke: &Choke| {
            let middle = navmesh.nearest(choke.center()).filter(|&middle| !reader.liquids.cover(navmesh, middle))?;
            let (way_in, way_on) = (walk(approach, middle)?, walk(middle, defended)?);
            let outward =
                way_in.points().iter().rev().map(|point| point - middle.position()).find(|way| way.norm() > 1.0)?;
            // To one side, so as not to stand in everyone's way.
            let place = navmesh.slide(middle, choke.ends[0].lerp(&choke.ends[1], 0.15)).position();
            Some((
                Spot::new(place, heading::of(outward)),
                way_in.length() + way_on.length() - direct + 0.5 * choke.width(),
            ))
        };
        let (mut candidates, mut posts) =
            (terrain.chokes().iter().filter(is_of_use).filter_map(post_at).collect::<Vec<_>>(), Vec::new());
        candidates.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (spot, detour) in candidates {
            let is_apart =
                posts.iter().all(|(other, _): &(Spot, f32)| (other.position - spot.position).norm() > POST_SPACING);
            posts.extend(is_apart.then_some((spot, detour)));
        }
        Ok(Self { captain: reader.group(&table.group)?, troops: reader.group(&table.commands)?, posts })
    }
}

impl Game {
    /// The garrison's map, with its layers of where players have been seen and of where guards have fallen.
    pub fn influence(&self) -> (&InfluenceMap, [LayerId; 2]) {
        (&self.play.lore.map, self.play.lore.layers)
    }

    /// The places by chokes that the captain may post a guard at.
    pub fn posts(&self) -> impl Iterator<Item = Point3<f32>> {
        self.setup.plan().captain.iter().flat_map(|captain| &captain.posts).map(|(post, _)| post.position)
    }

    /// Where the captain wants the agent at an index of the crowd.
    pub fn post_of(&self, index: usize) -> Option<Point3<f32>> {
        Some(self.world.state.minds.thinkers.get(index)?.as_ref()?.thoughts.briefing.post?.position)
    }
}

impl Rules<'_> {
    pub(super) fn recall(&mut self, marks: impl Iterator<Item = Mark>) {
        marks.for_each(|mark| self.play.lore.mark(mark.is_fall, mark.place, mark.strength));
    }

    pub(super) fn note_loss(&mut self, place: Point3<f32>) {
        self.play.lore.mark(true, place, 1.0);
    }

    pub(super) fn command(&mut self) {
        if self.is_time_for(REPORTING) {
            (0..self.play.players.len()).for_each(|player| self.report_sighting(player));
        }
        let (dt, lore) = (self.dt(), &mut self.play.lore);
        lore.time += f64::from(dt);
        if !lore.marks.is_empty() {
            lore.map.update(dt, (MAP_BUDGET * dt) as u32).expect("a tick lasts a second at most");
        }
        if let Some(plan) = self.plan.captain.as_ref().filter(|_| self.is_time_for(ORDERING))
            && self.members(plan.captain).any(|captain| !self.is_down(captain))
        {
            self.assign_posts(plan);
        }
    }

    /// Only what a guard has seen goes on the map.
    fn report_sighting(&mut self, player: usize) {
        let id = Some(self.id(player).to_bits());
        let is_sighting =
            |belief: &&Belief| belief.subject.id == id && belief.is_in_sight && belief.alertness > Alertness::Calm;
        let guards = (self.play.players.len()..self.crowd_start()).filter(|&guard| !self.is_down(guard));
        let seen = guards
            .filter_map(|guard| self.beliefs(guard)?.all().iter().find(is_sighting))
            .map(|belief| belief.position)
            .next();
        seen.into_iter().for_each(|place| self.play.lore.mark(false, place, 1.0));
    }

    /// The chokes that matter most get the guards who are nearest. A fallen guard's post goes to another.
    fn assign_posts(&mut self, plan: &CaptainPlan) {
        let (mut board, lore, navmesh) = (TaskBoard::new(), &self.play.lore, self.world.navmesh());
        for (number, (post, detour)) in plan.posts.iter().enumerate() {
            board.post(
                number,
                (PER_SIGHTING * lore.map.value(lore.layers[0], post.position) - PER_METRE * detour) as i32,
            );
        }
        self.members(plan.troops).filter(|&guard| !self.is_down(guard)).for_each(|guard| board.enlist(guard));
        let held =
            |guard: usize| self.world.state.minds.thinkers[guard].as_ref().and_then(|it| it.thoughts.briefing.post);
        board.assign(|guard, number| {
            let post = plan.posts[number].0;
            // A crate may have been pushed onto it.
            navmesh.nearest(post.position)?;
            Some(f32::from(held(guard) == Some(post)) * LOYALTY - (post.position - self.position(guard)).norm())
        });
        for guard in self.members(plan.troops) {
            let post = board.task_of(guard).map(|number| plan.posts[number].0);
            self.briefing(guard).into_iter().for_each(|briefing| briefing.post = post);
        }
    }
}
