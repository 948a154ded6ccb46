//! Points sorted by the cell of ground that they are over.

use std::sync::OnceLock;

use throng_math::simd::{LANES, Level, Simd, SimdBase, SimdMask, dispatch, f32x8, mask32x8, u32x8};
use throng_math::{Aabb, OutOfRange, Point3};

use crate::CellOrder;

/// How many hits a query lists before it visits them.
const BATCH: usize = 32;

/// For each mask of lanes, the numbers of those that are set.
static SET_LANES: [[u32; LANES]; 1 << LANES] = {
    let (mut table, mut mask) = ([[0; LANES]; 1 << LANES], 1_usize);
    while mask < table.len() {
        let last = mask.ilog2();
        table[mask] = table[mask - (1 << last)];
        table[mask][mask.count_ones() as usize - 1] = last;
        mask += 1;
    }
    table
};

/// Why a [`HashGrid`] refused its input.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HashGridError {
    /// The cell size is not a positive, finite length.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The point with this index is NaN or infinite.
    #[error("point {0} has a coordinate that is NaN or infinite")]
    NotFinite(usize),
}

/// Finds the points near a place, among many that all move.
///
/// It is rebuilt from scratch by a counting sort, in time linear in the number of points, and has no bounds to set.
/// Cells are upright columns, which suits things that are spread over the ground; queries are exact in 3D. The order
/// of a query's answers depends only on the points, and is the same on every machine.
///
/// Box and radius queries are its own; [`SpatialQuery`](crate::SpatialQuery) adds the others.
#[derive(Clone, Debug)]
pub struct HashGrid {
    cell_size: f32,
    level: Level,
    pub(crate) cells: CellOrder,
    /// The sorted X, Y and Z, padded so that a whole vector can be loaded at any point.
    coordinates: [Vec<f32>; 3],
    /// The box around the points, found by the first query that needs it, so that a rebuild doesn't pay for it.
    bounds: OnceLock<Aabb>,
}

impl HashGrid {
    /// An empty grid. Queries are fastest when `cell_size`, in metres, is about their radius.
    pub fn new(cell_size: f32) -> Result<Self, HashGridError> {
        Ok(Self {
            cell_size: checked(cell_size)?,
            level: Level::new(),
            cells: CellOrder::default(),
            coordinates: std::array::from_fn(|_| vec![0.0; LANES]),
            bounds: OnceLock::new(),
        })
    }

    /// Sets the cell size that the next rebuild uses.
    pub fn set_cell_size(&mut self, cell_size: f32) -> Result<(), HashGridError> {
        self.cell_size = checked(cell_size)?;
        Ok(())
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.cells.order().len()
    }

    /// Whether it has no points.
    pub fn is_empty(&self) -> bool {
        self.cells.order().is_empty()
    }

    /// Replaces the points; queries name them by their place in this sequence. It allocates only when there are more
    /// than ever before. After an error the grid is as it was.
    pub fn rebuild(
        &mut self,
        points: impl IntoIterator<Item = Point3<f32>, IntoIter: Clone>,
    ) -> Result<(), HashGridError> {
        let points = points.into_iter();
        let (count, bounds) = measure(points.clone())?;
        self.cells.sort(count, &bounds, self.cell_size, |table, buckets| {
            buckets.iter_mut().zip(points.clone()).for_each(|(bucket, point)| *bucket = table.bucket(point));
        });
        let [xs, ys, zs] = self.coordinates.each_mut().map(|axis| {
            axis.resize(count + LANES, 0.0);
            &mut axis[..count]
        });
        for (point, rank) in points.zip(self.cells.ranks().iter().map(|&rank| rank as usize)) {
            (xs[rank], ys[rank], zs[rank]) = (point.x, point.y, point.z);
        }
        self.bounds.take();
        Ok(())
    }

    /// Visits the index of every point within `radius` of `center`, inclusive. NaN or a negative radius finds none.
    pub fn for_each_in_radius(&self, center: Point3<f32>, radius: f32, visit: impl FnMut(usize)) {
        if radius >= 0.0 {
            // Rounding can bring a point that is just outside the sphere's box within the radius.
            let area = Aabb::new(center, center).grown(radius * (1.0 + 4.0 * f32::EPSILON));
            dispatch!(self.level, simd => self.visit_inside(simd, &area, &Sphere { center, radius }, visit));
        }
    }

