//! Paths. Where all ground costs the same, a [`search`] for the gates to pass pulls a string taut through them as it
//! goes. Elsewhere a [`weighted`] search picks crossings, which are then [smoothed](refract).

mod aim;
mod quest;
mod refract;
mod result;
mod route;
mod rules;
mod search;
mod step;
mod tree;
mod weighted;

use throng_math::Point3;

use self::quest::{Quest, Searcher};
pub use self::result::{Path, PathLink};
pub use self::rules::PathRules;
use crate::PathError;
use crate::mesh::{Location, NavMesh};

/// How often changes may make a sliced search start again before it is finished in one go.
const MAX_RESTARTS: u32 = 3;

/// What room is made for: the polygons of a path, and the nodes of a search.
const USUAL_LENGTH: usize = 512;
const USUAL_NODES: usize = 4096;

/// Scratch space for finding paths, on any navmesh. No result depends on an earlier search.
///
/// A path is as short as its way round the obstacles allows, however the ground is cut into polygons. Which way round
/// it goes is decided by A* on close estimates, so now and then another is slightly shorter.
#[derive(Clone, Debug, Default)]
pub struct PathSearch {
    searcher: Searcher,
    sliced: Option<Sliced>,
    nodes_visited: usize,
}

/// A search that is under way.
#[derive(Clone, Copy, Debug)]
struct Sliced {
    start: Location,
    goal: Location,
    /// Where it is going, and the mesh's revision when it last ran. `None` before the first slice.
    progress: Option<(Quest, u64)>,
    restarts: u32,
}

impl PathSearch {
    /// Scratch space that has not grown yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a path between the places [`nearest`](NavMesh::nearest) to two points. An error leaves `path` empty.
    ///
    /// The path is partial if the goal can't be reached, or has no [`destination`](NavMesh::destination).
    pub fn find(
        &mut self,
        navmesh: &NavMesh,
        start: Point3<f32>,
        goal: Point3<f32>,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.find_with(navmesh, start, goal, &PathRules::default(), path)
    }

    /// [`find`](Self::find), for an agent with rules of its own.
    pub fn find_with(
        &mut self,
        navmesh: &NavMesh,
        start: Point3<f32>,
        goal: Point3<f32>,
        rules: &PathRules<'_>,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.prepare([start, goal], rules, path)?;
        let start = navmesh.nearest(start).ok_or(PathError::StartOffMesh)?;
        let quest = self.searcher.start(navmesh, rules, start, navmesh.destination(goal), goal);
        self.finish(navmesh, rules, quest, path);
        Ok(())
    }

    /// [`find`](Self::find), between places that are already known.
    pub fn find_between(
        &mut self,
        navmesh: &NavMesh,
        start: Location,
        goal: Location,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.find_between_with(navmesh, start, goal, &PathRules::default(), path)
    }

    /// [`find_between`](Self::find_between), for an agent with rules of its own.
    pub fn find_between_with(
        &mut self,
        navmesh: &NavMesh,
        start: Location,
        goal: Location,
        rules: &PathRules<'_>,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.prepare([start.position, goal.position], rules, path)?;
        if !navmesh.contains(start.polygon) || !navmesh.contains(goal.polygon) {
            return Err(PathError::StaleLocation);
        }
        let quest = self.searcher.start(navmesh, rules, start, Some(goal), goal.position);
        self.finish(navmesh, rules, quest, path);
        Ok(())
    }

    /// Sets up a search that [`resume`](Self::resume) carries out in slices. Any other search on this scratch space
    /// abandons it.
    pub fn begin(&mut self, start: Location, goal: Location) {
        (self.sliced, self.nodes_visited) = (Some(Sliced { start, goal, progress: None, restarts: 0 }), 0);
    }

