//! From triangles to runs of voxels. Lengths here are in voxels.

use std::ops::RangeInclusive;

use throng_math::{OutOfRange, Point3};

use super::{Run, Voxel, VoxelError};
use crate::solids::{Facet, Point, clip, extent, is_finite};

/// Voxels count as this much larger on each side, so that rounding only ever adds to the surface.
const SLACK: f64 = 1e-7;
/// Beyond this, neighbouring `f32` values are a voxel apart.
const FURTHEST: f64 = (1 << 23) as f64;
/// The most marks that a mesh may be expected to make. Each takes 20 bytes.
const MOST_MARKS: f64 = (1 << 25) as f64;

/// The voxels that one triangle touches in one column.
struct Mark {
    column: [i32; 2],
    bottom: i32,
    top: i32,
    /// How the triangle changes the number of solids that the column's axis is in, going up.
    entered: i32,
}

pub(super) fn runs(triangles: &[[Point3<f32>; 3]], voxel_size: f32) -> Result<Vec<Run>, VoxelError> {
    let facets = in_voxels(triangles, voxel_size)?;
    if facets.iter().map(expected_marks).sum::<f64>() > MOST_MARKS {
        return Err(VoxelError::TooMany);
    }
    let mut marks = marks(&facets);
    marks.sort_unstable_by_key(|mark| (mark.column, mark.bottom));
    let mut runs = Vec::new();
    for column in marks.chunk_by(|a, b| a.column == b.column) {
        fill_column(column, &mut runs);
    }
    Ok(runs)
}

fn in_voxels(triangles: &[[Point3<f32>; 3]], voxel_size: f32) -> Result<Vec<Facet>, VoxelError> {
    OutOfRange::check("the voxel size", voxel_size, OutOfRange::POSITIVE)?;
    let scaled = triangles.iter().enumerate().map(|(index, triangle)| {
        let corners = triangle.map(|corner| corner.cast::<f64>() / f64::from(voxel_size));
        if !triangle.iter().all(is_finite) {
            Err(VoxelError::NotFinite(index))
        } else if corners.iter().any(|corner| corner.coords.amax() > FURTHEST) {
            Err(VoxelError::TooFar(index))
        } else {
            Ok(Facet(corners))
        }
    });
    scaled.collect()
}

/// The columns under a triangle: its shadow's area, and more for those along its outline.
fn expected_marks(facet: &Facet) -> f64 {
    let width = |axis| touched(&facet.0, axis).size_hint().0 as f64;
    facet.area_vector().y.abs() / 2.0 + width(0) + width(2)
}

fn marks(facets: &[Facet]) -> Vec<Mark> {
    let mut marks = Vec::new();
    let (mut row, mut tile, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
    for facet in facets {
        for x in touched(&facet.0, 0) {
            clip_to_slab(&facet.0, 0, x, &mut scratch, &mut row);
            for z in touched(&row, 2) {
                clip_to_slab(&row, 2, z, &mut scratch, &mut tile);
                let (bottom, top) = touched(&tile, 1).into_inner();
                let entered = -facet.plumb_crossing(Point::new(f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5));
                marks.extend((bottom <= top).then_some(Mark { column: [x, z], bottom, top, entered }));
            }
        }
    }
    marks
}

/// The slabs along an axis that a polygon touches; none if it has no corners.
fn touched(corners: &[Point], axis: usize) -> RangeInclusive<i32> {
    let (low, high) = extent(corners.iter().copied(), axis);
    (low - SLACK).floor() as i32..=(high + SLACK).floor() as i32
}

fn clip_to_slab(corners: &[Point], axis: usize, slab: i32, scratch: &mut Vec<Point>, kept: &mut Vec<Point>) {
    clip(corners, |corner| corner[axis] - f64::from(slab) + SLACK, scratch);
    clip(scratch, |corner| f64::from(slab + 1) - corner[axis] + SLACK, kept);
}

/// Joins the sorted marks of a column, and fills the gaps between them that are in a solid.
fn fill_column(marks: &[Mark], runs: &mut Vec<Run>) {
    let Some(&Mark { column, bottom, top, .. }) = marks.first() else { return };
    let mut surface = Run { column, bottom, top, voxel: Voxel::Surface };
    let mut solids = 0;
    for mark in marks {
        if mark.bottom > surface.top + 1 {
            runs.push(surface);
            if solids > 0 {
                runs.push(Run { column, bottom: surface.top + 1, top: mark.bottom - 1, voxel: Voxel::Inside });
            }
            surface.bottom = mark.bottom;
        }
        surface.top = surface.top.max(mark.top);
        solids += mark.entered;
    }
    runs.push(surface);
}
