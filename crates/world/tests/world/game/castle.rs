//! The built-in game.

use std::sync::LazyLock;

use throng_jobs::Jobs;
use throng_math::Point3;
use throng_world::Status;
use throng_world::game::{Difficulty, Game, GameSettings, Input, Loading, Move, Outcome, Pace, Setup};
use throng_world::scene::Scene;

use super::{Session, feet, is_down, members};

pub(super) static CASTLE: LazyLock<Setup> =
    LazyLock::new(|| Setup::load(&Scene::castle(), Loading::default(), &Jobs::new(2).unwrap()).unwrap());
pub(super) const WIN: &str = include_str!("../../../scenes/scripts/win.script");
const LOSE: &str = include_str!("../../../scenes/scripts/lose.script");

fn small() -> GameSettings {
    GameSettings::default().with_crowd(200)
}

fn point(name: &str) -> Point3<f32> {
    CASTLE.level().point(name).unwrap()
}

#[test]
fn one_script_wins_and_the_other_loses() {
    for (script, difficulty, outcome) in
        [(WIN, Difficulty::Easy, Outcome::Won), (LOSE, Difficulty::Normal, Outcome::Lost)]
    {
        let mut session = Session::new(&CASTLE, small().with_difficulty(difficulty));
        session.follow(script);
        session.until(240.0, |game| game.outcome().is_some());
        assert_eq!(session.game.outcome(), Some(outcome));
    }
}

#[test]
fn it_has_two_thousand_townspeople_on_dry_land_and_most_densely_in_the_market() {
    let game = Game::new(&CASTLE, GameSettings::default()).unwrap();
    let townspeople: Vec<_> = members(&game, "townsperson").into_iter().map(|index| feet(&game, index)).collect();
    let near = |place| townspeople.iter().filter(|&it| (it - point(place)).norm() < 10.0).count();
    assert!(townspeople.len() == 2000 && townspeople.iter().all(|it| it.y > -1.5) && CASTLE.warnings().is_empty());
    assert!(near("market") > 3 * near("pasture_1"), "{} and {}", near("market"), near("pasture_1"));
}

#[test]
fn the_gang_marches_over_the_bridge_and_back_and_keeps_together() {
    let mut session = Session::new(&CASTLE, small());
    let gang = members(&session.game, "gang");
    for place in ["bridge_end", "courtyard", "bridge_end"] {
        let has_come = |game: &Game| gang.iter().all(|&guard| (feet(game, guard) - point(place)).norm() < 6.0);
        assert!(session.until(45.0, has_come).is_some(), "{place}");
    }
}

#[test]
fn the_captain_posts_guards_at_the_chokes_on_the_way_in_and_replaces_one_who_falls() {
    let mut session = Session::new(&CASTLE, small().with_crowd(0).with_difficulty(Difficulty::Easy));
    let sentries = members(&session.game, "sentry");
    session.wait(40.0);
    let posts: Vec<_> = sentries.iter().map(|&sentry| session.game.post_of(sentry).unwrap()).collect();
    assert!(sentries.iter().zip(&posts).all(|(&sentry, post)| (session.feet(sentry) - post).norm() < 1.5));
    assert!((0..posts.len()).all(|a| (0..a).all(|b| (posts[a] - posts[b]).norm() > 3.0)));
    for door in CASTLE.level().doors().filter(|door| ["gate", "keep"].contains(&&*door.name)) {
        assert!(posts.iter().any(|post| (post - door.bounds().center()).xz().norm() < 8.0), "{}: {posts:?}", door.name);
    }

    session.follow(WIN);
    session.until(120.0, |game| sentries.iter().any(|&sentry| is_down(game, sentry))).unwrap();
    let fallen = *sentries.iter().find(|&&sentry| is_down(&session.game, sentry)).unwrap();
    session.until(25.0, |game| game.post_of(fallen).is_none()).unwrap();
}