    /// Expands up to `max_nodes` more nodes, and returns whether the search has ended. Until then `path` is left as it
    /// is, so an agent can go on following it. The result is that of an unsliced search.
    ///
    /// Each slice must have the same navmesh and the same rules. The mesh may change in between: if that touches what
    /// has been searched, the search starts again, and the fourth time it runs to its end whatever `max_nodes` is.
    pub fn resume(
        &mut self,
        navmesh: &NavMesh,
        rules: &PathRules<'_>,
        max_nodes: usize,
        path: &mut Path,
    ) -> Result<bool, PathError> {
        let mut sliced = self.sliced.take().ok_or(PathError::NotBegun)?;
        let holds = |(quest, revision): &(Quest, u64)| {
            *revision == navmesh.revision()
                || (*revision < navmesh.revision() && self.searcher.survives(navmesh, quest, *revision))
        };
        let mut quest = match sliced.progress.filter(holds) {
            Some((quest, _)) => quest,
            None => {
                sliced.restarts += u32::from(sliced.progress.is_some());
                self.start_sliced(navmesh, rules, &sliced).inspect_err(|_| path.clear())?
            }
        };
        let budget = if sliced.restarts > MAX_RESTARTS { usize::MAX } else { max_nodes };
        let is_done = self.advance(navmesh, rules, &mut quest, budget, path);
        self.sliced = (!is_done).then_some(Sliced { progress: Some((quest, navmesh.revision())), ..sliced });
        Ok(is_done)
    }

    /// Reserves what all but the longest searches on a navmesh need, so that they allocate nothing. Once that
    /// is there, this costs nothing.
    #[doc(hidden)]
    #[inline]
    pub fn make_room(&mut self, navmesh: &NavMesh) {
        self.searcher.make_room(navmesh);
    }

    /// How many nodes the last search expanded: a measure of its work that is the same on every machine. Where costs
    /// vary, what else it does is counted as so many more.
    pub fn nodes_visited(&self) -> usize {
        self.nodes_visited
    }

    /// How long, seen from above, a way could be and cost no more than the last that was found. Metres.
    pub(crate) fn longest_rival(&self, navmesh: &NavMesh, rules: &PathRules<'_>) -> f32 {
        let (cost, per_metre) = (self.searcher.cost(!rules.is_plain(navmesh)), rules.least_cost(navmesh));
        if cost > 0.0 { cost / per_metre } else { 0.0 }
    }

    fn prepare(&mut self, ends: [Point3<f32>; 2], rules: &PathRules<'_>, path: &mut Path) -> Result<(), PathError> {
        path.clear();
        (self.sliced, self.nodes_visited) = (None, 0);
        check(ends, rules)
    }

    fn start_sliced(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, sliced: &Sliced) -> Result<Quest, PathError> {
        let Sliced { start, goal, .. } = *sliced;
        check([start.position, goal.position], rules)?;
        let start = navmesh.refresh(start).ok_or(PathError::StartOffMesh)?;
        let place = if navmesh.contains(goal.polygon) { Some(goal) } else { navmesh.destination(goal.position) };
        Ok(self.searcher.start(navmesh, rules, start, place, goal.position))
    }

    fn finish(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, mut quest: Quest, path: &mut Path) {
        self.advance(navmesh, rules, &mut quest, usize::MAX, path);
    }

    fn advance(
        &mut self,
        navmesh: &NavMesh,
        rules: &PathRules<'_>,
        quest: &mut Quest,
        budget: usize,
        path: &mut Path,
    ) -> bool {
        let mut left = budget;
        let is_done = self.searcher.advance(navmesh, rules, quest, &mut left, path);
        self.nodes_visited += budget - left;
        is_done
    }
}

fn check(ends: [Point3<f32>; 2], rules: &PathRules<'_>) -> Result<(), PathError> {
    let is_finite = ends.iter().all(|end| end.x.is_finite() && end.y.is_finite() && end.z.is_finite());
    if is_finite { rules.check() } else { Err(PathError::NotFinite) }
}
