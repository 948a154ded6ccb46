//! The wave of shortest paths that spreads from a point, as cones of sight from the corners that it has reached.
//!
//! This is the interval search of Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh" (2017),
//! but for one thing: a corner waits in the queue like a cone. So what lies in its shadow is looked at once, by the
//! shortest way there, and not by each way that is the best so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use super::atlas::{Atlas, Gate, NONE};
use super::cone::{self, Cone, Direction, Spot};
use crate::query::funnel::{LEFT, RIGHT};

/// Marks a root among the cones in the queue.
const IS_ROOT: u32 = 1 << 31;

/// What a wave is for.
pub(crate) trait Quest {
    /// The point to spread toward first, if there is one.
    fn goal(&self) -> Option<Spot>;

    /// No more than what a way costs for each metre that it gets nearer to the goal.
    fn least_rate(&self) -> f64 {
        1.0
    }

    /// The cost from which ways are of no use.
    fn limit(&self) -> f64;

    /// A root sees what a cone holds of a polygon. `step` ends the trail there.
    fn see(&mut self, front: &mut Front, polygon: u32, root: u32, cone: &Cone, step: u32);
}

/// A point from which paths run straight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub at: Spot,
    /// Of the way to it, in metres.
    pub cost: f64,
    /// The root before it; the first is its own.
    pub parent: u32,
    /// The last step of the trail to it.
    pub step: u32,
    pub kind: RootKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum RootKind {
    Start { polygon: u32 },
    Corner { gate: u32, end: u8 },
    Landing { polygon: u32, leap: u32 },
}

/// A polygon on a trail. Trails share their beginnings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub polygon: u32,
    pub previous: u32,
}

/// A cone of sight from a root that is about to pass a gate.
#[derive(Clone, Copy, Debug)]
struct Beam {
    cone: Cone,
    root: u32,
    gate: u32,
    step: u32,
}

/// The cheapest root so far at a corner or a landing, if `wave` is the current one.
#[derive(Clone, Copy, Debug, Default)]
struct Claim {
    wave: u32,
    root: u32,
    cost: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Front {
    pub roots: Vec<Root>,
    pub(super) steps: Vec<Step>,
    beams: Vec<Beam>,
    /// For each leap, and then for each corner.
    claims: Vec<Claim>,
    leap_count: u32,
    wave: u32,
    /// The bits of an estimate over those of a beam or a root, which sort as the pair would.
    queue: BinaryHeap<Reverse<u64>>,
    /// How near a gate is to count as underfoot, in metres.
    tolerance: f64,
}

impl Front {
    pub(super) fn new(atlas: &Atlas, leap_count: usize, tolerance: f32) -> Self {
        let claims = vec![Claim::default(); leap_count + atlas.corner_count];
        Self { claims, leap_count: leap_count as u32, tolerance: tolerance.into(), ..Self::default() }
    }

    /// Spreads from a point in a polygon until nothing under the quest's limit is left.
    pub(super) fn spread(&mut self, atlas: &Atlas, at: Spot, polygon: u32, quest: &mut impl Quest) {
        self.reset();
        self.roots.push(Root { at, cost: 0.0, parent: 0, step: NONE, kind: RootKind::Start { polygon } });
        self.queue.push(Reverse(IS_ROOT.into()));
        while let Some(Reverse(key)) = self.queue.pop() {
            if f64::from(f32::from_bits((key >> 32) as u32)) > quest.limit() {
                break;
            }
            let index = key as u32 & !IS_ROOT;
            if key as u32 & IS_ROOT == 0 {
                self.follow(atlas, self.beams[index as usize], quest);
                continue;
            }
            let holds = |claim: u32| self.claims[claim as usize].root == index;
            match self.roots[index as usize].kind {
                RootKind::Start { polygon } => self.look_all_round(atlas, index, polygon, quest),
                RootKind::Landing { polygon, leap } if holds(leap) => self.look_all_round(atlas, index, polygon, quest),
                RootKind::Corner { gate, end } if holds(self.leap_count + atlas[gate].corners[usize::from(end)]) => {
                    self.look_round_corner(atlas, index, gate, end.into(), quest);
                }
                _ => {}
            }
        }
    }

    /// A polygon that a corner is a corner of.
    pub(crate) fn polygon_of(&self, corner: &Root) -> u32 {
        self.steps[corner.step as usize].polygon
    }

