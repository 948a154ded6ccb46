//! Many ragdolls: the budget, rolling back, and memory.

use throng_math::{Point3, Vector3};
use throng_physics::ragdoll::{Form, Motion, RagdollSettings, Ragdolls, State};
use throng_physics::{Body, Physics};

use super::cast::{TOWNSPERSON, settle, step};
use crate::scene::{cube, floored};

/// Two rigid ragdolls, one of particles and one frozen.
fn four() -> (Physics, Ragdolls, [Form; 4]) {
    let (mut physics, _) = floored();
    let mut ragdolls = Ragdolls::new(RagdollSettings::default().with_max_rigid(2).with_max_particle(1));
    let forms = [0, 1, 2, 3_u8].map(|agent| {
        let at = [3.0 * f32::from(agent), 0.0, 0.0];
        let form = TOWNSPERSON.let_fall(&mut physics, &mut ragdolls, agent.into(), at);
        ragdolls.strike(&mut physics, agent.into(), Vector3::z() * 60.0, Point3::from(at) + Vector3::y()).unwrap();
        form
    });
    (physics, ragdolls, forms)
}

#[test]
fn past_the_budget_ragdolls_are_particles_and_then_frozen() {
    let (mut physics, mut ragdolls, forms) = four();
    assert_eq!(forms, [Form::Rigid, Form::Rigid, Form::Particles, Form::Frozen]);
    let joints = TOWNSPERSON.playing("Idle", 0.0);
    let standing = Motion::still(TOWNSPERSON.frame(&joints, [0.0; 3]));
    assert_eq!(ragdolls.power(&mut physics, 9, &TOWNSPERSON.plan, standing), Ok(false));
    settle(&mut physics, &mut ragdolls);
    assert_eq!([0, 1, 2, 3].map(|agent| ragdolls.position(agent).unwrap().y < 0.5), [true, true, true, false]);

    let lying = TOWNSPERSON.posed(&ragdolls, 0);
    assert_eq!(TOWNSPERSON.let_fall(&mut physics, &mut ragdolls, 4, [-3.0, 0.0, 0.0]), Form::Rigid);
    step(&mut physics, &mut ragdolls);
    assert_eq!((ragdolls.form(0), TOWNSPERSON.posed(&ragdolls, 0)), (Some(Form::Frozen), lying));
    assert_eq!(physics.bodies().count(), 1 + 2 * 14);
}

#[test]
fn a_ragdoll_that_loses_a_body_freezes() {
    let (mut physics, mut ragdolls, _) = four();
    let body = ragdolls.parts(1).last().unwrap().body.unwrap();
    assert_eq!(ragdolls.owner(body), Some(1));
    physics.remove(body).unwrap();
    step(&mut physics, &mut ragdolls);
    assert_eq!((ragdolls.form(1), ragdolls.state(1)), (Some(Form::Frozen), Some(State::Resting)));
    assert_eq!(physics.bodies().count(), 1 + 14);
}

#[test]
fn a_copy_goes_on_as_the_original_did() {
    let (mut physics, mut ragdolls, _) = four();
    let run = |physics: &mut Physics, ragdolls: &mut Ragdolls| {
        (0..30).for_each(|_| step(physics, ragdolls));
        (physics.state_hash(), ragdolls.state_hash())
    };
    let early = run(&mut physics, &mut ragdolls);
    let (snapshot, mut copy) = (physics.snapshot(), ragdolls.clone());
    let late = run(&mut physics, &mut ragdolls);
    physics.restore(&snapshot);
    assert_eq!(run(&mut physics, &mut copy), late);
    assert_ne!(early.1, late.1);
}

#[test]
fn stepping_and_posing_allocate_nothing_once_warm() {
    let (mut physics, mut ragdolls, _) = four();
    let footing = ragdolls.footing(&physics, 3).unwrap();
    ragdolls.get_up(&mut physics, 3, footing).unwrap();
    (0..70).for_each(|_| step(&mut physics, &mut ragdolls));
    let mut joints = TOWNSPERSON.playing("Idle", 0.0);
    let counted = allocation_counter::measure(|| {
        ragdolls.step(&mut physics);
        (0..4).for_each(|agent| _ = ragdolls.pose(agent, 0.5, &mut joints));
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn crates_that_start_inside_each_other_part_as_gently_beside_falling_ragdolls() {
    let (mut physics, mut ragdolls, _) = four();
    (0..5).for_each(|_| step(&mut physics, &mut ragdolls));
    let crate_of = |mass| Body::dynamic(cube(1.0), mass).at(Point3::new(0.0, 0.6, -12.0));
    let [alone, beside] =
        [(floored().0, Ragdolls::default()), (physics, ragdolls)].map(|(mut physics, mut ragdolls)| {
            let crates = [1.0, 1000.0, 5.0, 1.0, 30.0, 1.0].map(|mass| physics.add(&crate_of(mass)).unwrap());
            let fastest = (0..40).map(|_| {
                step(&mut physics, &mut ragdolls);
                crates.map(|id| physics.body(id).unwrap().velocity.norm()).into_iter().fold(0.0, f32::max)
            });
            fastest.fold(0.0, f32::max)
        });
    assert!(beside < 1.25 * alone, "{beside} m/s beside ragdolls, and {alone} alone");
}
