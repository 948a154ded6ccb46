//! Smooths what the weighted search found. Stretches are pulled taut where that costs no more, and the crossings
//! between them slide along their gates to where they cost the least. A way that catches on a corner in open ground is
//! tried on the other side of it.
//!
//! Each crossing stays on its gate, and the line between two is within one convex polygon, so no step leaves the mesh.

use super::route::Route;
use super::rules::PathRules;
use crate::mesh::NavMesh;
use crate::plan::{self, Point};
use crate::query::funnel::{Bend, LEFT, RIGHT, STRING_SLACK, next_bend};

/// How many times the crossings slide. Each round is followed by pulling.
const ROUNDS: usize = 6;
/// The steps of the search for a crossing's best place. Each leaves two thirds of what was left of its gate.
const NARROWINGS: usize = 20;
/// The most tries at another side, for each gate of the route as it was found.
const MAX_TRIES_PER_GATE: usize = 2;
/// A taut stretch may seem this many times as dear through rounding alone.
const ROUNDING: f32 = 1.0001;

#[derive(Clone, Debug, Default)]
pub(super) struct Refractor {
    /// The start, where each gate is crossed, and the end.
    pub points: Vec<Point>,
    taut: Vec<Point>,
    /// The stretches that are yet to be pulled, as their first and last points.
    pending: Vec<[usize; 2]>,
    /// The points between stretches.
    pins: Vec<usize>,
    /// The gates and the points from before a try at another side.
    former: (Vec<u32>, Vec<Point>),
}

/// Who walks, and from which polygon.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub navmesh: &'a NavMesh,
    pub rules: &'a PathRules<'a>,
    pub first_polygon: u32,
}

impl<'a> Walker<'a> {
    fn through(self, gates: &'a [u32]) -> Leg<'a> {
        Leg { navmesh: self.navmesh, rules: self.rules, first_polygon: self.first_polygon, gates }
    }

    /// Whether a bend is at a corner that has ground of one cost all round it.
    fn is_in_the_open(self, route: &Route, bend: &Bend) -> bool {
        let (gates, gate) = (&self.navmesh.gates, route.gates[bend.portal]);
        let cost = |gate: u32| self.rules.area_cost(self.navmesh.polygons[gates[gate].polygon as usize].mark.area);
        gates[gate].ends[bend.end] == bend.at
            && gates.is_free(gate, bend.end)
            && gates.round(gate, bend.end).all(|other| cost(other) == cost(gate))
    }
}

/// A walk through some gates. Line `n` is the one that leads to gate `n`, from point `n`.
struct Leg<'a> {
    navmesh: &'a NavMesh,
    rules: &'a PathRules<'a>,
    first_polygon: u32,
    gates: &'a [u32],
}

impl Leg<'_> {
    fn polygon(&self, line: usize) -> u32 {
        line.checked_sub(1).map_or(self.first_polygon, |gate| self.navmesh.gates[self.gates[gate]].polygon)
    }

    /// The ends of the gate that a point is on.
    fn ends(&self, point: usize) -> [Point; 2] {
        self.navmesh.gates[self.gates[point - 1]].ends
    }

    /// The cost of the lines between some points, of which the first has a given number.
    fn cost(&self, first: usize, points: &[Point]) -> f32 {
        let lines = points.windows(2).zip(first..);
        lines.map(|(ends, line)| self.rules.line_cost(self.navmesh, self.polygon(line), [ends[0], ends[1]])).sum()
    }

    fn changes_cost_at(&self, point: usize) -> bool {
        let [before, after] = [point - 1, point].map(|line| self.rules.polygon_cost(self.navmesh, self.polygon(line)));
        before != after
    }
}

impl Refractor {
    pub(super) fn make_room(&mut self, gates: usize) {
        [&mut self.points, &mut self.taut, &mut self.former.1].into_iter().for_each(|points| points.reserve(gates));
        self.pending.reserve(gates);
        self.pins.reserve(gates);
        self.former.0.reserve(gates);
    }

    /// Moves the crossings of a route, and finds those at which it bends.
    pub(super) fn smooth(&mut self, walker: Walker<'_>, route: &mut Route) {
        self.pull(&walker.through(&route.gates), true);
        // Each try samples a layer all along the way, which no budget covers.
        if !(walker.rules.wants_polygons_only && walker.rules.has_layer()) {
            self.free_from_corners(walker, route);
        }
        let leg = walker.through(&route.gates);
        if !walker.rules.wants_polygons_only {
            self.slide_crossings(&leg);
        }
        self.find_bends(&leg, &mut route.bends);
    }

    fn slide_crossings(&mut self, leg: &Leg<'_>) {
        for _ in 0..ROUNDS {
            self.pull(leg, false);
            if self.pins.is_empty() {
                break;
            }
            for index in 0..self.pins.len() {
                self.slide(leg, self.pins[index]);
            }
        }
        self.pull(leg, true);
    }

    fn free_from_corners(&mut self, walker: Walker<'_>, route: &mut Route) {
        let mut first_untried = 0;
        for _ in 0..MAX_TRIES_PER_GATE * route.gates.len() {
            self.find_bends(&walker.through(&route.gates), &mut route.bends);
            let is_next = |bend: &&Bend| bend.portal >= first_untried && walker.is_in_the_open(route, bend);
            let Some(&bend) = route.bends.iter().find(is_next) else { return };
            if !self.try_other_side(walker, route, bend) {
                first_untried = bend.portal + 1;
            }
        }
    }

