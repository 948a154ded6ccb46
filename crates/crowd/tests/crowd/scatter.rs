//! Finding room to start in.

use throng_crowd::{CrowdError, scatter};
use throng_math::{Point3, Rng};
use throng_nav::{BakeSettings, NavMesh};

use crate::scene::{Scene, count_closer_than, floor};

fn places(navmesh: &NavMesh, count: usize, radius: f32, seed: u64) -> Result<Vec<Point3<f32>>, CrowdError> {
    let places = scatter(navmesh, navmesh.largest_region(), count, radius, &mut Rng::new(seed))?;
    Ok(places.iter().map(|place| place.position()).collect())
}

#[test]
fn places_are_apart_in_the_region_even_and_repeatable() {
    let navmesh = Scene::of(&[[-20.0, -20.0, 20.0, 20.0], [25.0, 0.0, 30.0, 5.0]]).navmesh;
    let points = places(&navmesh, 2000, 0.3, 1).unwrap();
    assert_eq!((points.len(), count_closer_than(&points, 0.6)), (2000, 0));
    assert!(points.iter().all(|point| point.x < 20.0));
    assert!((450..550).contains(&points.iter().filter(|point| point.x > 0.0 && point.z > 0.0).count()));
    assert_eq!(places(&navmesh, 2000, 0.3, 1).unwrap(), points);
    assert_ne!(places(&navmesh, 2000, 0.3, 2).unwrap(), points);
}

#[test]
fn a_crowd_is_refused_only_near_the_densest_packing_and_told_how_many_fit() {
    for o in [0.0, 5000.0] {
        let navmesh = Scene::of(&[[o, o, o + 15.0, o + 15.0], [o + 20.0, o, o + 25.0, o + 5.0]]).navmesh;
        let fit = room_in(&navmesh);
        // The densest packing of discs covers 90.7% of the ground.
        let covered = fit as f32 * std::f32::consts::PI * 0.3 * 0.3 / (15.0 * 15.0);
        assert!((0.78..0.907).contains(&covered), "{covered}");
        for count in [fit * 3 / 4, fit] {
            let points = places(&navmesh, count, 0.3, 1).unwrap();
            assert_eq!((points.len(), count_closer_than(&points, 0.6)), (count, 0));
            let in_west = points.iter().filter(|point| point.x < o + 7.5).count();
            assert!(in_west.abs_diff(count / 2) < count / 15 && points.iter().all(|point| point.x < o + 15.0));
        }
        assert!(places(&navmesh, fit + 1, 0.3, 1).is_err());
        assert!(places(&navmesh, 1, f32::NAN, 1).is_err());
    }
}

#[test]
fn floors_over_one_another_are_each_packed() {
    let [a, b, c, d] = [(10.0, 3.0, 7.0), (10.0, 3.0, 10.0), (17.0, 0.0, 10.0), (17.0, 0.0, 7.0)];
    let [a, b, c, d] = [a, b, c, d].map(|(x, y, z)| Point3::new(x, y, z));
    let level = [floor([0.0, 0.0, 20.0, 10.0], 0.0), floor([0.0, 0.0, 10.0, 10.0], 3.0), [[a, b, c], [a, c, d]]];
    let navmesh = Scene::baked(&level.concat(), &BakeSettings::default()).navmesh;
    let points = places(&navmesh, room_in(&navmesh), 0.3, 1).unwrap();
    let on_floor = |y: f32| points.iter().filter(|point| point.x < 9.0 && (point.y - y).abs() < 0.5).count();
    assert!(on_floor(0.0) > 230 && on_floor(3.0) > 230, "{} and {}", on_floor(0.0), on_floor(3.0));
    assert_eq!(count_closer_than(&points, 0.6), 0);
}

fn room_in(navmesh: &NavMesh) -> usize {
    match places(navmesh, usize::MAX, 0.3, 1) {
        Err(CrowdError::NoRoom { wanted: usize::MAX, fit }) => fit,
        other => panic!("{other:?}"),
    }
}
