//! What an agent may do, and what it costs it.

use std::fmt;
use std::sync::Arc;

use throng_math::Point3;

use crate::mesh::NavMesh;
use crate::plan::{self, Point};
use crate::{Leap, LinkKind, PathError, Region};

/// What a metre of a forbidden area costs one who starts in it, and so takes a short way out.
const ESCAPE_COST: f32 = 100.0;
/// The most that a metre costs, so that sums stay finite.
const GREATEST_COST: f32 = 1e12;
/// A cost this near to that of walking counts as that.
const PLAIN_COST: f32 = 0.999;
/// How far apart a cost layer is sampled, in the agent's heights.
const LAYER_SPACING: f32 = 0.5;
/// The most samples of a layer along a straight line in one polygon.
const MAX_LAYER_SAMPLES: f32 = 64.0;

/// What a rough search adds to its estimates, as a share of the straight way that is left.
const HASTE: f32 = 0.5;

/// What one agent, or one kind of agent, may do and prefers. Costs are in metres of plain walking.
///
/// By default it takes every link, and all ground costs the same.
#[derive(Clone, Default)]
pub struct PathRules<'a> {
    /// Shared, so that a clone allocates nothing.
    costs: Option<Arc<Costs>>,
    shuns_links: bool,
    shuns_traps: bool,
    is_rough: bool,
    pub(super) wants_polygons_only: bool,
    layer: Option<&'a (dyn Fn(Point3<f32>) -> f32 + Sync)>,
}

#[derive(Clone, Default)]
struct Costs {
    /// By area. Those beyond its end cost 1.
    areas: Vec<f32>,
    link_factors: Vec<(LinkKind, f32)>,
}

impl<'a> PathRules<'a> {
    /// Sets what a metre of an area costs: above zero, and less than 1 for a road. Infinity forbids the area, though an
    /// agent that starts in it may leave.
    #[must_use]
    pub fn with_area_cost(mut self, area: u8, per_metre: f32) -> Self {
        let areas = &mut Arc::make_mut(self.costs.get_or_insert_default()).areas;
        areas.resize(areas.len().max(usize::from(area) + 1), 1.0);
        areas[usize::from(area)] = per_metre;
        self
    }

    /// Multiplies the cost of each link of a kind by a factor above zero. Infinity forbids them.
    #[must_use]
    pub fn with_link_factor(mut self, kind: LinkKind, factor: f32) -> Self {
        let factors = &mut Arc::make_mut(self.costs.get_or_insert_default()).link_factors;
        factors.retain(|&(other, _)| other != kind);
        factors.push((kind, factor));
        self
    }

    /// Forbids every link.
    #[must_use]
    pub fn without_links(self) -> Self {
        Self { shuns_links: true, ..self }
    }

    /// Forbids the places from which there is no way back to the start, nor on to the largest region.
    #[must_use]
    pub fn avoiding_traps(self) -> Self {
        Self { shuns_traps: true, ..self }
    }

    /// Lets a search press toward its goal, as weighted A* does. It visits far fewer nodes, and finds a path wherever
    /// there is one, but that may cost up to half as much again as the best.
    #[must_use]
    pub fn roughly(self) -> Self {
        Self { is_rough: true, ..self }
    }

    /// For a caller who pulls its own string through the polygons, and cuts corners as it goes. Crossings don't slide,
    /// and with a layer a corner in open ground isn't tried on its other side.
    #[doc(hidden)]
    #[must_use]
    pub fn for_polygons_only(self) -> Self {
        Self { wants_polygons_only: true, ..self }
    }

