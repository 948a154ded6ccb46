//! How far a coarse triangle lies above or below a full grid of heights.

use throng_math::Point3;

/// A column and a row.
pub(super) type Sample = [i32; 2];

/// Evenly spaced samples, row by row. Each cell is split along the diagonal on which column plus row is constant.
pub(super) struct HeightGrid<'a> {
    pub(super) positions: &'a [Point3<f32>],
    pub(super) width: i32,
}

impl HeightGrid<'_> {
    pub(super) fn index(&self, [column, row]: Sample) -> usize {
        (row * self.width + column) as usize
    }

    fn height(&self, sample: Sample) -> f32 {
        self.positions[self.index(sample)].y
    }

    /// The greatest vertical distance. Both surfaces are flat in pieces, so it is at a sample or where two edges cross.
    pub(super) fn error(&self, [a, b, c]: [Sample; 3]) -> f32 {
        let on_edges = [[a, b], [b, c], [c, a]].map(|[from, to]| self.error_along(from, to));
        on_edges.into_iter().fold(self.error_inside([a, b, c]), f32::max)
    }

    fn error_inside(&self, [a, b, c]: [Sample; 3]) -> f32 {
        let area = |p: Sample, q: Sample, r: Sample| (q[1] - p[1]) * (r[0] - p[0]) - (q[0] - p[0]) * (r[1] - p[1]);
        let between = |axis: usize| a[axis].min(b[axis]).min(c[axis]) + 1..a[axis].max(b[axis]).max(c[axis]);
        let (whole, base) = (area(a, b, c), self.height(a));
        let rises = [self.height(b) - base, self.height(c) - base].map(|rise| rise / whole as f32);
        let mut error = 0.0_f32;
        for row in between(1) {
            for sample in between(0).map(|column| [column, row]) {
                let (toward_b, toward_c) = (area(a, sample, c), area(a, b, sample));
                if toward_b > 0 && toward_c > 0 && toward_b + toward_c < whole {
                    let rise = rises[0] * toward_b as f32 + rises[1] * toward_c as f32;
                    error = error.max((self.height(sample) - base - rise).abs());
                }
            }
        }
        error
    }

    /// Where an edge crosses the grid's columns, rows and diagonals.
    fn error_along(&self, from: Sample, to: Sample) -> f32 {
        let (across, down) = (to[0] - from[0], to[1] - from[1]);
        let (base, rise) = (self.height(from), self.height(to) - self.height(from));
        let mut error = 0.0_f32;
        for steps in [across, down, across + down].map(i32::abs) {
            for step in 1..steps {
                let place = [from[0] * steps + across * step, from[1] * steps + down * step];
                error = error.max((self.height_at(place, steps) - base - rise * step as f32 / steps as f32).abs());
            }
        }
        error
    }

    /// The full surface at `place / divisor`. Whole numbers keep a point on the last row from reading past it.
    fn height_at(&self, place: Sample, divisor: i32) -> f32 {
        let [column, row] = place.map(|at| at / divisor);
        let [across, down] = place.map(|at| at % divisor);
        let (corner, to_right, to_below) = if across + down <= divisor {
            ([column, row], across, down)
        } else {
            ([column + 1, row + 1], divisor - down, divisor - across)
        };
        let base = self.height(corner);
        let rise = |sample, share: i32| if share == 0 { 0.0 } else { (self.height(sample) - base) * share as f32 };
        base + (rise([column + 1, row], to_right) + rise([column, row + 1], to_below)) / divisor as f32
    }
}
