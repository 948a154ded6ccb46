//! What a program does with the things that it has loaded. An error here is a refusal like any other.

use std::sync::LazyLock;

use throng_bake::{Agent, Cache};
use throng_import::{CharacterSettings, LevelSettings, Source};
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Matrix4, Point3, Rng, Vector2, Vector3, projection};
use throng_model::{Character, Level};
use throng_nav::{BakeSettings, NavMesh, Path, PathSearch};
use throng_visibility::{Hearing, Sight, Visibility};
use throng_world::game::{Game, GameSettings, Input, Loading, Member, Move, Pace, Setup};
use throng_world::scene::Scene;

use crate::Verdict;

/// Cells along a level's longest side, and the most triangles, in a bake that is quick enough to do for every input.
const CELLS_ACROSS: f32 = 64.0;
const MOST_TRIANGLES: usize = 500;

const QUERIES: usize = 4;
const TICKS: usize = 6;

/// A scene that suits any level.
const ANYWHERE: &str = "level.file = 'given'\nplaces.start = 0\nplayer.at = 'start'
group = [{ name = 'guard', at = 'start' }, { name = 'crowd', crowd = true, count = 1 }]";

/// An animal stands in for people, since it is quick to study.
pub(crate) static STAND_IN: LazyLock<Member> = LazyLock::new(|| member(built_in(throng_assets::SHEEP)).unwrap());

static FLOOR: LazyLock<(Level, NavMesh)> = LazyLock::new(|| {
    let floor = Source::bytes("floor.obj", b"v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nf 1 2 3 4");
    let level = throng_import::level(&floor, &LevelSettings::default(), &Jobs::serial()).unwrap().value;
    let navmesh = coarse_navmesh(&level, Agent::default()).unwrap();
    (level, navmesh)
});

pub(crate) fn built_in(file: &[u8]) -> Character {
    let settings = CharacterSettings::default().with_textures(false);
    throng_import::character(&Source::bytes("built in", file), &settings, &Jobs::serial()).unwrap().value
}

fn member(character: Character) -> Result<Member, throng_model::ModelError> {
    let fit = character.fit(BakeSettings::default().agent_height)?;
    Ok(Member::new("member", character, fit))
}

/// Poses it, and has it walk and be struck.
pub(crate) fn character(character: Character) -> Verdict {
    character.check().expect("what is imported has passed its check");
    _ = (character.findings()?, character.skin_bounds(), character.posed(None)?.bounds());
    for clip in character.clips.iter().take(QUERIES) {
        _ = character.posed(Some((clip, clip.start() + 0.4 * clip.duration())))?.bounds();
    }
    let member = member(character)?;
    member.character.poser(&member.fit)?;
    let (level, navmesh) = FLOOR.clone();
    play_in(level, navmesh, member)
}

/// Bakes it, and plays in it.
pub(crate) fn level(level: Level, agent: Agent) -> Verdict {
    level.check().expect("what is read has passed its check");
    _ = level.findings();
    if level.triangle_count() > MOST_TRIANGLES {
        return Ok(());
    }
    let navmesh = coarse_navmesh(&level, agent)?;
    play_in(level, navmesh, STAND_IN.clone())
}

pub(crate) fn coarse_navmesh(level: &Level, mut agent: Agent) -> Result<NavMesh, throng_bake::BakeError> {
    let width = Aabb::around(level.solid_triangles().into_iter().flatten()).size().max();
    agent.settings.cell_size = Some(agent.settings.effective_cell_size().max(width / CELLS_ACROSS));
    Ok(Cache::none().navmesh(level, &agent, &Jobs::serial(), &Progress::new())?.value)
}

pub(crate) fn play_in(level: Level, navmesh: NavMesh, member: Member) -> Verdict {
    let loading = Loading::default().with_level(level, navmesh).with_cast(vec![member]);
    let setup = Setup::load(&Scene::parse("anywhere", ANYWHERE)?, loading, &Jobs::serial())?;
    game(Game::new(&setup, GameSettings::default().with_tick_rate(10))?);
    Ok(())
}

/// Plays a little, and saves.
pub(crate) fn game(mut game: Game) {
    let moves = [Move::Use, Move::Strike, Move::Go(Vector2::new(0.6, -0.8), Pace::Run)];
    game.tick(&moves.map(|it| Input::Player(0, it)), &Jobs::serial());
    (1..TICKS).for_each(|_| _ = game.tick(&[], &Jobs::serial()));
    _ = (game.state_hash(), game.save().to_bytes());
}

/// Finds paths and moves on it, before and after a change.
pub(crate) fn navmesh(mut navmesh: NavMesh) -> Verdict {
    let (mut rng, mut search, mut path) = (Rng::new(0), PathSearch::new(), Path::new());
    _ = navmesh.triangles();
    for _ in 0..QUERIES {
        let mut place = || navmesh.nearest_within(point_in(&navmesh.bounds(), &mut rng), f32::INFINITY);
        let Some((start, goal)) = place().zip(place()) else { break };
        search.find_between(&navmesh, start, goal, &mut path).expect("both ends are on the navmesh");
        assert!(navmesh.contains(navmesh.slide(start, goal.position()).polygon()));
        assert!(navmesh.corners(start.position(), path.polygons(), goal.position()).count() <= path.polygons().len());
        _ = navmesh.random_reachable_point(start, &mut rng);
        navmesh.add_obstacle(&Aabb::new(goal.position(), goal.position() + Vector3::repeat(0.5)).corners())?;
    }
    NavMesh::from_bytes(&navmesh.to_bytes()).expect("what is saved can be loaded");
    Ok(())
}

/// Looks and listens.
pub(crate) fn visibility(level: &Visibility, within: &Aabb) {
    let (mut rng, mut sight) = (Rng::new(0), Sight::new());
    let lens = projection::perspective(1.5, 1.0, 0.05, 500.0).expect("the lens is sound");
    level.bake_pvs(&Jobs::serial(), &Progress::new()).unwrap();
    for _ in 0..QUERIES {
        let (eye, target) = (point_in(within, &mut rng), point_in(within, &mut rng));
        sight.look(level, &(lens * Matrix4::look_at_rh(&eye, &target, &Vector3::y())), |_| false);
        _ = (level.may_see(eye, target), sight.sees(level, &Aabb::new(target, target).grown(3.0)));
        _ = Hearing::new().route(level, eye, target, |_| true);
    }
}

fn point_in(bounds: &Aabb, rng: &mut Rng) -> Point3<f32> {
    bounds.min + bounds.size().map(|side| side * rng.unit())
}
