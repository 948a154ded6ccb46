//! What a player can do.

use throng_jobs::Jobs;
use throng_math::{Point3, Vector2, Vector3};
use throng_world::game::{Act, Difficulty, GameEvent, GameSettings, Input, Move, Noise, Outcome, Pace, Prompt};

use super::{Session, feet, folder, is_down, load, suspicion, yard};
use crate::at;

/// One who stands at a place, faces +Z and does nothing.
fn watcher(x: f32, z: f32) -> String {
    format!(
        "[[group]]\nname = 'watcher{x}'\nat = [{x}, 0, {z}]\ntoward = [{x}, 0, 30]\nbehavior = 'idle'\nfallen_kind = 'fallen'\n"
    )
}

const IDLE: &str = "behavior idle: wait forever";

#[test]
fn each_pace_has_its_speed_and_only_a_run_is_heard_from_afar() {
    for (pace, speed, is_heard) in [(Pace::Sneak, 1.0, false), (Pace::Walk, 1.7, false), (Pace::Run, 4.6, true)] {
        let mut yard = yard(-3.0, 10.0, &watcher(0.0, 15.0), IDLE);
        yard.go(1.0, 0.0, pace);
        yard.wait(0.5);
        let start = yard.feet(0);
        yard.wait(1.0);
        assert!(((yard.feet(0) - start).norm() - speed).abs() < 0.05, "{pace:?}");
        assert_eq!(suspicion(&yard.game, 1, 0) > 0.0, is_heard);
    }
}

#[test]
fn a_low_wall_hides_one_who_crouches() {
    let mut yard = yard(12.0, -3.4, &watcher(12.0, -14.0), IDLE);
    yard.go(0.0, 0.0, Pace::Sneak);
    // The watcher had a first look while it stood.
    yard.wait(45.0);
    assert!(yard.game.world().beliefs(yard.game.world().crowd().ids()[1]).unwrap().all().is_empty());
    yard.go(0.0, 0.0, Pace::Walk);
    assert!(yard.until(2.0, |game| suspicion(game, 1, 0) > 0.3).is_some());
}

#[test]
fn a_jump_rises_a_metre_and_before_a_low_wall_it_is_a_vault() {
    let mut open = yard(5.0, 10.0, "", "");
    open.wait(0.2);
    open.make(Move::Jump);
    let mut highest = 0.0_f32;
    open.until(1.5, |game| {
        highest = highest.max(feet(game, 0).y);
        false
    });
    assert!((highest - 1.0).abs() < 0.06 && open.feet(0).y < 0.01, "{highest}");

    for (x, is_low) in [(12.0, true), (6.0, false)] {
        let mut yard = yard(x, -3.4, "", "");
        yard.wait(0.2);
        yard.make(Move::Jump);
        assert_eq!(yard.game.act_of(0).is_some_and(|(act, _)| act == Act::Vault), is_low);
        yard.wait(1.5);
        assert!((yard.feet(0).z < -4.7) == is_low && yard.feet(0).y < 0.01, "{}", yard.feet(0));
        yard.go(-1.0, 0.0, Pace::Run);
        assert!(yard.until(1.0, |game| feet(game, 0).x < x - 2.0).is_some());
    }
}

#[test]
fn a_door_stops_a_player_until_it_is_opened_and_will_not_shut_on_one() {
    let mut yard = yard(0.0, -1.0, "", "");
    assert_eq!(yard.game.prompt(0), None);
    yard.go(0.0, -1.0, Pace::Run);
    yard.wait(2.0);
    assert!(yard.feet(0).z > -4.0 && yard.game.prompt(0) == Some(Prompt::Open("door")));

    yard.make(Move::Use);
    yard.go(0.0, -1.0, Pace::Sneak);
    yard.until(2.0, |game| feet(game, 0).z < -4.2).unwrap();
    yard.make(Move::Use);
    assert!(yard.game.doors()[0].is_opening);
    yard.until(2.0, |game| feet(game, 0).z < -5.2).unwrap();
    // It has swung away from the one who opened it.
    let middle = yard.game.door_placements().next().unwrap().transform_point(Point3::new(0.0, 1.0, -4.25));
    assert!(middle.z < -4.9 && middle.x.abs() > 0.7, "{middle}");
    yard.make(Move::Use);
    assert_eq!(yard.game.world().navmesh().is_door_open(0), Some(false));
}

#[test]
fn a_crate_is_pushed_by_walking_and_further_by_a_shove() {
    let tables = "[[prop]]\nmodel = 'builtin:crate.glb'\nat = [5, 0, 9]\nsize = 0.9";
    let crate_z = |game: &throng_world::game::Game| game.things().next().unwrap().placement.translation().z;
    let mut yard = yard(5.0, 10.0, tables, "");
    yard.go(0.0, -1.0, Pace::Walk);
    yard.wait(2.0);
    yard.go(0.0, 0.0, Pace::Walk);
    yard.wait(1.0);
    let pushed = crate_z(&yard.game);
    yard.make(Move::Shove);
    yard.wait(4.0);
    assert!(pushed < 8.0 && crate_z(&yard.game) < pushed - 0.4, "{pushed}");
    let under_it = yard.game.world().navmesh().nearest(at(5.0, crate_z(&yard.game))).unwrap();
    assert!((under_it.position() - at(5.0, crate_z(&yard.game))).norm() > 0.5, "it blocks the navmesh where it rests");
}

