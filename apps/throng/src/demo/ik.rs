//! The three solvers, on targets that circle until they are dragged.

use anyhow::Result;
use throng_animation::ik::{AimIk, ChainIk, Limit, Reach, TwoBoneIk};
use throng_animation::{Joint, Pose, Skeleton};
use throng_math::rotation::shortest_arc;
use throng_math::{Aabb, Affine, Point3, Transform, Vector3, scalar};
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};

use super::townsperson::Townsperson;
use crate::studio;
use crate::view::{grab, guides};
use crate::window::{Show, TICK, row};

const TARGET: Pen = Pen::new([1.0, 0.2, 0.5]).with_width(14.0).with_on_top(true);
const WOOD: Pen = Pen::new([0.75, 0.5, 0.2]).with_width(5.0);
const TAIL: Pen = Pen::new([0.2, 0.7, 1.0]).with_width(5.0);
const LABEL: Pen = Pen::new([0.9; 3]).with_width(1.5).with_on_top(true);

/// Where the reacher, the spearman and the tail stand along X, in metres.
const STANDS: [(f32, &str); 3] = [(-1.6, "Aim and two bones"), (0.0, "A closed loop"), (1.7, "CCD within cones")];

/// For the ball, the step, the spear's aim and the tail's tip: its stand, and the middle and two axes of its ellipse.
const ORBITS: [(usize, [[f32; 3]; 3]); 4] = [
    (0, [[0.35, 1.45, 0.3], [0.2, 0.0, 0.0], [0.0, 0.3, 0.05]]),
    (0, [[-0.14, 0.33, 0.25], [0.0, 0.15, 0.0], [0.0, 0.0, 0.1]]),
    (1, [[1.15, 1.5, 0.9], [0.1, 0.0, -0.15], [0.0, 0.4, 0.0]]),
    (2, [[0.0, 1.1, 0.1], [0.7, 0.0, 0.0], [0.0, 0.45, 0.3]]),
];
/// In radians a second.
const ORBIT_RATE: f32 = 1.6;

const TAIL_BONES: usize = 9;
const TAIL_BONE_LENGTH: f32 = 0.2;

/// Where the spear's hand goes, and how far along the shaft from it the other grip, the butt and the point are, in
/// metres.
const SPEAR_HAND: Point3<f32> = Point3::new(-0.22, 1.1, 0.2);
const SPEAR: [f32; 3] = [0.42, -0.5, 1.4];

pub(super) struct Reaching {
    person: Townsperson,
    body: Body,
    tail: (ChainIk, Pose),
    /// In the spaces of their stands.
    targets: [Point3<f32>; 4],
    time: f32,
    is_circling: bool,
    reaches: Vec<(&'static str, Reach)>,
    view: Option<View>,
    sketch: Sketch,
}

/// The solvers of the built-in character.
struct Body {
    gaze: AimIk,
    sole: AimIk,
    right_leg: TwoBoneIk,
    arms: [TwoBoneIk; 2],
    /// The left palm, and the grip for it on the spear in the right hand.
    loop_ends: [ChainIk; 2],
}

impl Body {
    fn new(person: &Townsperson) -> Result<Self> {
        let skeleton = person.skeleton();
        let limb = |[first, middle, end]: [&str; 3], kneecap| {
            anyhow::Ok(TwoBoneIk::new(
                skeleton,
                [person.joint(first)?, person.joint(middle)?, person.joint(end)?],
                kneecap,
            )?)
        };
        let arms = [
            limb(["upper_arm.L", "forearm.L", "hand.L"], -Vector3::z())?,
            limb(["upper_arm.R", "forearm.R", "hand.R"], -Vector3::z())?,
        ];
        let chain = |arm: &TwoBoneIk, tip| {
            let [shoulder, elbow, wrist] = arm.joints();
            let hinge = Limit::Hinge { axis: -Vector3::x(), min: 0.0, max: 2.5 };
            anyhow::Ok(ChainIk::new(skeleton, shoulder, wrist)?.with_limit(elbow, hinge)?.with_tip(tip))
        };
        let neck = Limit::Gimbal { up: Vector3::y(), yaw: 1.2, pitch: 0.7 };
        Ok(Self {
            gaze: AimIk::new(skeleton, person.joint("head")?, Vector3::z())?.with_limit(neck)?,
            sole: AimIk::new(skeleton, person.joint("foot.R")?, Vector3::y())?,
            right_leg: limb(["thigh.R", "shin.R", "foot.R"], Vector3::z())?,
            loop_ends: [chain(&arms[0], on_shaft(0.0))?, chain(&arms[1], on_shaft(SPEAR[0]))?],
            arms,
        })
    }

    fn reach(&self, pose: &mut Pose, ball: Point3<f32>, step: Point3<f32>) -> Reach {
        self.gaze.solve(pose, ball, 1.0);
        self.right_leg.solve(pose, step, Some(Vector3::z()), 1.0);
        self.sole.solve_along(pose, Vector3::y(), 1.0);
        self.arms[0].solve(pose, ball, Some(Vector3::new(0.5, -1.0, -0.5)), 1.0)
    }