    fn reset(&mut self) {
        self.roots.clear();
        self.steps.clear();
        self.beams.clear();
        self.queue.clear();
        self.wave = self.wave.checked_add(1).unwrap_or_else(|| {
            self.claims.fill(Claim::default());
            1
        });
    }

    /// Sends beams out of a root's polygon, and out of any other that it stands on the edge of.
    fn look_all_round(&mut self, atlas: &Atlas, index: u32, polygon: u32, quest: &mut impl Quest) {
        let root = self.roots[index as usize];
        let first = self.step_into(polygon, root.step);
        let mut step = first;
        while let Some(&Step { polygon, .. }) = self.steps.get(step as usize) {
            quest.see(self, polygon, index, &Cone::ALL, step);
            for exit in atlas.out_of(polygon).filter(|&exit| !atlas[exit].is_closed) {
                let (gate, cone) = (&atlas[exit], Cone::through(root.at, atlas[exit].ends));
                if !cone.is_underfoot(self.tolerance) {
                    self.offer_corner(gate, exit, LEFT, index, step, quest);
                    self.offer_corner(gate, exit, RIGHT, index, step, quest);
                    self.offer_beam(gate, Beam { cone, root: index, gate: exit, step }, quest);
                } else if self.steps[first as usize..].iter().all(|step| step.polygon != gate.polygon) {
                    self.step_into(gate.polygon, step);
                }
            }
            step += 1;
        }
    }

    /// Sends beams into a corner's shadow, from each polygon round it.
    fn look_round_corner(&mut self, atlas: &Atlas, index: u32, first: u32, end: usize, quest: &mut impl Quest) {
        let Root { at, parent, mut step, .. } = self.roots[index as usize];
        let sight = at - self.roots[parent as usize].at;
        let slack = cone::slack(sight, self.tolerance);
        let mut next = Some(first);
        while let Some(entry) = next.filter(|&entry| !atlas[entry].is_closed) {
            next = atlas.next_round(entry, end);
            let entry = &atlas[entry];
            step = self.step_into(entry.polygon, step);
            quest.see(self, entry.polygon, index, &Cone::ALL, step);
            for exit in entry.exits.clone() {
                let gate = &atlas[exit];
                if exit == entry.back || gate.is_closed || Some(exit) == next {
                    continue;
                }
                let mut edges: [Direction; 2] = gate.ends.map(|end| cone::spot(end) - at);
                for side in [LEFT, RIGHT] {
                    if cone::turn(end, sight, edges[side]) >= -slack {
                        self.offer_corner(gate, exit, side, index, step, quest);
                    }
                }
                if cone::is_hidden(end, sight, edges[end]) && cone::cross(edges[RIGHT], edges[LEFT]) > 0.0 {
                    if cone::turn(end, sight, edges[1 - end]) < 0.0 {
                        edges[1 - end] = sight;
                    }
                    let cone = Cone { left: edges[LEFT], right: edges[RIGHT] };
                    self.offer_beam(gate, Beam { cone, root: index, gate: exit, step }, quest);
                }
            }
        }
    }

