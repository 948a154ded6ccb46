//! Serves path requests within a budget of search nodes.
//!
//! Agents take turns in index order, going on from where the last step stopped, so one that asks on every tick starves
//! nobody. Searches run in parallel in batches, whose sizes follow from earlier searches and never from the threads.

use throng_jobs::{Jobs, Scratch};
use throng_nav::{Location, NavMesh, Path, PathRules, PathSearch};
use throng_store::StateHasher;

use crate::agents::Agents;
use crate::corridor::Corridor;
use crate::jams::Jams;
use crate::{CrowdSettings, Status};

/// The most searches that run at once.
const LARGEST_BATCH: usize = 64;

/// What a search costs besides its nodes, in nodes.
const SEARCH_OVERHEAD: i64 = 8;

/// Whose turn it is, and how much may be spent.
#[derive(Clone, Debug)]
pub(crate) struct Planner {
    next_in_turn: usize,
    /// The nodes by which earlier steps overspent.
    debt: i64,
    /// The nodes that a search has lately cost; at least 1.
    usual_cost: i64,
}

impl Default for Planner {
    fn default() -> Self {
        Self { next_in_turn: 0, debt: 0, usual_cost: 1000 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct PlannerScratch {
    batch: Vec<Request>,
    searches: Scratch<(PathSearch, Path)>,
    jams: Jams,
}

#[derive(Debug)]
struct Request {
    agent: usize,
    start: Location,
    rules: usize,
    minds_jams: bool,
    corridor: Corridor,
    is_reachable: bool,
    cost: i64,
}

impl Planner {
    pub(crate) fn serve(
        &mut self,
        navmesh: &NavMesh,
        agents: &mut Agents,
        settings: &CrowdSettings,
        jobs: &Jobs,
        scratch: &mut PlannerScratch,
    ) {
        let PlannerScratch { batch, searches, jams } = scratch;
        batch.clear();
        batch.reserve(LARGEST_BATCH);
        jams.reserve(agents);
        let mut are_jams_known = false;
        let count = agents.ids.len();
        let mut turns = (self.next_in_turn.min(count)..count).chain(0..self.next_in_turn.min(count));
        let mut credit = i64::from(settings.search_budget) - self.debt;

        while credit > 0 {
            let affordable = (credit / self.usual_cost).clamp(1, LARGEST_BATCH as i64) as usize;
            let waiting = turns.by_ref().filter(|&agent| agents.walkers[agent].wants_path);
            batch.extend(waiting.take(affordable).map(|agent| Request::new(agents, agent)));
            if batch.is_empty() {
                break;
            }
            if !are_jams_known && batch.iter().any(|request| request.minds_jams) {
                jams.survey(agents, settings.avoidance.floor_height);
                are_jams_known = true;
            }
            jobs.for_chunks(&mut batch[..], 1, |_, requests| {
                searches.with(|(search, path)| requests[0].search(navmesh, settings, jams, search, path));
            });
            for request in batch.drain(..) {
                credit -= request.cost;
                self.usual_cost = (7 * self.usual_cost + request.cost) / 8;
                self.next_in_turn = request.agent + 1;
                request.deliver(agents);
            }
        }
        self.debt = (-credit).max(0);
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.next_in_turn as i64, self.debt, self.usual_cost]);
    }
}

impl Request {
    fn new(agents: &Agents, agent: usize) -> Self {
        let corridor = Corridor::new(agents.corridors[agent].goal());
        let walker = &agents.walkers[agent];
        let (start, rules, minds_jams) = (walker.location, walker.settings.path_rules as usize, walker.minds_jams);
        Self { agent, start, rules, minds_jams, corridor, is_reachable: false, cost: SEARCH_OVERHEAD }
    }

    fn search(
        &mut self,
        navmesh: &NavMesh,
        settings: &CrowdSettings,
        jams: &Jams,
        search: &mut PathSearch,
        path: &mut Path,
    ) {
        let rules = &settings.path_rules[self.rules];
        if !self.find(navmesh, rules, search, path) {
            return;
        }
        self.corridor.follow(navmesh, path);
        self.is_reachable = !path.is_partial() && self.corridor.goal().is_walkable;

        let has_choice = path.polygons().len() > 1;
        if self.minds_jams && self.is_reachable && has_choice && settings.longest_detour > 0.0 {
            let (longest, delays) =
                (path.length() + settings.longest_detour, |point| rules.layer_cost(point) + jams.cost_at(point));
            if self.find(navmesh, &rules.clone().with_layer(&delays), search, path) && path.length() <= longest {
                self.corridor.follow(navmesh, path);
            }
        }
    }

    fn find(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, search: &mut PathSearch, path: &mut Path) -> bool {
        let found = search.find_between_with(navmesh, self.start, self.corridor.goal().place, rules, path);
        self.cost += search.nodes_visited() as i64;
        found.is_ok()
    }

    fn deliver(self, agents: &mut Agents) {
        let (walker, corridor) = (&mut agents.walkers[self.agent], &mut agents.corridors[self.agent]);
        *corridor = self.corridor;
        if corridor.polygons().is_empty() {
            walker.halt(corridor);
        } else {
            walker.receive_path();
        }
        let status = &mut agents.statuses[self.agent];
        if !self.is_reachable {
            *status = Status::Unreachable;
        } else if *status == Status::Unreachable {
            *status = Status::Walking;
        }
    }
}
