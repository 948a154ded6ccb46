//! The captain, who posts guards at the chokes that matter most.

use std::mem;

use throng_ai::smart_terrain::Spot;
use throng_behavior::TaskBoard;
use throng_math::{Aabb, Point3, heading};
use throng_model::Mark;
use throng_nav::terrain::{Terrain, TerrainSettings};
use throng_nav::{Path, PathSearch};

use super::Game;
use super::rules::Rules;
use super::setup::Reader;
use crate::scene::values::or;
use crate::scene::{SceneError, tables};

/// The seconds between two rounds of orders.
const ORDERING: f32 = 3.0;

/// A choke's importance: what one sighting on it adds, and what each metre of detour by it takes.
const PER_SIGHTING: f32 = 10.0;
const PER_METRE: f32 = 1.0;

/// Metres. Of posts that are nearer to each other than this, only the best is kept.
const POST_SPACING: f32 = 4.0;

/// Metres.
const STEP_OUT: f32 = 0.8;

/// The metres that a guard would rather walk to stay at its post.
const LOYALTY: f32 = 15.0;

/// Metres. A longer way to a post is no worse.
const FURTHEST: f32 = 1000.0;

/// Guards by their index, and posts by their number.
pub(super) type Board = TaskBoard<usize, usize>;

#[derive(Clone, Debug)]
pub(super) struct CaptainPlan {
    /// Groups.
    captain: usize,
    troops: usize,
    /// Beside each choke, with the metres that it adds to the way that an enemy would come by. Its width counts too.
    posts: Vec<(Spot, f32)>,
}

impl CaptainPlan {
    pub(super) fn read(reader: &Reader<'_>, table: &tables::Captain) -> Result<Self, SceneError> {
        let [defended, approach] = [&table.defends, &table.from].map(|place| reader.only(place, Reader::ground));
        let (navmesh, defended, approach) = (reader.navmesh, defended?, approach?);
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

        let gaps = terrain.chokes().iter().map(|choke| choke.ends).chain(reader.level.doors().map(sill));
        let post_at = |[left, right]: [Point3<f32>; 2]| {
            let (center, width) = (left.lerp(&right, 0.5), (right - left).xz().norm());
            let is_of_use = width <= widest && (center - defended.position()).norm() <= within;
            let middle =
                navmesh.nearest(center).filter(|&middle| is_of_use && !reader.liquids.cover(navmesh, middle))?;
            let (way_in, way_on) = (walk(approach, middle)?, walk(middle, defended)?);
            let outward =
                way_in.points().iter().rev().map(|point| point - middle.position()).find(|way| way.norm() > 1.0)?;
            // To one side and a step out, so as to be in the way of neither the traffic nor a door.
            let place = navmesh.slide(middle, left.lerp(&right, 0.15) + outward.normalize() * STEP_OUT).position();
            Some((Spot::new(place, heading::of(outward)), way_in.length() + way_on.length() - direct + 0.5 * width))
        };
        let (mut candidates, mut posts) = (gaps.filter_map(post_at).collect::<Vec<_>>(), Vec::new());
        candidates.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (spot, detour) in candidates {
            let is_apart =
                posts.iter().all(|(other, _): &(Spot, f32)| (other.position - spot.position).norm() > POST_SPACING);
            posts.extend(is_apart.then_some((spot, detour)));
        }
        Ok(Self { captain: reader.group(&table.group)?, troops: reader.group(&table.commands)?, posts })
    }
}

/// A line along the foot of a door, which is a choke even where too little lies beyond it to be a region.
fn sill(door: &Mark) -> [Point3<f32>; 2] {
    let Aabb { min, max } = door.bounds();
    [min, Point3::new(max.x, min.y, max.z)]
}

impl Game {
    /// The places by chokes that the captain may post a guard at.
    pub fn posts(&self) -> impl Iterator<Item = Point3<f32>> {
        self.setup.plan().captain.iter().flat_map(|captain| &captain.posts).map(|(post, _)| post.position)
    }

    /// Where the captain wants the agent at an index of the crowd.
    pub fn post_of(&self, index: usize) -> Option<Point3<f32>> {
        Some(self.world.state.minds.briefing(index)?.post?.position)
    }
}

impl Rules<'_> {
    pub(super) fn command(&mut self) {
        if let Some(plan) = self.plan.captain.as_ref().filter(|_| self.is_time_for(ORDERING))
            && self.members(plan.captain).any(|captain| !self.is_down(captain))
        {
            self.assign_posts(plan);
        }
    }

    /// The chokes that matter most get the guards who are nearest. A fallen guard's post goes to another.
    fn assign_posts(&mut self, plan: &CaptainPlan) {
        let (mut board, lore, navmesh) = (mem::take(&mut self.play.board), &self.play.lore, self.world.navmesh());
        let (troops, is_fit) = (self.members(plan.troops), |guard: &usize| !self.is_down(*guard));
        let unfit =
            |board: &Board| board.agents().map(|it| it.0).find(|guard| !(troops.contains(guard) && is_fit(guard)));
        while let Some(guard) = unfit(&board) {
            board.dismiss(guard);
        }
        for (number, (post, detour)) in plan.posts.iter().enumerate() {
            board.post(number, (PER_SIGHTING * lore.sightings_at(post.position) - PER_METRE * detour) as i32);
        }
        troops.clone().filter(is_fit).for_each(|guard| board.enlist(guard));
        let held = |guard: usize| self.world.state.minds.briefing(guard)?.post;
        board.assign(|guard, number| {
            let post = plan.posts[number].0;
            // A crate may have been pushed onto it.
            navmesh.nearest(post.position)?;
            let metres = f32::from(held(guard) != Some(post)) * LOYALTY + (post.position - self.position(guard)).norm();
            Some(1.0 - metres / FURTHEST)
        });
        for guard in troops {
            let post = board.task_of(guard).map(|number| plan.posts[number].0);
            self.briefing(guard).into_iter().for_each(|briefing| briefing.post = post);
        }
        self.play.board = board;
    }
}
