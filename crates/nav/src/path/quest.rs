//! One search, from choosing where it is to end to writing its path.

use throng_math::Point3;

use super::refract::{Refractor, Walker};
use super::result::Path;
use super::route::Route;
use super::rules::PathRules;
use super::search::GateSearch;
use super::step::{Outcome, Step};
use super::weighted::WeightedSearch;
use super::{USUAL_LENGTH, USUAL_NODES};
use crate::mesh::{Location, NavMesh};
use crate::plan::{self, Point};

/// Where a search goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quest {
    start: Location,
    /// The goal, or the nearest place to it that may be reached.
    end: Location,
    /// Where the goal is.
    wish: Point3<f32>,
    is_partial: bool,
    is_weighted: bool,
    /// Whether the end was chosen by a flood, and so can be reached for certain.
    is_sure: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Searcher {
    plain: GateSearch,
    weighted: WeightedSearch,
    route: Route,
    refractor: Refractor,
    /// The steps of the way that was found, from the last to the first, and where a weighted search took each.
    steps: Vec<(Step, Point)>,
    is_flooded: Vec<bool>,
    pending: Vec<u32>,
}

impl Searcher {
    #[inline]
    pub(super) fn make_room(&mut self, navmesh: &NavMesh) {
        if self.steps.capacity() < USUAL_LENGTH {
            let gates = navmesh.gates.len();
            self.plain.make_room(navmesh, (8 * gates).min(USUAL_NODES));
            self.weighted.make_room(navmesh, (8 * gates).min(USUAL_NODES));
            self.route.make_room(gates.min(USUAL_LENGTH));
            self.refractor.make_room(gates.min(USUAL_LENGTH));
            self.steps.reserve(USUAL_LENGTH);
        }
    }

    /// The start must be live, and so must the goal if it is on the mesh.
    #[inline]
    pub(super) fn start(
        &mut self,
        navmesh: &NavMesh,
        rules: &PathRules<'_>,
        start: Location,
        goal: Option<Location>,
        wish: Point3<f32>,
    ) -> Quest {
        let region = |polygon: u32| navmesh.regions.of_polygon[polygon as usize];
        let may_reach = |polygon: u32| rules.may_reach(navmesh, region(start.polygon.index), region(polygon));
        let goal = goal.filter(|goal| may_reach(goal.polygon.index));
        let end = goal.or_else(|| navmesh.nearest_among(wish, f32::INFINITY, may_reach)).unwrap_or(start);
        let is_weighted = !rules.is_plain(navmesh);
        let quest = Quest { start, end, wish, is_partial: goal.is_none(), is_weighted, is_sure: false };
        self.set_out(navmesh, &quest);
        quest
    }

    fn set_out(&mut self, navmesh: &NavMesh, quest: &Quest) {
        if quest.is_weighted {
            self.weighted.start(quest.start, quest.end);
        } else {
            self.plain.start(navmesh, quest.start, quest.end);
        }
    }

    /// Searches on until the path is written, or a budget of nodes is spent. Returns whether it is written.
    pub(super) fn advance(
        &mut self,
        navmesh: &NavMesh,
        rules: &PathRules<'_>,
        quest: &mut Quest,
        budget: &mut usize,
        path: &mut Path,
    ) -> bool {
        loop {
            let outcome = if quest.is_weighted {
                self.weighted.advance(navmesh, rules, budget)
            } else {
                self.plain.advance(navmesh, rules, budget)
            };
            match outcome {
                Outcome::Unfinished => return false,
                Outcome::Arrived => break,
                // Regions know nothing of what the rules forbid. Should even a sure end be missed, the start is left.
                Outcome::Failed => {
                    let nearest = (!quest.is_sure).then(|| self.nearest_allowed(navmesh, rules, quest)).flatten();
                    *quest = Quest { end: nearest.unwrap_or(quest.start), is_partial: true, is_sure: true, ..*quest };
                    self.set_out(navmesh, quest);
                }
            }
        }
        self.write(navmesh, rules, quest, path);
        true
    }

