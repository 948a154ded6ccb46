//! Debug drawing.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use throng_math::{Aabb, Affine, Point3, Vector3, scalar};

use crate::font;

const CIRCLE_SIDES: usize = 32;

/// The length of an arrow's head, as a share of the arrow's.
const ARROW_HEAD: f32 = 0.15;

/// The size of a cell of the font's grid, in widths of the pen.
const FONT_CELL: f32 = 1.7;

/// How lines are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pen {
    /// Linear red, green and blue. Light and haze don't change it.
    pub color: [f32; 3],
    /// In pixels, at any distance. Letters grow with it.
    pub width: f32,
    /// Whether it shows through whatever is in front of it.
    pub on_top: bool,
}

impl Pen {
    /// A thin pen whose lines are hidden by what is in front of them.
    pub const fn new(color: [f32; 3]) -> Self {
        Self { color, width: 1.5, on_top: false }
    }

    /// Sets [`width`](Self::width).
    #[must_use]
    pub const fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets [`on_top`](Self::on_top).
    #[must_use]
    pub const fn with_on_top(self, on_top: bool) -> Self {
        Self { on_top, ..self }
    }
}

impl Default for Pen {
    fn default() -> Self {
        Self::new([1.0; 3])
    }
}

/// The `Line` of `lines.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Line {
    ends: [[f32; 3]; 2],
    shifts: [[f32; 2]; 2],
    color: [f32; 3],
    width: f32,
    on_top: u32,
}

impl Line {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x3, 4 => Float32, 5 => Uint32,
        ],
    };
}

/// Lines, shapes and labels in world space, which all take one draw call. Later ones cover earlier ones.
///
/// It shows what went wrong, so it never fails itself: a line with a coordinate that is not finite is left out.
///
/// ```
/// use throng_math::Point3;
/// use throng_render::{Pen, Sketch};
///
/// let (goal, yellow) = (Point3::new(4.0, 0.0, 2.0), Pen::new([1.0, 0.8, 0.0]));
/// let mut sketch = Sketch::new();
/// sketch.arrow(Point3::origin(), goal, yellow);
/// sketch.label(goal, "goal", yellow.with_on_top(true));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    pub(crate) lines: Vec<Line>,
    hides_labels: bool,
}

impl Sketch {
    /// An empty sketch.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether [labels](Self::label) are drawn, as they are at first.
    #[must_use]
    pub fn with_labels(self, labels: bool) -> Self {
        Self { hides_labels: !labels, ..self }
    }

    /// Empties it, and keeps its memory for the next frame.
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// A straight line.
    pub fn line(&mut self, start: Point3<f32>, end: Point3<f32>, pen: Pen) {
        self.push([start, end], [[0.0; 2]; 2], pen);
    }

    /// A square dot, as wide as the pen.
    pub fn dot(&mut self, place: Point3<f32>, pen: Pen) {
        self.line(place, place, pen);
    }

