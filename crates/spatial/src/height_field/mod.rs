//! Ground given as heights on a square grid.

#[cfg(test)]
mod tests;

use throng_math::{Aabb, OutOfRange, Point2, Point3, Ray, Vector3};

use crate::solids::{Course, Facet, Point, Span, SurfaceHit, Vector};

/// A ray also tries the cells that it misses by this share of one, so that rounding never hides the triangle it hits.
const SLACK: f64 = 1e-6;
/// Samples are at most this many cells from the origin. Further out, rounding to `f32` could flatten a triangle.
const FURTHEST_IN_CELLS: f64 = (1 << 22) as f64;

/// Why a [`HeightField`] refused its input.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HeightFieldError {
    /// The cell size is not a positive, finite length.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The heights don't make a rectangle of at least two by two.
    #[error("{heights} heights in rows of {columns} don't make a rectangle of at least 2 by 2")]
    Shape {
        /// The number of heights.
        heights: usize,
        /// The number in a row.
        columns: usize,
    },
    /// The height with this index is NaN or infinite.
    #[error("height {0} is NaN or infinite")]
    NotFinite(usize),
    /// A corner of the field is not finite, or so far out that an `f32` can't tell one cell from the next.
    #[error("the field is too far from the origin for its cell size; move it, or use larger cells")]
    TooFar,
}

/// Ground with one height at each place.
///
/// Each cell is two flat triangles, which meet along the diagonal from its least X and Z to its greatest. Every query
/// sees those same triangles, and none allocates.
#[derive(Clone, Debug)]
pub struct HeightField {
    /// The first sample's place, at height 0.
    origin: Point,
    cell_size: f64,
    /// The number of cells along X and along Z.
    cells: [usize; 2],
    heights: Vec<f32>,
    bounds: Aabb,
}

impl HeightField {
    /// A field whose first sample is at the X and Z of `origin`. Rows of `columns` heights run along X, and follow each
    /// other along Z, all `cell_size` metres apart.
    pub fn new(
        origin: Point2<f32>,
        cell_size: f32,
        columns: usize,
        heights: Vec<f32>,
    ) -> Result<Self, HeightFieldError> {
        OutOfRange::check("the cell size", cell_size, OutOfRange::POSITIVE)?;
        if columns < 2 || heights.len() / columns < 2 || !heights.len().is_multiple_of(columns) {
            return Err(HeightFieldError::Shape { heights: heights.len(), columns });
        }
        if let Some(index) = heights.iter().position(|height| !height.is_finite()) {
            return Err(HeightFieldError::NotFinite(index));
        }
        let cells = [columns - 1, heights.len() / columns - 1];
        let (origin, cell_size) = (Point3::new(origin.x, 0.0, origin.y).cast::<f64>(), f64::from(cell_size));
        let end = origin + Vector::new(cells[0] as f64, 0.0, cells[1] as f64) * cell_size;
        let furthest = (FURTHEST_IN_CELLS * cell_size).min(f64::from(f32::MAX));
        if !origin.iter().chain(end.iter()).all(|coordinate| coordinate.abs() <= furthest) {
            return Err(HeightFieldError::TooFar);
        }
        let mut bounds = Aabb::new(origin.cast(), end.cast());
        bounds.min.y = heights.iter().copied().fold(f32::INFINITY, f32::min);
        bounds.max.y = heights.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        Ok(Self { origin, cell_size, cells, heights, bounds })
    }

    /// The number of heights in a row.
    pub fn columns(&self) -> usize {
        self.cells[0] + 1
    }

    /// The heights, as they were given.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// The distance between samples, in metres.
    pub fn cell_size(&self) -> f32 {
        self.cell_size as f32
    }

    /// The box around the ground.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The height of the ground, or `None` beyond its rim.
    pub fn height_at(&self, x: f32, z: f32) -> Option<f32> {
        let facet = self.facet(self.face_at(x, z)?);
        let (corner, normal) = (facet.0[0], facet.area_vector());
        let rise = -(normal.x * (f64::from(x) - corner.x) + normal.z * (f64::from(z) - corner.z)) / normal.y;
        Some(((corner.y + rise) as f32).clamp(self.bounds.min.y, self.bounds.max.y))
    }

    /// The upward unit normal of the triangle at a place, or `None` beyond the rim.
    pub fn normal_at(&self, x: f32, z: f32) -> Option<Vector3<f32>> {
        Some(self.facet(self.face_at(x, z)?).area_vector().normalize().cast())
    }

