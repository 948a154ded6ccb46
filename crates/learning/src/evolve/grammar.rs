//! Which trees there may be.

use throng_math::setters;

use super::branch::Node;
use super::kind::Kind;
use crate::LearnError;
use crate::error::{check_count, check_number, require};

const MAX_KINDS: usize = 256;
const MAX_NODES: usize = 4096;
const MAX_DEPTH: usize = 32;
/// More nodes than any tree may have.
const TOO_MANY: usize = MAX_NODES + 1;

/// How large an evolved tree may be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GrammarSettings {
    /// The most nodes, in `1..=4096`.
    pub max_nodes: usize,
    /// The most nodes on the way from the root to a leaf, in `1..=32`.
    pub max_depth: usize,
    /// What each node takes from a tree's fitness when trees are ranked, in `0..=1e6`. Even at 0, the smaller of two
    /// equally fit trees ranks first.
    pub node_cost: f32,
}

impl Default for GrammarSettings {
    fn default() -> Self {
        Self { max_nodes: 32, max_depth: 8, node_cost: 0.0 }
    }
}

impl GrammarSettings {
    setters! {
        with_max_nodes: max_nodes: usize,
        with_max_depth: max_depth: usize,
        with_node_cost: node_cost: f32,
    }
}

/// A kind's types, each as the place of the first kind that gives it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Signature {
    pub(super) gives: usize,
    pub(super) children: Vec<usize>,
}

/// The kinds of node, the type of the root, and the limits on size. Every evolved tree keeps to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Grammar {
    pub(super) kinds: Vec<Kind>,
    pub(super) signatures: Vec<Signature>,
    pub(super) root: usize,
    pub(super) limits: GrammarSettings,
    /// For each depth that is allowed, and each type, the size of its smallest tree.
    smallest: Vec<Vec<usize>>,
}

impl Grammar {
    /// Checks `1..=256` kinds: some kind must give each type that is wanted, and some tree must fit the limits.
    pub fn new(root: &str, kinds: Vec<Kind>, limits: GrammarSettings) -> Result<Self, LearnError> {
        check_count("the number of kinds", kinds.len(), 1..=MAX_KINDS)?;
        check_count("the most nodes", limits.max_nodes, 1..=MAX_NODES)?;
        check_count("the greatest depth", limits.max_depth, 1..=MAX_DEPTH)?;
        check_number("the cost of a node", limits.node_cost, 0.0..=1e6)?;
        let find = |name: &str| {
            let place = kinds.iter().position(|kind| kind.gives == name);
            place.ok_or_else(|| LearnError::Inconsistent(format!("no kind gives the type `{name}`; add one")))
        };
        let mut signatures = Vec::new();
        for kind in &kinds {
            kind.check()?;
            let children = kind.children.iter().map(|name| find(name)).collect::<Result<_, _>>()?;
            signatures.push(Signature { gives: find(&kind.gives)?, children });
        }
        let (root, smallest) = (find(root)?, vec![vec![TOO_MANY; kinds.len()]]);
        let mut grammar = Self { kinds, signatures, root, limits, smallest };
        for depth in 1..=limits.max_depth {
            let mut sizes = vec![TOO_MANY; grammar.kinds.len()];
            for (kind, signature) in grammar.signatures.iter().enumerate() {
                sizes[signature.gives] = sizes[signature.gives].min(grammar.smallest_of_kind(kind, depth));
            }
            grammar.smallest.push(sizes);
        }
        let fits = grammar.smallest_of_type(root, limits.max_depth) <= limits.max_nodes;
        require(fits, "no tree of the root's type fits the limits; raise them, or add kinds without children")?;
        Ok(grammar)
    }

    pub(super) fn smallest_of_type(&self, wanted: usize, depth: usize) -> usize {
        self.smallest[depth][wanted]
    }

    /// `depth` must not be 0.
    pub(super) fn smallest_of_kind(&self, kind: usize, depth: usize) -> usize {
        1 + self.signatures[kind].children.iter().map(|&child| self.smallest_of_type(child, depth - 1)).sum::<usize>()
    }

    /// Whether nodes of its kinds are one tree of this grammar.
    pub(super) fn check_tree(&self, nodes: &[Node]) -> Result<(), LearnError> {
        check_count("the number of a tree's nodes", nodes.len(), 1..=self.limits.max_nodes)?;
        let mut wanted = vec![(self.root, 1)];
        for node in nodes {
            let Signature { gives, children } = &self.signatures[node.kind];
            let (_, depth) = wanted.pop().filter(|(wanted, _)| wanted == gives).unzip();
            let depth = depth.ok_or_else(|| LearnError::Inconsistent("a tree has a node out of place".to_owned()))?;
            check_count("a node's depth", depth, 1..=self.limits.max_depth)?;
            wanted.extend(children.iter().rev().map(|&child| (child, depth + 1)));
            for (constant, &value) in self.kinds[node.kind].constants.iter().zip(&node.constants) {
                check_number("a constant", value, constant.range.clone())?;
            }
        }
        require(wanted.is_empty(), "a tree lacks a branch")
    }

    /// Works out the size and the height of the branch at every node.
    pub(super) fn measure(&self, nodes: &mut [Node]) {
        for index in (0..nodes.len()).rev() {
            let (mut size, mut height) = (1, 1);
            for _ in &self.signatures[nodes[index].kind].children {
                let child = nodes[index + size];
                (size, height) = (size + usize::from(child.size), height.max(child.height + 1));
            }
            (nodes[index].size, nodes[index].height) = (size as u16, height);
        }
    }
}
