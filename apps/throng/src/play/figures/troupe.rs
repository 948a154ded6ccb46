//! The agents who share one character, and so one batch.

use anyhow::Result;
use throng_animation::Skin;
use throng_math::{Aabb, Affine, Point3};
use throng_render::{CharacterId, Impostor, Instance, Renderer};
use throng_world::game::{Game, Member};

use super::Part;
use super::bones::Bones;
use crate::cast::Performer;
use crate::play::culling::Sieve;
use crate::play::looks::Wardrobe;
use crate::simulation::Simulation;

/// How far planting and its own height may move a character out of its animated poses, in agent heights.
const PLANTING_MARGIN: f32 = 0.2;

/// The visible agents of one kind.
pub(super) struct Troupe {
    pub(super) character: CharacterId,
    pub(super) performer: Performer,
    pub(super) wardrobe: Wardrobe,
    pub(super) skin: Skin,
    pub(super) bones: Bones,
    /// Holds the character in any gait and at any heading, around its feet.
    pub(super) reach: Aabb,
    pub(super) instances: Vec<Instance>,
    pub(super) parts: Vec<Part>,
    pub(super) joints: Vec<Affine>,
    pub(super) impostors: Vec<Impostor>,
    /// Those who are ragdolls, and their palettes.
    pub(super) fallen: Vec<Instance>,
    pub(super) fallen_joints: Vec<Affine>,
    /// Room for one ragdoll's joints, in model space.
    pub(super) doll: Vec<Affine>,
}

impl Troupe {
    pub(super) fn new(member: &Member, simulation: &Simulation, renderer: &mut Renderer) -> Result<Self> {
        let (mut character, fit) = (member.character.clone(), &member.fit);
        let wardrobe = Wardrobe::fit(&mut character, &simulation.game().map(liveries).unwrap_or_default());
        let poses = fit.locomotion.bounds(&character.skin, &character.skin_bounds());
        let poses = poses.transformed(&fit.placement(Point3::origin(), 0.0));
        Ok(Self {
            performer: Performer::new(member, simulation.game().is_some())?,
            character: renderer.add_character_with_impostors(&character, &fit.locomotion.stills(&character.skin))?,
            wardrobe,
            bones: Bones::of(&character.skin),
            reach: at_any_heading(&poses.grown(simulation.agent_height() * PLANTING_MARGIN)),
            instances: Vec::new(),
            parts: Vec::new(),
            joints: Vec::new(),
            impostors: Vec::new(),
            fallen: Vec::new(),
            fallen_joints: Vec::new(),
            doll: character.skeleton.rest_matrices(),
            skin: character.skin,
        })
    }

    /// Adds the ragdoll whose joints are in [`doll`](Self::doll), if it may show where it lies.
    pub(super) fn add_fallen(&mut self, instance: Instance, sieve: &Sieve<'_>) {
        let joints = self.doll.iter().map(|joint| instance.placement.transform_point(joint.translation().into()));
        // No skin is further from a joint than the whole character is across.
        let Some(seen) = sieve.seeing(&Aabb::around(joints).grown(self.reach.size().max())) else { return };
        let start = self.fallen_joints.len();
        self.fallen_joints.resize(start + self.skin.len(), Affine::IDENTITY);
        self.skin.palette(&self.doll, &mut self.fallen_joints[start..]);
        self.fallen.push(instance.with_seen(seen));
    }
}

fn liveries(game: &Game) -> Vec<[f32; 3]> {
    let player = game.players().first().and_then(|_| game.tint_of(0));
    game.setup().groups().iter().filter_map(|group| group.tint).chain(player).collect()
}

/// The box that holds some poses at any heading. Both are in metres, around the feet.
fn at_any_heading(poses: &Aabb) -> Aabb {
    let radius = poses.min.coords.abs().sup(&poses.max.coords.abs()).xz().norm();
    Aabb::new(Point3::new(-radius, poses.min.y, -radius), Point3::new(radius, poses.max.y, radius))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reach_holds_an_outstretched_arm_at_every_heading() {
        let lance = Aabb::new(Point3::new(-0.4, 0.0, -0.3), Point3::new(0.6, 2.2, 3.0));
        let reach = at_any_heading(&lance);
        for heading in (0..63).map(|step| step as f32 * 0.1) {
            for corner in [lance.min, lance.max, Point3::new(0.6, 0.0, 3.0)] {
                let turned = Affine::standing(Point3::origin(), heading, 1.0).transform_point(corner);
                assert!(reach.grown(1e-5).contains(turned));
            }
        }
        assert!(reach.max.x < 3.1);
    }
}