#[test]
fn guards_go_to_where_the_player_was_seen_before_a_restart() {
    let mut session = Session::new(&CASTLE, small().with_crowd(0).with_difficulty(Difficulty::Easy));
    let sentries = members(&session.game, "sentry");
    let haunt = point("ward_2");
    let nearest_post =
        |game: &Game| sentries.iter().map(|&it| (game.post_of(it).unwrap() - haunt).norm()).fold(f32::MAX, f32::min);
    session.wait(4.0);
    let before = nearest_post(&session.game);
    session.follow("behavior script\n  layers\n    when threatened: strike\n    otherwise\n      run_to ward_2\n      wait forever");
    session.until(90.0, |game| (feet(game, 0) - haunt).norm() < 2.0).unwrap();
    session.wait(25.0);

    session.script = None;
    session.tick(&[Input::Restart(Difficulty::Easy)]);
    session.wait(15.0);
    let (map, [sightings, _]) = session.game.influence();
    assert!(map.value(sightings, haunt) > 1.0 && map.value(sightings, point("pasture_1")) == 0.0);
    assert!(nearest_post(&session.game) < before - 3.0, "{before}, then {}", nearest_post(&session.game));
}

#[test]
fn a_raised_drawbridge_stops_the_crowd_and_the_player() {
    let scene = Scene::parse(
        "castle.toml",
        "[level]\nfile = 'builtin:castle.glb'\n[player]\nat = 'winch'\n\
        [[door]]\nname = 'drawbridge'\nworked_from = 'winch'\nhinge = 'drawbridge_hinge'",
    )
    .unwrap();
    let loading = Loading::default()
        .with_level(CASTLE.level().clone(), Game::new(&CASTLE, small()).unwrap().world().content().navmesh().clone());
    let mut session = Session::new(&Setup::load(&scene, loading, &Jobs::new(2).unwrap()).unwrap(), small());
    let is_joined = |game: &Game| {
        let navmesh = game.world().navmesh();
        let [inside, outside] =
            ["courtyard", "market"].map(|place| navmesh.region(navmesh.nearest(point(place)).unwrap()));
        inside == outside
    };
    for is_down in [false, true] {
        session.follow("behavior script: run_to winch");
        session.wait(6.0);
        session.make(Move::Use);
        session.wait(3.0);
        assert_eq!(is_joined(&session.game), is_down);
        session.follow("behavior script: run_to gate_in");
        session.wait(3.0);
        session.script = None;
        session.go(0.0, 1.0, Pace::Run);
        session.wait(5.0);
        assert!((session.feet(0).z > 40.0) == is_down && session.feet(0).y > 0.0, "{}", session.feet(0));
    }
}

#[test]
fn ten_minutes_leave_nobody_stuck_under_the_ground_or_nan_and_memory_flat() {
    let (mut game, jobs) = (Game::new(&CASTLE, small().with_crowd(400).with_tick_rate(30)).unwrap(), Jobs::serial());
    let mut stuck_for = vec![0; game.world().crowd().len()];
    let mut minutes = |count: u32| {
        for _ in 0..count * 60 {
            (0..30).for_each(|_| _ = game.tick(&[], &jobs));
            let (crowd, navmesh) = (game.world().crowd(), game.world().navmesh());
            for (index, &feet) in crowd.positions().iter().enumerate() {
                let ground = navmesh.nearest(feet).map(|it| it.position());
                assert!(
                    crowd.link_moves()[index].is_some() || ground.is_some_and(|it| feet.y > it.y - 0.3),
                    "{index} at {feet}"
                );
                stuck_for[index] = if crowd.statuses()[index] == Status::Stuck { stuck_for[index] + 1 } else { 0 };
                assert!(stuck_for[index] < 10, "{index} at {feet}");
            }
            assert!(game.things().all(|thing| thing.placement.is_finite() && thing.placement.translation().y > -3.0));
        }
    };
    minutes(3);
    let growth = allocation_counter::measure(|| minutes(7)).bytes_current;
    assert!(growth < 100_000, "{growth}");
}
