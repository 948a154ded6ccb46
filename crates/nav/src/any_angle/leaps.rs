//! A navmesh's links, by the polygon in which a wave meets them.

use super::cone::{self, Cone};
use super::front::{Front, Quest, Root, RootKind};
use crate::{Leap, Location, NavMesh, plan};

/// Which way a wave takes a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Travel {
    /// It spreads from a start.
    Forward,
    /// It spreads from a goal.
    Backward,
}

#[derive(Clone, Debug)]
pub(crate) struct Leaps {
    pub all: Vec<Leap>,
    /// Where each polygon's leaps start, and where the last one's end.
    firsts: Vec<u32>,
    travel: Travel,
    tolerance: f64,
}

impl Leaps {
    pub(super) fn new(navmesh: &NavMesh, travel: Travel) -> Self {
        let mut all: Vec<Leap> = navmesh.polygons().flat_map(|polygon| navmesh.links_from(polygon)).collect();
        let met_in = |leap: &Leap| travel.ends(leap)[0].polygon.index;
        all.sort_by_key(met_in);
        let first_of = |polygon: u32| all.partition_point(|leap| met_in(leap) < polygon) as u32;
        let firsts = (0..=navmesh.polygons.len() as u32).map(first_of).collect();
        Self { all, firsts, travel, tolerance: navmesh.tolerance.into() }
    }

    #[inline]
    pub(super) fn are_in(&self, polygon: u32) -> bool {
        self.firsts[polygon as usize] != self.firsts[polygon as usize + 1]
    }

    /// The least that a metre costs, seen from above. It is under 1 where a link is a teleporter.
    pub(super) fn least_rate(&self) -> f64 {
        let span = |leap: &Leap| plan::distance(plan::flatten(leap.from.position), plan::flatten(leap.to.position));
        self.all.iter().map(|leap| leap.cost / span(leap)).fold(1.0, f32::min).into()
    }

    /// Offers the far end of each leap in a polygon that a root sees.
    #[inline]
    pub(crate) fn offer(
        &self,
        front: &mut Front,
        polygon: u32,
        parent: u32,
        cone: &Cone,
        step: u32,
        quest: &impl Quest,
    ) {
        for index in self.firsts[polygon as usize]..self.firsts[polygon as usize + 1] {
            let (leap, from) = (&self.all[index as usize], front.roots[parent as usize]);
            let [near, far] = self.travel.ends(leap);
            let offset = cone::spot(plan::flatten(near.position)) - from.at;
            if cone.holds(offset, self.tolerance) {
                let (at, cost) = (cone::spot(plan::flatten(far.position)), cone::length(offset) + f64::from(leap.cost));
                let kind = RootKind::Landing { polygon: far.polygon.index, leap: index };
                front.offer_root(index, Root { at, cost: from.cost + cost, parent, step, kind }, quest);
            }
        }
    }
}

impl Travel {
    /// The end at which a wave meets a leap, and the one from which it spreads on.
    fn ends(self, leap: &Leap) -> [Location; 2] {
        if self == Self::Forward { [leap.from, leap.to] } else { [leap.to, leap.from] }
    }
}
