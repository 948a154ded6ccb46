//! Points in the scene that the mouse can drag.

use throng_math::nalgebra::Matrix2;
use throng_math::{Point3, Vector2, Vector3};
use throng_render::View;

/// The side of the square around a point that takes the mouse, in points.
const GRIP_SIZE: f32 = 22.0;

/// The step over which the projection's slope is measured, as a share of the distance from the eye.
const PROBE: f32 = 0.01;

/// Lets the mouse drag a point across the line of sight, and gives its new place while it does. The number tells one
/// point from another.
pub(crate) fn drag(ui: &egui::Ui, view: &View, number: usize, point: Point3<f32>) -> Option<Point3<f32>> {
    let scale = ui.ctx().pixels_per_point();
    let corner = view.project(point)?.map(|pixels| pixels / scale - GRIP_SIZE / 2.0);
    let area = egui::Area::new(egui::Id::unique(("grip", number))).fixed_pos(corner).constrain(false);
    let grip = area.show(ui.ctx(), |ui| ui.allocate_response(egui::Vec2::splat(GRIP_SIZE), egui::Sense::drag())).inner;
    let grip = grip.on_hover_cursor(egui::CursorIcon::Grab);
    let pointer = grip.interact_pointer_pos().filter(|_| grip.dragged())?;
    moved_to(view, point, [pointer.x * scale, pointer.y * scale])
}

/// The point, moved at right angles to the line of sight until it appears at a pixel.
fn moved_to(view: &View, point: Point3<f32>, pixel: [f32; 2]) -> Option<Point3<f32>> {
    let sight = point - view.eye();
    let right = sight.cross(&Vector3::y()).try_normalize(0.0).unwrap_or_else(Vector3::x);
    let steps = [right * sight.norm() * PROBE, right.cross(&sight) * PROBE];
    let seen = |point| view.project(point).map(Vector2::from);
    let here = seen(point)?;
    let slopes = Matrix2::from_columns(&[seen(point + steps[0])? - here, seen(point + steps[1])? - here]);
    let counts = slopes.try_inverse()? * (Vector2::from(pixel) - here);
    Some(point + steps[0] * counts.x + steps[1] * counts.y)
}

#[cfg(test)]
mod tests {
    use egui::{Event, PointerButton, Pos2, RawInput};
    use throng_render::Camera;

    use super::*;

    #[test]
    fn a_dragged_point_stays_under_the_pointer_and_is_let_go() {
        let view = View::new(&Camera::looking_at(Point3::new(2.0, 2.0, 4.0), Point3::origin()), [800, 600]).unwrap();
        let (context, mut point) = (egui::Context::default(), Point3::new(0.5, 0.3, 0.0));
        let start = Pos2::from(view.project(point).unwrap());
        let end = start + egui::vec2(90.0, -60.0);
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let [at_start, at_end] = [start, end].map(|pos| vec![Event::PointerMoved(pos); 3]);
        for event in [at_start.clone(), vec![button(start, true)], at_end, vec![button(end, false)], at_start].concat()
        {
            let mut output = context.run_ui(RawInput { events: vec![event], ..RawInput::default() }, |ui| {
                point = drag(ui, &view, 0, point).unwrap_or(point);
            });
            output.textures_delta.clear();
        }
        assert!(Pos2::from(view.project(point).unwrap()).distance(end) < 0.5);
    }
}
