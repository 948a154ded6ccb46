//! Finds the triangles of a height field that are near a place or a sweep.

use throng_math::{Aabb, Point3};
use throng_spatial::HeightField;

use crate::bounds::Bounds;
use crate::vector::Vec3;

/// A sweep is read in stretches of this many cells, or of the moving box's width if that is more.
const STRETCH_IN_CELLS: f64 = 4.0;
/// A stretch also reads this share of a cell beyond its box, so that rounding hides no triangle.
const SLACK: f64 = 1e-3;

/// Is given a triangle's index and corners, and returns the limit of the search from then on.
type Visitor<'v> = &'v mut dyn FnMut(usize, [Point3<f32>; 3]) -> f64;

/// Visits the triangles that may be within `reach` metres of a box. The one under its middle comes first, since it
/// usually cuts a long reach short.
pub(super) fn for_each_near(field: &HeightField, area: &Bounds, mut reach: f64, visit: Visitor<'_>) {
    let extent = Bounds::of(&field.bounds());
    let middle = Bounds::at(area.center().sup(&extent.min).inf(&extent.max)).to_aabb();
    let first = field.triangles_under(&middle).next();
    let mut offer = |(index, corners), reach: &mut f64| {
        if area.distance_to(&Bounds::of(&Aabb::around(corners))) <= *reach {
            *reach = visit(index, corners);
        }
        *reach >= 0.0
    };
    let altitude = (area.min.y - extent.max.y).max(0.0);
    if first.is_some_and(|triangle| offer(triangle, &mut reach)) && altitude <= reach {
        let sideways = ((reach - altitude) * (reach + altitude)).sqrt();
        let rest = field.triangles_under(&area.grown(sideways).to_aabb());
        rest.filter(|&triangle| Some(triangle) != first).all(|triangle| offer(triangle, &mut reach));
    }
}

/// Visits the triangles that a box may meet as it moves, early ones early. The limit is a share of the travel.
pub(super) fn for_each_along(field: &HeightField, area: &Bounds, travel: Vec3, visit: Visitor<'_>) {
    Flight { field, area, travel, limit: 1.0, visit }.search(0.0, 1.0);
}

struct Flight<'a> {
    field: &'a HeightField,
    area: &'a Bounds,
    travel: Vec3,
    limit: f64,
    visit: Visitor<'a>,
}

impl Flight<'_> {
    /// Halves the way into short stretches, since the box around a long diagonal would hold the whole field.
    fn search(&mut self, start: f64, end: f64) {
        let (cell_size, passed) = (f64::from(self.field.cell_size()), self.travel * start);
        let (moved, way) = (self.area.moved_by(passed), self.travel * (end - start));
        let stretch = moved.swept(way).grown(cell_size * SLACK).to_aabb();
        if start > self.limit || !stretch.intersects(&self.field.bounds()) {
            return;
        }
        let longest = (2.0 * self.area.half_size().xz().max()).max(STRETCH_IN_CELLS * cell_size);
        if way.xz().amax() > longest {
            self.search(start, start.midpoint(end));
            return self.search(start.midpoint(end), end);
        }
        for (index, corners) in self.field.triangles_under(&stretch) {
            let bounds = Bounds::of(&Aabb::around(corners));
            let is_met_by = |time: f64| time >= 0.0 && self.area.meets_on_sweep(self.travel * time, &bounds);
            if is_met_by(end.min(self.limit)) && (start == 0.0 || !is_met_by(start)) {
                self.limit = (self.visit)(index, corners);
            }
        }
    }
}
