//! A binary space partition with numbered leaves, and the ways to find them.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::geometry::{Bounds, Plane, Vec3, winding};

/// The number of the leaves that belong to no cell.
pub(crate) const NOWHERE: u32 = u32::MAX;
/// The most planes above a leaf, which bounds every recursion.
pub(crate) const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Link {
    Node(u32),
    Leaf(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node {
    pub(crate) plane: Plane,
    /// In front, and behind.
    pub(crate) children: [Link; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tree {
    /// Children come before their parent.
    pub(crate) nodes: Vec<Node>,
    pub(crate) root: Link,
}

impl Tree {
    pub(crate) fn leaf_at(&self, point: Vec3) -> u32 {
        let mut link = self.root;
        loop {
            match link {
                Link::Leaf(leaf) => return leaf,
                Link::Node(node) => {
                    let Node { plane, children } = &self.nodes[node as usize];
                    link = children[usize::from(plane.distance(point) < 0.0)];
                }
            }
        }
    }

    /// Whether `test` holds for any of the leaves that a box may touch. Stops at the first.
    pub(crate) fn any_in_box(&self, bounds: &Bounds, mut test: impl FnMut(u32) -> bool) -> bool {
        self.walk_box(self.root, bounds.center(), bounds.size() * 0.5, &mut test).is_break()
    }

    pub(crate) fn for_each_in_box(&self, bounds: &Bounds, mut visit: impl FnMut(u32)) {
        self.any_in_box(bounds, |leaf| {
            visit(leaf);
            false
        });
    }

    fn walk_box(&self, link: Link, center: Vec3, half: Vec3, test: &mut impl FnMut(u32) -> bool) -> ControlFlow<()> {
        match link {
            Link::Leaf(leaf) if test(leaf) => return ControlFlow::Break(()),
            Link::Leaf(_) => {}
            Link::Node(node) => {
                let Node { plane, children: [front, back] } = &self.nodes[node as usize];
                let (distance, reach) = (plane.distance(center), plane.normal.abs().dot(half));
                if distance >= -reach {
                    self.walk_box(*front, center, half, test)?;
                }
                if distance <= reach {
                    self.walk_box(*back, center, half, test)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether a segment stays out of the leaves under `link` that are [`NOWHERE`].
    pub(crate) fn is_clear(&self, link: Link, from: Vec3, to: Vec3) -> bool {
        let Node { plane, children } = match link {
            Link::Leaf(leaf) => return leaf != NOWHERE,
            Link::Node(node) => &self.nodes[node as usize],
        };
        let (start, end) = (plane.distance(from), plane.distance(to));
        let [first, last] = [start, end].map(|distance| children[usize::from(distance < 0.0)]);
        if (start < 0.0) == (end < 0.0) {
            return self.is_clear(first, from, to);
        }
        let crossing = from.lerp(to, start / (start - end));
        self.is_clear(first, from, crossing) && self.is_clear(last, crossing, to)
    }

    /// Visits each leaf under `link` that a polygon comes within `margin` of, with the part that does.
    pub(crate) fn for_each_part(
        &self,
        link: Link,
        corners: &[Vec3],
        margin: f64,
        visit: &mut impl FnMut(u32, &[Vec3]),
    ) {
        let Node { plane, children } = match link {
            Link::Leaf(leaf) => return visit(leaf, corners),
            Link::Node(node) => &self.nodes[node as usize],
        };
        for (&child, plane) in children.iter().zip([*plane, plane.flipped()]) {
            let plane = plane.advanced(-margin);
            let (least, greatest) = plane.span(corners);
            if least >= 0.0 && !corners.is_empty() {
                self.for_each_part(child, corners, margin, visit);
            } else if greatest > 0.0 {
                self.for_each_part(child, &winding::front(corners, &plane), margin, visit);
            }
        }
    }

    /// The tree with other numbers on its leaves, and without the planes that then divide nothing.
    pub(crate) fn renumbered(&self, number: impl Fn(u32) -> u32) -> Self {
        let mut nodes = Vec::new();
        let mut moved: Vec<Link> = Vec::with_capacity(self.nodes.len());
        let follow = |link: Link, moved: &[Link]| match link {
            Link::Leaf(NOWHERE) => link,
            Link::Leaf(leaf) => Link::Leaf(number(leaf)),
            Link::Node(node) => moved[node as usize],
        };
        for node in &self.nodes {
            let children = node.children.map(|child| follow(child, &moved));
            if children[0] == children[1] {
                moved.push(children[0]);
            } else {
                moved.push(Link::Node(nodes.len() as u32));
                nodes.push(Node { plane: node.plane.rounded(), children });
            }
        }
        Self { nodes, root: follow(self.root, &moved) }
    }
}
