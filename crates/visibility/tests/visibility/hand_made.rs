//! Rooms and portals placed by hand.

use throng_jobs::{Jobs, Progress};
use throng_math::{Point2, Point3};
use throng_visibility::{Brush, Rooms, Sight, VisibilityError};

use crate::house::{at, block, camera, speck};

fn doorway(x: f32, z: f32) -> [Point3<f32>; 4] {
    [at(x, 0.0, z), at(x, 2.0, z), at(x, 2.0, z + 1.0), at(x, 0.0, z + 1.0)]
}

/// Four rooms in a row, whose doorways zigzag and each have a door.
fn row() -> Rooms {
    let mut rooms = Rooms::new();
    let [a, b, c, d] =
        [0.0, 4.0, 8.0, 12.0].map(|x| rooms.add_room(Brush::cuboid(&block([x, 0.0, 0.0], [x + 4.0, 3.0, 4.0]))));
    rooms.add_portal([a, b], &doorway(4.0, 0.0), Some(0));
    rooms.add_portal([c, b], &doorway(8.0, 3.0), Some(1));
    rooms.add_portal([c, d], &doorway(12.0, 0.0), Some(2));
    rooms
}

#[test]
fn no_line_passes_three_doorways_in_a_zigzag() {
    let level = row().build().unwrap();
    level.bake_pvs(&Jobs::serial(), &Progress::new()).unwrap();
    assert_eq!(
        [2.0, 6.0, 10.0, 14.0].map(|x| level.may_see(at(1.0, 1.0, 1.0), at(x, 1.0, 1.0))),
        [true, true, true, false]
    );
}

#[test]
fn the_view_narrows_to_the_doorway_and_stops_at_its_door() {
    let (level, mut sight) = (row().build().unwrap(), Sight::new());
    let matrix = camera(at(6.0, 1.0, 3.5), at(12.0, 1.0, 3.5));
    sight.look(&level, &matrix, |_| false);
    let (_, [min, max]) = sight.windows().find(|&(cell, _)| cell == 2).unwrap();
    assert!((min - Point2::new(-0.25, -0.5)).norm() < 0.01 && (max - Point2::new(0.25, 0.5)).norm() < 0.01);

    sight.look(&level, &matrix, |door| door == 1);
    assert!(!sight.sees(&level, &speck(at(10.0, 1.0, 3.5))));
    assert!(sight.sees(&level, &speck(at(30.0, 1.0, 3.5))), "what is in no room is never hidden");
}

#[test]
fn where_rooms_overlap_is_in_neither() {
    let mut rooms = row();
    rooms.add_room(Brush::cuboid(&block([15.0, 0.0, 0.0], [20.0, 3.0, 4.0])));
    let level = rooms.build().unwrap();
    assert_eq!([14.0, 15.5, 17.0].map(|x| level.cell_at(at(x, 1.0, 1.0))), [Some(3), None, Some(4)]);
}

#[test]
fn a_bad_room_or_portal_is_refused_by_number() {
    for (rooms, corners) in [([0, 9], doorway(4.0, 2.0)), ([1, 1], doorway(4.0, 2.0)), ([0, 1], [Point3::origin(); 4])]
    {
        assert_eq!(row().add_portal(rooms, &corners, None).build(), Err(VisibilityError::BadPortal(3)));
    }
    let mut rooms = row();
    rooms.add_room(Brush::cuboid(&speck(Point3::origin())));
    assert_eq!(rooms.build(), Err(VisibilityError::EmptyRoom(4)));
}
