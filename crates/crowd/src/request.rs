//! One agent's search for a path, which can be put aside and taken up again.

use std::mem;

use throng_nav::{Location, NavMesh, Path, PathSearch};
use throng_store::StateHasher;

use crate::agents::Agents;
use crate::corridor::{Corridor, Ending};
use crate::jams::Jams;
use crate::walker::Walker;
use crate::{AgentSettings, CrowdSettings, Status, Surroundings};

/// What every search reads.
#[derive(Clone, Copy)]
pub(crate) struct Map<'a> {
    pub(crate) surroundings: Surroundings<'a>,
    pub(crate) settings: &'a CrowdSettings,
    pub(crate) jams: Jams<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Shortest,
    /// It looks for a way round the jams of at most this many metres.
    Detour(f32),
    Done,
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) agent: usize,
    pub(crate) minds_jams: bool,
    /// The nodes that it has visited.
    pub(crate) cost: usize,
    start: Location,
    /// The agent's, when it asked.
    settings: AgentSettings,
    is_rough: bool,
    phase: Phase,
    /// Whether the search of that phase is under way.
    has_begun: bool,
    /// The best that it has found.
    corridor: Corridor,
    is_reachable: bool,
}

impl Request {
    pub(crate) fn new(agents: &Agents, agent: usize) -> Self {
        let corridor = Corridor::new(agents.corridors[agent].goal());
        let Walker { location: start, settings, minds_jams, is_rough, .. } = agents.walkers[agent];
        let (minds_jams, phase) = (minds_jams && !is_rough, Phase::Shortest);
        // One rough path could lead back along another, for ever.
        let is_rough = is_rough && agents.corridors[agent].ending() != Ending::Unfinished;
        Self {
            agent,
            minds_jams,
            cost: 0,
            start,
            settings,
            is_rough,
            phase,
            has_begun: false,
            corridor,
            is_reachable: false,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    /// Visits up to `nodes` more nodes, with the search that it last had, and returns how many.
    pub(crate) fn resume(&mut self, map: Map<'_>, search: &mut PathSearch, path: &mut Path, nodes: usize) -> usize {
        let own_rules = &map.settings.path_rules[self.settings.path_rules as usize];
        let (before, limit) = (self.cost, self.cost + nodes);
        let (navmesh, wariness) = (map.surroundings.navmesh, self.settings.wariness);
        let danger = map.surroundings.danger.filter(|_| wariness > 0.0);
        let fears =
            |point| own_rules.layer_cost(point) + danger.map_or(0.0, |danger| wariness * danger(point).max(0.0));
        let delays = |point| fears(point) + map.jams.cost_at(point);
        while !self.is_done() && self.cost < limit {
            if !mem::replace(&mut self.has_begun, true) {
                search.begin(self.start, self.corridor.goal().place);
            }
            let rules = match self.phase {
                Phase::Detour(_) => own_rules.clone().with_layer(&delays),
                _ if danger.is_some() => own_rules.clone().with_layer(&fears),
                _ => own_rules.clone(),
            };
            let rules = rules.for_polygons_only();
            let (rules, earlier) = (if self.is_rough { rules.roughly() } else { rules }, search.nodes_visited());
            let has_ended = search.resume(navmesh, &rules, limit - self.cost, path);
            self.cost += search.nodes_visited() - earlier;
            match has_ended {
                Ok(false) => break,
                Ok(true) => self.phase = self.take(map, path),
                Err(_) => self.phase = Phase::Done,
            }
            self.has_begun = false;
        }
        self.cost - before
    }

    /// Keeps a path that was found, if it is any use, and says what is left to do.
    fn take(
        &mut self,
        Map { surroundings: Surroundings { navmesh, .. }, settings, .. }: Map<'_>,
        path: &Path,
    ) -> Phase {
        if let Phase::Detour(longest) = self.phase {
            if !path.is_partial() && path.length() <= longest {
                self.corridor.follow(navmesh, path);
            }
            return Phase::Done;
        }
        self.corridor.follow(navmesh, path);
        self.is_reachable = !path.is_partial() && self.corridor.goal().is_walkable;
        let has_choice = self.is_reachable && path.polygons().len() > 1 && settings.max_detour > 0.0;
        if self.minds_jams && has_choice { Phase::Detour(path.length() + settings.max_detour) } else { Phase::Done }
    }

    /// Hands the result to an agent that is as it was when it asked.
    pub(crate) fn deliver(self, agents: &mut Agents) {
        self.report(&mut agents.statuses[self.agent]);
        let (walker, corridor) = (&mut agents.walkers[self.agent], &mut agents.corridors[self.agent]);
        *corridor = self.corridor;
        if corridor.polygons().is_empty() {
            walker.halt(corridor);
        } else {
            walker.receive_path();
        }
    }

    /// Hands the result over in a later step. The agent may have walked on or been given another goal, and the navmesh
    /// may have changed; it then follows what is still good of the path, and asks again.
    pub(crate) fn deliver_late(mut self, navmesh: &NavMesh, agents: &mut Agents) {
        let (walker, corridor) = (&mut agents.walkers[self.agent], &mut agents.corridors[self.agent]);
        let goal = corridor.goal();
        let has_same_goal = goal.point == self.corridor.goal().point;
        if has_same_goal && self.corridor.polygons().is_empty() {
            return self.deliver(agents);
        }
        let is_damaged = self.corridor.mend(navmesh);
        let has_caught_up = self.corridor.catch_up(navmesh, self.start, walker.location);
        if has_caught_up && has_same_goal && !is_damaged {
            return self.deliver(agents);
        }
        if !corridor.needs_search() {
            // It only looked for a better way.
            return walker.receive_path();
        }
        if !has_caught_up {
            // It stands until its next turn, or it might outrun every search.
            return walker.relocate(walker.location, corridor);
        }
        *corridor = self.corridor;
        corridor.retarget(goal);
        walker.search_again();
    }

    fn report(&self, status: &mut Status) {
        if !self.is_reachable {
            *status = Status::Unreachable;
        } else if *status == Status::Unreachable {
            *status = Status::Walking;
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { agent, minds_jams, cost, start, settings, is_rough, phase, has_begun, corridor, is_reachable } =
            self;
        hasher.write(&[*agent as u64, *cost as u64]);
        hasher.write(&[*minds_jams, *is_rough, *has_begun, *is_reachable].map(u8::from));
        settings.hash_into(hasher);
        hasher.write(start);
        hasher.write(&if let Phase::Detour(longest) = *phase { longest } else { -1.0 });
        corridor.hash_into(hasher);
    }
}
