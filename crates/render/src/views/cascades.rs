//! Fits the sun's shadow maps to a view.
//!
//! Each covers the sphere around a slice of the frustum, so its size doesn't change as the camera turns, and it moves
//! in whole texels, so the edges of shadows don't crawl.

use throng_math::{Aabb, Point3, Vector3, scalar};

use crate::settings::Preset;
use crate::view::level_axes;
use crate::{Environment, Projection, View};

/// As many as `Shadows` of `frame.wgsl` holds.
pub(crate) const MOST_CASCADES: usize = 4;

/// The texels along a map's edge that are there only for filtering. `CASCADE_RIM` of `light.wgsl`.
pub(super) const RIM: f32 = 4.0;

/// A size that follows the camera changes in so many steps while it doubles.
const STEPS_TO_DOUBLE: f32 = 4.0;

struct Sphere {
    center: Point3<f32>,
    radius: f32,
}

/// The views of the sun, from the smallest to the largest. All have the same range of depth. For an eye that
/// `sees_behind` itself in a mirror, the largest is all around it.
pub(super) fn fit(
    view: &View,
    environment: &Environment,
    level: &Aabb,
    preset: &Preset,
    sees_behind: bool,
) -> Vec<View> {
    let reach = environment.shadow_distance;
    if environment.check().is_err() || reach == 0.0 || environment.sunlight == [0.0; 3] {
        return Vec::new();
    }
    let mut spheres = match view.projection() {
        Projection::Perspective => slices(view, level, preset.cascade_ends.iter().map(|share| share * reach)),
        Projection::Parallel { .. } => vec![shaft(view, level, reach)],
    };
    if let Some(last) = spheres.last_mut().filter(|_| sees_behind && !view.is_parallel()) {
        *last = Sphere { center: view.eye, radius: in_steps(last.radius + (last.center - view.eye).norm(), f32::ceil) };
    }

    let forward = -environment.to_sun.normalize();
    let cubes = spheres.iter().map(|sphere| Aabb::around([sphere.center]).grown(sphere.radius));
    let all = cubes.fold(*level, |all, cube| all.union(&cube));
    let (middle, depth) = (all.center().coords.dot(&forward), all.size().dot(&forward.abs()) * 0.5);
    let side = preset.shadow_map_side;
    let cascade = |Sphere { center, radius }| {
        let texel = 2.0 * radius / (side as f32 - 2.0 * (RIM + 1.0));
        let snapped = level_axes(forward).map(|axis| axis * ((center.coords.dot(&axis) / texel).round() * texel));
        let eye = Point3::from(snapped[0] + snapped[1] + forward * middle);
        View::level(eye, forward, texel * side as f32 * 0.5, Projection::Parallel { depth }, [side; 2])
    };
    spheres.into_iter().map(cascade).collect()
}

/// The spheres around slices of a perspective, which begin where the level does.
fn slices(view: &View, level: &Aabb, ends: impl Iterator<Item = f32>) -> Vec<Sphere> {
    // The square of how far a corner of the picture is from the axis, a metre ahead.
    let flare = view.corner_rays().map(|ray| ray.norm_squared() - 1.0).into_iter().fold(0.0, f32::max);
    let gap = if level.is_empty() { 0.0 } else { (level.nearest(view.eye) - view.eye).norm() };
    let start = if gap > 1.0 { in_steps(gap, f32::floor) } else { 0.0 };
    let mut near = start / (1.0 + flare).sqrt();
    let slice = |end: f32| {
        let far = start + end;
        let ahead = ((std::mem::replace(&mut near, far) + far) * 0.5 * (1.0 + flare)).min(far);
        let radius = ((far - ahead) * (far - ahead) + far * far * flare).sqrt();
        Sphere { center: view.eye + view.forward * ahead, radius }
    };
    ends.map(slice).collect()
}

