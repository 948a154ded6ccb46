//! Tables with an entry for every pair of nodes. Each is asked with the graph that it was made from.

use throng_jobs::{Jobs, Scratch};

use super::{Graph, GraphError, GraphSearch, Strategy, usable_edges};

/// Which nodes can be reached from which: the transitive closure, at a bit for each pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reachability {
    node_count: usize,
    /// A row of bits for each start.
    words: Vec<u64>,
}

impl Reachability {
    /// The most nodes that a graph may have. The table then takes 128 MB.
    pub const MAX_NODES: usize = 32_768;

    /// Works out the closure of a graph.
    pub fn new(graph: &impl Graph) -> Result<Self, GraphError> {
        let node_count = count_within(graph, Self::MAX_NODES)?;
        let row_length = node_count.div_ceil(64);
        let mut words = vec![0_u64; node_count * row_length];
        let mut waiting = Vec::new();
        for start in 0..node_count {
            let (finished, row) = words.split_at_mut(start * row_length);
            waiting.push(start);
            while let Some(index) = waiting.pop() {
                if has(row, index) {
                    continue;
                }
                if index < start {
                    let known = &finished[index * row_length..][..row_length];
                    row.iter_mut().zip(known).for_each(|(word, known)| *word |= known);
                } else {
                    row[index / 64] |= 1 << (index % 64);
                    usable_edges(graph, index, |to, _| waiting.push(to));
                }
            }
        }
        Ok(Self { node_count, words })
    }

    /// Whether some route leads from one node to another. Every node reaches itself.
    pub fn reaches<G: Graph>(&self, graph: &G, from: G::Node, to: G::Node) -> bool {
        indices(graph, self.node_count, from, to)
            .is_some_and(|(from, to)| has(&self.words[from * self.node_count.div_ceil(64)..], to))
    }
}

fn has(row: &[u64], index: usize) -> bool {
    row[index / 64] >> (index % 64) & 1 == 1
}

/// The first step of the cheapest route between every pair of nodes, at two bytes a pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextHops {
    node_count: usize,
    /// A row for each start.
    hops: Vec<u16>,
}

const NO_HOP: u16 = u16::MAX;

impl NextHops {
    /// The most nodes that a graph may have. The table then takes 128 MB.
    pub const MAX_NODES: usize = 8_192;

    /// Runs Dijkstra's search from every node.
    pub fn new(graph: &(impl Graph + Sync), jobs: &Jobs) -> Result<Self, GraphError> {
        let node_count = count_within(graph, Self::MAX_NODES)?;
        let (starts, scratch) = (Vec::from_iter(0..node_count), Scratch::new());
        let rows = jobs.map(&starts, |&start| scratch.with(|search| first_steps(graph, start, search)));
        Ok(Self { node_count, hops: rows.concat() })
    }

    /// Where to go next. `None` at the goal, and where it can't be reached.
    pub fn next<G: Graph>(&self, graph: &G, from: G::Node, goal: G::Node) -> Option<G::Node> {
        let (from, goal) = indices(graph, self.node_count, from, goal)?;
        let hop = self.hops[from * self.node_count + goal];
        (hop != NO_HOP).then(|| graph.node_at(hop.into()))
    }
}

fn first_steps(graph: &impl Graph, start: usize, search: &mut GraphSearch) -> Vec<u16> {
    search.explore(graph, Strategy::LowestCostFirst, start, None);
    let mut row = vec![NO_HOP; graph.node_count()];
    for &index in &search.visited()[1..] {
        let parent = search.parent(index);
        row[index] = if parent == start { index as u16 } else { row[parent] };
    }
    row
}

fn count_within(graph: &impl Graph, limit: usize) -> Result<usize, GraphError> {
    let nodes = graph.node_count();
    if nodes <= limit { Ok(nodes) } else { Err(GraphError::TooLarge { nodes, limit }) }
}

/// The indices of two nodes, unless either is newer than a table of `count` nodes.
fn indices<G: Graph>(graph: &G, count: usize, from: G::Node, to: G::Node) -> Option<(usize, usize)> {
    let pair = graph.index_of(from).zip(graph.index_of(to));
    pair.filter(|&(from, to)| from.max(to) < count && count <= graph.node_count())
}
