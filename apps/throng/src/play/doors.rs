//! A game's doors, gates and bridges. Each is taken out of the level, and drawn as a character with one joint.

use anyhow::{Context, Result};
use throng_animation::{Joint, Skeleton, Skin};
use throng_math::{Aabb, Affine, Point3, Transform};
use throng_model::{AlphaMode, Character, Influences, Level, Mark, Mesh};
use throng_render::{Batch, CharacterId, Instance, Renderer};
use throng_world::game::Game;

use super::culling::Sieve;
use super::motion::placement_between;
use super::sight::Occluders;

/// Metres. A door's faces lie in its own portals, so its box must reach past them.
const MARGIN: f32 = 0.1;

#[derive(Default)]
pub(super) struct Doors(Vec<Leaf>);

struct Leaf {
    /// A door may be a mark with nothing to see.
    character: Option<CharacterId>,
    /// Where it is modelled, as is the next.
    bounds: Aabb,
    surface: Occluders,
    /// After the last tick but one, and after the last.
    placements: [Affine; 2],
    is_opening: bool,
    instance: Option<Instance>,
}

impl Doors {
    pub(super) fn new(level: &Level, renderer: &mut Renderer) -> Result<Self> {
        let mut leaf = |door: &Mark| -> Result<Leaf> {
            let model = model_of(level, door)?;
            let triangles: Vec<_> = model.meshes.iter().flat_map(Mesh::triangle_corners).collect();
            Ok(Leaf {
                character: (!triangles.is_empty()).then(|| renderer.add_character(&model)).transpose()?,
                bounds: Aabb::around(triangles.iter().flatten().copied()).grown(MARGIN),
                surface: Occluders::new(&triangles),
                placements: [Affine::IDENTITY; 2],
                is_opening: false,
                instance: None,
            })
        };
        let leaves = level.doors().map(|door| leaf(door).with_context(|| format!("the door {:?}", door.name)));
        leaves.collect::<Result<_>>().map(Self)
    }

    /// Call it after each tick.
    pub(super) fn follow(&mut self, game: &Game) {
        for ((leaf, placement), door) in self.0.iter_mut().zip(game.door_placements()).zip(game.doors()) {
            (leaf.placements, leaf.is_opening) = ([leaf.placements[1], placement], door.is_opening);
        }
    }

    pub(super) fn begin_again(&mut self, game: &Game) {
        self.follow(game);
        self.0.iter_mut().for_each(|leaf| leaf.placements[0] = leaf.placements[1]);
    }

    /// Whether each covers its portals, which it does only where it is modelled. So a raised bridge doesn't.
    pub(super) fn shut(&self) -> impl Iterator<Item = bool> {
        self.0.iter().map(|leaf| !leaf.is_opening && leaf.placements == [Affine::IDENTITY; 2])
    }

    /// The share of the way from one point to another that no door is in, in `0..=1`.
    pub(super) fn clear_share(&self, from: Point3<f32>, to: Point3<f32>) -> f32 {
        let share = |leaf: &Leaf| {
            let back = leaf.placements[1].inverse()?;
            Some(leaf.surface.clear_share(back.transform_point(from), back.transform_point(to)))
        };
        self.0.iter().filter_map(share).fold(1.0, f32::min)
    }

    pub(super) fn choose(&mut self, progress: f32, sieve: &Sieve<'_>) {
        for leaf in self.0.iter_mut().filter(|leaf| leaf.character.is_some()) {
            let placement = placement_between(&leaf.placements[0], &leaf.placements[1], progress);
            let seen = sieve.seeing(&leaf.bounds.transformed(&placement));
            leaf.instance = seen.map(|seen| Instance::new(placement).with_seen(seen));
        }
    }

    pub(super) fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        self.0.iter().filter_map(|leaf| {
            Some(Batch::new(leaf.character?, std::slice::from_ref(leaf.instance.as_ref()?), &[Affine::IDENTITY]))
        })
    }

    pub(super) fn characters(&self) -> impl Iterator<Item = CharacterId> {
        self.0.iter().filter_map(|leaf| leaf.character)
    }
}

/// With only the materials and the textures that it needs.
fn model_of(level: &Level, door: &Mark) -> Result<Character> {
    let (mut meshes, mut materials, mut textures) = (Vec::new(), Vec::new(), Vec::new());
    for mut mesh in door.meshes.iter().map(|&mesh| level.meshes[mesh].clone()) {
        let mut material = level.materials[mesh.material].clone();
        // As in a level, what blocks sight must be seen from both sides.
        material.double_sided |= mesh.occludes && material.alpha == AlphaMode::Opaque;
        for texture in material.textures_mut().into_iter().flatten() {
            textures.push(level.textures[*texture].clone());
            *texture = textures.len() - 1;
        }
        (mesh.material, mesh.influences) = (materials.len(), vec![Influences::rigid(0); mesh.positions.len()]);
        mesh.detail_levels.clear();
        mesh.joint = None;
        materials.push(material);
        meshes.push(mesh);
    }
    let skeleton = Skeleton::new(vec![Joint { name: door.name.clone(), parent: None, rest: Transform::default() }])?;
    let skin = Skin::bound_at_rest(&skeleton)?;
    Ok(Character::new(skeleton, skin, Vec::new(), meshes, materials, textures))
}
