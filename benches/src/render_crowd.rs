//! `render.crowd`: a frame of 5,000 characters in the castle, from the wall, beside the same with nothing spared.

use anyhow::{Context, Result, ensure};
use throng_animation::{Gait, PoseScratch};
use throng_bake::{Agent, Cache};
use throng_benches::{Bench, Outcome, in_turns};
use throng_import::{CharacterSettings, LevelSettings, Source};
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Affine, Point3, Rng, Vector3};
use throng_model::{AlphaMode, Character, Fit, Level, Mesh};
use throng_render::{
    Batch, Camera, CharacterId, Frame, Gpu, Impostor, Instance, Picture, RenderSettings, Renderer, Seen, View,
};
use throng_visibility::occlusion::{DepthBuffer, Lens, Occluders};

const CHARACTERS: usize = 5000;
const HEIGHT: f32 = 1.8;
const SIZE: [u32; 2] = [1280, 720];
/// On the wall beside the gate, looking over the moat to the market.
const EYE: Point3<f32> = Point3::new(14.0, 10.0, 27.5);
const TARGET: Point3<f32> = Point3::new(0.0, 0.0, 60.0);
const REPEATS: usize = 5;

/// The most that the two pictures may differ by, as a mean over all bytes.
const ALIKE: f64 = 3.0;

struct Scene {
    level: Level,
    occluders: Occluders,
    character: Character,
    fit: Fit,
    walkers: Vec<(Point3<f32>, Instance, Gait)>,
}

/// One way of drawing it.
struct Side {
    renderer: Renderer,
    character: CharacterId,
    spares: bool,
    depths: DepthBuffer,
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (scene, gpu) = (Scene::new()?, Gpu::headless()?);
    let (mut ours, mut theirs) = (Side::new(&gpu, &scene, true)?, Side::new(&gpu, &scene, false)?);
    let (spared, whole) = (ours.draw(&scene)?, theirs.draw(&scene)?);
    let differences = spared.pixels.iter().zip(&whole.pixels).map(|(a, b)| f64::from(a.abs_diff(*b)));
    let difference = differences.sum::<f64>() / whole.pixels.len() as f64;
    ensure!(difference < ALIKE, "the pictures differ by {difference:.1} of 255 on average");

    let mut failures = [None, None];
    let [first, second] = &mut failures;
    let seconds = in_turns(REPEATS, || *first = ours.draw(&scene).err(), || *second = theirs.draw(&scene).err());
    failures.into_iter().flatten().try_for_each(Err)?;
    let [ours, theirs] = [seconds.0, seconds.1].map(|seconds| seconds * 1e3);
    let peer = "with no culling or levels of detail";
    bench.report(&Outcome { name: "render.crowd", input: "castle", unit: "ms", ours, peer, theirs })
}

impl Scene {
    fn new() -> Result<Self> {
        let (jobs, mut rng) = (Jobs::serial(), Rng::new(1));
        let [castle, person] =
            [throng_assets::CASTLE, throng_assets::CHARACTER].map(|it| Source::bytes("built-in", it));
        let level = throng_import::level(&castle, &LevelSettings::default(), &jobs)?.value;
        let character = throng_import::character(&person, &CharacterSettings::default(), &jobs)?.value;
        let navmesh = Cache::none().navmesh(&level, &Agent::default(), &jobs, &Progress::new())?.value;
        let fit = character.fit(HEIGHT)?;
        let walker = |_| {
            let feet = navmesh.random_point(navmesh.largest_region(), &mut rng).context("no ground")?.position();
            let mut gait = [Gait::new(rng.range(0.0..1.0))];
            (0..60).for_each(|_| fit.locomotion.advance(&mut gait, &[fit.locomotion.walk_speed()], 1.0 / 60.0));
            let tint = [(); 3].map(|()| rng.range(0.05..0.8));
            Ok((feet, Instance::new(fit.placement(feet, rng.range(-3.0..3.0))).with_tint(tint), gait[0]))
        };
        let walkers = (0..CHARACTERS).map(walker).collect::<Result<_>>()?;
        let blocks_sight = |mesh: &&Mesh| mesh.occludes && level.materials[mesh.material].alpha == AlphaMode::Opaque;
        let walls: Vec<_> = level.meshes.iter().filter(blocks_sight).flat_map(Mesh::triangle_corners).collect();
        Ok(Self { level, occluders: Occluders::new(&walls), character, fit, walkers })
    }
}

impl Side {
    fn new(gpu: &Gpu, Scene { level, character, fit, .. }: &Scene, spares: bool) -> Result<Self> {
        let mut renderer = Renderer::new(gpu, RenderSettings::default().with_full_detail(!spares))?;
        renderer.set_level(level)?;
        let character = renderer.add_character_with_impostors(character, &fit.locomotion.stills(&character.skin))?;
        Ok(Self { renderer, character, spares, depths: DepthBuffer::default() })
    }

    /// Culls, poses, draws and reads back.
    fn draw(&mut self, Scene { occluders, character, fit, walkers, .. }: &Scene) -> Result<Picture> {
        let frame = Frame::new(View::new(&Camera::looking_at(EYE, TARGET), SIZE)?).with_cull_level(self.spares);
        let views = self.renderer.view_planner().views(&frame);
        if self.spares {
            self.depths.draw(occluders, &Lens::new(EYE, &frame.view.clip_from_eye(), frame.view.near()));
        }
        let seen = |bounds: &Aabb| match views.seeing(bounds) {
            seen if seen.is_direct() && !self.depths.may_see(bounds) => seen.indirect(),
            seen => seen,
        };
        let (mut instances, mut gaits, mut impostors) = (Vec::new(), Vec::new(), Vec::new());
        for &(feet, instance, gait) in walkers {
            let bounds = Aabb::around([feet + Vector3::y() * HEIGHT * 0.5]).grown(HEIGHT * 0.6);
            let instance = instance.with_seen(if self.spares { seen(&bounds) } else { Seen::EVERYWHERE });
            if views.suits_impostor(feet, HEIGHT) {
                impostors.push(Impostor::new(instance, fit.locomotion.still_of(gait)));
            } else if !instance.seen.is_nowhere() {
                instances.push(instance);
                gaits.push(gait);
            }
        }
        let mut joints = vec![Affine::IDENTITY; gaits.len() * character.skin.len()];
        fit.locomotion.pose(&gaits, &character.skin, &mut PoseScratch::default(), &mut joints);
        let batches = [Batch::new(self.character, &instances, &joints).with_impostors(&impostors)];
        Ok(self.renderer.capture(&frame.with_batches(&batches))?.0)
    }
}
