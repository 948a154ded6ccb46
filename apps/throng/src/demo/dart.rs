//! The arrowhead that stands for a mover.

use throng_math::{Vector3, heading};
use throng_render::{Pen, Sketch};
use throng_steering::Mover;

/// Draws a mover, moved by `offset`, with its nose `size` metres from its middle.
pub(super) fn draw_dart(sketch: &mut Sketch, mover: &Mover, offset: Vector3<f32>, size: f32, pen: Pen) {
    let level = heading::direction(mover.heading);
    let ahead = if mover.limits.flies { mover.forward() } else { level } * size;
    let (middle, wing) = (mover.position + offset, level.cross(&Vector3::y()) * (0.6 * size));
    let outline = [ahead, wing - ahead * 0.7, ahead * -0.3, -wing - ahead * 0.7, ahead];
    sketch.polyline(outline.map(|corner| middle + corner), pen);
}
