//! Characters to knock over: the built-in one, and figures of boxes in any proportions.

use std::sync::LazyLock;

use throng_animation::{Joint, Pose, Skeleton, Skin};
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Aabb, Affine, Point3, Transform, Vector3};
use throng_model::{Character, Fit, Influences, Material, Mesh};
use throng_physics::Physics;
use throng_physics::ragdoll::{Form, Frame, Motion, RagdollPlan, Ragdolls, State};

pub(super) const TICK: f32 = 1.0 / 60.0;

pub(super) struct Actor {
    pub(super) character: Character,
    pub(super) fit: Fit,
    pub(super) plan: RagdollPlan,
}

pub(super) static TOWNSPERSON: LazyLock<Actor> = LazyLock::new(|| {
    let source = Source::bytes("character.glb", throng_assets::CHARACTER);
    Actor::new(throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial()).unwrap().value, 1.8)
});

impl Actor {
    fn new(character: Character, height: f32) -> Self {
        let fit = character.fit(height).unwrap();
        Self { plan: RagdollPlan::new(&character, &fit).unwrap(), character, fit }
    }

    pub(super) fn joint(&self, name: &str) -> usize {
        self.character.skeleton.find(name).unwrap()
    }

    /// Of a matrix for each joint, those from the hips on, which are its body's.
    pub(super) fn bones(&self, joints: &[Affine]) -> Vec<Affine> {
        let is_bone = |joint: &usize| self.character.skeleton.ancestry(*joint).any(|above| above == self.joint("hips"));
        (0..joints.len()).filter(is_bone).map(|joint| joints[joint]).collect()
    }

    /// Its joints at a time in a clip.
    pub(super) fn playing(&self, clip: &str, time: f32) -> Vec<Affine> {
        let (mut pose, mut joints) = (Pose::rest(&self.character.skeleton), self.character.skeleton.rest_matrices());
        self.character.clips[self.character.find_clip(clip).unwrap()].sample(time, &mut pose);
        pose.to_model_space(&mut joints);
        joints
    }

    pub(super) fn frame<'a>(&self, joints: &'a [Affine], at: [f32; 3]) -> Frame<'a> {
        Frame::new(self.fit.placement(at.into(), 0.0), joints)
    }

    /// Lets it go limp in its rest pose.
    pub(super) fn let_fall(&self, physics: &mut Physics, ragdolls: &mut Ragdolls, agent: u32, at: [f32; 3]) -> Form {
        let joints = self.character.skeleton.rest_matrices();
        ragdolls.go_limp(physics, agent, &self.plan, Motion::still(self.frame(&joints, at))).unwrap()
    }

    /// Its ragdoll's joints in the world.
    pub(super) fn posed(&self, ragdolls: &Ragdolls, agent: u32) -> Vec<Affine> {
        let mut joints = self.character.skeleton.rest_matrices();
        let placement = ragdolls.pose(agent, 1.0, &mut joints).unwrap();
        joints.into_iter().map(|joint| placement * joint).collect()
    }
}

pub(super) fn step(physics: &mut Physics, ragdolls: &mut Ragdolls) {
    physics.step();
    ragdolls.step(physics);
}

/// Steps until no ragdoll is falling.
pub(super) fn settle(physics: &mut Physics, ragdolls: &mut Ragdolls) {
    for _ in 0..600 {
        step(physics, ragdolls);
        if ragdolls.agents().all(|agent| ragdolls.state(agent) != Some(State::Falling)) {
            return;
        }
    }
    panic!("still falling after 10 s");
}

/// The farthest that a joint is from its counterpart.
pub(super) fn farthest(first: &[Affine], second: &[Affine]) -> f32 {
    first.iter().zip(second).map(|(a, b)| (a.translation() - b.translation()).norm()).fold(0.0, f32::max)
}

/// Joints, each with a box of skin, all given in model space.
struct Rig {
    joints: Vec<Joint>,
    places: Vec<Vector3<f32>>,
    boxes: Vec<Mesh>,
}

impl Rig {
    /// Its bones are in units of `unit` metres, under a root that scales them back.
    fn new(unit: f32) -> Self {
        let rest = Transform { scale: Vector3::repeat(unit), ..Transform::IDENTITY };
        let root = Joint { name: "Armature".into(), parent: None, rest };
        Self { joints: vec![root], places: vec![Vector3::zeros()], boxes: Vec::new() }
    }

    fn add(&mut self, name: &str, parent: usize, [from, to]: [[f32; 3]; 2], half_width: f32) -> usize {
        let (index, place) = (self.joints.len(), Vector3::from(from));
        let rest = Transform::from_translation((place - self.places[parent]) / self.joints[0].rest.scale.x);
        self.joints.push(Joint { name: name.into(), parent: Some(parent), rest });
        self.places.push(place);
        let margin = Vector3::from_fn(|axis, _| if from[axis] == to[axis] { half_width } else { 0.0 });
        let line = Aabb::around([from.into(), to.into()]);
        let sides = [line.min - margin, line.max + margin];
        let corners = (0..8).map(|corner: usize| Point3::from([0, 1, 2].map(|axis| sides[corner >> axis & 1][axis])));
        let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
        let mut mesh =
            Mesh::new(corners.collect(), faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect());
        mesh.influences = vec![Influences::rigid(index as u16); mesh.positions.len()];
        self.boxes.push(mesh);
        index
    }

