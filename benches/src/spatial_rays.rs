//! `spatial.rays`: the nearest hit of random rays in a level, beside the faster of obvhs's two trees.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use obvhs::BvhBuildParams;
use obvhs::bvh2::builder::build_bvh2_from_tris;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::ray::{Ray as PeerRay, RayHit};
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;
use throng_benches::{Bench, Outcome, in_turns};
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Ray, Rng, Vector3};
use throng_spatial::TriangleMesh;

const RAYS: usize = 100_000;
const REPEATS: usize = 11;
/// Two hits are the same if they are within this share of the level's size.
const TOLERANCE: f32 = 1e-4;
/// How many rays may end elsewhere. obvhs is not watertight, and a ray that grazes an edge may go either way.
const MOST_DISAGREEMENTS: usize = RAYS / 10_000;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (input, triangles) = level(bench)?;
    let mesh = TriangleMesh::new(&triangles)?;
    let rays = rays(&mesh.bvh().bounds());

    let peer_triangle = |[a, b, c]: [[f32; 3]; 3]| Triangle { v0: a.into(), v1: b.into(), v2: c.into() };
    let triangles: Vec<_> = triangles.iter().map(|triangle| peer_triangle(triangle.map(Into::into))).collect();
    let in_order = |indices: &[u32]| -> Vec<RtTriangle> {
        indices.iter().map(|&index| RtTriangle::from(&triangles[index as usize])).collect()
    };
    // Building is not timed, so obvhs gets the best trees that it can make.
    let wide = build_cwbvh_from_tris(&triangles, BvhBuildParams::very_slow_build(), &mut Duration::default());
    let binary = build_bvh2_from_tris(&triangles, BvhBuildParams::very_slow_build(), &mut Duration::default());
    let (in_wide, in_binary) = (in_order(&wide.primitive_indices), in_order(&binary.primitive_indices));

    let beside_wide = race(&mesh, &rays, |ray, hit| wide.ray_traverse(ray, hit, |ray, id| in_wide[id].intersect(ray)))?;
    let beside_binary =
        race(&mesh, &rays, |ray, hit| binary.ray_traverse(ray, hit, |ray, id| in_binary[id].intersect(ray)))?;
    let (peer, (ours, theirs)) = if beside_wide.1 < beside_binary.1 {
        ("obvhs 0.4 (CwBvh)", beside_wide)
    } else {
        ("obvhs 0.4 (Bvh2)", beside_binary)
    };
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e9 / RAYS as f64);
    bench.report(&Outcome { name: "spatial.rays", input, unit: "ns", ours, peer, theirs })
}

fn level(bench: &Bench) -> Result<(&'static str, Vec<[Point3<f32>; 3]>)> {
    let path = bench.data().map(|data| data.join("levels/mesh/pandora.obj"));
    let (name, source) = match &path {
        Some(path) => ("pandora", Source::file(path)),
        None => ("castle", Source::bytes("castle.glb", throng_assets::CASTLE)),
    };
    Ok((name, throng_import::level(&source, &LevelSettings::default(), &Jobs::serial())?.value.solid_triangles()))
}

/// Each starts anywhere in the level's box, and heads for another such point.
fn rays(bounds: &Aabb) -> Vec<Ray> {
    let mut rng = Rng::new(1);
    let mut place = || bounds.min + bounds.size().map(|length| length * rng.unit());
    let between = |from: Point3<f32>, to: Point3<f32>| Ray::new(from, (to - from).normalize());
    (0..RAYS).map(|_| between(place(), place())).collect()
}

/// Checks that both sides hit the same places, and returns the seconds that each takes for all the rays.
fn race(mesh: &TriangleMesh, rays: &[Ray], traverse: impl Fn(PeerRay, &mut RayHit) -> bool) -> Result<(f64, f64)> {
    let ours = |ray: &Ray| mesh.cast_ray(ray, f32::INFINITY);
    let theirs = |ray: &Ray| {
        let vector = |vector: Vector3<f32>| <[f32; 3]>::from(vector).into();
        let mut hit = RayHit::none();
        traverse(PeerRay::new_inf(vector(ray.origin.coords), vector(ray.direction)), &mut hit).then_some(hit)
    };
    let tolerance = mesh.bvh().bounds().size().norm() * TOLERANCE;
    let differs = |ray: &&Ray| match (ours(ray), theirs(ray)) {
        (Some(ours), Some(theirs)) => (ours.t - theirs.t).abs() > tolerance,
        (ours, theirs) => ours.is_some() != theirs.is_some(),
    };
    let disagreements = rays.iter().filter(differs).count();
    ensure!(disagreements <= MOST_DISAGREEMENTS, "{disagreements} of {RAYS} rays end elsewhere than obvhs's");
    Ok(in_turns(
        REPEATS,
        || rays.iter().for_each(|ray| _ = black_box(ours(ray))),
        || rays.iter().for_each(|ray| _ = black_box(theirs(ray))),
    ))
}
