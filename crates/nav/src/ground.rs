//! The height of the ground under a polygon. It is apart from the outline, so that hills and stairs cost a search no
//! polygons, and so that the pieces of a carved polygon can share it.

use std::sync::Arc;

use crate::plan::{self, Point, Vector};

#[derive(Clone, Debug)]
pub(crate) enum Ground {
    /// The gradient is in metres a metre, and the height is that at the anchor.
    Plane {
        anchor: Point,
        height: f32,
        gradient: Vector,
    },
    Patch(Arc<HeightPatch>),
}

impl Ground {
    pub(crate) fn level(height: f32) -> Self {
        Self::Plane { anchor: Point::origin(), height, gradient: Vector::zeros() }
    }

    #[inline]
    pub(crate) fn height_at(&self, point: Point) -> f32 {
        match self {
            Self::Plane { anchor, height, gradient } => height + plan::dot(*gradient, point - anchor),
            Self::Patch(patch) => patch.height_at(point),
        }
    }

    /// The least and the greatest height within a convex outline.
    pub(crate) fn range(&self, outline: impl Iterator<Item = Point>) -> (f32, f32) {
        match self {
            Self::Plane { .. } => span_of(outline.map(|corner| self.height_at(corner))),
            Self::Patch(patch) => (patch.lowest, patch.lowest + patch.rise * f32::from(u16::MAX)),
        }
    }
}

/// The least and the greatest of some numbers.
#[inline]
pub(crate) fn span_of(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}

/// A height for each cell under a polygon, with bilinear ground between their centres.
#[derive(Clone, Debug)]
pub(crate) struct HeightPatch {
    /// The centre of column 0 of the first row.
    pub origin: Point,
    pub cells_per_metre: f32,
    /// The height of a sample of 0, in metres.
    pub lowest: f32,
    /// Metres for each unit of a sample.
    pub rise: f32,
    /// At least two.
    pub rows: Vec<PatchRow>,
    pub samples: Vec<u16>,
}

/// Rows are only as long as the polygon is wide, so a slanting sliver doesn't pay for its bounding box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PatchRow {
    pub first_sample: u32,
    pub first_column: u16,
    /// At least two.
    pub columns: u16,
}

impl HeightPatch {
    fn height_at(&self, point: Point) -> f32 {
        let cells = (point - self.origin) * self.cells_per_metre;
        let (row, share) = interval(cells.y, self.rows.len());
        let (near, far) = (self.along_row(self.rows[row], cells.x), self.along_row(self.rows[row + 1], cells.x));
        self.lowest + self.rise * (near + (far - near) * share)
    }

    #[inline]
    fn along_row(&self, row: PatchRow, column: f32) -> f32 {
        let (offset, share) = interval(column - f32::from(row.first_column), usize::from(row.columns));
        let at = row.first_sample as usize + offset;
        let (near, far) = (f32::from(self.samples[at]), f32::from(self.samples[at + 1]));
        near + (far - near) * share
    }
}

/// Which two of `count` samples a position lies between, and how far toward the second.
#[inline]
fn interval(position: f32, count: usize) -> (usize, f32) {
    let index = (position as i32).clamp(0, count as i32 - 2);
    (index as usize, (position - index as f32).clamp(0.0, 1.0))
}
