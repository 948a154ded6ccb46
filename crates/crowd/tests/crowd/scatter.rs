//! Finding room to start in.

use throng_crowd::{CrowdError, scatter};
use throng_math::{Point3, Rng};
use throng_nav::NavMesh;

use crate::scene::{Scene, count_closer_than};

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
fn too_many_gives_the_number_that_does_fit() {
    let navmesh = Scene::of(&[[0.0, 0.0, 15.0, 15.0]]).navmesh;
    let Err(CrowdError::NoRoom { wanted: usize::MAX, fit }) = places(&navmesh, usize::MAX, 0.3, 1) else {
        panic!("they all fitted");
    };
    // Discs dropped at random jam at 54.7% of the ground, and get there ever more slowly.
    let covered = fit as f32 * std::f32::consts::PI * 0.3 * 0.3 / (15.0 * 15.0);
    assert!((0.4..0.55).contains(&covered), "{covered}");
    assert_eq!(places(&navmesh, fit, 0.3, 1).unwrap().len(), fit);
    assert!(places(&navmesh, fit + 1, 0.3, 1).is_err());
    assert!(places(&navmesh, 1, f32::NAN, 1).is_err());
}
