//! The built-in game.

use std::sync::LazyLock;

use throng_crowd::Status;
use throng_jobs::Jobs;
use throng_math::Point3;
use throng_world::game::{Difficulty, Game, GameSettings, Input, Loading, Move, Outcome, Pace, Setup};
use throng_world::scene::Scene;

use super::{Session, feet, is_down, members};

pub(super) static CASTLE: LazyLock<Setup> =
    LazyLock::new(|| Setup::load(&Scene::castle(), Loading::default(), &Jobs::new(2).unwrap()).unwrap());
pub(super) const ASSAULT: &str = "behavior script\n  layers\n    when threatened: strike\n    otherwise: run_to crown";
const WIN: &str = include_str!("../../../scenes/scripts/win.script");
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

    let postern = CASTLE.level().doors().find(|door| door.name == "postern").unwrap().bounds().center();
    assert!(session.game.posts().any(|post| (post - postern).xz().norm() < 4.0));

    session.follow(ASSAULT);
    session.until(120.0, |game| sentries.iter().any(|&sentry| is_down(game, sentry))).unwrap();
    let fallen = *sentries.iter().find(|&&sentry| is_down(&session.game, sentry)).unwrap();
    session.until(25.0, |game| game.post_of(fallen).is_none()).unwrap();
}

/// Another scene in the castle's level, with its behaviours.
fn in_the_castle(tables: &str) -> Session {
    let head = "behaviors = ['builtin:castle.behavior']\nkinds = ['thief', 'fallen']\n[level]\nfile = 'builtin:castle.glb'\n\
        [routes]\nward = 'ward_*'\nhall_round = 'hall_*'\nupper_round = 'upper_*'\n";
    let navmesh = Game::new(&CASTLE, small()).unwrap().world().content().navmesh().clone();
    let loading = Loading::default().with_level(CASTLE.level().clone(), navmesh);
    let setup = Setup::load(
        &Scene::parse("castle.toml", &(head.to_owned() + tables)).unwrap(),
        loading,
        &Jobs::new(2).unwrap(),
    );
    Session::new(&setup.unwrap(), small())
}

#[test]
fn a_guard_is_posted_where_the_player_keeps_being_seen_and_stays_there_after_a_restart() {
    let [mut unseen, mut session] = ["none", "all_round"].map(|senses| {
        in_the_castle(&format!(
            "[player]\nat = 'ward_2'\nkind = 'thief'\n[senses.all_round]\nfield_of_view = 360\n[senses.none]\nnotices = []\n\
            [[group]]\nname = 'captain'\nat = 'ward_2'\nradius = 2\nbehavior = 'keep_watch'\nsenses = '{senses}'\n\
            [[group]]\nname = 'sentry'\nat = 'courtyard'\nbehavior = 'sentry'\nsenses = 'none'\n\
            [captain]\ngroup = 'captain'\ncommands = 'sentry'\ndefends = 'hall'\nfrom = 'market'"
        ))
    });
    let from_haunt = |game: &Game| (game.post_of(2).unwrap() - point("ward_2")).norm();
    unseen.wait(20.0);
    assert!(from_haunt(&unseen.game) > 12.0);
    session.wait(3.1);
    assert!(session.until(60.0, |game| from_haunt(game) < 10.0).is_some());
    session.wait(10.0);
    session.tick(&[Input::Restart(Difficulty::Easy)]);
    session.wait(3.5);
    assert!(from_haunt(&session.game) < 10.0);
}

#[test]
fn a_post_goes_to_the_guard_who_is_nearest() {
    let posts_of = |[first, second]: [&str; 2]| {
        let mut session = in_the_castle(&format!(
            "[[group]]\nname = 'captain'\nat = 'ward_2'\n\
            [[group]]\nname = 'sentry'\nat = ['{first}', '{second}']\nbehavior = 'sentry'\n\
            [captain]\ngroup = 'captain'\ncommands = 'sentry'\ndefends = 'hall'\nfrom = 'market'"
        ));
        session.wait(3.1);
        [1, 2].map(|sentry| session.game.post_of(sentry).unwrap())
    };
    let ([inner, outer], swapped) = (posts_of(["hall", "market"]), posts_of(["market", "hall"]));
    assert!(swapped == [outer, inner] && (inner - point("hall")).norm() < (outer - point("hall")).norm());
}

#[test]
fn a_raised_drawbridge_stops_the_crowd_and_the_player() {
    let bridge = "[[door]]\nname = 'drawbridge'\nworked_from = 'winch'\nhinge = 'drawbridge_hinge'";
    let mut session = in_the_castle(&format!("[player]\nat = 'winch'\n{bridge}"));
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
    // A path search keeps the room that its largest needed, so now and then a minute has a step. A leak is in each.
    let growth = [(); 7].map(|()| allocation_counter::measure(|| minutes(1)).bytes_current);
    let flat = growth.iter().filter(|&&bytes| bytes < 2_000).count();
    assert!(flat >= 4 && growth.iter().sum::<i64>() < 1_000_000, "{growth:?}");
}
