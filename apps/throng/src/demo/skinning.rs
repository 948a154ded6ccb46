//! A limb that is built in code and weighted by envelopes, twisted under both methods of skinning.

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use throng_animation::skinning::{Envelope, Envelopes};
use throng_animation::{Joint, Pose, Skeleton, Skin};
use throng_math::{Aabb, Affine, Point3, Transform, Vector3, rotation, scalar};
use throng_model::{Character, Influences, Material, Mesh};
use throng_render::{Batch, Camera, CharacterId, Frame, Instance, Pen, Renderer, Sketch, Skinning, View};

use super::swing::{Swing, angle_slider};
use crate::studio;
use crate::window::Show;

/// The limb lies along X, with its elbow at the origin. Metres.
const BONE_LENGTH: f32 = 1.6;
const RADIUS: f32 = 0.35;
/// How far to each side of the elbow both bones have a say.
const BLEND_REACH: f32 = 0.7;
const ELBOW: usize = 1;

const RINGS: u32 = 48;
const STRIPES: u32 = 12;
const FACES_PER_STRIPE: u32 = 3;
const STRIPE_COLORS: [[f32; 4]; 2] = [[0.9, 0.3, 0.08, 1.0], [0.85, 0.8, 0.7, 1.0]];

/// Each method, and where its limb's elbow is.
const METHODS: [(Skinning, &str, Point3<f32>); 2] = [
    (Skinning::Linear, "Linear blend", Point3::new(-2.0, 0.0, 0.0)),
    (Skinning::DualQuaternion, "Dual quaternions", Point3::new(2.0, 0.0, 0.0)),
];

pub(super) struct Limbs {
    id: CharacterId,
    skin: Skin,
    swing: Swing,
    /// At the top of the swing, in degrees.
    twist: f32,
    bend: f32,
    sketch: Sketch,
}

impl Limbs {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let limb = limb()?;
        let (id, swing) = (renderer.add_character(&limb)?, Swing::from(0.75));
        Ok(Self { id, skin: limb.skin, swing, twist: 175.0, bend: 25.0, sketch })
    }

    /// The matrices of the shoulder, the elbow and the wrist.
    fn joints(&self) -> [Affine; 3] {
        let about = |axis: Vector3<f32>, degrees: f32| rotation::exp(axis * degrees.to_radians() * self.swing.value());
        let mut pose = Pose::rest(self.skin.skeleton());
        let rotation = about(Vector3::z(), self.bend) * about(Vector3::x(), self.twist);
        pose.set_transform(ELBOW, &Transform { rotation, ..pose.transform(ELBOW) });
        let mut joints = [Affine::IDENTITY; 3];
        pose.to_model_space(&mut joints);
        joints
    }
}

fn limb() -> Result<Character> {
    let along = |x: f32| Point3::new(x, 0.0, 0.0);
    let joint =
        |name: &str, parent, x| Joint { name: name.into(), parent, rest: Transform::from_translation(along(x).coords) };
    let skeleton = Skeleton::new(vec![
        joint("shoulder", None, -BONE_LENGTH),
        joint("elbow", Some(0), BONE_LENGTH),
        joint("wrist", Some(ELBOW), BONE_LENGTH),
    ])?;

    let envelope = |entry, side: f32| {
        let ends = [along(side * BLEND_REACH), along(side * BONE_LENGTH)];
        Envelope { entry, ends, radius: RADIUS, falloff: 2.0 * BLEND_REACH - RADIUS }
    };
    let envelopes = Envelopes::new(vec![envelope(0, -1.0), envelope(ELBOW, 1.0)])?;
    let weigh = |&vertex: &Point3<f32>| {
        Influences::new(envelopes.influences(vertex).into_iter().map(|(entry, weight)| (entry as u16, weight)))
    };
    let weighted = |mut mesh: Mesh| {
        mesh.influences = mesh.positions.iter().map(weigh).collect::<Option<_>>().context("a vertex has no weight")?;
        anyhow::Ok(mesh)
    };

    let meshes = (0..STRIPES).map(stripe).map(weighted).collect::<Result<_>>()?;
    let skin = Skin::bound_at_rest(&skeleton)?;
    Ok(Character::new(skeleton, skin, Vec::new(), meshes, STRIPE_COLORS.map(Material::plain).to_vec(), Vec::new()))
}

/// One lengthwise strip of the limb's skin, which closes to a point at each end.
fn stripe(index: u32) -> Mesh {
    const ACROSS: u32 = FACES_PER_STRIPE + 1;

    let vertex = |ring: u32, step: u32| {
        let x = (2.0 * ring as f32 / RINGS as f32 - 1.0) * BONE_LENGTH;
        let into_cap = (x.abs() - (BONE_LENGTH - RADIUS)).max(0.0) / RADIUS;
        let radius = RADIUS * (1.0 - into_cap * into_cap).max(0.0).sqrt();
        let (sin, cos) =
            scalar::sin_cos(TAU * (index * FACES_PER_STRIPE + step) as f32 / (STRIPES * FACES_PER_STRIPE) as f32);
        Point3::new(x, cos * radius, sin * radius)
    };
    let positions = (0..=RINGS).flat_map(|ring| (0..ACROSS).map(move |step| vertex(ring, step)));
    let corners = (0..RINGS).flat_map(|ring| (0..FACES_PER_STRIPE).map(move |step| ring * ACROSS + step));
    let triangles = corners.flat_map(|at| [[at, at + 1, at + ACROSS], [at + 1, at + ACROSS + 1, at + ACROSS]]);
    let mut mesh = Mesh::new(positions.collect(), triangles.collect());
    mesh.material = index as usize % STRIPE_COLORS.len();
    mesh
}

impl Show for Limbs {
    fn tick(&mut self) -> Result<()> {
        self.swing.tick();
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::facing(&Aabb::new(Point3::new(-4.0, -1.3, 0.0), Point3::new(4.0, 1.7, RADIUS)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let (joints, mut palette) = (self.joints(), [Affine::IDENTITY; 3]);
        self.skin.palette(&joints, &mut palette);

        self.sketch.clear();
        for (_, name, elbow) in METHODS {
            let bones = joints.map(|joint| elbow + joint.translation());
            self.sketch.polyline(bones, Pen::new([0.1, 0.5, 1.0]).with_width(2.0).with_on_top(true));
            self.sketch.label(elbow - Vector3::y(), name, Pen::new([0.9; 3]).with_width(2.0));
        }
        let instances = METHODS.map(|(_, _, elbow)| [Instance::new(Affine::standing(elbow, 0.0, 1.0))]);
        let batches = [0, 1].map(|limb| Batch::new(self.id, &instances[limb], &palette).with_skinning(METHODS[limb].0));
        draw(&Frame::new(view).with_environment(studio::environment()).with_batches(&batches).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.swing.panel(ui);
        angle_slider(ui, "Twist", &mut self.twist, 180.0);
        angle_slider(ui, "Bend", &mut self.bend, 135.0);
    }
}
