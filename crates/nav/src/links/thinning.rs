//! Of all the clear moves, keeps those that are worth a search's time.

use std::collections::BTreeMap;
use std::iter;

use throng_jobs::{Jobs, Scratch};

use super::moves::{Move, Verdict};
use crate::{Link, Location, NavMesh, Path, PathRules, PathSearch, plan};

/// A link is kept if walking round is this many times its cost.
const WORTHWHILE_GAIN: f32 = 1.5;

/// Two places, and the moves that are clear from the first to the second and back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub ends: [Location; 2],
    pub moves: Verdict,
}

impl Crossing {
    /// Along, and then up or down.
    fn length(&self) -> f32 {
        let [start, end] = self.ends.map(|end| end.position);
        plan::distance(plan::flatten(start), plan::flatten(end)) + (start.y - end.y).abs()
    }

    fn least_cost(&self) -> f32 {
        self.length() + self.moves.iter().flatten().map(|way| way.effort).fold(f32::INFINITY, f32::min)
    }

    fn reversed(&self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], moves: [self.moves[1], self.moves[0]] }
    }

    pub(super) fn links(&self) -> impl Iterator<Item = Link> + use<> {
        let link = |way: usize, Move { kind, effort, rise }| {
            let plain = Link::new(self.ends[way].position, self.ends[1 - way].position, kind);
            Link { cost: self.length() + effort, rise, is_automatic: true, ..plain }
        };
        let links = match self.moves {
            [Some(there), Some(back)] if there == back => [Some(link(0, there).two_way()), None],
            _ => [0, 1].map(|way| self.moves[way].map(|step| link(way, step))),
        };
        links.into_iter().flatten()
    }

    /// Whether another goes between nearly the same places, in every direction that this one does.
    fn is_covered_by(&self, other: &Self, navmesh: &NavMesh, spacing: f32) -> bool {
        (0..2).all(|end| {
            let (own, others) = (self.ends[end], other.ends[end]);
            (self.moves[end].is_none() || other.moves[end].is_some())
                && (own.position - others.position).norm() < spacing
                && navmesh.region(own) == navmesh.region(others)
                && is_round_no_corner(navmesh, own, others)
        })
    }
}

/// Both places are on the boundary, so the line between them brushes it, and it is enough to slide from one to near the
/// other.
fn is_round_no_corner(navmesh: &NavMesh, from: Location, to: Location) -> bool {
    let miss = navmesh.slide(from, to.position).position - to.position;
    miss.norm() <= navmesh.settings.agent_radius.max(navmesh.grid.cell_size)
}

/// Takes the cheapest first, and drops any that has a like one within `spacing` metres.
pub(super) fn space_out(navmesh: &NavMesh, mut crossings: Vec<Crossing>, spacing: f32) -> Vec<Crossing> {
    // In coarse steps, so that equal moves keep their order along the ledge whatever rounding does.
    crossings.sort_by_cached_key(|crossing| plan::floor(crossing.least_cost() / navmesh.grid.cell_size));
    let mut by_start: BTreeMap<[i32; 2], Vec<Crossing>> = BTreeMap::new();
    let square_of = |end: Location| [end.position.x, end.position.z].map(|along| plan::floor(along / spacing));
    crossings.retain(|crossing| {
        let [x, z] = square_of(crossing.ends[0]);
        let mut near = (x - 1..=x + 1).flat_map(|x| by_start.range([x, z - 1]..=[x, z + 1])).flat_map(|(_, kept)| kept);
        let is_new = !near.any(|kept| crossing.is_covered_by(kept, navmesh, spacing));
        if is_new {
            for way in [*crossing, crossing.reversed()] {
                by_start.entry(square_of(way.ends[0])).or_default().push(way);
            }
        }
        is_new
    });
    crossings
}

/// Drops the moves for which the navmesh has an automatic link of the same kind within `spacing` metres.
pub(super) fn drop_known(navmesh: &NavMesh, crossings: &mut [Crossing], spacing: f32) {
    let is_known = |crossing: &Crossing| {
        let one_way = Crossing { moves: [crossing.moves[0], None], ..*crossing };
        let is_kindred = |link: &&Link| link.is_automatic && crossing.moves[0].is_some_and(|way| way.kind == link.kind);
        let ways = navmesh.links().map(|(_, link)| link).filter(is_kindred).flat_map(|link| {
            iter::once([link.start, link.end]).chain(link.is_two_way.then_some([link.end, link.start]))
        });
        // A link that is blocked for now counts too.
        let mut places = ways
            .filter(|[start, _]| (start - crossing.ends[0].position).norm() < spacing)
            .filter_map(|[start, end]| Some([navmesh.nearest(start)?, navmesh.nearest(end)?]));
        places.any(|ends| one_way.is_covered_by(&Crossing { ends, ..one_way }, navmesh, spacing))
    };
    for crossing in crossings {
        let is_new = [*crossing, crossing.reversed()].map(|way| !is_known(&way));
        crossing.moves = [0, 1].map(|way| crossing.moves[way].filter(|_| is_new[way]));
    }
}

/// Drops the moves that save little over walking.
pub(super) fn keep_short_cuts(navmesh: &NavMesh, crossings: &[Crossing], jobs: &Jobs) -> Vec<Crossing> {
    let scratch = Scratch::<(PathSearch, Path)>::new();
    jobs.map(crossings, |crossing| {
        let walk = scratch.with(|(search, path)| walking_distance(navmesh, crossing.ends, search, path));
        let is_worthwhile = |way: &Move| walk > WORTHWHILE_GAIN * (crossing.length() + way.effort);
        Crossing { moves: crossing.moves.map(|way| way.filter(is_worthwhile)), ..*crossing }
    })
}

/// Infinite if there is no way on foot.
pub(super) fn walking_distance(
    navmesh: &NavMesh,
    [start, end]: [Location; 2],
    search: &mut PathSearch,
    path: &mut Path,
) -> f32 {
    let is_joined = navmesh.region(start) == navmesh.region(end)
        && search.find_between_with(navmesh, start, end, &PathRules::default().without_links(), path).is_ok();
    if is_joined { path.length() } else { f32::INFINITY }
}
