use throng_math::Point3;
use throng_render::{Pen, Sketch};

use crate::studio::*;

const PEN: Pen = Pen::new(GREEN).with_width(2.0);

#[test]
fn a_line_is_as_wide_as_its_pen_at_any_distance() {
    let Some(mut renderer) = renderer() else { return };
    for scale in [0.01, 1.0, 100.0] {
        let mut sketch = Sketch::new();
        sketch.line(Point3::new(-10.0, 5.0, STAGE) * scale, Point3::new(20.0, 5.0, STAGE) * scale, PEN);
        let picture = shoot(&mut renderer, &frame().with_sketch(&sketch));
        assert_eq!(outline(&picture), Some([-11, 4, 21, 6]));
        assert_color(&picture, [0, 5], GREEN);
    }
}

#[test]
fn a_line_that_passes_the_eye_runs_off_the_right_edge() {
    let Some(mut renderer) = renderer() else { return };
    let mut sketch = Sketch::new();
    sketch.line(Point3::new(8.0, 0.0, STAGE), Point3::new(8.0, 0.0, 50.0), PEN);
    sketch.line(Point3::new(0.0, 9.0, 20.0), Point3::new(9.0, 0.0, 20.0), PEN);
    assert_eq!(outline(&shoot(&mut renderer, &frame().with_sketch(&sketch))), Some([7, -1, 32, 1]));
}

#[test]
fn a_wall_hides_what_is_behind_it_unless_that_is_on_top() {
    let Some(mut renderer) = renderer() else { return };
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 64.0), paint(RED))], vec![])).unwrap();
    let mut sketch = Sketch::new();
    sketch.dot(Point3::new(-20.0, 0.0, STAGE * 2.0), PEN);
    sketch.dot(Point3::new(0.0, 0.0, STAGE), PEN);
    sketch.dot(Point3::new(20.0, 0.0, STAGE * 2.0), PEN.with_on_top(true));
    let (picture, drawn) = renderer.capture(&frame().with_sketch(&sketch)).unwrap();
    assert_color(&picture, [-10, 0], RED);
    assert_color(&picture, [0, 0], GREEN);
    assert_color(&picture, [10, 0], GREEN);
    assert_eq!(drawn.draw_calls, 4);
}

#[test]
fn a_label_stands_upright_and_centred_above_its_point() {
    let Some(mut renderer) = renderer() else { return };
    let mut sketch = Sketch::new();
    sketch.label(Point3::new(10.0, 0.0, STAGE), "L", PEN);
    let picture = shoot(&mut renderer, &frame().with_sketch(&sketch));
    let [left, bottom, right, top] = outline(&picture).unwrap();
    assert!(left + right == 20 && bottom > 0, "{left} {bottom} {right}");
    assert_color(&picture, [left, top - 1], GREEN);
    assert_color(&picture, [right - 1, bottom], GREEN);
    assert_color(&picture, [right - 1, top - 1], BLACK);
}

#[test]
fn a_dense_display_widens_a_line_and_leaves_it_in_place() {
    let Some(mut renderer) = renderer() else { return };
    let mut sketch = Sketch::new();
    sketch.line(Point3::new(-10.0, 5.0, STAGE), Point3::new(20.0, 5.0, STAGE), PEN);
    let mut frame = frame().with_sketch(&sketch);
    frame.view = frame.view.with_pen_scale(3.0).unwrap();
    assert_eq!(outline(&shoot(&mut renderer, &frame)), Some([-13, 2, 23, 8]));
    assert!([0.0, -1.0, f32::NAN].into_iter().all(|scale| frame.view.with_pen_scale(scale).is_err()));
}
