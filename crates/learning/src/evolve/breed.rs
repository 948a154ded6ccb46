//! Growing, crossing and mutating trees. Each operator keeps to the types and the limits, so no child is thrown away.

use throng_math::Rng;

use super::Grammar;
use super::branch::Node;
use super::kind::MAX_CONSTANTS;
use super::population::Species;
use crate::draws;

/// The chance that a growing node is of a kind with children, where one fits. Most kinds are leaves, so without this
/// most trees would be one node.
const BRANCHING: f32 = 0.7;
/// The most nodes that a mutation grows beyond those that it replaces.
const SPROUT: usize = 6;

/// The room for a branch.
#[derive(Clone, Copy)]
struct Gap {
    wanted: usize,
    nodes: usize,
    depth: usize,
}

impl Species for Grammar {
    type Part = Node;

    fn random(&self, rng: &mut Rng) -> Vec<Node> {
        let (depth, mut tree) = (self.limits.max_depth, Vec::new());
        let least = self.smallest_of_type(self.root, depth);
        let nodes = least + draws::index(rng, self.limits.max_nodes - least + 1);
        self.grow(Gap { wanted: self.root, nodes, depth }, &mut tree, rng);
        self.measure(&mut tree);
        tree
    }

    /// The mother, with one branch replaced by one of the father's.
    fn cross(&self, mother: &[Node], father: &[Node], rng: &mut Rng) -> Vec<Node> {
        let (mut child, at) = (mother.to_vec(), draws::index(rng, mother.len()));
        if let Some(graft) = self.graft(father, self.gap(mother, at), rng) {
            self.replace(&mut child, at, graft);
        }
        child
    }

    /// At one node: changes a constant, changes the kind, hoists a branch from under it, or grows a new branch.
    fn mutate(&self, tree: &mut Vec<Node>, size: f32, rng: &mut Rng) {
        let at = draws::index(rng, tree.len());
        let (node, gap) = (tree[at], self.gap(tree, at));
        let constants = &self.kinds[node.kind].constants;
        let mut branch = Vec::new();
        match rng.below(4) {
            0 | 1 if !constants.is_empty() => {
                let place = draws::index(rng, constants.len());
                tree[at].constants[place] = constants[place].mutated(node.constants[place], size, rng);
                return;
            }
            1 => {
                let alike = (0..self.kinds.len()).filter(|&kind| self.signatures[kind] == self.signatures[node.kind]);
                branch.push(self.new_node(draws::one_of(rng, alike).unwrap_or(node.kind), rng));
                branch.extend(&branch_at(tree, at)[1..]);
            }
            2 => branch.extend(self.graft(&branch_at(tree, at)[1..], gap, rng).unwrap_or_default()),
            _ => {}
        }
        if branch.is_empty() {
            self.grow(Gap { nodes: gap.nodes.min(usize::from(node.size) + SPROUT), ..gap }, &mut branch, rng);
        }
        self.replace(tree, at, &branch);
    }

    fn part_cost(&self) -> f32 {
        self.limits.node_cost
    }
}

impl Grammar {
    /// Appends a random branch. The gap must have room for the smallest of its type.
    fn grow(&self, gap: Gap, tree: &mut Vec<Node>, rng: &mut Rng) {
        let fitting = (0..self.kinds.len()).filter(|&kind| {
            self.signatures[kind].gives == gap.wanted && self.smallest_of_kind(kind, gap.depth) <= gap.nodes
        });
        let forks = fitting.clone().filter(|&kind| !self.signatures[kind].children.is_empty());
        let kind = if rng.chance(BRANCHING) { draws::one_of(rng, forks) } else { None };
        let kind = kind.or_else(|| draws::one_of(rng, fitting)).expect("a gap has room for some kind");
        tree.push(self.new_node(kind, rng));

        let (children, depth) = (&self.signatures[kind].children, gap.depth - 1);
        let mut spare = gap.nodes - self.smallest_of_kind(kind, gap.depth);
        for (place, &wanted) in children.iter().enumerate() {
            let (least, start) = (self.smallest_of_type(wanted, depth), tree.len());
            let share = if place + 1 == children.len() { spare } else { draws::index(rng, spare + 1) };
            self.grow(Gap { wanted, nodes: least + share, depth }, tree, rng);
            spare -= tree.len() - start - least;
        }
    }

    fn new_node(&self, kind: usize, rng: &mut Rng) -> Node {
        let mut values = [0.0; MAX_CONSTANTS];
        values.iter_mut().zip(&self.kinds[kind].constants).for_each(|(value, constant)| *value = constant.random(rng));
        Node::new(kind, values)
    }

    /// The room that there would be without the branch at a node.
    fn gap(&self, tree: &[Node], at: usize) -> Gap {
        let ancestors = (0..at).filter(|&index| index + usize::from(tree[index].size) > at).count();
        Gap {
            wanted: self.signatures[tree[at].kind].gives,
            nodes: self.limits.max_nodes - (tree.len() - usize::from(tree[at].size)),
            depth: self.limits.max_depth - ancestors,
        }
    }

    /// One of the branches among these nodes that fit a gap.
    fn graft<'a>(&self, donor: &'a [Node], gap: Gap, rng: &mut Rng) -> Option<&'a [Node]> {
        let fits = |&index: &usize| {
            let Node { kind, size, height, .. } = donor[index];
            self.signatures[kind].gives == gap.wanted
                && usize::from(size) <= gap.nodes
                && usize::from(height) <= gap.depth
        };
        draws::one_of(rng, (0..donor.len()).filter(fits)).map(|index| branch_at(donor, index))
    }

    fn replace(&self, tree: &mut Vec<Node>, at: usize, branch: &[Node]) {
        *tree = [&tree[..at], branch, &tree[at + usize::from(tree[at].size)..]].concat();
        self.measure(tree);
    }
}

fn branch_at(tree: &[Node], at: usize) -> &[Node] {
    &tree[at..][..usize::from(tree[at].size)]
}
