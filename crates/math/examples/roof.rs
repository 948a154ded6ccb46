//! Planes and polygons: where a roof's ridge runs, where rain lands on it, and who is under it.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_math::{Plane, PlaneIntersection, Point2, Point3, Ray, Vector3, polygon};

fn main() -> Result<(), Box<dyn Error>> {
    let slope = |side: f32| Plane::new(Point3::new(3.0 * side, 2.0, 0.0), Vector3::new(side, 1.0, 0.0));
    let (east, west) = slope(1.0).zip(slope(-1.0)).ok_or("a slope faces nowhere")?;
    let PlaneIntersection::Line(ridge) = east.intersect_plane(&west, 1e-3) else { return Err("no ridge".into()) };
    println!("The ridge is {:.1} m up.", ridge.at(0.0).y);

    let rain = Ray::new(Point3::new(1.0, 10.0, 0.0), -Vector3::y());
    println!("A raindrop lands at {:.1}.", rain.at(east.intersect_ray(&rain).ok_or("it misses")?));

    let eaves = [[-3.0, -5.0], [3.0, -5.0], [3.0, 5.0], [-3.0, 5.0]].map(Point2::from);
    for place in [Point2::new(2.0, 1.0), Point2::new(4.0, 1.0)] {
        println!("Someone at {place} stays dry: {}.", polygon::convex_contains(&eaves, place));
    }
    Ok(())
}