/// The sphere around the part of a parallel view that the level can be in.
fn shaft(view: &View, level: &Aabb, reach: f32) -> Sphere {
    let sideways = -view.right * view.shift;
    let [mut near, mut far] = [0.0, reach];
    if !level.is_empty() {
        let span = |axis: Vector3<f32>, spare: f32| {
            let middle = (level.center() - view.eye - sideways).dot(&axis);
            [-1.0, 1.0].map(|side| middle + side * (level.size().dot(&axis.abs()) * 0.5 + spare))
        };
        [near, far] = span(view.forward, 0.0);
        if view.forward.y < -0.01 {
            let [top, bottom] = span(-Vector3::y(), view.up.y.abs()).map(|drop| drop / -view.forward.y);
            (near, far) = (near.max(top), far.min(bottom));
        }
    }
    let corner = view.right + view.up + view.forward * ((far - near).max(0.0) * 0.5);
    let center = view.eye + sideways + view.forward * near.midpoint(far);
    Sphere { center, radius: in_steps(corner.norm(), f32::ceil) }
}

fn in_steps(size: f32, round: fn(f32) -> f32) -> f32 {
    scalar::pow(2.0, round(scalar::log2(size) * STEPS_TO_DOUBLE) / STEPS_TO_DOUBLE)
}

#[cfg(test)]
mod tests {
    use throng_math::Rng;

    use super::*;
    use crate::Camera;

    const PRESET: Preset = Preset {
        samples: 1,
        cascade_ends: &[0.1, 1.0],
        shadow_map_side: 512,
        plain_surfaces: false,
        mirrors: 0,
        tolerance: 1.0,
        impostor_height: 0.0,
    };

    fn cascades_of(camera: &Camera, level: &Aabb) -> (View, Vec<View>) {
        let view = View::new(camera, [160, 90]).unwrap().with_left_covered(30);
        (view, fit(&view, &Environment::default().with_shadow_distance(100.0), level, &PRESET, false))
    }

    #[test]
    fn whatever_of_the_level_is_in_view_and_in_reach_is_in_a_cascade() {
        let (mut rng, level) = (Rng::new(3), Aabb::new(Point3::new(-40.0, 0.0, -40.0), Point3::new(40.0, 9.0, 40.0)));
        let mut place = |height| Point3::new(rng.range(-40.0..40.0), rng.range(0.0..height), rng.range(-40.0..40.0));
        let mut tested = 0;
        for projection in [Projection::Perspective, Projection::PARALLEL].repeat(50) {
            let camera = Camera::looking_at(place(40.0), place(9.0)).with_projection(projection);
            let (view, cascades) = cascades_of(&camera, &level);
            for point in (0..50).map(|_| place(9.0)).filter(|&point| view.frustum().intersects_sphere(point, 0.0)) {
                let is_covered = cascades.iter().any(|cascade| cascade.frustum().intersects_sphere(point, 0.0));
                assert!(is_covered || (point - view.eye).norm() > 100.0, "{point} from {camera:?}");
                tested += 1;
            }
        }
        assert!(tested > 1000, "{tested}");
    }

    #[test]
    fn what_a_mirror_shows_behind_the_eye_is_in_a_cascade() {
        let view = View::new(&Camera::default(), [90, 90]).unwrap();
        let reaches_behind = [false, true].map(|sees_behind| {
            let cascades = fit(&view, &Environment::default(), &Aabb::EMPTY, &PRESET, sees_behind);
            cascades.iter().any(|cascade| cascade.frustum().intersects_sphere(Point3::new(0.0, 0.0, 250.0), 0.0))
        });
        assert_eq!(reaches_behind, [false, true]);
    }

    #[test]
    fn a_point_keeps_its_place_within_a_texel_as_the_camera_moves_and_turns() {
        let texels = [0.0, 0.37, 1.9].map(|step| {
            let camera = Camera::looking_at(Point3::new(step, 2.0, -step), Point3::new(5.0, step, 3.0));
            cascades_of(&camera, &Aabb::EMPTY).1[0].project(Point3::new(3.3, 0.0, 1.7)).unwrap()
        });
        for axis in 0..2 {
            for moved in [1, 2].map(|index| texels[index][axis] - texels[0][axis]) {
                assert!(moved != 0.0 && (moved - moved.round()).abs() < 0.01, "{texels:?}");
            }
        }
    }
}