    /// Floods the polygons that the rules let one reach, and gives the place among them that is nearest to the goal.
    fn nearest_allowed(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, quest: &Quest) -> Option<Location> {
        let (gates, first) = (&navmesh.gates, quest.start.polygon.index);
        let region = |polygon: u32| navmesh.regions.of_polygon[polygon as usize];
        self.is_flooded.clear();
        self.is_flooded.resize(navmesh.polygons.len(), false);
        self.is_flooded[first as usize] = true;
        self.pending.push(first);
        while let Some(polygon) = self.pending.pop() {
            let leaps = navmesh.leaps_from(polygon).filter(|(_, leap)| rules.link_cost(leap).is_finite());
            let landings = leaps.map(|(_, leap)| leap.to.polygon.index);
            let landings = landings.filter(|&landing| rules.may_reach(navmesh, region(first), region(landing)));
            for next in gates.out_of(polygon).map(|gate| gates[gate].polygon).chain(landings) {
                if !self.is_flooded[next as usize] && rules.may_enter(navmesh, polygon, next) {
                    self.is_flooded[next as usize] = true;
                    self.pending.push(next);
                }
            }
        }
        navmesh.nearest_among(quest.wish, f32::INFINITY, |polygon| self.is_flooded[polygon as usize])
    }

    /// That of the way that a search of one kind or the other last found, before it was smoothed.
    pub(super) fn cost(&self, is_weighted: bool) -> f32 {
        if is_weighted { self.weighted.cost() } else { self.plain.cost() }
    }

    /// Whether a search can go on, though the mesh has changed since some revision.
    pub(super) fn survives(&self, navmesh: &NavMesh, quest: &Quest, revision: u64) -> bool {
        let holds = |(step, polygon): (Step, u32)| {
            navmesh.is_unchanged_since(polygon, revision)
                && step.link_end().is_none_or(|end| navmesh.leap(end).is_some())
        };
        !quest.is_partial
            && navmesh.contains(quest.start.polygon)
            && navmesh.contains(quest.end.polygon)
            && if quest.is_weighted {
                self.weighted.steps_taken().all(holds)
            } else {
                self.plain.steps_taken().all(holds)
            }
    }

    fn write(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, quest: &Quest, path: &mut Path) {
        path.clear();
        path.is_partial = quest.is_partial;
        self.steps.clear();
        if quest.is_weighted {
            self.steps.extend(self.weighted.way_back());
        } else {
            self.steps.extend(self.plain.way_back().map(|step| (step, Point::origin())));
        }

        let mut start = quest.start;
        loop {
            let first = self.steps.iter().rposition(|(step, _)| step.gate().is_none()).map_or(0, |link| link + 1);
            let leap = first.checked_sub(1).and_then(|link| navmesh.leap(self.steps[link].0.link_end()?));
            let places = [start, leap.map_or(quest.end, |leap| leap.from)];
            let ends = places.map(|place| plan::flatten(place.position));
            let walked = self.steps[first..].iter().rev();
            self.route.gates.clear();
            self.route.gates.extend(walked.clone().filter_map(|(step, _)| step.gate()));

            if quest.is_weighted {
                self.refractor.points.clear();
                self.refractor.points.extend([ends[0]].into_iter().chain(walked.map(|&(_, at)| at)).chain([ends[1]]));
                self.refractor.smooth(Walker { navmesh, rules, first_polygon: start.polygon.index }, &mut self.route);
            } else {
                if leap.is_none() && path.links().is_empty() {
                    self.plain.bends(quest.end, &mut self.route.bends);
                } else {
                    self.route.pull(navmesh, ends);
                }
                self.route.tighten(navmesh, ends);
            }
            path.push_leg(navmesh, places, &self.route, leap);
            let Some(leap) = leap else { return };
            start = leap.to;
            self.steps.truncate(first - 1);
        }
    }
}
