//! A dense crowd that walks from one random place to the next, through narrow passages.

use throng_crowd::{AgentSettings, Crowd, CrowdScratch, CrowdSettings, Event, Status, scatter};
use throng_jobs::Jobs;
use throng_math::Rng;
use throng_steering::AvoidanceSettings;

use crate::scene::{Rectangle, Scene, count_closer_than};

/// Three rooms, joined by a straight passage and a crooked one, each 3 m wide.
const CELLARS: [Rectangle; 6] = [
    [0.0, 0.0, 12.0, 12.0],
    [12.0, 4.0, 20.0, 7.0],
    [20.0, 0.0, 32.0, 12.0],
    [27.0, 12.0, 30.0, 21.0],
    [20.0, 18.0, 30.0, 21.0],
    [8.0, 15.0, 20.0, 27.0],
];

fn cellars(count: usize, rng: &mut Rng) -> Scene {
    cellars_with(CrowdSettings::default(), count, rng)
}

fn cellars_with(settings: CrowdSettings, count: usize, rng: &mut Rng) -> Scene {
    let mut scene = Scene { crowd: Crowd::new(settings).unwrap(), ..Scene::of(&CELLARS) };
    for place in scatter(&scene.navmesh, scene.navmesh.largest_region(), count, 0.3, rng).unwrap() {
        scene.crowd.add_at(place, AgentSettings::default()).unwrap();
    }
    scene
}

/// Gives a new goal to whoever has none, has reached it or is stuck, and steps.
fn wander(scene: &mut Scene, rng: &mut Rng) {
    let Scene { crowd, navmesh, jobs, scratch, dt, .. } = scene;
    for index in 0..crowd.len() {
        if matches!(crowd.statuses()[index], Status::Idle | Status::Arrived | Status::Stuck) {
            let goal = navmesh.random_point(navmesh.largest_region(), rng).unwrap();
            crowd.set_goal_at(crowd.ids()[index], goal).unwrap();
        }
    }
    crowd.step(navmesh, *dt, jobs, scratch).unwrap();
}

#[test]
fn counterflow_in_narrow_passages_keeps_flowing_for_minutes() {
    assert_keeps_flowing(1.0, 280);
}

#[test]
fn so_does_that_of_a_horde_which_never_slows_down() {
    assert_keeps_flowing(0.0, 350);
}

fn assert_keeps_flowing(caution: f32, arrivals_a_minute: usize) {
    let (mut rng, avoidance) = (Rng::new(1), AvoidanceSettings::default().with_caution(caution));
    let mut scene =
        Scene { dt: 0.1, ..cellars_with(CrowdSettings::default().with_avoidance(avoidance), 250, &mut rng) };
    for minute in 0..3 {
        let (mut arrivals, mut stuck, mut inside_another) = (0, 0, 0);
        for _ in 0..600 {
            wander(&mut scene, &mut rng);
            arrivals +=
                scene.crowd.events().iter().filter(|event| matches!(event, Event::Became(_, Status::Arrived))).count();
            stuck += scene.crowd.statuses().iter().filter(|&&status| status == Status::Stuck).count();
            inside_another += count_closer_than(scene.crowd.positions(), 0.8 * 0.6);
        }
        let samples = 600 * 250;
        assert!(
            arrivals > arrivals_a_minute && stuck < samples / 200 && inside_another < samples / 500,
            "minute {minute}: {arrivals} arrivals; of {samples} samples {stuck} stuck, {inside_another} inside another"
        );
    }
}

#[test]
fn the_state_depends_on_the_seed_and_not_on_the_threads() {
    let hash_after = |seed, threads| {
        let mut rng = Rng::new(seed);
        let mut scene = Scene { jobs: Jobs::new(threads).unwrap(), ..cellars(600, &mut rng) };
        (0..120).for_each(|_| wander(&mut scene, &mut rng));
        scene.hash()
    };
    let expected = hash_after(1, 1);
    assert_eq!([hash_after(1, 2), hash_after(1, 5)], [expected; 2]);
    assert_ne!(hash_after(2, 1), expected);
}

#[test]
fn a_clone_with_fresh_scratch_goes_on_exactly_like_the_original() {
    let mut rng = Rng::new(3);
    let mut scene = cellars(200, &mut rng);
    (0..100).for_each(|_| wander(&mut scene, &mut rng));
    let (snapshot, mut replay_rng, earlier) = (scene.crowd.clone(), rng.clone(), scene.hash());
    (0..200).for_each(|_| wander(&mut scene, &mut rng));
    let later = scene.hash();

    (scene.crowd, scene.scratch) = (snapshot, CrowdScratch::new());
    assert_eq!(scene.hash(), earlier);
    (0..200).for_each(|_| wander(&mut scene, &mut replay_rng));
    assert_eq!(scene.hash(), later);
    assert_ne!(earlier, later);
}

#[test]
fn a_warm_step_allocates_nothing_and_an_agent_takes_under_two_kibibytes() {
    let bytes_for = |count| {
        let (mut rng, mut kept) = (Rng::new(4), None);
        let warm_up = allocation_counter::measure(|| {
            let scene = kept.insert(Scene { dt: 1.0 / 30.0, ..cellars(count, &mut rng) });
            (0..200).for_each(|_| wander(scene, &mut rng));
        });
        let scene = kept.as_mut().unwrap();
        assert_eq!(allocation_counter::measure(|| (0..400).for_each(|_| wander(scene, &mut rng))).count_total, 0);
        warm_up.bytes_current
    };
    let each = (bytes_for(300) - bytes_for(100)) / 200;
    assert!((500..2048).contains(&each), "{each}");
}
