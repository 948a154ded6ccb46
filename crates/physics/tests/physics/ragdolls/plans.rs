use throng_animation::humanoid::Side;
use throng_math::{Affine, Point3, Vector3, closest};
use throng_physics::PhysicsError;
use throng_physics::ragdoll::{Footing, Frame, Motion, PartState, RagdollPlan, Ragdolls};

use super::cast::{Actor, CARTOON, LANKY, PLAIN, TOWNSPERSON, dog, farthest};
use crate::scene::{assert_near, empty};

fn parts_at_rest(actor: &Actor) -> Vec<PartState> {
    let mut ragdolls = Ragdolls::default();
    actor.let_fall(&mut empty(), &mut ragdolls, 0, [0.0; 3]);
    ragdolls.parts(0).collect()
}

#[test]
fn a_shin_fills_its_box_of_skin() {
    let actor = PLAIN.actor();
    let shin = parts_at_rest(&actor).into_iter().find(|part| part.joint == actor.joint("LeftLeg")).unwrap();
    assert_near(shin.radius, PLAIN.girth, 0.003);
    assert_near(shin.ends[0].y.max(shin.ends[1].y) + shin.radius, 0.53 * 0.95, 0.01);
    assert_near(shin.ends[0].y.min(shin.ends[1].y) - shin.radius, PLAIN.girth, 0.01);
}

#[test]
fn the_townsperson_has_the_shape_and_the_weight_of_a_person() {
    let (actor, parts) = (&*TOWNSPERSON, parts_at_rest(&TOWNSPERSON));
    assert_eq!(parts.len(), 14);
    assert!((60.0..100.0).contains(&actor.plan.mass()), "{} kg", actor.plan.mass());
    let leg = actor.fit.humanoid.as_ref().unwrap().leg(Side::Left);
    let in_leg = parts.iter().filter(|part| [leg.thigh, leg.shin, leg.foot].contains(&part.joint));
    assert_near(in_leg.map(|part| part.mass).sum::<f32>() / actor.plan.mass(), 0.17, 0.03);

    let off = |vertex: Point3<f32>| {
        let off = |part: &PartState| (closest::on_segment(vertex, part.ends) - vertex).norm() - part.radius;
        parts.iter().map(off).fold(f32::MAX, f32::min).abs()
    };
    let offs: Vec<f32> = actor.character.posed(None).unwrap().vertices().flatten().map(off).collect();
    let mean = offs.iter().sum::<f32>() / offs.len() as f32;
    assert!(mean < 0.025, "the skin is {mean} m from the capsules");
}

#[test]
fn a_creature_gets_the_bones_that_carry_its_skin() {
    let dog = dog();
    let name = |part: PartState| dog.character.skeleton.joints()[part.joint].name.clone();
    let names: Vec<String> = parts_at_rest(&dog).into_iter().map(name).collect();
    assert_eq!(names.join(" "), "rump ribs skull tail limb limb limb limb paw paw paw paw");
}

#[test]
fn the_first_pose_is_the_one_that_it_was_given() {
    for actor in [&CARTOON.actor(), &LANKY.actor(), &dog(), &TOWNSPERSON] {
        let rest = actor.character.skeleton.rest_matrices();
        let joints = if actor.character.clips.is_empty() { rest } else { actor.playing("Run", 0.2) };
        let frame = Frame::new(actor.fit.placement(Point3::new(3.0, 1.0, -2.0), 2.0), &joints);
        let mut ragdolls = Ragdolls::default();
        ragdolls.go_limp(&mut empty(), 4, &actor.plan, Motion::still(frame)).unwrap();
        let (given, written) =
            (joints.iter().map(|&it| frame.placement * it).collect::<Vec<_>>(), actor.posed(&ragdolls, 4));
        assert!(farthest(&given, &written) < 1e-4);
        assert!(given.iter().zip(&written).all(|(a, b)| (a.linear() - b.linear()).norm() < 1e-4 * a.linear().norm()));
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let (actor, mut physics, mut ragdolls) = (&*TOWNSPERSON, empty(), Ragdolls::default());
    actor.let_fall(&mut physics, &mut ragdolls, 1, [0.0; 3]);
    let before = (physics.state_hash(), ragdolls.state_hash());
    let joints = actor.playing("Idle", 0.0);
    let (good, mut broken) = (actor.frame(&joints, [0.0; 3]), joints.clone());
    broken[3].rows[1][1] = f32::NAN;
    let flat = Frame::new(Affine::standing(Point3::origin(), 0.0, 0.0), good.joints);
    let frames =
        [actor.frame(&broken, [0.0; 3]), actor.frame(&joints[1..], [0.0; 3]), actor.frame(&joints, [1e9; 3]), flat];
    for motion in frames.map(Motion::still).into_iter().chain([Motion::new(good, good, 0.0)]) {
        assert!(ragdolls.go_limp(&mut physics, 2, &actor.plan, motion).is_err());
        assert!(ragdolls.power(&mut physics, 2, &actor.plan, motion).is_err());
    }
    assert!(ragdolls.strike(&mut physics, 1, Vector3::repeat(f32::NAN), Point3::origin()).is_err());
    assert!(ragdolls.get_up(&mut physics, 1, Footing::new(Point3::origin(), f32::NAN)).is_err());
    assert_eq!(ragdolls.strike(&mut physics, 2, Vector3::x(), Point3::origin()), Err(PhysicsError::NoSuchRagdoll(2)));
    assert_eq!((physics.state_hash(), ragdolls.state_hash()), before);

    let mut bare = actor.character.clone();
    bare.meshes.clear();
    assert!(matches!(RagdollPlan::new(&bare, &actor.fit), Err(PhysicsError::UnfitCharacter(_))));
    assert!(matches!(RagdollPlan::new(&dog().character, &actor.fit), Err(PhysicsError::UnfitCharacter(_))));
}
