//! Smooths what the weighted search found. Stretches are pulled taut where that costs no more, and the crossings between
//! them slide along their gates to where they cost the least.
//!
//! Each crossing stays on its gate, and the line between two is within one convex polygon, so no step leaves the mesh.

use super::route::is_on_the_way;
use super::rules::PathRules;
use crate::mesh::NavMesh;
use crate::plan::{self, Point};
use crate::query::funnel::{Bend, next_bend};

/// How many times the crossings slide. Each round is followed by pulling.
const ROUNDS: usize = 6;
/// The steps of the search for a crossing's best place. Each leaves two thirds of what was left of its gate.
const NARROWINGS: usize = 20;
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
}

/// A walk through some gates. Line `n` is the one that leads to gate `n`, from point `n`.
pub(super) struct Leg<'a> {
    pub navmesh: &'a NavMesh,
    pub rules: &'a PathRules<'a>,
    pub first_polygon: u32,
    pub gates: &'a [u32],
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
    /// Moves the crossings, and gives those at which the way bends.
    pub(super) fn smooth(&mut self, leg: &Leg<'_>, bends: &mut Vec<Bend>) {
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

        bends.clear();
        let mut before = self.points[0];
        for (portal, pair) in self.points[1..].windows(2).enumerate() {
            if !is_on_the_way(pair[0], [before, pair[1]], leg.navmesh.tolerance) {
                bends.push(Bend { at: pair[0], portal, end: 0 });
                before = pair[0];
            }
        }
    }

    /// Pulls the whole taut if that costs no more, and otherwise each half in the same way. Until the last time, a
    /// change of cost always parts two stretches, so that the crossing there gets to slide.
    fn pull(&mut self, leg: &Leg<'_>, is_last: bool) {
        self.pins.clear();
        self.pending.push([0, self.points.len() - 1]);
        while let Some([first, last]) = self.pending.pop() {
            if last - first < 2 {
                continue;
            }
            let middle = first.midpoint(last);
            let changes = (first + 1..last).filter(|&point| leg.changes_cost_at(point));
            let change = changes.min_by_key(|point| point.abs_diff(middle));
            if is_last || change.is_none() {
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
            let (at, reached) = next_bend(apex, portals).map_or((goal, last), |bend| (bend.at, bend.portal));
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
