//! Which tops of spans join which, and which of them are far enough from walls and ledges to stand on.

use std::collections::VecDeque;

use super::Rules;
use super::heightfield::{Heightfield, NONE, Span, greater, lesser};
use super::window::{EAST, SOUTH, STEPS, Window, opposite};

/// From a floor to the nearest blocked cell, in cells.
#[derive(Clone, Copy, PartialEq)]
struct Offset([i8; 2]);

impl Offset {
    /// Nothing blocked is within the agent's clearance.
    const CLEAR: Self = Self([i8::MAX; 2]);
    const BLOCKED: Self = Self([0; 2]);

    fn toward(direction: usize) -> Self {
        Self(STEPS[direction].map(|step| step as i8))
    }

    /// The offset to the same cell from the neighbour in a direction.
    fn after_step(self, direction: usize) -> Self {
        Self([0, 1].map(|axis| self.0[axis] - STEPS[direction][axis] as i8))
    }

    fn length_squared(self) -> i32 {
        let [x, z] = self.0.map(i32::from);
        x * x + z * z
    }
}

/// A floor has the index of its span.
#[derive(Default)]
pub(super) struct Floors {
    /// The floor that can be stepped to in each direction. Links always go both ways.
    links: Vec<[u32; 4]>,
    nearest_block: Vec<Offset>,
    frontier: VecDeque<u32>,
}

impl Floors {
    pub(super) fn find(&mut self, heightfield: &Heightfield, window: &Window, rules: &Rules) {
        self.links.clear();
        self.links.resize(heightfield.spans.len(), [NONE; 4]);
        self.nearest_block.clear();
        self.nearest_block.resize(heightfield.spans.len(), Offset::BLOCKED);

        let clearance_squared = (rules.clearance * rules.clearance).ceil() as i32;
        for z in 1..window.depth - 1 {
            for cell in window.index([1, z])..window.index([window.width - 1, z]) {
                for (floor, span) in heightfield.column(cell) {
                    if !span.is_floor(rules) {
                        continue;
                    }
                    // North and west were linked when those cells had their turn.
                    for direction in [SOUTH, EAST] {
                        if let Some(other) = step_from(span, window.beside(cell, direction), heightfield, rules) {
                            self.links[floor as usize][direction] = other;
                            self.links[other as usize][opposite(direction)] = floor;
                        }
                    }
                    self.nearest_block[floor as usize] = Offset::CLEAR;
                    if self.links[floor as usize].contains(&NONE) {
                        self.mark_rim(floor, cell, heightfield, window, rules, clearance_squared);
                    }
                }
            }
        }
        self.erode(clearance_squared);
    }

    #[inline]
    pub(super) fn link(&self, floor: u32, direction: usize) -> u32 {
        self.links[floor as usize][direction]
    }

    /// Whether the agent's centre may be on a floor. False for [`NONE`].
    #[inline]
    pub(super) fn has_room(&self, floor: u32) -> bool {
        self.nearest_block.get(floor as usize) == Some(&Offset::CLEAR)
    }

    /// A wall is somewhere in the next cell, but a ledge is somewhere in this one, which the floor only partly covers.
    fn mark_rim(&mut self, floor: u32, cell: usize, field: &Heightfield, window: &Window, rules: &Rules, limit: i32) {
        let feet = field.spans[floor as usize].high;
        let is_in_the_way =
            |(_, span): (u32, &Span)| span.high >= feet - rules.step && span.low < feet + rules.headroom;
        for direction in 0..4 {
            if self.link(floor, direction) == NONE {
                let is_wall = field.column(window.beside(cell, direction)).any(is_in_the_way);
                self.offer(floor, if is_wall { Offset::toward(direction) } else { Offset::BLOCKED }, limit);
            }
        }
    }

    /// Spreads each offset along the links while it is shorter than the clearance. Only floors near a rim are
    /// touched, and distances are Euclidean (Danielsson, 1980), so corners come out round.
    fn erode(&mut self, limit: i32) {
        while let Some(floor) = self.frontier.pop_front() {
            let offset = self.nearest_block[floor as usize];
            for (direction, other) in self.links[floor as usize].into_iter().enumerate() {
                if other != NONE {
                    self.offer(other, offset.after_step(direction), limit);
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, floor: u32, offset: Offset, limit: i32) {
        let nearest = &mut self.nearest_block[floor as usize];
        if offset.length_squared() < limit.min(nearest.length_squared()) {
            *nearest = offset;
            self.frontier.push_back(floor);
        }
    }
}

/// The floor in a cell that is within a step of a span, with room for the agent to pass. There is at most one, since
/// a step is less than the agent's height.
#[inline]
fn step_from(span: &Span, cell: usize, heightfield: &Heightfield, rules: &Rules) -> Option<u32> {
    let joins = |other: &Span| {
        let ceiling = lesser(heightfield.ceiling(span), heightfield.ceiling(other));
        ceiling - greater(span.high, other.high) >= rules.headroom
    };
    heightfield
        .column(cell)
        .find(|(_, other)| (other.high - span.high).abs() <= rules.step && other.is_floor(rules) && joins(other))
        .map(|(floor, _)| floor)
}
