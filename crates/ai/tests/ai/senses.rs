//! A guard in a house of two rooms, with a door in the wall between them.

use std::sync::{Arc, LazyLock};

use throng_ai::senses::*;
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Point3, Rng, Vector3};
use throng_visibility::{Brush, Scene, Visibility};

const THIEF: u8 = 0;
const DOOR: u32 = 5;
const DT: f32 = 0.05;

type Triangle = [Point3<f32>; 3];

fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

fn slab(min: [f32; 3], max: [f32; 3]) -> Aabb {
    Aabb::new(min.into(), max.into())
}

/// The inside is 40 m by 20 m. The wall is at z = 10, and its doorway is from x = 6 to 8. A screen at x = -4 shuts off
/// the far room's west end entirely.
fn solids() -> Vec<Aabb> {
    vec![
        slab([-11.0, -1.0, -11.0], [11.0, 0.0, 31.0]),
        slab([-11.0, 3.0, -11.0], [11.0, 4.0, 31.0]),
        slab([-11.0, 0.0, -11.0], [-10.0, 3.0, 31.0]),
        slab([10.0, 0.0, -11.0], [11.0, 3.0, 31.0]),
        slab([-10.0, 0.0, -11.0], [10.0, 3.0, -10.0]),
        slab([-10.0, 0.0, 30.0], [10.0, 3.0, 31.0]),
        slab([-10.0, 0.0, 9.75], [6.0, 3.0, 10.25]),
        slab([8.0, 0.0, 9.75], [10.0, 3.0, 10.25]),
        slab([-4.25, 0.0, 10.25], [-4.0, 3.0, 30.0]),
    ]
}

fn leaf() -> Aabb {
    slab([6.0, 0.0, 9.9], [8.0, 3.0, 10.1])
}

fn faces(solid: &Aabb) -> Vec<Triangle> {
    let corner = |bits: usize| Point3::from([0, 1, 2].map(|axis| [solid.min, solid.max][bits >> axis & 1][axis]));
    let quads = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|it| it.map(corner)).collect()
}

fn house(has_pvs: bool) -> Scenery {
    let mut scene = Scene::new();
    solids().iter().for_each(|solid| _ = scene.add_brush(Brush::cuboid(solid)));
    scene.add_door(DOOR, faces(&leaf()));
    let rooms = Arc::new(Visibility::build(&scene, &Jobs::serial()).unwrap());
    if has_pvs {
        rooms.bake_pvs(&Jobs::serial(), &Progress::new()).unwrap();
        assert!(!rooms.may_see(Point3::new(0.0, 1.0, 0.0), Point3::new(-8.0, 1.0, 20.0)));
    }
    let walls: Vec<_> = solids().iter().flat_map(faces).collect();
    Scenery::new(&walls).unwrap().with_door(DOOR, &faces(&leaf())).unwrap().with_rooms(rooms)
}

static HOUSE: LazyLock<Scenery> = LazyLock::new(|| house(true));

/// It stands at the origin and faces the wall.
struct Guard {
    feet: Point3<f32>,
    heading: f32,
    senses: Senses,
    scenery: Scenery,
    is_door_shut: bool,
    stimuli: Stimuli,
    beliefs: Beliefs,
    scratch: SenseScratch,
    alerts: Vec<Alertness>,
}

impl Guard {
    fn new() -> Self {
        let (senses, stimuli, beliefs, scratch, alerts) = Default::default();
        let (feet, scenery) = (at(0.0, 0.0), HOUSE.clone());
        Self { feet, heading: 0.0, senses, scenery, is_door_shut: false, stimuli, beliefs, scratch, alerts }
    }

    fn seeing(figures: impl IntoIterator<Item = Figure>) -> Self {
        let mut guard = Self::new();
        guard.stimuli.show(figures).unwrap();
        guard
    }

    fn sent(signal: Signal) -> Self {
        let mut guard = Self::new();
        guard.stimuli.send(signal).unwrap();
        guard
    }

    fn turn(&mut self) {
        let (perceiver, is_shut) = (Perceiver::new(1, self.feet, self.heading, &self.senses), |_| self.is_door_shut);
        let alert = |alert: Alert| self.alerts.push(alert.belief.alertness);
        self.stimuli.perceive(&perceiver, &mut self.beliefs, &self.scenery, is_shut, &mut self.scratch, alert);
        self.stimuli.advance(DT).unwrap();
    }

    /// The seconds until something holds, if it does within a minute.
    fn until(&mut self, holds: impl Fn(&Beliefs) -> bool) -> Option<f32> {
        let turns = (0..1200).position(|_| {
            self.turn();
            holds(&self.beliefs)
        });
        turns.map(|turns| turns as f32 * DT)
    }

