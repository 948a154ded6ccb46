use std::f32::consts::{FRAC_PI_2, PI};

use throng_animation::humanoid::{Humanoid, Side};
use throng_animation::planting::{Contact, Footing, Footstep, Ground, Planter, Stance};
use throng_animation::retarget::Retarget;
use throng_animation::{Clip, Gait, Locomotion, LocomotionClips, PoseScratch};
use throng_math::{Affine, Point3, Vector3, heading};

use crate::humanoid::bodies::*;
use crate::rigs::clip;

const TICK: f32 = 1.0 / 60.0;

/// A character on some ground, a tick at a time.
struct Walker {
    locomotion: Locomotion,
    planter: Planter,
    footing: Footing,
    gait: Gait,
    position: Point3<f32>,
    heading: f32,
    ground: fn(Point3<f32>) -> Ground,
    infers_contacts: bool,
    weight: f32,
}

/// One tick, in world space.
struct Moment {
    joints: Vec<Point3<f32>>,
    footsteps: [Option<Footstep>; 2],
    contacts: [Contact; 2],
}

fn flat(_: Point3<f32>) -> Ground {
    Ground::level(0.0)
}

fn slope(point: Point3<f32>) -> Ground {
    Ground::new(point.z * 0.36, Vector3::new(0.0, 1.0, -0.36))
}

fn stairs(point: Point3<f32>) -> Ground {
    Ground::level((point.z / 0.3).floor() * 0.16)
}

impl Walker {
    fn new(walk: &Clip, ground: fn(Point3<f32>) -> Ground) -> Self {
        let (skeleton, idle) = (walk.skeleton(), clip(walk.skeleton(), &[]));
        let clips = LocomotionClips::new(&idle, walk, None);
        Self {
            locomotion: Locomotion::new(skeleton, clips, 1.0).unwrap(),
            planter: Planter::new(&Humanoid::find(skeleton).unwrap()),
            footing: Footing::default(),
            gait: Gait::new(0.2),
            position: Point3::origin(),
            heading: 0.0,
            ground,
            infers_contacts: false,
            weight: 1.0,
        }
    }

    fn plain(ground: fn(Point3<f32>) -> Ground) -> Self {
        Self::new(&walk(&PLAIN.skeleton(), 0.3), ground)
    }

    fn tick(&mut self, speed: f32, turn_rate: f32) -> Moment {
        self.heading += turn_rate * TICK;
        self.position += heading::direction(self.heading) * speed * TICK;
        let rise = (self.ground)(self.position).height - self.position.y;
        self.position.y += rise;
        self.locomotion.advance_over(std::slice::from_mut(&mut self.gait), &[speed], &[rise], TICK);

        let mut matrices = PLAIN.skeleton().rest_matrices();
        let mut pose = throng_animation::Pose::rest(&PLAIN.skeleton());
        self.locomotion.playback(self.gait).sample(&mut PoseScratch::new(), &mut pose);
        pose.to_model_space(&mut matrices);
        let placement = Affine::standing(self.position, self.heading - self.locomotion.facing(), 1.0);
        let contacts = self.locomotion.contacts(self.gait).unwrap();
        let stance = Stance::new(placement).with_contacts((!self.infers_contacts).then_some(contacts));
        let ground = |point| Some((self.ground)(point));
        let footsteps =
            self.planter.plant(&mut self.footing, stance.with_weight(self.weight), TICK, ground, &mut matrices);
        let joints = matrices.iter().map(|matrix| (placement * *matrix).translation().into()).collect();
        Moment { joints, footsteps, contacts }
    }

    /// Four seconds, after one to get going.
    fn go(&mut self, speed: f32, turn_rate: f32) -> Vec<Moment> {
        (0..300).map(|_| self.tick(speed, turn_rate)).collect::<Vec<_>>().split_off(60)
    }
}

fn step_of(joint: usize) -> impl Fn(&[Moment; 2]) -> f32 {
    move |[before, after]| (after.joints[joint] - before.joints[joint]).norm()
}