    /// Carries a beam on from polygon to polygon, and queues its parts where it splits.
    fn follow(&mut self, atlas: &Atlas, mut beam: Beam, quest: &mut impl Quest) {
        let (root, apex) = (beam.root, self.roots[beam.root as usize].at);
        loop {
            let (entry, Cone { left, right }) = (&atlas[beam.gate], beam.cone);
            let step = self.step_into(entry.polygon, beam.step);
            quest.see(self, entry.polygon, root, &beam.cone, step);

            let (left_slack, right_slack) = (cone::slack(left, self.tolerance), cone::slack(right, self.tolerance));
            let (mut last, mut has_split) = (None::<Beam>, false);
            for exit in entry.exits.clone() {
                let gate = &atlas[exit];
                if (exit == entry.back) | gate.is_closed {
                    continue;
                }
                let ends = Cone::through(apex, gate.ends);
                let (within_right, within_left) = (cone::cross(right, ends.left), cone::cross(ends.right, left));
                if (within_right < -right_slack) | (within_left < -left_slack) {
                    continue;
                }
                let (past_left, past_right) = (cone::cross(left, ends.left), cone::cross(ends.right, right));
                // An end that is hidden behind the cone's other edge is left to the corner that hides it. Its shadow
                // from here would not meet what that corner sees.
                if past_left <= left_slack && within_right >= 0.0 {
                    self.offer_corner(gate, exit, LEFT, root, step, quest);
                }
                if past_right <= right_slack && within_left >= 0.0 {
                    self.offer_corner(gate, exit, RIGHT, root, step, quest);
                }
                let cone = Cone {
                    left: if past_left > 0.0 { left } else { ends.left },
                    right: if past_right > 0.0 { right } else { ends.right },
                };
                let is_narrowed = (past_left > 0.0 || within_right > 0.0) && (past_right > 0.0 || within_left > 0.0);
                if is_narrowed
                    && cone.has_width()
                    && ((ends.has_width() && !entry.is_warped) || self.leads_on(root, step, gate, &ends))
                    && let Some(other) = last.replace(Beam { cone, root, gate: exit, step })
                {
                    self.offer_beam(&atlas[other.gate], other, quest);
                    has_split = true;
                }
            }
            match last {
                Some(only) if !has_split => beam = only,
                Some(last) => return self.offer_beam(&atlas[last.gate], last, quest),
                None => return,
            }
        }
    }

    /// Whether a gate takes a root's trail forward. Among slivers, rounding can show a beam a gate that is behind its
    /// root, or one that it has passed.
    #[cold]
    fn leads_on(&self, root: u32, last: u32, gate: &Gate, ends: &Cone) -> bool {
        let (first, from) = (self.roots[root as usize].step, self.steps[last as usize].polygon);
        let before = |step: &Step| (step.previous != first).then(|| self.steps[step.previous as usize]);
        let is_the_same =
            |step: Step| step.polygon == gate.polygon && before(&step).is_some_and(|it| it.polygon == from);
        (ends.has_width() || ends.is_underfoot(self.tolerance))
            && !iter::successors(Some(self.steps[last as usize]), before).any(is_the_same)
    }

    #[inline]
    fn step_into(&mut self, polygon: u32, previous: u32) -> u32 {
        self.steps.push(Step { polygon, previous });
        self.steps.len() as u32 - 1
    }

    #[inline]
    fn offer_beam(&mut self, gate: &Gate, beam: Beam, quest: &impl Quest) {
        if beam.cone.has_width() {
            let root = &self.roots[beam.root as usize];
            let rest = quest.goal().map_or(0.0, |goal| beam.cone.way_to(root.at, gate.ends, goal));
            self.enqueue(root.cost + rest * quest.least_rate(), self.beams.len() as u32);
            self.beams.push(beam);
        }
    }

    /// Offers an end of a gate, which a root sees, if it hides any ground from that root.
    #[inline(always)]
    fn offer_corner(&mut self, gate: &Gate, index: u32, end: usize, parent: u32, step: u32, quest: &impl Quest) {
        let (at, from) = (cone::spot(gate.ends[end]), &self.roots[parent as usize]);
        let sight = at - from.at;
        if cone::casts_shadow(end, sight, cone::spot(gate.walls[end]) - at, self.tolerance) {
            let kind = RootKind::Corner { gate: index, end: end as u8 };
            let root = Root { at, cost: from.cost + cone::length(sight), parent, step, kind };
            self.offer_root(self.leap_count + gate.corners[end], root, quest);
        }
    }

    /// Queues a root, unless its corner or its leap has one that is as cheap.
    #[inline]
    pub(crate) fn offer_root(&mut self, claim: u32, root: Root, quest: &impl Quest) {
        let (claim, index) = (&mut self.claims[claim as usize], self.roots.len() as u32);
        if claim.wave != self.wave || root.cost < claim.cost {
            *claim = Claim { wave: self.wave, root: index, cost: root.cost };
            self.roots.push(root);
            let rest = quest.goal().map_or(0.0, |goal| cone::length(goal - root.at));
            self.enqueue(root.cost + rest * quest.least_rate(), index | IS_ROOT);
        }
    }

    #[inline]
    fn enqueue(&mut self, estimate: f64, item: u32) {
        // A beam that rounding leaves with no estimate goes first, and is not lost.
        let estimate = if estimate.is_finite() { estimate as f32 } else { 0.0 };
        self.queue.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(item)));
    }
}