    fn until_aware(&mut self) -> Option<f32> {
        self.until(|beliefs| beliefs.about(THIEF).is_some())
    }

    fn until_alarmed(&mut self) -> f32 {
        self.until(|beliefs| beliefs.alertness(THIEF) == Alertness::Alarmed).unwrap()
    }
}

fn thief(x: f32, z: f32) -> Figure {
    Figure::new(2, THIEF, at(x, z))
}

fn report() -> Report {
    Report::new(Subject { kind: THIEF, id: Some(2) }, at(5.0, 25.0), 1.0)
}

fn is_about(seconds: Option<f32>, expected: f32) -> bool {
    seconds.is_some_and(|seconds| (seconds - expected).abs() < 0.5 * DT)
}

/// The slab test, which shares nothing with the rays.
fn is_blocked(from: Point3<f32>, to: Point3<f32>, solid: &Aabb) -> bool {
    let spans =
        [0, 1, 2].map(|axis| [solid.min, solid.max].map(|it| (it[axis] - from[axis]) / (to[axis] - from[axis])));
    let (enter, leave) = spans.iter().fold((0.0_f32, 1.0_f32), |(a, b), [c, d]| (a.max(c.min(*d)), b.min(c.max(*d))));
    enter <= leave
}

#[test]
fn sight_agrees_with_brute_force_with_or_without_a_pvs() {
    let (mut rng, sceneries, mut counts) = (Rng::new(1), [house(false), house(true)], [0, 0]);
    for _ in 0..1500 {
        let [feet, target] = [(); 2].map(|()| at(rng.range(-9.5..9.5), rng.range(-9.5..29.5)));
        let (eye, head) = (feet + Vector3::y() * 1.65, target + Vector3::y() * 1.6);
        let (heading, is_door_shut) = (rng.range(-3.1..3.1), rng.chance(0.5));
        let blockers: Vec<_> = solids().into_iter().chain(is_door_shut.then(leaf)).collect();
        if blockers.iter().any(|solid| solid.grown(0.1).contains(eye) || solid.grown(0.1).contains(head)) {
            continue;
        }
        let off_axis = throng_math::heading::wrap(throng_math::heading::of(target - feet) - heading).abs();
        let is_visible = (head - eye).norm() <= 25.0
            && off_axis <= 65_f32.to_radians()
            && !blockers.iter().any(|solid| is_blocked(eye, head, solid));
        for scenery in &sceneries {
            let senses = Senses::default().with_reactions(0.0, 0.0, 0.0);
            let guard = Guard::seeing([thief(target.x, target.z)]);
            let mut guard = Guard { feet, heading, is_door_shut, senses, scenery: scenery.clone(), ..guard };
            guard.turn();
            assert_eq!(guard.beliefs.about(THIEF).is_some(), is_visible, "{feet} to {target}");
        }
        counts[usize::from(is_visible)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 150), "{counts:?}");
}

#[test]
fn each_sense_has_its_own_reaction_time() {
    let mouth = Point3::new(0.0, 1.6, 2.0);
    let guards = [
        (Guard::seeing([thief(0.0, 5.0)]), 0.4, Sense::Sight),
        (Guard::sent(Signal::noise(at(0.0, -5.0), THIEF, 10.0, 0.5)), 0.15, Sense::Hearing),
        (Guard::sent(Signal::shout(mouth, report(), 10.0)), 0.9, Sense::Told),
        (Guard::sent(Signal::gesture(mouth, report())), 0.9, Sense::Told),
        (Guard::sent(Signal::notice(mouth, report(), 5.0)), 0.9, Sense::Told),
    ];
    for (guard, seconds, sense) in guards {
        let mut guard = Guard { senses: Senses::default().with_reactions(0.4, 0.15, 0.9), ..guard };
        assert!(is_about(guard.until_aware(), seconds), "{sense:?}");
        assert_eq!(guard.beliefs.all()[0].sense, sense);
    }
}

#[test]
fn one_who_thinks_seldom_misses_no_sound_and_is_not_slower_to_react() {
    let mut guard = Guard::new();
    guard.turn();
    guard.stimuli.send(Signal::shout(Point3::new(0.0, 1.6, 5.0), report(), 10.0)).unwrap();
    guard.stimuli.advance(0.5).unwrap();
    guard.turn();
    assert!(is_about(guard.beliefs.next_reaction(), 0.2));
}