/// The share of the time for which each foot moves at less than a millimetre in ten ticks.
fn stillness(moments: &[Moment]) -> f32 {
    let still = |foot| moments.array_windows().map(step_of(foot)).filter(|&step| step < 1e-4).count();
    still(FEET[0]).min(still(FEET[1])) as f32 / moments.len() as f32
}

fn largest_step(moments: &[Moment], joint: usize) -> f32 {
    moments.array_windows().map(step_of(joint)).fold(0.0, f32::max)
}

/// Where the ankles are while they keep still.
fn footprints(moments: &[Moment]) -> impl Iterator<Item = (&Moment, usize)> {
    let pairs = moments.array_windows().flat_map(|pair| FEET.map(|foot| (pair, foot)));
    pairs.filter(|&(pair, foot)| step_of(foot)(pair) < 1e-4).map(|(pair, foot)| (&pair[1], foot))
}

#[test]
fn a_walk_that_slides_is_locked_at_any_speed_and_round_a_bend() {
    assert!(stillness(&Walker { weight: 0.0, ..Walker::plain(flat) }.go(1.0, 0.0)) < 0.1);
    for (speed, turn_rate) in [(0.3, 0.0), (1.0, 0.0), (1.6, 0.0), (1.0, 1.0)] {
        let moments = Walker::plain(flat).go(speed, turn_rate);
        assert!(stillness(&moments) > 0.4, "{} at {speed} m/s", stillness(&moments));
        assert!(largest_step(&moments, FEET[0]) < speed * 4.0 * TICK, "a foot snaps at {speed} m/s");
    }
}

#[test]
fn contacts_are_inferred_for_another_animator() {
    let moments = Walker { infers_contacts: true, ..Walker::plain(flat) }.go(1.0, 0.0);
    assert!((0.45..0.65).contains(&stillness(&moments)), "{}", stillness(&moments));
}

#[test]
fn on_a_slope_soles_lie_on_the_ground_and_bones_keep_their_length() {
    for heading in [0.0, FRAC_PI_2, PI] {
        let moments = Walker { heading, ..Walker::plain(slope) }.go(1.0, 0.0);
        assert!(stillness(&moments) > 0.4, "{} at heading {heading}", stillness(&moments));
        for (Moment { joints, .. }, foot) in footprints(&moments) {
            let above = |joint: usize| joints[joint].coords.dot(&slope(joints[joint]).normal.normalize());
            assert!((above(foot) - ANKLE_HEIGHT).abs() < 0.005 && (above(foot + 1) - 0.02).abs() < 0.005);
            assert!(
                [foot, foot - 1].iter().all(|&at| ((joints[at] - joints[at - 1]).norm() - PLAIN.bone).abs() < 1e-3)
            );
        }
    }
}

#[test]
fn on_stairs_feet_rest_on_treads_and_the_body_does_not_jolt() {
    for heading in [0.0, PI] {
        let moments = Walker { heading, ..Walker::plain(stairs) }.go(1.0, 0.0);
        assert!(stillness(&moments) > 0.3, "{} at heading {heading}", stillness(&moments));
        for (Moment { joints, .. }, foot) in footprints(&moments) {
            let tread = stairs(joints[foot]).height.max(stairs(joints[foot + 1]).height);
            assert!((joints[foot].y - tread - ANKLE_HEIGHT).abs() < 0.005);
        }
        // The agent itself jumps by 16 cm at each riser.
        assert!(largest_step(&moments, HIPS) < 0.05, "{}", largest_step(&moments, HIPS));
    }
}

#[test]
fn steps_shorten_on_stairs_but_not_for_a_kerb_or_for_nonsense() {
    let steps = |ground, heading| {
        let mut walker = Walker { heading, ..Walker::plain(ground) };
        // The grade is learnt over the first few treads.
        walker.go(1.0, 0.0);
        walker.go(1.0, 0.0).iter().flat_map(|moment| moment.footsteps).flatten().count()
    };
    let steep: fn(Point3<f32>) -> Ground = |point| Ground::level((point.z / 0.33).floor() * 0.22);
    let kerb: fn(Point3<f32>) -> Ground = |point| Ground::level(if point.z > 7.0 { 0.15 } else { 0.0 });
    // Four metres are twelve treads.
    assert!([0.0, PI].iter().all(|&heading| (11..=13).contains(&steps(steep, heading))), "{}", steps(steep, 0.0));
    assert_eq!([steps(flat, 0.0), steps(kerb, 0.0)], [8, 8]);

    let (Walker { locomotion, .. }, mut gait) = (Walker::plain(flat), [Gait::new(0.0)]);
    for rise in [f32::INFINITY, f32::NAN, -1e30].into_iter().chain([0.0; 200]) {
        locomotion.advance_over(&mut gait, &[1.0], &[rise], TICK);
    }
    assert_eq!(gait[0].pace(), 1.0);
}

