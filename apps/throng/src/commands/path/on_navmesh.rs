use anyhow::{Context, Result};
use throng_jobs::{Jobs, Scratch};
use throng_nav::any_angle::AnyAngleSearch;
use throng_nav::terrain::{Terrain, TerrainSettings};
use throng_nav::{Path, PathError, PathSearch};

use super::answer::Answer;
use super::plan_view::Canvas;
use super::{Args, Query};
use crate::level::Purpose;

/// The answers, and the level's picture if one is wanted.
pub(super) fn answer(args: &Args, queries: &[Query], jobs: &Jobs) -> Result<(Vec<Answer>, Option<Canvas>)> {
    let (level, mut navmesh) = args.level.load(Purpose::Headless, jobs)?;
    for (number, obstacle) in (1..).zip(&args.obstacles) {
        navmesh.add_obstacle(&obstacle.corners()).with_context(|| format!("obstacle {number}"))?;
    }
    let answers = if args.any_angle {
        answer_each(queries, jobs, &AnyAngleSearch::new(&navmesh), |search, [from, to], path| {
            search.find(from, to, path)
        })
    } else {
        answer_each(queries, jobs, &PathSearch::new(), |search, [from, to], path| search.find(&navmesh, from, to, path))
    };

    let mut picture = args.image.is_some().then(|| Canvas::of_navmesh(&level, &navmesh));
    if let Some(picture) = picture.as_mut().filter(|_| args.chokes) {
        picture.add_terrain(&Terrain::of_navmesh(&navmesh, &TerrainSettings::default())?);
    }
    Ok((answers.into_iter().collect::<Result<_, _>>()?, picture))
}

fn answer_each<Search: Clone + Send + Sync>(
    queries: &[Query],
    jobs: &Jobs,
    fresh: &Search,
    find: impl Fn(&mut Search, Query, &mut Path) -> Result<(), PathError> + Sync,
) -> Vec<Result<Answer, PathError>> {
    let answer = |query, space: &mut Option<(Search, Path)>| {
        let (search, path) = space.get_or_insert_with(|| (fresh.clone(), Path::new()));
        match find(search, query, path) {
            Ok(()) => Ok(Answer::new(path.points().iter().copied(), path.length(), path.is_partial())),
            Err(PathError::StartOffMesh) => Ok(Answer::NONE),
            Err(error) => Err(error),
        }
    };
    let scratch = Scratch::new();
    jobs.map(queries, |&query| scratch.with(|space| answer(query, space)))
}
