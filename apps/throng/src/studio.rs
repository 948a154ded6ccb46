//! The light and the camera for looking at one thing by itself.

use throng_math::{Aabb, Vector3, scalar};
use throng_render::{Camera, Environment, ToneMap};

/// From the model toward the camera: in front, to one side and a little above.
const TOWARD_CAMERA: Vector3<f32> = Vector3::new(0.4, 0.25, 0.88);

/// The same for something that lies spread over the ground.
const OVERHEAD: Vector3<f32> = Vector3::new(0.0, 0.72, 0.68);

/// A field of view, in radians, so narrow that things side by side are seen from nearly the same angle.
const LONG_LENS: f32 = 0.25;

/// The distance to the near plane, as a share of the model's size, since its units may be anything.
const NEAR: f32 = 0.01;

/// White light and a plain backdrop, so that colours are the file's own. A model may be of any size, so there is
/// no haze, and no shadow.
pub(crate) fn environment() -> Environment {
    let light =
        Environment::default().with_sun(Vector3::new(-0.3, 0.6, 0.75), [0.65; 3]).with_ambient([0.5; 3], [0.25; 3]);
    let backdrop = light.with_sky([0.03, 0.04, 0.06], [0.09, 0.11, 0.14]).with_clouds(0.0).with_haze(0.0);
    backdrop.with_shadow_distance(0.0).with_exposure(1.0, ToneMap::None)
}

/// The same light against a backdrop so dark that thin lines stand out.
pub(crate) fn night() -> Environment {
    environment().with_sky([0.008, 0.01, 0.018], [0.008, 0.01, 0.018])
}

/// The nearest camera that has the whole of a box in a picture of this size, and shows its depth.
pub(crate) fn around(bounds: &Aabb, size: [u32; 2]) -> Camera {
    backed_away(TOWARD_CAMERA.normalize(), Camera::default().field_of_view, bounds, size)
}

/// Like [`around`], from straight in front.
pub(crate) fn facing(bounds: &Aabb, size: [u32; 2]) -> Camera {
    backed_away(Vector3::z(), LONG_LENS, bounds, size)
}

/// Like [`around`], from well above.
pub(crate) fn over(bounds: &Aabb, size: [u32; 2]) -> Camera {
    backed_away(OVERHEAD.normalize(), LONG_LENS, bounds, size)
}

fn backed_away(back: Vector3<f32>, field_of_view: f32, bounds: &Aabb, [width, height]: [u32; 2]) -> Camera {
    let right = Vector3::y().cross(&back).normalize();
    let half_height = scalar::tan(field_of_view * 0.5);
    let edges = [right / (half_height * width as f32 / height as f32), back.cross(&right) / half_height];
    // Each side of the frustum backs away until it clears the corner that sticks out furthest toward it.
    let sides = edges.into_iter().flat_map(|edge| [back + edge, back - edge]);
    let distance = sides.map(|side| side.abs().dot(&bounds.size()) * 0.5).fold(0.0, f32::max);
    Camera::looking_at(bounds.center() + back * distance, bounds.center())
        .with_field_of_view(field_of_view)
        .with_near(bounds.size().norm() * NEAR)
}

#[cfg(test)]
mod tests {
    use throng_math::Point3;
    use throng_render::View;

    use super::*;

    #[test]
    fn a_box_of_any_size_just_fits_in_a_picture_of_any_shape() {
        for (scale, size) in [(0.01, [160, 90]), (1.0, [30, 200]), (300.0, [100, 100])] {
            let bounds = Aabb::new(Point3::new(-1.0, 0.0, 2.0) * scale, Point3::new(0.5, 2.0, 2.5) * scale);
            let view = View::new(&around(&bounds, size), size).unwrap();
            let corner = |bits: usize| [0, 1, 2].map(|axis| [bounds.min, bounds.max][bits >> axis & 1][axis]).into();
            let pixels = (0..8).map(|bits| view.project(corner(bits)).unwrap());
            let from_middle = pixels.flat_map(|pixel| [0, 1].map(|axis| (pixel[axis] / size[axis] as f32 - 0.5).abs()));
            assert!((from_middle.fold(0.0, f32::max) - 0.5).abs() < 1e-3);
        }
    }
}