#[test]
fn turning_on_the_spot_takes_steps_one_foot_at_a_time() {
    let mut walker = Walker::plain(flat);
    let turning = walker.go(0.0, 1.0);
    assert!(stillness(&turning) > 0.35);
    assert!(turning.array_windows().all(|pair| FEET.iter().any(|&foot| step_of(foot)(pair) < 1e-4)));
    assert!(turning.iter().flat_map(|moment| moment.footsteps).flatten().count() >= 8);

    let Moment { joints, .. } = walker.go(0.0, 0.0).pop().unwrap();
    for foot in FEET {
        assert!(heading::wrap(heading::of(joints[foot + 1] - joints[foot]) - walker.heading).abs() < 0.41);
        assert!((joints[foot].y - ANKLE_HEIGHT).abs() < 1e-3);
    }
}

#[test]
fn footsteps_alternate_and_the_simulation_counts_the_same() {
    let (mut walker, mut seen, mut heard) = (Walker::plain(slope), Vec::new(), Vec::new());
    walker.go(1.0, 0.0);
    for _ in 0..240 {
        let (before, Moment { footsteps, contacts, .. }) = (walker.gait, walker.tick(1.0, 0.0));
        heard.extend(walker.locomotion.footsteps(before, walker.gait));
        for Footstep { side, position, .. } in footsteps.into_iter().flatten() {
            assert!((position.y - slope(position).height).abs() < 1e-3 && contacts[side as usize].is_down());
            seen.push(side);
        }
    }
    assert_eq!(seen, heard);
    assert_eq!(seen.iter().filter(|&&side| side == Side::Left).count(), 4);
    assert!(seen.array_windows().all(|[a, b]| a != b));
}

#[test]
fn feet_that_hang_from_the_root_of_a_rig_that_faces_aside_are_planted() {
    let skeleton = Build { feet_hang_from_root: true, facing: FRAC_PI_2, axes_seed: Some(2), ..PLAIN }.skeleton();
    let [from, to] = [&PLAIN.skeleton(), &skeleton].map(|skeleton| Humanoid::find(skeleton).unwrap());
    let moments =
        Walker::new(&Retarget::new(&from, &to).clip(&walk(from.skeleton(), 0.3)).unwrap(), slope).go(1.0, 0.0);
    assert!(stillness(&moments) > 0.4);
    for Moment { joints, .. } in &moments {
        assert!(((joints[FEET[0]] - joints[FEET[0] - 1]).norm() - PLAIN.bone).abs() < 5e-3);
    }
}

#[test]
fn a_teleport_leaves_no_foot_behind_and_nonsense_does_no_lasting_harm() {
    let mut walker = Walker::plain(flat);
    walker.go(0.0, 0.0);
    walker.position.x = 50.0;
    assert!((walker.tick(0.0, 0.0).joints[FEET[0]].x - 50.1).abs() < 1e-3);

    let (skeleton, Walker { planter, mut footing, .. }) = (PLAIN.skeleton(), walker);
    let broken = Affine::standing(Point3::new(f32::NAN, 0.0, 0.0), 0.0, 1.0);
    for (placement, dt, height) in
        [(broken, TICK, 0.0), (Affine::IDENTITY, f32::NAN, f32::NAN), (Affine::IDENTITY, 9e9, 40.0)]
    {
        let mut matrices = skeleton.rest_matrices();
        planter.plant(&mut footing, Stance::new(placement), dt, |_| Some(Ground::level(height)), &mut matrices);
        assert!(crate::reference::difference(&matrices, &skeleton.rest_matrices()) < 1e-3);
    }
}
