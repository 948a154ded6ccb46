//! Serves path requests within a budget of search nodes.
//!
//! Agents take turns in index order, going on from where the last step stopped, so one that asks on every tick starves
//! nobody. Searches run in parallel in batches, whose sizes follow from earlier searches and never from the threads.
//! Each gets an equal share of one budget. One that needs more starts again by itself, and takes as many steps as it must.

use throng_jobs::{Jobs, Scratch};
use throng_nav::{Path, PathSearch};
use throng_store::StateHasher;

use crate::agents::Agents;
use crate::jams::Jams;
use crate::request::{Map, Request};
use crate::{CrowdSettings, Terrain};

/// The most searches that run at once.
const LARGEST_BATCH: usize = 64;

/// A batch is small enough for each search to cost this many times the usual, so that few have to start again.
const HEADROOM: i64 = 8;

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
    /// The request that was too long for its batch, which goes before all others.
    long_request: Option<Request>,
    /// How far it has got. This is state, where the searches of a batch are scratch space.
    long_search: PathSearch,
}

impl Default for Planner {
    fn default() -> Self {
        Self { next_in_turn: 0, debt: 0, usual_cost: 1000, long_request: None, long_search: PathSearch::new() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct PlannerScratch {
    batch: Vec<Request>,
    searches: Scratch<(PathSearch, Path)>,
    jams: Jams,
}

impl Planner {
    pub(crate) fn serve(
        &mut self,
        terrain: Terrain<'_>,
        agents: &mut Agents,
        settings: &CrowdSettings,
        jobs: &Jobs,
        scratch: &mut PlannerScratch,
    ) {
        let PlannerScratch { batch, searches, jams } = scratch;
        batch.reserve(LARGEST_BATCH);
        jams.reserve(agents);
        self.long_request.take_if(|request| !agents.walkers[request.agent].wants_path);
        let (budget, mut are_jams_known) = (i64::from(settings.search_budget), false);
        let (mut credit, mut turns_left) = (budget - self.debt, agents.ids.len());

        while credit > 0 {
            if self.long_request.is_none() {
                let size = (credit.min(budget / HEADROOM) / self.usual_cost).clamp(1, LARGEST_BATCH as i64);
                self.call_up(agents, size as usize, &mut turns_left, batch);
            }
            if !are_jams_known && batch.iter().chain(&self.long_request).any(|request| request.minds_jams) {
                jams.survey(agents, settings.avoidance.floor_height);
                are_jams_known = true;
            }
            let map = Map { terrain, settings, jams };
            if self.long_request.is_some() {
                credit -= searches.with(|(_, path)| self.carry_on(map, agents, path, credit as usize));
            } else if let Some(share) = (budget as usize).checked_div(batch.len()) {
                jobs.for_chunks(&mut batch[..], 1, |_, requests| {
                    searches.with(|(search, path)| {
                        requests[0].begin(search);
                        requests[0].resume(map, search, path, share);
                    });
                });
                credit -= self.hand_out(batch, agents);
            } else {
                break;
            }
        }
        self.debt = (-credit).max(0);
    }

    /// Fills the batch with the next `size` agents that want a path.
    fn call_up(&mut self, agents: &Agents, size: usize, turns_left: &mut usize, batch: &mut Vec<Request>) {
        while batch.len() < size && *turns_left > 0 {
            let agent = if self.next_in_turn < agents.ids.len() { self.next_in_turn } else { 0 };
            batch.extend(agents.walkers[agent].wants_path.then(|| Request::new(agents, agent)));
            (self.next_in_turn, *turns_left) = (agent + 1, *turns_left - 1);
        }
    }

    /// Delivers what a batch found, and returns its cost. The turn goes back to the first that didn't finish.
    fn hand_out(&mut self, batch: &mut Vec<Request>, agents: &mut Agents) -> i64 {
        let mut spent = 0;
        for request in batch.drain(..) {
            spent += self.note_cost(&request);
            if request.is_done() {
                request.deliver(agents);
            } else if self.long_request.is_none() {
                self.next_in_turn = request.agent + 1;
                self.long_request.insert(Request::new(agents, request.agent)).begin(&mut self.long_search);
            }
        }
        spent
    }

    /// Gives the long request up to `nodes` more, and returns what it spent.
    fn carry_on(&mut self, map: Map<'_>, agents: &mut Agents, path: &mut Path, nodes: usize) -> i64 {
        let Some(mut request) = self.long_request.take() else { return 0 };
        let earlier = request.cost;
        request.resume(map, &mut self.long_search, path, nodes);
        let spent = request.cost - earlier;
        if request.is_done() {
            self.note_cost(&request);
            request.deliver_late(map.terrain.navmesh, agents);
        } else {
            self.long_request = Some(request);
        }
        spent as i64
    }

    /// Takes a request's cost into the usual one, and returns it.
    fn note_cost(&mut self, request: &Request) -> i64 {
        let cost = request.cost as i64 + SEARCH_OVERHEAD;
        self.usual_cost = (7 * self.usual_cost + cost) / 8;
        cost
    }

    /// Drops the search that is under way for an agent, if there is one.
    pub(crate) fn abandon(&mut self, agent: usize) {
        self.long_request.take_if(|request| request.agent == agent);
    }

    /// Notes that the agent at index `removed` is gone, and that the one at `moved` has taken its place.
    pub(crate) fn note_removal(&mut self, removed: usize, moved: usize) {
        self.abandon(removed);
        if let Some(request) = self.long_request.as_mut().filter(|request| request.agent == moved) {
            request.agent = removed;
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.next_in_turn as i64, self.debt, self.usual_cost, self.long_request.is_some().into()]);
        self.long_request.as_ref().inspect(|request| request.hash(hasher));
    }
}
