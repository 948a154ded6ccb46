//! `nav.bake` and `nav.path`: Throng beside Recast and Detour, with the same agent and the same cell size.

use std::fs;
use std::hint::black_box;
use std::path::Path as FilePath;

use anyhow::{Context, Result, ensure};
use throng_benches::{Bench, Outcome, in_turns};
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng};
use throng_nav::{BakeSettings, NavMesh, Path, PathSearch};

use crate::recast::{DETOUR, DetourMesh, DetourQuery, IndexedSoup, RECAST};

const BAKE_REPEATS: usize = 7;
const PATH_REPEATS: usize = 101;
const CASTLE_QUERIES: usize = 150;
/// The least share of the queries that Detour can walk that we must too. Gaps that only just fit may go either way.
const LEAST_AGREEMENT: f64 = 0.98;
/// How much longer than Detour's our paths may be on average: the outlines differ by fractions of a cell.
const MOST_EXTRA_LENGTH: f64 = 1.005;

pub(crate) fn bake(bench: &Bench) -> Result<()> {
    for input in inputs(bench)? {
        let Input { name, triangles, settings, .. } = &input;
        let (soup, jobs) = (IndexedSoup::new(triangles), Jobs::serial());
        let (navmesh, detour) = input.bake_both()?;
        input.compare_paths(&navmesh, &detour)?;
        let (ours, theirs) = in_turns(
            BAKE_REPEATS,
            || drop(black_box(NavMesh::bake(triangles, settings, &jobs))),
            || drop(black_box(DetourMesh::bake(&soup, settings))),
        );
        let (ours, theirs) = (ours * 1e3, theirs * 1e3);
        bench.report(&Outcome { name: "nav.bake", input: name, unit: "ms", ours, peer: RECAST, theirs })?;
    }
    Ok(())
}

pub(crate) fn path(bench: &Bench) -> Result<()> {
    for input in inputs(bench)? {
        let (navmesh, detour) = input.bake_both()?;
        let queries = input.compare_paths(&navmesh, &detour)?;
        let (mut search, mut path, mut query) = (PathSearch::new(), Path::new(), DetourQuery::new(&detour)?);
        let (ours, theirs) = in_turns(
            PATH_REPEATS,
            || {
                for &[start, goal] in &queries {
                    black_box((search.find(&navmesh, start, goal, &mut path).is_ok(), path.points()));
                }
            },
            || {
                for &[start, goal] in &queries {
                    black_box(query.find(start, goal));
                }
            },
        );
        let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e6 / queries.len() as f64);
        bench.report(&Outcome { name: "nav.path", input: &input.name, unit: "us", ours, peer: DETOUR, theirs })?;
    }
    Ok(())
}

/// A start and a goal.
type Query = [Point3<f32>; 2];

pub(crate) struct Input {
    pub name: String,
    pub triangles: Vec<[Point3<f32>; 3]>,
    pub settings: BakeSettings,
    /// All can be walked.
    pub queries: Vec<Query>,
}

impl Input {
    fn castle() -> Result<Self> {
        let triangles = solid_triangles(&Source::bytes("castle.glb", throng_assets::CASTLE))?;
        let settings = BakeSettings::default();
        let navmesh = NavMesh::bake(&triangles, &settings, &Jobs::serial())?;
        let mut rng = Rng::new(1);
        let mut place = || Some(navmesh.random_point(navmesh.largest_region(), &mut rng)?.position());
        let queries = (0..CASTLE_QUERIES).filter_map(|_| Some([place()?, place()?])).collect();
        Ok(Self { name: "castle".into(), triangles, settings, queries })
    }

    /// A level with a table of queries beside it, whose seventh column is 1 where the goal can be reached.
    fn file(level: &FilePath) -> Result<Self> {
        let table = level.with_extension("queries.tsv");
        let mut queries = Vec::new();
        for line in fs::read_to_string(&table).with_context(|| table.display().to_string())?.lines() {
            let row = line.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>()?;
            if let [sx, sy, sz, gx, gy, gz, 1.0, ..] = row[..] {
                queries.push([Point3::new(sx, sy, sz), Point3::new(gx, gy, gz)]);
            }
        }
        // The tables are for RecastDemo's agent.
        let agent = BakeSettings::default().with_agent_radius(0.6).with_agent_height(2.0).with_agent_climb(0.9);
        let name = level.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            name,
            triangles: solid_triangles(&Source::file(level))?,
            settings: agent.with_cell_size(0.3),
            queries,
        })
    }

    fn bake_both(&self) -> Result<(NavMesh, DetourMesh)> {
        let ours = NavMesh::bake(&self.triangles, &self.settings, &Jobs::serial())?;
        Ok((ours, DetourMesh::bake(&IndexedSoup::new(&self.triangles), &self.settings)?))
    }

    /// Checks that our answers are as good as Detour's, and returns the queries that both sides can walk.
    fn compare_paths(&self, navmesh: &NavMesh, detour: &DetourMesh) -> Result<Vec<Query>> {
        let (mut search, mut path, mut query) = (PathSearch::new(), Path::new(), DetourQuery::new(detour)?);
        let (mut shared, mut walked_by_detour, mut ratios) = (Vec::new(), 0, 0.0);
        for &[start, goal] in &self.queries {
            let theirs = level_length(query.find(start, goal).iter().map(|&point| point.into()));
            walked_by_detour += usize::from(theirs > 0.0);
            if theirs > 0.0 && search.find(navmesh, start, goal, &mut path).is_ok() && !path.is_partial() {
                ratios += level_length(path.points().iter().copied()) / theirs;
                shared.push([start, goal]);
            }
        }
        let (name, count) = (&self.name, shared.len() as f64);
        ensure!(
            count / walked_by_detour as f64 >= LEAST_AGREEMENT,
            "{name}: {count} paths to Detour's {walked_by_detour}"
        );
        ensure!(ratios / count <= MOST_EXTRA_LENGTH, "{name}: paths are {} times as long as Detour's", ratios / count);
        Ok(shared)
    }
}

pub(crate) fn inputs(bench: &Bench) -> Result<Vec<Input>> {
    let Some(folder) = bench.data().map(|data| data.join("nav/levels")) else { return Ok(vec![Input::castle()?]) };
    let entries = fs::read_dir(&folder).with_context(|| folder.display().to_string())?;
    let mut levels = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    levels.retain(|path| path.extension().is_some_and(|extension| extension == "obj"));
    levels.sort();
    ensure!(!levels.is_empty(), "{} holds no OBJ file", folder.display());
    levels.iter().map(|level| Input::file(level)).collect()
}

fn solid_triangles(source: &Source<'_>) -> Result<Vec<[Point3<f32>; 3]>> {
    Ok(throng_import::level(source, &LevelSettings::default(), &Jobs::serial())?.value.solid_triangles())
}

/// The length of a path seen from above.
fn level_length(points: impl Iterator<Item = Point3<f32>> + Clone) -> f64 {
    points.clone().zip(points.skip(1)).map(|(from, to)| f64::from((to - from).xz().norm())).sum()
}
