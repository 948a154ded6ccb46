//! Five of the searches are one loop, and differ only in which node of the frontier they take next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use throng_math::Rng;

use super::{Graph, GraphError, random_trace, usable_edges};

/// How to look for a route, from the dullest way to the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Heads for the goal, and follows whatever is in the way with a hand chosen at random. The route is all that it
    /// walked. It remembers nothing, and is the only one that may miss a goal that can be reached.
    RandomTrace,
    /// Goes on from the node that it found last. Its routes wander.
    DepthFirst,
    /// Goes on from the node that it found first. Its route has the fewest edges.
    BreadthFirst,
    /// Dijkstra's: goes on from the node that is cheapest to reach. Its route is the cheapest.
    LowestCostFirst,
    /// Goes on from the node that seems nearest to the goal. It is quick in the open, and walks into every bay.
    GreedyBestFirst,
    /// Goes on from the node with the least sum of those two. Its route is the cheapest.
    #[default]
    AStar,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[
        Self::RandomTrace,
        Self::DepthFirst,
        Self::BreadthFirst,
        Self::LowestCostFirst,
        Self::GreedyBestFirst,
        Self::AStar,
    ];
}

/// The nodes from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route<Node> {
    nodes: Vec<Node>,
    cost: f32,
    is_partial: bool,
}

impl<Node> Route<Node> {
    /// An empty route, for a search to fill.
    pub fn new() -> Self {
        Self { nodes: Vec::new(), cost: 0.0, is_partial: false }
    }

    /// Its nodes, the start first.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The sum of its edges' costs.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Whether the goal was not reached. The route then ends at the visited node that seemed nearest to it.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }
}

impl<Node> Default for Route<Node> {
    fn default() -> Self {
        Self::new()
    }
}

/// Scratch space for searches of any [`Graph`]. Keep it and reuse it, and nothing allocates once it is warm.
#[derive(Clone, Debug, Default)]
pub struct GraphSearch {
    marks: Vec<Mark>,
    /// The nodes whose marks the next search must wipe.
    touched: Vec<usize>,
    frontier: BinaryHeap<Reverse<(u64, u32)>>,
    visited: Vec<usize>,
    seed: u64,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    /// An `f32` would lose the difference between two long routes.
    cost: f64,
    parent: u32,
    is_closed: bool,
}

const UNSEEN: Mark = Mark { cost: f64::INFINITY, parent: 0, is_closed: false };

/// A node is searched again only for a saving of more than this share, which rounding can't make.
const REOPEN_SAVING: f64 = 1e-9;

impl GraphSearch {
    /// Empty scratch space.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed of [`Strategy::RandomTrace`]. One seed always gives the same route between two nodes.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Fills `route` with a way from one node to another. After an error it is empty.
    pub fn find<G: Graph>(
        &mut self,
        graph: &G,
        strategy: Strategy,
        start: G::Node,
        goal: G::Node,
        route: &mut Route<G::Node>,
    ) -> Result<(), GraphError> {
        route.nodes.clear();
        (route.cost, route.is_partial) = (0.0, false);
        self.visited.clear();
        let start = graph.index_of(start).ok_or(GraphError::NoSuchNode("start"))?;
        let goal = graph.index_of(goal).ok_or(GraphError::NoSuchNode("goal"))?;

        let end = if strategy == Strategy::RandomTrace {
            let mut rng = Rng::stream(self.seed, start as u64);
            let (nearest, cost) = random_trace::walk(graph, start, goal, &mut rng, &mut self.visited);
            route.nodes.extend(self.visited[..=nearest].iter().map(|&index| graph.node_at(index)));
            route.cost = cost;
            self.visited[nearest]
        } else {
            self.explore(graph, strategy, start, Some(goal));
            let end = self.nearest_visited(graph, goal);
            let back = std::iter::successors(Some(end), |&index| (index != start).then(|| self.parent(index)));
            route.nodes.extend(back.map(|index| graph.node_at(index)));
            route.nodes.reverse();
            route.cost = self.marks[end].cost as f32;
            end
        };
        route.is_partial = end != goal;
        Ok(())
    }

    /// The indices of the nodes that the last search went on from, in order. Their number is the work that it did.
    pub fn visited(&self) -> &[usize] {
        &self.visited
    }

    pub(super) fn parent(&self, index: usize) -> usize {
        self.marks[index].parent as usize
    }

    /// Visits nodes until the goal is among them or there are no more.
    pub(super) fn explore(&mut self, graph: &impl Graph, strategy: Strategy, start: usize, goal: Option<usize>) {
        self.begin(graph.node_count(), start);
        let estimate = |index| goal.map_or(0.0, |goal| f64::from(graph.estimate(index, goal).max(0.0)));
        let mut found = 0_u64;
        while let Some(Reverse((_, index))) = self.frontier.pop() {
            let from = index as usize;
            if std::mem::replace(&mut self.marks[from].is_closed, true) {
                continue;
            }
            self.visited.push(from);
            if Some(from) == goal {
                return;
            }
            let so_far = self.marks[from].cost;
            usable_edges(graph, from, |to, step| {
                let (cost, known) = (so_far + f64::from(step), self.marks[to]);
                let is_new = known.cost == f64::INFINITY;
                // The bits of numbers that aren't negative are in the same order as the numbers.
                let rank = match strategy {
                    Strategy::DepthFirst if !known.is_closed => u64::MAX - found,
                    Strategy::BreadthFirst if is_new => found,
                    Strategy::GreedyBestFirst if is_new => estimate(to).to_bits(),
                    Strategy::LowestCostFirst if cost < known.cost => cost.to_bits(),
                    Strategy::AStar if cost < known.cost * (1.0 - REOPEN_SAVING) => (cost + estimate(to)).to_bits(),
                    _ => return,
                };
                if is_new {
                    self.touched.push(to);
                }
                self.marks[to] = Mark { cost, parent: index, is_closed: false };
                self.frontier.push(Reverse((rank, to as u32)));
                found += 1;
            });
        }
    }

    fn begin(&mut self, node_count: usize, start: usize) {
        self.touched.drain(..).for_each(|index| self.marks[index] = UNSEEN);
        self.marks.resize(node_count.max(self.marks.len()), UNSEEN);
        self.frontier.clear();
        self.visited.clear();
        self.marks[start].cost = 0.0;
        self.touched.push(start);
        self.frontier.push(Reverse((0, start as u32)));
    }

    fn nearest_visited(&self, graph: &impl Graph, goal: usize) -> usize {
        if self.marks[goal].is_closed {
            return goal;
        }
        let place = graph.position(goal);
        let gaps = self.visited.iter().map(|&index| ((graph.position(index) - place).norm_squared(), index));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(goal, |(_, index)| index)
    }
}
