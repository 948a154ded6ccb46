use anyhow::{Context, Result};
use throng_jobs::{Jobs, Scratch};
use throng_nav::terrain::{Terrain, TerrainSettings};
use throng_nav::{NavMesh, Path, PathError, PathSearch, box_corners};

use super::answer::Answer;
use super::plan_view::Canvas;
use super::{Args, Query};
use crate::level::Purpose;

/// The answers, and the level's picture if one is wanted.
pub(super) fn answer(args: &Args, queries: &[Query], jobs: &Jobs) -> Result<(Vec<Answer>, Option<Canvas>)> {
    let (level, mut navmesh) = args.level.load(Purpose::Headless, jobs)?;
    for (number, obstacle) in (1..).zip(&args.obstacles) {
        navmesh.add_obstacle(&box_corners(obstacle)).with_context(|| format!("obstacle {number}"))?;
    }
    let scratch = Scratch::new();
    let answers = jobs.map(queries, |&query| scratch.with(|space| find(&navmesh, query, space)));

    let mut picture = args.image.is_some().then(|| Canvas::of_navmesh(&level, &navmesh));
    if let Some(picture) = picture.as_mut().filter(|_| args.chokes) {
        picture.add_terrain(&Terrain::of_navmesh(&navmesh, &TerrainSettings::default())?);
    }
    Ok((answers.into_iter().collect::<Result<_, _>>()?, picture))
}

fn find(navmesh: &NavMesh, [start, goal]: Query, (search, path): &mut (PathSearch, Path)) -> Result<Answer, PathError> {
    match search.find(navmesh, start, goal, path) {
        Ok(()) => Ok(Answer::new(path.points().iter().copied(), path.length(), path.is_partial())),
        Err(PathError::StartOffMesh) => Ok(Answer::NONE),
        Err(error) => Err(error),
    }
}
