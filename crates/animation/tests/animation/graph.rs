//! The animation graph, on a figure whose clips are sine waves and straight lines.

use std::f32::consts::TAU;

use serde_json::json;
use throng_animation::graph::{
    Graph, GraphPoser, GraphSpec, GraphState, LayerSpec, Play, StateSpec, TransitionSpec, Travel,
};
use throng_animation::motion::Motion;
use throng_animation::{Clip, Event, Pose, PoseScratch, Skeleton, Tolerance, Track};
use throng_math::rotation::exp;
use throng_math::{Rng, Vector3, scalar};

use crate::rigs::{angle_of, joint, swing};

const TICK: f32 = 1.0 / 60.0;
const ARM: usize = 3;
const LIFT: f32 = 0.1;

fn figure() -> Skeleton {
    let limbs = [("left", [0.1, -1.0, 0.0]), ("right", [-0.1, -1.0, 0.0]), ("arm", [0.0, 0.5, 0.0])];
    let hips = joint("hips", None, [0.0, 1.0, 0.0]);
    Skeleton::new([hips].into_iter().chain(limbs.map(|(name, at)| joint(name, Some(0), at))).collect()).unwrap()
}

/// Strides of a length in seconds, which begin at a phase.
fn gait(name: &str, velocity: [f32; 2], stride: f32, strides: u32, phase: f32) -> Clip {
    let times = || (0..=strides * 32).map(move |key| key as f32 / 32.0 * stride);
    let foot = |joint, side: f32| {
        let height = |time: f32| side * LIFT * scalar::sin(TAU * (time / stride + phase)) - 1.0;
        Track::translation(joint, times().map(|time| (time, Vector3::new(0.1 * side, height(time), 0.0))))
    };
    let travel =
        Track::translation(0, times().map(|time| (time, Vector3::new(velocity[0] * time, 1.0, velocity[1] * time))));
    Clip::new(name, &figure(), &[travel, foot(1, 1.0), foot(2, -1.0)], Tolerance::default()).unwrap()
}

fn clips() -> Vec<Clip> {
    let clip = |name, tracks: &[Track]| Clip::new(name, &figure(), tracks, Tolerance::default()).unwrap();
    let spin = Track::rotation(0, [(0.0, exp(Vector3::zeros())), (0.5, exp(Vector3::y() * 1.5))]);
    vec![
        clip("Idle", &[swing(ARM, &[(0.0, 0.0), (4.0, 0.4), (8.0, 0.0)])]),
        gait("Walk", [0.0, 1.0], 1.0, 1, 0.0).with_events([Event::new(0.5, "step")]).unwrap(),
        gait("Run", [0.0, 4.0], 0.5, 3, 0.45),
        gait("Strafe", [1.0, 0.0], 1.0, 2, 0.7),
        clip("Swing", &[swing(ARM, &[(0.0, 1.0), (0.5, 2.0)])]).with_events([Event::new(0.5, "blow")]).unwrap(),
        clip("Turn", &[spin]),
    ]
}

fn moving() -> StateSpec {
    StateSpec::blend("move", "speed", [("Run", 4.0), ("Idle", 0.0), ("Walk", 1.0)])
}

struct Actor {
    graph: Graph,
    state: GraphState,
    poser: GraphPoser,
    scratch: PoseScratch,
    pose: Pose,
    events: u32,
}

impl Actor {
    fn new(layers: impl IntoIterator<Item = LayerSpec>) -> Self {
        Self::of(&GraphSpec::new(layers).with_parameter("speed", 0.0).with_parameter("side", 0.0))
    }

    fn of(spec: &GraphSpec) -> Self {
        let graph = Graph::new(spec, &figure(), &clips()).unwrap();
        let (state, poser) = (graph.start(), graph.poser());
        Self { graph, state, poser, scratch: PoseScratch::new(), pose: Pose::rest(&figure()), events: 0 }
    }

    fn set(&mut self, name: &str, value: f32) {
        self.state.set(self.graph.parameter(name).unwrap(), value);
    }

    fn trigger(&mut self, name: &str) {
        self.state.trigger(self.graph.parameter(name).unwrap());
    }

    fn run(&mut self, ticks: u32) -> Motion {
        (0..ticks).fold(Motion::NONE, |sum, _| {
            let step = self.graph.advance(&mut self.state, TICK, |_| self.events += 1);
            self.graph.pose(&self.state, &mut self.poser, &mut self.scratch, &mut self.pose);
            sum.then(step)
        })
    }