    /// Adds a cost for each metre that depends on the place, such as danger. It is sampled every half of the agent's
    /// height. A value that is negative or not a number counts as 0.
    #[must_use]
    pub fn with_layer(self, layer: &'a (dyn Fn(Point3<f32>) -> f32 + Sync)) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// What a metre of an area costs.
    #[inline]
    pub(crate) fn area_cost(&self, area: u8) -> f32 {
        self.area_costs().get(usize::from(area)).copied().unwrap_or(1.0)
    }

    /// What the layer adds to a metre at a place: 0 if there is none.
    #[inline]
    #[doc(hidden)]
    pub fn layer_cost(&self, point: Point3<f32>) -> f32 {
        let cost = self.layer.map_or(0.0, |layer| layer(point));
        if cost > 0.0 { cost.min(GREATEST_COST) } else { 0.0 }
    }

    /// What a leap costs: infinity if it is forbidden.
    pub(crate) fn link_cost(&self, leap: &Leap) -> f32 {
        let factor =
            self.link_factors().iter().find(|&&(kind, _)| kind == leap.kind).map_or(1.0, |&(_, factor)| factor);
        if self.shuns_links || factor == f32::INFINITY { f32::INFINITY } else { leap.cost * factor }
    }

    #[inline]
    fn area_costs(&self) -> &[f32] {
        self.costs.as_ref().map_or(&[], |costs| &costs.areas)
    }

    #[inline]
    fn link_factors(&self) -> &[(LinkKind, f32)] {
        self.costs.as_ref().map_or(&[], |costs| &costs.link_factors)
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), PathError> {
        let mut costs = self.area_costs().iter().chain(self.link_factors().iter().map(|(_, factor)| factor));
        if costs.all(|&cost| cost > 0.0) { Ok(()) } else { Err(PathError::BadCost) }
    }

    /// What is added to an estimate for each metre of the straight way that is left.
    #[inline]
    pub(super) fn haste(&self) -> f32 {
        if self.is_rough { HASTE } else { 0.0 }
    }

    #[inline]
    pub(super) fn takes_links(&self) -> bool {
        !self.shuns_links
    }

    /// Whether a way from one region may end in another, as far as can be told without a search.
    #[inline]
    pub(super) fn may_reach(&self, navmesh: &NavMesh, from: Region, to: Region) -> bool {
        let is_trap = || !navmesh.can_reach(to, from) && !navmesh.can_reach(to, navmesh.largest_region());
        from == to || (!self.shuns_links && navmesh.can_reach(from, to) && !(self.shuns_traps && is_trap()))
    }

    /// Whether one may go from a polygon into another.
    pub(super) fn may_enter(&self, navmesh: &NavMesh, from: u32, to: u32) -> bool {
        let is_forbidden = |polygon: u32| self.area_cost(navmesh.polygons[polygon as usize].mark.area) == f32::INFINITY;
        !is_forbidden(to) || is_forbidden(from)
    }

    /// Whether the cheapest way on a navmesh is the shortest, but for what links add.
    #[inline]
    pub(super) fn is_plain(&self, navmesh: &NavMesh) -> bool {
        self.layer.is_none()
            && self.costs_on(navmesh).all(|cost| cost == 1.0)
            && self.least_link_cost(navmesh) >= PLAIN_COST
    }

    /// No way costs less than this for each metre that it covers.
    pub(super) fn least_cost(&self, navmesh: &NavMesh) -> f32 {
        self.costs_on(navmesh).fold(self.least_link_cost(navmesh), f32::min)
    }

    /// The costs that have been set of the areas that a navmesh may have.
    #[inline]
    fn costs_on(&self, navmesh: &NavMesh) -> impl Iterator<Item = f32> {
        self.area_costs().iter().copied().take(if navmesh.volumes.area_count == 0 { 1 } else { usize::MAX })
    }

    #[inline]
    fn least_link_cost(&self, navmesh: &NavMesh) -> f32 {
        if self.shuns_links || navmesh.links.end_count() == 0 {
            return 1.0;
        }
        self.link_factors().iter().fold(1.0, |least: f32, kind| least.min(kind.1)) * navmesh.links.least_cost_per_metre
    }

    /// What a metre of a polygon costs, without the layer.
    #[inline]
    pub(super) fn polygon_cost(&self, navmesh: &NavMesh, polygon: u32) -> f32 {
        let cost = self.area_cost(navmesh.polygons[polygon as usize].mark.area);
        if cost == f32::INFINITY { ESCAPE_COST } else { cost.min(GREATEST_COST) }
    }

    pub(super) fn has_layer(&self) -> bool {
        self.layer.is_some()
    }

    /// What a straight line within a polygon costs.
    #[inline]
    pub(super) fn line_cost(&self, navmesh: &NavMesh, polygon: u32, [from, to]: [Point; 2]) -> f32 {
        let length = plan::distance(from, to);
        let mut extra = 0.0;
        if self.layer.is_some() {
            let count = layer_samples(navmesh, length);
            let places = (0..count).map(|index| plan::along(from, to, (index as f32 + 0.5) / count as f32));
            extra = places.map(|at| self.layer_cost(navmesh.on_ground(polygon, at))).sum::<f32>() / count as f32;
        }
        length * (self.polygon_cost(navmesh, polygon) + extra)
    }
}

/// How often a layer is sampled along a line.
#[inline]
pub(super) fn layer_samples(navmesh: &NavMesh, length: f32) -> u32 {
    (length / (LAYER_SPACING * navmesh.settings.agent_height)).min(MAX_LAYER_SAMPLES) as u32 + 1
}

impl fmt::Debug for PathRules<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("PathRules")
            .field("area_costs", &self.area_costs())
            .field("link_factors", &self.link_factors())
            .field("shuns_links", &self.shuns_links)
            .field("shuns_traps", &self.shuns_traps)
            .field("is_rough", &self.is_rough)
            .field("has_layer", &self.layer.is_some())
            .finish_non_exhaustive()
    }
}
