//! A* for ground whose cost varies. There the cheapest way is no taut string: it bends where the cost changes, as light
//! does, and may leave a polygon and come back to it. So the nodes are spots that are spread along each gate.
//!
//! A cost layer has to be sampled all along a line, which costs far more than the rest. So a line is first queued as if
//! the layer were empty, and is sampled only if it comes to the front, as in Lazy Weighted A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use super::rules::{PathRules, layer_samples};
use super::step::{Outcome, Step, Visits};
use crate::mesh::{Location, NavMesh};
use crate::plan::{self, Point};

/// How far apart the spots of a gate are, in the agent's heights.
const SPOT_SPACING: f32 = 1.0;
/// The most stretches between the spots of one gate.
const MAX_STRETCHES: f32 = 12.0;

/// So many lines that are queued, or samples of a layer, take about as long as a node of a plain search. They count as
/// one, so that a budget of nodes bounds the time.
const LINES_A_NODE: usize = 8;
const SAMPLES_A_NODE: usize = 2;

/// The first two spots of every search.
const START: u32 = 0;
const GOAL: u32 = 1;

/// Marks a number in the queue as that of a [`Line`]. At the same estimate, spots then go first.
const LINE: u32 = 1 << 31;

/// A way from one spot to another whose cost is not known yet.
#[derive(Clone, Copy, Debug)]
struct Line {
    from: u32,
    to: u32,
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    at: Point,
    step: Step,
    /// The polygon that it leads into.
    polygon: u32,
    /// That of the cheapest way to it so far.
    cost: f32,
    parent: u32,
    is_closed: bool,
}

