use std::collections::VecDeque;

use super::{Graph, usable_edges};

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Unseen,
    OnTrail,
    Finished,
}

enum Step {
    Enter(usize),
    Leave(usize),
}

/// Some nodes of which each has an edge to the next, and the last to the first; `None` if the graph is acyclic.
///
/// An edge that goes both ways is a cycle of two. For a way round that doesn't turn back, see [`find_circuit`].
pub fn find_cycle<G: Graph>(graph: &G) -> Option<Vec<G::Node>> {
    let mut progress = vec![Progress::Unseen; graph.node_count()];
    let mut steps: Vec<Step> = (0..graph.node_count()).rev().map(Step::Enter).collect();
    let mut trail = Vec::new();
    while let Some(step) = steps.pop() {
        match step {
            Step::Leave(index) => {
                progress[index] = Progress::Finished;
                trail.pop();
            }
            Step::Enter(index) => match progress[index] {
                Progress::Finished => {}
                Progress::OnTrail => {
                    let cycle = trail.into_iter().skip_while(|&earlier| earlier != index);
                    return Some(cycle.map(|index| graph.node_at(index)).collect());
                }
                Progress::Unseen => {
                    progress[index] = Progress::OnTrail;
                    trail.push(index);
                    steps.push(Step::Leave(index));
                    usable_edges(graph, index, |to, _| steps.push(Step::Enter(to)));
                }
            },
        }
    }
    None
}

/// The cycle through a node that has the fewest nodes but at least three, starting at that node: a round to patrol.
pub fn find_circuit<G: Graph>(graph: &G, through: G::Node) -> Option<Vec<G::Node>> {
    let home = graph.index_of(through)?;
    let mut firsts = Vec::new();
    usable_edges(graph, home, |to, _| firsts.extend((to != home).then_some(to)));
    let shortest = firsts.into_iter().filter_map(|first| way_home(graph, first, home)).min_by_key(Vec::len)?;
    Some([home].into_iter().chain(shortest.into_iter().rev()).map(|index| graph.node_at(index)).collect())
}

/// The nodes of the shortest way from `first` to `home` that is not one edge, backward and without `home`.
fn way_home(graph: &impl Graph, first: usize, home: usize) -> Option<Vec<usize>> {
    let mut parents = vec![None; graph.node_count()];
    let mut waiting = VecDeque::from([first]);
    while let Some(index) = waiting.pop_front() {
        let mut leads_home = false;
        usable_edges(graph, index, |to, _| {
            if to == home {
                leads_home = true;
            } else if to != first && parents[to].is_none() {
                parents[to] = Some(index);
                waiting.push_back(to);
            }
        });
        if leads_home && index != first {
            return Some(std::iter::successors(Some(index), |&index| parents[index]).collect());
        }
    }
    None
}
