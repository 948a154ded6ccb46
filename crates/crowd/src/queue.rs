//! Serves path requests within a budget of search nodes.
//!
//! Agents take turns in index order, going on from where the last step stopped, so one that asks on every tick starves
//! nobody. Searches run in parallel in rounds, whose sizes follow from earlier searches and never from the threads.
//! Each gets an equal share of what is left of the budget. The first few keep their progress, and take as many rounds
//! and steps as they must; any other that needs more than its share starts again.

use throng_jobs::Jobs;
use throng_math::Vector3;
use throng_nav::PathSearch;
use throng_store::StateHasher;

use crate::agents::Agents;
use crate::jams::Jams;
use crate::planner::PlannerScratch;
use crate::request::{Map, Request};
use crate::roll::{Mark, Roll};
use crate::{CrowdSettings, Surroundings};

/// The searches that keep their progress, and the most that run at once.
const LASTING: usize = 8;
const LARGEST_ROUND: usize = 64;

/// A round has others only while each can cost this many times the usual, so that few have to start again.
const HEADROOM: i64 = 4;

/// Nodes. A small budget goes to one search at a time, which gets each path to its agent sooner.
const LEAST_SHARE: i64 = 100;

/// What a search costs besides its nodes, in nodes.
const SEARCH_OVERHEAD: i64 = 8;

/// Whose turn it is, and how much may be spent.
#[derive(Clone, Debug)]
pub(crate) struct Queue {
    next_in_turn: usize,
    /// The nodes by which earlier steps overspent.
    debt: i64,
    /// The nodes that a search has lately cost; at least 1.
    usual_cost: i64,
    desks: Vec<Desk>,
}

/// Where one request is served.
#[derive(Debug, Default)]
struct Desk {
    request: Option<Request>,
    /// How far it has got. This is state, so the desks past the lasting ones use scratch space instead.
    search: PathSearch,
    /// Whether it is from an earlier step.
    is_late: bool,
    /// The nodes of the last round.
    spent: usize,
}

/// All that a step's searches work with.
pub(crate) struct Office<'a> {
    pub(crate) surroundings: Surroundings<'a>,
    pub(crate) settings: &'a CrowdSettings,
    pub(crate) agents: &'a mut Agents,
    pub(crate) roll: &'a Roll,
    pub(crate) jobs: &'a Jobs,
    pub(crate) scratch: &'a mut PlannerScratch,
    /// Once the jams have been surveyed.
    pub(crate) jam_reach: Option<Vector3<f32>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { next_in_turn: 0, debt: 0, usual_cost: 1000, desks: Vec::new() }
    }
}

impl Clone for Desk {
    fn clone(&self) -> Self {
        let search = if self.request.is_some() { self.search.clone() } else { PathSearch::new() };
        Self { request: self.request.clone(), search, ..*self }
    }
}

impl Queue {
    /// Serves those who have a mark, and returns what is left of the budget.
    pub(crate) fn serve(&mut self, mark: Mark, budget: i64, office: &mut Office<'_>) -> i64 {
        self.desks.resize_with(LARGEST_ROUND, Desk::default);
        let still_asks = |agent: usize| office.roll.has(agent, mark) && office.agents.walkers[agent].wants_path;
        for desk in &mut self.desks[..LASTING] {
            desk.search.make_room(office.surroundings.navmesh);
            desk.request.take_if(|request| !still_asks(request.agent));
            desk.is_late = true;
        }
        let (mut credit, mut turns_left) = (budget - self.debt, office.agents.ids.len());
        while credit > 0 {
            let lasting = (credit / LEAST_SHARE).clamp(1, LASTING as i64);
            let size = (credit / (HEADROOM * self.usual_cost)).clamp(lasting, LARGEST_ROUND as i64);
            self.call_up(mark, size as usize, &mut turns_left, office);
            let Some(last) = self.desks.iter().rposition(|desk| desk.request.is_some()) else { break };
            office.search(&mut self.desks[..=last], credit as usize);
            credit -= self.hand_out(office);
        }
        self.debt = (-credit).max(0);
        credit.max(0)
    }

    /// Gives each free desk among the first `size` to the next agent that has a mark.
    fn call_up(&mut self, mark: Mark, size: usize, turns_left: &mut usize, Office { agents, roll, .. }: &Office<'_>) {
        for desk in 0..size {
            while self.desks[desk].request.is_none() {
                let Some(agent) = roll.next_with(mark, &mut self.next_in_turn, turns_left) else { return };
                if agents.walkers[agent].wants_path && !self.requests().any(|request| request.agent == agent) {
                    (self.desks[desk].request, self.desks[desk].is_late) = (Some(Request::new(agents, agent)), false);
                }
            }
        }
    }

    /// Delivers what a round found, and returns its cost. The turn goes back to the first that has to start again.
    fn hand_out(&mut self, office: &mut Office<'_>) -> i64 {
        let (mut spent, mut first_dropped) = (0, None);
        for (index, desk) in self.desks.iter_mut().enumerate().filter(|(_, desk)| desk.request.is_some()) {
            spent += desk.spent as i64;
            let Some(request) = desk.request.take_if(|request| request.is_done() || index >= LASTING) else { continue };
            spent += SEARCH_OVERHEAD;
            self.usual_cost = (7 * self.usual_cost + request.cost as i64 + SEARCH_OVERHEAD) / 8;
            match (request.is_done(), desk.is_late) {
                (true, true) => request.deliver_late(office.surroundings.navmesh, office.agents),
                (true, false) => request.deliver(office.agents),
                (false, _) => first_dropped = first_dropped.or(Some(request.agent)),
            }
        }
        self.next_in_turn = first_dropped.unwrap_or(self.next_in_turn);
        spent
    }

    /// Those that last from round to round.
    fn requests(&self) -> impl Iterator<Item = &Request> {
        self.desks.iter().take(LASTING).filter_map(|desk| desk.request.as_ref())
    }

    pub(crate) fn abandon(&mut self, agent: usize) {
        self.desks.iter_mut().take(LASTING).for_each(|desk| _ = desk.request.take_if(|request| request.agent == agent));
    }

    pub(crate) fn renumber(&mut self, from: usize, to: usize) {
        let requests = self.desks.iter_mut().take(LASTING).filter_map(|desk| desk.request.as_mut());
        requests.filter(|request| request.agent == from).for_each(|request| request.agent = to);
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.next_in_turn as i64, self.debt, self.usual_cost, self.requests().count() as i64]);
        self.requests().for_each(|request| request.hash_into(hasher));
    }
}

impl Office<'_> {
    /// Shares some nodes among the requests at some desks, of which there is at least one.
    fn search(&mut self, desks: &mut [Desk], nodes: usize) {
        let requests = || desks.iter().filter_map(|desk| desk.request.as_ref());
        let (share, PlannerScratch { searches, marked }) = ((nodes / requests().count()).max(1), &mut *self.scratch);
        if self.jam_reach.is_none() && requests().any(|request| request.minds_jams) {
            self.jam_reach = Some(Jams::survey(marked, self.agents, self.roll, self.settings.avoidance.floor_height));
        }
        let jams = Jams { crawlers: marked, reach: self.jam_reach.unwrap_or_default() };
        let map = Map { surroundings: self.surroundings, settings: self.settings, jams };
        self.jobs.for_chunks(desks, 1, |index, desk| {
            let Desk { request: Some(request), search, spent, .. } = &mut desk[0] else { return };
            searches.with(|(spare, path)| {
                spare.make_room(map.surroundings.navmesh);
                path.make_room();
                *spent = request.resume(map, if index < LASTING { search } else { spare }, path, share);
            });
        });
    }
}
