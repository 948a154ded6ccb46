//! The skin in the stance, as patches that each belong to a joint.

use throng_animation::Pose;
use throng_animation::humanoid::Side;
use throng_math::{Aabb, Affine, Point3, Vector3};
use throng_model::{Character, Fit};

use crate::PhysicsError;

/// A third of a triangle. Going by area makes a finely modelled face count for no more than a plain back.
pub(super) struct Patch {
    pub(super) place: Point3<f32>,
    pub(super) area: f32,
    /// The one that moves it most.
    pub(super) joint: usize,
}

pub(super) struct Flesh {
    /// Each joint's matrix in the stance.
    pub(super) joints: Vec<Affine>,
    /// Without a humanoid's hands and what they hold.
    pub(super) patches: Vec<Patch>,
    /// Metres: the height and the longest side of the box around the patches.
    pub(super) height: f32,
    pub(super) size: f32,
}

impl Flesh {
    pub(super) fn of(character: &Character, fit: &Fit) -> Result<Self, PhysicsError> {
        let (stance, facing) = match &fit.humanoid {
            Some(humanoid) => (humanoid.stance().clone(), humanoid.facing()),
            None => (Pose::rest(&character.skeleton), fit.locomotion.facing()),
        };
        let upright = Affine::standing(Point3::from(Vector3::y() * fit.lift), -facing, fit.scale);
        let mut joints = vec![Affine::IDENTITY; character.skeleton.len()];
        stance.to_model_space(&mut joints);
        joints.iter_mut().for_each(|joint| *joint = upright * *joint);

        let arms = fit.humanoid.iter().flat_map(|humanoid| Side::BOTH.map(|side| humanoid.arm(side)));
        let hands: Vec<usize> = arms.filter_map(|arm| arm?.hand).collect();
        let mut is_held = Vec::with_capacity(joints.len());
        for (index, joint) in character.skeleton.joints().iter().enumerate() {
            is_held.push(hands.contains(&index) || joint.parent.is_some_and(|parent| is_held[parent]));
        }
        let mut patches = patches(character, &joints);
        patches.retain(|patch| patch.area.is_normal() && !is_held[patch.joint]);
        if patches.is_empty() {
            return Err(PhysicsError::UnfitCharacter("it has no skin to fit shapes to".into()));
        }
        let sides = Aabb::around(patches.iter().map(|patch| patch.place)).size();
        Ok(Self { joints, patches, height: sides.y, size: sides.max() })
    }

    pub(super) fn place(&self, joint: usize) -> Point3<f32> {
        self.joints[joint].translation().into()
    }

    pub(super) fn span(&self, from: usize, to: usize) -> Vector3<f32> {
        self.place(to) - self.place(from)
    }
}

fn patches(character: &Character, joints: &[Affine]) -> Vec<Patch> {
    let mut palette = vec![Affine::IDENTITY; character.skin.len()];
    character.skin.palette(joints, &mut palette);
    let joint_of: Vec<usize> = character.skin.entries().map(|(joint, _)| joint).collect();
    let mut patches = Vec::new();
    for mesh in &character.meshes {
        let positions = mesh.posed_positions(&palette, None);
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
            let area = (b - a).cross(&(c - a)).norm() / 6.0;
            patches.extend(triangle.iter().map(|&vertex| Patch {
                place: positions[vertex as usize],
                area,
                joint: joint_of[usize::from(mesh.influences[vertex as usize].entries[0])],
            }));
        }
    }
    patches
}