    fn playing(&self, layer: usize) -> Option<&str> {
        self.graph.playing(&self.state, layer)
    }

    /// The highest that the left foot gets in two seconds. Clips that are out of step cancel.
    fn lift(&mut self) -> f32 {
        (0..120).map(|_| (self.run(1), self.pose.model_position(1).y).1).fold(0.0, f32::max)
    }
}

#[test]
fn a_blend_keeps_clips_of_any_length_and_phase_in_step() {
    let mut actor = Actor::new([LayerSpec::new([moving()])]);
    for (speed, expected) in [(0.0, 0.0), (0.5, 0.5), (1.0, 1.0), (2.5, 1.5 * 1.5), (4.0, 4.0), (9.0, 4.0)] {
        actor.set("speed", speed);
        assert!((actor.run(120).translation.z / 2.0 - expected).abs() < 0.01, "at {speed}");
        assert!((actor.lift() - LIFT * speed.min(1.0)).abs() < 0.003, "at {speed}");
    }
}

#[test]
fn an_idle_keeps_its_own_time_in_a_blend() {
    let mut actor = Actor::new([LayerSpec::new([moving()])]);
    actor.set("speed", 0.5);
    actor.run(240);
    assert!((angle_of(&actor.pose, ARM) - 0.2).abs() < 0.01);
}

#[test]
fn a_plane_of_clips_gives_each_at_its_point_and_changes_smoothly_between() {
    let points = [("Idle", [0.0, 0.0]), ("Walk", [0.0, 1.0]), ("Run", [0.0, 4.0]), ("Strafe", [1.0, 0.0])];
    let mut actor = Actor::new([LayerSpec::new([StateSpec::blend_2d("move", ["side", "speed"], points)])]);
    let mut velocity_at = |[side, speed]: [f32; 2]| {
        actor.set("side", side);
        actor.set("speed", speed);
        actor.run(1).translation / TICK
    };
    for (_, [x, z]) in points {
        assert!((velocity_at([x, z]) - Vector3::new(x, 0.0, z)).norm() < 0.01);
    }
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let [x, z] = [rng.range(-2.0..3.0), rng.range(-2.0..6.0)];
        assert!((velocity_at([x, z]) - velocity_at([x + 0.01, z + 0.01])).norm() < 0.1);
    }
    let diagonal = velocity_at([0.8, 0.8]);
    assert!(diagonal.x > 0.4 && (diagonal.x - diagonal.z).abs() < 0.01);
    assert!(actor.lift() > LIFT * 0.8);
}

#[test]
fn damping_follows_a_parameter_exponentially() {
    let mut actor = Actor::new([LayerSpec::new([moving().with_damping(0.5)])]);
    actor.set("speed", 1.0);
    actor.run(29);
    assert!((actor.run(1).translation.z / TICK - (1.0 - scalar::exp(-1.0))).abs() < 0.01);
}

#[test]
fn an_action_on_a_layer_plays_once_over_the_walk() {
    let arm = LayerSpec::new([StateSpec::action("attack", "Swing")]).with_branch("arm", 1.0);
    let [mut attacker, mut walker] =
        [(); 2].map(|()| Actor::new([LayerSpec::new([StateSpec::clip("walk", "Walk")]), arm.clone()]));
    attacker.run(10);
    walker.run(10);
    attacker.trigger("attack");
    assert_eq!(attacker.run(24), walker.run(24));
    assert_eq!(attacker.playing(1), Some("attack"));
    assert!((angle_of(&attacker.pose, ARM) - 1.8).abs() < 0.01);
    assert!((attacker.pose.model_position(1) - walker.pose.model_position(1)).norm() < 1e-4);

    attacker.run(86);
    assert_eq!((attacker.playing(1), attacker.events), (None, 3), "two steps and a blow");
    assert!(angle_of(&attacker.pose, ARM).abs() < 0.01);
}

#[test]
fn an_action_turns_the_character_and_goes_back_to_the_state_that_it_interrupted() {
    let turn = StateSpec::action("turn", "Turn").with_travel(Travel::Composite);
    let states = [turn, StateSpec::clip("idle", "Idle"), StateSpec::clip("wait", "Swing").with_play(Play::Once)];
    let mut actor =
        Actor::new([LayerSpec::new(states).with_transition(TransitionSpec::new("idle", "wait").when("side"))]);
    assert_eq!(actor.playing(0), Some("idle"));
    actor.set("side", 1.0);
    actor.run(90);
    assert_eq!((actor.playing(0), actor.events), (Some("wait"), 1));
    actor.trigger("turn");
    assert!((actor.run(60).turn - 1.5).abs() < 0.01);
    assert_eq!((actor.playing(0), actor.events), (Some("wait"), 1), "what had ended doesn't play again");
}

