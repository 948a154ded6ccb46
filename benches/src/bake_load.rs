//! `bake.load`: opening a level as a `.throng`, beside baking it from its source.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use anyhow::{Result, ensure};
use throng_bake::{Agent, Cache, LevelFile, Origin};
use throng_benches::{Bench, Outcome, in_turns};
use throng_import::{LevelSettings, Source};
use throng_jobs::{Jobs, Progress};
use throng_model::Level;
use throng_nav::NavMesh;
use throng_spatial::TriangleMesh;
use throng_visibility::Visibility;

const REPEATS: usize = 3;

/// All that a game needs of a level.
struct Ready {
    level: Level,
    navmesh: NavMesh,
    visibility: Visibility,
    /// A file holds its triangles, so both sides build the tree.
    collision: TriangleMesh,
    origins: [Origin; 2],
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (input, source) = match bench.data() {
        Some(data) => ("lq_e1m1", Source::file(data.join("levels/map/lq_e1m1.map"))),
        None => ("castle", Source::bytes("castle", throng_assets::CASTLE)),
    };
    let (baked, file) = (bake(&source)?, tempfile::NamedTempFile::new()?);
    let packed = LevelFile::new(baked.level.clone(), Agent::default(), &baked.navmesh, &baked.visibility);
    fs::write(&file, packed.to_bytes())?;

    let opened = open(file.path())?;
    ensure!(opened.origins == [Origin::File; 2], "opening the file baked a part of it");
    ensure!(
        opened.level == baked.level
            && opened.navmesh.to_bytes() == baked.navmesh.to_bytes()
            && opened.visibility == baked.visibility
            && opened.collision.bvh().bounds() == baked.collision.bvh().bounds(),
        "the file doesn't hold what was baked"
    );
    let seconds = in_turns(REPEATS, || drop(black_box(open(file.path()))), || drop(black_box(bake(&source))));
    let [ours, theirs] = [seconds.0, seconds.1].map(|seconds| seconds * 1e3);
    bench.report(&Outcome { name: "bake.load", input, unit: "ms", ours, peer: "baking it", theirs })
}

fn bake(source: &Source<'_>) -> Result<Ready> {
    let level = throng_import::level(source, &LevelSettings::default(), &Jobs::serial())?.value;
    make_ready(level, &Agent::default(), &Cache::none())
}

fn open(path: &Path) -> Result<Ready> {
    let LevelFile { level, agent, parts, .. } = LevelFile::from_bytes(&fs::read(path)?)?;
    make_ready(level, &agent, &Cache::none().with_parts(parts))
}

fn make_ready(level: Level, agent: &Agent, cache: &Cache) -> Result<Ready> {
    let (jobs, progress) = (Jobs::serial(), Progress::new());
    let navmesh = cache.navmesh(&level, agent, &jobs, &progress)?;
    let visibility = cache.visibility(&level, &jobs, &progress)?;
    Ok(Ready {
        origins: [navmesh.origin, visibility.origin],
        navmesh: navmesh.value,
        visibility: visibility.value,
        collision: TriangleMesh::new(&level.solid_triangles())?,
        level,
    })
}
