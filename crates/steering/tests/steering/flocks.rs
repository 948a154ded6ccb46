use throng_jobs::Jobs;
use throng_math::{Point3, Rng, Vector3};
use throng_steering::behavior::{Arrive, Behavior};
use throng_steering::flock::{Flock, FlockSettings, FollowLeader, Leadership};
use throng_steering::{Control, Limits, Mover, SteeringError};

use crate::trial::{DT, assert_near, at, least, walker};

fn scattered(count: usize, side: f32, flies: bool, seed: u64) -> Vec<Mover> {
    let mut rng = Rng::new(seed);
    let mut vector = || Vector3::from([1.0, f32::from(u8::from(flies)), 1.0].map(|on| rng.range(-0.5..0.5) * on));
    let limits = Limits::default().with_flies(flies);
    (0..count).map(|_| Mover::new(Point3::from(vector() * side), limits).with_velocity(vector())).collect()
}

fn fly(members: &mut [Mover], settings: &FlockSettings, seconds: f32, extra: impl Fn(&Mover) -> Control) {
    let (mut flock, dt) = (Flock::new(), 1.0 / 30.0);
    for _ in 0..(seconds / dt) as usize {
        let controls = flock.steer(settings, members, dt, &Jobs::serial()).unwrap();
        for (member, &control) in members.iter_mut().zip(controls) {
            member.advance(control + extra(member), dt).unwrap();
        }
    }
}

fn cruise(member: &Mover) -> Control {
    member.match_velocity(member.forward() * 1.4, DT) * 0.5
}

/// From each member to its nearest neighbour.
fn to_nearest(members: &[Mover]) -> Vec<Vector3<f32>> {
    let nearest = |member: &Mover| {
        let offsets = members.iter().filter(|other| *other != member).map(|other| other.position - member.position);
        offsets.min_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap()
    };
    members.iter().map(nearest).collect()
}

/// Vicsek's order parameter: 1 when all go the same way.
fn polarisation(members: &[Mover]) -> f32 {
    members.iter().map(Mover::forward).sum::<Vector3<f32>>().norm() / members.len() as f32
}

#[test]
fn a_flock_falls_into_one_course_and_keeps_together_and_apart() {
    for flies in [false, true] {
        let mut members = scattered(40, 7.0, flies, 1);
        assert!(polarisation(&members) < 0.3);
        fly(&mut members, &FlockSettings::default(), 20.0, cruise);
        assert!(polarisation(&members) > 0.95, "{}", polarisation(&members));
        assert!(to_nearest(&members).iter().all(|gap| (0.9..2.5).contains(&gap.norm())));
    }
}

#[test]
fn a_narrow_view_gives_single_file() {
    let in_file = |view_angle: f32| {
        let mut members = scattered(24, 8.0, false, 2);
        members.iter_mut().for_each(|member| member.velocity += Vector3::z());
        fly(&mut members, &FlockSettings::default().with_view_angle(view_angle), 60.0, cruise);
        let is_abreast = |member: &Mover, other: &Mover| {
            let offset = other.position - member.position;
            offset.norm() < 2.5 && offset.cross(&member.forward()).norm() > 0.6
        };
        let has_company = to_nearest(&members).into_iter().map(|gap| gap.norm() < 2.5);
        let in_company = members.iter().zip(has_company).filter(|(_, has_company)| *has_company);
        in_company.filter(|(member, _)| !members.iter().any(|other| is_abreast(member, other))).count()
    };
    let (narrow, wide) = (in_file(0.6), in_file(5.0));
    assert!(narrow >= 12 && wide == 0, "{narrow} {wide}");
}

#[test]
fn three_in_a_lennard_jones_swarm_settle_at_the_spacing_even_from_one_spot() {
    let mut members = [walker(0.0, 0.0), walker(0.0, 0.0), walker(1.0, 3.0)];
    members.iter_mut().for_each(|member| member.limits.viscous_drag = 2.0);
    fly(&mut members, &FlockSettings::swarm().with_spacing(2.0), 30.0, |_| Control::NONE);
    for (a, b) in [(0, 1), (1, 2), (2, 0)] {
        assert_near((members[a].position - members[b].position).norm(), 2.0, 0.01);
    }
}

#[test]
fn one_behind_is_not_seen() {
    let settings = FlockSettings::default().with_view_angle(3.0);
    let mut flock = Flock::new();
    let controls = flock.steer(&settings, &[walker(0.0, 0.0), walker(0.0, 4.0)], DT, &Jobs::serial()).unwrap();
    assert!(controls[0].acceleration.z > 0.0);
    assert_eq!(controls[1], Control::NONE);
}

#[test]
fn flocking_is_the_same_on_any_threads_allocates_nothing_and_refuses_nan() {
    let (mut members, settings) = (scattered(700, 40.0, true, 3), FlockSettings::default());
    let (mut flock, serial) = (Flock::new(), Jobs::serial());
    let expected = flock.steer(&settings, &members, DT, &serial).unwrap().to_vec();
    assert_eq!(flock.steer(&settings, &members, DT, &Jobs::new(3).unwrap()).unwrap(), expected);
    let again = || assert!(flock.steer(&settings, &members, DT, &serial).is_ok());
    assert_eq!(allocation_counter::measure(again).count_total, 0);
    members[5].velocity.x = f32::NAN;
    assert_eq!(flock.steer(&settings, &members, DT, &serial), Err(SteeringError::BadMember(5)));
}

#[test]
fn a_band_reaches_its_goal_though_its_leader_falls() {
    let (mut band, goal) = (scattered(6, 6.0, false, 4), at(30.0, 0.0));
    let settings = FlockSettings::default().with_alignment(0.0).with_cohesion(0.0);
    let (mut flock, mut leadership, mut fallen, mut leaders) = (Flock::new(), Leadership::default(), None, Vec::new());
    for tick in 0..1800 {
        fallen = if tick == 300 { leadership.leader() } else { fallen };
        let standing = band.iter().enumerate().filter(|(index, _)| Some(*index) != fallen);
        let leader = leadership.elect(goal, standing.clone().map(|(index, member)| (index, member.position))).unwrap();
        let ahead = band[leader];
        assert!(
            standing
                .into_iter()
                .all(|(_, member)| (member.position - goal).norm() >= (ahead.position - goal).norm() - 0.5)
        );
        leaders.push(leader);
        let controls = flock.steer(&settings, &band, DT, &Jobs::serial()).unwrap();
        for (index, member) in band.iter_mut().enumerate().filter(|(index, _)| Some(*index) != fallen) {
            let follow = FollowLeader::new(&ahead).steer(member, DT) + controls[index];
            member.advance(if index == leader { Arrive::new(goal).steer(member, DT) } else { follow }, DT).unwrap();
        }
    }
    leaders.dedup();
    assert!((2..=4).contains(&leaders.len()), "{leaders:?}");
    assert_eq!(band.iter().filter(|member| (member.position - goal).norm() < 5.0).count(), 5);
    assert!(least(&band, |member| (member.position - goal).norm()) < 0.1);
    assert_eq!(leadership.elect(goal, []), None);
}

#[test]
fn a_follower_steps_out_of_the_leaders_way() {
    let leader = walker(0.0, 0.0).with_velocity(Vector3::z());
    let step = FollowLeader::new(&leader).steer(&walker(0.2, 2.0), DT).acceleration;
    assert!(step.x > 1.0 && step.z == 0.0);
}
