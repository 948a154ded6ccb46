use throng_math::{Aabb, Point2, Point3, Ray, Rng, Vector3};

use super::{HeightField, HeightFieldError};
use crate::solids::specimens::*;

const ORIGINS: [Point2<f32>; 2] = [Point2::new(-3.0, -2.0), Point2::new(20_000.0, -50_000.0)];
const COLUMNS: usize = 13;
const ROWS: usize = 9;

/// Rough ground, and its triangles in the order of their indices.
fn hills(rng: &mut Rng, origin: Point2<f32>) -> (HeightField, Vec<Triangle>) {
    let heights: Vec<_> = (0..COLUMNS * ROWS).map(|_| rng.below(64) as f32 / 64.0).collect();
    let at = |x: usize, z: usize| {
        Point3::new(origin.x + x as f32 / 2.0, heights[z * COLUMNS + x], origin.y + z as f32 / 2.0)
    };
    let cells = (0..ROWS - 1).flat_map(|z| (0..COLUMNS - 1).map(move |x| (x, z)));
    let mesh = cells.flat_map(|(x, z)| halves([at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)])).collect();
    (HeightField::new(origin, 0.5, COLUMNS, heights).unwrap(), mesh)
}

#[test]
fn a_slope_has_its_planes_height_and_normal() {
    let heights = (0..12).map(|index| 0.75 * (index % 4 * 2) as f32).collect();
    let field = HeightField::new(Point2::origin(), 2.0, 4, heights).unwrap();
    for (x, z) in [(0.0, 0.0), (6.0, 4.0), (2.0, 2.0), (0.5, 3.0), (5.5, 0.25)] {
        assert_eq!(field.height_at(x, z), Some(0.75 * x));
        assert_eq!(field.normal_at(x, z), Some(Vector3::new(-0.6, 0.8, 0.0)));
    }
    for (x, z) in [(-0.001, 0.0), (6.001, 1.0), (1.0, 4.001), (f32::NAN, 1.0), (1.0, f32::INFINITY)] {
        assert_eq!((field.height_at(x, z), field.normal_at(x, z)), (None, None));
    }
}

#[test]
fn heights_normals_and_rays_agree_with_brute_force() {
    let mut rng = Rng::new(1);
    for origin in ORIGINS.repeat(4) {
        let (field, mesh) = hills(&mut rng, origin);
        for _ in 0..1000 {
            let place = field.bounds().center() + vector(&mut rng, 3.5);
            let plumb = Ray::new(Point3::new(place.x, 2.0, place.z), -Vector3::y());
            assert_same_hit(field.height_at(place.x, place.z).map(|y| 2.0 - y), first_hit(&plumb, &mesh), &plumb);
            if let Some(normal) = field.normal_at(place.x, place.z) {
                let mut under = mesh.iter().filter(|face| ray_triangle(&plumb, face).is_some());
                assert!(under.any(|[a, b, c]| ((b - a).cross(&(c - a)).normalize() - normal).norm() < 1e-5));
            }
            let aim = field.bounds().center() + vector(&mut rng, 1.5);
            let (ray, reach) = (Ray::new(place, aim - place), rng.range(0.0..3.0));
            let hit = field.cast_ray(&ray, reach);
            assert_same_hit(hit.map(|hit| hit.t), first_hit(&ray, &mesh).filter(|&t| t <= reach), &ray);
            assert!(hit.is_none_or(|hit| ray_triangle(&ray, &mesh[hit.face]).is_some()));
        }
    }
}

#[test]
fn no_ray_slips_between_cells() {
    let mut rng = Rng::new(2);
    for origin in ORIGINS {
        let (field, mesh) = hills(&mut rng, origin);
        for target in mesh.iter().flat_map(|[a, b, c]| [*a, *b, *c, a.lerp(b, 0.5), a.lerp(c, 0.5)]) {
            let back = whole_vector(&mut rng, 1) + Vector3::y() * 8.0;
            let ray = Ray::new(target + back, -back);
            assert_same_hit(field.cast_ray(&ray, f32::INFINITY).map(|hit| hit.t), Some(1.0), &ray);
        }
    }
}

