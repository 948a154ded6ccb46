//! Finds the sides that a search can ignore. Where a face is the only way into some part of the mesh, that part is
//! worth entering only if the goal is in it. Such parts are subtrees of a depth-first walk (Hopcroft and Tarjan, 1973),
//! so each is one range of the order in which faces were reached.
//!
//! A side that is the only way into such a part is a strait.
//!
//! Carving only takes ways away, so all this stays true of a carved mesh, but for one thing: the way from one piece of
//! a face to another may lead through any of its sides.

use std::iter;
use std::ops::Range;

use super::Base;
use crate::mesh::WALL;
use crate::plan::Point;

const UNSEEN: u32 = u32::MAX;

/// A range of places in the walk's order. It wraps round, so it can also be everything outside a subtree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Served {
    first: u32,
    count: u32,
}

impl Served {
    pub(crate) const ALL: Self = Self { first: 0, count: u32::MAX };

    fn complement(self) -> Self {
        Self { first: self.first.wrapping_add(self.count), count: self.count.wrapping_neg() }
    }

    #[inline]
    pub(crate) fn contains(self, place: u32) -> bool {
        place.wrapping_sub(self.first) < self.count
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Strait {
    pub ends: [Point; 2],
    /// The places on its far side.
    pub beyond: Served,
    /// The place of the face before it, on the walk's way in.
    entrance: u32,
}

#[derive(Clone, Default)]
pub(crate) struct DeadEnds {
    /// Each face's place in the order.
    pub order: Vec<u32>,
    /// For each side, the places that it may be on the way to.
    pub served: Vec<Served>,
    /// For each place, the last strait on the walk's way to it.
    straits: Vec<Option<Strait>>,
}

/// A way from one face to another.
#[derive(Clone, Copy)]
struct Way {
    to: u32,
    /// `None` for a link.
    side: Option<u32>,
}

/// A face that the walk has entered and not yet left.
struct Visit {
    ways: Range<usize>,
    explored: usize,
    place: u32,
    /// The earliest place that a way leads to from this face or its subtree.
    earliest: u32,
}

impl DeadEnds {
    /// `linked` gives the faces that links join to a face, whichever way they go.
    pub(crate) fn new<Linked: Iterator<Item = u32>>(base: &Base, linked: impl Fn(u32) -> Linked) -> Self {
        let count = base.faces.len();
        let (mut ways, mut firsts) = (Vec::new(), vec![0]);
        for (face, number) in base.faces.iter().zip(0..) {
            let sides = face.sides.clone().map(|side| Way { to: base.sides[side as usize].neighbor, side: Some(side) });
            ways.extend(sides.filter(|way| way.to != WALL).chain(linked(number).map(|to| Way { to, side: None })));
            firsts.push(ways.len());
        }
        let mut found = Self {
            order: vec![UNSEEN; count],
            served: vec![Served::ALL; base.sides.len()],
            straits: vec![None; count],
        };
        let parents = found.walk(base, &ways, &firsts);
        for (place, parent) in parents.into_iter().enumerate() {
            found.straits[place] = found.straits[place].or(found.straits[parent as usize]);
        }
        found
    }

    /// Returns the parent of each place.
    fn walk(&mut self, base: &Base, ways: &[Way], firsts: &[usize]) -> Vec<u32> {
        let (mut parents, mut trail) = (Vec::with_capacity(self.order.len()), Vec::<Visit>::new());
        for root in 0..self.order.len() {
            let mut next = Some(root);
            while next.is_some() || !trail.is_empty() {
                if let Some(face) = next.take().filter(|&face| self.order[face] == UNSEEN) {
                    let place = parents.len() as u32;
                    self.order[face] = place;
                    parents.push(trail.last().map_or(place, |parent| parent.place));
                    trail.push(Visit { ways: firsts[face]..firsts[face + 1], explored: 0, place, earliest: place });
                }
                let Some(visit) = trail.last_mut() else { break };
                if let Some(way) = ways[visit.ways.clone()].get(visit.explored) {
                    visit.explored += 1;
                    visit.earliest = visit.earliest.min(self.order[way.to as usize]);
                    next = Some(way.to as usize);
                } else if let Some(child) = trail.pop()
                    && let Some(parent) = trail.last_mut()
                {
                    parent.earliest = parent.earliest.min(child.earliest);
                    if child.earliest >= parent.place {
                        let subtree = Served { first: child.place, count: parents.len() as u32 - child.place };
                        self.fence_off(base, parent.place, &ways[parent.ways.clone()], subtree);
                    }
                }
            }
        }
        parents
    }

    /// Marks the sides between a subtree and the face that is the only way into it.
    fn fence_off(&mut self, base: &Base, entrance: u32, ways: &[Way], subtree: Served) {
        let mut ways_in = ways.iter().filter(|way| subtree.contains(self.order[way.to as usize]));
        for side in ways_in.clone().filter_map(|way| way.side) {
            self.served[side as usize] = subtree;
        }
        // With two ways, out by one and in by the other may be a short cut.
        if let (Some(&Way { to, side: Some(side) }), None) = (ways_in.next(), ways_in.next()) {
            let back = base.faces[to as usize].sides.start + base.twins[side as usize];
            self.served[back as usize] = subtree.complement();
            let side = base.sides[side as usize];
            self.straits[subtree.first as usize] =
                Some(Strait { ends: [side.end, side.start], beyond: subtree, entrance });
        }
    }

    /// The straits that every way from one place to another has to pass, in no order.
    pub(crate) fn straits_between(&self, from: u32, to: u32) -> impl Iterator<Item = Strait> {
        let outward = |strait: Strait| Strait { beyond: strait.beyond.complement(), ..strait };
        self.straits_into(from, to).map(outward).chain(self.straits_into(to, from))
    }

    /// The straits into the subtrees that hold one place and not another.
    fn straits_into(&self, inside: u32, outside: u32) -> impl Iterator<Item = Strait> {
        iter::successors(self.straits[inside as usize], |strait| self.straits[strait.entrance as usize])
            .take_while(move |strait| !strait.beyond.contains(outside))
    }
}
