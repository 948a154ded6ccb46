//! A level's way into a file and out of it.

use throng_bake::{Agent, BakeError, Cache, Finding, LevelFile, Origin, findings};
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Point3, Vector3, Vector4};
use throng_model::{
    AlphaMode, Brush, DetailLevel, Level, Light, LightKind, Mark, MarkKind, Material, Mesh, Start, Structure, Texture,
    Wrap,
};
use throng_nav::BakeSettings;
use throng_nav::links::Abilities;

/// [`sample`] and [`agent`], in the first version of the file. It is never written again.
const FIRST_VERSION: &[u8] = include_bytes!("sample-1.throng");

fn floor(west: f32, height: f32) -> Mesh {
    let corners = [(0.0, 0.0), (0.0, 3.0), (8.0, 3.0), (8.0, 0.0)].map(|(x, z)| Point3::new(west + x, height, z));
    Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])
}

fn mark(kind: MarkKind, min: [f32; 3], max: [f32; 3]) -> Mark {
    Mark::new("it", kind, Aabb::new(min.into(), max.into()).corners().to_vec())
}

/// A floor with a door, a pit beside it and a ledge out of reach, and one of everything else that a level can have.
fn sample() -> Level {
    let mut pane = floor(0.0, 9.0);
    (pane.name, pane.material, pane.solid, pane.occludes) = ("pane".to_owned(), 1, false, false);
    (pane.uvs, pane.colors) = (vec![[0.25, 0.5]; 4], vec![[0.1, 0.2, 0.3, 0.4]; 4]);
    let mut glass = Material::plain([0.5, 0.6, 0.7, 0.8]);
    (glass.name, glass.texture, glass.alpha) = ("glass".to_owned(), Some(0), AlphaMode::Mask { cutoff: 0.3 });
    (glass.double_sided, glass.unlit, glass.metallic, glass.emissive) = (true, true, 0.2, [0.1, 0.0, 0.9]);
    (glass.normal_texture, glass.metallic_roughness_texture) = (Some(1), Some(2));
    (glass.emissive_texture, glass.occlusion_texture) = (Some(3), Some(4));
    (glass.normal_scale, glass.occlusion_strength, glass.specular, glass.mirror) = (1.5, 0.4, 0.7, true);
    pane.detail_levels = vec![DetailLevel { triangles: vec![[0, 1, 2]], error: 2.0 }];
    let mut texture = Texture::new(2, 1, (1..=8).collect());
    (texture.sampler.wrap_v, texture.sampler.pixelated) = (Wrap::Mirror, true);

    let meshes = vec![floor(0.0, 0.0), floor(8.0, -2.5), floor(20.0, 6.0), pane];
    let mut level = Level::new(meshes, vec![Material::default(), glass], vec![texture; 5]).with_marks(vec![
        mark(MarkKind::Door { is_open: false }, [4.0, 0.0, 0.0], [4.1, 2.0, 3.0]),
        mark(MarkKind::Area { ground: "mud".to_owned() }, [0.0, -1.0, 0.0], [2.0, 1.0, 3.0]),
        mark(MarkKind::Ladder, [40.0; 3], [41.0; 3]),
        Mark::new("spot", MarkKind::Point, vec![Point3::new(1.0, 2.0, 3.0)]),
    ]);
    let (position, forward) = (Point3::new(1.0, 0.0, 1.5), Vector3::x());
    let kind = LightKind::Spot { inner: 0.1, outer: 0.2 };
    level.marks[0].meshes.push(3);
    level.barriers.push([[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Point3::from));
    level.starts.push(Start { position, forward });
    level.lights.push(Light::new(kind, position, 7.0).with_direction(forward).with_color([0.5; 3]).with_range(9.0));
    let sides = [[1, 0, 0, -8], [-1, 0, 0, 0], [0, 1, 0, 0], [0, -1, 0, -1], [0, 0, 1, -3], [0, 0, -1, 0]];
    level.structure = Some(
        Structure::new(vec![Brush { planes: sides.map(|side| Vector4::from(side.map(f64::from))).to_vec() }])
            .with_hints(vec![level.barriers[0].map(|corner| corner.cast()).to_vec()])
            .with_inside(vec![position + Vector3::y()])
            .with_leak(vec![position, Point3::new(1.0, 50.0, 1.5)]),
    );
    level
}

fn agent() -> Agent {
    Agent::new(
        BakeSettings::default().with_agent_radius(0.4).with_cell_size(0.2),
        Some(Abilities::default().with_jump(1.0)),
    )
}

/// The file, and where its two parts came from.
fn bake(cache: &Cache, level: &Level, agent: &Agent) -> (LevelFile, [Origin; 2]) {
    let (jobs, progress) = (Jobs::serial(), Progress::new());
    let navmesh = cache.navmesh(level, agent, &jobs, &progress).unwrap();
    let visibility = cache.visibility(level, &jobs, &progress).unwrap();
    let file = LevelFile::new(level.clone(), agent.clone(), &navmesh.value, &visibility.value);
    (file, [navmesh.origin, visibility.origin])
}

#[test]
fn a_file_gives_back_all_that_went_in_with_nothing_to_bake() {
    let bytes = bake(&Cache::none(), &sample(), &agent()).0.to_bytes();
    let file = LevelFile::from_bytes(&bytes).unwrap();
    assert_eq!((&file.level, &file.agent), (&sample(), &agent()));
    let (again, origins) = bake(&Cache::none().with_parts(file.parts), &file.level, &file.agent);
    assert_eq!((again.to_bytes(), origins), (bytes, [Origin::File; 2]));
}

#[test]
fn the_first_version_still_loads() {
    let file = LevelFile::from_bytes(FIRST_VERSION).unwrap();
    assert_eq!((&file.level, &file.agent), (&sample(), &agent()));
    let renewed = bake(&Cache::none().with_parts(file.parts), &file.level, &file.agent).0;
    assert!(renewed.is_bake_of(&sample(), &agent()));
}

#[test]
fn only_the_part_whose_input_changed_is_baked_again() {
    let file = bake(&Cache::none(), &sample(), &agent()).0;
    let cache = Cache::none().with_parts(file.parts.clone());
    let [mut repainted, mut opened, mut rebuilt] = [(); 3].map(|()| sample());
    repainted.textures[0].pixels[0] = 99;
    repainted.materials[0].mirror = true;
    repainted.meshes[0].detail_levels.push(DetailLevel::default());
    opened.marks[0].kind = MarkKind::Door { is_open: true };
    rebuilt.structure.as_mut().unwrap().brushes[0].planes[0].w = -7.0;
    for (level, agent, origins) in [
        (repainted, agent(), [Origin::File; 2]),
        (opened, agent(), [Origin::File; 2]),
        (rebuilt, agent(), [Origin::File, Origin::Baked]),
        (sample(), Agent::default(), [Origin::Baked, Origin::File]),
    ] {
        assert_eq!(bake(&cache, &level, &agent).1, origins);
        assert!(!file.is_bake_of(&level, &agent));
    }
}

#[test]
fn a_file_whose_level_does_not_hold_together_is_refused() {
    let mut file = bake(&Cache::none(), &sample(), &agent()).0;
    file.level.meshes[0].triangles.push([0, 1, 77]);
    assert!(LevelFile::from_bytes(&file.to_bytes()).unwrap_err().to_string().contains("77"));
}

#[test]
fn cells_come_before_the_pvs_and_a_cancelled_bake_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, progress) = (Cache::in_folder(folder.path()), Progress::new());
    let cancelled = cache.visibility_in_steps(&sample(), &Jobs::serial(), &progress, |cells| {
        assert!(cells.cell_count() > 0 && !cells.has_pvs());
        progress.cancel();
    });
    assert!(matches!(cancelled, Err(BakeError::Cancelled)));
    for origin in [Origin::Baked, Origin::Cached] {
        let baked = cache.visibility(&sample(), &Jobs::serial(), &Progress::new()).unwrap();
        assert!(baked.origin == origin && baked.value.has_pvs());
    }
}

#[test]
fn a_leak_a_pit_and_a_ledge_are_found_but_not_the_ground_behind_a_shut_door() {
    let navmesh = Cache::none().navmesh(&sample(), &agent(), &Jobs::serial(), &Progress::new()).unwrap().value;
    let found = findings(&sample(), &navmesh);
    let [Finding::Leak { .. }, Finding::Trap { position: pit, .. }, Finding::Island { position: ledge, area, .. }] =
        found[..]
    else {
        panic!("{found:?}");
    };
    assert_eq!([pit.y, ledge.y], [-2.5, 6.0]);
    assert!((area - 7.2 * 2.2).abs() < 4.0, "{area}");
}

#[test]
fn textures_are_counted_before_they_are_unpacked() {
    let mut file = LevelFile::from_bytes(FIRST_VERSION).unwrap();
    file.level.textures.iter_mut().for_each(|texture| (texture.width, texture.height) = (16_000, 16_000));
    let message = LevelFile::from_bytes(&file.to_bytes()).unwrap_err().to_string();
    assert!(message.contains("1280000000 pixels, which is past the limit of 500000000"), "{message}");
}
