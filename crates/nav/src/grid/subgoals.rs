//! The simple subgoal graph of Uras, Koenig and Hernández (2013).
//!
//! A subgoal is a cell diagonally off an obstacle's corner. Some shortest path between any two cells passes from
//! subgoal to subgoal with nothing in the way of any leg, so a search need visit no other cell.

use super::moves::{DIAGONALS, STRAIGHTS, steps_between};
use super::path::heading;
use super::{Cell, Grid};

/// The costs of a straight and a diagonal step. Whole numbers make equal lengths tie exactly, and the ratio of these
/// is √2 to two parts in a million.
const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;

/// What a square holds if it is not a subgoal.
const BLOCKED: u32 = u32::MAX;
const PLAIN: u32 = u32::MAX - 1;

/// The cost from one cell to another with nothing in the way.
#[inline]
pub(super) fn octile(from: Cell, to: Cell) -> u32 {
    let (straight, diagonal) = steps_between(from, to);
    straight * STRAIGHT + diagonal * DIAGONAL
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: u32,
    pub cost: u32,
}

#[derive(Clone, Copy)]
struct Square {
    /// [`BLOCKED`], [`PLAIN`] or a subgoal's number.
    holds: u32,
    /// How many plain squares follow it in each straight direction.
    runs: [u16; 4],
}

#[derive(Clone)]
pub(super) struct Subgoals {
    pub cells: Vec<Cell>,
    /// The grid with a blocked border, so that no scan leaves it.
    squares: Vec<Square>,
    stride: isize,
    /// Where each subgoal's links begin, and where the last one's end.
    first_links: Vec<usize>,
    links: Vec<Link>,
}

impl Subgoals {
    pub(super) fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let squares = vec![Square { holds: BLOCKED, runs: [0; 4] }; stride * (grid.height() + 2)];
        let mut graph =
            Self { cells: Vec::new(), squares, stride: stride as isize, first_links: vec![0], links: Vec::new() };
        graph.place(grid);
        graph.measure_runs();
        let mut links = Vec::new();
        for index in 0..graph.cells.len() {
            graph.for_each_in_reach(graph.cells[index], |link| links.push(link));
            graph.first_links.push(links.len());
        }
        Self { links, ..graph }
    }

    fn place(&mut self, grid: &Grid) {
        for cell in grid.cells().filter(|&cell| grid.is_open(cell)) {
            let is_open = |step| grid.is_open(cell.offset(step));
            let is_off_corner = |[x, z]: [i32; 2]| !is_open([x, z]) && is_open([x, 0]) && is_open([0, z]);
            let at = self.square_of(cell) as usize;
            self.squares[at].holds = PLAIN;
            if DIAGONALS.into_iter().any(is_off_corner) {
                self.squares[at].holds = self.cells.len() as u32;
                self.cells.push(cell);
            }
        }
    }

    fn measure_runs(&mut self) {
        let count = self.squares.len();
        for (way, step) in STRAIGHTS.into_iter().enumerate() {
            let step = self.distance_of(step);
            // Each square is measured after the one that follows it.
            for at in (0..count).map(|index| if step > 0 { count - 1 - index } else { index }) {
                if self.squares[at].holds != BLOCKED {
                    let next = self.squares[at.wrapping_add_signed(step)];
                    self.squares[at].runs[way] = if next.holds == PLAIN { next.runs[way] + 1 } else { 0 };
                }
            }
        }
    }

    #[inline]
    pub(super) fn links(&self, subgoal: u32) -> &[Link] {
        &self.links[self.first_links[subgoal as usize]..self.first_links[subgoal as usize + 1]]
    }

    /// Tells `visit` the ways onto the graph from an open cell.
    pub(super) fn for_each_entry(&self, cell: Cell, mut visit: impl FnMut(Link)) {
        match self.holds(self.square_of(cell)) {
            PLAIN => self.for_each_in_reach(cell, visit),
            subgoal => visit(Link { to: subgoal, cost: 0 }),
        }
    }

    /// Finds the subgoals that have only plain cells between them and a cell, in whichever order the steps are taken.
    fn for_each_in_reach(&self, from: Cell, mut visit: impl FnMut(Link)) {
        let origin = self.square_of(from);
        let mut arrive = |at: isize| {
            let to = self.holds(at);
            if to < PLAIN {
                visit(Link { to, cost: octile(from, self.cells[to as usize]) });
            }
        };
        let run = |at: isize, way: usize| self.squares[at as usize].runs[way] as isize;
        let steps = STRAIGHTS.map(|step| self.distance_of(step));
        for way in 0..4 {
            arrive(origin + (run(origin, way) + 1) * steps[way]);

            // Up the diagonal, looking along both straight ways, and never further than the last look got.
            let mut looks = [way, (way + 1) % 4].map(|way| (way, run(origin, way)));
            let (mut at, sides) = (origin, looks.map(|(way, _)| steps[way]));
            while self.can_step(at, sides) {
                at += sides[0] + sides[1];
                if self.holds(at) != PLAIN {
                    arrive(at);
                    break;
                }
                for (way, limit) in &mut looks {
                    if run(at, *way) < *limit {
                        *limit = run(at, *way);
                        arrive(at + (*limit + 1) * steps[*way]);
                    }
                }
            }
        }
    }

    /// Whether a diagonal run and then a straight one lead from an open cell to another.
    pub(super) fn is_direct(&self, mut from: Cell, to: Cell) -> bool {
        while from != to {
            let [across, down] = heading(from, to);
            if !self.can_step(self.square_of(from), [across as isize, self.distance_of([0, down])]) {
                return false;
            }
            from = from.offset([across, down]);
        }
        true
    }

    /// Whether the step that is the sum of two others cuts no corner and ends in the open.
    #[inline]
    fn can_step(&self, at: isize, [a, b]: [isize; 2]) -> bool {
        self.holds(at + a) != BLOCKED && self.holds(at + b) != BLOCKED && self.holds(at + a + b) != BLOCKED
    }

    #[inline]
    fn holds(&self, at: isize) -> u32 {
        self.squares[at as usize].holds
    }

    #[inline]
    fn square_of(&self, cell: Cell) -> isize {
        self.distance_of([cell.column + 1, cell.row + 1])
    }

    /// How far through the squares a step goes.
    #[inline]
    fn distance_of(&self, [across, down]: [i32; 2]) -> isize {
        down as isize * self.stride + across as isize
    }
}
