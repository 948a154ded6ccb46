use throng_nav::NavMesh;

use crate::edits::*;
use crate::levels::*;

fn with_doors() -> NavMesh {
    let mut navmesh = bake(&two_doors(), &person().with_tile_cells(384));
    navmesh.add_door(&crate_on([-0.05, -0.5, 0.05, 0.5]), 1).unwrap();
    navmesh.add_door(&crate_on([-0.05, 5.5, 0.05, 7.0]), 2).unwrap();
    navmesh.add_door(&crate_on([-0.05, 7.0, 0.05, 8.5]), 2).unwrap();
    navmesh
}

#[test]
fn a_path_takes_the_nearest_door_that_is_open() {
    let mut navmesh = with_doors();
    let across = |navmesh: &NavMesh| {
        let way = path(navmesh, at(-8.0, 0.0, 0.0), at(8.0, 0.0, 0.0));
        (way.is_partial(), way.polygons().iter().find_map(|&polygon| navmesh.door_of(polygon)), way.length().round())
    };
    assert_eq!(across(&navmesh), (false, Some(1), 16.0));
    navmesh.set_door_open(1, false).unwrap();
    assert_eq!(across(&navmesh), (false, Some(2), 20.0));
    navmesh.set_door_open(2, false).unwrap();
    assert_eq!(across(&navmesh), (true, None, 8.0));

    let mut loaded = NavMesh::from_bytes(&navmesh.to_bytes()).unwrap();
    assert!(loaded.doors().map(|door| (door, loaded.is_door_open(door))).eq([(1, Some(false)), (2, Some(false))]));
    loaded.set_door_open(1, true).unwrap();
    assert_eq!(across(&loaded), (false, Some(1), 16.0));
}

#[test]
fn a_door_switches_its_own_polygons_and_no_others() {
    let mut navmesh = with_doors();
    let open = navmesh.clone();
    navmesh.set_door_open(2, false).unwrap();
    assert!(open.polygons().all(|polygon| navmesh.contains(polygon) == (open.door_of(polygon) != Some(2))));
    assert!(navmesh.polygons().all(|polygon| open.contains(polygon)));
    assert_sound(&navmesh);
    navmesh.set_door_open(2, true).unwrap();
    assert_same(&navmesh, &open);
}

#[test]
fn a_door_is_gone_with_its_last_volume() {
    let mut navmesh = square(5.0);
    let leaves = [0.0, 1.0].map(|x| navmesh.add_door(&crate_on([x, 0.0, x + 1.0, 1.0]), 4).unwrap());
    navmesh.set_door_open(4, false).unwrap();
    let states = leaves.map(|leaf| navmesh.remove_volume(leaf).map(|()| navmesh.is_door_open(4)));
    assert_eq!(states, [Ok(Some(false)), Ok(None)]);
}
