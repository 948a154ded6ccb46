//! The standard meetings of dense crowds. Agents leave when they are within half a metre of their goals.

use std::f32::consts::TAU;

use throng_crowd::{AgentSettings, Crowd, CrowdSettings, Event, Status};
use throng_math::{Point3, Rng, Vector3, heading};
use throng_nav::BakeSettings;
use throng_steering::AvoidanceSettings;

use crate::scene::{Rectangle, Scene, at, count_closer_than, floor};

const RADIUS: f32 = 0.25;
const SPEED: f32 = 1.4;
/// Seconds.
const SAMPLE_PERIOD: f32 = 0.1;

pub(crate) struct Meeting {
    floors: Vec<Rectangle>,
    trips: Vec<(Point3<f32>, Point3<f32>)>,
    seconds: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Outcome {
    left_behind: usize,
    seconds: f32,
    /// The share of samples in which an agent's centre is nearer to another than 80% of two radii.
    inside_another: f32,
    /// Metres a second, at a scale of 1.
    fastest: f32,
    /// Mean radians a second.
    turning: f32,
    /// The share of samples in which an agent faces within half a radian of the way it went.
    facing_forward: f32,
}

fn block(x: f32, z: f32, columns: usize, rows: usize, rng: &mut Rng) -> Vec<Point3<f32>> {
    let mut place = |from: f32, steps: usize| from + 0.9 * steps as f32 + rng.range(-0.1..0.1);
    (0..columns * rows).map(|i| at(place(x, i % columns), place(z, i / columns))).collect()
}

fn shifted(starts: Vec<Point3<f32>>, x: f32, z: f32) -> Vec<(Point3<f32>, Point3<f32>)> {
    starts.into_iter().map(|start| (start, start + Vector3::new(x, 0.0, z))).collect()
}

pub(crate) fn circle(rng: &mut Rng) -> Meeting {
    let phase = rng.unit();
    let starts = (0..200).map(|i| Point3::from(heading::direction(phase + TAU * i as f32 / 200.0) * 25.0));
    let trips = starts.map(|start| (start, -start)).collect();
    Meeting { floors: vec![[-30.0, -30.0, 30.0, 30.0]], trips, seconds: 90.0 }
}

pub(crate) fn counterflow(rng: &mut Rng) -> Meeting {
    let trips =
        [shifted(block(-38.0, -3.2, 20, 8, rng), 58.0, 0.0), shifted(block(20.0, -3.2, 20, 8, rng), -58.0, 0.0)];
    Meeting { floors: vec![[-45.0, -4.0, 45.0, 4.0]], trips: trips.concat(), seconds: 120.0 }
}

pub(crate) fn crossing(rng: &mut Rng) -> Meeting {
    let trips =
        [shifted(block(-30.0, -4.0, 12, 10, rng), 50.0, 0.0), shifted(block(-4.0, -30.0, 10, 12, rng), 0.0, 50.0)];
    Meeting { floors: vec![[-32.0, -32.0, 32.0, 32.0]], trips: trips.concat(), seconds: 80.0 }
}

pub(crate) fn doorway(rng: &mut Rng) -> Meeting {
    let trips = block(-18.0, -6.0, 15, 14, rng).into_iter().map(|start| (start, at(8.0, rng.range(-3.0..3.0))));
    let floors = vec![[-20.0, -15.0, -0.25, 15.0], [-0.25, -1.0, 0.25, 1.0], [0.25, -15.0, 15.0, 15.0]];
    Meeting { floors, trips: trips.collect(), seconds: 110.0 }
}

impl Meeting {
    /// Every length and speed is multiplied by `scale`.
    fn scene(&self, scale: f32) -> Scene {
        let floors = self.floors.iter().map(|rectangle| rectangle.map(|side| side * scale));
        let triangles: Vec<_> = floors.flat_map(|rectangle| floor(rectangle, 0.0)).collect();
        let baking = BakeSettings::default().with_agent_radius(RADIUS * scale).with_agent_height(1.8 * scale);
        let avoidance = AvoidanceSettings::default().with_range(2.0 * scale).with_floor_height(1.5 * scale);
        let crowd = Crowd::new(CrowdSettings::default().with_avoidance(avoidance)).unwrap();
        let mut scene = Scene { crowd, ..Scene::baked(&triangles, &baking.with_agent_climb(0.5 * scale)) };

        let settings =
            AgentSettings::default().with_radius(RADIUS * scale).with_speed(SPEED * scale).with_gathers(false);
        for &(start, goal) in &self.trips {
            let id = scene.crowd.add(&scene.navmesh, start * scale, settings.with_arrival_radius(0.5 * scale)).unwrap();
            scene.crowd.set_goal(&scene.navmesh, id, goal * scale).unwrap();
        }
        scene
    }

