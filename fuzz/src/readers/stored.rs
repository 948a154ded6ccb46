//! Baked levels and their parts.

use throng_bake::{Agent, Cache, LevelFile};
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Point3};
use throng_model::Level;
use throng_nav::NavMesh;
use throng_store::{Reader, Section, StoreError, Writer};
use throng_visibility::Visibility;

use super::levels;
use crate::{Verdict, packing, usage};

const SAMPLE: &[u8] = include_bytes!("../../seeds/sample-1.throng");
const NAVMESHES: [&[u8]; 2] =
    [include_bytes!("../../seeds/storeys-1.navmesh"), include_bytes!("../../seeds/edited-1.navmesh")];

const NAMES: Section = Section::new(*b"NAME", 1);

/// The header and the sections' lengths, which every other reader is given right.
pub(crate) fn container(input: &[u8]) -> Verdict {
    Reader::new(&packing::with_checksum(input))?.read::<Vec<String>>(NAMES)?;
    Ok(())
}

pub(crate) fn container_seeds() -> Vec<Vec<u8>> {
    let mut writer = Writer::new();
    writer.add(Section::new(*b"SIZE", 2), &[1.0_f32; 4]).unwrap().add(NAMES, &vec!["keep", "yard"]).unwrap();
    vec![packing::without_checksum(&writer.finish()).to_vec()]
}

/// A `.throng` file holds its navmesh under a checksum of its own, so an input has that navmesh's sections beside the
/// level's. Then the two needn't agree. With none, the level is baked again.
pub(crate) fn baked(input: &[u8]) -> Verdict {
    let file = packing::seal(input);
    let LevelFile { level, agent, .. } = LevelFile::from_bytes(&file)?;
    match NavMesh::from_bytes(&file) {
        Err(throng_nav::LoadError::Store(StoreError::Missing(_))) => usage::level(level, agent),
        navmesh => usage::play_in(level, navmesh?, usage::STAND_IN.clone()),
    }
}

pub(crate) fn baked_seeds() -> Vec<Vec<u8>> {
    let LevelFile { level, agent, .. } = LevelFile::from_bytes(SAMPLE).unwrap();
    let navmesh = packing::unseal(&usage::coarse_navmesh(&level, agent).unwrap().to_bytes());
    vec![packing::unseal(SAMPLE), packing::join(&[packing::unseal(SAMPLE), navmesh])]
}

pub(crate) fn navmesh(input: &[u8]) -> Verdict {
    usage::navmesh(NavMesh::from_bytes(&packing::seal(input))?)
}

pub(crate) fn navmesh_seeds() -> Vec<Vec<u8>> {
    let baked = usage::coarse_navmesh(&room(), Agent::default()).unwrap().to_bytes();
    NAVMESHES.into_iter().chain([&baked[..]]).map(packing::unseal).collect()
}

pub(crate) fn visibility(input: &[u8]) -> Verdict {
    let around_the_room = Aabb::new(Point3::new(0.0, 0.0, -8.0), Point3::new(8.0, 4.0, 0.0));
    usage::visibility(&Visibility::from_bytes(&packing::seal(input))?, &around_the_room);
    Ok(())
}

/// With and without the PVS.
pub(crate) fn visibility_seeds() -> Vec<Vec<u8>> {
    let (cache, level, jobs) = (Cache::none(), room(), Jobs::serial());
    [cache.rooms(&level, &jobs), cache.visibility(&level, &jobs, &Progress::new())]
        .map(|it| packing::unseal(&it.unwrap().value.to_bytes()))
        .into()
}

fn room() -> Level {
    levels::import("room.map", levels::ROOM.as_bytes(), &[]).unwrap()
}
