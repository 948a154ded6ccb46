//! Shares a step's budget of search nodes between those who need a path and those who only look for a better one.

use throng_jobs::{Jobs, Scratch};
use throng_nav::{Path, PathSearch};
use throng_store::StateHasher;

use crate::agents::Agents;
use crate::marked::Marked;
use crate::queue::{Office, Queue};
use crate::roll::{Mark, Roll};
use crate::settings::LEAST_BUDGET;
use crate::{CrowdSettings, Surroundings};

/// Ways round jams get the nodes that are left, but at most one part of a large budget in so many, since they can wait
/// and are never all found; and at least one part in so many, so that they aren't starved.
const RETHINKING_PARTS: [i64; 2] = [3, 8];

#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    needy: Queue,
    rethinking: Queue,
}

#[derive(Debug, Default)]
pub(crate) struct PlannerScratch {
    pub(crate) searches: Scratch<(PathSearch, Path)>,
    pub(crate) marked: Marked,
}

impl Planner {
    pub(crate) fn serve(
        &mut self,
        (surroundings, settings): (Surroundings<'_>, &CrowdSettings),
        (agents, roll): (&mut Agents, &Roll),
        dt: f32,
        jobs: &Jobs,
        scratch: &mut PlannerScratch,
    ) {
        let budget = settings.nodes_in_a_step(agents.ids.len(), dt);
        let office = &mut Office { surroundings, settings, agents, roll, jobs, scratch, jam_reach: None };
        let left = self.needy.serve(Mark::NeedsPath, budget, office);
        let [most, least] = RETHINKING_PARTS.map(|parts| budget / parts);
        self.rethinking.serve(Mark::Rethinks, left.min(most.max(LEAST_BUDGET.into())).max(least.max(1)), office);
    }

    /// Drops any search that is under way for an agent.
    pub(crate) fn abandon(&mut self, agent: usize) {
        self.needy.abandon(agent);
        self.rethinking.abandon(agent);
    }

    /// Notes that the agent at index `removed` is gone, and that the one at `moved` has taken its place.
    pub(crate) fn note_removal(&mut self, removed: usize, moved: usize) {
        self.abandon(removed);
        self.needy.renumber(moved, removed);
        self.rethinking.renumber(moved, removed);
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        self.needy.hash_into(hasher);
        self.rethinking.hash_into(hasher);
    }
}
