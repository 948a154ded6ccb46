//! What a search found. Where its string catches on a corner that stands in open ground, the route is moved to the
//! other side of that corner, so only walls bend a path.

use crate::mesh::{Gates, NavMesh};
use crate::plan::{self, Point};
use crate::query::funnel::{Bend, STRING_SLACK, next_bend};

/// The most moves for each gate of the route as it was found. Each move shortens the path, so this only stops rounding
/// from going round in circles.
const MAX_MOVES_PER_GATE: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// The gates to pass, in order.
    pub gates: Vec<u32>,
    /// Those of the taut string through them.
    pub bends: Vec<Bend>,
    rest: Vec<u32>,
}

impl Route {
    pub(super) fn make_room(&mut self, gates: usize) {
        self.gates.reserve(gates);
        self.bends.reserve(gates);
        self.rest.reserve(gates);
    }

    /// Makes it the shortest way between its ends that passes each obstacle on the same side.
    pub(super) fn tighten(&mut self, navmesh: &NavMesh, ends: [Point; 2]) {
        let gates = &navmesh.gates;
        let mut moves_left = MAX_MOVES_PER_GATE * self.gates.len();
        loop {
            self.drop_needless_bends(gates, ends, STRING_SLACK * navmesh.tolerance);
            match self.bends.iter().find(|bend| gates.is_free(self.gates[bend.portal], bend.end)) {
                Some(&caught) if moves_left > 0 => self.pass_other_side(gates, caught),
                _ => return,
            }
            self.pull(navmesh, ends);
            moves_left -= 1;
        }
    }

    /// Finds the bends of the string through the gates.
    pub(super) fn pull(&mut self, navmesh: &NavMesh, [start, goal]: [Point; 2]) {
        let gates = &navmesh.gates;
        self.bends.clear();
        let (mut apex, mut first) = (start, 0);
        let ends = |index: usize| (index, self.gates.get(index).map_or([goal; 2], |&gate| gates[gate].ends));
        while let Some(bend) = next_bend(apex, (first..self.gates.len() + 1).map(ends), navmesh.tolerance) {
            self.bends.push(bend);
            (apex, first) = (bend.at, bend.portal + 1);
        }
    }

    /// Swaps the gates that circle a bend's corner for those that circle it the other way.
    pub(super) fn pass_other_side(&mut self, gates: &Gates, bend: Bend) {
        let route = &mut self.gates;
        let touches = |gate: &&u32| gates[**gate].ends[bend.end] == bend.at;
        let first = bend.portal - route[..bend.portal].iter().rev().take_while(touches).count();
        let end = bend.portal + route[bend.portal..].iter().take_while(touches).count();

        let (entry, destination) = (gates[route[first]].back, gates[route[end - 1]].polygon);
        self.rest.clear();
        if gates[entry].polygon != destination {
            for gate in gates.round(entry, 1 - bend.end).skip(1) {
                self.rest.push(gate);
                if gates[gate].polygon == destination {
                    break;
                }
            }
        }
        self.rest.extend(&route[end..]);
        route.truncate(first);
        for &gate in &self.rest {
            if route.pop_if(|last| gates[*last].back == gate).is_none() {
                route.push(gate);
            }
        }
    }

    /// Drops the bends that the string only brushes, and those at which it turns back along a gate that it runs in.
    fn drop_needless_bends(&mut self, gates: &Gates, [start, goal]: [Point; 2], slack: f32) {
        let (mut before, mut first_passed, mut kept) = (start, 0, 0);
        for index in 0..self.bends.len() {
            let (bend, after) = (self.bends[index], self.bends.get(index + 1).map_or(goal, |next| next.at));
            let is_brushed = |passed: &Bend| plan::is_on_segment(passed.at, [before, after], slack);
            let is_overshot = || {
                let stretches = [[before, bend.at], gates[self.gates[bend.portal]].ends];
                stretches.iter().all(|&stretch| plan::is_on_segment(after, stretch, 2.0 * slack))
            };
            if self.bends[first_passed..=index].iter().rev().all(is_brushed) {
                continue;
            }
            if !is_overshot() {
                self.bends[kept] = bend;
                (before, kept) = (bend.at, kept + 1);
            }
            first_passed = index + 1;
        }
        self.bends.truncate(kept);
    }
}
