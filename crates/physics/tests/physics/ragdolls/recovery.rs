//! Staggering, and getting up.

use throng_math::{Affine, Point3, Vector3, heading};
use throng_physics::Physics;
use throng_physics::ragdoll::{Footing, Motion, Ragdolls, State};

use super::cast::{Actor, CARTOON, TICK, TOWNSPERSON, dog, farthest, settle, step};
use crate::scene::{assert_near, floored};

const CHEST: Point3<f32> = Point3::new(0.0, 1.35, 0.0);

/// Powers the townsperson through one tick of a clip, and returns how far its worst joint ends from the clip's.
fn follow(physics: &mut Physics, ragdolls: &mut Ragdolls, clip: &str, tick: u8) -> f32 {
    let actor = &*TOWNSPERSON;
    let [before, now] = [0.0, 1.0].map(|ahead| actor.playing(clip, (f32::from(tick) + ahead) * TICK));
    let motion = Motion::new(actor.frame(&before, [0.0; 3]), actor.frame(&now, [0.0; 3]), TICK);
    ragdolls.power(physics, 0, &actor.plan, motion).unwrap();
    step(physics, ragdolls);
    farthest(&actor.bones(&actor.posed(ragdolls, 0)), &actor.bones(&now))
}

#[test]
fn a_powered_ragdoll_follows_its_animation() {
    let clips = [("Idle", 60, 0.03), ("Walk", 60, 0.15), ("Wave", 90, 0.1), ("Run", 38, 0.22)];
    let worsts = clips.map(|(clip, ticks, most)| {
        let ((mut physics, _), mut ragdolls) = (floored(), Ragdolls::default());
        let worst = (0..ticks).map(|tick| follow(&mut physics, &mut ragdolls, clip, tick)).fold(0.0, f32::max);
        (clip, worst, most)
    });
    assert!(worsts.iter().all(|(_, worst, most)| worst < most), "{worsts:?}");
}

#[test]
fn it_staggers_under_a_blow_and_recovers() {
    let ((mut physics, _), mut ragdolls) = (floored(), Ragdolls::default());
    (0..30).for_each(|tick| _ = follow(&mut physics, &mut ragdolls, "Idle", tick));
    assert_eq!(ragdolls.state(0), Some(State::Steady));
    ragdolls.strike(&mut physics, 0, Vector3::z() * -100.0, CHEST).unwrap();
    assert_eq!(ragdolls.state(0), Some(State::Staggering));
    let errors: Vec<f32> = (30..130).map(|tick| follow(&mut physics, &mut ragdolls, "Idle", tick)).collect();
    assert!(errors.iter().any(|&error| error > 0.15) && errors[99] < 0.04, "{errors:?}");
    assert_eq!(ragdolls.state(0), Some(State::Steady));
}

#[test]
fn a_hard_blow_knocks_it_down() {
    let ((mut physics, _), mut ragdolls) = (floored(), Ragdolls::default());
    follow(&mut physics, &mut ragdolls, "Idle", 0);
    ragdolls.strike(&mut physics, 0, Vector3::z() * -400.0, CHEST).unwrap();
    (1..40).for_each(|tick| _ = follow(&mut physics, &mut ragdolls, "Idle", tick));
    assert_eq!(ragdolls.state(0), Some(State::Falling));
    settle(&mut physics, &mut ragdolls);
    assert!(ragdolls.position(0).unwrap().y < 0.3);
    assert!(ragdolls.remove(&mut physics, 0));
    assert_eq!(physics.bodies().count(), 1);
}

/// Topples an actor with a push, and has it get up a little to one side. Returns its last pose and its footing.
fn fall_and_rise(actor: &Actor, push: Vector3<f32>) -> (Vec<Affine>, Footing) {
    let ((mut physics, _), mut ragdolls) = (floored(), Ragdolls::default());
    actor.let_fall(&mut physics, &mut ragdolls, 0, [0.0; 3]);
    ragdolls.strike(&mut physics, 0, push * actor.plan.mass(), CHEST).unwrap();
    settle(&mut physics, &mut ragdolls);
    let mut footing = ragdolls.footing(&physics, 0).unwrap();
    assert_near(footing.position.y, 0.0, 1e-3);
    assert!((footing.position - ragdolls.position(0).unwrap()).norm() < 1.0);
    footing.position.x += 0.1;
    ragdolls.get_up(&mut physics, 0, footing).unwrap();
    assert_eq!(physics.bodies().count(), 1);

    let bones: Vec<usize> = ragdolls.parts(0).map(|part| part.joint).collect();
    let posed = |ragdolls: &Ragdolls| bones.iter().map(|&joint| actor.posed(ragdolls, 0)[joint]).collect::<Vec<_>>();
    for _ in 0..400 {
        let before = posed(&ragdolls);
        step(&mut physics, &mut ragdolls);
        assert!(farthest(&before, &posed(&ragdolls)) < 0.09, "a joint jumped");
    }
    assert_eq!(ragdolls.state(0), Some(State::Standing));
    (actor.posed(&ragdolls, 0), footing)
}

#[test]
fn it_gets_up_from_its_back_and_from_its_front_to_stand_at_its_footing() {
    let actor = &*TOWNSPERSON;
    for push in [-1.5, 1.5] {
        let (risen, Footing { position, heading, .. }) = fall_and_rise(actor, Vector3::z() * push);
        // It fell along Z from facing +Z, and either way it rises facing that way again.
        assert!(heading::wrap(heading).abs() < 0.9, "pushed by {push}, it faces {heading}");
        let idle: Vec<_> =
            actor.playing("Idle", 0.0).into_iter().map(|it| actor.fit.placement(position, heading) * it).collect();
        let off = farthest(&actor.bones(&risen), &actor.bones(&idle));
        assert!(off < 0.08, "{off} m from standing");
    }
}

#[test]
fn one_with_no_clip_to_get_up_with_blends_to_its_stance() {
    for actor in [CARTOON.actor(), dog()] {
        let (risen, Footing { position, heading, .. }) = fall_and_rise(&actor, Vector3::x());
        let rest = actor.character.skeleton.rest_matrices().into_iter();
        assert!(
            farthest(&risen, &rest.map(|it| actor.fit.placement(position, heading) * it).collect::<Vec<_>>()) < 1e-3
        );
    }
}
