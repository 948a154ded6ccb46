//! The top of a tree, as a rough shape that holds all of it.

use throng_math::{Point3, Ray, Vector3};

use super::query::Probe;
use super::{BspTree, Link, Node};
use crate::solids::Span;

/// A tree cut off at some depth, with all that is still undecided counted as solid.
///
/// It holds every solid and polygon of the tree, so what misses it misses them. At depth 0 it is the tree's box, and
/// each further level can only shrink it.
#[derive(Clone, Copy, Debug)]
pub struct OuterShape<'a> {
    tree: &'a BspTree,
    depth: usize,
}

impl BspTree {
    /// The shape that the first `depth` planes on each path leave. It costs nothing to make.
    pub fn outer_shape(&self, depth: usize) -> OuterShape<'_> {
        OuterShape { tree: self, depth }
    }
}

impl OuterShape<'_> {
    /// Whether a point is in it.
    pub fn contains(&self, point: Point3<f32>) -> bool {
        self.cast_ray(&Ray::new(point, Vector3::zeros()), 0.0).is_some()
    }

    /// Where a ray enters it by `reach`; 0 if it starts inside.
    pub fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<f32> {
        self.sweep_sphere(ray, 0.0, reach)
    }

    /// A place along a ray before which a sphere touches nothing, or `None` if that is so all the way to `reach`. It
    /// moves each plane out by the radius, and so answers early near edges and corners.
    pub fn sweep_sphere(&self, ray: &Ray, radius: f32, reach: f32) -> Option<f32> {
        let (probe, span) = Probe::new(self.tree, ray, radius, reach)?;
        let in_bounds = probe.course.in_box(span, &self.tree.bounds, probe.reach)?;
        self.enter(self.tree.root, self.depth, &probe, in_bounds).map(|t| t as f32)
    }

    fn enter(&self, link: Link, levels: usize, probe: &Probe, mut span: Span) -> Option<f64> {
        let node = match link {
            Link::Empty => return None,
            Link::Node(index) if levels > 0 => &self.tree.nodes[index as usize],
            _ => return Some(span.start),
        };
        // A polygon may have empty space on both sides.
        let in_plane = node.divider.near(&probe.course, span, probe.reach);
        let mut first = in_plane.and_then(|part| self.enter_fragments(node, probe, part));
        for (inward, side) in node.sides_from(probe.course.at(span.start)) {
            span.end = first.unwrap_or(span.end);
            let part = inward.in_front(&probe.course, span, probe.reach);
            first = part.and_then(|part| self.enter(side, levels - 1, probe, part)).or(first);
        }
        first
    }

    fn enter_fragments(&self, node: &Node, probe: &Probe, span: Span) -> Option<f64> {
        let boxes = self.tree.fragments_near(node, probe, span);
        let parts = boxes.filter_map(|(_, bounds)| probe.course.in_box(span, &bounds, probe.reach));
        parts.map(|part| part.start).reduce(f64::min)
    }
}