#[test]
fn suspicion_builds_with_nearness_light_stance_and_motion_and_a_crowd_dulls_it() {
    let walker = thief(0.0, 5.0).with_velocity(Vector3::x() * 1.4);
    let seconds = |figure| Guard::seeing([figure]).until_alarmed();
    // At 2 a second, times 0.1 + 0.9 of a nearness of 0.8.
    let plain = seconds(walker);
    assert!((plain - 1.0 / (2.0 * 0.82)).abs() <= DT, "{plain}");
    assert!(seconds(walker.with_velocity(Vector3::x() * 4.0)) < plain);

    let far = Figure::new(2, THIEF, at(7.0, 9.0)).with_velocity(walker.velocity);
    for slower in [far, thief(0.0, 5.0), walker.with_posture(1.0, 0.5), walker.with_bystanders(3)] {
        assert!(seconds(slower) > 1.3 * plain, "{slower:?}");
    }

    let night = HOUSE.clone().with_ambient_light(0.0).unwrap();
    let lit = |z| night.clone().with_lamp(Point3::new(0.0, 2.0, z), 30.0).unwrap();
    let [dark, by_a_lamp, with_a_lamp_next_door] = [night.clone(), lit(4.0), lit(12.0)]
        .map(|scenery| Guard { scenery, ..Guard::seeing([walker]) }.until_alarmed());
    assert!(dark > 8.0 * plain && by_a_lamp < 1.2 * plain && with_a_lamp_next_door == dark);
}

#[test]
fn memory_holds_the_last_sighting_and_fades_through_each_threshold() {
    let mut guard = Guard::seeing([thief(1.0, 5.0)]);
    guard.until_alarmed();
    guard.stimuli.show([thief(0.0, 20.0)]).unwrap();
    let calming = guard.until(|beliefs| beliefs.alertness(THIEF) < Alertness::Alarmed).unwrap();
    assert!((calming - 0.5 / 0.03).abs() < 2.0 * DT);

    let belief = *guard.beliefs.about(THIEF).unwrap();
    assert_eq!((belief.position, belief.is_in_sight), (at(1.0, 5.0), false));
    assert!((belief.confidence - (1.0 - calming / 40.0)).abs() < 0.01);
    let forgetting = guard.until(|beliefs| beliefs.all().is_empty()).unwrap();
    assert!((calming + forgetting - 40.0).abs() < 4.0 * DT);
    assert_eq!(guard.alerts, [Alertness::Suspicious, Alertness::Alarmed, Alertness::Suspicious, Alertness::Calm]);
}

/// The least that a noise must carry for the guard to hear it, by bisection.
fn needed_to_hear(source: Point3<f32>, is_door_shut: bool) -> f32 {
    let (mut low, mut high) = (0.0, 400.0);
    for _ in 0..14 {
        let middle = 0.5 * (low + high);
        let senses = Senses::default().with_reactions(0.0, 0.0, 0.0);
        let mut guard = Guard { is_door_shut, senses, ..Guard::sent(Signal::noise(source, THIEF, middle, 1.0)) };
        guard.turn();
        *(if guard.beliefs.all().is_empty() { &mut low } else { &mut high }) = middle;
    }
    high
}

#[test]
fn a_sound_goes_round_walls_less_through_a_shut_door_and_not_into_a_sealed_room() {
    let mouth = |x, z| Point3::new(x, 1.65, z);
    assert!((needed_to_hear(mouth(3.0, -4.0), false) - 5.0).abs() < 0.05);

    // The way is 2 x 11.6 m by the doorpost, and the corner takes some more.
    let (open, shut) = (needed_to_hear(mouth(0.0, 20.0), false), needed_to_hear(mouth(0.0, 20.0), true));
    assert!((23.0..30.0).contains(&open), "{open}");
    assert!((shut * 0.3 / open - 1.0).abs() < 0.02, "{shut}");
    assert_eq!(needed_to_hear(mouth(-8.0, 12.0), false), 400.0);
}

#[test]
fn noises_make_a_guard_suspicious_but_never_alarmed() {
    let mut guard = Guard::new();
    for step in 0..100 {
        guard.stimuli.send(Signal::noise(at(step as f32 * 0.05, -3.0), THIEF, 10.0, 0.2)).unwrap();
        guard.turn();
    }
    assert_eq!(guard.alerts, [Alertness::Suspicious]);
    let belief = guard.beliefs.about(THIEF).unwrap();
    assert!(belief.subject.id.is_none() && belief.position.x > 4.5);
}

#[test]
fn a_gesture_must_be_seen_and_a_notice_must_be_near() {
    let is_told = |signal| Guard::sent(signal).until_aware().is_some();
    let hand = |z| Point3::new(0.0, 1.6, z);
    assert_eq!([8.0, -2.0, 12.0].map(|z| is_told(Signal::gesture(hand(z), report()))), [true, false, false]);
    assert_eq!([2.0, -2.0, 8.0].map(|z| is_told(Signal::notice(hand(z), report(), 100.0))), [true, false, false]);
    assert!(!is_told(Signal::shout(hand(2.0), report(), 10.0).with_sender(1)));

    // It hangs on the wall, and is read long after.
    for (seconds, is_still_up) in [(50.0, false), (f32::INFINITY, true)] {
        let mut guard = Guard::sent(Signal::notice(hand(9.75), report(), seconds));
        assert_eq!(guard.until_aware(), None);
        guard.feet = at(0.0, 8.0);
        assert_eq!(guard.until_aware().is_some(), is_still_up);
    }
}