    /// Points the spear, brings the free hand near it, and then lets both arms give until that hand is on the shaft.
    fn wield(&self, pose: &mut Pose, aim: Point3<f32>) -> Reach {
        self.gaze.solve(pose, aim, 1.0);
        self.arms[1].solve(pose, SPEAR_HAND, None, 1.0);
        let hand = self.arms[1].joints()[2];
        let shaft = pose.model_matrix(hand).transform_vector(Vector3::z());
        pose.turn_in_model_space(hand, shortest_arc(shaft, aim - SPEAR_HAND));
        self.arms[0].solve(pose, self.loop_ends[1].tip(pose), Some(Vector3::new(1.0, -1.0, 0.0)), 1.0);
        self.loop_ends[0].close_loop(&self.loop_ends[1], pose)
    }
}

/// A point on a shaft through the palm, in a hand's own space.
fn on_shaft(along: f32) -> Point3<f32> {
    Point3::new(0.0, -0.06, along)
}

fn tail() -> Result<(ChainIk, Pose)> {
    let joint = |index: usize| {
        let rest = Transform::from_translation(Vector3::y() * TAIL_BONE_LENGTH * index.min(1) as f32);
        Joint { parent: index.checked_sub(1), rest, ..Joint::default() }
    };
    let skeleton = Skeleton::new((0..=TAIL_BONES).map(joint).collect())?;
    let limited = |chain: ChainIk, joint| chain.with_limit(joint, Limit::Cone { swing: 0.6, twist: 0.0 });
    Ok(((0..TAIL_BONES).try_fold(ChainIk::new(&skeleton, 0, TAIL_BONES)?, limited)?, Pose::rest(&skeleton)))
}

fn stand(index: usize) -> Affine {
    Affine::standing(Point3::new(STANDS[index].0, 0.0, 0.0), 0.0, 1.0)
}

impl Reaching {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let person = Townsperson::new(renderer)?;
        let (body, tail, targets) = (Body::new(&person)?, tail()?, circling(0.0));
        Ok(Self { person, body, tail, targets, time: 0.0, is_circling: true, reaches: Vec::new(), view: None, sketch })
    }

    fn sketch(&mut self, spearman: &Pose) {
        let sketch = &mut self.sketch;
        sketch.clear();
        guides::floor(sketch, 1.0);
        for (x, name) in STANDS {
            sketch.label(Point3::new(x, 2.1, 0.0), name, LABEL);
        }
        for (target, (index, _)) in self.targets.iter().zip(ORBITS) {
            sketch.dot(stand(index).transform_point(*target), TARGET);
        }
        let ankle = self.targets[1];
        let step = Aabb::new(Point3::new(ankle.x - 0.12, 0.0, ankle.z - 0.1), ankle + Vector3::new(0.12, -0.09, 0.25));
        sketch.cuboid(&step, &stand(0), WOOD.with_width(2.0));

        let hand = stand(1) * spearman.model_matrix(self.body.arms[1].joints()[2]);
        sketch.line(hand.transform_point(on_shaft(SPEAR[1])), hand.transform_point(on_shaft(SPEAR[2])), WOOD);

        let joints = (0..=TAIL_BONES).map(|joint| stand(2).transform_point(self.tail.1.model_position(joint)));
        sketch.polyline(joints.clone(), TAIL);
        joints.for_each(|joint| sketch.dot(joint, TAIL.with_width(8.0)));
    }
}

fn circling(time: f32) -> [Point3<f32>; 4] {
    let (sin, cos) = scalar::sin_cos(time * ORBIT_RATE);
    ORBITS.map(|(_, [middle, first, second])| {
        Point3::from(middle) + Vector3::from(first) * cos + Vector3::from(second) * sin
    })
}

impl Show for Reaching {
    fn tick(&mut self) -> Result<()> {
        self.time += TICK.as_secs_f32();
        if self.is_circling {
            self.targets = circling(self.time);
        }
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::around(&Aabb::new(Point3::new(-2.0, 0.0, 0.0), Point3::new(2.4, 2.2, 0.3)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let mut reacher = Pose::rest(self.person.skeleton());
        if let Some(idle) = self.person.character.clips.first() {
            idle.sample(idle.wrap(self.time), &mut reacher);
        }
        let mut spearman = reacher.clone();
        let [ball, step, aim, tip] = self.targets;
        self.reaches = vec![
            ("Hand", self.body.reach(&mut reacher, ball, step)),
            ("Loop", self.body.wield(&mut spearman, aim)),
            ("Tail", self.tail.0.solve(&mut self.tail.1, tip)),
        ];
        self.view = Some(view);
        self.sketch(&spearman);
        let batches =
            [self.person.batch([(&reacher, stand(0), [0.3, 0.5, 0.9]), (&spearman, stand(1), [0.9, 0.4, 0.2])])];
        draw(&Frame::new(view).with_environment(studio::environment()).with_batches(&batches).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.is_circling, "Targets circle; or drag them");
        for (name, reach) in &self.reaches {
            row(ui, name, format!("{:.0} mm off, {:2} passes", reach.distance * 1e3, reach.iterations));
        }
        let Some(view) = self.view else { return };
        for (number, (target, (index, _))) in self.targets.iter_mut().zip(ORBITS).enumerate() {
            if let Some(place) = grab::drag(ui, &view, number, stand(index).transform_point(*target)) {
                (*target, self.is_circling) = (place - stand(index).translation(), false);
            }
        }
    }
}
