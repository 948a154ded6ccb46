//! Guards, archers, townspeople and animals.

use throng_world::Event;
use throng_world::game::{Act, Difficulty, GameEvent, GameSettings, Input, Move, Noise, Outcome, Pace};

use super::{Session, feet, is_down, members, yard};
use crate::at;

#[test]
fn only_a_guard_who_opens_doors_gets_through_a_shut_one() {
    for opens_doors in [false, true] {
        let tables =
            format!("[[group]]\nname = 'guard'\nat = [-8, 0, 5]\nbehavior = 'cross'\nopens_doors = {opens_doors}");
        // Its low stretch is walled off by a row of crates, which can't be vaulted from.
        let crates = (0..5).map(|x| {
            format!("\n[[prop]]\nmodel = 'builtin:crate.glb'\nat = [{}, 0, -3]\nsize = 1.8", 5.5 + 1.85 * x as f32)
        });
        let mut yard = yard(
            -12.0,
            20.0,
            &(tables + &crates.collect::<String>()),
            "behavior cross\n  wait 4s\n  walk_to post_1\n  wait forever",
        );
        let arrives = yard.until(25.0, |game| (feet(game, 1) - at(-10.0, -8.0)).norm() < 1.0).is_some();
        assert_eq!(
            (arrives, yard.count(|it| matches!(it, GameEvent::World(Event::Opened(_, 0))))),
            (opens_doors, opens_doors.into())
        );
    }
}

#[test]
fn a_guard_fells_a_player_until_it_has_no_health_and_sooner_when_it_is_hard() {
    let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(|difficulty| {
        let mut yard = yard(
            -10.0,
            2.0,
            "[[group]]\nname = 'guard'\nat = [-10, 0, 6]\ntoward = [-10, 0, 0]\nbehavior = 'brute'",
            BRUTE,
        );
        yard.tick(&[Input::Restart(difficulty)]);
        let seconds = yard.until(150.0, |game| game.outcome() == Some(Outcome::Lost)).unwrap();
        assert_eq!(
            yard.count(|it| matches!(it, GameEvent::Struck { .. })),
            yard.game.players()[0].full_health as usize
        );
        yard.wait(12.0);
        assert!(is_down(&yard.game, 0));
        seconds
    });
    assert!(easy > 3.0 * hard, "{easy}, {hard}");
}

const BRUTE: &str = "behavior brute\n  rules\n    when alarmed_by thief\n      chase thief 1.4\n      strike thief\n    otherwise: look_around";

const ARCHER: &str = "[senses.archer]\nsight = 60\nvigilance = 50\nmemory = 1000\ncalming = 0\n[difficulty.normal]\nhealth = 100\n\
    [[group]]\nname = 'archer'\nat = [12, 0, -20]\ntoward = [12, 0, 0]\nbehavior = 'archer'\nsenses = 'archer'";
const SHOOTING: &str = "behavior archer\n  shoot thief\n  wait 1s";

#[test]
fn an_archer_misses_at_first_and_walks_its_shots_in() {
    let mut yard = yard(12.0, 15.0, ARCHER, SHOOTING);
    yard.until(40.0, |game| is_down(game, 0)).unwrap();
    let shots = yard.count(|it| matches!(it, GameEvent::Sound(Noise::Bowstring, _)));
    assert!((2..12).contains(&shots), "{shots}");
}

#[test]
fn an_arrow_does_not_pass_through_a_door_that_is_thinner_than_its_flight_in_a_tick() {
    let told = "[[trigger]]\nat = [0, 0, -3.4]\nalarm = 100\n";
    let mut yard = yard(0.0, -3.4, &(told.to_owned() + &ARCHER.replace("[12, 0, -20]", "[0, 0, -9]")), SHOOTING);
    yard.wait(3.0);
    let is_in_the_door =
        |it: &GameEvent| matches!(it, GameEvent::Sound(Noise::Arrow, at) if (at.z + 4.375).abs() < 0.01);
    assert!(yard.count(is_in_the_door) == 1 && !is_down(&yard.game, 0));
}

#[test]
fn word_of_a_blow_spreads_from_its_witnesses_and_those_who_have_heard_it_flee() {
    let tables = "[[group]]\nname = 'victim'\nat = [5, 0, 9]\nbehavior = 'villager'\n\
        [[group]]\nname = 'folk'\ncrowd = true\ncount = 120\nbehavior = 'villager'";
    let mut yard = yard(5.0, 10.0, tables, "");
    let knowers =
        |game: &throng_world::game::Game| (1..122).filter(|&index| game.opinion_of(index).unwrap() < 0.0).count();
    yard.make(Move::Shove);
    yard.wait(0.5);
    let witnesses = knowers(&yard.game);
    yard.wait(60.0);
    assert!(witnesses > 0 && knowers(&yard.game) > witnesses + 20, "{witnesses}, {}", knowers(&yard.game));
    let is_near = |index: &usize| (yard.feet(*index) - yard.feet(0)).norm() < 4.0;
    assert!((1..122).filter(is_near).filter(|&index| yard.game.opinion_of(index).unwrap() < -0.3).count() <= 1);
}