#[test]
fn a_rumour_that_two_keep_telling_each_other_dies_out() {
    let mut guards = [Guard::sent(Signal::shout(at(0.0, 1.0), report(), 10.0)), Guard::new()];
    for step in 0..900 {
        for (teller, hearer) in [(0, 1), (1, 0)] {
            if let Some(belief) = guards[teller].beliefs.about(THIEF) {
                let shout = Signal::shout(at(0.0, 1.0), belief.report(), 10.0);
                guards[hearer].stimuli.send(shout).unwrap();
            }
        }
        guards.iter_mut().for_each(Guard::turn);
        assert!(step != 100 || guards[1].beliefs.about(THIEF).unwrap().position == report().position);
    }
    assert!(guards.iter().all(|guard| guard.beliefs.all().is_empty()));
}

#[test]
fn many_who_are_hidden_nearby_do_not_keep_it_from_seeing_one_further_off() {
    let hidden = (0..8).map(|id| Figure::new(10 + id, THIEF, at(id as f32 * 0.2, 11.0)));
    let mut guard = Guard { feet: at(0.0, 7.0), heading: -0.8, ..Guard::seeing(hidden.chain([thief(-9.0, 8.0)])) };
    assert!(guard.until_aware().unwrap() < 1.5);
    assert_eq!(guard.beliefs.all().iter().map(|belief| belief.subject.id).collect::<Vec<_>>(), [Some(2)]);
}

#[test]
fn with_too_many_to_follow_it_keeps_the_nearest_and_only_its_interests() {
    let row = (0..9).map(|id| Figure::new(10 + id, if id == 0 { 200 } else { THIEF }, at(0.0, 1.0 + id as f32)));
    let mut guard = Guard { senses: Senses::default().with_interests([THIEF]), ..Guard::seeing(row) };
    guard.until(|_| false);
    let mut ids: Vec<_> = guard.beliefs.all().iter().filter_map(|belief| belief.subject.id).collect();
    ids.sort_unstable();
    assert_eq!(ids, [11, 12, 13]);
}

#[test]
fn a_turn_allocates_nothing_and_its_work_is_known_beforehand() {
    let mut guard = Guard::seeing([thief(0.0, 5.0)]);
    let work = |it: &Guard| it.stimuli.work(&Perceiver::new(1, it.feet, it.heading, &it.senses), &it.beliefs);
    assert_eq!((work(&Guard::new()), work(&guard)), (0, 2));
    guard.alerts.reserve(10);
    let mut listen = || {
        guard.stimuli.send(Signal::noise(at(0.0, 20.0), THIEF, 40.0, 0.5)).unwrap();
        assert!(work(&guard) > 10);
        guard.turn();
    };
    listen();
    assert_eq!(allocation_counter::measure(|| (0..50).for_each(|_| listen())).count_total, 0);
}

#[test]
fn bad_numbers_are_refused_and_never_panic() {
    let mut guard = Guard::seeing([thief(0.0, 5.0)]);
    assert!(guard.stimuli.advance(f32::NAN).is_err());
    assert!(guard.stimuli.send(Signal::noise(at(0.0, 1.0), THIEF, -1.0, 0.5)).is_err());
    assert!(Scenery::new(&[[at(f32::NAN, 0.0); 3]]).is_err());
    guard.senses = Senses::default().with_sight(f32::INFINITY, f32::NAN);
    assert!(guard.senses.check().unwrap_err().to_string().contains("sight range"));
    guard.turn();
    guard.feet.x = f32::NAN;
    assert_eq!(guard.until_aware(), None);
    assert!(guard.stimuli.show([thief(0.0, 1.0), thief(f32::INFINITY, 0.0)]).is_err());
    assert!(guard.stimuli.figures().is_empty());
}

#[test]
fn many_bodies_close_by_blind_nobody_to_a_thief_further_off() {
    let bodies = (0..6).map(|id| Figure::new(10 + id, 1, at(0.2 * id as f32, 2.0)));
    let mut guard = Guard::seeing(bodies.clone());
    guard.until(|_| false);
    guard.stimuli.show(bodies.clone().chain([thief(0.0, 9.0)])).unwrap();
    assert!(is_about(guard.until_aware(), 0.3));
    guard.until_alarmed();
    guard.stimuli.show(bodies).unwrap();
    assert!(guard.until(|beliefs| beliefs.about(THIEF).is_none()).unwrap() > 39.0);
}
