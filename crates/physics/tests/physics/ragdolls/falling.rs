use throng_animation::humanoid::Side;
use throng_math::{Point3, Vector3, closest};
use throng_physics::ragdoll::{Motion, RagdollSettings, Ragdolls};

use super::cast::{Actor, CARTOON, CHILD, LANKY, PLAIN, TICK, TOWNSPERSON, dog, settle, step};
use super::trial;
use crate::scene::{assert_near, floored, weightless};

/// Throws an actor down the stairs, and then looks at the pose that is written back.
fn survives_the_stairs(actor: &Actor, throws: u64, settings: RagdollSettings) {
    for seed in 0..throws {
        let (mut physics, mut ragdolls) = (trial::stairs().unwrap(), Ragdolls::new(settings));
        trial::throw((&mut physics, &mut ragdolls), (&actor.character, &actor.fit, &actor.plan), seed).unwrap();
        let (thrown, outcome) = (actor.posed(&ragdolls, 0), trial::watch(&mut physics, &mut ragdolls));
        assert!(if settings.max_rigid > 0 { outcome.passes() } else { outcome.seconds < 10.0 }, "{seed}: {outcome:?}");
        assert!(ragdolls.position(0).unwrap().y < -0.2, "throw {seed} never left the landing");

        let lying = actor.posed(&ragdolls, 0);
        for part in ragdolls.parts(0) {
            let clearance = trial::clearance(lying[part.joint].translation().into());
            assert!(clearance > -0.03, "throw {seed} left joint {} at {clearance} m", part.joint);
        }
        for leg in actor.fit.humanoid.iter().flat_map(|humanoid| Side::BOTH.map(|side| humanoid.leg(side))) {
            let [before, after] = [&thrown, &lying].map(|joints| {
                let [hip, knee, ankle] = [leg.thigh, leg.shin, leg.foot].map(|joint| joints[joint].translation());
                [knee - hip, ankle - knee]
            });
            (0..2).for_each(|bone| assert_near(after[bone].norm(), before[bone].norm(), 0.005));
            let at_rest = actor.character.skeleton.rest_matrices()[leg.thigh].inverse().unwrap();
            let leftward = (lying[leg.thigh] * at_rest).transform_vector(Vector3::x()).normalize();
            let bend = after[0].normalize().cross(&after[1].normalize()).dot(&leftward);
            assert!(bend > -0.1, "throw {seed} bent a knee backwards by {bend}");
        }
    }
}

#[test]
fn the_townsperson_survives_the_stairs() {
    survives_the_stairs(&TOWNSPERSON, 4, RagdollSettings::default());
}

#[test]
fn other_proportions_survive_the_stairs() {
    for build in [PLAIN, CARTOON, LANKY, CHILD] {
        survives_the_stairs(&build.actor(), 2, RagdollSettings::default());
    }
}

#[test]
fn a_dog_survives_the_stairs() {
    survives_the_stairs(&dog(), 2, RagdollSettings::default());
}

#[test]
fn particle_ragdolls_survive_the_stairs() {
    for actor in [&TOWNSPERSON, &CARTOON.actor(), &dog()] {
        survives_the_stairs(actor, 4, RagdollSettings::default().with_max_rigid(0));
    }
}

#[test]
fn it_goes_limp_with_the_velocities_of_its_animation() {
    let (actor, mut misses, mut swings) = (&*TOWNSPERSON, 0.0, 0.0);
    for moment in [0.1, 0.2, 0.3, 0.4, 0.5] {
        let (mut physics, mut ragdolls) = (weightless(), Ragdolls::default());
        let [before, now, next] = [-TICK, 0.0, TICK].map(|time| actor.playing("Run", moment + time));
        let motion = Motion::new(actor.frame(&before, [0.0; 3]), actor.frame(&now, [0.0; 3]), TICK);
        ragdolls.go_limp(&mut physics, 0, &actor.plan, motion).unwrap();
        let momentum: Vector3<f32> = physics.bodies().map(|(_, body)| body.velocity * body.mass).sum();
        assert_near(momentum.z / actor.plan.mass(), 3.8, 0.3);

        step(&mut physics, &mut ragdolls);
        for end in ["foot.L", "foot.R", "hand.L", "hand.R"].map(|name| actor.joint(name)) {
            misses += (actor.posed(&ragdolls, 0)[end].translation() - next[end].translation()).norm();
            swings += (now[end].translation() + Vector3::z() * 3.8 * TICK - next[end].translation()).norm();
        }
    }
    // Hands and feet go on as the clip would have taken them, and not just along with the hips.
    assert!(misses < 0.35 * swings, "{misses} m off, in swings of {swings} m");
}

#[test]
fn a_blow_of_any_strength_gives_its_momentum_and_tears_nothing() {
    for strength in [5.0, 100.0, 2000.0] {
        let (actor, mut physics, mut ragdolls) = (&*TOWNSPERSON, weightless(), Ragdolls::default());
        actor.let_fall(&mut physics, &mut ragdolls, 0, [0.0; 3]);
        ragdolls.strike(&mut physics, 0, Vector3::z() * strength, Point3::new(0.1, 0.05, 0.0)).unwrap();
        for _ in 0..20 {
            step(&mut physics, &mut ragdolls);
            assert!(ragdolls.strain(&physics, 0).unwrap().gap < 0.03);
        }
        let momentum: Vector3<f32> = physics.bodies().map(|(_, body)| body.velocity * body.mass).sum();
        assert_near(momentum.z, strength, 0.01 * strength);
    }
}

#[test]
fn limbs_pass_through_neither_each_other_nor_another_ragdoll() {
    let (actor, (mut physics, _), mut ragdolls) = (&*TOWNSPERSON, floored(), Ragdolls::default());
    // Agents 0 and 12 share their collision groups.
    for (agent, height) in [(0, 0.0), (1, 2.0), (12, 4.0)] {
        actor.let_fall(&mut physics, &mut ragdolls, agent, [0.0, height, 0.0]);
    }
    settle(&mut physics, &mut ragdolls);
    let is_far_limb = |joint: usize| {
        ["shin", "forearm"].iter().any(|name| actor.character.skeleton.joints()[joint].name.starts_with(name))
    };
    let parts: Vec<_> =
        ragdolls.agents().flat_map(|agent| ragdolls.parts(agent).enumerate().map(move |it| (agent, it))).collect();
    let mut touching = 0;
    for (agent, (index, limb)) in parts.iter().filter(|(_, (_, part))| is_far_limb(part.joint)) {
        for (_, (_, other)) in parts.iter().filter(|(owner, (other, _))| owner != agent || other.abs_diff(*index) > 1) {
            let [here, there] = closest::between_segments(limb.ends, other.ends);
            let depth = limb.radius + other.radius - (here - there).norm();
            assert!(depth < 0.015, "joints {} and {} are {depth} m in each other", limb.joint, other.joint);
            touching += usize::from(depth > -0.005);
        }
    }
    assert!(touching > 0);
}
