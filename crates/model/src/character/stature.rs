//! How tall a character is, without what it carries.

use throng_animation::Clip;
use throng_math::Aabb;

use super::{Character, Posed, Role, names};
use crate::{Mesh, ModelError};

/// Words for the bones that things are held by. Nothing from there on adds to a height, raised arms included.
const HANDS: [&str; 7] = ["hand", "handslot", "lefthand", "righthand", "wrist", "palm", "fist"];

/// Words for things that are carried or worn.
const PROPS: [&str; 26] = [
    "prop", "weapon", "sword", "axe", "spear", "lance", "pike", "staff", "wand", "bow", "quiver", "shield", "gun",
    "rifle", "banner", "flag", "torch", "umbrella", "hat", "cap", "helmet", "helm", "crown", "plume", "halo",
    "backpack",
];

/// A rigid part that is this many times longer than it is wide is a pole, not a limb.
const POLE_SLENDERNESS: f32 = 10.0;

/// A rest pose whose height is off by more than this factor from that of the clips is not a standing one.
const STANDING_FACTOR: f32 = 1.5;

/// Feet within this share of the height from y = 0 stand on the ground that the author meant.
const GROUND_SNAP: f32 = 0.05;

/// At how many moments of a clip the lowest and the highest point are looked for.
const MOMENTS: usize = 6;

/// The vertical measures of a character's body, in its own units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stature {
    /// From the soles to the top of the head.
    pub height: f32,
    /// The y that it stands on.
    pub ground: f32,
}

impl Character {
    /// Measures the skinned vertices, leaving out hands, what they hold, and props and hats.
    ///
    /// The height is that of the rest pose unless the clips show it to be lying down or of another size.
    pub fn stature(&self) -> Result<Stature, ModelError> {
        let rest = self.posed(None)?;
        let mut is_body = self.body_vertices(&rest);
        if span(&rest, &is_body).is_empty() {
            is_body.iter_mut().zip(&self.meshes).for_each(|(is_body, mesh)| is_body.fill(!mesh.triangles.is_empty()));
        }

        let at_rest = span(&rest, &is_body);
        let standing = Role::ALL.iter().copied().find_map(|role| self.clip_for(role));
        let in_motion = standing.map_or(at_rest, |clip| self.span_over(clip, &is_body));
        let [at_rest, moving] = [at_rest, in_motion].map(|bounds| bounds.size().y);
        let rest_is_standing = at_rest * STANDING_FACTOR > moving && at_rest < moving * STANDING_FACTOR;
        let height = if rest_is_standing { at_rest } else { moving };
        if !(height.is_normal() && height > 0.0) {
            return Err(ModelError::NoHeight);
        }
        let lowest = in_motion.min.y;
        Ok(Stature { height, ground: if lowest.abs() < GROUND_SNAP * height { 0.0 } else { lowest } })
    }

    fn span_over(&self, clip: &Clip, is_body: &[Vec<bool>]) -> Aabb {
        let times = (0..MOMENTS).map(|moment| clip.start() + clip.period() * moment as f32 / MOMENTS as f32);
        times.fold(Aabb::EMPTY, |all, time| all.union(&span(&Posed::new(self, Some((clip, time))), is_body)))
    }

    /// For each vertex of each mesh, whether it counts toward the height.
    fn body_vertices(&self, rest: &Posed<'_>) -> Vec<Vec<bool>> {
        let joints = self.skeleton.joints();
        let joint_of: Vec<usize> = self.skin.entries().map(|(joint, _)| joint).collect();
        let carriers = |mesh: &Mesh| -> Vec<usize> {
            mesh.influences.iter().map(|influences| joint_of[usize::from(influences.entries[0])]).collect()
        };
        let is_prop_name = |name: &str| names::has_any(&names::words(name), &PROPS);
        let is_in_hand = self.joints_under(|name| names::has_any(&names::words(name), &HANDS));
        let is_carried: Vec<bool> =
            joints.iter().zip(is_in_hand).map(|(it, held)| held || is_prop_name(&it.name)).collect();

        let is_rigid = |mesh: &Mesh| carriers(mesh).into_iter().all(|joint| Some(joint) == mesh.joint);
        let mut has_flesh = vec![false; joints.len()];
        self.meshes.iter().filter(|mesh| !is_rigid(mesh)).flat_map(carriers).for_each(|joint| has_flesh[joint] = true);

        let body_vertices = |mesh: &Mesh| {
            let carriers = carriers(mesh);
            let is_stiff = carriers.windows(2).all(|pair| pair[0] == pair[1]);
            // A rigid part on a bone with no skin of its own is the body there, as a robot's head is.
            let is_over_flesh = mesh.joint.and_then(|joint| joints[joint].parent).is_some_and(|bone| has_flesh[bone]);
            let is_worn = is_rigid(mesh) && is_over_flesh && !names::has_any(&names::words(&mesh.name), &["head"]);
            let is_prop = is_stiff && (is_worn || is_prop_name(&mesh.name) || is_pole(mesh, rest));
            carriers.into_iter().map(|joint| !mesh.triangles.is_empty() && !is_prop && !is_carried[joint]).collect()
        };
        self.meshes.iter().map(body_vertices).collect()
    }
}

/// Whether a mesh is long and thin, and not a robot's leg.
fn is_pole(mesh: &Mesh, rest: &Posed<'_>) -> bool {
    let Some(influences) = mesh.influences.first() else { return false };
    let linear = influences.blend(rest.palette()).linear();
    let size = mesh.bounds().size();
    let mut sides = [0, 1, 2].map(|axis| size[axis] * linear.column(axis).norm());
    sides.sort_by(f32::total_cmp);
    sides[2] > sides[1] * POLE_SLENDERNESS && !names::has_any(&names::words(&mesh.name), &["leg", "shin", "thigh"])
}

fn span(posed: &Posed<'_>, is_body: &[Vec<bool>]) -> Aabb {
    let vertices = posed.vertices().flatten().zip(is_body.iter().flatten());
    Aabb::around(vertices.filter(|(_, is_body)| **is_body).map(|(vertex, _)| vertex))
}
