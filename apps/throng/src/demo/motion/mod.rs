//! An animation graph whose root motion carries a character round a track, a twin who shows the same poses on the spot,
//! and a passenger on a cart.

mod sword;

use std::collections::VecDeque;
use std::f32::consts::FRAC_PI_2;

use anyhow::{Context, Result};
use throng_animation::graph::{Graph, GraphPoser, GraphState};
use throng_animation::motion::Motion;
use throng_animation::{Attachment, Pose, PoseScratch, Socket};
use throng_math::{Aabb, Affine, Point3, Vector3, heading};
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};

use self::sword::Sword;
use super::townsperson::Townsperson;
use crate::studio;
use crate::view::guides;
use crate::window::{Show, TICK, row};

const TRAIL: Pen = Pen::new([1.0, 0.55, 0.05]).with_width(2.0);
const CART: Pen = Pen::new([0.75, 0.5, 0.2]).with_width(2.5);
const LABEL: Pen = Pen::new([0.9; 3]).with_width(1.5).with_on_top(true);

/// The radii of the walker's track and of the cart's, and the height of the cart's deck, in metres.
const TRACK_RADIUS: f32 = 2.4;
const CART_RADIUS: f32 = 3.9;
const DECK_HEIGHT: f32 = 0.4;
/// In radians a second.
const CART_RATE: f32 = 0.25;
/// How far ahead on the track the walker heads, in radians, and the most that it turns in a metre.
const LOOK_AHEAD: f32 = 0.5;
const STEERING: f32 = 1.2;
const TRAIL_TICKS: usize = 420;

const ACTIONS: [&str; 7] = ["attack", "wave", "hit", "jump", "left", "right", "drop"];

/// What the script sets, or with no value triggers, on which tick of its round.
#[rustfmt::skip]
const SCRIPT: [(u32, &str, Option<f32>); 14] = [
    (0, "speed", Some(1.4)), (60, "attack", None), (170, "speed", Some(3.8)), (330, "speed", Some(0.0)),
    (390, "left", None), (460, "right", None), (530, "jump", None), (630, "speed", Some(0.8)),
    (630, "crouching", Some(1.0)), (800, "crouching", Some(0.0)), (800, "speed", Some(1.4)), (860, "hit", None),
    (940, "drop", None), (980, "wave", None),
];
const SCRIPT_TICKS: u32 = 1800;

struct Actor {
    state: GraphState,
    poser: GraphPoser,
    pose: Pose,
}

pub(super) struct Parade {
    person: Townsperson,
    graph: Graph,
    scratch: PoseScratch,
    walker: Actor,
    feet: Point3<f32>,
    heading: f32,
    trail: VecDeque<Point3<f32>>,
    grip: Socket,
    sword: Sword,
    rider: Actor,
    seat: Attachment,
    seated_at: Affine,
    ticks: u32,
    is_scripted: bool,
    is_smoothed: bool,
    sketch: Sketch,
}

impl Parade {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let person = Townsperson::new(renderer)?;
        let graph =
            Graph::new(&serde_json::from_str(include_str!("graph.json"))?, person.skeleton(), &person.character.clips)?;
        let [walker, mut rider] =
            [(); 2].map(|()| Actor { state: graph.start(), poser: graph.poser(), pose: Pose::rest(person.skeleton()) });
        rider.state.set(graph.parameter("seated")?, 1.0);