    /// Visits the index of every point in or on a box. NaN or an empty box finds none.
    pub fn for_each_in_box(&self, area: &Aabb, visit: impl FnMut(usize)) {
        dispatch!(self.level, simd => self.visit_inside(simd, area, area, visit));
    }

    /// Hits are listed without a branch and visited afterwards, since which lanes have one can't be predicted.
    #[inline(always)]
    fn visit_inside<S: Simd>(&self, simd: S, area: &Aabb, shape: &impl Shape, mut visit: impl FnMut(usize)) {
        let ([xs, ys, zs], order) = (&self.coordinates, self.cells.order());
        let mut visit_all = |ranks: &[u32]| ranks.iter().for_each(|&rank| visit(order[rank as usize] as usize));
        let (mut found, mut count) = ([0; BATCH + LANES], 0);
        for run in self.cells.runs(area) {
            let [xs, ys, zs] = [xs, ys, zs].map(|axis| axis[run.start..run.end + LANES - 1].as_chunks::<LANES>().0);
            for (((x, y), z), first) in xs.iter().zip(ys).zip(zs).zip(run.clone().step_by(LANES)) {
                let (x, y, z) = (f32x8::from_slice(simd, x), f32x8::from_slice(simd, y), f32x8::from_slice(simd, z));
                let in_run = (1 << (run.end - first).min(LANES)) - 1;
                let hits = (shape.contains(x, y, z).to_bitmask() & in_run) as u8;
                let ranks = u32x8::from_slice(simd, &SET_LANES[usize::from(hits)]) + first as u32;
                found[count..count + LANES].copy_from_slice(ranks.as_slice());
                count += hits.count_ones() as usize;
                if count > BATCH {
                    visit_all(&found[..std::mem::take(&mut count)]);
                }
            }
        }
        visit_all(&found[..count]);
    }

    pub(crate) fn cell_size(&self) -> f32 {
        self.cell_size
    }

    pub(crate) fn bounds(&self) -> Aabb {
        *self.bounds.get_or_init(|| Aabb::around((0..self.len()).map(|rank| self.sorted_point(rank))))
    }

    #[inline]
    pub(crate) fn sorted_point(&self, rank: usize) -> Point3<f32> {
        let [xs, ys, zs] = &self.coordinates;
        Point3::new(xs[rank], ys[rank], zs[rank])
    }
}

fn checked(cell_size: f32) -> Result<f32, HashGridError> {
    OutOfRange::check("the cell size", cell_size, OutOfRange::POSITIVE)?;
    Ok(cell_size)
}

/// The number of points and the ground that they cover.
fn measure(points: impl Iterator<Item = Point3<f32>>) -> Result<(usize, Aabb), HashGridError> {
    let (mut count, mut bounds) = (0, Aabb::EMPTY);
    for point in points {
        if !point.iter().all(|coordinate| coordinate.is_finite()) {
            return Err(HashGridError::NotFinite(count));
        }
        if !((bounds.min.x..=bounds.max.x).contains(&point.x) && (bounds.min.z..=bounds.max.z).contains(&point.z)) {
            bounds = bounds.union(&Aabb::new(point, point));
        }
        count += 1;
    }
    Ok((count, bounds))
}

/// What a query looks inside.
trait Shape {
    fn contains<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>, z: f32x8<S>) -> mask32x8<S>;
}

struct Sphere {
    center: Point3<f32>,
    radius: f32,
}

impl Shape for Sphere {
    #[inline(always)]
    fn contains<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>, z: f32x8<S>) -> mask32x8<S> {
        let (x, y, z) = (x - self.center.x, y - self.center.y, z - self.center.z);
        (x * x + y * y + z * z).simd_le(self.radius * self.radius)
    }
}

impl Shape for Aabb {
    #[inline(always)]
    fn contains<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>, z: f32x8<S>) -> mask32x8<S> {
        let past_min = x.simd_ge(self.min.x) & y.simd_ge(self.min.y) & z.simd_ge(self.min.z);
        past_min & x.simd_le(self.max.x) & y.simd_le(self.max.y) & z.simd_le(self.max.z)
    }
}
