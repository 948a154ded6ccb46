use throng_math::Rng;
use throng_nav::{LinkKind, NavMesh};
use throng_store::{Section, Writer};

use crate::levels::*;
use crate::paths::awkward_places;

#[test]
fn a_loaded_navmesh_gives_the_same_bytes_handles_and_paths() {
    for navmesh in awkward_navmeshes() {
        let loaded = NavMesh::from_bytes(&navmesh.to_bytes()).unwrap();
        assert_eq!((loaded.to_bytes(), loaded.settings()), (navmesh.to_bytes(), navmesh.settings()));
        for ends in awkward_places(&navmesh, 20, &mut Rng::new(1)).windows(2) {
            let [start, goal] = [ends[0].position(), ends[1].position()];
            assert_eq!(path(&loaded, start, goal), path(&navmesh, start, goal));
        }
    }
}

/// The file is `storeys()` baked for `person()` with cells of 0.25 m, as the first version of the format had it.
#[test]
fn a_file_of_version_1_still_loads() {
    let navmesh = NavMesh::from_bytes(include_bytes!("storeys-1.navmesh")).unwrap();
    let path = path(&navmesh, at(0.0, 0.0, 0.0), at(9.0, 2.0, 0.0));
    assert!(!path.is_partial() && (path.end().unwrap().position() - at(9.0, 2.0, 0.0)).norm() < 0.01);
}

/// The file is `square(5.0)` with a shut door, a wall, a strip of area 3, and a link over the wall into the strip.
#[test]
fn polygons_volumes_and_links_of_version_1_still_load() {
    let mut navmesh = NavMesh::from_bytes(include_bytes!("edited-1.navmesh")).unwrap();
    let (west, east) = (at(-4.0, 0.0, 0.0), at(4.0, 0.0, 0.0));
    assert!(path(&navmesh, west, east).is_partial());
    navmesh.set_door_open(1, true).unwrap();
    let leap = path(&navmesh, west, east).links()[0].leap;
    assert_eq!((leap.kind, leap.rise, navmesh.area_of(leap.to.polygon())), (LinkKind::Custom(9), 0.5, Some(3)));
}

#[test]
fn a_file_that_is_cut_short_or_damaged_is_refused() {
    let bytes = bake(&two_doors(), &person()).to_bytes();
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        assert!(NavMesh::from_bytes(&bytes[..at]).is_err() && NavMesh::from_bytes(&damaged).is_err());
    }
}

#[test]
fn a_patch_of_heights_that_runs_backwards_is_refused() {
    // The numbers of two variants in the record.
    let (wall, patch) = (0_u8, 2_u8);
    let load = |cells_per_metre: f32| {
        let settings = ([0.3, 1.8, 0.5, 0.7_f32], Some(0.1_f32), None::<f32>, 16_u32, 0.1_f32);
        let ground = (patch, [0.0_f32; 2], cells_per_metre, 0.0_f32, 1e-4_f32, vec![(0_u16, vec![0_u16; 4]); 4]);
        let polygon = (0_u32, vec![([0_u16, 0], wall), ([0, 4], wall), ([4, 0], wall)], ground);
        let record = (settings, [0.0_f32; 2], vec![(0, 0, vec![polygon])]);
        NavMesh::from_bytes(&Writer::new().add(Section::new(*b"NAVM", 1), &record).unwrap().finish())
    };
    assert_eq!(load(10.0).unwrap().polygon_count(), 1);
    assert!(load(-10.0).unwrap_err().to_string().contains("a patch of heights is malformed"));
}
