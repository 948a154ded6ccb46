use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use throng_math::Rng;
use throng_nav::{NavMesh, Path, PathSearch};
use throng_store::{Reader, Section, Writer};

use crate::levels::*;
use crate::paths::awkward_places;

const SECTION: Section = Section::new(*b"NAVM", 1);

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
    let bytes = bake(&storeys(), &person().with_cell_size(0.5).with_tile_cells(16)).to_bytes();
    let Raw(record) = Reader::new(&bytes).unwrap().read(SECTION).unwrap();
    let (mut rng, mut loaded) = (Rng::new(2), 0);
    for _ in 0..5000 {
        let mut altered = record.clone();
        for _ in 0..=rng.below(3) {
            let byte = &mut altered[rng.below(record.len() as u32) as usize];
            *byte = [byte.wrapping_add(1), byte.wrapping_sub(1), 0, 0x7f, 0xff, rng.next_u32() as u8]
                [rng.below(6) as usize];
        }
        if let Ok(navmesh) = NavMesh::from_bytes(&Writer::new().add(SECTION, &Raw(altered)).unwrap().finish()) {
            exercise(&navmesh, &mut rng);
            loaded += 1;
        }
    }
    assert!((500..4500).contains(&loaded), "{loaded} were loaded");
}

fn exercise(navmesh: &NavMesh, rng: &mut Rng) {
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
