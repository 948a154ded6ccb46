//! Movement-based expansion: finds where an agent can go by trying its own moves, outward from some seeds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use throng_math::Point3;

use super::abilities::require;
use super::thinning::walking_distance;
use crate::{BakeError, Link, LinkKind, NavMesh, Path, PathSearch, plan};

/// One thing that an agent can do from a place, as the caller's movement code played it out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where the agent came to rest.
    pub end: Point3<f32>,
    /// In metres of walking. A step whose cost is negative, or whose cost or end is not finite, is ignored.
    pub cost: f32,
    /// The kind of link that it makes, or `None` for a walk.
    pub kind: Option<LinkKind>,
}

impl Step {
    /// A step on foot.
    pub fn walk(end: Point3<f32>, cost: f32) -> Self {
        Self { end, cost, kind: None }
    }

    /// Any other move.
    pub fn leap(end: Point3<f32>, cost: f32, kind: LinkKind) -> Self {
        Self { end, cost, kind: Some(kind) }
    }
}

/// A place that the agent can get to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Where the cheapest way into its cell ends.
    pub position: Point3<f32>,
    /// Of that way, from the nearest seed.
    pub cost: f32,
    /// What can be done from here. [`Expansion::place_at`] gives the place that each step leads to.
    pub steps: Vec<Step>,
}

/// All that an agent can reach from some seeds, by whatever rules it moves.
///
/// ```
/// use throng_math::{Point3, Vector3};
/// use throng_nav::links::{Expansion, Step};
///
/// let along_a_rail = |from: Point3<f32>, steps: &mut Vec<Step>| {
///     steps.extend((from.x < 9.0).then(|| Step::walk(from + Vector3::x(), 2.0)));
/// };
/// let expansion = Expansion::explore(&[Point3::origin()], 1.0, 1000, along_a_rail)?;
/// assert_eq!(expansion.place_at(Point3::new(9.0, 0.0, 0.0)).unwrap().cost, 18.0);
/// # Ok::<(), throng_nav::BakeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expansion {
    places: Vec<Place>,
    by_cell: BTreeMap<[i32; 3], usize>,
    cell_size: f32,
    is_complete: bool,
}

impl Expansion {
    /// Explores the cheapest places first. `movement` adds the steps that can be made from a point, and is called once
    /// for each cube of `cell_size` metres that is reached, up to `max_places` times.
    pub fn explore(
        seeds: &[Point3<f32>],
        cell_size: f32,
        max_places: usize,
        mut movement: impl FnMut(Point3<f32>, &mut Vec<Step>),
    ) -> Result<Self, BakeError> {
        require("the cell size", cell_size, 0.001..=1000.0)?;
        let mut expansion = Self { places: Vec::new(), by_cell: BTreeMap::new(), cell_size, is_complete: true };
        let mut arrivals: Vec<Point3<f32>> = seeds.iter().copied().filter(is_finite).collect();
        // The bits of costs that are not negative sort as the costs do.
        let mut queue: BinaryHeap<_> = (0..arrivals.len()).map(|arrival| Reverse((0, arrival))).collect();

        while let Some(Reverse((cost, arrival))) = queue.pop() {
            let (position, cost) = (arrivals[arrival], f32::from_bits(cost));
            if expansion.place_at(position).is_some() {
                continue;
            }
            if expansion.places.len() == max_places {
                expansion.is_complete = false;
                break;
            }
            let mut steps = Vec::new();
            movement(position, &mut steps);
            steps.retain(|step| is_finite(&step.end) && (0.0..f32::INFINITY).contains(&step.cost));
            for step in steps.iter().filter(|step| expansion.place_at(step.end).is_none()) {
                queue.push(Reverse(((cost + step.cost).to_bits(), arrivals.len())));
                arrivals.push(step.end);
            }
            expansion.by_cell.insert(expansion.cell_of(position), expansion.places.len());
            expansion.places.push(Place { position, cost, steps });
        }
        Ok(expansion)
    }

    /// The places that were reached, the cheapest first.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The place in a point's cell, if that was reached.
    pub fn place_at(&self, point: Point3<f32>) -> Option<&Place> {
        self.by_cell.get(&self.cell_of(point)).filter(|_| is_finite(&point)).map(|&place| &self.places[place])
    }

    /// Whether it ran out of places to go, and not into `max_places`.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The leaps as one-way links of a navmesh: those that start and end on it and cost less than walking does.
    pub fn links(&self, navmesh: &NavMesh) -> Vec<Link> {
        let (mut search, mut path) = (PathSearch::new(), Path::new());
        let mut link_of = |place: &Place, step: &Step| {
            let (kind, start, end) = (step.kind?, navmesh.destination(place.position)?, navmesh.destination(step.end)?);
            let is_short_cut = !navmesh.is_plain_walk(start, end.position)
                && step.cost < walking_distance(navmesh, [start, end], &mut search, &mut path);
            is_short_cut.then(|| Link::new(start.position, end.position, kind).with_cost(step.cost))
        };
        let steps = self.places.iter().flat_map(|place| place.steps.iter().map(move |step| (place, step)));
        steps.filter_map(|(place, step)| link_of(place, step)).collect()
    }

    /// Cells are centred on the multiples of their size, where floors tend to be.
    fn cell_of(&self, point: Point3<f32>) -> [i32; 3] {
        [point.x, point.y, point.z].map(|along| plan::floor(along / self.cell_size + 0.5))
    }
}

fn is_finite(point: &Point3<f32>) -> bool {
    point.iter().all(|coordinate| coordinate.is_finite())
}