        let hand = person.joint("hand.R")?;
        let palm = walker.pose.model_position(hand) - Vector3::y() * 0.07;
        let grip = Socket::new(person.skeleton(), hand, Affine::standing(palm, 0.0, 1.0))?;
        let (feet, heading) = (Point3::new(0.0, 0.0, TRACK_RADIUS), FRAC_PI_2);
        let seated_at = cart(0) * Affine::standing(Point3::new(0.0, 0.0, 0.2), 0.0, 1.0);
        Ok(Self {
            sword: Sword::at(grip.placement(&walker.pose, &Affine::standing(feet, heading, 1.0))),
            seat: Attachment::new(&seated_at, &cart(0)).context("the cart has no size")?,
            scratch: PoseScratch::new(),
            trail: VecDeque::new(),
            ticks: 0,
            is_scripted: true,
            is_smoothed: true,
            person,
            graph,
            walker,
            feet,
            heading,
            grip,
            rider,
            seated_at,
            sketch,
        })
    }

    /// Sets one of the walker's parameters or, with no value, triggers it. The rider waves back.
    fn order(&mut self, name: &str, value: Option<f32>) {
        let Ok(parameter) = self.graph.parameter(name) else { return };
        match value {
            Some(value) => self.walker.state.set(parameter, value),
            None => self.walker.state.trigger(parameter),
        }
        if name == "wave" {
            self.rider.state.trigger(parameter);
        }
    }

    /// Moves the walker as its clips say, and bends its way toward the track.
    fn walk(&mut self, motion: Motion) {
        let ahead = heading::direction(heading::of(self.feet.coords) + LOOK_AHEAD) * TRACK_RADIUS;
        let most = STEERING * motion.translation.norm();
        let turn = heading::wrap(heading::of(ahead - self.feet.coords) - self.heading).clamp(-most, most);
        (self.feet, self.heading) = motion.then(Motion { turn, ..Motion::NONE }).apply(self.feet, self.heading);
        self.trail.truncate(TRAIL_TICKS);
        self.trail.push_front(self.feet);
    }

    fn placement(&self) -> Affine {
        Affine::standing(self.feet, self.heading, 1.0)
    }

    fn sketch(&mut self) {
        let (sketch, cart) = (&mut self.sketch, cart(self.ticks));
        sketch.clear();
        guides::floor(sketch, 1.0);
        sketch.polyline(self.trail.iter().map(|point| point + Vector3::y() * 0.01), TRAIL);
        sketch.label(self.feet + Vector3::y() * 2.1, "Root motion", LABEL);
        sketch.label(Point3::new(0.0, 2.1, 0.0), "What is left", LABEL);
        self.sword.draw(sketch);

        sketch.cuboid(&Aabb::new(Point3::new(-0.45, -0.08, -0.7), Point3::new(0.45, 0.0, 0.7)), &cart, CART);
        sketch.cuboid(&Aabb::new(Point3::new(-0.35, 0.0, -0.45), Point3::new(0.35, 0.45, -0.05)), &cart, CART);
        for side in [-0.5, 0.5] {
            sketch.circle(
                cart.transform_point(Point3::new(side, 0.0, 0.0)),
                cart.transform_vector(Vector3::x()),
                DECK_HEIGHT,
                CART,
            );
        }
    }
}

/// The middle of the cart's deck.
fn cart(ticks: u32) -> Affine {
    let angle = -0.6 - CART_RATE * ticks as f32 * TICK.as_secs_f32();
    Affine::standing(
        (heading::direction(angle) * CART_RADIUS + Vector3::y() * DECK_HEIGHT).into(),
        angle - FRAC_PI_2,
        1.0,
    )
}

impl Show for Parade {
    fn tick(&mut self) -> Result<()> {
        let dt = TICK.as_secs_f32();
        for (tick, name, value) in SCRIPT {
            if self.is_scripted && tick == self.ticks % SCRIPT_TICKS {
                self.order(name, value);
            }
        }
        self.ticks = self.ticks.wrapping_add(1);
        if self.walker.state.get(self.graph.parameter("drop")?) > 0.0 {
            self.sword.let_go();
        }
        let [motion, _] = [&mut self.walker, &mut self.rider].map(|Actor { state, poser, pose }| {
            let motion = self.graph.advance(state, dt, |_| {});
            self.graph.pose(state, poser, &mut self.scratch, pose);
            if !self.is_smoothed {
                self.graph.sample(state, &mut self.scratch, pose);
            }
            motion
        });
        self.walk(motion);
        self.sword.tick(&self.grip.placement(&self.walker.pose, &self.placement()), dt);
        self.seated_at = self.seat.follow(&cart(self.ticks), dt);
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::around(&Aabb::new(Point3::new(-3.2, 0.0, -2.0), Point3::new(3.2, 2.2, 2.6)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch();
        let copies = [
            (&self.walker.pose, self.placement(), [0.9, 0.4, 0.2]),
            (&self.walker.pose, Affine::standing(Point3::origin(), FRAC_PI_2, 1.0), [0.6; 3]),
            (&self.rider.pose, self.seated_at, [0.3, 0.5, 0.9]),
        ];
        let batches = [self.person.batch(copies)];
        draw(&Frame::new(view).with_environment(studio::environment()).with_batches(&batches).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.is_scripted, "Follow the script");
        ui.checkbox(&mut self.is_smoothed, "Inertialise transitions");
        let value = |name| self.graph.parameter(name).map_or(0.0, |parameter| self.walker.state.get(parameter));
        let (mut speed, mut is_crouching) = (value("speed"), value("crouching") > 0.0);
        let slider = ui.add(egui::Slider::new(&mut speed, 0.0..=3.8).text("Speed").fixed_decimals(1));
        if slider.changed() | ui.checkbox(&mut is_crouching, "Crouch").changed() {
            self.order("speed", Some(speed));
            self.order("crouching", Some(is_crouching.into()));
            self.is_scripted = false;
        }
        ui.horizontal_wrapped(|ui| {
            for action in ACTIONS {
                if ui.button(action).clicked() {
                    self.order(action, None);
                }
            }
        });
        for (layer, name) in ["Body", "Upper body", "Added"].into_iter().enumerate() {
            row(ui, name, self.graph.playing(&self.walker.state, layer).unwrap_or("-"));
        }
    }
}
