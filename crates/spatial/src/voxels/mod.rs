//! Sparse grids of cubes that are outside a mesh, on it or inside it.

#[cfg(test)]
mod tests;
mod voxelise;

use std::ops::RangeInclusive;

use throng_math::{Aabb, OutOfRange, Point3, Ray};

use crate::solids::{Course, Span, is_finite};

/// Why a [`VoxelGrid`] could not be built.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VoxelError {
    /// The voxel size is not a positive, finite length.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The triangle with this index has a corner that is NaN or infinite.
    #[error("triangle {0} has a coordinate that is NaN or infinite; repair or remove it")]
    NotFinite(usize),
    /// The triangle with this index is so far out that an `f32` can't tell one voxel from the next.
    #[error("triangle {0} is too far from the origin for this voxel size; move the mesh, or use larger voxels")]
    TooFar(usize),
    /// The triangles cover too many columns of voxels.
    #[error("the mesh needs too much memory at this voxel size; use larger voxels")]
    TooMany,
}

/// Where a voxel is, as the mesh sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Voxel {
    /// Wholly outside.
    Outside,
    /// A triangle crosses or touches it.
    Surface,
    /// Wholly inside.
    Inside,
}

/// A voxel that a ray passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoxelHit {
    /// Which voxel.
    pub cell: [i32; 3],
    /// What it holds; never [`Voxel::Outside`].
    pub voxel: Voxel,
    /// Where the ray enters it, in lengths of the direction; 0 if it starts there.
    pub t: f32,
}

/// A mesh as cubes. Voxel `[x, y, z]` has its least corner at those numbers times the voxel size.
///
/// Only upright runs of like voxels are kept, so memory grows with the surface and not with the volume. Surface voxels
/// are right for any triangles. Inside ones need closed surfaces whose corners run counter-clockwise from outside;
/// they may touch and overlap. No query allocates.
#[derive(Clone, Debug)]
pub struct VoxelGrid {
    voxel_size: f32,
    /// Sorted by column and then upward.
    runs: Vec<Run>,
    /// The voxel numbers in use along each axis.
    extent: [RangeInclusive<i32>; 3],
}

/// Like voxels on top of each other, both ends included.
#[derive(Clone, Copy, Debug)]
struct Run {
    /// X and Z.
    column: [i32; 2],
    bottom: i32,
    top: i32,
    voxel: Voxel,
}

impl VoxelGrid {
    /// Voxelises triangles into cubes `voxel_size` metres wide. Every voxel that a triangle so much as touches is
    /// surface, even if the triangle has no area.
    pub fn new(triangles: &[[Point3<f32>; 3]], voxel_size: f32) -> Result<Self, VoxelError> {
        let runs = voxelise::runs(triangles, voxel_size)?;
        let ends = || runs.iter().flat_map(|run| [run.bottom, run.top].map(|y| [run.column[0], y, run.column[1]]));
        let extent = [0, 1, 2].map(|axis| {
            let numbers = || ends().map(|cell| cell[axis]);
            numbers().min().unwrap_or(0)..=numbers().max().unwrap_or(0)
        });
        Ok(Self { voxel_size, runs, extent })
    }

    /// The width of a voxel, in metres.
    pub fn voxel_size(&self) -> f32 {
        self.voxel_size
    }

    /// The box that a voxel fills.
    pub fn cell_bounds(&self, cell: [i32; 3]) -> Aabb {
        let corner = |step: f64| cell.map(|number| ((f64::from(number) + step) * f64::from(self.voxel_size)) as f32);
        Aabb::new(corner(0.0).into(), corner(1.0).into())
    }

    /// What a voxel holds.
    pub fn get(&self, [x, y, z]: [i32; 3]) -> Voxel {
        let first = self.runs.partition_point(|run| (run.column, run.top) < ([x, z], y));
        self.runs
            .get(first)
            .filter(|run| run.column == [x, z] && run.bottom <= y)
            .map_or(Voxel::Outside, |run| run.voxel)
    }

    /// What the voxel round a point holds.
    pub fn at(&self, point: Point3<f32>) -> Voxel {
        let cell = point.map(|coordinate| (f64::from(coordinate) / f64::from(self.voxel_size)).floor() as i32);
        if is_finite(&point) { self.get(cell.into()) } else { Voxel::Outside }
    }

    /// Every voxel that is not outside, sorted by X, then Z, then Y.
    pub fn voxels(&self) -> impl Iterator<Item = ([i32; 3], Voxel)> {
        self.runs.iter().flat_map(|run| (run.bottom..=run.top).map(|y| ([run.column[0], y, run.column[1]], run.voxel)))
    }

    /// The voxels that a ray passes through by `reach`, nearest first, without those that are outside.
    pub fn walk_ray(&self, ray: &Ray, reach: f32) -> impl Iterator<Item = VoxelHit> {
        self.enter(ray, reach).into_iter().flat_map(move |(course, span)| {
            let rows = course.slabs(span, 0, self.extent[0].clone(), 0.0);
            rows.flat_map(move |(x, span)| {
                let columns = course.slabs(span, 2, self.extent[2].clone(), 0.0);
                columns.flat_map(move |(z, span)| self.walk_column([x, z], course, span))
            })
        })
    }

    /// A ray in units of voxels, and its stretch among those in use.
    fn enter(&self, ray: &Ray, reach: f32) -> Option<(Course, Span)> {
        let (Course { origin, direction }, span) = Course::new(ray, reach)?;
        let size = f64::from(self.voxel_size);
        let course = Course { origin: origin / size, direction: direction / size };
        let inside = self.extent.iter().enumerate().try_fold(span, |span, (axis, numbers)| {
            course.in_slab(span, axis, f64::from(*numbers.start()), f64::from(*numbers.end()) + 1.0)
        })?;
        Some((course, inside))
    }

    fn walk_column(&self, column: [i32; 2], course: Course, span: Span) -> impl Iterator<Item = VoxelHit> {
        let from_column = &self.runs[self.runs.partition_point(|run| run.column < column)..];
        let count = from_column.iter().take_while(|run| run.column == column).count();
        (0..count).flat_map(move |counted| {
            let run = from_column[if course.direction.y < 0.0 { count - 1 - counted } else { counted }];
            course.slabs(span, 1, run.bottom..=run.top, 0.0).map(move |(y, part)| VoxelHit {
                cell: [column[0], y, column[1]],
                voxel: run.voxel,
                t: part.start as f32,
            })
        })
    }
}
