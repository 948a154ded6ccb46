//! The lines around a model: a floor for scale, its skeleton, and its ragdoll's shapes.

use throng_math::rotation::shortest_arc;
use throng_math::{Affine, Point3, Vector3};
use throng_render::{Pen, Sketch};

use super::puppet::Puppet;

const FLOOR: Pen = Pen::new([0.16, 0.18, 0.22]).with_width(1.0);
const BONE: Pen = Pen::new([1.0, 0.55, 0.05]).with_width(2.0).with_on_top(true);
const JOINT: Pen = Pen::new([1.0, 0.95, 0.7]).with_width(5.0).with_on_top(true);
const SHAPE: Pen = Pen::new([0.3, 1.0, 0.6]).with_width(1.0).with_on_top(true);
const NAME: Pen = Pen::new([1.0; 3]).with_width(1.2).with_on_top(true);

/// Squares from the middle of the floor to its edge.
const FLOOR_SQUARES: i32 = 10;

/// A round number, 1, 2 or 5 times a power of ten, of which a model spans from two to five.
pub(super) fn square_size(model_size: f32) -> f32 {
    let sizes = std::iter::successors(Some(1e-6), |size: &f64| Some(size * 10.0))
        .flat_map(|size| [size, size * 2.0, size * 5.0]);
    sizes.map(|size| size as f32).take_while(|size| size.is_finite() && size * 2.0 <= model_size).last().unwrap_or(1.0)
}

/// A grid at height 0, with the axes at its middle.
pub(crate) fn floor(sketch: &mut Sketch, model_size: f32) {
    let square = square_size(model_size);
    let edge = FLOOR_SQUARES as f32 * square;
    for across in (-FLOOR_SQUARES..=FLOOR_SQUARES).map(|line| line as f32 * square) {
        sketch.line(Point3::new(across, 0.0, -edge), Point3::new(across, 0.0, edge), FLOOR);
        sketch.line(Point3::new(-edge, 0.0, across), Point3::new(edge, 0.0, across), FLOOR);
    }
    sketch.axes(&Affine::IDENTITY, square, FLOOR.with_width(2.0));
}

pub(super) fn skeleton(sketch: &mut Sketch, puppet: &Puppet) {
    for (joint, place) in puppet.joints() {
        if let Some(parent) = joint.parent {
            sketch.line(puppet.place_of(parent), place, BONE);
        }
    }
    puppet.joints().for_each(|(_, place)| sketch.dot(place, JOINT));
}

/// A part of a ragdoll.
pub(crate) fn capsule(sketch: &mut Sketch, [start, end]: [Point3<f32>; 2], radius: f32) {
    let turn = shortest_arc(Vector3::y(), end - start);
    for across in [Vector3::x(), Vector3::z(), -Vector3::x(), -Vector3::z()].map(|way| turn * way * radius) {
        sketch.line(start + across, end + across, SHAPE);
    }
    [start, end].into_iter().for_each(|end| sketch.sphere(end, radius, SHAPE));
}

pub(super) fn names(sketch: &mut Sketch, puppet: &Puppet) {
    puppet.joints().for_each(|(joint, place)| sketch.label(place, &joint.name, NAME));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_squares_are_round_in_any_unit() {
        assert_eq!([1.8, 180.0, 0.018, 4.0, 0.0].map(square_size), [0.5, 50.0, 0.005, 2.0, 1.0]);
    }
}
