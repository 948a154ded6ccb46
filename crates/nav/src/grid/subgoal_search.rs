//! A* over the subgoal graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::landmarks::Landmarks;
use super::subgoals::{Link, Subgoals, octile};
use super::{Cell, GridPath};

const NONE: u32 = u32::MAX;

/// An entry of the frontier has the estimate of the whole path above this many bits, and the subgoal's number in them.
const SUBGOAL_BITS: u32 = 24;

#[derive(Clone, Copy, Debug)]
struct Mark {
    cost: u64,
    parent: u32,
    /// A lower bound on the cost from here to the goal, once `cost` is known.
    rest: u32,
    /// The cost straight to the goal, if that is in reach.
    exit: u32,
    is_closed: bool,
}

const UNSEEN: Mark = Mark { cost: u64::MAX, parent: NONE, rest: 0, exit: NONE, is_closed: false };

#[derive(Clone, Debug, Default)]
pub(super) struct SubgoalSearch {
    marks: Vec<Mark>,
    /// The subgoals whose marks the next search must wipe.
    touched: Vec<u32>,
    frontier: BinaryHeap<Reverse<u64>>,
    /// Subgoals that tie with the best estimate so far. They skip the heap, and the last found goes first.
    ties: Vec<u32>,
    entries: Vec<Link>,
}

impl SubgoalSearch {
    /// Adds a shortest path between two connected cells to an empty one.
    pub(super) fn find(&mut self, shortcuts: &(Subgoals, Landmarks), start: Cell, goal: Cell, path: &mut GridPath) {
        let (graph, landmarks) = shortcuts;
        path.push(start);
        if !graph.is_direct(start, goal) {
            // Searching backward leaves each subgoal's parent pointing forward.
            let mut subgoal = self.search(graph, landmarks, goal, start);
            while subgoal != NONE {
                path.push_diagonal_first(graph.cells[subgoal as usize]);
                subgoal = self.marks[subgoal as usize].parent;
            }
        }
        path.push_diagonal_first(goal);
    }

    /// Returns the last subgoal of a shortest path.
    fn search(&mut self, graph: &Subgoals, landmarks: &Landmarks, start: Cell, goal: Cell) -> u32 {
        self.wipe(graph.cells.len());
        let Self { marks, touched, frontier, ties, entries } = self;
        graph.for_each_entry(goal, |link| entries.push(link));
        for exit in entries.iter() {
            marks[exit.to as usize].exit = exit.cost;
            touched.push(exit.to);
        }
        let target = landmarks.through(entries);
        entries.clear();
        graph.for_each_entry(start, |link| entries.push(link));

        let (mut from, mut so_far, mut links) = (NONE, 0, &entries[..]);
        let (mut floor, mut best) = (0, (u64::MAX, NONE));
        loop {
            for link in links {
                let (mark, cost) = (&mut marks[link.to as usize], so_far + u64::from(link.cost));
                if cost >= mark.cost {
                    continue;
                }
                if mark.cost == UNSEEN.cost {
                    mark.rest = landmarks.of(link.to).bound(&target).max(octile(graph.cells[link.to as usize], goal));
                    touched.push(link.to);
                }
                (mark.cost, mark.parent) = (cost, from);
                if mark.exit != NONE {
                    best = best.min((cost + u64::from(mark.exit), link.to));
                }
                match cost + u64::from(mark.rest) {
                    whole if whole <= floor => ties.push(link.to),
                    whole => frontier.push(Reverse(whole << SUBGOAL_BITS | u64::from(link.to))),
                }
            }
            let mut take = || ties.pop().or_else(|| Some((frontier.pop()?.0 % (1 << SUBGOAL_BITS)) as u32));
            let next = std::iter::from_fn(&mut take).find(|&subgoal| !marks[subgoal as usize].is_closed);
            let Some(next) = next else { return best.1 };
            let mark = &mut marks[next as usize];
            floor = mark.cost + u64::from(mark.rest);
            if floor >= best.0 {
                return best.1;
            }
            mark.is_closed = true;
            (from, so_far, links) = (next, mark.cost, graph.links(next));
        }
    }

    fn wipe(&mut self, subgoal_count: usize) {
        self.touched.drain(..).for_each(|subgoal| self.marks[subgoal as usize] = UNSEEN);
        self.marks.resize(subgoal_count.max(self.marks.len()), UNSEEN);
        self.frontier.clear();
        self.ties.clear();
        self.entries.clear();
    }
}