#[test]
fn level_ground_stops_rays_from_afar_and_from_below() {
    let field = HeightField::new(Point2::origin(), 0.1, 3, vec![0.0; 9]).unwrap();
    for (y, normal) in [(1e9, Vector3::y()), (-2.0, -Vector3::y())] {
        let hit = field.cast_ray(&Ray::new(Point3::new(0.1, y, 0.1), -normal), f32::INFINITY).unwrap();
        assert_eq!((hit.t, hit.point, hit.normal), (y.abs(), Point3::new(0.1, 0.0, 0.1), normal));
    }
    for direction in [Vector3::x(), Vector3::zeros()] {
        assert_eq!(field.cast_ray(&Ray::new(Point3::new(0.1, 0.01, 0.1), direction), f32::INFINITY), None);
    }
    assert!(senseless_rays().all(|ray| field.cast_ray(&ray, 9.0).is_none()));
}

#[test]
fn the_triangles_under_a_box_are_those_of_brute_force() {
    let mut rng = Rng::new(3);
    for origin in ORIGINS {
        let (field, mesh) = hills(&mut rng, origin);
        for _ in 0..500 {
            let min = field.bounds().center() + whole_vector(&mut rng, 16) / 4.0;
            let area = Aabb::new(min, min + whole_vector(&mut rng, 6).abs() / 4.0);
            let shaft = Aabb::new(area.min - Vector3::y() * 99.0, area.max + Vector3::y() * 99.0);
            let expected = mesh.iter().copied().enumerate().filter(|(_, face)| Aabb::around(*face).intersects(&shaft));
            assert!(field.triangles_under(&area).eq(expected), "{area:?}");
        }
        assert_eq!(field.triangles_under(&field.bounds().grown(f32::INFINITY)).count(), mesh.len());
        assert_eq!(field.triangles_under(&field.bounds().grown(f32::NAN)).count(), 0);
        assert_eq!(field.triangles_under(&Aabb::EMPTY).count(), 0);
    }
}

#[test]
fn bad_fields_are_refused() {
    let error = |x, size, columns, heights| HeightField::new(Point2::new(x, 0.0), size, columns, heights).err();
    assert!(
        matches!(error(0.0, -1.0, 2, vec![0.0; 4]), Some(HeightFieldError::OutOfRange(size)) if size.value == -1.0)
    );
    for (columns, heights) in [(0, 0), (1, 4), (3, 3), (2, 5)] {
        assert_eq!(error(0.0, 1.0, columns, vec![0.0; heights]), Some(HeightFieldError::Shape { heights, columns }));
    }
    assert_eq!(error(0.0, 1.0, 2, vec![0.0, 0.0, f32::NAN, 0.0]), Some(HeightFieldError::NotFinite(2)));
    for (x, size) in [(1e9, 1.0), (f32::NAN, 1.0), (f32::MAX, f32::MAX)] {
        assert_eq!(error(x, size, 2, vec![0.0; 4]), Some(HeightFieldError::TooFar));
    }
}

#[test]
fn no_query_allocates() {
    let field = HeightField::new(Point2::origin(), 1.0, 4, vec![2.0; 16]).unwrap();
    let allocations = allocation_counter::measure(|| {
        assert_eq!((field.height_at(1.2, 2.1), field.normal_at(1.2, 2.1)), (Some(2.0), Some(Vector3::y())));
        assert!(field.cast_ray(&Ray::new(Point3::new(-1.0, 3.0, 0.3), Vector3::new(3.0, -1.0, 1.0)), 9.0).is_some());
        assert_eq!(field.triangles_under(&field.bounds()).count(), 18);
    });
    assert_eq!(allocations.count_total, 0);
}