#[test]
fn a_stone_flies_in_a_parabola_and_is_heard_where_it_lands() {
    let mut yard = yard(-10.0, 20.0, &watcher(-4.0, 21.0).replace("21]", "6]").replace("30]", "-30]"), IDLE);
    yard.make(Move::Throw(-Vector3::z()));
    yard.wait(3.0);
    // At 13 m/s and 0.5 radians, from 1.66 m up.
    let (up, along) = (13.0 * 0.479_426, 13.0 * 0.877_583);
    let range = along * (up + f32::sqrt(up * up + 2.0 * 9.81 * 1.656)) / 9.81;
    let landing =
        yard.events.iter().find_map(|it| if let GameEvent::Sound(Noise::Stone, at) = it { Some(*at) } else { None });
    assert!((landing.unwrap() - at(-10.0, 20.0 - range)).norm() < 0.05, "{landing:?}");
    let belief = *yard.game.world().beliefs(yard.game.world().crowd().ids()[1]).unwrap().about(0).unwrap();
    assert!((belief.position - landing.unwrap()).norm() < 0.2 && belief.subject.id.is_none());
}

#[test]
fn one_who_is_struck_lies_for_longer_than_one_who_is_shoved_and_is_noticed_meanwhile() {
    let [struck, shoved] = [Move::Strike, Move::Shove].map(|action| {
        let mut yard = yard(
            5.0,
            10.0,
            &format!(
                "{}{}[difficulty.normal]\nswordplay = 0\n[tuning]\nknockout = 10",
                watcher(5.0, 9.0),
                watcher(1.0, 1.0)
            ),
            IDLE,
        );
        yard.make(action);
        yard.until(2.0, |game| is_down(game, 1)).unwrap();
        assert!(yard.game.opinion_of(1).unwrap() < 0.0);
        let mut was_noticed = false;
        let seconds = yard.until(20.0, |game| {
            was_noticed |= suspicion(game, 2, 1) > 0.3;
            !is_down(game, 1)
        });
        assert!(was_noticed);
        seconds.unwrap()
    });
    assert!(struck > 10.0 && shoved < 7.0, "{struck}, {shoved}");
}

#[test]
fn a_trigger_fires_once_for_one_who_carries_what_it_asks_and_time_can_run_out() {
    let tables = "[[pickup]]\nname = 'key'\nmodel = 'builtin:crown.glb'\nat = [5, 0, 9]\n\
        [[trigger]]\nat = [5, 0, 10]\ncarrying = 'key'\nopen = 'door'\nalarm = 30\nmessage = 'Click'\n[lose]\nafter = 3\n";
    let mut yard = yard(5.0, 10.0, &format!("{tables}{}", watcher(-9.0, 20.0)), IDLE);
    yard.wait(1.0);
    assert!(!yard.game.doors()[0].is_opening && yard.game.prompt(0) == Some(Prompt::Take("key")));
    yard.make(Move::Use);
    yard.wait(1.5);
    assert!(yard.game.doors()[0].is_opening && yard.game.carried(0).eq(["key"]) && suspicion(&yard.game, 1, 0) > 0.9);
    assert_eq!(yard.count(|event| matches!(event, GameEvent::Message(0, text) if &**text == "Click")), 1);
    yard.until(1.0, |game| game.outcome() == Some(Outcome::Lost)).unwrap();

    yard.tick(&[Input::Restart(Difficulty::Hard)]);
    assert!(yard.game.outcome().is_none() && yard.game.carried(0).count() == 0 && !yard.game.doors()[0].is_opening);
    assert_eq!(yard.game.players()[0].health, 2);
}

#[test]
fn what_a_player_who_is_out_had_goes_back_for_the_others() {
    let scene = "[level]\nfile = 'floor.obj'\n[player]\nat = [[3, 0, 2], [3, 0, 3]]\n\
        [[pickup]]\nname = 'key'\nmodel = 'builtin:crown.glb'\nat = [3, 0, 2.5]";
    let files = [("scene.toml", scene), ("floor.obj", "v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4")];
    let setup = load(&folder(&files)).unwrap();
    let mut session = Session::new(&setup, GameSettings::default().with_players(2));
    session.make(Move::Use);
    session.until(2.0, |game| game.carried(0).count() == 1).unwrap();
    session.go(0.0, -1.0, Pace::Run);
    session.until(10.0, |game| game.players()[0].health == 0).unwrap();
    assert!(session.game.outcome().is_none() && session.game.prompt(1) == Some(Prompt::Take("key")));
}

#[test]
fn bad_inputs_are_refused_and_change_nothing() {
    let mut yard = yard(5.0, 10.0, "", "");
    let before = yard.game.snapshot();
    yard.tick(&[]);
    let hash = yard.game.state_hash();
    let moves = [Move::Go(Vector2::new(f32::NAN, 0.0), Pace::Run), Move::Throw(Vector3::repeat(f32::INFINITY))];
    let others = [Input::Player(1, Move::Jump), Input::Crowd(20_000), Input::Crowd(u32::MAX)];
    for input in moves.map(|it| Input::Player(0, it)).into_iter().chain(others) {
        yard.game.restore(&before);
        assert!(
            matches!(yard.game.tick(&[input], &Jobs::serial()), [GameEvent::Refused { input: 0, .. }]),
            "{input:?}"
        );
        assert_eq!(yard.game.state_hash(), hash, "{input:?}");
    }
}
