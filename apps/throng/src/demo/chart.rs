//! Flat maps for demos: ground seen from above, stood upright in front of the camera.

use throng_math::{Aabb, Point3, Vector3};
use throng_nav::grid::{Cell, Grid};
use throng_render::{Pen, Sketch, View};

/// Where a piece of ground is drawn.
pub(super) struct Chart {
    ground: Aabb,
    top_left: Point3<f32>,
    scale: f32,
    pixels_per_metre: f32,
}

impl Chart {
    /// Draws `ground` `width` wide.
    pub(super) fn new(ground: Aabb, top_left: Point3<f32>, width: f32, view: &View) -> Self {
        let scale = width / ground.size().x;
        let ends = view.project(top_left).zip(view.project(top_left + Vector3::y() * scale));
        let pixels_per_metre = ends.map_or(1.0, |(a, b)| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()));
        Self { ground, top_left, scale, pixels_per_metre }
    }

    pub(super) fn place(&self, point: Point3<f32>) -> Point3<f32> {
        let offset = (point - self.ground.min) * self.scale;
        self.top_left + Vector3::new(offset.x, -offset.z, 0.0)
    }

    /// Fills a square, `side` metres wide.
    pub(super) fn square(&self, sketch: &mut Sketch, center: Point3<f32>, side: f32, color: [f32; 3]) {
        sketch.dot(self.place(center), Pen::new(color).with_width(side * self.pixels_per_metre + 1.0));
    }

    pub(super) fn polyline(&self, sketch: &mut Sketch, points: impl IntoIterator<Item = Point3<f32>>, pen: Pen) {
        sketch.polyline(points.into_iter().map(|point| self.place(point)), pen);
    }

    /// Writes a title over it.
    pub(super) fn title(&self, sketch: &mut Sketch, text: &str) {
        let top = Point3::new(self.ground.center().x, 0.0, self.ground.min.z);
        sketch.label(self.place(top), text, Pen::new([0.9; 3]).with_width(1.1));
    }
}

/// The ground that a grid covers.
pub(super) fn extent(grid: &Grid) -> Aabb {
    let corners = [Cell::new(0, 0), Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1)];
    Aabb::around(corners.map(|cell| grid.center(cell))).grown(grid.cell_size() * 0.5)
}
