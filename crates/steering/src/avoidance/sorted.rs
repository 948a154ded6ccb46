//! The bodies in the order of the cells that they stand in, so that neighbours lie in a few runs.

use std::sync::{Mutex, PoisonError};

use throng_jobs::Jobs;
use throng_math::simd::LANES;
use throng_math::{Aabb, Vector2};
use throng_spatial::CellOrder;

use super::Body;
use crate::error::SteeringError;

/// Bodies for each job. Copying is quick, so there are many.
const CHUNK: usize = 256;

/// A preferred velocity under this many metres a second has no direction.
const SLOWEST: f32 = 1e-6;

#[derive(Debug, Default)]
pub(super) struct SortedBodies {
    pub(super) cells: CellOrder,
    /// What finding neighbours reads: X, Y, Z and the radius. Each ends in a vector of finite padding.
    pub(super) columns: [Vec<f32>; 4],
    pub(super) records: Vec<Record>,
    pub(super) extras: Vec<Extra>,
    pub(super) largest_radius: f32,
}

/// What one body reads of another: half a cache line, which loads as two vectors.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Record {
    pub(super) position: Vector2<f32>,
    pub(super) velocity: Vector2<f32>,
    /// The unit vector along the preferred velocity, or zero.
    pub(super) forward: Vector2<f32>,
    pub(super) radius: f32,
    pub(super) priority: f32,
}

/// The rest of a body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extra {
    /// The length of the preferred velocity.
    pub(super) speed: f32,
    pub(super) max_speed: f32,
    pub(super) squeeze: f32,
    pub(super) to_go: f32,
    pub(super) looks_ahead: bool,
}

/// What some bodies span. Merging gives the same in any order.
#[derive(Clone, Copy)]
struct Extent {
    bounds: Aabb,
    largest_radius: f32,
    are_valid: bool,
}

impl SortedBodies {
    /// Sorts bodies, if they are valid, for queries that reach a positive `range` beyond their edges.
    pub(super) fn sort(&mut self, bodies: &[Body], range: f32, jobs: &Jobs) -> Result<(), SteeringError> {
        let Extent { bounds, largest_radius, are_valid } = Extent::of(bodies, jobs);
        if !are_valid {
            return Err(SteeringError::BadBody(bodies.iter().take_while(|body| body.is_valid()).count()));
        }
        self.largest_radius = largest_radius;
        self.cells.sort(bodies.len(), &bounds, range + 2.0 * largest_radius, |table, buckets| {
            jobs.for_chunks((buckets, bodies), CHUNK, |_, (buckets, bodies)| {
                buckets.iter_mut().zip(bodies).for_each(|(bucket, body)| *bucket = table.bucket(body.position));
            });
        });
        self.gather(bodies, jobs);
        Ok(())
    }

    fn gather(&mut self, bodies: &[Body], jobs: &Jobs) {
        let Self { cells, columns, records, extras, .. } = self;
        records.resize(bodies.len(), Record::default());
        extras.resize(bodies.len(), Extra::default());
        let [xs, ys, zs, radii] = columns.each_mut().map(|column| {
            column.resize(bodies.len() + LANES, 0.0);
            &mut column[..bodies.len()]
        });
        let arrays = (cells.order(), xs, ys, zs, radii, &mut records[..], &mut extras[..]);
        jobs.for_chunks(arrays, CHUNK, |_, (order, xs, ys, zs, radii, records, extras)| {
            for (i, &index) in order.iter().enumerate() {
                let body = &bodies[index as usize];
                let Body { position, radius, priority, max_speed, squeeze, to_go, looks_ahead, .. } = *body;
                let (preferred, velocity) = (body.preferred_velocity.xz(), body.velocity.xz());
                let speed = preferred.norm();
                let forward = preferred * (1.0 / speed.max(SLOWEST));
                (xs[i], ys[i], zs[i], radii[i]) = (position.x, position.y, position.z, radius);
                records[i] = Record { position: position.coords.xz(), velocity, forward, radius, priority };
                extras[i] = Extra { speed, max_speed, squeeze, to_go, looks_ahead };
            }
        });
    }
}

impl Extent {
    const NONE: Self = Self { bounds: Aabb::EMPTY, largest_radius: 0.0, are_valid: true };

    fn of(bodies: &[Body], jobs: &Jobs) -> Self {
        let whole = Mutex::new(Self::NONE);
        jobs.for_chunks(bodies, CHUNK, |_, bodies| {
            let part = bodies.iter().map(Self::of_one).fold(Self::NONE, Self::merged);
            let mut whole = whole.lock().unwrap_or_else(PoisonError::into_inner);
            *whole = whole.merged(part);
        });
        whole.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn of_one(body: &Body) -> Self {
        Self {
            bounds: Aabb::new(body.position, body.position),
            largest_radius: body.radius,
            are_valid: body.is_valid(),
        }
    }

    #[inline]
    fn merged(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(&other.bounds),
            largest_radius: self.largest_radius.max(other.largest_radius),
            are_valid: self.are_valid & other.are_valid,
        }
    }
}