#[test]
fn a_grudge_fades_in_one_who_never_gossips() {
    let tables = "[[group]]\nname = 'victim'\nat = [5, 0, 9]\nbehavior = 'loner'";
    let mut yard = yard(5.0, 10.0, tables, "behavior loner: wait forever");
    yard.make(Move::Shove);
    yard.wait(0.5);
    let fresh = yard.game.opinion_of(1).unwrap();
    yard.wait(120.0);
    // It halves in ten minutes, and is weighed again every ten seconds.
    let share = yard.game.opinion_of(1).unwrap() / fresh;
    assert!(fresh < 0.0 && (0.86..0.9).contains(&share), "{fresh}, {share}");
}

#[test]
fn people_take_turns_at_an_object_in_its_place_and_facing_its_way() {
    let tables = "[needs]\nrest = 5\n[[object]]\nat = [-5, 0, 10]\naway_from = [-9, 0, 10]\npose = 'sit'\nseconds = 3\ngives = { rest = 1 }\n\
        [[group]]\nname = 'folk'\nat = [-5, 0, 14]\ncount = 4\nbehavior = 'tired'";
    let mut yard = yard(12.0, 20.0, tables, "behavior tired\n  selector\n    use_object\n    succeed\n  wander 4");
    let mut sitters = Vec::new();
    yard.until(90.0, |game| {
        let sitting: Vec<_> =
            (1..5).filter_map(|index| Some((index, game.act_of(index).filter(|it| it.0 == Act::Sit)?.1))).collect();
        assert!(sitting.len() <= 1);
        for (index, _) in sitting.into_iter().filter(|&(_, seconds)| seconds > 1.5) {
            assert!((feet(game, index) - at(-5.0, 10.0)).norm() < 0.02);
            assert!((game.world().crowd().headings()[index] - std::f32::consts::FRAC_PI_2).abs() < 0.01);
            sitters.push(index);
        }
        false
    });
    sitters.sort_unstable();
    sitters.dedup();
    assert!(sitters.len() >= 3, "{sitters:?}");
}

#[test]
fn the_crowd_grows_and_shrinks_and_leaves_the_cast_alone() {
    let mut yard =
        yard(5.0, 10.0, "[[group]]\nname = 'folk'\ncrowd = true\ncount = 30\n[[group]]\nname = 'guard'\ncount = 2", "");
    for count in [100, 0, 7] {
        yard.tick(&[Input::Crowd(count)]);
        yard.wait(0.5);
        assert_eq!((members(&yard.game, "folk").len(), yard.game.crowd_size()), (count as usize, count as usize));
        assert_eq!(members(&yard.game, "guard"), [1, 2]);
    }
}

#[test]
fn sheep_keep_together_on_their_ground_and_shy_from_a_player() {
    let mut yard =
        yard(12.0, 20.0, "[[flock]]\nmodel = 'builtin:sheep.glb'\ncount = 10\nat = [-4, 0, 8]\nradius = 5", "");
    let sheep = |game: &throng_world::game::Game| {
        game.things().map(|it| it.placement.translation().into()).collect::<Vec<throng_math::Point3<f32>>>()
    };
    let start = sheep(&yard.game);
    yard.wait(40.0);
    let now = sheep(&yard.game);
    assert!(now.iter().zip(&start).any(|(a, b)| (a - b).norm() > 2.0));
    assert!(now.iter().all(|it| (it - at(-4.0, 8.0)).norm() < 10.0
        && it.y.abs() < 0.1
        && now.iter().all(|other| (other - it).norm() < 8.0)));

    let way = (now[0] - yard.feet(0)).xz().normalize();
    yard.go(way.x, way.y, Pace::Walk);
    assert_eq!(yard.until(14.0, |game| sheep(game).iter().any(|it| (it - feet(game, 0)).norm() < 0.8)), None);
}

#[test]
fn a_guard_may_parry_a_blow_that_it_sees_coming_and_no_other() {
    let [from_behind, face_to_face] = [0, 20].map(|toward| {
        let guard = format!("[[group]]\nname = 'guard'\nat = [5, 0, 9]\ntoward = [5, 0, {toward}]\nbehavior = 'idle'");
        let yard = yard(5.0, 10.0, &(guard + "\n[difficulty.normal]\nswordplay = 1"), "behavior idle: wait forever");
        let fells = |&seed: &u64| {
            let mut session = Session::new(yard.game.setup(), GameSettings::default().with_seed(seed));
            session.wait(2.0);
            session.make(Move::Strike);
            session.until(0.6, |game| is_down(game, 1)).is_some()
        };
        (0..30).filter(fells).count()
    });
    assert!(from_behind == 30 && (6..19).contains(&face_to_face), "{face_to_face}");
}