    /// Passes a bend's corner on its other side if that is cheaper, and returns whether it is.
    fn try_other_side(&mut self, walker: Walker<'_>, route: &mut Route, bend: Bend) -> bool {
        let cost = walker.through(&route.gates).cost(0, &self.points);
        let (gates, points) = &mut self.former;
        gates.clone_from(&route.gates);
        points.clone_from(&self.points);
        route.pass_other_side(&walker.navmesh.gates, bend);

        let head = gates.iter().zip(&route.gates).take_while(|(old, new)| old == new).count();
        let tail = gates[head..]
            .iter()
            .rev()
            .zip(route.gates[head..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        self.points.truncate(1 + head);
        let new_gates = route.gates[head..route.gates.len() - tail].iter().map(|&gate| walker.navmesh.gates[gate].ends);
        self.points.extend(new_gates.map(|[left, right]| plan::closest_on_segment(left, right, bend.at)));
        self.points.extend(&points[points.len() - 1 - tail..]);
        self.pull(&walker.through(&route.gates), true);

        let is_cheaper = walker.through(&route.gates).cost(0, &self.points) < cost;
        if !is_cheaper {
            route.gates.clone_from(&self.former.0);
            self.points.clone_from(&self.former.1);
        }
        is_cheaper
    }

    fn find_bends(&self, leg: &Leg<'_>, bends: &mut Vec<Bend>) {
        bends.clear();
        let (mut before, slack) = (0, STRING_SLACK * leg.navmesh.tolerance);
        for (portal, pair) in self.points[1..].windows(2).enumerate() {
            let is_brushed = |&point: &Point| plan::is_on_segment(point, [self.points[before], pair[1]], slack);
            if !self.points[before + 1..=portal + 1].iter().all(is_brushed) {
                let end = if leg.ends(portal + 1)[LEFT] == pair[0] { LEFT } else { RIGHT };
                bends.push(Bend { at: pair[0], portal, end });
                before = portal + 1;
            }
        }
    }

    /// Pulls the whole taut if that costs no more, and otherwise each half in the same way. Unless it is to cross
    /// changes of cost, each of them parts two stretches, so that the crossing there gets to slide.
    fn pull(&mut self, leg: &Leg<'_>, crosses_changes: bool) {
        self.pins.clear();
        self.pending.push([0, self.points.len() - 1]);
        while let Some([first, last]) = self.pending.pop() {
            if last - first < 2 {
                continue;
            }
            let middle = first.midpoint(last);
            let changes = (first + 1..last).filter(|&point| leg.changes_cost_at(point));
            let change = changes.min_by_key(|point| point.abs_diff(middle));
            if crosses_changes || change.is_none() {
                self.find_taut(leg, first, last);
                let known = &mut self.points[first..=last];
                if leg.cost(first, &self.taut) <= leg.cost(first, known) * ROUNDING {
                    known.copy_from_slice(&self.taut);
                    continue;
                }
            }
            let pin = change.unwrap_or(middle);
            self.pins.push(pin);
            self.pending.extend([[first, pin], [pin, last]]);
        }
    }

    /// The points of the shortest way from one point to another.
    fn find_taut(&mut self, leg: &Leg<'_>, first: usize, last: usize) {
        let (mut apex, goal) = (self.points[first], self.points[last]);
        self.taut.clear();
        self.taut.push(apex);
        while first + self.taut.len() <= last {
            let next = first + self.taut.len();
            let portals = (next..=last).map(|point| (point, if point < last { leg.ends(point) } else { [goal; 2] }));
            let (at, reached) =
                next_bend(apex, portals, leg.navmesh.tolerance).map_or((goal, last), |bend| (bend.at, bend.portal));
            self.taut.extend((next..reached).map(|point| meeting(leg.ends(point), [apex, at])));
            self.taut.push(at);
            apex = at;
        }
    }

    fn slide(&mut self, leg: &Leg<'_>, pin: usize) {
        let ([left, right], before, after) = (leg.ends(pin), self.points[pin - 1], self.points[pin + 1]);
        let cost = |at: Point| leg.cost(pin - 1, &[before, at, after]);
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..NARROWINGS {
            let [near, far] = [low + (high - low) / 3.0, high - (high - low) / 3.0];
            let is_nearer = cost(plan::along(left, right, near)) < cost(plan::along(left, right, far));
            (low, high) = if is_nearer { (low, far) } else { (near, high) };
        }
        let best = plan::along(left, right, f32::midpoint(low, high));
        if cost(best) < cost(self.points[pin]) {
            self.points[pin] = best;
        }
    }
}

/// Where a line crosses a gate, or the place on the gate that is nearest to its start if it runs along it.
fn meeting([left, right]: [Point; 2], [from, to]: [Point; 2]) -> Point {
    let [first, second] = [left, right].map(|end| plan::side(from, to, end));
    if first > 0.0 && second < 0.0 {
        plan::along(left, right, first / (first - second))
    } else if first == second {
        plan::closest_on_segment(left, right, from)
    } else if first.abs() < second.abs() {
        left
    } else {
        right
    }
}
