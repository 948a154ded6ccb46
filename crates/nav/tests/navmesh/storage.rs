use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use throng_math::Rng;
use throng_nav::{Link, LinkKind, NavMesh, Path, PathSearch};
use throng_store::{Reader, Section, Writer};

use crate::edits::*;
use crate::levels::*;
use crate::paths::awkward_places;

const TILES: Section = Section::new(*b"NAVM", 1);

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
fn any_record_with_a_right_checksum_is_refused_or_can_be_queried() {
    let navmesh = bake(&storeys(), &person().with_cell_size(0.5).with_tile_cells(16));
    let loaded = load_altered(&navmesh, &[TILES], 5000);
    assert!((500..4500).contains(&loaded), "{loaded} were loaded");
}

#[test]
fn any_polygons_volumes_and_links_with_a_right_checksum_are_refused_or_can_be_queried() {
    let mut navmesh = square(5.0);
    navmesh.add_obstacle(&crate_on([0.0, -6.0, 1.0, 6.0])).unwrap();
    navmesh.add_door(&[at(-3.0, 0.0, 0.0), at(-2.0, 3.0, 1.0), at(-4.0, 1.0, 2.0)], 1).unwrap();
    navmesh.add_link(Link::new(at(-1.0, 0.0, 0.0), at(2.0, 0.0, 0.0), LinkKind::Custom(1))).unwrap();
    let loaded = load_altered(&navmesh, &[TILES, Section::new(*b"NAVP", 1), Section::new(*b"NAVE", 1)], 4000);
    assert!((500..3800).contains(&loaded), "{loaded} were loaded");
}

/// Alters a few bytes of some section, many times over, and returns how many of the files could be loaded.
fn load_altered(navmesh: &NavMesh, sections: &[Section], count: usize) -> usize {
    let bytes = navmesh.to_bytes();
    let (mut rng, mut loaded) = (Rng::new(2), 0);
    for &chosen in sections.iter().cycle().take(count) {
        let mut writer = Writer::new();
        for &section in sections {
            let Raw(mut record) = Reader::new(&bytes).unwrap().read(section).unwrap();
            for _ in 0..if section == chosen { 1 + rng.below(3) } else { 0 } {
                let at = rng.below(record.len() as u32) as usize;
                let byte = record[at];
                let others = [byte.wrapping_add(1), byte.wrapping_sub(1), 0, 0x7f, 0xff, rng.next_u32() as u8];
                record[at] = others[rng.below(6) as usize];
            }
            writer.add(section, &Raw(record)).unwrap();
        }
        if let Ok(navmesh) = NavMesh::from_bytes(&writer.finish()) {
            exercise(&navmesh, &mut rng);
            loaded += 1;
        }
    }
    loaded
}

fn exercise(navmesh: &NavMesh, rng: &mut Rng) {
    if navmesh.polygon_count() == 0 {
        return;
    }
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for ends in awkward_places(navmesh, 6, rng).windows(2) {
        search.find_between(navmesh, ends[0], ends[1], &mut path).unwrap();
        assert!(navmesh.contains(navmesh.slide(ends[0], ends[1].position()).polygon()));
        assert!(
            navmesh.corners(ends[0].position(), path.polygons(), ends[1].position()).count() <= path.polygons().len()
        );
    }
}

/// The bytes of a record, as they are.
struct Raw(Vec<u8>);

impl Serialize for Raw {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

impl<'a> Deserialize<'a> for Raw {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(usize::MAX, Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Raw {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("bytes")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut bytes: A) -> Result<Self, A::Error> {
        while let Ok(Some(byte)) = bytes.next_element() {
            self.0.push(byte);
        }
        Ok(self)
    }
}