    /// Lines through some points, in order.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Point3<f32>>, pen: Pen) {
        let mut previous = None;
        for point in points {
            if let Some(previous) = previous.replace(point) {
                self.line(previous, point, pen);
            }
        }
    }

    /// A line with a head at its end.
    pub fn arrow(&mut self, start: Point3<f32>, end: Point3<f32>, pen: Pen) {
        self.line(start, end, pen);
        let head = (end - start) * ARROW_HEAD;
        for side in perpendiculars(head).into_iter().flat_map(|side| [side, -side]) {
            self.line(end, end - head + side * head.norm() * 0.4, pen);
        }
    }

    /// A circle about an axis.
    pub fn circle(&mut self, center: Point3<f32>, axis: Vector3<f32>, radius: f32, pen: Pen) {
        let [first, second] = perpendiculars(axis);
        let angles = (0..=CIRCLE_SIDES).map(|side| scalar::sin_cos(side as f32 / CIRCLE_SIDES as f32 * TAU));
        self.polyline(angles.map(|(sin, cos)| center + (first * cos + second * sin) * radius), pen);
    }

    /// A sphere, as a circle about each axis.
    pub fn sphere(&mut self, center: Point3<f32>, radius: f32, pen: Pen) {
        for axis in [Vector3::x(), Vector3::y(), Vector3::z()] {
            self.circle(center, axis, radius, pen);
        }
    }

    /// The edges of a box, moved by `placement`.
    pub fn cuboid(&mut self, bounds: &Aabb, placement: &Affine, pen: Pen) {
        let corner = |bits: usize| {
            let corner = [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { bounds.min[axis] } else { bounds.max[axis] });
            placement.transform_point(corner.into())
        };
        for from in 0..8 {
            for step in [1, 2, 4].into_iter().filter(|step| from & step == 0) {
                self.line(corner(from), corner(from | step), pen);
            }
        }
    }

    /// The X, Y and Z axes of a placement, `length` long, in red, green and blue in place of the pen's colour.
    pub fn axes(&mut self, placement: &Affine, length: f32, pen: Pen) {
        let origin = Point3::from(placement.translation());
        for unit in [Vector3::x(), Vector3::y(), Vector3::z()] {
            let end = origin + placement.transform_vector(unit).normalize() * length;
            self.line(origin, end, Pen { color: unit.into(), ..pen });
        }
    }

    /// A line of text that faces the eye, centred just above a point. It is written in capitals, and a character that
    /// the font lacks is a box.
    pub fn label(&mut self, place: Point3<f32>, text: &str, pen: Pen) {
        if self.hides_labels {
            return;
        }
        let cell = pen.width * FONT_CELL;
        let left = -font::width(text) * 0.5;
        for stroke in font::strokes(text) {
            self.push([place; 2], stroke.map(|[x, y]| [(left + x) * cell, (y + 2.0) * cell]), pen);
        }
    }

    fn push(&mut self, ends: [Point3<f32>; 2], shifts: [[f32; 2]; 2], pen: Pen) {
        let (ends, Pen { color, width, on_top }) = (ends.map(Into::into), pen);
        let line = Line { ends, shifts, color, width, on_top: on_top.into() };
        if ends.as_flattened().iter().chain([&width]).all(|number| number.is_finite()) {
            self.lines.push(line);
        }
    }
}

/// Two unit vectors at right angles to a direction and to each other.
fn perpendiculars(direction: Vector3<f32>) -> [Vector3<f32>; 2] {
    let first = direction.cross(&Vector3::ith(direction.iamin(), 1.0)).normalize();
    [first, direction.normalize().cross(&first)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_lies_in_its_plane_at_its_radius() {
        let (center, axis) = (Point3::new(1.0, 2.0, 3.0), Vector3::new(1.0, -2.0, 0.5));
        let mut sketch = Sketch::new();
        sketch.circle(center, axis, 2.0, Pen::default());
        assert_eq!(sketch.lines.len(), CIRCLE_SIDES);
        for spoke in sketch.lines.iter().map(|line| Point3::from(line.ends[0]) - center) {
            assert!((spoke.norm() - 2.0).abs() < 1e-5 && spoke.dot(&axis).abs() < 1e-5);
        }
    }

    #[test]
    fn a_box_has_four_edges_of_each_length() {
        let mut sketch = Sketch::new();
        sketch.cuboid(&Aabb::new(Point3::origin(), Point3::new(1.0, 2.0, 3.0)), &Affine::IDENTITY, Pen::default());
        let length = |line: &Line| (Point3::from(line.ends[1]) - Point3::from(line.ends[0])).norm();
        let mut lengths: Vec<f32> = sketch.lines.iter().map(length).collect();
        lengths.sort_by(f32::total_cmp);
        assert_eq!(lengths, [[1.0; 4], [2.0; 4], [3.0; 4]].as_flattened());
    }

    #[test]
    fn shapes_with_no_place_or_direction_are_left_out() {
        let mut sketch = Sketch::new();
        sketch.dot(Point3::new(f32::NAN, 0.0, 0.0), Pen::default());
        sketch.circle(Point3::origin(), Vector3::zeros(), 1.0, Pen::default());
        sketch.cuboid(&Aabb::EMPTY, &Affine::IDENTITY, Pen::default());
        assert_eq!(sketch, Sketch::new());
    }

    #[test]
    fn labels_can_be_left_out() {
        for labels in [true, false] {
            let mut sketch = Sketch::new().with_labels(labels);
            sketch.label(Point3::origin(), "L", Pen::new([1.0; 3]));
            assert_eq!(sketch.lines.is_empty(), !labels);
        }
    }
}
