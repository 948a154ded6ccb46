//! Points, rays and spheres.

use throng_math::{Aabb, Point3, Ray};

use super::piece::Divider;
use super::{BspTree, Link, Node};
use crate::solids::{Course, Facet, Point, Span, SurfaceHit};

/// A point nearer to a surface than this share of the margin is on it. It covers the rounding of `f64`.
const TOUCHING: f64 = 1e-8;
/// The most that a sphere may sink into what it brushes past, as a share of its radius.
const DEEPEST_BRUSH: f64 = 0.01;

impl BspTree {
    /// Whether a point is inside a solid or on its surface.
    pub fn contains(&self, point: Point3<f32>) -> bool {
        if !self.bounds.contains(point) {
            return false;
        }
        let mut link = self.root;
        while let Link::Node(index) = link {
            let node = &self.nodes[index as usize];
            link = match node.divider.height(point.cast()) {
                height if height > self.margin => node.front,
                height if height < -self.margin => node.back,
                // A surface may stray this far, so neither side can answer.
                _ => Link::Sliver,
            };
        }
        match link {
            Link::Sliver => self.touches(point) || self.winding_number(point.cast()) > 0,
            leaf => leaf == Link::Solid,
        }
    }

    fn touches(&self, point: Point3<f32>) -> bool {
        let exact = point.cast();
        self.facets_in(|bounds| bounds.contains(point))
            .any(|facet| (facet.nearest(exact) - exact).norm() <= TOUCHING * self.margin)
    }

    /// How many solids a point is in: the surfaces that the way straight up leaves, less those that it enters.
    pub(super) fn winding_number(&self, point: Point) -> i32 {
        let is_overhead = |bounds: &Aabb| {
            let (min, max) = (bounds.min.cast::<f64>(), bounds.max.cast::<f64>());
            (min.x..=max.x).contains(&point.x) && (min.z..=max.z).contains(&point.z) && point.y <= max.y
        };
        let crossing = |facet: Facet| {
            let facing = facet.plumb_crossing(point);
            if facet.area_vector().dot(&(facet.0[0] - point)) * f64::from(facing) > 0.0 { facing } else { 0 }
        };
        self.facets_in(is_overhead).map(crossing).sum()
    }

    fn facets_in(&self, passes: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = Facet> {
        self.triangle_boxes.search(self.triangle_boxes.all(), passes).map(|(index, _)| self.triangles[index].facet())
    }

    /// The first polygon that a ray meets by `reach`, from either side. None slips between polygons that share an edge.
    pub fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<SurfaceHit> {
        self.sweep_sphere(ray, 0.0, reach)
    }

    /// The first face, edge or corner that a sphere touches by `reach`, as its centre follows a ray.
    ///
    /// One that touches from the start hits at 0 if it moves closer, and is free to slide or leave. What it would
    /// enter by no more than rounding doesn't stop it, so it slides over seams. A radius that is negative or not finite
    /// hits nothing.
    pub fn sweep_sphere(&self, ray: &Ray, radius: f32, reach: f32) -> Option<SurfaceHit> {
        let (probe, span) = Probe::new(self, ray, radius, reach)?;
        let mut first = Contact { t: span.end, triangle: None };
        let in_bounds = probe.course.in_box(span, &self.bounds, probe.reach)?;
        self.sweep(self.root, &probe, in_bounds, &mut first);
        let triangle = self.triangles[first.triangle?];
        Some(triangle.facet().hit(&probe.course, probe.radius, first.t, triangle.polygon))
    }

    fn sweep(&self, link: Link, probe: &Probe, span: Span, first: &mut Contact) {
        let Link::Node(index) = link else { return };
        let node = &self.nodes[index as usize];
        let [near, far] = node.sides_from(probe.course.at(span.start));
        let visit = |(inward, link): (Divider, Link), first: &mut Contact| {
            if let Some(part) = first.shorten(span).and_then(|span| inward.in_front(&probe.course, span, probe.reach)) {
                self.sweep(link, probe, part, first);
            }
        };
        visit(near, first);
        if let Some(part) = first.shorten(span).and_then(|span| node.divider.near(&probe.course, span, probe.reach)) {
            self.sweep_in_plane(node, probe, part, first);
            visit(far, first);
        }
    }

    fn sweep_in_plane(&self, node: &Node, probe: &Probe, span: Span, first: &mut Contact) {
        let fragments = self.fragments_near(node, probe, span);
        for triangle in fragments.flat_map(|(fragment, _)| self.fragments[fragment].triangles.clone()) {
            let facet = self.triangles[triangle].facet();
            let found = facet.sweep_sphere(&probe.course, probe.radius);
            let Some(t) = found.filter(|&t| t <= first.t && self.blocks(&facet, probe)) else { continue };
            // A sphere that starts sunk in touches several at once, and the nearest has the normal that leads out.
            let gap = |facet: Facet| (facet.nearest(probe.course.origin) - probe.course.origin).norm_squared();
            if first.t > 0.0 || first.triangle.is_none_or(|other| gap(facet) < gap(self.triangles[other].facet())) {
                *first = Contact { t, triangle: Some(triangle) };
            }
        }
    }

    /// Whether a sphere that touches a triangle would go on into it, and not just brush past.
    fn blocks(&self, facet: &Facet, probe: &Probe) -> bool {
        let core = probe.radius - self.margin.min(DEEPEST_BRUSH * probe.radius);
        probe.radius == 0.0 || facet.sweep_sphere(&probe.course, core).is_some()
    }

    pub(super) fn fragments_near(&self, node: &Node, probe: &Probe, span: Span) -> impl Iterator<Item = (usize, Aabb)> {
        let passes = move |bounds: &Aabb| probe.course.in_box(span, bounds, probe.reach).is_some();
        self.fragment_boxes.search(node.boxes.clone(), passes)
    }
}

impl Node {
    /// The side that a point is on and then the other, each with the plane turned to face it.
    pub(super) fn sides_from(&self, point: Point) -> [(Divider, Link); 2] {
        let (front, back) = ((self.divider, self.front), (self.divider.flipped(), self.back));
        if self.divider.height(point) >= 0.0 { [front, back] } else { [back, front] }
    }
}

/// A moving sphere.
pub(super) struct Probe {
    pub(super) course: Course,
    radius: f64,
    /// How far from a cell its centre may be when it touches a polygon of that cell.
    pub(super) reach: f64,
}

impl Probe {
    /// `None` if it can't hit anything.
    pub(super) fn new(tree: &BspTree, ray: &Ray, radius: f32, reach: f32) -> Option<(Self, Span)> {
        let (course, span) = Course::new(ray, reach)?;
        let radius = f64::from(radius);
        let probe = Self { course, radius, reach: radius + tree.margin };
        (radius >= 0.0 && radius.is_finite() && !tree.nodes.is_empty()).then_some((probe, span))
    }
}

/// The earliest contact so far, or the end of the sweep.
struct Contact {
    t: f64,
    triangle: Option<usize>,
}

impl Contact {
    /// The part of a span in which an earlier one could be.
    fn shorten(&self, span: Span) -> Option<Span> {
        (span.start <= self.t).then_some(Span { end: span.end.min(self.t), ..span })
    }
}