    /// Where a ray first meets the ground by `reach`, from above or below. None slips between two triangles.
    pub fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<SurfaceHit> {
        let (course, span) = Course::new(ray, reach)?;
        let mut first: Option<(f64, usize)> = None;
        for (strip, face) in self.faces_along(course, span) {
            let limit = first.map_or(span.end, |(t, _)| t);
            if limit < strip.start {
                break;
            }
            if let Some(t) = self.facet(face).cast_ray(&course).filter(|&t| t <= limit) {
                first = Some((t, face));
            }
        }
        first.map(|(t, face)| self.facet(face).hit(&course, 0.0, t, face))
    }

    /// The triangles that a ray passes over while it is level with some of the ground, each with the ray's stretch in
    /// its strip of cells. The strips come in order.
    fn faces_along(&self, course: Course, span: Span) -> impl Iterator<Item = (Span, usize)> {
        // Level ground has no thickness of its own for the ray to be in.
        let margin = self.cell_size;
        let (low, high) = (f64::from(self.bounds.min.y) - margin, f64::from(self.bounds.max.y) + margin);
        let origin = ((course.origin - self.origin) / self.cell_size).into();
        let in_cells = Course { origin, direction: course.direction / self.cell_size };
        let slabs = move |span, axis: usize| in_cells.slabs(span, axis, 0..=self.cells[axis / 2] as i32 - 1, SLACK);
        // Strips lie across the ray's main direction, so each holds few of its cells and a hit soon ends the walk.
        let (main, cross) = if course.direction.x.abs() >= course.direction.z.abs() { (0, 2) } else { (2, 0) };
        let strips = course.in_slab(span, 1, low, high).into_iter().flat_map(move |level| slabs(level, main));
        strips.flat_map(move |(strip, part)| {
            let cells = slabs(part, cross).map(move |(cell, _)| if main == 0 { (strip, cell) } else { (cell, strip) });
            cells.flat_map(move |(column, row)| self.faces_of(column as usize, row as usize).map(|face| (part, face)))
        })
    }

    /// The triangles of every cell that a box covers or touches when seen from above, whatever its height. Each comes
    /// with the index that a hit would give it, and runs counter-clockwise from above.
    pub fn triangles_under(&self, area: &Aabb) -> impl Iterator<Item = (usize, [Point3<f32>; 3])> + use<'_> {
        let mut shaft = *area;
        (shaft.min.y, shaft.max.y) = (f32::NEG_INFINITY, f32::INFINITY);
        // One more cell on each side takes in those that only touch.
        let range = |axis: usize, count: usize| {
            let [first, last] = [area.min, area.max].map(|corner| self.in_cells(corner[axis], axis) as usize);
            if area.is_empty() { 0..0 } else { first.saturating_sub(1)..last.saturating_add(2).min(count) }
        };
        let (columns, rows) = (range(0, self.cells[0]), range(2, self.cells[1]));
        rows.flat_map(move |z| columns.clone().flat_map(move |x| self.faces_of(x, z)))
            .map(|face| (face, self.facet(face).0.map(Point3::cast)))
            .filter(move |(_, corners)| Aabb::around(*corners).intersects(&shaft))
    }

    fn in_cells(&self, coordinate: f32, axis: usize) -> f64 {
        (f64::from(coordinate) - self.origin[axis]) / self.cell_size
    }

    fn face_at(&self, x: f32, z: f32) -> Option<usize> {
        let (across, along) = (self.in_cells(x, 0), self.in_cells(z, 2));
        let (column, row) = ((across as usize).min(self.cells[0] - 1), (along as usize).min(self.cells[1] - 1));
        let half = usize::from(across - column as f64 > along - row as f64);
        self.bounds.contains(Point3::new(x, self.bounds.min.y, z)).then(|| self.faces_of(column, row)[half])
    }

    fn faces_of(&self, column: usize, row: usize) -> [usize; 2] {
        let cell = row * self.cells[0] + column;
        [2 * cell, 2 * cell + 1]
    }

    fn facet(&self, face: usize) -> Facet {
        let (column, row) = (face / 2 % self.cells[0], face / 2 / self.cells[0]);
        let steps = if face.is_multiple_of(2) { [[0, 0], [0, 1], [1, 1]] } else { [[0, 0], [1, 1], [1, 0]] };
        Facet(steps.map(|[across, along]| self.sample(column + across, row + along)))
    }

    fn sample(&self, column: usize, row: usize) -> Point {
        let height = f64::from(self.heights[row * (self.cells[0] + 1) + column]);
        self.origin + Vector::new(column as f64 * self.cell_size, height, row as f64 * self.cell_size)
    }
}
