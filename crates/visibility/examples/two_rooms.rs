//! Two rooms and a door, placed by hand, and the way of a sound from one to the other.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_math::{Aabb, Point3};
use throng_visibility::{Brush, Hearing, Rooms};

const DOOR: u32 = 0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rooms = Rooms::new();
    let [hall, study] = [0.0, 5.0]
        .map(|x| rooms.add_room(Brush::cuboid(&Aabb::new(Point3::new(x, 0.0, 0.0), Point3::new(x + 5.0, 3.0, 4.0)))));
    let doorway = [[0.0, 1.0], [0.0, 2.0], [2.0, 2.0], [2.0, 1.0]].map(|[y, z]| Point3::new(5.0, y, z));
    rooms.add_portal([hall, study], &doorway, Some(DOOR));
    let house = rooms.build()?;

    let (clock, ear, mut hearing) = (Point3::new(2.0, 1.5, 3.5), Point3::new(8.0, 1.5, 3.5), Hearing::new());
    for (door, is_shut) in [("open", false), ("shut", true)] {
        let route = hearing.route(&house, clock, ear, |_| is_shut).ok_or("walls part the two")?;
        println!(
            "With the door {door}, the chime goes {:.1} m and is muffled by {:.2}.",
            route.distance, route.muffling
        );
    }
    Ok(())
}