#[test]
fn transitions_keep_the_feet_in_phase_and_never_jump_however_often_they_are_interrupted() {
    let states = [
        StateSpec::clip("walk", "Walk"),
        StateSpec::clip("strafe", "Strafe"),
        StateSpec::clip("swing", "Swing").with_play(Play::Once),
    ];
    let layer = ["walk", "strafe", "swing"].iter().enumerate().fold(LayerSpec::new(states), |layer, (index, name)| {
        layer.with_transition(TransitionSpec::from_any(name).when(&format!("side == {index}")).over(0.4))
    });
    let [mut actor, mut walker] = [(); 2].map(|()| Actor::new([layer.clone()]));
    actor.run(20);
    actor.set("side", 1.0);
    actor.run(40);
    walker.run(60);
    assert_eq!(actor.playing(0), Some("strafe"));
    assert!((actor.pose.model_position(1) - walker.pose.model_position(1)).norm() < 0.003);

    let mut rng = Rng::new(2);
    let counted = allocation_counter::measure(|| {
        for _ in 0..2000 {
            if rng.chance(0.1) {
                actor.set("side", rng.below(3) as f32);
            }
            let before = angle_of(&actor.pose, ARM);
            actor.run(1);
            assert!((angle_of(&actor.pose, ARM) - before).abs() < 0.2);
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_runner_brakes_evenly_over_the_transition_to_standing() {
    let stop = TransitionSpec::new("run", "idle").when("side").over(0.5);
    let layer = LayerSpec::new([StateSpec::clip("run", "Run"), StateSpec::clip("idle", "Idle")]);
    let mut actor = Actor::new([layer.with_transition(stop)]);
    actor.run(10);
    actor.set("side", 1.0);
    // 4 m/s that fade over half a second cover a metre, and three quarters of it in the first half.
    for expected in [0.75, 0.25, 0.0] {
        assert!((actor.run(15).translation.z - expected).abs() < 0.005);
    }
}

#[test]
fn a_graph_is_read_from_data_and_an_additive_layer_adds_by_its_weight() {
    let spec = json!({
        "parameters": { "effort": 0.5, "tired": 0 },
        "layers": [
            { "states": [{ "name": "idle", "clips": [["Idle", []]], "rate": 8 }, { "name": "rest" }],
              "transitions": [{ "from": ["idle"], "to": "rest", "when": ["!tired", "effort <= 0.5"], "after": 1 }] },
            { "states": [{ "name": "lift", "clips": [["Swing", []]], "play": "once" }], "additive": true, "weight": "effort" },
        ],
    });
    let mut actor = Actor::of(&serde_json::from_value(spec).unwrap());
    actor.run(30);
    assert!((angle_of(&actor.pose, ARM) - (0.4 + 0.5)).abs() < 0.01);
    actor.run(29);
    assert_eq!(actor.playing(0), Some("idle"));
    actor.run(30);
    assert_eq!(actor.playing(0), Some("rest"));
}

#[test]
fn a_faulty_description_is_refused_with_its_place() {
    let idle = || LayerSpec::new([StateSpec::clip("idle", "Idle")]);
    let faults = [
        (
            LayerSpec::new([StateSpec::clip("idle", "Idel")]),
            "layer 0: state \"idle\": there is no clip \"Idel\" among [\"Idle\"",
        ),
        (idle().with_transition(TransitionSpec::new("idle", "fly")), "transition 0: there is no state \"fly\""),
        (idle().with_transition(TransitionSpec::new("idle", "idle").when("speed > fast")), "must end in a number"),
        (idle().with_transition(TransitionSpec::new("idle", "idle").when("sped")), "no parameter \"sped\""),
        (idle().with_transition(TransitionSpec::new("idle", "idle").over(f32::NAN)), "its length is NaN"),
        (idle().with_branch("arm", 1.0), "nothing below it"),
        (LayerSpec::new([moving(), moving()]), "two states are named \"move\""),
        (LayerSpec::new([StateSpec::blend("move", "speed", [("Walk", 1.0), ("Run", 1.0)])]), "where another is"),
    ];
    for (layer, expected) in faults {
        let error = Graph::new(&GraphSpec::new([layer]).with_parameter("speed", 0.0), &figure(), &clips()).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    assert!(Graph::new(&GraphSpec::default(), &figure(), &[]).is_err());
}
