//! The height of the ground under a polygon. It is apart from the outline, so that hills and stairs cost a search no
//! polygons, and so that the pieces of a carved polygon can share it.

use std::sync::Arc;

use throng_math::{Aabb, Point3};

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
    /// The triangles from the first of some corners to each side. Only a given polygon has it.
    Fan(Arc<[Point3<f32>]>),
}

impl Ground {
    pub(crate) fn level(height: f32) -> Self {
        Self::Plane { anchor: Point::origin(), height, gradient: Vector::zeros() }
    }

    /// Whether it is the same plane as another, or shares its heights with it.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Plane { anchor, height, gradient }, Self::Plane { anchor: a, height: h, gradient: g }) => {
                (anchor, height, gradient) == (a, h, g)
            }
            (Self::Patch(own), Self::Patch(others)) => Arc::ptr_eq(own, others),
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn height_at(&self, point: Point) -> f32 {
        match self {
            Self::Plane { anchor, height, gradient } => height + plan::dot(*gradient, point - anchor),
            Self::Patch(patch) => patch.height_at(point),
            Self::Fan(corners) => height_on_fan(corners, point),
        }
    }

    /// The least and the greatest height within a convex outline.
    pub(crate) fn range(&self, outline: impl Iterator<Item = Point>) -> (f32, f32) {
        match self {
            Self::Plane { .. } => span_of(outline.map(|corner| self.height_at(corner))),
            Self::Patch(patch) => (patch.lowest, patch.lowest + patch.rise * f32::from(u16::MAX)),
            Self::Fan(corners) => span_of(corners.iter().map(|corner| corner.y)),
        }
    }

    /// The least and the greatest height of uneven ground in a box seen from above, or near it. `None` for a plane.
    pub(crate) fn range_within(&self, bounds: &Aabb) -> Option<(f32, f32)> {
        match self {
            Self::Plane { .. } => None,
            Self::Patch(patch) => Some(patch.range_between([bounds.min, bounds.max].map(plan::flatten))),
            Self::Fan(_) => Some(self.range(std::iter::empty())),
        }
    }
}

/// The height in the triangle that a point is in, or is least outside of.
#[inline(never)]
fn height_on_fan(corners: &[Point3<f32>], point: Point) -> f32 {
    let (mut height, mut best) = (corners[0].y, f32::NEG_INFINITY);
    for pair in corners[1..].windows(2) {
        let triangle = [corners[0], pair[0], pair[1]];
        let [a, b, c] = triangle.map(plan::flatten);
        let area = plan::side(a, b, c);
        let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| plan::side(from, to, point) / area);
        let least = shares[0].min(shares[1]).min(shares[2]);
        if area > 0.0 && least > best {
            best = least;
            height = triangle.iter().zip(shares).map(|(corner, share)| corner.y * share).sum();
        }
    }
    height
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

/// Where a point lies among the samples of a patch, which have not been read yet.
#[derive(Clone, Copy)]
pub(crate) struct PatchCell<'a> {
    patch: &'a HeightPatch,
    /// In each of two rows: the samples to either side, and how far the point is toward the second.
    pairs: [(&'a [u16; 2], f32); 2],
    /// How far it is toward the second row.
    share: f32,
}

impl PatchCell<'_> {
    #[inline(always)]
    pub(crate) fn samples(&self) -> [[u16; 2]; 2] {
        [*self.pairs[0].0, *self.pairs[1].0]
    }

    #[inline(always)]
    pub(crate) fn height(&self, samples: [[u16; 2]; 2]) -> f32 {
        let along = |row: usize| {
            let (near, far) = (f32::from(samples[row][0]), f32::from(samples[row][1]));
            near + (far - near) * self.pairs[row].1
        };
        self.patch.lowest + self.patch.rise * (along(0) + (along(1) - along(0)) * self.share)
    }
}

impl HeightPatch {
    #[inline]
    fn height_at(&self, point: Point) -> f32 {
        let cell = self.cell_at(point);
        cell.height(cell.samples())
    }

    #[inline(always)]
    pub(crate) fn cell_at(&self, point: Point) -> PatchCell<'_> {
        let cells = (point - self.origin) * self.cells_per_metre;
        let (row, share) = interval(cells.y, self.rows.len());
        let pairs = [self.pair_in(self.rows[row], cells.x), self.pair_in(self.rows[row + 1], cells.x)];
        PatchCell { patch: self, pairs, share }
    }

    fn range_between(&self, corners: [Point; 2]) -> (f32, f32) {
        let [first, last] = corners.map(|corner| (corner - self.origin) * self.cells_per_metre);
        let around = |from: f32, to: f32, count: usize| interval(from, count).0..interval(to, count).0 + 2;
        let (mut least, mut most) = (u16::MAX, 0);
        for row in &self.rows[around(first.y, last.y, self.rows.len())] {
            let [from, to] = [first.x, last.x].map(|column| column - f32::from(row.first_column));
            for &sample in &self.samples[row.first_sample as usize..][around(from, to, row.columns.into())] {
                (least, most) = (least.min(sample), most.max(sample));
            }
        }
        (self.lowest + self.rise * f32::from(least), self.lowest + self.rise * f32::from(most))
    }

    #[inline(always)]
    fn pair_in(&self, row: PatchRow, column: f32) -> (&[u16; 2], f32) {
        let (offset, share) = interval(column - f32::from(row.first_column), usize::from(row.columns));
        (self.samples[row.first_sample as usize + offset..].first_chunk().expect("a row has two samples"), share)
    }
}

/// Which two of `count` samples a position lies between, and how far toward the second.
#[inline]
fn interval(position: f32, count: usize) -> (usize, f32) {
    let index = (position as i32).clamp(0, count as i32 - 2);
    (index as usize, (position - index as f32).clamp(0.0, 1.0))
}
