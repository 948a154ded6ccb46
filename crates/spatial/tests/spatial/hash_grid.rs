use throng_math::{Aabb, Point3, Rng, Vector3};
use throng_spatial::{HashGrid, HashGridError};

fn offset(rng: &mut Rng, reach: f32) -> Vector3<f32> {
    Vector3::new(rng.range(-reach..reach), rng.range(-2.0..2.0), rng.range(-reach..reach))
}

fn cloud(rng: &mut Rng, count: usize, center: Point3<f32>, reach: f32) -> Vec<Point3<f32>> {
    (0..count).map(|_| center + offset(rng, reach)).collect()
}

fn in_radius(grid: &HashGrid, center: Point3<f32>, radius: f32) -> Vec<usize> {
    let mut found = Vec::new();
    grid.for_each_in_radius(center, radius, |index| found.push(index));
    found.sort_unstable();
    found
}

fn in_box(grid: &HashGrid, area: &Aabb) -> Vec<usize> {
    let mut found = Vec::new();
    grid.for_each_in_box(area, |index| found.push(index));
    found.sort_unstable();
    found
}

fn assert_matches_brute_force(grid: &mut HashGrid, points: &[Point3<f32>], rng: &mut Rng) {
    grid.rebuild(points.iter().copied()).unwrap();
    assert_eq!(grid.len(), points.len());
    let those = |test: &dyn Fn(Point3<f32>) -> bool| (0..points.len()).filter(|&i| test(points[i])).collect::<Vec<_>>();
    for radius in [0.0, 0.3, 1.0, 4.0, 30.0, 1e6, f32::INFINITY] {
        for &point in points.iter().take(30) {
            for center in [point, point + offset(rng, 3.0)] {
                let expected = those(&|other| (other - center).norm_squared() <= radius * radius);
                assert_eq!(in_radius(grid, center, radius), expected, "within {radius} of {center}");
                let area = Aabb::around([center, point]).grown(radius);
                assert_eq!(in_box(grid, &area), those(&|other| area.contains(other)), "in {area:?}");
            }
        }
    }
}

#[test]
fn queries_match_brute_force_at_any_density_and_place() {
    let mut rng = Rng::new(1);
    let mut grid = HashGrid::new(1.0).unwrap();
    for (count, reach) in [(500, 3.0), (1, 1.0), (300, 20.0), (7, 50.0), (400, 400.0), (50, 0.0)] {
        for center in [Point3::origin(), Point3::new(5000.0, 40.0, -5000.0)] {
            let points = cloud(&mut rng, count, center, reach);
            assert_matches_brute_force(&mut grid, &points, &mut rng);
        }
    }
}

#[test]
fn far_apart_clusters_and_outliers_are_not_confused() {
    let mut rng = Rng::new(2);
    let mut points = vec![Point3::new(f32::MAX, 0.0, f32::MIN), Point3::new(-1e30, 0.0, 1e12)];
    for _ in 0..50 {
        for center in [0.0, 1024.0, -65536.0] {
            points.push(Point3::new(center, 0.0, center) + offset(&mut rng, 6.0));
        }
    }
    for cell_size in [1e-30, 0.05, 1.0, 1e30] {
        assert_matches_brute_force(&mut HashGrid::new(cell_size).unwrap(), &points, &mut rng);
    }
}

#[test]
fn points_on_cell_borders_and_on_the_query_surface_are_found() {
    let points: Vec<_> = (0..81).map(|i| Point3::new((i % 9 - 4) as f32, 0.0, (i / 9 - 4) as f32)).collect();
    let mut grid = HashGrid::new(1.0).unwrap();
    assert_matches_brute_force(&mut grid, &points, &mut Rng::new(3));
    assert_eq!(in_radius(&grid, Point3::origin(), 1.0), [31, 39, 40, 41, 49]);
}

#[test]
fn order_of_answers_does_not_depend_on_earlier_rebuilds() {
    let mut rng = Rng::new(4);
    let points = cloud(&mut rng, 200, Point3::origin(), 10.0);
    let mut used = HashGrid::new(1.0).unwrap();
    used.rebuild(cloud(&mut rng, 900, Point3::origin(), 90.0)).unwrap();
    let [used, fresh] = [used, HashGrid::new(1.0).unwrap()].map(|mut grid| {
        grid.rebuild(points.iter().copied()).unwrap();
        let mut found = Vec::new();
        grid.for_each_in_radius(Point3::origin(), 6.0, |index| found.push(index));
        found
    });
    assert!(fresh.len() > 20);
    assert_eq!(used, fresh);
}

#[test]
fn empty_grids_and_meaningless_queries_find_nothing() {
    let mut grid = HashGrid::new(1.0).unwrap();
    assert_eq!(in_radius(&grid, Point3::origin(), 5.0), []);
    grid.rebuild([]).unwrap();
    assert_eq!(in_radius(&grid, Point3::origin(), 5.0), []);

    grid.rebuild(cloud(&mut Rng::new(5), 100, Point3::origin(), 4.0)).unwrap();
    assert_eq!(in_radius(&grid, Point3::origin(), -3.0), []);
    assert_eq!(in_radius(&grid, Point3::origin(), f32::NAN), []);
    assert_eq!(in_radius(&grid, Point3::new(f32::NAN, 0.0, 0.0), 3.0), []);
    assert_eq!(in_box(&grid, &Aabb::EMPTY), []);
    assert_eq!(in_box(&grid, &Aabb::new(Point3::new(3.0, -9.0, -9.0), Point3::new(-3.0, 9.0, 9.0))), []);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    for cell_size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(HashGrid::new(cell_size), Err(HashGridError::OutOfRange(_))));
    }
    let mut grid = HashGrid::new(1.0).unwrap();
    grid.rebuild([Point3::origin()]).unwrap();
    assert_eq!(grid.rebuild([Point3::origin(), Point3::new(0.0, f32::NAN, 0.0)]), Err(HashGridError::NotFinite(1)));
    assert_eq!(in_radius(&grid, Point3::origin(), 1.0), [0]);
}