impl Spot {
    fn new(at: Point, step: Step, polygon: u32) -> Self {
        Self { at, step, polygon, cost: f32::INFINITY, parent: START, is_closed: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct WeightedSearch {
    spots: Vec<Spot>,
    /// The first spot of each gate and each link's end.
    firsts: Visits,
    lines: Vec<Line>,
    /// The bits of an estimate over the number of its spot or line, which sort as the pair would.
    open: BinaryHeap<Reverse<u64>>,
    /// What an estimate counts for each metre that is left: the least that it can cost, unless the search is rough.
    hope: f32,
    /// The nodes' worth of work that no budget has covered yet.
    owed: usize,
}

impl WeightedSearch {
    pub(super) fn make_room(&mut self, navmesh: &NavMesh, spots: usize) {
        self.spots.reserve(spots);
        self.firsts.make_room(navmesh);
        self.lines.reserve(4 * spots);
        self.open.reserve(4 * spots);
    }

    pub(super) fn start(&mut self, start: Location, end: Location) {
        self.owed = 0;
        self.firsts.clear();
        self.lines.clear();
        self.spots.clear();
        self.spots
            .extend([start, end].map(|end| Spot::new(plan::flatten(end.position), Step::START, end.polygon.index)));
        self.spots[START as usize].cost = 0.0;
        self.open.clear();
        self.open.push(Reverse(START.into()));
    }

    /// Expands spots and samples lines until it knows the way or has spent a budget of them.
    pub(super) fn advance(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, budget: &mut usize) -> Outcome {
        self.firsts.cover(navmesh);
        self.hope = rules.least_cost(navmesh) * (1.0 + rules.haste());
        loop {
            let paid = self.owed.min(*budget);
            (self.owed, *budget) = (self.owed - paid, *budget - paid);
            if *budget == 0 {
                return Outcome::Unfinished;
            }
            let Some(best) = self.open.pop().map(|key| key.0 as u32) else { return Outcome::Failed };
            if best == GOAL {
                return Outcome::Arrived;
            }
            if best & LINE != 0 {
                self.sample(navmesh, rules, self.lines[(best ^ LINE) as usize]);
            } else if !std::mem::replace(&mut self.spots[best as usize].is_closed, true) {
                let queued = self.open.len();
                self.expand(navmesh, rules, best);
                self.owed = 1 + (self.open.len() - queued) / LINES_A_NODE;
            }
        }
    }

    /// Offers a line at its true cost, unless the best way to its end is known.
    fn sample(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, line: Line) {
        let (from, to) = (self.spots[line.from as usize], self.spots[line.to as usize]);
        if !to.is_closed {
            self.offer(line.to, line.from, from.cost + rules.line_cost(navmesh, from.polygon, [from.at, to.at]));
            self.owed = 1 + layer_samples(navmesh, plan::distance(from.at, to.at)) as usize / SAMPLES_A_NODE;
        }
    }

    fn expand(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, parent: u32) {
        let (gates, Spot { at, step, polygon, cost, .. }) = (&navmesh.gates, self.spots[parent as usize]);
        let cost_to = |to: Point| cost + rules.line_cost(navmesh, polygon, [at, to]);
        let per_metre = rules.polygon_cost(navmesh, polygon);
        if self.spots[GOAL as usize].polygon == polygon {
            self.offer(GOAL, parent, cost_to(self.spots[GOAL as usize].at));
        }

        let back = step.gate().map(|gate| gates[gate].back);
        for exit in gates.out_of(polygon) {
            let gate = &gates[exit];
            // Turning back pays only after a stretch along the edge of cheaper ground.
            let is_pointless = Some(exit) == back && rules.polygon_cost(navmesh, gate.polygon) <= per_metre;
            if is_pointless || !rules.may_enter(navmesh, polygon, gate.polygon) {
                continue;
            }
            let [left, right] = gate.ends;
            let spacings = plan::distance(left, right) / (SPOT_SPACING * navmesh.settings.agent_height);
            let stretches = (spacings + 2.0).min(MAX_STRETCHES) as u32;
            let places = (0..=stretches).map(|index| plan::along(left, right, index as f32 / stretches as f32));
            let first = self.spots_of(Step::through(exit), gate.polygon, places);
            for spot in first..=first + stretches {
                let Spot { at: to, cost: known, .. } = self.spots[spot as usize];
                let least = cost + per_metre * plan::distance(at, to);
                if !rules.has_layer() {
                    self.offer(spot, parent, least);
                } else if least < known {
                    self.enqueue(LINE | self.lines.len() as u32, to, least);
                    self.lines.push(Line { from: parent, to: spot });
                }
            }
        }

        for (end, leap) in navmesh.leaps_from(polygon) {
            if rules.may_enter(navmesh, polygon, leap.to.polygon.index) {
                let landing = iter::once(plan::flatten(leap.to.position));
                let spot = self.spots_of(Step::along(end), leap.to.polygon.index, landing);
                self.offer(spot, parent, cost_to(plan::flatten(leap.from.position)) + rules.link_cost(&leap));
            }
        }
    }

    /// The first of a step's spots, which are made when it is first met.
    fn spots_of(&mut self, step: Step, polygon: u32, places: impl Iterator<Item = Point>) -> u32 {
        self.firsts.get(step).unwrap_or_else(|| {
            let first = self.spots.len() as u32;
            self.spots.extend(places.map(|at| Spot::new(at, step, polygon)));
            self.firsts.set(step, first);
            first
        })
    }

    fn offer(&mut self, number: u32, parent: u32, cost: f32) {
        let spot = &mut self.spots[number as usize];
        if cost < spot.cost && !spot.is_closed {
            (spot.cost, spot.parent) = (cost, parent);
            self.enqueue(number, self.spots[number as usize].at, cost);
        }
    }

    fn enqueue(&mut self, number: u32, at: Point, cost: f32) {
        let estimate = cost + self.hope * plan::distance(at, self.spots[GOAL as usize].at);
        self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(number)));
    }

    /// That of the way that was found.
    pub(super) fn cost(&self) -> f32 {
        self.spots[GOAL as usize].cost
    }

    /// Every step that it has looked at, with the polygon that it leads into.
    pub(super) fn steps_taken(&self) -> impl Iterator<Item = (Step, u32)> {
        self.spots.iter().map(|spot| (spot.step, spot.polygon))
    }

    /// The steps of the way that was found, from the last to the first, and where each leads.
    pub(super) fn way_back(&self) -> impl Iterator<Item = (Step, Point)> {
        let before = |spot: &Spot| (spot.parent != START).then(|| &self.spots[spot.parent as usize]);
        iter::successors(before(&self.spots[GOAL as usize]), move |spot| before(spot)).map(|spot| (spot.step, spot.at))
    }
}