    pub(crate) fn hold(&self, tick_rate: f32, scale: f32) -> Outcome {
        let mut scene = Scene { dt: 1.0 / tick_rate, ..self.scene(scale) };
        let (mut outcome, mut samples) = (Outcome::default(), 0.0);
        while !scene.crowd.is_empty() && outcome.seconds < self.seconds {
            let (positions, headings) = (scene.crowd.positions().to_vec(), scene.crowd.headings().to_vec());
            scene.run(SAMPLE_PERIOD);
            outcome.seconds += SAMPLE_PERIOD;
            samples += positions.len() as f32;
            outcome.inside_another += count_closer_than(scene.crowd.positions(), 0.8 * 2.0 * RADIUS * scale) as f32;
            for (i, &facing) in scene.crowd.headings().iter().enumerate() {
                let travel = (scene.crowd.positions()[i] - positions[i]) / scale;
                outcome.fastest = outcome.fastest.max(travel.norm() / SAMPLE_PERIOD);
                outcome.turning += heading::wrap(facing - headings[i]).abs() / SAMPLE_PERIOD;
                outcome.facing_forward += f32::from(heading::wrap(facing - heading::of(travel)).abs() < 0.5);
            }
            for event in scene.events.drain(..) {
                if let Event::Became(agent, Status::Arrived) = event {
                    scene.crowd.remove(agent).unwrap();
                }
            }
        }
        Outcome {
            left_behind: scene.crowd.len(),
            inside_another: outcome.inside_another / samples,
            turning: outcome.turning / samples,
            facing_forward: outcome.facing_forward / samples,
            ..outcome
        }
    }
}

/// A seed, a tick rate and a scale.
type Trial = (u64, f32, f32);

const TICK_RATES: [Trial; 2] = [(1, 60.0, 1.0), (2, 10.0, 1.0)];

fn assert_goes_well(meeting: fn(&mut Rng) -> Meeting, trials: [Trial; 2]) {
    for (seed, tick_rate, scale) in trials {
        let outcome = meeting(&mut Rng::new(seed)).hold(tick_rate, scale);
        let is_orderly = outcome.inside_another <= 0.001 && outcome.fastest <= 1.5 * SPEED;
        let is_calm = outcome.turning <= 0.5 && outcome.facing_forward > 0.5;
        assert!(outcome.left_behind == 0 && is_orderly && is_calm, "at {tick_rate} Hz and scale {scale}: {outcome:?}");
    }
}

#[test]
fn a_circle_swaps_sides() {
    assert_goes_well(circle, TICK_RATES);
}

#[test]
fn two_columns_pass_in_a_corridor() {
    assert_goes_well(counterflow, TICK_RATES);
}

#[test]
fn two_blocks_cross_at_right_angles() {
    assert_goes_well(crossing, TICK_RATES);
}

#[test]
fn a_room_empties_through_a_door() {
    assert_goes_well(doorway, TICK_RATES);
}

#[test]
fn mice_and_giants_cross_as_people_do() {
    assert_goes_well(crossing, [(3, 30.0, 0.2), (4, 30.0, 8.0)]);
}

#[test]
fn counterflow_sorts_itself_into_lanes() {
    let mut scene = Scene { dt: 0.1, ..counterflow(&mut Rng::new(5)).scene(1.0) };
    scene.run(32.0);
    let in_the_middle = scene.crowd.positions().iter().enumerate().filter(|(_, position)| position.x.abs() < 5.0);
    let keep_right: Vec<_> = in_the_middle.map(|(index, position)| (index < 160) == (position.z > 0.0)).collect();
    let share = keep_right.iter().filter(|&&it| it).count() as f32 / keep_right.len() as f32;
    assert!(keep_right.len() > 50 && share > 0.85, "{share} of {}", keep_right.len());
}

#[test]
fn a_queue_at_a_door_edges_forward_without_jitter_and_is_not_stuck() {
    let mut scene = Scene { dt: 1.0 / 30.0, ..doorway(&mut Rng::new(6)).scene(1.0) };
    scene.run(20.0);
    let (starts, mut travel) = (scene.crowd.positions().to_vec(), [0.0; 210]);
    scene.watch(5.0, |scene| {
        travel.iter_mut().zip(scene.crowd.velocities()).for_each(|(sum, velocity)| *sum += velocity.norm() * scene.dt);
    });
    let queue = (0..210).filter(|&index| starts[index].x < -2.0);
    let wasted: Vec<_> = queue.map(|i| travel[i] - (scene.crowd.positions()[i] - starts[i]).norm()).collect();
    let mean = wasted.iter().sum::<f32>() / wasted.len() as f32;
    assert!(wasted.len() > 80 && mean < 0.1, "{} in the queue each waste {mean} m", wasted.len());
    assert!(!scene.events.iter().any(|event| matches!(event, Event::Became(_, Status::Stuck))));
}