    fn finish(self, height: f32) -> Actor {
        let skeleton = Skeleton::new(self.joints).unwrap();
        let skin = Skin::bound_at_rest(&skeleton).unwrap();
        Actor::new(Character::new(skeleton, skin, vec![], self.boxes, vec![Material::default()], vec![]), height)
    }
}

/// Lengths are relative to each other, but for the height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    pub(super) height: f32,
    leg: f32,
    back: f32,
    head: f32,
    arm: f32,
    /// Half the thickness of a limb.
    pub(super) girth: f32,
    unit: f32,
    feet_hang_from_root: bool,
}

pub(super) const PLAIN: Build = Build {
    height: 1.8,
    leg: 0.95,
    back: 0.6,
    head: 0.25,
    arm: 0.56,
    girth: 0.055,
    unit: 1.0,
    feet_hang_from_root: false,
};
/// In centimetres, with a huge head.
pub(super) const CARTOON: Build =
    Build { leg: 0.45, back: 0.5, head: 0.85, arm: 0.4, girth: 0.1, unit: 0.01, feet_hang_from_root: true, ..PLAIN };
pub(super) const LANKY: Build = Build { height: 2.6, leg: 1.2, arm: 0.9, girth: 0.03, unit: 100.0, ..PLAIN };
pub(super) const CHILD: Build = Build { height: 1.0, head: 0.4, girth: 0.08, ..PLAIN };

impl Build {
    pub(super) fn actor(self) -> Actor {
        let Self { leg, back, head, arm, girth, .. } = self;
        let mut rig = Rig::new(self.unit);
        let rung = |step: f32| [[0.0, leg + back * step / 3.0, 0.0], [0.0, leg + back * (step + 1.0) / 3.0, 0.0]];
        let hips = rig.add("Hips", 0, rung(0.0), 2.2 * girth);
        let belly = rig.add("Spine", hips, rung(1.0), 2.0 * girth);
        let chest = rig.add("Spine1", belly, rung(2.0), 2.2 * girth);
        rig.add("Head", chest, [[0.0, leg + back, 0.0], [0.0, leg + back + head, 0.0]], 0.42 * head);
        for (side, out) in [("Left", 1.0), ("Right", -1.0)] {
            let name = |bone: &str| format!("{side}{bone}");
            let down = |y: f32| [1.3 * girth * out, y, 0.0];
            let thigh = rig.add(&name("UpLeg"), hips, [down(leg), down(0.53 * leg)], girth);
            let shin = rig.add(&name("Leg"), thigh, [down(0.53 * leg), down(girth)], girth);
            let parent = if self.feet_hang_from_root { 0 } else { shin };
            rig.add(&name("Foot"), parent, [down(girth), [1.3 * girth * out, girth, 0.22]], girth);
            let along = |share: f32| [(2.6 * girth + share * arm) * out, leg + 0.85 * back, 0.0];
            let upper = rig.add(&name("Arm"), chest, [along(0.0), along(0.5)], 0.8 * girth);
            let lower = rig.add(&name("ForeArm"), upper, [along(0.5), along(1.0)], 0.7 * girth);
            rig.add(&name("Hand"), lower, [along(1.0), along(1.2)], 0.7 * girth);
        }
        rig.finish(self.height)
    }
}

/// A dog, whose paws hang from the root and whose ears are too small to be parts.
pub(super) fn dog() -> Actor {
    let mut rig = Rig::new(1.0);
    let rump = rig.add("rump", 0, [[0.0, 0.6, -0.4], [0.0, 0.6, 0.0]], 0.13);
    let ribs = rig.add("ribs", rump, [[0.0, 0.6, 0.0], [0.0, 0.6, 0.4]], 0.15);
    let skull = rig.add("skull", ribs, [[0.0, 0.72, 0.42], [0.0, 0.72, 0.72]], 0.09);
    rig.add("ear", skull, [[0.0, 0.81, 0.5], [0.0, 0.86, 0.5]], 0.01);
    rig.add("tail", rump, [[0.0, 0.65, -0.4], [0.0, 0.65, -0.8]], 0.04);
    for (x, z, parent) in [(0.1, -0.33, rump), (-0.1, -0.33, rump), (0.1, 0.33, ribs), (-0.1, 0.33, ribs)] {
        rig.add("limb", parent, [[x, 0.5, z], [x, 0.27, z]], 0.05);
        rig.add("paw", 0, [[x, 0.26, z], [x, 0.0, z]], 0.04);
    }
    rig.finish(0.86)
}
